use std::fmt;

use hashbrown::HashMap;
use rig_core::{Area, Explanation, Id, Limit, Name, Pane, Rect, Rig, Subject, Vec2, View};

use crate::screen::{Margin, Screen};

/// One frame of a [`Run`](crate::Run) or a [`Take`](crate::Take), just after the camera's step.
pub struct Frame<'a> {
    pub(crate) time: f64,
    pub(crate) rig: &'a Rig,
    pub(crate) names: &'a HashMap<Id, Name>,
    pub(crate) explanation: &'a Explanation,
    /// For each of the rig's subjects, whether it is framed.
    pub(crate) framed: &'a [bool],
    /// One for each pane.
    pub(crate) screens: &'a [Screen],
    /// The panes before the step. There are none if a cut came between, or no time.
    pub(crate) before: &'a [Pane],
    /// Those who were not there before the step.
    pub(crate) newcomers: &'a [Id],
}

impl Frame<'_> {
    /// Seconds on the run's clock, which for a trace is its `t`.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// What is on screen. On a split screen it is the first of [`Rig::panes`].
    pub fn view(&self) -> View {
        self.rig.panes()[0].view
    }

    /// The camera, with this frame's shot, events and subjects.
    pub fn rig(&self) -> &Rig {
        self.rig
    }

    /// What set the view.
    pub fn explanation(&self) -> &Explanation {
        self.explanation
    }

    /// What to call a subject in a report, even one that is gone: its name, or else its number.
    pub fn name(&self, id: Id) -> Name {
        self.names.get(&id).cloned().unwrap_or_else(|| id.to_string().into())
    }

    /// Whether the whole of `subject` is on screen, within one pane and clear of the letterbox.
    pub fn shows(&self, subject: &Subject) -> bool {
        self.margin(subject).is_in_view()
    }

    /// The strongest limit that bound the view, whether in its goal or after smoothing.
    pub(crate) fn limit(&self) -> Option<Limit> {
        self.explanation.limit.into_iter().chain(self.explanation.guarded).min()
    }

    /// Every metric and expectation that asks whether someone is on screen asks here.
    pub(crate) fn margin(&self, subject: &Subject) -> Margin {
        if let [screen] = self.screens {
            return screen.margin(subject);
        }
        let panes = self.rig.panes();
        let margins = (self.screens.iter().zip(panes))
            .map(|(screen, pane)| screen.margin_within(subject, pane, panes));
        margins.max_by(|a, b| a.heights.total_cmp(&b.heights)).expect("a rig has a pane")
    }

    /// How far the worst pane shows past the bounds, in world units, if any does.
    pub(crate) fn past_bounds(&self) -> Option<f64> {
        let past = |(pane, screen): (usize, &Screen)| {
            let room = self.rig.pane_bounds(pane);
            [
                screen.past(self.rig.bounds()),
                self.rig.outline().and_then(|outline| screen.past_walls(outline)),
                room.as_ref().and_then(|room| screen.past(room.rect())),
                room.and_then(|room| screen.past_walls(&room.outline()?)),
            ]
        };
        self.screens.iter().enumerate().flat_map(past).flatten().reduce(f64::max)
    }

    /// Whether the level or any pane's room has bounds.
    pub fn has_bounds(&self) -> bool {
        self.rig.bounds() != Rect::EVERYWHERE
            || (0..self.screens.len()).any(|pane| self.rig.pane_bounds(pane).is_some())
    }

    pub(crate) fn is_in_level(&self, point: Vec2) -> bool {
        let is_within = |outline: &[Vec2]| Area::polygon(outline.iter().copied()).contains(point);
        self.rig.bounds().contains(point) && self.rig.outline().is_none_or(is_within)
    }

    /// Whether a point is in the level, and in that pane's room if it has one.
    pub(crate) fn is_in_bounds(&self, pane: usize, point: Vec2) -> bool {
        self.is_in_level(point) && self.rig.pane_bounds(pane).is_none_or(|it| it.contains(point))
    }

    /// Those whom the shot frames or keeps, with a weight above 0. A sequence has nobody.
    pub(crate) fn framed(&self) -> impl Iterator<Item = &Subject> {
        self.rig.subjects().zip(self.framed).filter_map(|(subject, is)| is.then_some(subject))
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut frame = f.debug_struct("Frame");
        frame.field("time", &self.time).field("view", &self.view()).finish_non_exhaustive()
    }
}
