//! Bounds that are polygons. The view is 320 by 180.

use rig_core::{Area, EventKind, Move, Sequence, Setup, Shot, Smooth, Vec2, View};

use crate::support::*;

/// Along the floor to x = 1000, then up a shaft. The inner corner is at (600, 300).
const ELL: [[f32; 2]; 6] =
    [[0.0, 0.0], [1000.0, 0.0], [1000.0, 1000.0], [600.0, 1000.0], [600.0, 300.0], [0.0, 300.0]];

fn ell() -> Area {
    Area::polygon(ELL)
}

fn is_in_ell(view: &View) -> bool {
    let rect = view.rect();
    rect.min.min_element() > -1e-3
        && rect.max.max_element() < 1000.001
        && (rect.min.x > 599.999 || rect.max.y < 300.001)
}

#[test]
fn rounding_an_inner_corner_is_never_outside_and_never_a_jump() {
    for smooth in [Smooth::spring(), Smooth::lerp(), Smooth::none()] {
        for (clearance, backwards) in [(100.0, false), (30.0, false), (30.0, true)] {
            let corner = Vec2::new(600.0 + clearance, 300.0 - clearance);
            let walk = |t: f32| {
                let along = 120.0 * if backwards { 3.0 - t } else { t - 3.0 };
                one(corner + Vec2::new(along.min(0.0), along.max(0.0)))
            };
            let fastest = |fps: f64| {
                let mut rig = rig(Setup::from(fixed(180.0).smooth(smooth.clone())).bounds(ell()));
                let views = play(&mut rig, fps, 6.0, walk, |t, rig| {
                    assert!(is_in_ell(&rig.view()), "outside at {t}");
                    // One who turns 30 from the corner gives a quarter of a second's notice, and the
                    // view has 130 to go. Nothing told it from a passer-by until then.
                    let outruns = clearance == 30.0 && (3.25..3.6).contains(&t);
                    let is_lost = rig.explain().subjects[0].lost;
                    assert!(
                        outruns || !is_lost,
                        "lost at {t} with {smooth:?}, {clearance} from the wall"
                    );
                });
                assert!(views.iter().all(|view| view.height == 180.0));
                views
                    .windows(2)
                    .map(|pair| pair[0].center.distance(pair[1].center))
                    .fold(0.0, f32::max)
                    * fps as f32
            };
            let (slow, fast) = (fastest(60.0), fastest(960.0));
            assert!(fast < 1.5 * slow, "{smooth:?}, {clearance}: {slow} at 60 fps, {fast} at 960");
        }
    }
}

#[test]
fn a_view_slides_along_a_slanted_wall_and_shrinks_where_it_cannot_fit() {
    let wedge = || {
        Setup::from(fixed(180.0).keep(false)).bounds(Area::polygon([
            [0.0, 0.0],
            [0.0, 1000.0],
            [1000.0, 0.0],
        ]))
    };
    // The top right corner is on x + y = 1000 when the centre is on x + y = 750.
    let views = path(&mut rig(wedge()), 60.0, 6.0, |t| one([300.0 + 100.0 * t.min(2.0), 400.0]));
    shows(views[360], [425.0, 325.0], 180.0);
    let closet =
        Setup::from(fixed(180.0)).bounds(Area::polygon([[0.0, 0.0], [250.0, 0.0], [0.0, 250.0]]));
    shows(rig(closet).step(DT, one([10.0, 10.0])), [80.0, 45.0], 90.0);
}

#[test]
fn a_cut_lands_inside_and_an_origin_shift_takes_the_walls_along() {
    let mut rig = rig(Setup::from(Shot::new().zoom(rig_core::Zoom::height(180.0))).bounds(ell()));
    shows(rig.step(DT, one([100.0, 290.0])), [160.0, 210.0], 180.0);
    rig.shift_origin([-5000.0, 0.0]);
    rig.cut();
    shows(rig.step(DT, one([-4390.0, 800.0])), [-4240.0, 800.0], 180.0);
}

#[test]
fn the_view_gets_round_a_corner_however_close_or_fast_the_subject_takes_it() {
    for smooth in [Smooth::spring(), Smooth::spring().pan(0.6), Smooth::lerp(), Smooth::none()] {
        for (clearance, speed) in [(6.0, 100.0), (20.0, 100.0), (20.0, 1000.0), (60.0, 3000.0)] {
            let corner = Vec2::new(600.0 + clearance, 300.0 - clearance);
            // Up the shaft, the view is flush with its wall. Along the corridor, with its ceiling.
            for (way, end) in [(1.0, [760.0, corner.y + 400.0]), (-1.0, [corner.x - 400.0, 210.0])]
            {
                let walk = |t: f32| {
                    let along = way * (speed * t - 400.0).min(400.0);
                    let at = corner + Vec2::new(along.min(0.0), along.max(0.0));
                    vec![rig_core::Subject::new(0, at).with_radius(5.0)]
                };
                let shot = fixed(180.0).padding(20.0).smooth(smooth.clone());
                let mut rig = rig(Setup::from(shot).bounds(ell()));
                play(&mut rig, 30.0, 20.0, walk, |t, rig| {
                    assert!(is_in_ell(&rig.view()), "at {t}")
                });
                let center = rig.view().center;
                assert!(
                    center.distance(end.into()) < 0.1,
                    "{smooth:?}, {clearance}, {speed}: {center}, not {end:?}"
                );
            }
        }
    }
}

#[test]
fn a_climber_who_hugs_the_inner_wall_is_never_lost() {
    for (speed, scale) in [(30.0, 1.0), (50.0, 1.0), (100.0, 1.0), (50.0, 0.1), (100.0, 0.1)] {
        let climb = |t: f32| {
            let at = Vec2::new(620.0, 150.0 + speed * (t - 1.0).max(0.0));
            vec![rig_core::Subject::new(0, at * scale).with_radius(5.0 * scale)]
        };
        let level = Area::polygon(ELL.map(|corner| Vec2::from(corner) * scale));
        let mut rig = rig(Setup::from(fixed(180.0 * scale).padding(20.0 * scale)).bounds(level));
        play(&mut rig, 60.0, 8.0, climb, |t, rig| {
            assert!(who(rig, EventKind::Lost).is_empty(), "at {t}, at {speed}")
        });
    }
}

#[test]
fn a_jump_that_needs_no_corner_does_not_move_the_view_sideways() {
    let jump = |t: f32| one([620.0, 160.0 + (40.0 - 320.0 * (t - 1.0).powi(2)).max(0.0)]);
    let views = path(&mut rig(Setup::from(fixed(180.0)).bounds(ell())), 60.0, 3.0, jump);
    views.iter().for_each(|view| near(view.center.x, 620.0, 1.0));
}

#[test]
fn a_sequence_goes_round_a_corner_and_comes_back() {
    let (mut rig, player) = (rig(Setup::from(fixed(180.0)).bounds(ell())), one([200.0, 120.0]));
    rig.step(DT, &player);
    let visit = Move::to([800.0, 800.0]).over(3.0);
    rig.play(Sequence::new("visit").then(visit).then(Move::wait(3.0))).unwrap();
    shows(wait(&mut rig, 5.5, &player), [800.0, 800.0], 180.0);
    shows(wait(&mut rig, 6.0, &player), [200.0, 120.0], 180.0);
}

#[test]
fn the_view_slides_along_a_slope_to_keep_someone_on_it() {
    let ramp = [[0.0, 0.0], [600.0, 0.0], [1800.0, 600.0], [1800.0, 900.0], [0.0, 900.0]];
    let mut rig = rig(Setup::from(fixed(180.0)).bounds(Area::polygon(ramp)));
    let walk = |t: f32| {
        let x = 300.0 + 50.0 * t;
        vec![rig_core::Subject::new(0, [x, 20.0 + (x - 600.0).max(0.0) / 2.0]).with_radius(5.0)]
    };
    play(&mut rig, 60.0, 14.0, walk, |t, rig| {
        assert!(who(rig, EventKind::Lost).is_empty(), "at {t}")
    });
}
