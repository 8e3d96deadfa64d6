//! Smooth: closing on the goal, solved in closed form so that the frame rate does not matter.

mod average;
mod damper;
mod decay;
mod eased;
mod glide;
mod hold;
mod rate_limiter;

use glam::DVec2;

use average::Average;
use damper::Stage;
pub(crate) use damper::{Damper, Pace};
pub(crate) use decay::Decay;
pub(crate) use eased::Eased;
pub(crate) use glide::Glide;
pub(crate) use hold::Hold;
pub(crate) use rate_limiter::RateLimiter;

use crate::{
    geometry::{LEAST_HEIGHT, Pose, clamp, greater},
    setup::{Param, ResolvedShot, SmoothBy},
};

/// Measured velocities and the game's data change in steps. Even "no smoothing" must not pass those
/// on as jumps.
pub(crate) const SHORTEST_HALF_LIFE: f64 = 0.02;

/// The parts of a view, each smoothed on its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    X,
    Y,
    Height,
    Rotation,
}

impl Part {
    const ALL: [Self; 4] = [Self::X, Self::Y, Self::Height, Self::Rotation];

    fn of(self, pose: &mut Pose) -> &mut f64 {
        match self {
            Self::X => &mut pose.center.x,
            Self::Y => &mut pose.center.y,
            Self::Height => &mut pose.height,
            Self::Rotation => &mut pose.rotation,
        }
    }

    /// A turn that follows a subject has a spring of its own.
    #[inline]
    fn method(self, settings: &ResolvedShot) -> SmoothBy {
        let follows = self == Self::Rotation && settings.heading.is_some();
        if follows { SmoothBy::Spring } else { settings.smooth }
    }

    #[inline]
    fn pace(self, settings: &ResolvedShot) -> Pace {
        let [rising, falling] = match self {
            Self::X => [settings[Param::PanX]; 2],
            Self::Y => settings.along_y(Param::PAN_Y),
            Self::Height => [settings[Param::ZoomOut], settings[Param::ZoomIn]],
            Self::Rotation if settings.heading.is_some() => {
                [settings[Param::TurnSmooth].max(SHORTEST_HALF_LIFE); 2]
            }
            Self::Rotation => [settings[Param::ZoomOut]; 2],
        };
        Pace::new(self.method(settings) == SmoothBy::Spring, rising, falling)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Smoother {
    dampers: [Damper; 4],
    averages: [Average; 4],
    #[cfg_attr(feature = "serde", serde(skip))]
    stages: [Stage; 4],
}

impl Smoother {
    /// Comes to rest at `pose`.
    pub(crate) fn rest_at(&mut self, mut pose: Pose, settings: &ResolvedShot) {
        for part in Part::ALL {
            self.rest(part, *part.of(&mut pose), settings[Param::Window]);
        }
    }

    /// Pans from now on as `other` would.
    pub(crate) fn take_pan(&mut self, mut other: Self) {
        self.dampers[..2].copy_from_slice(&other.dampers[..2]);
        self.averages[..2].swap_with_slice(&mut other.averages[..2]);
    }

    /// Allocates now what it would otherwise grow into over many steps.
    pub(crate) fn reserve(&mut self, settings: &ResolvedShot) {
        if settings.smooth == SmoothBy::Average {
            self.averages.iter_mut().for_each(Average::reserve);
        }
    }

    pub(crate) fn rest(&mut self, part: Part, value: f64, window: f64) {
        self.dampers[part as usize] = Damper::at(value);
        self.averages[part as usize].rest_at(value, window);
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        let [x, y, height, rotation] = self.dampers.map(|damper| damper.value);
        // On the way down from a vast height, rounding can pass zero.
        Pose { center: DVec2::new(x, y), height: clamp(height, LEAST_HEIGHT, f64::MAX), rotation }
    }

    /// Whether it has stopped turning.
    #[inline]
    pub(crate) fn has_turned(&self) -> bool {
        self.dampers[Part::Rotation as usize].is_at_rest()
    }

    /// The nearest goal at which it would come to rest without overshooting.
    pub(crate) fn heading(&self) -> Pose {
        let [x, y, height, _] = self.dampers.map(|damper| damper.heading);
        Pose { center: DVec2::new(x, y), height, ..self.pose() }
    }

    #[inline]
    pub(crate) fn goal(&self, part: Part) -> f64 {
        self.dampers[part as usize].goal
    }

    /// Follows a goal that has moved in a straight line to `goal` over `dt`. With no `dt`, this
    /// only says where the goal starts the next stretch.
    #[inline(always)]
    pub(crate) fn follow(
        &mut self,
        part: Part,
        goal: f64,
        settings: &ResolvedShot,
        dt: f64,
    ) -> f64 {
        let damper = &mut self.dampers[part as usize];
        if part.method(settings) == SmoothBy::Average {
            let mean = self.averages[part as usize].follow(goal, settings[Param::Window], dt);
            *damper = Damper { goal, ..Damper::at(mean) };
        } else {
            damper.chase_after(&mut self.stages[part as usize], goal, part.pace(settings), dt);
        }
        damper.value
    }

    /// How many seconds the pan trails a goal that moves steadily, on each axis.
    pub(crate) fn lag(settings: &ResolvedShot) -> DVec2 {
        match settings.smooth {
            SmoothBy::Average => DVec2::splat(settings[Param::Window] / 2.0),
            _ => DVec2::new(Part::X.pace(settings).lag(), Part::Y.pace(settings).lag()),
        }
    }

    /// The goal that would give the height's present motion if it were smoothed like this `axis` of
    /// the pan. A pan goal that is legal at this height gives a view that is legal at the real one.
    #[inline]
    pub(crate) fn height_for_pan(&self, axis: Part, settings: &ResolvedShot) -> f64 {
        let height = &self.dampers[Part::Height as usize];
        match settings.smooth {
            SmoothBy::Average => height.goal,
            _ => {
                let (own, pan) = (Part::Height.pace(settings), axis.pace(settings));
                let goal = greater(0.0, height.goal_at_pace(own, pan));
                // A pan with two rates may be taking either, so it allows for the worse.
                pan.reversed().map_or(goal, |pan| greater(goal, height.goal_at_pace(own, pan)))
            }
        }
    }

    /// Carries the motion over a sudden change of method or rate. The height will stay within
    /// `heights` even if that costs it some speed.
    pub(crate) fn retune(&mut self, old: &ResolvedShot, new: &ResolvedShot, heights: (f64, f64)) {
        for part in Part::ALL {
            let damper = &mut self.dampers[part as usize];
            if part.method(old) != part.method(new) {
                // An average needs some window to get from here to its goal without a jump.
                let value = damper.value;
                self.rest(part, value, new[Param::Window].max(0.1));
            } else if part.method(new) == SmoothBy::Spring && part.pace(old) != part.pace(new) {
                let before = damper.heading;
                damper.keep_speed(part.pace(old), part.pace(new));
                if part == Part::Height {
                    damper.heading =
                        clamp(damper.heading, heights.0.min(before), heights.1.max(before));
                }
            }
        }
    }

    /// Moves the view at once.
    pub(crate) fn push(&mut self, mut by: Pose) {
        for part in Part::ALL {
            let by = *part.of(&mut by);
            self.dampers[part as usize].push(by);
            self.averages[part as usize].shift(by);
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn goals(&self) -> Pose {
        let [x, y, height, rotation] = self.dampers.map(|damper| damper.goal);
        Pose { center: DVec2::new(x, y), height, rotation }
    }

    /// A spring's own speed. The other methods have none.
    #[cfg(feature = "serde")]
    pub(crate) fn velocity(&self, settings: &ResolvedShot) -> Pose {
        let [x, y, height, rotation] =
            Part::ALL.map(|part| self.dampers[part as usize].speed(part.pace(settings)));
        Pose { center: DVec2::new(x, y), height, rotation }
    }

    /// Takes up the speed of a view that was moving at `velocity`, as far as its method has one.
    #[cfg(feature = "serde")]
    pub(crate) fn set_velocity(&mut self, mut velocity: Pose, settings: &ResolvedShot) {
        for part in Part::ALL {
            self.dampers[part as usize].set_speed(*part.of(&mut velocity), part.pace(settings));
        }
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        for axis in 0..2 {
            self.dampers[axis].shift(by[axis]);
            self.averages[axis].shift(by[axis]);
        }
    }
}
