//! Drawing a world that wraps.

use rig_core::Pane;

use crate::{
    handles::RigCamera,
    pointers::{given, item, out, write_struct},
    status::{Result, RigStatus, guard},
    view::{RigPoint, RigView},
};

fn copies(camera: Option<&RigCamera>, pane: usize) -> Result<impl ExactSizeIterator<Item = Pane>> {
    let camera = given("camera", camera)?;
    Ok(item(camera.panes(), pane)?.copies(&camera.rig.wrap()))
}

/// How many times a pane needs the world drawn. It is 1 unless the world wraps and the seam is near.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_copy_count(
    camera: Option<&RigCamera>,
    pane: usize,
    count: *mut usize,
) -> RigStatus {
    guard(|| {
        unsafe { out("count", count) }?.write(copies(camera, pane)?.len());
        Ok(())
    })
}

/// The view to draw the world with for one of those times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_copy(
    camera: Option<&RigCamera>,
    pane: usize,
    index: usize,
    view: *mut RigView,
) -> RigStatus {
    guard(|| {
        let copy = item(copies(camera, pane)?, index)?;
        unsafe { write_struct("view", view, RigView::of_pane(&copy)) }
    })
}

/// In a world that wraps, the copy of a point that is nearest to another, such as a view's centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_nearest(
    camera: Option<&RigCamera>,
    x: f32,
    y: f32,
    to_x: f32,
    to_y: f32,
    point: *mut RigPoint,
) -> RigStatus {
    guard(|| {
        let nearest = given("camera", camera)?.rig.wrap().nearest([x, y], [to_x, to_y]);
        unsafe { out("point", point) }?.write(nearest.into());
        Ok(())
    })
}
