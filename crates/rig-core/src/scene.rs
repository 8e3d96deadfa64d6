use alloc::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, Vec2};

use crate::{
    Area, Blend, Name, Oversize, Pixels, Point, Setup, YAxis,
    confine::{Outline, Walls},
    geometry::{Lens, Pose, Region},
    setup::Placed,
    smooth::Eased,
};

/// Durations are `f32`, so what ends on a frame may seem to end this many seconds after it.
pub(crate) const HAIR: f64 = 1e-5;

/// What every stage may know about this step, apart from the subjects.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Scene {
    /// Real time at the start of the step.
    pub then: f64,
    /// Real time at its end.
    pub now: f64,
    pub dt: f64,
    /// Counts the steps, since two can have the same time.
    pub step: u64,
    pub time_scale: f64,
    /// The size of a view one unit high.
    pub shape: DVec2,
    pub y_axis: YAxis,
    pub unit: f64,
    /// The box around the bounds.
    pub bounds: Region,
    /// The bounds, if they are not that box.
    pub outline: Option<Arc<Outline>>,
    /// What stands for the outline near the last view.
    pub walls: Walls,
    pub pixels: Option<Pixels>,
    /// The screen's height in pixels.
    pub lines: f64,
    pub oversize: Oversize,
    pub fade: Blend,
    /// What scales shake and rotation.
    pub motion: Eased,
    /// Points of interest, which every shot frames.
    pub points: BTreeMap<Name, Interest>,
    /// Counts the changes to anything that a shot's limits depend on.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub revision: u64,
}

/// A point of interest. One that is moved on every step is taken to travel, as a subject does.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Interest {
    pub point: Point,
    /// Its move during this step.
    pub travel: Vec2,
    /// The step on which it was last placed.
    pub placed: u64,
}

impl Interest {
    pub(crate) fn at(&self, fraction: f32) -> Point {
        self.point.moved(self.travel * (fraction - 1.0))
    }

    pub(crate) fn settle(&mut self) {
        self.travel = Vec2::ZERO;
    }
}

impl Scene {
    /// Before the first step, on a screen of this size.
    pub(crate) fn new(setup: &Setup, screen: Vec2) -> Self {
        let mut scene = Self { motion: Eased::new(1.0), time_scale: 1.0, ..Self::default() };
        scene.set_up(setup);
        scene.set_screen(screen);
        scene.set_bounds(&setup.bounds, DVec2::ZERO);
        scene
    }

    pub(crate) fn set_screen(&mut self, screen: Vec2) {
        self.revision += 1;
        self.lines = screen.y.into();
        self.shape = DVec2::new(f64::from(screen.x) / self.lines, 1.0);
    }

    /// Returns whether that changed it.
    pub(crate) fn set_time_scale(&mut self, scale: f64) -> bool {
        let changed = core::mem::replace(&mut self.time_scale, scale) != scale;
        self.revision += u64::from(changed);
        changed
    }

    /// Takes the settings that belong to the whole rig, apart from its bounds.
    pub(crate) fn set_up(&mut self, setup: &Setup) {
        self.revision += 1;
        (self.y_axis, self.unit, self.pixels) = (setup.y_axis, setup.unit.into(), setup.pixels);
        (self.oversize, self.fade) = (setup.oversize, Blend::over(setup.fade));
    }

    /// Sets the bounds, which have moved by `shift` since they were written. Returns whether they changed.
    pub(crate) fn set_bounds(&mut self, bounds: &Area, shift: DVec2) -> bool {
        let region = Region::from(bounds.rect()).moved(shift);
        let outline = bounds.outline().map(|corners| Outline::new(corners).moved(shift));
        let changed = self.bounds != region || self.outline.as_deref() != outline.as_ref();
        (self.bounds, self.outline) = (region, outline.map(Arc::new));
        self.revision += u64::from(changed);
        changed
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.revision += 1;
        self.bounds = self.bounds.moved(by);
        self.walls.shift(by);
        self.outline = self.outline.as_deref().map(|outline| Arc::new(outline.clone().moved(by)));
        self.points
            .values_mut()
            .for_each(|interest| interest.point = interest.point.moved(by.as_vec2()));
    }

    /// For a pane's rig: takes what the game has told the `lead` rig.
    pub(crate) fn follow(&mut self, lead: &Self) {
        self.revision += 1;
        (self.time_scale, self.y_axis, self.unit, self.pixels) =
            (lead.time_scale, lead.y_axis, lead.unit, lead.pixels);
        (self.bounds, self.oversize, self.fade) = (lead.bounds, lead.oversize, lead.fade);
        self.outline.clone_from(&lead.outline);
        self.motion.clone_from(&lead.motion);
        self.points.clone_from(&lead.points);
    }

    /// Chooses the walls around a `view` that is heading for a goal, by a detour.
    #[inline]
    pub(crate) fn wall_in(&mut self, view: Pose, goal: (DVec2, DVec2), lens: &Lens) {
        if self.outline.is_some() || !self.walls.is_empty() {
            self.walls.choose(self.outline.as_deref(), view, goal, &lens.at(view.rotation));
        }
    }

    /// Whether a point is inside the outline, if there is one.
    #[inline]
    pub(crate) fn is_walled_in(&self, point: Vec2) -> bool {
        self.outline.as_ref().is_none_or(|outline| outline.contains(point.as_dvec2()))
    }

    /// Real time a fraction of the way through the step.
    #[inline]
    pub(crate) fn time_at(&self, fraction: f64) -> f64 {
        if fraction == 1.0 { self.now } else { self.then + self.dt * fraction }
    }

    #[inline]
    pub(crate) fn game_dt(&self) -> f64 {
        self.dt * self.time_scale
    }
}
