//! The rig: its state, and what a game reads from it.

mod blending;
mod call;
mod choose;
mod cinema;
mod comfort;
mod commands;
mod director;
mod explain;
mod lineage;
mod memory;
mod messages;
mod panes;
mod part_step;
mod record;
mod report;
#[cfg(feature = "serde")]
mod saved;
mod shapes;
mod step;
mod time;
mod views;
mod zones;

use alloc::vec::Vec;

use glam::Vec2;

pub use call::{Call, Load, LoadKind, Snapshot};
use choose::Request;
use cinema::Cinema;
pub use director::{Cast, Director};
pub use explain::{Explanation, Standing};
use lineage::Lineage;
pub use lineage::Mark;
use memory::Directed;
pub use memory::{Memory, Source};
use messages::Messages;
use report::Lost;

use crate::{
    Blend, Error, Event, Id, Name, Rect, Setup, Shot, Signal, Subject, Wrap,
    camera::{Camera, Chooser, Continuity},
    config::Config,
    layout::{ScreenLayout, Seat},
    shake::Shaker,
    triggers::Triggers,
    world::World,
};

/// The solver and its state: `dt` and subjects in, a view and events out.
///
/// A rig is plain data. A clone carries on exactly as the original does, its policy's state
/// included, which is all that rollback needs. With the `serde` feature, so does one that is saved and loaded.
#[derive(Clone, Debug)]
pub struct Rig {
    config: Config,
    world: World,
    cinema: Cinema,
    shaker: Shaker,
    /// One for each group of players, in the order of their panes.
    cameras: Vec<Camera>,
    layout: ScreenLayout,

    /// How the next step follows from the last.
    continuity: Continuity,
    request: Option<Request>,
    has_had_subjects: bool,
    was_cut: bool,

    messages: Messages,
    /// What the game has been told: the shot, who is lost, and who is outside each trigger.
    announced: Option<Name>,
    lost: Lost,
    triggers: Triggers,

    directed: Directed,
    lineage: Lineage,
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
        Ok(Self::starting(Config::new(start, setup), World::default()))
    }

    fn starting(config: Config, world: World) -> Self {
        let selection = config.selection_at(None);
        let cameras = Vec::from([Camera::new(selection.clone(), &config)]);
        let seats = Vec::from([Seat::new(None, Chooser::default(), selection, 0)]);
        let (mut shaker, mut triggers) = (Shaker::default(), Triggers::default());
        shaker.retune(&config.setup, world.time.unpaused.now);
        triggers.reload(&[], &config.setup.triggers);
        Self {
            layout: ScreenLayout::new(seats, &cameras, &config, &world),
            messages: Messages::new(Call::Resize(config.screen)),
            lineage: Lineage::starting_at(world.clock.step),
            directed: Directed::default(),
            config,
            world,
            cinema: Cinema::default(),
            shaker,
            cameras,
            continuity: Continuity::Cuts,
            request: None,
            has_had_subjects: false,
            was_cut: false,
            announced: None,
            lost: Lost::default(),
            triggers,
        }
    }

    /// Whether the last step was a cut. A renderer that blurs motion should start afresh.
    pub fn was_cut(&self) -> bool {
        self.was_cut
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        self.messages.step_events()
    }

    /// The signals that the last step took, in the order they were sent.
    pub fn signals(&self) -> &[Signal] {
        self.messages.step_signals()
    }

    /// The subjects that exist, each with its velocity filled in. Their order does not depend on
    /// the order in which they were given.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.world.subjects.present()
    }

    /// One of [`Self::subjects`].
    pub fn subject(&self, id: impl Into<Id>) -> Option<&Subject> {
        self.world
            .subjects
            .get(id.into())
            .filter(|track| track.is_present())
            .map(|track| &track.subject)
    }

    /// The shot that has the camera, or that it is blending to. During a sequence's own moves,
    /// this is the sequence's name. On a split screen it is the first pane's.
    pub fn shot(&self) -> &Name {
        &self.cameras[0].shot().selection.shot
    }

    /// The names of all the shots, in alphabetical order.
    pub fn shots(&self) -> impl Iterator<Item = &Name> {
        self.config.setup.shots.keys()
    }

    /// The edge of the level, or the box around it if it is not a rectangle. It is open on an axis
    /// where it goes all the way round a world that wraps.
    pub fn bounds(&self) -> Rect {
        self.config.bounds.region.to_rect()
    }

    /// The corners of the edge of the level, if it is not a rectangle.
    pub fn outline(&self) -> Option<&[Vec2]> {
        self.config.bounds.corners.as_deref()
    }

    /// Where the world wraps, if it does. It says where to draw the world for a view.
    pub fn wrap(&self) -> Wrap {
        self.config.wrap()
    }

    /// Notes that the next step does not simply follow from the last.
    #[inline]
    fn change(&mut self, continuity: Continuity) {
        self.continuity = self.continuity.max(continuity);
    }

    /// Brings the live shots up to date with the setup and the overrides.
    fn retune(&mut self, blend: Blend) {
        self.change(Continuity::NewSettings);
        self.direct(|camera, _, context| camera.retune(blend, context));
    }
}

impl Default for Rig {
    /// A rig that fits everyone and keeps them on screen.
    fn default() -> Self {
        Self::starting(Config::new("main".into(), Shot::new().into()), World::default())
    }
}
