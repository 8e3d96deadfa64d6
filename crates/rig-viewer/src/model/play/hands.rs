//! Moving subjects by hand: one with keys, and any with the pointer.

use rig_core::{Id, Subject, Vec2, View};

use crate::model::Moment;

/// The half-lives with which the driven subject takes up its speed, and a dragged one follows the
/// pointer. Keys and pointers jump, and a game's subjects do not.
const PICK_UP: f32 = 0.06;
const FOLLOW: f32 = 0.04;

pub(crate) struct Hands {
    pub cast: Vec<Subject>,
    pub driven: Id,
    /// Where the keys point on screen: right and up.
    pub steering: Vec2,
    /// In world units a second.
    pub speed: f32,
    /// Who was last dragged, and to where.
    pub dragged: Option<(Id, Vec2)>,
    /// Moving along x adds to a subject's progress, as on a course from left to right.
    pub x_is_progress: bool,
    velocity: Vec2,
}

impl Hands {
    /// The heaviest of `cast` is driven first. It has at least one subject.
    pub(super) fn new(mut cast: Vec<Subject>, opening: Option<&Moment>) -> Self {
        for subject in &mut cast {
            (subject.velocity, subject.teleported) = (None, false);
        }
        let weight = |subject: &Subject| {
            let standing = opening.and_then(|moment| moment.part(subject.id)?.standing.as_ref());
            standing.map_or(0.0, |standing| standing.weight)
        };
        let heaviest = cast.iter().min_by(|a, b| weight(b).total_cmp(&weight(a)));
        Self {
            driven: heaviest.map(|subject| subject.id).unwrap_or_default(),
            steering: Vec2::ZERO,
            speed: opening.map_or(10.0, |moment| (0.7 * moment.still.view.height).ceil()),
            dragged: None,
            x_is_progress: cast.iter().any(|subject| subject.progress != 0.0),
            velocity: Vec2::ZERO,
            cast,
        }
    }

    /// Returns whether anyone moved.
    pub(super) fn advance(&mut self, dt: f32, view: &View) -> bool {
        let closed = |half_life: f32| 1.0 - (-dt / half_life).exp2();
        let heading =
            view.screen_to_world(view.screen / 2.0 + self.steering * Vec2::new(1e3, -1e3));
        let wanted = if self.steering == Vec2::ZERO {
            Vec2::ZERO
        } else {
            (heading - view.center).normalize_or_zero() * self.speed
        };
        self.velocity = self.velocity.lerp(wanted, closed(PICK_UP));
        self.dragged.take_if(|(id, _)| *id == self.driven && wanted != Vec2::ZERO);
        let mut has_moved = false;
        for subject in &mut self.cast {
            let moved = match self.dragged {
                Some((id, to)) if id == subject.id => (to - subject.position) * closed(FOLLOW),
                _ if subject.id == self.driven => self.velocity * dt,
                _ => continue,
            };
            has_moved |= subject.position + moved != subject.position;
            subject.position += moved;
            subject.progress += if self.x_is_progress { moved.x } else { 0.0 };
        }
        has_moved
    }
}
