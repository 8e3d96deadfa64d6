use glam::Vec2;

use super::{Data, Id, Name, id};

/// Something worth seeing, as it is on one frame.
///
/// Give the rig every subject on every step. One that is left out is gone.
///
/// ```
/// use rig_core::Subject;
///
/// let hero = Subject::new(1, [4.0, 0.0]).with_size([1.0, 2.0]).with_tags("player hero");
/// assert!(hero.has("hero"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Subject {
    /// Who this is.
    pub id: Id,
    /// Its centre, in world units.
    pub position: Vec2,
    /// World units per second of game time. Without one the rig measures it from frame to frame.
    pub velocity: Option<Vec2>,
    /// Its whole width and height. All of it is kept on screen. Zero by default.
    pub size: Vec2,
    /// Room around it, in world units, on top of the shot's padding. Zero by default.
    pub padding: f32,
    /// Its pull on a mean. When not everyone fits, the lightest are given up first. Zero leaves it
    /// out of every shot. One by default.
    pub weight: f32,
    /// How far along the course it is. The highest leads. Zero by default.
    pub progress: f32,
    /// Seconds of game time for which its place stays framed once it is gone. Zero by default.
    pub linger: f32,
    /// Set on the one frame when it arrives somewhere without travelling there, so that the jump
    /// does not count as speed.
    pub teleported: bool,
    /// Its tags, separated by spaces.
    pub tags: Name,
    /// What scripts and reports call it instead of its number. See [`Subject::named`].
    pub name: Option<Name>,
    /// Values for scripts.
    pub data: Data,
}

impl Subject {
    /// Where it goes in a list that people see: numbers, then names.
    pub(crate) fn listing_key(&self) -> (Option<&Name>, Id) {
        (self.name.as_ref(), self.id)
    }

    /// A point of weight one, with no tags.
    #[inline]
    pub fn new(id: impl Into<Id>, position: impl Into<Vec2>) -> Self {
        Self {
            id: id.into(),
            position: position.into(),
            velocity: None,
            size: Vec2::ZERO,
            padding: 0.0,
            weight: 1.0,
            progress: 0.0,
            linger: 0.0,
            teleported: false,
            tags: Name::default(),
            name: None,
            data: Data::new(),
        }
    }

    /// A subject known by name. Its id is [`Id::named`], and a numeral is only a number.
    pub fn named(name: impl Into<Name>, position: impl Into<Vec2>) -> Self {
        let name = name.into();
        let id = Id::named(&name);
        Self { name: id::numeral(&name).is_none().then_some(name), ..Self::new(id, position) }
    }

    /// Whether `tag` is one of its tags.
    pub fn has(&self, tag: &str) -> bool {
        self.tags.split_ascii_whitespace().any(|own| own == tag)
    }

    /// Sets [`id`](Self::id).
    #[must_use]
    #[inline]
    pub fn with_id(self, id: impl Into<Id>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    #[inline]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    #[inline]
    pub fn with_size(self, size: impl Into<Vec2>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets [`size`](Self::size) to the square around a circle.
    #[must_use]
    #[inline]
    pub fn with_radius(self, radius: f32) -> Self {
        self.with_size(Vec2::splat(2.0 * radius))
    }

    /// Sets [`padding`](Self::padding).
    #[must_use]
    #[inline]
    pub fn with_padding(self, padding: f32) -> Self {
        Self { padding, ..self }
    }

    /// Sets [`weight`](Self::weight).
    #[must_use]
    #[inline]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets [`progress`](Self::progress).
    #[must_use]
    #[inline]
    pub fn with_progress(self, progress: f32) -> Self {
        Self { progress, ..self }
    }

    /// Sets [`linger`](Self::linger).
    #[must_use]
    #[inline]
    pub fn with_linger(self, linger: f32) -> Self {
        Self { linger, ..self }
    }

    /// Sets [`teleported`](Self::teleported).
    #[must_use]
    #[inline]
    pub fn with_teleport(self, teleported: bool) -> Self {
        Self { teleported, ..self }
    }

    /// Sets [`tags`](Self::tags), separated by spaces.
    #[must_use]
    #[inline]
    pub fn with_tags(self, tags: impl Into<Name>) -> Self {
        Self { tags: tags.into(), ..self }
    }

    /// Sets [`data`](Self::data).
    #[must_use]
    #[inline]
    pub fn with_data(self, data: Data) -> Self {
        Self { data, ..self }
    }
}

impl Default for Subject {
    fn default() -> Self {
        Self::new(0, Vec2::ZERO)
    }
}
