//! What a camera's handle and a policy's hold.

use rig_core::{Pane, Panes, Rect, Rig, Subject, View};
use rig_lua::Policy;

use crate::{shapes::FoundShape, texts::Texts};

/// A camera. It carries its policy's state, so it is all that a game rolls back or saves.
#[derive(Debug)]
pub struct RigCamera {
    pub(crate) rig: Rig,
    /// Those for the next step.
    pub(crate) subjects: Vec<Subject>,
    pub(crate) last_subjects: Vec<Subject>,
    /// What is read in place of the last step's views, until the next.
    pub(crate) between_steps: Option<(View, Panes)>,
    pub(crate) shapes: Vec<FoundShape>,
    pub(crate) texts: Texts,
}

impl RigCamera {
    pub(crate) fn new(rig: Rig) -> Self {
        Self {
            rig,
            subjects: Vec::new(),
            last_subjects: Vec::new(),
            between_steps: None,
            shapes: Vec::new(),
            texts: Texts::default(),
        }
    }

    pub(crate) fn view(&self) -> View {
        self.between_steps.as_ref().map_or_else(|| self.rig.view(), |between| between.0)
    }

    pub(crate) fn viewport(&self) -> Rect {
        self.between_steps.as_ref().map_or_else(|| self.rig.viewport(), |it| it.1.viewport())
    }

    pub(crate) fn panes(&self) -> &[Pane] {
        self.between_steps.as_ref().map_or_else(|| self.rig.panes(), |between| &between.1)
    }
}

/// A Lua file that sets up a camera and steers it. Load one for each camera.
#[derive(Debug)]
pub struct RigPolicy {
    pub(crate) policy: Policy,
    pub(crate) texts: Texts,
}
