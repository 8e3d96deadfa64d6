//! A motion scale that changes while the view turns.

use rig_core::{Ease, Move, Sequence};

use crate::support::*;

#[test]
fn a_new_motion_scale_keeps_the_speed_of_a_turn() {
    const DT: f64 = 0.001;
    for (before, after) in [(1.0, 0.5), (1.0, 0.0), (0.8, 0.2), (0.2, 0.8)] {
        let (mut rig, subjects) = (rig(fixed(18.0)), one([0.0, 0.0]));
        rig.set_motion_scale(before);
        wait(&mut rig, 0.1, &subjects);
        let turn = Move::rotate(2.0).over(2.0).ease(Ease::Linear);
        rig.play(Sequence::new("turn").then(turn)).unwrap();
        let start = wait(&mut rig, 1.0, &subjects).rotation;
        let middle = rig.step(DT, &subjects).rotation;
        rig.set_motion_scale(after);
        let end = rig.step(DT, &subjects).rotation;

        let [was, is] = [middle - start, end - middle].map(|turn| turn / DT as f32);
        assert!(was > 0.3, "it turns at only {was}");
        near(is, was, 0.03);
    }
}
