//! What the subjects' motion adds to the aim and to the height.

use glam::DVec2;

use super::Moment;
use crate::{
    setup::{Dial, Recipe},
    smooth::{Chaser, Pace},
};

/// A measured velocity changes in steps. Even "no smoothing" must not pass those on as jumps.
const SHORTEST_HALF_LIFE: f64 = 0.02;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lookahead {
    /// The lead in x and y, and the extra height, unless all are at rest on zero.
    chasers: Option<[Chaser; 3]>,
    pub facing: Facing,
}

/// Which way along x the subjects face: the way that they have last gone far enough.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Facing {
    left: bool,
    last_x: f64,
    /// How far they have come back from the furthest that they went.
    retreat: f64,
}

impl Facing {
    fn sign(&mut self, x: f64, threshold: f64, moving: bool) -> f64 {
        let sign = |left| if left { -1.0 } else { 1.0 };
        let advance = (x - core::mem::replace(&mut self.last_x, x)) * sign(self.left);
        if moving {
            self.retreat = (self.retreat - advance).max(0.0);
        }
        if self.retreat > threshold {
            (self.left, self.retreat) = (!self.left, 0.0);
        }
        sign(self.left)
    }
}

impl Lookahead {
    /// Whether it adds nothing but a fixed offset.
    #[inline]
    pub(super) fn is_idle(&self, recipe: &Recipe) -> bool {
        self.chasers.is_none()
            && recipe[Dial::LookX]
                + recipe[Dial::LookY]
                + recipe[Dial::Facing].abs()
                + recipe[Dial::PerSpeed]
                == 0.0
    }

    /// Gives the lead on `aim`, both in world axes, and the height to add.
    #[inline]
    pub(super) fn advance(&mut self, moment: &Moment, aim: DVec2) -> (DVec2, f64) {
        let recipe = moment.recipe;
        let offset = recipe.pair(Dial::OffsetX, Dial::OffsetY);
        if self.is_idle(recipe) {
            return (offset, 0.0);
        }
        let [x, y, height] = self.chase(moment, aim);
        (DVec2::new(x, y) + offset, height)
    }

    fn chase(&mut self, moment: &Moment, aim: DVec2) -> [f64; 3] {
        let (recipe, mut chasers) = (moment.recipe, self.chasers.unwrap_or_default());
        let time = recipe.pair(Dial::LookX, Dial::LookY);
        let (facing, per_speed) = (recipe[Dial::Facing], recipe[Dial::PerSpeed]);
        let velocity = moment.survey.velocity.mean().unwrap_or_default();
        let mut lead = (velocity * time).clamp_length_max(recipe[Dial::LookMax]);
        lead.x += facing * self.facing.sign(aim.x, recipe[Dial::FlipAfter], moment.dt > 0.0);

        let pace = Pace::spring(recipe[Dial::LookSmooth].max(SHORTEST_HALF_LIFE));
        for (chaser, goal) in
            chasers.iter_mut().zip([lead.x, lead.y, velocity.length() * per_speed])
        {
            match moment.screen {
                Some(_) => chaser.chase(goal, pace, moment.dt * moment.scene.time_scale),
                None => *chaser = Chaser::at(goal),
            }
        }
        self.chasers = Some(chasers).filter(|chasers| *chasers != [Chaser::default(); 3]);
        chasers.map(|chaser| chaser.value)
    }
}
