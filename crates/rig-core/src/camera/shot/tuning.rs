//! Changing a live shot's settings, at once or over time.

use alloc::vec::Vec;

use glam::DVec2;

use crate::{
    Blend, Ease, Setting,
    geometry::{Pose, unwrapped},
    setup::{Param, ResolvedShot},
    smooth::Glide,
    world::StepClock,
};

/// Further changes in one step share the last one's blend.
const MOST_CHANGES: usize = 8;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tuning {
    pub easing: Vec<Easing>,
    /// Each settings that has been replaced since the last step, and over how long.
    changes: Vec<(ResolvedShot, Blend)>,
    /// When the last step ended.
    time: f64,
    /// A bit for each param that was turned at once: since the last step, and before that step.
    turned: [u128; 2],
    /// The rotation is a sequence's own, so it eases through every turn that it names.
    pub spins: bool,
}

/// A param on its way to a new value.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Easing {
    #[cfg_attr(feature = "serde", serde(rename = "dial"))]
    param: Param,
    target: f64,
    /// A difference, or the logarithm of a ratio.
    glide: Glide<f64>,
}

impl Tuning {
    /// Turns `settings` into `new`, starting at `time`. Numbers ease, and anything else changes at once.
    /// `view` is where the shot is, and how far it would drift during the blend.
    pub(super) fn change(
        &mut self,
        settings: &mut ResolvedShot,
        new: ResolvedShot,
        (blend, time): (Blend, f64),
        view: (Pose, DVec2),
        shape: DVec2,
    ) {
        self.seek(settings, self.time);
        let mut aimed = settings.clone();
        self.easing.iter().for_each(|easing| aimed[easing.param] = easing.target);
        if aimed == new {
            return;
        }
        for param in Param::ALL {
            let (last, target) = (aimed[param], new[param]);
            match start_of(param, &aimed, &new, view, shape).filter(|_| blend.seconds() > 0.0) {
                Some(start) if start == last && last == target => {}
                Some(start) => {
                    if start != last {
                        self.easing.retain(|easing| easing.param != param);
                    }
                    self.ease(param, start, target, time, blend);
                }
                None if last == target => {}
                None => {
                    self.easing.retain(|easing| easing.param != param);
                    self.turned[0] |= u128::from(blend.seconds() == 0.0) << param as usize;
                }
            }
        }
        let old = core::mem::replace(settings, new);
        if self.changes.last().is_none_or(|(_, last)| *last != blend)
            && self.changes.len() < MOST_CHANGES
        {
            self.changes.push((old, blend));
        }
    }

    pub(super) fn ease(&mut self, param: Param, from: f64, target: f64, start: f64, blend: Blend) {
        let at = self.easing.iter().position(|easing| easing.param == param).unwrap_or_else(|| {
            self.easing.push(Easing { param, target, glide: Glide::default() });
            self.easing.len() - 1
        });
        let from =
            if param == Param::Rotation && !self.spins { unwrapped(from, target) } else { from };
        let offset = if param.eases_by_ratio() { libm::log(from / target) } else { from - target };
        self.easing[at].target = target;
        self.easing[at].glide.add(offset, start, blend);
    }

    /// A param that is turned on every step is a script's curve. Like a subject, it is taken to have
    /// moved steadily through the step, so that the frame rate does not show.
    #[inline]
    pub(super) fn begin(&mut self, settings: &mut ResolvedShot, clock: &StepClock) {
        let steered = self.turned[0] & self.turned[1];
        if steered == 0 {
            return;
        }
        let ramp = Blend::over(clock.dt as f32).ease(Ease::Linear);
        for param in Param::ALL.into_iter().filter(|param| steered >> *param as usize & 1 == 1) {
            let last = self.changes.first().map_or(f64::NAN, |(old, _)| old[param]);
            if (last - settings[param]).is_finite()
                && self.easing.iter().all(|easing| easing.param != param)
            {
                self.ease(param, last, settings[param], clock.then, ramp);
            }
        }
    }

    /// Sets the easing params to their values at `time`.
    #[inline]
    pub(super) fn seek(&self, settings: &mut ResolvedShot, time: f64) {
        for Easing { param, target, glide } in &self.easing {
            let offset = match param {
                Param::MinHeight | Param::MaxHeight | Param::Rotation => glide.swung_at(time),
                _ => glide.at(time),
            };
            let value =
                if param.eases_by_ratio() { target * libm::exp(offset) } else { target + offset };
            // Rounding must not take it out of range.
            settings[*param] = param.spec().range.nearest(value);
        }
    }

    #[inline]
    pub(super) fn end(&mut self, now: f64) {
        self.rest(now);
        self.easing.retain_mut(|easing| {
            easing.glide.prune(now);
            !easing.glide.is_idle()
        });
    }

    /// Ends a step in which nothing was easing.
    #[inline]
    pub(super) fn rest(&mut self, now: f64) {
        (self.turned, self.time) = ([0, self.turned[0]], now);
    }

    /// The value that a param is easing to.
    pub(super) fn target(&self, param: Param) -> Option<f64> {
        self.easing.iter().find(|easing| easing.param == param).map(|easing| easing.target)
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.easing.is_empty() && self.changes.is_empty()
    }

    #[inline]
    pub(super) fn is_changed(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The oldest change that the shot has not yet allowed for.
    #[inline]
    pub(super) fn take_change(&mut self) -> Option<(ResolvedShot, Blend)> {
        (!self.changes.is_empty()).then(|| self.changes.remove(0))
    }

    /// For a shot that is starting afresh, and has no past to be continuous with.
    pub(super) fn forget_changes(&mut self) {
        self.changes.clear();
        self.turned = [0; 2];
    }

    pub(super) fn shift(&mut self, by: DVec2, guides: DVec2) {
        self.easing.iter_mut().for_each(|it| it.target += it.param.shift_apart(by, guides));
        self.changes.iter_mut().for_each(|(old, _)| old.shift(by, guides));
    }
}

/// The value from which a param eases, if it can. One that cannot changes at once, and the shot
/// fades in the difference that this makes to the goal.
fn start_of(
    param: Param,
    old: &ResolvedShot,
    new: &ResolvedShot,
    (view, coasting): (Pose, DVec2),
    shape: DVec2,
) -> Option<f64> {
    let (last, target) = (old[param], new[param]);
    let reach = shape * view.height / 2.0;
    let (low, high) = (
        view.center - reach + coasting.min(DVec2::ZERO),
        view.center + reach + coasting.max(DVec2::ZERO),
    );
    let is_lifted = |limit| old[limit].is_finite() && new[limit].is_infinite();
    Some(match param {
        _ if target.is_infinite() => return None,
        _ if param.spec().setting == Setting::Aim && old.aim != new.aim => return None,
        Param::MinHeight | Param::MaxHeight if old.zoom != new.zoom => view.height,
        // A greatest height or width outranks the least, which takes over gradually once that is lifted.
        Param::MinHeight if is_lifted(Param::MaxHeight) || is_lifted(Param::MaxWidth) => {
            last.min(view.height)
        }
        Param::MinWidth if last > 0.0 && is_lifted(Param::MaxHeight) => {
            last.min(view.height * shape.x)
        }
        // A limit closes in from where it first matters, so that it does not arrive at speed.
        Param::BoundsMinX if target > last => last.max(target.min(low.x)),
        Param::BoundsMinY if target > last => last.max(target.min(low.y)),
        Param::BoundsMaxX if target < last => last.min(target.max(high.x)),
        Param::BoundsMaxY if target < last => last.min(target.max(high.y)),
        _ if last.is_finite() => last,
        Param::MaxHeight => target.max(view.height),
        Param::MaxWidth => target.max(view.height * shape.x),
        _ => return None,
    })
}
