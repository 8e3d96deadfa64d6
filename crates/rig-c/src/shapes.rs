use std::ffi::c_char;

use rig_core::{Name, draw::Primitive};

use crate::{
    handles::RigCamera,
    pointers::{Growable, given, item, out, write_struct},
    status::{RigStatus, guard},
    view::RigPoint,
};

/// A part of the debug overlay. With `text` it is a label, from its top left corner. Otherwise one
/// point is a disc, two are a line, and more are a filled convex polygon.
#[repr(C)]
#[derive(Debug)]
pub struct RigShape {
    struct_size: u32,
    /// Red, green, blue and opacity to draw it with.
    color: [u8; 4],
    /// Pixels of the whole screen. They are valid until shapes are next found.
    points: *const RigPoint,
    point_count: usize,
    /// A label's text, or null.
    text: *const c_char,
    /// In pixels: a label's height, a disc's radius or a line's width.
    size: f32,
}

unsafe impl Growable for RigShape {}

/// What a [`RigShape`] points into.
#[derive(Debug)]
pub(crate) struct FoundShape {
    color: [u8; 4],
    points: Vec<RigPoint>,
    text: Option<Name>,
    size: f32,
}

impl From<Primitive> for FoundShape {
    fn from(primitive: Primitive) -> Self {
        let (color, points, text, size) = match primitive {
            Primitive::Line { ends, width, color } => (color, ends.into(), None, width),
            Primitive::Polygon { corners, color } => (color, corners, None, 0.0),
            Primitive::Disc { center, radius, color } => (color, vec![center], None, radius),
            Primitive::Text { text, corner, height, color } => {
                (color, vec![corner], Some(text), height)
            }
        };
        Self { color: color.0, points: points.into_iter().map(Into::into).collect(), text, size }
    }
}

/// Finds the debug overlay of the pane at `index`, for `rig_camera_shape` to give. `scale` enlarges
/// its lines and letters, and is 1 unless the display is dense.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_find_shapes(
    camera: Option<&mut RigCamera>,
    index: usize,
    scale: f32,
    count: *mut usize,
) -> RigStatus {
    guard(|| {
        let (camera, count) = (given("camera", camera)?, unsafe { out("count", count)? });
        let primitives = camera.rig.draw_debug(item(camera.panes(), index)?, scale);
        camera.shapes = primitives.into_iter().map(Into::into).collect();
        count.write(camera.shapes.len());
        Ok(())
    })
}

/// One of the shapes that were found. Draw them in order, over the finished picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_camera_shape(
    camera: Option<&RigCamera>,
    index: usize,
    shape: *mut RigShape,
) -> RigStatus {
    guard(|| {
        let RigCamera { shapes, texts, .. } = given("camera", camera)?;
        let found = item(shapes, index)?;
        let converted = RigShape {
            struct_size: 0,
            color: found.color,
            points: found.points.as_ptr(),
            point_count: found.points.len(),
            text: texts.lend_or_null(found.text.as_ref()),
            size: found.size,
        };
        unsafe { write_struct("shape", shape, converted) }
    })
}
