//! Smooth: closing on the goal, solved in closed form so that the frame rate does not matter.

mod average;
mod chaser;
mod eased;
mod glide;
mod governor;
mod hold;

use glam::DVec2;

use average::Average;
use chaser::Stage;
pub(crate) use chaser::{Chaser, Pace};
pub(crate) use eased::Eased;
pub(crate) use glide::Glide;
pub(crate) use governor::Governor;
pub(crate) use hold::Hold;

use crate::{
    geometry::{LEAST_HEIGHT, Pose, clamp, greater},
    setup::{Dial, Recipe, SmoothBy},
};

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

    #[inline]
    fn pace(self, recipe: &Recipe) -> Pace {
        let (rising, falling) = match self {
            Self::X => (Dial::PanX, Dial::PanX),
            Self::Y => (Dial::PanY, Dial::PanY),
            Self::Height => (Dial::ZoomOut, Dial::ZoomIn),
            Self::Rotation => (Dial::ZoomOut, Dial::ZoomOut),
        };
        Pace::new(recipe.smooth == SmoothBy::Spring, recipe[rising], recipe[falling])
    }
}

/// How many seconds the view trails a goal that moves steadily. Zero means that a jump in the goal
/// would be a jump in the view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lag {
    pub pan: DVec2,
    pub zoom: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Smoother {
    chasers: [Chaser; 4],
    averages: [Average; 4],
    #[cfg_attr(feature = "serde", serde(skip))]
    stages: [Stage; 4],
}

impl Smoother {
    /// Comes to rest at `pose`.
    pub(crate) fn rest_at(&mut self, mut pose: Pose, recipe: &Recipe) {
        for part in Part::ALL {
            self.rest(part, *part.of(&mut pose), recipe[Dial::Window]);
        }
    }

    /// Pans from now on as `other` would.
    pub(crate) fn take_pan(&mut self, mut other: Self) {
        self.chasers[..2].copy_from_slice(&other.chasers[..2]);
        self.averages[..2].swap_with_slice(&mut other.averages[..2]);
    }

    /// Allocates now what it would otherwise grow into over many steps.
    pub(crate) fn reserve(&mut self, recipe: &Recipe) {
        if recipe.smooth == SmoothBy::Average {
            self.averages.iter_mut().for_each(Average::reserve);
        }
    }

    fn rest(&mut self, part: Part, value: f64, window: f64) {
        self.chasers[part as usize] = Chaser::at(value);
        self.averages[part as usize].rest_at(value, window);
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        let [x, y, height, rotation] = self.chasers.map(|chaser| chaser.value);
        // On the way down from a vast height, rounding can pass zero.
        Pose { center: DVec2::new(x, y), height: clamp(height, LEAST_HEIGHT, f64::MAX), rotation }
    }

    /// Whether it is not turned, nor turning.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        self.chasers[Part::Rotation as usize] == Chaser::default()
    }

    /// The nearest goal at which it would come to rest without overshooting.
    pub(crate) fn heading(&self) -> Pose {
        let [x, y, height, _] = self.chasers.map(|chaser| chaser.heading);
        Pose { center: DVec2::new(x, y), height, ..self.pose() }
    }

    #[inline]
    pub(crate) fn goal(&self, part: Part) -> f64 {
        self.chasers[part as usize].goal
    }

    /// Follows a goal that has moved in a straight line to `goal` over `dt`. With no `dt`, this
    /// only says where the goal starts the next stretch.
    #[inline(always)]
    pub(crate) fn follow(&mut self, part: Part, goal: f64, recipe: &Recipe, dt: f64) -> f64 {
        let chaser = &mut self.chasers[part as usize];
        if recipe.smooth == SmoothBy::Average {
            let mean = self.averages[part as usize].follow(goal, recipe[Dial::Window], dt);
            *chaser = Chaser { goal, ..Chaser::at(mean) };
        } else {
            chaser.chase_after(&mut self.stages[part as usize], goal, part.pace(recipe), dt);
        }
        chaser.value
    }

    #[inline]
    pub(crate) fn lag(&self, recipe: &Recipe) -> Lag {
        if recipe.smooth == SmoothBy::Average {
            let lag = self.averages[0].window().min(recipe[Dial::Window]) / 2.0;
            return Lag { pan: DVec2::splat(lag), zoom: lag };
        }
        let lag = |part: Part| part.pace(recipe).lag();
        Lag { pan: DVec2::new(lag(Part::X), lag(Part::Y)), zoom: lag(Part::Height) }
    }

    /// The goal that would give the height's present motion if it were smoothed like this `axis` of
    /// the pan. A pan goal that is legal at this height gives a view that is legal at the real one.
    #[inline]
    pub(crate) fn height_for_pan(&self, axis: Part, recipe: &Recipe) -> f64 {
        let height = &self.chasers[Part::Height as usize];
        match recipe.smooth {
            SmoothBy::Average => height.goal,
            _ => greater(0.0, height.goal_at_pace(Part::Height.pace(recipe), axis.pace(recipe))),
        }
    }

    /// Carries the motion over a sudden change of method or rate. The height will stay within
    /// `heights` even if that costs it some speed.
    pub(crate) fn retune(&mut self, old: &Recipe, new: &Recipe, heights: (f64, f64)) {
        for part in Part::ALL {
            let chaser = &mut self.chasers[part as usize];
            if old.smooth != new.smooth {
                // An average needs some window to get from here to its goal without a jump.
                let value = chaser.value;
                self.rest(part, value, new[Dial::Window].max(0.1));
            } else if new.smooth == SmoothBy::Spring && part.pace(old) != part.pace(new) {
                let before = chaser.heading;
                chaser.keep_speed(part.pace(old), part.pace(new));
                if part == Part::Height {
                    chaser.heading =
                        clamp(chaser.heading, heights.0.min(before), heights.1.max(before));
                }
            }
        }
    }

    /// Moves the view by `push` where it can then find its own way back, and gives what is left.
    pub(crate) fn absorb(&mut self, mut push: Pose, recipe: &Recipe) -> Pose {
        for part in Part::ALL {
            if recipe.smooth != SmoothBy::Average && part.pace(recipe).lag() > 0.05 {
                self.chasers[part as usize].push(core::mem::take(part.of(&mut push)));
            }
        }
        push
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        for axis in 0..2 {
            self.chasers[axis].shift(by[axis]);
            self.averages[axis].shift(by[axis]);
        }
    }
}
