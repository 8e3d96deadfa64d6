//! A body's speeds, from a trace of real play.

use std::collections::BTreeMap;

use rig_bodies::Kind;
use rig_core::{Call, Id, Name, Vec2, Wrap, YAxis};
use rig_formats::Trace;
use rig_lua::host;
use rig_stage::Exploration;

use crate::{Result, examples::Examples};

/// Slow enough that a tracker's noise is not speed.
const FPS: f64 = 20.0;

/// A dash is at least this many times as fast as a run.
const DASH: f32 = 1.5;

/// How the players of a trace moved, with y up.
#[derive(Default)]
pub(crate) struct Movement {
    velocities: Vec<Vec2>,
    /// The height and the seconds of each time that one went up without a break.
    rises: Vec<[f32; 2]>,
}

impl Movement {
    pub(crate) fn of(
        trace: &Trace,
        tag: Option<&Name>,
        (y_axis, wrap): (YAxis, Wrap),
        examples: &mut Examples,
    ) -> Result<Self> {
        let up = Vec2::new(1.0, if y_axis == YAxis::Up { 1.0 } else { -1.0 });
        let (mut all, mut playback) = (Self::default(), trace.play());
        playback.set_wrap(wrap);
        let mut last = BTreeMap::<Id, (Vec2, [f32; 2])>::new();
        for time in trace.frame_times(FPS).map_err(host::error)? {
            let (sample, before) = (playback.advance_to(time), std::mem::take(&mut last));
            let mut is_shifted = false;
            for call in sample.calls {
                is_shifted |= matches!(call, Call::ShiftOrigin(_));
                if let Call::Signal(name, data) = call {
                    examples.add_signal(name, data);
                }
            }
            examples.add_subjects(sample.subjects);
            // A tracker's export has no tags.
            let is_tagged = |tag: &&Name| sample.subjects.iter().any(|it| it.has(tag));
            let tag = tag.filter(is_tagged);
            for player in sample.subjects.iter().filter(|it| tag.is_none_or(|tag| it.has(tag))) {
                let known = before.get(&player.id).filter(|_| !player.teleported && !is_shifted);
                let rise = known.map_or([0.0; 2], |(from, rise)| {
                    all.add((wrap.nearest(player.position, *from) - *from) * up, *rise)
                });
                last.insert(player.id, (player.position, rise));
            }
        }
        match all.velocities.is_empty() {
            true => Err(host::error("--like: nobody moves in that trace")),
            false => Ok(all),
        }
    }

    /// Takes one step, and returns how the rise that it was in now stands.
    fn add(&mut self, step: Vec2, [height, seconds]: [f32; 2]) -> [f32; 2] {
        if step != Vec2::ZERO && step.is_finite() {
            self.velocities.push(step * FPS as f32);
        }
        if step.y > 0.0 {
            return [height + step.y, seconds + 1.0 / FPS as f32];
        }
        self.rises.extend((height > 0.0).then_some([height, seconds]));
        [0.0; 2]
    }

    /// Its usual top speed is the body's, and anything far above that is a dash.
    pub(crate) fn apply(&self, kind: Kind, to: &mut Exploration) {
        let is_side_view = kind == Kind::Platformer;
        let along = |it: &Vec2| if is_side_view { it.x.abs() } else { it.length() };
        let Some(speed) = quantile(self.velocities.iter().map(along), 0.8) else { return };
        let fastest = quantile(self.velocities.iter().map(along), 0.998).unwrap_or(speed);
        to.speed = Some(if kind == Kind::Car { fastest } else { speed });
        to.abilities.dash_speed = Some(if fastest > DASH * speed { fastest } else { 0.0 });
        if is_side_view {
            to.abilities.fall_speed = quantile(self.velocities.iter().map(|it| -it.y), 0.998);
            to.abilities.jump_height = quantile(self.rises.iter().map(|it| it[0]), 0.8);
            to.abilities.jump_time = quantile(self.rises.iter().map(|it| it[1]), 0.8);
        }
    }
}

/// Of those that are above 0.
fn quantile(values: impl Iterator<Item = f32>, share: f64) -> Option<f32> {
    let mut values: Vec<_> = values.filter(|value| *value > 0.0).collect();
    values.sort_by(f32::total_cmp);
    values.get((share * values.len() as f64) as usize).copied()
}
