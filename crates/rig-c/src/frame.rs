//! What a step gave: views, panes and borders.

use std::ffi::c_char;

use rig_core::{Border, Rect, Vec2};

use crate::{
    handles::RigCamera,
    pointers::{Growable, given, item, out, write_struct},
    status::{RigStatus, guard},
    view::{RigPane, RigPoint, RigView},
};

/// How a camera stands after a step.
#[repr(C)]
#[derive(Debug)]
pub struct RigFrame {
    struct_size: u32,
    /// The view was cut, so reset motion blur and the like.
    was_cut: bool,
    /// The share of the viewport's height that each letterbox bar covers.
    bars: f32,
    /// How far the picture has faded, from 0 to 1.
    fade: f32,
    /// The real seconds that have been stepped.
    time: f64,
    pane_count: usize,
    border_count: usize,
    event_count: usize,
    /// The shot that has the camera.
    shot: *const c_char,
    /// The zone that selected it, or null.
    zone: *const c_char,
    /// The sequence that is playing, or null.
    sequence: *const c_char,
    /// The corners of the part of the screen that has the picture. It is all of it, unless the policy
    /// limits the aspect. Draw the rest black.
    viewport_min: RigPoint,
    viewport_max: RigPoint,
    /// The whole screen's size in pixels.
    screen: RigPoint,
}

/// The line between two panes.
#[repr(C)]
#[derive(Debug)]
pub struct RigBorder {
    struct_size: u32,
    /// How many pixels apart the two panes draw one point. It grows from 0 as they part.
    gap: f32,
    /// How many pixels wide to draw it, so that it fades in.
    width: f32,
    /// Its ends, in pixels.
    start: RigPoint,
    end: RigPoint,
}

unsafe impl Growable for RigFrame {}
unsafe impl Growable for RigBorder {}

impl RigCamera {
    fn borders(&self) -> Vec<Border> {
        match &self.between_steps {
            Some((_, panes)) => panes.borders().collect(),
            None => self.rig.borders().collect(),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_frame(
    camera: Option<&RigCamera>,
    frame: *mut RigFrame,
) -> RigStatus {
    guard(|| {
        let camera @ RigCamera { rig, texts, .. } = given("camera", camera)?;
        let now = RigFrame {
            struct_size: 0,
            was_cut: rig.was_cut(),
            bars: rig.overlay().bars,
            fade: rig.overlay().fade,
            time: rig.time(),
            pane_count: camera.panes().len(),
            border_count: camera.borders().len(),
            event_count: rig.events().len(),
            shot: texts.lend(rig.shot()),
            zone: texts.lend_or_null(rig.zone()),
            sequence: texts.lend_or_null(rig.sequence()),
            viewport_min: camera.viewport().min.into(),
            viewport_max: camera.viewport().max.into(),
            screen: camera.panes()[0].screen.into(),
        };
        unsafe { write_struct("frame", frame, now) }
    })
}

/// For a game that draws between fixed steps. Until the next step, views, panes and borders are those
/// that far, from 0 to 1, from the last step but one to the last.
#[unsafe(no_mangle)]
pub extern "C" fn rig_camera_interpolate(
    camera: Option<&mut RigCamera>,
    fraction: f32,
) -> RigStatus {
    guard(|| {
        let RigCamera { rig, between_steps, .. } = given("camera", camera)?;
        *between_steps = Some((rig.view_at(fraction), rig.panes_at(fraction)));
        Ok(())
    })
}

/// The view to draw with, unless the screen is split.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_view(
    camera: Option<&RigCamera>,
    view: *mut RigView,
) -> RigStatus {
    guard(|| {
        let camera = given("camera", camera)?;
        let now = RigView::of_viewport(camera.view(), camera.viewport(), camera.panes()[0]);
        unsafe { write_struct("view", view, now) }
    })
}

/// The last step's view without its shake, to aim with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_steady_view(
    camera: Option<&RigCamera>,
    view: *mut RigView,
) -> RigStatus {
    guard(|| {
        let rig = &given("camera", camera)?.rig;
        let steady = RigView::of_viewport(rig.steady_view(), rig.viewport(), rig.panes()[0]);
        unsafe { write_struct("view", view, steady) }
    })
}

/// One of the frame's panes, and its view. There is always at least one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_pane(
    camera: Option<&RigCamera>,
    index: usize,
    pane: *mut RigPane,
    view: *mut RigView,
) -> RigStatus {
    guard(|| unsafe {
        let found = item(given("camera", camera)?.panes(), index)?;
        write_struct("pane", pane, found.into())?;
        write_struct("view", view, RigView::of_pane(found))
    })
}

/// The index of the pane under a pixel, such as the cursor. Outside the viewport it is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_pane_at(
    camera: Option<&RigCamera>,
    x: f32,
    y: f32,
    index: *mut usize,
) -> RigStatus {
    guard(|| {
        let found = given("camera", camera)?.panes().iter().position(|pane| pane.covers([x, y]));
        unsafe { out("index", index) }?.write(found.unwrap_or(0));
        Ok(())
    })
}

/// The point of the world under a pixel, in whichever pane that is. It has no shake, so aim with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_aim(
    camera: Option<&RigCamera>,
    x: f32,
    y: f32,
    point: *mut RigPoint,
) -> RigStatus {
    guard(|| {
        let rig = &given("camera", camera)?.rig;
        // Over a bar, the cursor belongs to the pane beside it.
        let (Rect { min, max }, screen) = (rig.viewport(), rig.panes()[0].screen);
        let mut pixel = Vec2::new(x, y);
        if (Rect { min: Vec2::ZERO, max: screen }).contains(pixel) {
            pixel = pixel.max(min).min(max);
        }
        let mut pane =
            *rig.panes().iter().find(|pane| pane.covers(pixel)).unwrap_or(&rig.panes()[0]);
        let own = pane.player.and_then(|player| rig.steady_views_of(player).next());
        pane.view = own.unwrap_or_else(|| rig.steady_view());
        unsafe { out("point", point) }?.write(pane.screen_to_world([x, y]).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_border(
    camera: Option<&RigCamera>,
    index: usize,
    border: *mut RigBorder,
) -> RigStatus {
    guard(|| {
        let found = *item(&given("camera", camera)?.borders(), index)?;
        let ([start, end], gap, width) = (found.ends.map(Into::into), found.gap, found.width());
        unsafe {
            write_struct("border", border, RigBorder { struct_size: 0, gap, width, start, end })
        }
    })
}
