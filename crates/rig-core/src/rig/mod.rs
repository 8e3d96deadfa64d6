//! The rig: its state, and what a game reads from it.

mod cinema;
mod commands;
mod direct;
mod explain;
mod panes;
mod record;
#[cfg(feature = "serde")]
mod saved;
mod shapes;
mod step;
mod views;
mod zones;

use alloc::{sync::Arc, vec::Vec};

use glam::{DVec2, Vec2};

pub use explain::{Explanation, Limit, Standing};
use panes::Panes;
pub use shapes::{Layer, Shape};

use crate::{
    Blend, Call, Error, Event, Id, Name, Pane, Rect, Setup, Shot, Signal, Subject, View,
    blend::Mixer,
    choose::{Chooser, Take},
    geometry::Pose,
    guard::{Guard, Join, Shaken},
    lane::{Lane, Outlook},
    scene::Scene,
    sequence::Timeline,
    setup::Recipe,
    shake::Shaker,
    smooth::Eased,
    snap::Snapper,
    track::Tracker,
    triggers::Triggers,
};

/// The solver and its state: `dt` and subjects in, a view and events out.
///
/// A rig is plain data. A clone carries on exactly as the original does, which is all that
/// rollback needs. With the `serde` feature, so does one that is saved and loaded.
#[derive(Clone, Debug)]
pub struct Rig {
    setup: Arc<Setup>,
    overrides: Shot,

    scene: Scene,

    pub(crate) tracker: Tracker,
    chooser: Chooser,
    timeline: Timeline,
    sequence_has_camera: bool,
    /// The bars and the fade.
    overlay: [Eased; 2],
    pub(crate) mixer: Mixer,
    shaker: Shaker,
    guard: Guard,
    shaken: Shaken,
    snapper: Snapper,
    panes: Panes,
    triggers: Triggers,

    /// How the next step follows from the last.
    join: Join,
    started: bool,
    /// The shot that the last `shot` event named.
    announced: Option<Name>,
    was_cut: bool,
    was_asked_to_cut: bool,
    /// Counts changes of settings, with the blend of the last.
    revision: (u64, Blend),
    screen: Vec2,
    view: View,
    previous: Pose,

    /// The last step's signals, then those sent since.
    signals: Vec<Signal>,
    signals_taken: usize,
    /// The same for all of the game's calls.
    calls: Vec<Call>,
    calls_taken: usize,
    /// The last step's events, then those raised since.
    pub(crate) events: Vec<Event>,
    events_given: Option<usize>,
    /// Each lane's, by seat.
    outlooks: [Outlook; 2],
}

const _: () = {
    const fn is_plain_data<T: Clone + Send + Sync + 'static>() {}
    is_plain_data::<Rig>();
};

impl Rig {
    /// A rig with this [`Setup`], or with one [`Shot`]. Its screen is 1280 by 720 until
    /// [`resize`](Self::resize) says otherwise.
    ///
    /// # Errors
    /// A setting is out of range, or names a shot that does not exist.
    pub fn new(setup: impl Into<Setup>) -> Result<Self, Error> {
        let setup = setup.into();
        let start = setup.check()?;
        Ok(Self::starting_on(start, setup))
    }

    fn starting_on(start: Name, setup: Setup) -> Self {
        let (screen, unit) = (Vec2::new(1280.0, 720.0), f64::from(setup.unit));
        let height = 10.0 * setup.unit;
        let view = View {
            center: Vec2::ZERO,
            height,
            rotation: 0.0,
            screen,
            y_axis: setup.y_axis,
            remainder: Vec2::ZERO,
        };
        let scene = Scene::new(&setup, screen);
        let mut rig = Self {
            chooser: Chooser::new(start.clone(), &setup),
            setup: Arc::new(setup),
            overrides: Shot::new(),

            scene,
            tracker: Tracker::default(),
            timeline: Timeline::default(),
            sequence_has_camera: false,
            overlay: Default::default(),
            shaker: Shaker::default(),
            shaken: Shaken::default(),
            mixer: Mixer::new(Lane::new(Take::new(start, None), 0, Recipe::new(unit), Pose::ZERO)),
            guard: Guard::default(),
            snapper: Snapper::default(),
            panes: Panes::default(),
            triggers: Triggers::default(),
            join: Join::Cuts,
            started: false,
            announced: None,
            was_cut: false,
            was_asked_to_cut: false,
            revision: (0, Blend::AT_ONCE),
            screen,
            view,
            previous: Pose::ZERO,
            signals: Vec::new(),
            signals_taken: 0,
            calls: Vec::from([Call::Resize(screen)]),
            calls_taken: 0,
            events: Vec::new(),
            events_given: Some(0),
            outlooks: Default::default(),
        };
        rig.triggers.reload(&[], &rig.setup.triggers);
        rig.shaker.retune(rig.setup.shake, 0.0);
        rig.panes.split.clone_from(&rig.setup.split);
        rig.panes.all.push(Pane::whole(view));
        rig.retune(Blend::AT_ONCE);
        rig
    }

    /// Whether the last step was a cut. A renderer that blurs motion should start afresh.
    pub fn was_cut(&self) -> bool {
        self.was_cut
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.events[..self.events_given.unwrap_or(self.events.len())]
    }

    /// The signals that the last step took, in the order they were sent.
    pub fn signals(&self) -> &[Signal] {
        &self.signals[..self.signals_taken]
    }

    /// The subjects that exist, each with its velocity filled in. Their order does not depend on
    /// the order in which they were given.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.tracker.present()
    }

    /// One of [`Self::subjects`].
    pub fn subject(&self, id: impl Into<Id>) -> Option<&Subject> {
        self.tracker.get(id.into()).filter(|track| track.is_present()).map(|track| &track.subject)
    }

    /// The shot that has the camera, or that it is blending to. During a sequence's own moves,
    /// this is the sequence's name.
    pub fn shot(&self) -> &Name {
        &self.mixer.to.take.shot
    }

    /// The names of all the shots, in alphabetical order.
    pub fn shots(&self) -> impl Iterator<Item = &Name> {
        self.setup.shots.keys()
    }

    /// The edge of the level, or the box around it if it is not a rectangle.
    pub fn bounds(&self) -> Rect {
        self.scene.bounds.to_rect()
    }

    /// The corners of the edge of the level, if it is not a rectangle.
    pub fn outline(&self) -> Option<&[Vec2]> {
        self.scene.outline.as_deref().map(|outline| &outline.corners[..])
    }

    /// The real seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.scene.now
    }

    /// The real seconds that the last step took.
    pub fn dt(&self) -> f64 {
        self.scene.dt
    }

    /// Game seconds per real second.
    pub fn time_scale(&self) -> f64 {
        self.scene.time_scale
    }

    /// A take's layers of settings, weakest first, unless its shot is no more.
    fn recipe(&self, take: &Take) -> Option<Recipe> {
        let (atlas, unit) = (&self.chooser.atlas, self.scene.unit);
        let mut recipe = Recipe::new(unit);
        if !take.scripted {
            recipe.apply(self.setup.shots.get(&take.shot)?, unit, atlas.shift);
            let zone = take.place.and_then(|place| atlas.entry(place.key));
            if let Some((settings, origin)) =
                zone.and_then(|entry| Some((entry.zone.settings.as_ref()?, entry.origin)))
            {
                recipe.apply(settings, unit, atlas.shift - origin);
            }
            recipe.apply(&self.overrides, unit, DVec2::ZERO);
        }
        take.own.iter().for_each(|own| recipe.apply(own, unit, DVec2::ZERO));
        recipe.carrier = take.place.and_then(|place| place.carrier);
        Some(recipe)
    }

    /// Brings the live shots up to date with the setup and the overrides.
    fn retune(&mut self, blend: Blend) {
        self.revision = (self.revision.0 + 1, blend);
        self.chooser.unsettle();
        for seat in 0..2 {
            let recipe = self.recipe(&self.mixer.lane(seat).take);
            if let (Some(recipe), Some(lane)) =
                (recipe, self.mixer.lanes().find(|lane| lane.seat == seat))
            {
                lane.retune(recipe, blend, &self.scene);
            }
        }
    }
}

impl Default for Rig {
    /// A rig that fits everyone and keeps them on screen.
    fn default() -> Self {
        Self::starting_on("main".into(), Shot::new().into())
    }
}
