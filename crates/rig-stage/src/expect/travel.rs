//! How the view travels: along another path, or to rest.

use std::sync::Arc;

use rig_core::Wrap;

use super::{
    Check, Observation, Recorded, Verdict, ViewPath,
    pose::{Gap, Pose},
};
use crate::{Failure, failure::short, fps::INSTANT};

/// A saved path may go on for this many seconds more, since its frames may fall elsewhere.
const LAST_FRAME: f64 = 0.1;

/// The seconds for which a view must be seen at rest.
pub(super) const STILL_FOR: f64 = 0.5;

fn percent(share: f64) -> String {
    format!("{}%", short(100.0 * share))
}

#[derive(Clone)]
pub(super) struct Follows {
    path: Arc<ViewPath>,
    tolerance: f64,
    /// The run must be as long as the path.
    is_whole: bool,
    reached: Option<f64>,
    worst: f64,
    /// The first frame that strayed, and what to add about its panes.
    first: Option<(Failure, String)>,
}

impl Follows {
    pub(super) fn new(path: ViewPath, tolerance: Option<f64>, is_whole: bool) -> Self {
        let tolerance = tolerance.unwrap_or(0.001);
        Self { path: path.into(), tolerance, is_whole, reached: None, worst: 0.0, first: None }
    }

    fn end(&self) -> f64 {
        self.path.rows.last().map_or(f64::NEG_INFINITY, |(time, _)| *time)
    }

    fn note_on_panes(&self, got: usize, wanted: usize) -> String {
        let count = |panes| if panes == 1 { "one view".into() } else { format!("{panes} panes") };
        let advice = match self.path.recorded {
            _ if got == wanted => return String::new(),
            Recorded::OneView => "; `rig test --update` saves every pane",
            _ => "",
        };
        format!("; the screen has {} where the path has {}{advice}", count(got), count(wanted))
    }
}

impl Check for Follows {
    fn see(&mut self, seen: &Observation) -> Verdict {
        let (time, name) = (seen.frame.time(), &self.path.name);
        let (panes, wrap) = (seen.frame.rig().panes(), &seen.frame.rig().wrap());
        let got = self.path.poses_of(panes);
        let Some(wanted) = self.path.at(time, got.len(), wrap) else {
            if self.reached.is_some() && time < self.end() + LAST_FRAME || self.first.is_some() {
                return Ok(());
            }
            return seen.fail(format!("{name} has no view for this time"));
        };
        let Gap { pane, part, size } = Gap::between(&got, &wanted, wrap);
        (self.reached, self.worst) = (Some(time), self.worst.max(size));
        if size > self.tolerance && self.first.is_none() {
            let player = panes[pane].player.filter(|_| got.len() > 1).map(|id| seen.frame.name(id));
            let message = match &player {
                Some(player) => format!("the {part} of {player}'s pane strays from {name}"),
                None => format!("the view's {part} strays from {name}"),
            };
            let failure = Failure { subject: player, ..Failure::new(message).on(seen.frame) };
            self.first = Some((failure, self.note_on_panes(panes.len(), wanted.len())));
        }
        Ok(())
    }

    fn conclude(&mut self) -> Verdict {
        if let Some((mut failure, note)) = self.first.take() {
            let [worst, allowed] = [self.worst, self.tolerance].map(percent);
            failure.message +=
                &format!(", by up to {worst} of the height; {allowed} is allowed{note}");
            return Err(failure.by(self.worst - self.tolerance).into());
        }
        if self.is_whole && self.reached.is_some_and(|time| time + LAST_FRAME < self.end()) {
            let (name, end) = (&self.path.name, short(self.end()));
            return Err(
                Failure::new(format!("the run ended, but {name} goes on to t = {end}")).into()
            );
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct Settles {
    within: f64,
    tolerance: f64,
    /// From the moment that it should be at rest, with times from the start of the span.
    poses: Vec<(f64, Vec<Pose>)>,
    /// That moment.
    due: Option<Failure>,
    wrap: Wrap,
}

impl Settles {
    pub(super) fn new(within: f64, tolerance: Option<f64>) -> Self {
        Self {
            within,
            tolerance: tolerance.unwrap_or(0.01),
            poses: Vec::new(),
            due: None,
            wrap: Wrap::new(),
        }
    }
}

impl Check for Settles {
    fn see(&mut self, Observation { frame, from, .. }: &Observation) -> Verdict {
        if frame.time() >= from + self.within - INSTANT {
            self.due.get_or_insert_with(|| Failure::new("").on(frame));
            self.wrap = frame.rig().wrap();
            let panes = frame.rig().panes().iter().map(|pane| Pose::drawn(pane.view));
            self.poses.push((frame.time() - from, panes.collect()));
        }
        Ok(())
    }

    fn conclude(&mut self) -> Verdict {
        let (within, enough) = (short(self.within), self.within + STILL_FOR);
        let last = self.poses.last().filter(|(time, _)| *time >= enough - INSTANT);
        let (Some((end, rest)), Some(failure)) = (last, self.due.take()) else {
            let advice = format!("settles_within = {within} needs a span of {} s", short(enough));
            return Err(Failure::new(advice).into());
        };
        let gaps = || {
            self.poses.iter().map(|(time, pose)| (*time, Gap::between(pose, rest, &self.wrap).size))
        };
        let Some((took, _)) = gaps().rfind(|(_, gap)| *gap > self.tolerance) else { return Ok(()) };
        let widest = gaps().map(|(_, gap)| gap).fold(0.0, f64::max);
        let worst = percent(widest);
        let took =
            format!("{}{} s", if took + STILL_FOR > *end { "over " } else { "" }, short(took));
        let message = format!(
            "the view has {worst} of its height still to move: it takes {took} to settle, \
             expected at most {within} s"
        );
        Err(Failure { message, ..failure.by(widest - self.tolerance) }.into())
    }
}
