//! What the subjects' motion adds to the aim and to the height.

use glam::DVec2;

use super::Moment;
use crate::{
    setup::{Param, ResolvedShot},
    smooth::{Damper, Pace},
};

/// A measured velocity changes in steps. Even "no smoothing" must not pass those on as jumps.
const SHORTEST_HALF_LIFE: f64 = 0.02;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lookahead {
    /// The lead in x and y, and the extra height, unless all are at rest on zero.
    dampers: Option<[Damper; 3]>,
    pub facing: Facing,
}

/// Which way along x the subjects face: the way that they have last gone far enough.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Facing {
    pub left: bool,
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
    #[inline]
    pub(super) fn is_idle(&self, settings: &ResolvedShot) -> bool {
        self.dampers.is_none()
            && settings[Param::LookX]
                + settings[Param::LookY]
                + settings[Param::Facing].abs()
                + settings[Param::PerSpeed]
                == 0.0
    }

    /// Gives the lead on `aim`, both in world axes, and the height to add.
    #[inline]
    pub(super) fn advance(&mut self, moment: &Moment, aim: DVec2) -> (DVec2, f64) {
        if self.is_idle(moment.settings) {
            return (DVec2::ZERO, 0.0);
        }
        let [x, y, height] = self.chase(moment, aim);
        (DVec2::new(x, y), height)
    }

    fn chase(&mut self, moment: &Moment, aim: DVec2) -> [f64; 3] {
        let (settings, mut dampers) = (moment.settings, self.dampers.unwrap_or_default());
        let time = settings.pair(Param::LookX, Param::LookY);
        let (facing, per_speed) = (settings[Param::Facing], settings[Param::PerSpeed]);
        let velocity = moment.survey.velocity.mean().unwrap_or_default();
        let mut lead = (velocity * time).clamp_length_max(settings[Param::LookMax]);
        lead.x += facing * self.facing.sign(aim.x, settings[Param::FlipAfter], moment.dt > 0.0);

        let pace = Pace::spring(settings[Param::LookSmooth].max(SHORTEST_HALF_LIFE));
        for (damper, goal) in
            dampers.iter_mut().zip([lead.x, lead.y, velocity.length() * per_speed])
        {
            match moment.screen {
                Some(_) => damper.chase(goal, pace, moment.dt * moment.context.clock().time_scale),
                None => *damper = Damper::at(goal),
            }
        }
        self.dampers = Some(dampers).filter(|dampers| *dampers != [Damper::default(); 3]);
        dampers.map(|damper| damper.value)
    }
}
