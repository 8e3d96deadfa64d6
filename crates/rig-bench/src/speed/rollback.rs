//! What it costs that a rig carries its policy's state.

use std::collections::VecDeque;

use rig_core::{Cast, Data, Director, Rig, Subject};
use rig_lua::Policy;

use super::{
    DT,
    timing::{Pair, timed, timed_each},
};

const FRAMES: usize = 600;

/// How far a rollback goes back.
const DEPTH: usize = 7;

const CUTSCENE: &str = "return rig.policy {
  shots = { main = {} },
  sequences = { tour = function(cam)
    cam:lock()
    for stop = 1, 8 do
      cam.state.stop = stop
      cam:move_to { x = 10 * stop, y = math.random(9), over = 1 }
      cam:emit('arrived')
    end
    local began = cam.time
    cam:wait_until(function() return cam.time > began + 2 end)
    cam:unlock()
  end },
  on = { go = function(cam) cam:play('tour') end },
}";

/// A hero who aims, with `others` around them, on each frame.
fn frames(others: u32) -> Vec<Vec<Subject>> {
    let frame = |frame: usize| {
        let (sin, cos) = (frame as f32 * std::f32::consts::TAU / FRAMES as f32).sin_cos();
        let aim = Data::new().with("aim_x", cos).with("aim_y", sin);
        let hero = Subject::new(0, [8.0 * sin, cos]).with_tags("player hero leader").with_data(aim);
        let other =
            |id: u32| Subject::new(id, [8.0 * sin + id as f32 % 7.0, cos]).with_tags("fish player");
        [hero].into_iter().chain((1..=others).map(other)).collect()
    };
    (0..FRAMES).map(frame).collect()
}

pub(super) fn without_functions() -> anyhow::Result<Pair> {
    let mut policy =
        Policy::loader().load_source("plain.lua", "return rig.policy { shots = { main = {} } }")?;
    let (mut lent, mut plain, frames) = (policy.rig(), policy.rig(), frames(3));
    Ok(Pair::new(move || {
        let with = timed_each(&frames, |frame| lent.step_with(DT, frame, &mut policy));
        [with, timed_each(&frames, |frame| plain.step(DT, frame))]
    }))
}

/// A policy that is not called after the solve, which is when it gives the rig its state.
struct Forgetful(Policy);

impl Director for Forgetful {
    fn before(&mut self, rig: &mut Rig) {
        self.0.before(rig);
    }

    fn weigh(&mut self, cast: &mut Cast) {
        self.0.weigh(cast);
    }
}

pub(super) fn shipped(name: &str, others: u32) -> anyhow::Result<Pair> {
    let file = format!("{}/../../scripts/policies/{name}.lua", env!("CARGO_MANIFEST_DIR"));
    let (mut policy, mut forgetful) = (Policy::load(&file)?, Forgetful(Policy::load(&file)?));
    let (mut rig, mut other, frames) = (policy.rig(), forgetful.0.rig(), frames(others));
    Ok(Pair::new(move || {
        let with = timed_each(&frames, |frame| rig.step_with(DT, frame, &mut policy));
        [with, timed_each(&frames, |frame| other.step_with(DT, frame, &mut forgetful))]
    }))
}

/// Every step is cloned first, those that are played again too.
pub(super) fn cutscene() -> anyhow::Result<Pair> {
    let mut policy = Policy::loader().load_source("cutscene.lua", CUTSCENE)?;
    let frames = frames(1);
    Ok(Pair::new(move || {
        let mut start = policy.rig();
        start.signal("go");
        let (mut rig, mut clones) = (start.clone(), VecDeque::new());
        let rolled_back = timed(|| {
            for now in 0..FRAMES {
                let back = clones.len();
                clones.pop_front().into_iter().for_each(|earlier| rig = earlier);
                clones.clear();
                for frame in &frames[now - back..=now] {
                    clones.push_back(rig.clone());
                    rig.step_with(DT, frame, &mut policy);
                }
                clones.drain(..clones.len().saturating_sub(DEPTH));
            }
        });
        let plain = timed_each(&frames, |frame| start.step_with(DT, frame, &mut policy));
        assert_eq!((rig.view(), policy.error()), (start.view(), None));
        [rolled_back / FRAMES as f64, plain]
    }))
}
