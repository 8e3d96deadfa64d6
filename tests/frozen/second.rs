//! What the second release added: its keys, recordings, and rigs that carry a policy's state.

use rig_core::{Comfort, Impulse, Rig};
use rig_formats::{Recorder, Trace};
use rig_lua::Policy;
use rig_stage::{Fps, Run};

use crate::{check_policy, check_scenarios, frozen, frozen_text, record::Record};

const FPS: f64 = 20.0;

fn policy() -> Policy {
    Policy::load(frozen("2/policy.lua")).unwrap()
}

/// Plays the tour's frames that are in `span`. Calls from before that have been made already.
fn play(rig: &mut Rig, policy: &mut Policy, span: [f64; 2], mut after: impl FnMut(&mut Rig)) {
    let trace = Trace::load(frozen("2/tour.csv")).unwrap();
    let mut playback = trace.play();
    playback.set_wrap(rig.wrap());
    for time in trace.frame_times(FPS).unwrap().take_while(|time| *time < span[1]) {
        let sample = playback.advance_to(time);
        if time >= span[0] {
            sample.calls.iter().for_each(|call| rig.call(call));
            rig.step_with(sample.dt, sample.subjects, policy);
            after(rig);
        }
    }
}

#[test]
fn a_policy_with_every_new_key_and_call() {
    check_policy("2/policy", "2/tour.csv");
}

#[test]
fn scenarios_with_every_new_key() {
    check_scenarios("2/scenario", 2);
}

#[test]
fn rigs_that_were_saved_under_the_policy() {
    for (name, time, shot) in [
        ("seam", 3.0, "run"),
        ("shaken", 11.1, "room"),
        ("turning", 20.2, "drive"),
        ("paused", 36.5, "tour"),
    ] {
        let json = frozen_text(&format!("2/{name}.json"), || {
            let mut policy = policy();
            let mut rig = policy.rig();
            play(&mut rig, &mut policy, [0.0, time], |_| {});
            serde_json::to_string(&rig).unwrap() + "\n"
        });
        let (mut rig, mut record): (Rig, _) =
            (serde_json::from_str(&json).unwrap(), Record::default());
        assert_eq!((rig.shot().as_str(), rig.is_paused()), (shot, name == "paused"));
        play(&mut rig, &mut policy(), [time, time + 9.0], |rig| record.add(rig));
        record.check(&format!("2/{name}"));
    }
}

#[test]
fn a_recording_that_starts_in_mid_game_with_a_tunable_and_the_games_own_calls() {
    let csv = frozen_text("2/recording.csv", || {
        let mut policy = Policy::loader().set("height", 22.0).load(frozen("2/policy.lua")).unwrap();
        let (mut rig, mut recorder, mut csv) = (policy.rig(), Recorder::new(), Vec::new());
        play(&mut rig, &mut policy, [0.0, 3.0], |_| {});
        play(&mut rig, &mut policy, [3.0, 14.0], |rig| {
            recorder.record(rig).unwrap();
            if rig.marks()[1].steps() == 70 {
                let mut comfort = Comfort::default();
                comfort.shake = 0.5;
                rig.set_comfort(comfort);
                rig.impulse(Impulse::new([1.0, 0.5]));
                rig.shake_named("thud", 0.5);
                rig.set_time_scale(0.5);
            }
        });
        recorder.write_to(&mut csv).unwrap();
        String::from_utf8(csv).unwrap()
    });
    let (trace, mut policy) = (Trace::from_bytes("recording.csv", csv).unwrap(), policy());
    let mut record = Record::default();
    let run = Run::of_trace(&trace, Fps::Trace).unwrap();
    run.play(policy.rig(), &mut policy, |frame| record.add(frame.rig()));
    assert_eq!(policy.tunables()[0].value, 22.0);
    record.check("2/recording");
}
