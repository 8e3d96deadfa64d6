//! The player's comfort settings, as the cameras take them up.

use crate::{
    Blend, Comfort,
    setup::{Param, ResolvedShot, ZoomBy},
    smooth::Eased,
};

/// The seconds for which a height is held with automatic zoom at 0.
const LONGEST_HOLD: f64 = 16.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct EasedComfort {
    pub chosen: Comfort,
    /// Those that act after the smoothing, and so must not change at once.
    pub shake: Eased,
    pub turning: Eased,
    pub sway: Eased,
    pub zoom: Eased,
}

impl EasedComfort {
    pub(crate) fn set(&mut self, chosen: Comfort, now: f64, blend: Blend) {
        self.shake.set(chosen.shake.into(), now, blend);
        self.turning.set(chosen.turning.into(), now, blend);
        self.sway.set(chosen.sway.into(), now, blend);
        self.zoom.set(chosen.zoom.into(), now, blend);
        self.chosen = chosen;
    }

    /// The last layer of every shot's settings.
    pub(super) fn apply(&self, shot: &mut ResolvedShot) {
        let (scale, zoom) = (f64::from(self.chosen.view_scale), f64::from(self.chosen.zoom));
        shot.view_scale = scale;
        for param in [Param::MinHeight, Param::MaxHeight, Param::MinWidth, Param::MaxWidth] {
            shot[param] *= scale;
        }
        for param in [Param::OutBeyond, Param::InWithin] {
            shot[param] /= scale;
        }
        shot[Param::PerSpeed] *= zoom;
        if shot.zoom != ZoomBy::Height {
            // A hold can only skip a zoom, and never add one. Cubed, half of a slider is two seconds.
            let less = 1.0 - zoom;
            shot[Param::Hold] += LONGEST_HOLD * less * less * less;
        }
    }
}

impl Default for EasedComfort {
    fn default() -> Self {
        let [shake, turning, sway, zoom] = [1.0; 4].map(Eased::new);
        Self { chosen: Comfort::default(), shake, turning, sway, zoom }
    }
}

impl super::Config {
    /// How much turning the player wants at `time`, and once their settings have eased in.
    pub(crate) fn turning(&self, time: f64) -> [f64; 2] {
        let (motion, turning) = (&self.motion, &self.comfort.turning);
        [motion.at(time) * turning.at(time), motion.target() * turning.target()]
    }
}
