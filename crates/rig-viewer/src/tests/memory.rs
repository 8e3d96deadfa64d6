//! Runs that are too long or too crowded to keep whole.

use rig_core::Rig;
use rig_formats::Trace;
use rig_stage::Run;

use super::Desk;
use crate::model::{FrameHistory, Moment};

#[test]
fn a_long_run_is_thinned_evenly_and_keeps_its_worst_jolt() {
    const BUDGET: usize = 100_000;
    let trace =
        Trace::from_bytes("a.csv", "t,id,x,y\n0,a,0,0\n50.3,a,0,0\n51,a,40,0\n100,a,40,0\n");
    let mut history = FrameHistory::within(BUDGET);
    let run = Run::of_trace(&trace.unwrap(), 60.0).unwrap();
    let metrics = run.play(Rig::default(), &mut (), |frame| history.add(frame, &[]));

    assert!((16..BUDGET / size_of::<Moment>()).contains(&history.moments.len()));
    let kept: Vec<_> =
        (0..=6000).step_by(history.stride as usize).map(|n| f64::from(n) / 60.0).collect();
    assert_eq!(history.moments.iter().map(Moment::time).collect::<Vec<_>>(), kept);
    let peak = history.samples.iter().map(|sample| sample.acceleration).fold(0.0, f32::max);
    assert_eq!(peak, metrics.peak_acceleration as f32);
}

#[test]
fn of_a_crowd_the_heaviest_are_listed_and_all_are_drawn() {
    let text = "local crowd = {}
        for n = 1, 500 do crowd[n] = { x = n % 25, y = n // 25, weight = n } end
        return rig.scenario { duration = 0.1, subjects = crowd, policy = rig.policy { shots = { a = {} } } }";
    let desk = Desk::with(&[("a.lua", text)], &["a.lua"]);
    let listed = desk.session().moment().unwrap().parts.iter().map(|part| part.id.number());
    assert!(listed.eq(401..=500) && desk.says("and 400 that weigh no more"));
    assert_eq!(desk.dots(desk.place("The player's screen")).len(), 500);
}
