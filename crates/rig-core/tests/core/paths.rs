//! Travelling through points, and moves that flow into each other.

use rig_core::{Area, Move, Rect, Rig, Sequence, Setup, View, Waypoint};

use crate::{
    moves::{filmed, playing},
    support::*,
};

fn speeds(views: &[View]) -> impl Iterator<Item = f32> {
    views.windows(2).map(|pair| pair[0].center.distance(pair[1].center) * 240.0)
}

fn timed() -> Move {
    let point = |x, y, seconds| Waypoint::new([x, y]).over(seconds);
    Move::travel_through([
        point(20.0, 5.0, 1.0).height(40.0),
        point(60.0, 0.0, 3.0),
        point(70.0, 0.0, 1.0).height(10.0),
        point(70.0, 0.0, 1.0),
        point(90.0, 0.0, 1.0),
    ])
}

#[test]
fn it_passes_each_point_at_its_time_and_height() {
    let views = filmed(Setup::new(), &[timed(), Move::to([0.0, 0.0])]);
    shows(views[240], [20.0, 5.0], 40.0);
    near(views[960].center.x, 60.0, 1e-3);
    views[1200..=1440].iter().for_each(|view| shows(*view, [70.0, 0.0], 10.0));
    shows(views[1680], [90.0, 0.0], 10.0);
    shows(views[1920], [0.0, 0.0], 10.0);
    assert!(views.iter().all(|view| (9.999..40.001).contains(&view.height)));
    assert!(speeds(&views[120..1100]).all(|speed| speed > 1.0));
}

#[test]
fn a_zoom_takes_over_from_its_heights() {
    let views = filmed(Setup::new(), &[timed().and_next(), Move::wait(2.0), Move::zoom(20.0)]);
    views[720..].iter().for_each(|view| near(view.height, 20.0, 1e-3));
    shows(views[1680], [90.0, 0.0], 20.0);
}

#[test]
fn a_right_angle_is_two_straight_lines_with_a_gentle_stop() {
    let views = filmed(Setup::new(), &[Move::travel([[40.0, 0.0], [40.0, 40.0]]).over(6.0)]);
    assert!(
        views.iter().all(|view| view.center.y.abs() < 1e-4 || (view.center.x - 40.0).abs() < 1e-4)
    );
    shows(views[720], [40.0, 0.0], 18.0);
    // At 20 units a second, each leg's cubic ends at 4 × 20² / 40 units a second squared.
    near(
        edge_acceleration(&views[600..840].iter().copied().step_by(4).collect::<Vec<_>>(), 60.0),
        40.0 / 18.0,
        0.3,
    );
}

#[test]
fn it_eases_up_to_a_wall_and_along_it() {
    let walls = Setup::new().bounds(Rect::new(..116.0, ..29.0));
    let tour = [Move::travel([[40.0, 50.0], [70.0, 60.0], [300.0, 10.0]]).over(6.0)];
    let views = filmed(walls.clone(), &tour);
    shows(views[1440], [100.0, 10.0], 18.0);
    assert!(views.iter().any(|view| (view.center.y - 20.0).abs() < 1e-4));
    // Stopping dead from 20 units a second would be 67.
    let views = path(&mut playing(walls, tour), 60.0, 7.0, |_| at_x(&[0.0]));
    assert!(edge_acceleration(&views, 60.0) < 3.0, "{}", edge_acceleration(&views, 60.0));
}

/// A corridor 30 high, and a tower 50 wide at its far end.
fn bend() -> Setup {
    let corners = [[-20, -15], [130, -15], [130, 115], [80, 115], [80, 15], [-20, 15]];
    Setup::new().bounds(Area::polygon(corners.map(|[x, y]| [x as f32, y as f32])))
}

#[test]
fn a_point_in_a_polygons_wall_is_moved_to_the_nearest_view() {
    let point = |x, y| Waypoint::new([x, y]).over(2.0);
    let tour = [Move::travel_through([point(40.0, 14.0), point(100.0, 0.0), point(82.0, 60.0)])];
    let views = path(&mut playing(bend(), tour), 60.0, 8.0, |_| at_x(&[0.0]));
    // The view is 32 by 18.
    for (frame, center) in [(120, [40.0, 6.0]), (240, [100.0, 0.0]), (479, [96.0, 60.0])] {
        near(views[frame].center.distance(center.into()), 0.0, 0.1);
    }
    // Stopping dead from 30 units a second would be 100.
    assert!(edge_acceleration(&views, 60.0) < 10.0, "{}", edge_acceleration(&views, 60.0));
}

#[test]
fn a_path_or_a_move_through_a_polygons_wall_is_steered_round_it() {
    for next in [Move::travel([[105.0, 90.0]]), Move::to([105.0, 90.0])] {
        let mut rig = playing(bend(), [next.over(4.0)]);
        let views = path(&mut rig, 240.0, 6.0, |_| at_x(&[0.0]));
        shows(views[1439], [105.0, 90.0], 18.0);
        // It meets the ceiling at over 15 units a second, and stopping dead would be 200.
        assert!(edge_acceleration(&views, 240.0) < 90.0, "{}", edge_acceleration(&views, 240.0));
    }
}

#[test]
fn quick_moves_that_keep_inside_a_polygon_keep_their_time() {
    let corners =
        [[-20, -15], [100, -15], [100, 100], [-20, 100], [-20, 70], [60, 70], [60, 20], [-20, 20]];
    let walls = Setup::new().bounds(Area::polygon(corners.map(|[x, y]| [x as f32, y as f32])));
    let points = [[80.0, 0.0], [80.0, 85.0], [0.0, 85.0]];
    for moves in [vec![Move::travel(points).over(3.0)], points.map(Move::to).into()] {
        let film = |setup| path(&mut playing(setup, moves.clone()), 60.0, 3.0, |_| at_x(&[0.0]));
        near(path_gap(&film(walls.clone()), &film(Setup::new()), 1), 0.0, 0.05);
    }
}

#[test]
fn a_move_goes_on_under_the_one_that_it_flows_into() {
    let eased = |t: f32| t.clamp(0.0, 1.0).powi(2) * (3.0 - 2.0 * t.clamp(0.0, 1.0));
    for flow in [0.51, 1.51] {
        let moves = [Move::to([40.0, 0.0]).over(2.0).flow(flow), Move::to([40.0, 40.0]).over(2.0)];
        for (frame, view) in filmed(Setup::new(), &moves).into_iter().enumerate() {
            let t = frame as f32 / 240.0;
            let (first, second) = (eased(t / 2.0), eased((t - 2.0 + flow) / 2.0));
            near(
                view.center
                    .distance([40.0 * (first + (1.0 - first) * second), 40.0 * second].into()),
                0.0,
                0.01,
            );
        }
    }
}

#[test]
fn a_move_that_is_shorter_than_its_flow_does_not_carry_the_view_past_its_point() {
    for seconds in [0.1, 0.21] {
        let moves = [
            Move::to([20.0, 0.0]).over(1.0).flow(0.3),
            Move::to([20.5, 0.0]).over(seconds).flow(0.2),
            Move::to([20.5, 10.0]).over(1.2),
        ];
        let views = filmed(Setup::new(), &moves);
        // What is left of its own speed may carry it on by a twentieth of the height.
        let furthest = views.iter().map(|view| view.center.x).fold(0.0, f32::max);
        near(furthest, 20.5, 18.0 / 20.0);
    }
}

#[test]
fn every_kind_of_move_flows_without_stopping() {
    let kinds = |x: f32| [Move::to([x, 0.0]).over(2.0), Move::travel([[x, 0.0]]).speed(20.0)];
    for first in kinds(40.0) {
        for second in kinds(80.0) {
            let views = filmed(Setup::new(), &[first.clone().flow(0.8), second]);
            assert!(speeds(&views[120..640]).all(|speed| speed > 10.0));
            shows(views[768], [80.0, 0.0], 18.0);
        }
    }
}

#[test]
fn every_point_needs_a_time_if_one_has() {
    let travel =
        Move::travel_through([Waypoint::new([1.0, 0.0]).over(1.0), Waypoint::new([2.0, 0.0])]);
    let error = Rig::default().play(Sequence::new("scene").then(travel)).unwrap_err();
    assert_eq!(error.key(), "scene[1].points[2].over");
}
