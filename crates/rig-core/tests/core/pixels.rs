use rig_core::{Pixels, Rect, Setup, Shot, Zoom};

use crate::support::*;

fn pixel_art(shot: Shot) -> Setup {
    Setup::from(shot).pixels(Pixels::new(1.0))
}

#[test]
fn snapping_never_stalls_and_leaves_a_remainder() {
    let there_and_back = |t: f32| {
        at_x(&[if t < 4.0 { (200.0 * t).min(100.0) } else { (100.0 - 200.0 * (t - 4.0)).max(0.0) }])
    };
    let snapped = path(&mut rig(pixel_art(fixed(180.0))), 60.0, 8.0, there_and_back);
    let smooth = path(&mut rig(fixed(180.0)), 60.0, 8.0, there_and_back);
    assert_eq!((snapped[240].center.x, snapped[480].center.x), (100.0, 0.0));
    for (snapped, smooth) in snapped.iter().zip(smooth) {
        assert!(snapped.center.x.fract() == 0.0 && snapped.remainder.x.abs() < 1.25);
        near(snapped.center.x + snapped.remainder.x, smooth.center.x, 1e-4);
    }
}

#[test]
fn a_walker_stays_on_one_pixel_of_the_screen() {
    for (fps, speed) in [(60.0, 50.0), (144.0, 50.0), (60.0, -33.3), (240.0, 8.39)] {
        let mut places = Vec::new();
        let views = play(
            &mut rig(pixel_art(fixed(180.0))),
            fps,
            6.0,
            |t| at_x(&[speed * t]),
            |t, rig| {
                places.extend((t > 2.0).then(|| (speed * t + 0.5).floor() - rig.view().center.x));
            },
        );
        assert!(places.iter().all(|place| *place == places[0]), "at {speed} and {fps} fps");
        assert!(views.windows(2).all(|pair| (pair[1].center.x - pair[0].center.x) * speed >= 0.0));
    }
}

#[test]
fn snapping_stays_inside_bounds_that_are_off_the_grid() {
    let mut rig = rig(pixel_art(fixed(180.0)).bounds(Rect::new(0.3.., -90.2..89.8)));
    shows(rig.step(DT, at_x(&[5.0])), [161.0, -0.2], 180.0);
}

#[test]
fn whole_zoom_rests_only_on_whole_scales() {
    let height = |shot: Shot, lines: f32, gap: f32| {
        let mut rig = rig(Setup::from(shot.padding(0.0)).pixels(Pixels::new(1.0).whole_zoom(true)));
        rig.resize([1920.0, lines]);
        rig.step(DT, [one([0.0, 0.0]).remove(0), rig_core::Subject::new(1, [0.0, gap])]).height
    };
    assert_eq!(
        (height(fixed(180.0), 1080.0, 0.0), height(fixed(180.0), 800.0, 0.0)),
        (180.0, 160.0)
    );
    let fit = || Shot::new().zoom(Zoom::fit().min_height(170.0).max_height(400.0));
    assert_eq!(
        [0.0, 200.0, 300.0, 390.0].map(|gap| height(fit(), 1080.0, gap)),
        [180.0, 216.0, 360.0, 360.0]
    );
}

#[test]
fn a_zoom_does_not_move_the_view_across_the_line_of_its_subjects() {
    let mut rig = rig(pixel_art(Shot::new().zoom(Zoom::fit().min_height(180.0))));
    let views = path(&mut rig, 60.0, 6.0, |t| at_x(&[0.0, 300.0 + 125.0 * t.min(2.0)]));
    assert!(views[360].height > 300.0 && views.iter().all(|view| view.center.y == 0.0));
}

#[test]
fn a_view_an_odd_number_of_pixels_high_has_its_edges_on_the_grid() {
    assert_eq!(rig(pixel_art(fixed(225.0))).step(DT, one([0.0, 0.2])).rect().max.y, 113.0);
}
