//! Laying one shot's settings over another's, and taking them off again.

use super::{Param, Shot};

/// One of a [`Shot`]'s settings, by the name of its method. See [`Rig::release`](crate::Rig::release).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is documented as a method of Shot")]
pub enum Setting {
    Subjects,
    Points,
    Aim,
    Zoom,
    Padding,
    Hud,
    Smooth,
    Lookahead,
    Keep,
    DeadZone,
    Recenter,
    Scroll,
    Attractors,
    Rail,
    Grid,
    Rotation,
    Bounds,
    SoftStop,
    Empty,
    Blend,
    Clock,
    Sway,
}

impl Shot {
    /// The settings whose method it names, and which therefore start from their defaults.
    pub(super) fn restarts(&self) -> impl Iterator<Item = Setting> {
        let (aim, zoom) = (self.aim.map(|_| Setting::Aim), self.zoom.map(|_| Setting::Zoom));
        [aim, zoom, self.smooth.map(|_| Setting::Smooth)].into_iter().flatten()
    }

    /// This shot with everything that `over` sets.
    pub(crate) fn merged(mut self, over: &Self) -> Self {
        over.restarts().for_each(|setting| self.params.forget(setting));
        self.reads.merge(&over.reads);
        let merged = Self {
            subjects: over.subjects.clone().or(self.subjects),
            points: over.points.clone().or(self.points),
            attractors: over.attractors.clone().or(self.attractors),
            rail: over.rail.clone().or(self.rail),
            aim: over.aim.or(self.aim),
            zoom: over.zoom.or(self.zoom),
            smooth: over.smooth.or(self.smooth),
            keep: over.keep.clone().or(self.keep),
            confined: over.confined.or(self.confined),
            empty: over.empty.clone().or(self.empty),
            blend: over.blend.or(self.blend),
            clock: over.clock.or(self.clock),
            reads: self.reads,
            is_curved: if over.rail.is_some() { over.is_curved } else { self.is_curved },
            axes: over.axes.or(self.axes),
            heading: if over.sets(Param::Rotation) { over.heading.clone() } else { self.heading },
            params: self.params,
        };
        merged.turned(over.params.0.iter().copied())
    }

    pub(crate) fn forget(&mut self, setting: Setting) {
        self.params.forget(setting);
        self.reads.forget(setting);
        match setting {
            Setting::Subjects => self.subjects = None,
            Setting::Points => self.points = None,
            Setting::Attractors => self.attractors = None,
            Setting::Rail => (self.rail, self.is_curved) = (None, false),
            Setting::Aim => self.aim = None,
            Setting::Zoom => self.zoom = None,
            Setting::Smooth => self.smooth = None,
            Setting::Keep => self.keep = None,
            Setting::Bounds => self.confined = None,
            Setting::Empty => self.empty = None,
            Setting::Blend => self.blend = None,
            Setting::Clock => self.clock = None,
            Setting::Lookahead => self.axes = None,
            Setting::Rotation => self.heading = None,
            _ => {}
        }
    }
}
