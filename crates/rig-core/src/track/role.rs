use glam::Vec2;

/// A subject's part in one shot.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Role {
    /// The shot's `subjects` selects it.
    pub framed: bool,
    /// The shot's `keep` selects it, or may if it leads.
    pub keepable: bool,
    /// The goal shows it.
    pub kept: bool,
    /// It would be kept if there were room.
    pub given_up: bool,
    /// What the director multiplies its weight by.
    pub scale: f32,
    /// What its rank multiplies its weight by.
    pub place: f32,
    /// Its weight times `scale`, at the start and the end of the step.
    pub weight: [f32; 2],
    /// The director's second framed point, from its position.
    pub offset: Option<Vec2>,
    pub offset_from: Option<Vec2>,
}

impl Role {
    /// Its pull on the aim at the end of the step.
    #[inline]
    pub(crate) fn pull(&self) -> f32 {
        self.weight[1] * self.place
    }

    /// Whether it would be the same on the next step, if nothing stirred it.
    #[inline]
    pub(crate) fn is_at_rest(&self) -> bool {
        self.weight[0] == self.weight[1] && self.offset_from.is_none()
    }
}
