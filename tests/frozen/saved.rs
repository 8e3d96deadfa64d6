//! A rig that was saved while everything was under way.

use rig_core::{
    Blend, Impulse, Layout, Move, Rect, Rig, Sequence, Setup, Shot, Split, Subject, Trigger, Zone,
    Zoom,
};

use crate::{frozen_text, record::Record};

const SAVED_AFTER: u16 = 80;

fn step(rig: &mut Rig, frame: u16) {
    let t = f32::from(frame) / 60.0;
    let players = [
        Subject::named("ann", [-25.0 - t, 0.0]).with_radius(1.0),
        Subject::named("bob", [20.0 + 10.0 * t, t]).with_linger(0.5),
    ];
    let present = if t < 6.0 { 2 } else { 1 };
    rig.step(1.0 / 60.0, &players.map(|player| player.with_tags("player"))[..present]);
}

/// The screen is split, the blend to a zone is under way, the view shakes, and a sequence has begun.
fn busy() -> Rig {
    let shot = |height| Shot::new().zoom(Zoom::fit().max_height(height));
    let setup = Setup::new()
        .shot("near", shot(14.0))
        .shot("far", shot(22.0))
        .start("near")
        .bounds(Rect::new(-60.0..120.0, -30.0..30.0))
        .zone(Zone::new("east", Rect::new(30.0..70.0, ..)).shot("far").blend(Blend::over(1.5)))
        .trigger(Trigger::new("edge", 0.9))
        .split(Split::new("player", Layout::Dynamic));
    let mut rig = Rig::new(setup).unwrap();
    (0..SAVED_AFTER - 3).for_each(|frame| step(&mut rig, frame));
    rig.shake(0.9);
    rig.impulse(Impulse::new([1.0, 0.5]));
    let sequence = Sequence::new("reveal")
        .then(Move::bars(0.1).over(0.5))
        .then(Move::to([0.0, 10.0]).height(16.0).over(1.0))
        .then(Move::emit("roar"));
    rig.play(sequence).unwrap();
    (SAVED_AFTER - 3..SAVED_AFTER).for_each(|frame| step(&mut rig, frame));
    rig
}

#[test]
fn a_saved_rig() {
    let json = frozen_text("1/rig.json", || serde_json::to_string_pretty(&busy()).unwrap() + "\n");
    let mut rig: Rig = serde_json::from_str(&json).unwrap();
    assert_eq!(rig.sequence().map(ToString::to_string).as_deref(), Some("reveal"));
    assert_eq!(rig.panes().len(), 2);
    assert_ne!(rig.view(), rig.steady_view());

    let mut record = Record::default();
    for frame in SAVED_AFTER..480 {
        step(&mut rig, frame);
        record.add(&rig);
    }
    record.check("1/rig");
}
