//! Rigs that were saved in many states. Each must open as it was, and carry on to the same end.

use std::fmt::Write;

use rig_core::{
    Aim, Area, Blend, Data, Ease, Event, EventKind, Id, Impulse, Keep, Layout, Lookahead, Move,
    Pixels, Point, Rect, Rig, Select, Sequence, Setup, Shot, Sides, Smooth, Split, Subject,
    Trigger, YAxis, Zone, Zoom,
};

use crate::{frozen_text, record::Record};

const SAVED_AFTER: u16 = 90;
const LAST_FRAME: u16 = 600;

/// Ann and Bob walk apart for three seconds and then stand. An imp is there for the first 1.4.
fn step(rig: &mut Rig, frame: u16) {
    let t = (f32::from(frame) / 60.0).min(3.0);
    let everyone = [
        Subject::named("ann", [-4.0 - 5.0 * t, 0.0]).with_radius(1.0).with_tags("player"),
        Subject::named("bob", [6.0 + 10.0 * t, t]).with_size([1.0, 2.0]).with_tags("player"),
        Subject::named("imp", [0.0, 6.0]).with_linger(1.0).with_data(Data::new().with("hp", 3.0)),
    ];
    rig.step(1.0 / 60.0, &everyone[..if t < 1.4 { 3 } else { 2 }]);
}

fn level() -> Setup {
    Setup::new()
        .shot("wide", Shot::new().zoom(Zoom::fit().max_height(60.0)))
        .shot("near", Shot::new().subjects("player").zoom(Zoom::fit().max_height(14.0)))
        .shot("bob", on_bob())
        .shot("room", on_bob().zoom(Zoom::height(12.0)).bounds_of_zone())
        .start("wide")
        .bounds(Rect::new(-80.0..120.0, -40.0..40.0))
        .trigger(Trigger::new("edge", 0.9))
}

fn on_bob() -> Shot {
    Shot::new().subjects(Select::ids([Id::named("bob")])).zoom(Zoom::height(16.0))
}

fn east() -> Zone {
    Zone::new("east", Rect::new(18.0..70.0, -10.0..20.0)).shot("room").blend(Blend::over(1.0))
}

/// Plays until the save, with a command some frames before it.
fn play(setup: Setup, frames_before: u16, command: impl FnOnce(&mut Rig)) -> Rig {
    let mut rig = Rig::new(setup).unwrap();
    (0..SAVED_AFTER - frames_before).for_each(|frame| step(&mut rig, frame));
    command(&mut rig);
    (SAVED_AFTER - frames_before..SAVED_AFTER).for_each(|frame| step(&mut rig, frame));
    rig
}

fn reveal() -> Sequence {
    Sequence::new("reveal")
        .then(Move::bars(0.1).over(1.0).and_next())
        .then(Move::fade(0.3).over(1.0).and_next())
        .then(Move::to([50.0, 10.0]).height(12.0).rotation(0.3).over(1.0))
        .then(Move::emit("roar"))
        .then(Move::wait(0.5))
        .then(Move::zoom(20.0).over(0.5))
}

/// What a game can read from a rig without stepping it.
fn facts(rig: &Rig) -> String {
    let (why, mut text) = (rig.explain(), String::new());
    let mut subjects: Vec<_> = rig.subjects().collect();
    subjects.sort_by_key(|subject| subject.id);
    let mut say = |name: &str, value: &dyn std::fmt::Debug| {
        writeln!(text, "{name}: {value:.3?}").unwrap();
    };
    let place = |view: rig_core::View| (view.center.to_array(), view.height, view.rotation);
    let name = |name: Option<&rig_core::Name>| name.map_or("-".into(), ToString::to_string);
    say("clock", &(rig.time(), rig.dt(), rig.time_scale()));
    say("view", &(place(rig.view()), rig.view().screen.to_array()));
    say("steady view", &place(rig.steady_view()));
    for subject in &subjects {
        if let Some(pane) = rig.panes().iter().find(|pane| pane.player == Some(subject.id)) {
            say("pane", &(subject.position.to_array(), place(pane.view)));
        }
    }
    for (what, value) in [("shot", Some(rig.shot())), ("zone", rig.zone())] {
        say(what, &format_args!("{}", name(value)));
    }
    say("sequence", &format_args!("{}", name(rig.sequence())));
    say("leaving", &format_args!("{}", name(why.leaving.as_ref())));
    say("progress", &why.progress);
    say("locked", &u8::from(why.locked));
    say("overlay", &(rig.overlay().bars, rig.overlay().fade));
    say("bounds", &(rig.bounds().min.to_array(), rig.bounds().max.to_array()));
    say("outline", &rig.outline().map_or(0, <[_]>::len));
    rig.shots().for_each(|it| say("has shot", &format_args!("{}", name(Some(it)))));
    rig.zones().for_each(|it| say("has zone", &format_args!("{}", name(Some(it)))));
    for it in subjects {
        say("subject", &(it.position.to_array(), it.velocity.map(|it| it.to_array())));
    }
    text
}

fn check(name: &str, make: impl FnOnce() -> Rig) {
    let name = format!("1/rigs/{name}");
    let json = frozen_text(&format!("{name}.json"), || serde_json::to_string(&make()).unwrap());
    let mut rig: Rig = serde_json::from_str(&json).unwrap();
    let then = frozen_text(&format!("{name}.facts.txt"), || facts(&rig));
    // A split screen no longer has a shared view beside its panes' own.
    let is_split = rig.panes().len() > 1;
    let is_shared =
        |line: &&str| is_split && ["view:", "steady view:"].iter().any(|it| line.starts_with(it));
    let lines =
        |text: &str| text.lines().filter(|line| !is_shared(line)).collect::<Vec<_>>().join("\n");
    assert_eq!(lines(&facts(&rig)), lines(&then));

    let mut record = Record::default();
    for frame in SAVED_AFTER..LAST_FRAME {
        step(&mut rig, frame);
        record.add(&rig);
    }
    record.check(&name);
}

#[test]
fn never_stepped() {
    check("new", || Rig::new(level()).unwrap());
}

#[test]
fn with_a_subject_that_lingers() {
    check("lingering", || play(level(), 0, |_| {}));
}

#[test]
fn in_a_blend() {
    let blend = Blend::over(2.0).ease(Ease::InOut);
    check("blend", || play(level(), 30, |rig| rig.use_shot("bob", blend).unwrap()));
}

#[test]
fn in_a_blend_to_a_room() {
    check("room", || play(level().zone(east()), 0, |_| {}));
}

#[test]
fn in_a_sequence() {
    check("sequence", || play(level(), 30, |rig| _ = rig.play(reveal()).unwrap()));
}

#[test]
fn on_a_sequences_path() {
    let tour = Sequence::new("tour")
        .then(Move::travel([[20.0, 10.0], [40.0, -10.0], [60.0, 0.0]]).over(3.0))
        .then(Move::to_subject(Id::named("ann")).height(10.0))
        .then(Move::emit("seen"))
        .then(Move::wait_for("go"));
    check("path", || play(level(), 60, |rig| _ = rig.play(tour).unwrap()));
}

#[test]
fn shaken() {
    check("shaken", || {
        play(level(), 3, |rig| {
            rig.shake(1.0);
            rig.impulse(Impulse::new([1.0, 0.5]).over(1.0));
        })
    });
}

#[test]
fn in_a_dynamic_split() {
    let setup = level().start("near").split(Split::new("player", Layout::Dynamic));
    check("dynamic", || play(setup, 0, |_| {}));
}

#[test]
fn in_a_fixed_split_with_a_room() {
    let setup = level().start("near").zone(east()).split(Split::new("player", Layout::Columns));
    check("columns", || play(setup, 0, |_| {}));
}

#[test]
fn locked_on_a_shot() {
    let setup = level().zone(east());
    check("locked", || play(setup, 80, |rig| rig.lock_shot("bob", None).unwrap()));
}

#[test]
fn locked_on_a_zone() {
    let vault = Zone::new("vault", Rect::new(80.0..110.0, 0.0..20.0))
        .set(Shot::new().aim(Aim::zone()).zoom(Zoom::zone()).keep(false));
    check("locked-zone", || {
        play(level().zone(vault), 80, |rig| rig.lock_zone("vault", None).unwrap())
    });
}

#[test]
fn with_overrides_easing_in() {
    let settings = Shot::new().zoom(Zoom::height(40.0)).rotation(0.2).hud(Sides::new().top(0.1));
    check("overrides", || play(level().start("bob"), 20, |rig| rig.set(&settings, 1.0).unwrap()));
}

#[test]
fn with_zones_added_and_switched_off() {
    let pond = Zone::new("pond", Area::circle([36.0, 3.0], 5.0)).shot("bob").priority(2);
    let aura = Zone::new("aura", Area::circle([0.0, 0.0], 50.0)).attach("player");
    check("zones", || {
        play(level().zone(east()), 60, |rig| {
            rig.add_zone(pond).unwrap();
            rig.add_zone(aura).unwrap();
            rig.enable_zone("east", false).unwrap();
        })
    });
}

#[test]
fn with_a_hosted_zone() {
    let zone = Zone::new("den", Rect::new(-30.0..30.0, -10.0..10.0)).shot("room");
    check("hosted", || {
        play(level(), 60, |rig| rig.host_zones([(Id::from(7), zone, [20.0, 0.0].into())]))
    });
}

#[test]
fn with_a_point_new_bounds_and_reduced_motion() {
    let corners = [[-60.0, -30.0], [90.0, -30.0], [90.0, 60.0], [60.0, 60.0], [60.0, 40.0]];
    check("point", || {
        play(level(), 60, |rig| {
            rig.add_point("chest", Point::new([10.0, 20.0]).radius(2.0)).unwrap();
            rig.set_bounds(Area::polygon(corners.into_iter().chain([[-60.0, 40.0]]))).unwrap();
            rig.set_motion_scale(0.5);
            rig.set_time_scale(0.5);
        })
    });
}

#[test]
fn after_an_origin_shift() {
    check("shifted", || play(level().zone(east()), 85, |rig| rig.shift_origin([6.0, -2.0])));
}

#[test]
fn as_a_pixel_platformer() {
    let shot = on_bob()
        .dead_zone(0.3)
        .smooth(Smooth::lerp())
        .lookahead(Lookahead::new(0.3).offset_y(1.0))
        .keep(Keep::Leaders(1));
    let setup = Setup::from(shot).y_axis(YAxis::Down).pixels(Pixels::new(0.0625));
    check("pixels", || play(setup, 80, |rig| rig.resize([960.0, 720.0])));
}

#[test]
fn scrolling_under_a_moving_average() {
    let shot = on_bob().smooth(Smooth::average()).scroll_y(2.0).keep(false);
    let setup = Setup::from(shot).bounds(Rect::new(.., -20.0..20.0));
    check("scrolling", || play(setup, 0, |_| {}));
}

#[test]
fn with_commands_that_no_step_has_taken() {
    check("pending", || {
        play(level(), 0, |rig| {
            rig.use_shot("bob", Blend::over(0.3)).unwrap();
            rig.signal("go");
            rig.emit(Event::new(EventKind::Emit, "saved"));
            rig.play(Sequence::new("pause").then(Move::wait(0.5)).then(Move::emit("on"))).unwrap();
        })
    });
}
