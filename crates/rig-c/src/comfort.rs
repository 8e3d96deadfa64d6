use rig_core::Comfort;

use crate::{
    handles::RigCamera,
    pointers::{Growable, given, read_struct},
    status::{RigStatus, guard},
};

/// What a player has chosen in an options menu. Each field is from 0, which is the camera as it was
/// designed, to 1. docs/comfort.md says what they do.
#[repr(C)]
#[derive(Debug)]
pub struct RigComfort {
    struct_size: u32,
    /// At 1 nothing shakes.
    less_shake: f32,
    /// At 1 the view stays upright.
    less_turning: f32,
    /// At 1 nothing sways.
    less_sway: f32,
    /// At 1 a view that has zoomed out for its subjects waits 16 seconds to zoom back in.
    less_zoom: f32,
    /// At 1 the view does not look ahead.
    less_lookahead: f32,
    /// At 1 the view is twice as high and as wide, where the bounds allow.
    wider_view: f32,
}

unsafe impl Growable for RigComfort {}

impl From<RigComfort> for Comfort {
    fn from(given: RigComfort) -> Self {
        let mut comfort = Self::default();
        comfort.shake -= given.less_shake;
        comfort.turning -= given.less_turning;
        comfort.sway -= given.less_sway;
        comfort.zoom -= given.less_zoom;
        comfort.lookahead -= given.less_lookahead;
        comfort.view_scale += given.wider_view;
        comfort
    }
}

/// Eases to a player's settings, under any policy. Calling it on every frame is fine. A value that is
/// out of range raises a bad_input event, and nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_set_comfort(
    camera: Option<&mut RigCamera>,
    comfort: *const RigComfort,
) -> RigStatus {
    guard(|| {
        let comfort = unsafe { read_struct("comfort", comfort) }?;
        given("camera", camera)?.rig.set_comfort(comfort.into());
        Ok(())
    })
}

#[test]
fn each_field_reaches_its_own_setting() {
    let fields = [size_of::<RigComfort>() as u32].into_iter();
    let fields: Vec<_> =
        fields.chain([0.125, 0.25, 0.375, 0.5, 0.625, 0.75].map(f32::to_bits)).collect();
    let it =
        Comfort::from(unsafe { read_struct::<RigComfort>("it", fields.as_ptr().cast()) }.unwrap());
    assert_eq!(
        [it.shake, it.turning, it.sway, it.zoom, it.lookahead, it.view_scale],
        [0.875, 0.75, 0.625, 0.5, 0.375, 1.75]
    );
}
