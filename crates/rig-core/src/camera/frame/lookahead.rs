//! What the subjects' motion adds to the aim and to the height.

use glam::DVec2;

use super::Moment;
use crate::{
    YAxis,
    setup::{Param, ResolvedShot, SmoothBy},
    smooth::{Damper, Pace, SHORTEST_HALF_LIFE},
};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lookahead {
    /// The lead along its own x and y, and the extra height, unless all are at rest on zero.
    dampers: Option<[Damper; 3]>,
    /// The part of the lead that only a fall has, measured down the screen.
    #[cfg_attr(feature = "serde", serde(default))]
    fall: Damper,
    pub facing: Facing,
}

/// What to add to the aim, in world axes, and to the height.
#[derive(Default)]
pub(super) struct Lead {
    pub ahead: DVec2,
    /// This part passes through a dead zone, which would otherwise hold the view down after a landing.
    pub fall: DVec2,
    pub height: f64,
}

/// Which way along x the subjects face: as the game says, or the way that they last went far enough.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Facing {
    pub left: bool,
    last: DVec2,
    /// How far they have come back from the furthest that they went.
    retreat: f64,
}

impl Facing {
    fn sign(&mut self, moment: &Moment, aim: DVec2) -> f64 {
        let sign = |left| if left { -1.0 } else { 1.0 };
        let moved = aim - core::mem::replace(&mut self.last, aim);
        let advance = moment.look_axes().to_view(moved).x * sign(self.left);
        if let Some(told) = moment.readings.facing {
            (self.left, self.retreat) = (if told == 0.0 { self.left } else { told < 0.0 }, 0.0);
        } else if moment.dt > 0.0 {
            self.retreat = (self.retreat - advance).max(0.0);
        }
        if self.retreat > moment.settings[Param::FlipAfter] {
            (self.left, self.retreat) = (!self.left, 0.0);
        }
        sign(self.left)
    }
}

impl Lookahead {
    #[inline]
    pub(super) fn is_idle(&self, settings: &ResolvedShot) -> bool {
        self.dampers.is_none()
            && self.fall == Damper::default()
            && settings[Param::LookX]
                + settings[Param::LookUp]
                + settings[Param::LookDown]
                + settings[Param::Facing].abs()
                + settings[Param::PerSpeed]
                == 0.0
    }

    /// The `aim` is in world axes.
    #[inline]
    pub(super) fn advance(&mut self, moment: &Moment, aim: DVec2) -> Lead {
        if self.is_idle(moment.settings) { Lead::default() } else { self.chase(moment, aim) }
    }

    fn chase(&mut self, moment: &Moment, aim: DVec2) -> Lead {
        let (settings, mut dampers) = (moment.settings, self.dampers.unwrap_or_default());
        let (facing, per_speed) = (settings[Param::Facing], settings[Param::PerSpeed]);
        let velocity =
            moment.look_axes().to_view(moment.survey.velocity.mean().unwrap_or_default());
        let [rising, falling] = settings.along_y(Param::LOOK_Y);
        let time =
            DVec2::new(settings[Param::LookX], if velocity.y > 0.0 { rising } else { falling });
        let ignored = settings.pair(Param::MinSpeedX, Param::MinSpeedY);
        let excess = velocity - velocity.clamp(-ignored, ignored);
        let mut lead = (excess * time).clamp_length_max(settings[Param::LookMax]);
        lead.x += facing * self.facing.sign(moment, aim);
        lead *= f64::from(moment.context.config.comfort.chosen.lookahead);

        let down = if moment.context.config.setup.y_axis == YAxis::Up { -1.0 } else { 1.0 };
        let fall = (lead.y * down).max(0.0) * fall_share(settings);
        lead.y -= fall * down;

        let follow = |damper: &mut Damper, goal, pace| match moment.screen {
            Some(_) => damper.chase(goal, pace, moment.dt * moment.context.clock().time_scale),
            None => *damper = Damper::at(goal),
        };
        let half_life = settings[Param::LookSmooth].max(SHORTEST_HALF_LIFE);
        for (damper, goal) in
            dampers.iter_mut().zip([lead.x, lead.y, velocity.length() * per_speed])
        {
            follow(damper, goal, Pace::spring(half_life));
        }
        follow(&mut self.fall, fall, Pace::uneven_spring(half_life, landing_half_life(settings)));
        self.dampers = Some(dampers).filter(|dampers| *dampers != [Damper::default(); 3]);
        let [x, y, height] = dampers.map(|damper| damper.value);
        let in_world = |x, y| moment.look_axes().to_world(DVec2::new(x, y));
        Lead { ahead: in_world(x, y), fall: in_world(0.0, self.fall.value * down), height }
    }
}

/// How much of a lead downwards a rise at the same speed would not have.
fn fall_share(settings: &ResolvedShot) -> f64 {
    let (up, down) = (settings[Param::LookUp], settings[Param::LookDown]);
    if down > up { 1.0 - up / down } else { 0.0 }
}

/// A lead that outlasts a fall draws a trailing view on past the ground. So it ends sooner by as
/// much as the pan smooths the way back up.
fn landing_half_life(settings: &ResolvedShot) -> f64 {
    let averages = settings.smooth == SmoothBy::Average;
    let pan = if averages { settings[Param::Window] / 2.0 } else { settings[Param::PanUp] };
    (settings[Param::LookSmooth] - pan).max(SHORTEST_HALF_LIFE)
}
