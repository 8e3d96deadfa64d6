//! A steady frame allocates nothing. It is steady if the rig has been through the same before, and
//! on it nobody joins, the shot does not change, and no event has a map of data to build.

use std::f32::consts::TAU;

use rig_core::{
    Aim, Area, Attractor, Blend, Cast, Data, Director, Ease, EventKind, Heading, Impulse, Keep,
    Layout, Lookahead, Move, Pixels, Point, Recenter, Rect, Rig, Sequence, Setup, Shot, Smooth,
    Split, Subject, Sway, Trigger, Vec2, Zone, Zoom,
};

use crate::DT;

/// The frames in which the subjects go once round their loops.
const LAP: u16 = 480;

fn players(count: u16, frame: u16) -> Vec<Subject> {
    let player = |id: u16| {
        let (turn, phase) = (TAU * f32::from(frame) / f32::from(LAP), f32::from(id) * 1.7);
        let at = Vec2::new(30.0 * (turn + phase).sin(), 12.0 * (2.0 * turn + phase).cos());
        let subject = Subject::new(u64::from(id), at).with_size([1.0, 2.0]);
        let mut subject = subject.with_tags(if id == 0 { "player hero" } else { "player" });
        subject.progress = at.x;
        subject.with_weight(1.0 + f32::from(id % 3)).with_data(Data::new().with("lives", 3))
    };
    (0..count).map(player).collect()
}

struct Case<D = ()> {
    setup: Setup,
    players: u16,
    director: D,
    /// What the game does before each frame of a lap.
    cue: fn(&mut Rig, u16),
}

fn case(setup: impl Into<Setup>) -> Case {
    Case { setup: setup.into(), players: 4, director: (), cue: |_, _| {} }
}

impl<D: Director> Case<D> {
    /// Plays two laps to warm up and counts a third, on some frame of which the feature `is_at_work`.
    #[track_caller]
    fn allocates_nothing(mut self, is_at_work: impl Fn(&Rig) -> bool) {
        let mut rig = Rig::new(self.setup).unwrap();
        let (mut why, mut worked, mut steady, mut culprits) = (rig.explain(), false, 0, Vec::new());
        for (lap, frame) in (0..3).flat_map(|lap| (0..LAP).map(move |frame| (lap, frame))) {
            let subjects = players(self.players, frame);
            (self.cue)(&mut rig, frame);
            let heap = allocation_counter::measure(|| {
                rig.resize([1280.0, 720.0]);
                rig.step_with(DT, &subjects, &mut self.director);
                rig.explain_into(&mut why);
                std::hint::black_box(rig.view_at(0.5));
            });
            let has_data = rig.events().iter().any(|event| !event.data.is_empty());
            if lap == 2 && !has_data && !raised(&rig, EventKind::Shot) {
                (worked, steady) = (worked || is_at_work(&rig), steady + 1);
                culprits.extend((heap.count_total > 0).then_some((frame, heap.count_total)));
            }
        }
        assert!(worked && steady > LAP - 20, "the case does not test what it should");
        assert!(culprits.is_empty(), "these frames allocated so many times: {culprits:?}");
    }
}

fn raised(rig: &Rig, kind: EventKind) -> bool {
    rig.events().iter().any(|event| event.kind == kind)
}

fn moves(rig: &Rig) -> bool {
    rig.view() != rig.view_at(0.0)
}

#[test]
fn a_world_that_wraps() {
    let setup = Setup::from(Shot::new()).wrap(rig_core::Wrap::new().x(0.0..70.0));
    case(setup).allocates_nothing(|rig| rig.wrap().copies(&rig.view(), 0.0).count() > 1);
}

fn near_and_far(far: Shot) -> Setup {
    let near = Shot::new().subjects("hero").zoom(Zoom::height(14.0));
    Setup::new().shot("near", near).shot("far", far).start("far")
}

fn swap_shots(rig: &mut Rig, frame: u16) {
    // The third interrupts the second.
    if let Some(at) = [0, 200, 230, 400].iter().position(|cue| *cue == frame) {
        rig.use_shot(["near", "far"][at % 2], Blend::over(1.0)).unwrap();
    }
}

#[test]
fn each_aim_zoom_and_smoother() {
    for aim in [Aim::boxed(), Aim::mean(), Aim::rank()] {
        for zoom in [Zoom::fit(), Zoom::fit().hold(1.0), Zoom::triggers(), Zoom::height(30.0)] {
            for smooth in [Smooth::spring(), Smooth::lerp(), Smooth::average(), Smooth::none()] {
                let shot = Shot::new().aim(aim.clone()).zoom(zoom.clone()).smooth(smooth);
                case(shot).allocates_nothing(moves);
            }
        }
    }
}

#[test]
fn each_technique() {
    let hero = Shot::new().subjects("hero").zoom(Zoom::height(18.0));
    for shot in [
        hero.clone().dead_zone(0.3).recenter(Recenter::new(0.5)),
        hero.clone().lookahead(Lookahead::new(0.3).facing(3.0)),
        hero.clone().rail([[-30.0, 0.0], [0.0, 5.0], [30.0, 0.0]]),
        hero.clone().curved_rail([[-30.0, 0.0], [0.0, 5.0], [30.0, 0.0]]),
        hero.clone().turn_with(Heading::velocity()),
        hero.clone().sway(Sway::new(0.02)),
        hero.clone().grid([32.0, 18.0], [0.0, 0.0]),
        hero.clone().attractors([Attractor::new([10.0, 0.0], 4.0, 20.0)]),
        hero.clone().smooth(Smooth::spring().max_speed(15.0).max_acceleration(40.0)),
        hero.clone().points([Point::new([0.0, 0.0])]).rotation(0.4).hud(0.1),
        hero.bounds(Rect::new(-30.0..30.0, -15.0..15.0)).soft_stop(4.0),
    ] {
        case(shot).allocates_nothing(moves);
    }
}

#[test]
fn a_crowd_of_whom_some_are_given_up() {
    for keep in [Keep::All, Keep::Leaders(900)] {
        let shot = Shot::new().aim(Aim::rank()).keep(keep).zoom(Zoom::fit().max_height(20.0));
        Case { players: 1000, ..case(shot) }.allocates_nothing(|rig| raised(rig, EventKind::Lost));
    }
}

#[test]
fn zones_fixed_and_carried() {
    let room = |at: u8| {
        let area = Rect::around([f32::from(at) * 20.0 - 30.0, 0.0], [20.0, 40.0]);
        Zone::new(format!("room {at}"), area).watch("hero").shot("near")
    };
    let carried = Zone::new("aura", Area::circle([0.0, 0.0], 20.0)).attach("hero").shot("far");
    let rooms = (0..50).map(room).fold(near_and_far(Shot::new()), Setup::zone);
    for setup in [rooms, near_and_far(Shot::new()).zone(carried.watch("player"))] {
        case(setup).allocates_nothing(|rig| rig.zone().is_some());
    }
}

#[test]
fn triggers() {
    let setup = Setup::from(Shot::new().zoom(Zoom::height(40.0))).trigger(Trigger::new("in", 0.5));
    case(setup).allocates_nothing(|rig| raised(rig, EventKind::TriggerExit));
}

#[test]
fn polygon_bounds() {
    let ell = [[-40, -20], [40, -20], [40, 6], [5, 6], [5, 30], [-40, 30]];
    let level = Area::polygon(ell.map(|corner: [i8; 2]| corner.map(f32::from)));
    case(near_and_far(Shot::new()).start("near").bounds(level))
        .allocates_nothing(|rig| rig.guarded().is_some());
}

#[test]
fn pixels() {
    let setup = Setup::from(Shot::new()).pixels(Pixels::new(0.125).whole_zoom(true));
    case(setup).allocates_nothing(|rig| rig.view().remainder != Vec2::ZERO);
}

#[test]
fn split_screens() {
    for layout in [Layout::Dynamic, Layout::Grid] {
        let setup = Setup::from(Shot::new().zoom(Zoom::fit().max_height(20.0)));
        case(setup.split(Split::new("player", layout)))
            .allocates_nothing(|rig| rig.panes()[0].view.center != rig.panes()[3].view.center);
    }
}

#[test]
fn shake_and_impulses() {
    let cue = |rig: &mut Rig, frame: u16| {
        if frame.is_multiple_of(40) {
            rig.shake(0.6);
            rig.impulse(Impulse::new([1.0, 0.5]));
        }
    };
    Case { cue, ..case(Shot::new()) }.allocates_nothing(|rig| rig.view() != rig.steady_view());
}

#[test]
fn blends() {
    Case { cue: swap_shots, ..case(near_and_far(Shot::new())) }
        .allocates_nothing(|rig| rig.explain().leaving.is_some());
}

#[test]
fn blends_with_a_speed_and_an_overshoot() {
    let cue = |rig: &mut Rig, frame: u16| {
        if let Some(at) = [0, 240].iter().position(|cue| *cue == frame) {
            rig.use_shot(["near", "far"][at], Blend::at_speed(20.0).ease(Ease::OutBack)).unwrap();
        }
    };
    Case { cue, ..case(near_and_far(Shot::new())) }
        .allocates_nothing(|rig| rig.explain().leaving.is_some());
}

#[test]
fn blends_to_a_shot_that_remembers_its_past() {
    let far = Shot::new().smooth(Smooth::average()).zoom(Zoom::fit().hold(1.0));
    Case { cue: swap_shots, ..case(near_and_far(far)) }
        .allocates_nothing(|rig| rig.explain().leaving.is_some());
}

#[test]
fn a_sequence() {
    let cue = |rig: &mut Rig, frame| {
        if frame == 0 {
            let tour = Move::travel([[0.0, 0.0], [20.0, 10.0], [40.0, 0.0]]).over(4.0);
            rig.play(Sequence::new("tour").then(tour)).unwrap();
        }
    };
    Case { cue, ..case(Shot::new()) }.allocates_nothing(|rig| rig.sequence().is_some());
}

#[test]
fn a_director_that_weighs_and_hears_signals() {
    struct Favourite;
    impl Director for Favourite {
        fn weigh(&mut self, cast: &mut Cast) {
            cast.weigh(|subject| if subject.has("hero") { 3.0 } else { 1.0 });
            cast.offset(|subject| subject.has("hero").then_some(Vec2::X));
        }
    }
    let setup = Shot::new().aim(Aim::mean()).into();
    Case { setup, players: 4, director: Favourite, cue: |rig, _| rig.signal("tick") }
        .allocates_nothing(|rig| !rig.signals().is_empty());
}
