//! Each technique is saved and rolled back while it is at work.

use rig_core::{
    Aim, Axes, Blend, Comfort, Data, Ease, Heading, Lookahead, Move, Recenter, Rect, Rig, Sequence,
    Setup, Shake, Shot, Smooth, Subject, Sway, Trigger, Vec2, View, Waypoint, Zone, Zoom,
};

use crate::{saving::loaded_by_another_solver, support::*};

const FRAMES: u16 = 240;

/// A hero who runs out and back in hops, and a straggler.
fn cast(frame: u16) -> [Subject; 2] {
    let t = f32::from(frame) / 60.0;
    let (x, hop) = (24.0 * (0.9 * t).sin(), 5.0 * (4.0 * t).sin().max(0.0));
    let data = Data::new().with("grounded", hop == 0.0).with("facing", 1.0 - t).with("heading", t);
    let hero = Subject::new(0, [x, 2.0 * t + hop]).with_tags("hero").with_progress(1.0);
    [hero.with_data(data), Subject::new(1, [-6.0 * t, 0.0])]
}

fn hero() -> Shot {
    fixed(18.0).subjects("hero")
}

/// Gives the rig its `cue` on frame 30.
fn film(rig: &mut Rig, frames: std::ops::Range<u16>, cue: &dyn Fn(&mut Rig)) -> Vec<View> {
    let step = |frame| {
        if frame == 30 {
            cue(rig);
        }
        rig.step(DT, cast(frame))
    };
    frames.map(step).collect()
}

/// From every tenth frame, a clone and a save must give the same views again. Another solver must
/// take the save up with no cut and no jump.
#[track_caller]
fn survives(setup: impl Into<Setup>, cue: impl Fn(&mut Rig)) {
    let mut rig = rig(setup);
    let expected = film(&mut rig.clone(), 0..FRAMES, &cue);
    assert_ne!(expected, film(&mut crate::support::rig(hero()), 0..FRAMES, &|_| {}));
    for frame in (10..FRAMES).step_by(10) {
        film(&mut rig, frame - 10..frame, &cue);
        let (rest, snapshot) = (&expected[frame.into()..], rig.clone());
        let mut loaded: Rig = postcard::from_bytes(&postcard::to_allocvec(&rig).unwrap()).unwrap();
        assert!(film(&mut loaded, frame..FRAMES, &cue) == rest, "a save on frame {frame}");

        let mut resumed = loaded_by_another_solver(&rig);
        let next = film(&mut resumed, frame..frame + 1, &cue);
        let gap = path_gap(&next, rest, 1).max((next[0].rotation - rest[0].rotation).abs());
        assert!(!resumed.was_cut() && gap < 0.01, "another solver is {gap} off on frame {frame}");

        // A wrong guess at the input, which is then rolled back.
        wait(&mut rig, 0.2, &cast(FRAMES - frame));
        rig.clone_from(&snapshot);
        assert!(film(&mut rig, frame..FRAMES, &cue) == rest, "a rollback to frame {frame}");
        rig = snapshot;
    }
}

/// Two rooms, whose door the hero passes on the way out and on the way back.
fn rooms(door: f32, zone: impl Fn(Zone) -> Zone) -> Setup {
    let room = |name, xs| {
        let area = Rect::new(xs, -20.0..40.0);
        zone(Zone::new(name, area).watch("hero").set(Shot::new().bounds_of_zone()))
    };
    Setup::from(hero()).zone(room("west", -60.0..door)).zone(room("east", door..80.0))
}

fn scene(moves: &[Move]) -> impl Fn(&mut Rig) {
    move |rig| {
        rig.play(moves.iter().cloned().fold(Sequence::new("scene"), Sequence::then)).unwrap();
    }
}

fn set(settings: Shot) -> impl Fn(&mut Rig) {
    move |rig| rig.set(&settings, 0.5).unwrap()
}

macro_rules! techniques {
    ($($name:ident: $setup:expr $(, $cue:expr)?;)+) => {$(
        #[test]
        fn $name() {
            survives($setup, |_rig| { $($cue(_rig))? });
        }
    )+};
}

techniques! {
    landing: hero().dead_zone(0.6).recenter(Recenter::default().y(0.2).when("grounded"));
    facing: hero().lookahead(Lookahead::default().facing(4.0).facing_from("facing"));
    up_and_down: hero()
        .smooth(Smooth::spring().pan_up(0.4).pan_down(0.1))
        .lookahead(Lookahead::default().time_down(0.3).min_speed_y(4.0));
    peeking: hero().aim(Aim::default().y(6.0)),
        set(Shot::new().lookahead(Lookahead::default().peek_y(3.0)));
    dwelling: rooms(12.0, |zone| zone.dwell(0.4));
    leading: rooms(12.0, |zone| zone.lead(0.3));
    turning_back: rooms(23.0, |zone| zone.blend(1.5));
    cell_zoom: Shot::new().subjects("hero").grid([20.0, 14.0], [0.0, 0.0]).zoom(Zoom::cell());
    heading_from_data: hero().turn_with(Heading::data("heading"));
    heading_from_velocity: hero().turn_with(Heading::velocity());
    screen_axes: hero()
        .turn_with(Heading::data("heading"))
        .lookahead(Lookahead::default().offset_y(3.0).axes(Axes::Screen));
    dropping: Setup::from(Shot::new().aim(Aim::rank()).zoom(Zoom::fit().max_height(18.0)))
        .trigger(Trigger::new("behind", 0.95).drops(true));
    curved_rail: hero().curved_rail([[-10.0, 0.0], [5.0, 6.0], [15.0, 2.0], [30.0, 8.0]]);
    max_width: Shot::new(), set(Shot::new().zoom(Zoom::default().max_width(36.0)));
    named_shakes: hero(), |rig: &mut Rig| {
        ["hit", "explosion", "quake"].into_iter().for_each(|name| rig.shake_named(name, 0.8));
    };
    making_room: Setup::from(hero().keep(false))
        .bounds(Rect::around(Vec2::ZERO, [32.0, 18.0]))
        .shake(Shake::new().make_room(0.1)), |rig: &mut Rig| rig.shake(1.0);
    sway: hero(), set(Shot::new().sway(Sway::new(0.03).angle(0.01)));
    overshoot: hero(), scene(&[Move::to([-30.0, 5.0]).over(1.5).ease(Ease::InOutBack)]);
    overshoot_at_a_wall: rooms(12.0, |zone| zone.blend(Blend::over(1.0).ease(Ease::InOutBack)));
    blend_at_a_speed: rooms(12.0, |zone| zone.blend(Blend::at_speed(30.0)));
    move_at_a_speed: hero(), scene(&[Move::to_subject(1).offset([0.3, 0.0]).speed(20.0)]);
    flow: hero(), scene(&[
        Move::to([-20.0, 0.0]).over(1.2).flow(0.6),
        Move::to([-20.0, 20.0]).over(1.2),
    ]);
    zoom_beside_a_move: hero(), scene(&[
        Move::zoom(30.0).over(2.0).and_next(),
        Move::to([-20.0, 0.0]).over(0.8),
    ]);
    waypoints: hero(), scene(&[Move::travel_through([
        Waypoint::new([20.0, 10.0]).height(12.0).over(1.0),
        Waypoint::new([0.0, 10.0]).height(24.0).over(1.5),
    ])]);
    comfort: hero().lookahead(Lookahead::new(0.3)).turn_with(Heading::data("heading")),
        |rig: &mut Rig| {
            let mut it = Comfort::default();
            (it.turning, it.lookahead, it.zoom, it.view_scale) = (0.5, 0.3, 0.5, 1.4);
            rig.set_comfort(it);
        };
}
