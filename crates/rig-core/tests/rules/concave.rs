//! Bounds that are not a rectangle. Every corridor here is 24 high, with its floor at y = 0.

use rig_core::{
    Area, Pixels, Rect, Setup, Shot, Smooth, Subject, Teleport, Vec2, View, Zone, Zoom,
};

use crate::support::*;

fn polygon(corners: &[[i16; 2]]) -> Area {
    Area::polygon(corners.iter().map(|corner| corner.map(f32::from)))
}

fn overlaps(view: &View, solid: Rect) -> bool {
    let seen = view.rect();
    (seen.max.min(solid.max) - seen.min.max(solid.min)).min_element() > 1e-3
}

#[test]
fn passing_over_a_pit_or_under_a_shaft_moves_the_view_as_the_corridor_alone_would() {
    let pit = [[0, 0], [80, 0], [80, -15], [120, -15], [120, 0], [200, 0], [200, 24], [0, 24]];
    let shaft = [[0, 0], [200, 0], [200, 24], [120, 24], [120, 80], [80, 80], [80, 24], [0, 24]];
    for (level, jump) in [(pit, 0.0), (pit, 3.0), (shaft, 0.0), (shaft, 3.0)] {
        let run = |t: f32| one([10.0 + 10.0 * t, 3.0 + jump * (4.0 * t).sin().abs()]);
        let [concave, plain] = [polygon(&level), Rect::new(0.0..200.0, 0.0..24.0).into()]
            .map(|area| path(&mut rig(Setup::from(fixed(18.0)).bounds(area)), 60.0, 18.0, run));
        let gap = path_gap(&concave, &plain, 1);
        assert!(gap < 1e-6, "{gap} view-heights apart in {level:?}, with jumps of {jump}");
    }
}

#[test]
fn a_narrow_passage_shrinks_the_view_until_it_is_left() {
    let level = [[0, 0], [100, 0], [100, 24], [76, 24], [76, 99], [60, 99], [60, 24], [0, 24]];
    let mut rig = rig(Setup::from(fixed(18.0)).bounds(polygon(&level)));
    let mut climb = |from: f32, speed: f32| {
        let at = |t: f32| Vec2::new(68.0, from + speed * t.min(10.0));
        play(
            &mut rig,
            60.0,
            15.0,
            |t| one(at(t)),
            |t, rig| {
                assert!(rig.view().contains(at(t)), "at {t}");
                for solid in [Rect::new(..60.0, 24.0..), Rect::new(76.0.., 24.0..)] {
                    assert!(!overlaps(&rig.view(), solid), "at {t}");
                }
            },
        );
        rig.view()
    };
    // 16 wide is 9 high.
    shows(climb(10.0, 6.0), [68.0, 70.0], 9.0);
    shows(climb(70.0, -6.0), [68.0, 10.0], 18.0);
}

#[test]
fn after_a_glide_the_view_finds_its_way_round_a_u() {
    let level = [[0, 0], [120, 0], [120, 99], [80, 99], [80, 24], [40, 24], [40, 99], [0, 99]];
    let mut rig = rig(Setup::from(fixed(18.0)).bounds(polygon(&level)).teleport(Teleport::Glide));
    let mut views = vec![rig.step(DT, one([20.0, 80.0]))];
    views.push(rig.step(DT, [Subject::new(0, [100.0, 80.0]).with_teleport(true)]));
    views.extend(path(&mut rig, 240.0, 10.0, |_| one([100.0, 80.0])));
    for pair in views.windows(2) {
        assert!(!overlaps(&pair[1], Rect::new(40.0..80.0, 24.0..)), "{pair:?}");
        assert!(pair[0].center.distance(pair[1].center) < 0.1 * 18.0, "{pair:?}");
    }
    shows(rig.view(), [100.0, 80.0], 18.0);
}

/// Where the view rests for a subject at (20, 22), confined to a zone of this shape.
fn confined_to(area: Area) -> View {
    let zone = Zone::new("room", area).set(Shot::new().bounds_of_zone());
    wait(&mut rig(Setup::from(fixed(18.0)).zone(zone)), 3.0, &one([20.0, 22.0]))
}

const L: [[i16; 2]; 6] = [[0, 0], [100, 0], [100, 80], [60, 80], [60, 24], [0, 24]];

#[test]
fn a_polygon_zone_confines_the_view_to_its_outline() {
    shows(confined_to(polygon(&L)), [20.0, 24.0 - 9.0], 18.0);
}

#[test]
fn a_boxed_polygon_and_a_circle_confine_it_only_to_their_boxes() {
    shows(confined_to(polygon(&L).boxed()), [20.0, 22.0], 18.0);
    shows(confined_to(Area::circle([30.0, 22.0], 20.0)), [10.0 + 16.0, 22.0], 18.0);
}

#[test]
fn a_boxed_polygon_is_still_entered_by_its_outline() {
    let mut rig = rig(Setup::from(fixed(18.0))
        .zone(Zone::new("room", polygon(&L).boxed()).set(Shot::new().bounds_of_zone())));
    shows(rig.step(DT, one([5.0, 60.0])), [5.0, 60.0], 18.0);
    assert_eq!(rig.zone(), None);
}

#[test]
fn a_step_of_whole_zoom_does_not_fling_the_view_in_the_open_or_among_slanted_walls() {
    // At 720 lines the heights are 36, 18 and 12. The pair closes, so the view steps down to 12.
    let level = polygon(&[[-90, 0], [90, 0], [90, 60], [-80, 60]]);
    let shot = Shot::new().zoom(Zoom::fit().min_height(12.0)).smooth(Smooth::spring().zoom(0.0));
    let setup = Setup::from(shot).pixels(Pixels::new(0.05).whole_zoom(true));
    let close = |t: f32| {
        let x = (25.0 - 6.0 * t).max(1.0);
        vec![Subject::new(0, [-x, 3.0]), Subject::new(1, [x, 3.0])]
    };
    for view in path(&mut rig(setup.clone()), 240.0, 6.0, close) {
        assert!([36.0, 18.0, 12.0].iter().any(|it| (view.height - it).abs() < 1e-3), "{view:?}");
    }
    for pair in path(&mut rig(setup.bounds(level)), 240.0, 6.0, close).windows(2) {
        let height = pair[1].height;
        assert!(height >= 11.99 && height <= 1.01 * pair[0].height, "{pair:?}");
    }
}
