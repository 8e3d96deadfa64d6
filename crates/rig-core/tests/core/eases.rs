//! Eases that overshoot, and Béziers.

use rig_core::{Blend, Ease, Move, Rect, Sequence, Setup, Shot, View, Zoom};

use crate::{blends::three_shots, support::*};

/// A blend of one second from x = 0 to 100, at 1000 frames a second.
fn blended(setup: Setup, ease: Ease) -> Vec<f32> {
    let mut rig = three_shots(setup);
    rig.use_shot("b", Blend::over(1.0).ease(ease)).unwrap();
    let views =
        play(&mut rig, 1000.0, 1.1, |_| at_x(&[0.0]), |_, rig| assert_eq!(rig.guarded(), None));
    views.iter().map(|view| view.center.x).collect()
}

fn extremes(xs: &[f32]) -> [f32; 2] {
    xs.iter().fold([f32::MAX, f32::MIN], |[low, high], x| [low.min(*x), high.max(*x)])
}

#[test]
fn the_back_eases_pass_their_ends_by_a_tenth() {
    near(extremes(&blended(Setup::new(), Ease::InBack))[0], -10.0, 0.01);
    near(extremes(&blended(Setup::new(), Ease::OutBack))[1], 110.0, 0.01);
}

#[test]
fn a_bezier_follows_its_curve() {
    // Half-way along it, each coordinate is (3 × first + 3 × second + 1) / 8.
    near(blended(Setup::new(), Ease::bezier(0.2, -0.5, 0.4, 2.0))[350], 68.75, 1e-3);
}

#[test]
fn even_an_upright_bezier_starts_and_ends_at_rest_and_never_jumps() {
    for [x1, y1, x2, y2] in [[0.0, 1.0, 1.0, 0.0], [1.0, 0.0, 0.0, 1.0], [0.0, 3.0, 1.0, -2.0]] {
        let xs = blended(Setup::new(), Ease::bezier(x1, y1, x2, y2));
        assert!(xs[1].abs() < 0.05 && (xs[999] - 100.0).abs() < 0.05 && xs[1000] == 100.0);
        // A slope of 20, and a third more where the ease catches up after starting from rest.
        assert!(xs.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 2.0 * 4.0 / 3.0));
    }
}

#[test]
fn an_overshoot_shrinks_to_the_room_that_the_walls_leave() {
    // The view is 32 wide, so it has 1 to spare at the start and 2 at the end. It sits on the floor.
    let walls = Setup::new().bounds(Rect::new(-17.0..118.0, -9.0..));
    let [low, high] = extremes(&blended(walls, Ease::InOutBack));
    assert!((-1.0..-0.001).contains(&low) && (100.1..102.0).contains(&high), "{low} to {high}");
}

#[test]
fn a_zoom_overshoots_by_ratio_and_the_bars_do_not() {
    let mut rig = three_shots(Setup::new());
    rig.set(&Shot::new().zoom(Zoom::height(36.0)), Blend::over(1.0).ease(Ease::OutBack)).unwrap();
    rig.play(Sequence::new("scene").then(Move::bars(0.1).ease(Ease::InOutBack))).unwrap();
    let views = play(
        &mut rig,
        240.0,
        1.0,
        |_| at_x(&[0.0]),
        |_, rig| {
            assert!((0.0..=0.1).contains(&rig.overlay().bars));
        },
    );
    near(
        views.iter().map(|view: &View| view.height).fold(0.0, f32::max),
        18.0 * 2f32.powf(1.1),
        0.01,
    );
}

#[test]
fn a_bad_bezier_is_refused() {
    for ease in [Ease::bezier(1.5, 0.0, 0.5, 1.0), Ease::bezier(0.5, f32::NAN, 0.5, 1.0)] {
        assert!(three_shots(Setup::new()).use_shot("b", Blend::over(1.0).ease(ease)).is_err());
    }
}
