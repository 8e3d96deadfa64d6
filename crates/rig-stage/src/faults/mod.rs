//! Finding the moments at which a camera lets a player down. `rig explore` and a scenario's
//! `no_faults` both look with this.

mod kind;
mod steps;

use rig_core::{Area, EventKind, Id, Layer, Limit, Name, Rect, Standing, Subject, Vec2};

pub use kind::{Allowance, FaultKind};

use crate::{Frame, failure::short};
use steps::Steps;

/// The seconds that a view may take to reach a kept subject.
const TO_ARRIVE: f64 = 3.0;

/// The seconds for which a screen may have no player on it, while it is on its way to none.
const TO_BE_EMPTY: f64 = 0.25;

/// Something that is wrong in a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// What.
    pub kind: FaultKind,
    /// Why, in words that are the same wherever it happens.
    pub cause: Name,
    /// Whom it concerns.
    pub subject: Option<Id>,
    /// Where they are, or else where the view is.
    pub position: Vec2,
    /// The shot of the pane that it is in.
    pub shot: Name,
    /// The zone that selected that.
    pub zone: Option<Name>,
    /// World units past the bounds, or the view-heights of a jump.
    size: f64,
}

/// Looks for faults in the frames of one run, in order.
#[derive(Clone, Debug)]
pub struct FaultFinder {
    tag: Option<Name>,
    allowed: Vec<Allowance>,
    /// Those whom the view is on its way to, and since when.
    awaited: Vec<(Id, f64)>,
    empty_since: Option<f64>,
    steps: Steps,
}

impl FaultFinder {
    /// Players are the subjects with this `tag`, or with none, everyone.
    pub fn new(tag: Option<Name>, allowed: Vec<Allowance>) -> Self {
        Self { tag, allowed, awaited: Vec::new(), empty_since: None, steps: Steps::default() }
    }

    /// What is wrong in the next frame. A fault is given on every frame for as long as it lasts.
    pub fn see(&mut self, frame: &Frame) -> Vec<Fault> {
        let errors = frame.rig.events().iter().filter(|it| it.kind == EventKind::ScriptError);
        let error = |message: &Name| Fault::new(FaultKind::ScriptError, message, frame, 0);
        let mut faults: Vec<_> = errors.map(|event| error(&event.name)).collect();
        self.follow_kept(frame, &mut faults);
        faults.extend(self.empty(frame));
        if let Some(size) = frame.past_bounds() {
            let cause = "a setting lets the view pass them";
            faults.push(Fault { size, ..Fault::new(FaultKind::PastBounds, cause, frame, 0) });
        }
        if let Some((pane, size)) = self.steps.add(frame) {
            let cause = "its bounds or a setting changed at once";
            faults.push(Fault { size, ..Fault::new(FaultKind::Jump, cause, frame, pane) });
        }
        faults.retain(|fault| !self.allowed.iter().any(|it| fault.is_allowed_by(it, frame)));
        faults
    }

    fn follow_kept(&mut self, frame: &Frame, faults: &mut Vec<Fault>) {
        let earlier = std::mem::take(&mut self.awaited);
        for standing in frame.explanation.subjects.iter().filter(is_due) {
            let subject = frame.rig.subject(standing.id);
            let Some(subject) = subject.filter(|it| frame.is_in_level(it.position)) else {
                continue;
            };
            if standing.lost {
                faults.push(Fault::about(
                    FaultKind::Lost,
                    why_lost(subject, frame),
                    frame,
                    subject,
                ));
            } else if standing.awaited && !is_on_screen(subject, frame) {
                let known = earlier.iter().find(|(id, _)| *id == subject.id);
                let since = known.map_or(frame.time, |(_, since)| *since);
                self.awaited.push((subject.id, since));
                if frame.time - since > TO_ARRIVE {
                    let cause = "a blend, a fade or the smoothing is too slow";
                    faults.push(Fault::about(FaultKind::NeverArrives, cause, frame, subject));
                }
            }
        }
    }

    fn empty(&mut self, frame: &Frame) -> Option<Fault> {
        let since = self.empty_since.take().unwrap_or(frame.time);
        let is_player = |it: &&Subject| self.tag.as_ref().is_none_or(|tag| it.has(tag));
        let players = || frame.rig.subjects().filter(is_player);
        let is_excused = frame.rig.sequence().is_some() || frame.rig.overlay().fade >= 1.0;
        if is_excused || !self.awaited.is_empty() || players().any(|it| is_on_screen(it, frame)) {
            return None;
        }
        // One who has been knocked out of the level is not to be followed.
        let player = players().find(|player| frame.is_in_level(player.position))?;
        self.empty_since = Some(since);
        if frame.time - since <= TO_BE_EMPTY {
            return None;
        }
        let standing = frame.explanation.subjects.iter().find(|it| it.id == player.id);
        // During a blend a room's bounds do not hold yet, but they stop its goal.
        let is_stopped = || {
            pane_of(player, frame) == 0
                && areas_near(player.position, Layer::Bounds, frame)
                    .any(|(_, area)| !area.contains(player.position))
        };
        let cause = match standing {
            Some(standing) if standing.lost => return None,
            _ if !frame.is_in_bounds(pane_of(player, frame), player.position) || is_stopped() => {
                "the player is outside the bounds of the shot"
            }
            _ if frame.explanation.locked => {
                "the camera is locked to a shot that does not keep them"
            }
            Some(standing) if standing.weight > 0.0 => {
                "the shot frames the player but does not keep them"
            }
            _ => "the shot does not frame the player",
        };
        Some(Fault::about(FaultKind::Empty, cause, frame, player))
    }
}

impl Fault {
    fn new(kind: FaultKind, cause: impl Into<Name>, frame: &Frame, pane: usize) -> Self {
        let (shot, zone) = frame.rig.pane_shot(pane).expect("the pane is on screen");
        let position = frame.rig.panes()[pane].view.center;
        let (cause, shot, zone) = (cause.into(), shot.clone(), zone.cloned());
        Self { kind, cause, subject: None, position, shot, zone, size: 0.0 }
    }

    fn about(kind: FaultKind, cause: &'static str, frame: &Frame, subject: &Subject) -> Self {
        let fault = Self::new(kind, cause, frame, pane_of(subject, frame));
        Self { subject: Some(subject.id), position: subject.position, ..fault }
    }

    fn is_allowed_by(&self, Allowance { kind, place }: &Allowance, frame: &Frame) -> bool {
        let is_here = |place: &Name| {
            *place == self.shot || Some(place) == self.zone.as_ref() || self.is_inside(place, frame)
        };
        *kind == self.kind && place.as_ref().is_none_or(is_here)
    }

    /// A zone that waits out its dwell has the subject before it has the camera.
    fn is_inside(&self, zone: &Name, frame: &Frame) -> bool {
        areas_near(self.position, Layer::Zone, frame)
            .any(|(name, area)| name.as_ref() == Some(zone) && area.contains(self.position))
    }

    /// What is wrong in the `frame` that it was found in, in words.
    pub fn describe(&self, frame: &Frame) -> String {
        let name = self.subject.map(|id| frame.name(id)).unwrap_or_default();
        match self.kind {
            FaultKind::ScriptError => "a script fails".into(),
            FaultKind::Empty => "no player is on screen".into(),
            FaultKind::Lost => format!("{name} is lost"),
            FaultKind::NeverArrives => format!("{name} is still off screen after {TO_ARRIVE} s"),
            FaultKind::PastBounds => {
                format!("the view is {} units past the bounds", short(self.size))
            }
            FaultKind::Jump => format!("the view jumps by {:.0}% of its height", 100.0 * self.size),
        }
    }
}

/// Whether the shot is to keep it.
fn is_due(standing: &&Standing) -> bool {
    standing.kept || standing.lost || standing.awaited
}

/// Whether any of it is.
fn is_on_screen(subject: &Subject, frame: &Frame) -> bool {
    frame.margin(subject).units >= -f64::from(subject.size.min_element())
}

/// What the rig draws on that layer around a point, each with its name.
fn areas_near(
    point: Vec2,
    layer: Layer,
    frame: &Frame,
) -> impl Iterator<Item = (Option<Name>, Area)> {
    let shapes = frame.rig.shapes(Rect::around(point, Vec2::splat(frame.rig.view().height)));
    shapes
        .into_iter()
        .filter(move |it| it.layer == layer)
        .map(|it| (it.name, Area::polygon(it.points)))
}

fn pane_of(subject: &Subject, frame: &Frame) -> usize {
    frame.rig.panes().iter().position(|pane| pane.player == Some(subject.id)).unwrap_or(0)
}

fn why_lost(subject: &Subject, frame: &Frame) -> &'static str {
    let is_alone = frame.explanation.subjects.iter().filter(is_due).count() == 1;
    let has_pane = frame.rig.panes().iter().any(|pane| pane.player == Some(subject.id));
    match frame.limit() {
        _ if frame.rig.player_without_pane().is_some() && !has_pane => {
            "the split screen has no pane for them"
        }
        _ if frame.shows(subject) && frame.rig.panes().len() == 1 => {
            "the HUD covers them, and a wall stops the view"
        }
        _ if !frame.is_in_bounds(pane_of(subject, frame), subject.position) => {
            "they are outside the bounds of the shot"
        }
        _ if is_alone => "no view within the bounds and the zoom limits shows them in time",
        Some(Limit::Bounds) => "no view within the bounds shows everyone",
        _ => "not everyone fits within the zoom limits",
    }
}
