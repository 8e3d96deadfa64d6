use super::Range;
use crate::Error;

/// What a player has chosen in an options menu. See [`Rig::set_comfort`](crate::Rig::set_comfort).
///
/// Each is 1 by default, which is the camera as it was designed. All but the last go down to 0.
///
/// ```
/// use rig_core::{Comfort, Rig};
///
/// let mut comfort = Comfort::default();
/// (comfort.shake, comfort.view_scale) = (0.25, 1.2);
/// Rig::default().set_comfort(comfort);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Comfort {
    /// Multiplies shakes and impulses.
    pub shake: f32,
    /// Below 1 the view turns more slowly, and at 0 it comes upright and stays so. It multiplies the
    /// angles of shakes and sway too.
    pub turning: f32,
    /// Multiplies every shot's sway.
    pub sway: f32,
    /// Automatic zoom. It multiplies zoom by speed and a shake's zoom. Below 1 a view that has zoomed
    /// out waits before it zooms back in, for up to 16 seconds. It still zooms out to keep its subjects.
    pub zoom: f32,
    /// Multiplies the look-ahead by velocity and by facing.
    pub lookahead: f32,
    /// From 1 to 2. It multiplies every height and zoom limit, as far as the bounds allow.
    pub view_scale: f32,
}

impl Comfort {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { shake, turning, sway, zoom, lookahead, view_scale } = *self;
        let shares = [
            ("shake", shake),
            ("turning", turning),
            ("sway", sway),
            ("zoom", zoom),
            ("lookahead", lookahead),
        ];
        shares.into_iter().try_for_each(|(key, share)| Range::Share.check(key, share))?;
        if (1.0..=2.0).contains(&view_scale) {
            return Ok(());
        }
        Err(Error::expected("view_scale", "a number from 1 to 2", view_scale))
    }
}

impl Default for Comfort {
    fn default() -> Self {
        Self { shake: 1.0, turning: 1.0, sway: 1.0, zoom: 1.0, lookahead: 1.0, view_scale: 1.0 }
    }
}
