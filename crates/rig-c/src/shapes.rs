use std::ffi::c_char;

use rig_core::Shape;

use crate::{
    handles::RigCamera,
    pointers::{Growable, given, item, out, read_struct, write_struct},
    status::{RigStatus, guard},
    view::{RigPoint, RigView},
};

/// An outline in the world that shows what the camera is thinking.
#[repr(C)]
#[derive(Debug)]
pub struct RigShape {
    struct_size: u32,
    /// Red, green, blue and opacity to draw it with.
    color: [u8; 4],
    /// The subject that it shows or that carries it, if `has_subject`.
    subject: u64,
    /// The corners of a closed outline, or one point. They are valid until shapes are next found.
    points: *const RigPoint,
    point_count: usize,
    /// What it shows, such as "bounds" or "dead zone".
    layer: *const c_char,
    /// The name of the zone, trigger, point or subject, or null.
    name: *const c_char,
    has_subject: bool,
    /// It is the zone in play, or a subject that is kept.
    active: bool,
}

unsafe impl Growable for RigShape {}

/// Finds the debug shapes to draw in `view`, for `rig_camera_shape` to give.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_find_shapes(
    camera: Option<&mut RigCamera>,
    view: *const RigView,
    count: *mut usize,
) -> RigStatus {
    guard(|| {
        let RigCamera { rig, shapes, .. } = given("camera", camera)?;
        let (view, count) = unsafe { (read_struct("view", view)?, out("count", count)?) };
        let with_points = |shape: Shape| {
            let points = shape.points.iter().map(|&point| point.into()).collect();
            (shape, points)
        };
        *shapes = rig.shapes(view.rect()).into_iter().map(with_points).collect();
        count.write(shapes.len());
        Ok(())
    })
}

/// One of the shapes that were found. Drawing them in order puts the small ones on top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_shape(
    camera: Option<&RigCamera>,
    index: usize,
    shape: *mut RigShape,
) -> RigStatus {
    guard(|| {
        let RigCamera { shapes, texts, .. } = given("camera", camera)?;
        let (found, points) = item(shapes, index)?;
        let converted = RigShape {
            struct_size: 0,
            color: found.color(),
            subject: found.subject.unwrap_or_default().number(),
            points: points.as_ptr(),
            point_count: points.len(),
            layer: texts.lend(&found.layer.to_string()),
            name: texts.lend_or_null(found.name.as_ref()),
            has_subject: found.subject.is_some(),
            active: found.active,
        };
        unsafe { write_struct("shape", shape, converted) }
    })
}
