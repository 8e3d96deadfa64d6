//! One trace under one policy. Every integration plays it, and must give the native views to the bit.
//!
//! One in Rust calls [`frames`] and [`native_views`]. Any other reads the same as text, from the
//! `rig-engines` program.

use rig_core::{Call, Data, Name, Subject, View};
use rig_formats::Trace;
use rig_lua::Policy;

/// The policy's text.
pub const POLICY: &str = include_str!("../camera.lua");

/// The screen's width and height in pixels.
pub const SCREEN: [f32; 2] = [1280.0, 720.0];

/// Each frame's seconds, the first's too. It is exact as an `f32` and in nanoseconds.
pub const DT: f64 = 1.0 / 64.0;

/// What the game gives the camera on one frame.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Each one's name and data. They are sent before the step.
    pub signals: Vec<(Name, Data)>,
    /// The same three on every frame.
    pub subjects: Vec<Subject>,
}

/// The trace, frame by frame.
pub fn frames() -> Vec<Frame> {
    let trace = Trace::from_bytes("play.csv", include_bytes!("../play.csv")).unwrap();
    let mut playback = trace.play();
    let frame = |time| {
        let sample = playback.advance_to(time);
        let signals = sample.calls.iter().map(|call| match call {
            Call::Signal(name, data) => (name.clone(), data.clone()),
            other => panic!("the trace may have only signals, and has {other:?}"),
        });
        Frame { signals: signals.collect(), subjects: sample.subjects.into() }
    };
    trace.frame_times(1.0 / DT).unwrap().map(frame).collect()
}

/// A fresh load of [`POLICY`].
pub fn policy() -> Policy {
    Policy::loader().load_source("camera.lua", POLICY).unwrap()
}

/// Each frame's panes' views, from `rig-core` and `rig-lua` alone.
pub fn native_views() -> Vec<Vec<View>> {
    let mut policy = policy();
    let mut rig = policy.rig();
    rig.resize(SCREEN);
    let play = |Frame { signals, subjects }| {
        signals.into_iter().for_each(|(name, data)| rig.signal_with(name, data));
        rig.step_with(DT, subjects, &mut policy);
        assert_eq!(policy.error(), None);
        rig.panes().iter().map(|pane| pane.view).collect()
    };
    frames().into_iter().map(play).collect()
}

#[test]
fn the_play_splits_merges_turns_and_ends_in_a_close_up() {
    let views = native_views();
    let is_split = |panes: &Vec<View>| panes.iter().any(|view| *view != panes[0]);
    assert!(!is_split(&views[0]) && is_split(&views[4 * 64]) && !is_split(&views[10 * 64]));
    assert!(views[5 * 64].iter().any(|view| view.rotation > 0.2));
    assert!(views[8 * 64][0].height <= 10.0);
}
