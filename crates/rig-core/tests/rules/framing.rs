//! Offsets, letterbox bars and resizes.

use rig_core::{Cast, Director, Lookahead, Move, Sequence, Setting, Shot, Vec2, Zoom};

use crate::support::*;

#[test]
fn a_lookahead_offset_passes_through_a_dead_zone() {
    // The dead zone reaches 4.8 to each side: one offset is inside it, and one beyond.
    for offset in [3.0, 8.0] {
        let (mut rig, hero) = (rig(fixed(18.0).dead_zone(0.3)), one([0.0, 0.0]));
        rig.step(DT, &hero);
        rig.set(&Shot::new().lookahead(Lookahead::default().offset_x(offset)), 0.3).unwrap();
        shows(wait(&mut rig, 4.0, &hero), [offset, 0.0], 18.0);
        rig.release(&[Setting::Lookahead], 0.3).unwrap();
        shows(wait(&mut rig, 4.0, &hero), [0.0, 0.0], 18.0);
    }
}

#[test]
fn a_director_s_offset_passes_through_a_dead_zone() {
    struct Peek(f32);
    impl Director for Peek {
        fn weigh(&mut self, cast: &mut Cast) {
            cast.offset(|_| Some(Vec2::X * self.0));
        }
    }
    let mut rig = rig(fixed(18.0).dead_zone(0.3));
    for offset in [0.0, 6.0, 0.0] {
        for _ in 0..240 {
            rig.step_with(DT, one([0.0, 0.0]), &mut Peek(offset));
        }
        // The aim is midway between the subject and its second point.
        shows(rig.view(), [offset / 2.0, 0.0], 18.0);
    }
}

#[test]
fn letterbox_bars_count_as_hud() {
    let (mut rig, mut pair) = (rig(Shot::new()), at_x(&[0.0, 0.0]));
    (pair[0].position.y, pair[1].position.y) = (-8.0, 8.0);
    shows(rig.step(DT, &pair), [0.0, 0.0], 20.0);
    let scene = Sequence::new("talk").then(Move::follow("main")).then(Move::bars(0.25));
    rig.play(scene.then(Move::wait(20.0))).unwrap();
    for _ in 0..600 {
        let view = rig.step(DT, &pair);
        assert!(view.height * (1.0 - 2.0 * rig.overlay().bars) >= 15.999, "at {}", rig.time());
    }
    // The 20 units must fit in the half of the screen that is left.
    shows(rig.view(), [0.0, 0.0], 40.0);
}

#[test]
fn a_resize_holds_min_width_on_that_frame() {
    let (mut rig, hero) = (rig(Shot::new().zoom(Zoom::fit().min_width(32.0))), one([0.0, 0.0]));
    shows(rig.step(DT, &hero), [0.0, 0.0], 18.0);
    rig.resize([600.0, 1200.0]);
    shows(rig.step(DT, &hero), [0.0, 0.0], 64.0);
}

#[test]
fn a_resize_holds_kept_subjects_on_that_frame() {
    let (mut rig, pair) = (rig(Shot::new()), at_x(&[-14.0, 14.0]));
    shows(rig.step(DT, &pair), [0.0, 0.0], 18.0);
    rig.resize([600.0, 1200.0]);
    let view = rig.step(DT, &pair);
    assert!(view.width() >= 27.999, "{}", view.width());
    near(view.center.x, 0.0, 1e-3);
}
