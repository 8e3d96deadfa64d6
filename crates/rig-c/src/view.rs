use glam::{DAffine2, DMat2, DVec2};
use rig_core::{Pane, Rect, Vec2, View, YAxis};

use crate::{
    pointers::{Growable, out, read_struct},
    status::{Result, RigStatus, guard},
};

/// A point of the world, or a pixel from the screen's top left corner.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RigPoint {
    x: f32,
    y: f32,
}

impl From<Vec2> for RigPoint {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

/// What is on screen, or in one pane of it.
#[repr(C)]
#[derive(Debug)]
pub struct RigView {
    struct_size: u32,
    /// Greater y is lower on the screen.
    y_down: bool,
    /// The point of the world in the middle.
    x: f32,
    y: f32,
    /// How much of the world is seen, in world units.
    width: f32,
    height: f32,
    /// How far the camera is turned, in radians from the world's +x towards its +y.
    rotation: f32,
    /// The size in pixels of what it fills: the frame's viewport, or its pane's.
    screen: RigPoint,
    /// What snapping to pixels took off the centre, in world units.
    remainder: RigPoint,
    /// The corners of the least upright rectangle of the world that holds the view. Use it to cull.
    min: RigPoint,
    max: RigPoint,
    /// From the world to the whole screen's clip space, column by column.
    matrix: [f32; 16],
    /// From the world to the whole screen's pixels: with these as a to f, a point is drawn at
    /// (a x + c y + e, b x + d y + f).
    transform: [f64; 6],
}

unsafe impl Growable for RigView {}

impl RigView {
    /// A `view` that fills the `viewport` of the screen that `pane` is on.
    pub(crate) fn of_viewport(view: View, viewport: Rect, mut pane: Pane) -> Self {
        (pane.view, pane.viewport) = (view, viewport);
        Self::of_pane(&pane)
    }

    pub(crate) fn of_pane(pane: &Pane) -> Self {
        let view = pane.view;
        let y_down = view.y_axis == YAxis::Down;
        let scale = f64::from(view.screen.y) / f64::from(view.height);
        let (sin, cos) = libm::sincos(view.rotation.into());
        let linear = DMat2::from_diagonal(DVec2::new(scale, if y_down { scale } else { -scale }))
            * DMat2::from_cols_array(&[cos, -sin, sin, cos]);
        let origin = pane.viewport.center().as_dvec2() - linear * view.center.as_dvec2();
        Self {
            struct_size: 0,
            y_down,
            x: view.center.x,
            y: view.center.y,
            width: view.width(),
            height: view.height,
            rotation: view.rotation,
            screen: view.screen.into(),
            remainder: view.remainder.into(),
            min: view.rect().min.into(),
            max: view.rect().max.into(),
            matrix: pane.matrix().to_cols_array(),
            transform: DAffine2::from_mat2_translation(linear, origin).to_cols_array(),
        }
    }
}

/// One part of the screen. Draw the world with its view, and show only what is inside its corners.
#[repr(C)]
#[derive(Debug)]
pub struct RigPane {
    struct_size: u32,
    /// It is one player's, and not everyone's.
    has_player: bool,
    player: u64,
    /// The corners of the rectangle that its view fills: the frame's viewport, unless the layout is fixed.
    viewport_min: RigPoint,
    viewport_max: RigPoint,
    /// The convex part of the screen that is its own, clockwise. The panes tile the frame's viewport.
    corners: [RigPoint; 8],
    corner_count: usize,
}

unsafe impl Growable for RigPane {}

impl From<&Pane> for RigPane {
    fn from(pane: &Pane) -> Self {
        let corner = |at| pane.polygon().get(at).copied().unwrap_or(Vec2::ZERO).into();
        Self {
            struct_size: 0,
            has_player: pane.player.is_some(),
            player: pane.player.unwrap_or_default().number(),
            viewport_min: pane.viewport.min.into(),
            viewport_max: pane.viewport.max.into(),
            corners: std::array::from_fn(corner),
            corner_count: pane.polygon().len(),
        }
    }
}

unsafe fn transform_of(view: *const RigView) -> Result<DAffine2> {
    Ok(DAffine2::from_cols_array(&unsafe { read_struct("view", view) }?.transform))
}

fn apply(transform: DAffine2, x: f32, y: f32) -> RigPoint {
    transform.transform_point2(DVec2::new(x.into(), y.into())).as_vec2().into()
}

/// The pixel at which a view draws a point of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_view_to_screen(
    view: *const RigView,
    x: f32,
    y: f32,
    pixel: *mut RigPoint,
) -> RigStatus {
    guard(|| unsafe {
        out("pixel", pixel)?.write(apply(transform_of(view)?, x, y));
        Ok(())
    })
}

/// The point of the world that a view has under a pixel, such as the cursor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_view_to_world(
    view: *const RigView,
    x: f32,
    y: f32,
    point: *mut RigPoint,
) -> RigStatus {
    guard(|| unsafe {
        out("point", point)?.write(apply(transform_of(view)?.inverse(), x, y));
        Ok(())
    })
}

#[test]
fn the_transform_draws_each_point_where_its_pane_does() {
    use rig_core::{Layout, Rig, Select, Setup, Shot, Split, Subject};
    for y_axis in [YAxis::Up, YAxis::Down] {
        let setup = Setup::from(Shot::new().rotation(0.4))
            .y_axis(y_axis)
            .split(Split::new(Select::default(), Layout::Columns));
        let mut rig = Rig::new(setup).unwrap();
        rig.step(0.1, [Subject::new(1, [3.0, 5.0]), Subject::new(2, [90.0, -40.0])]);
        assert_eq!(rig.panes().len(), 2);
        for pane in rig.panes() {
            let point = pane.view.center + Vec2::new(2.0, 3.0);
            let transform = DAffine2::from_cols_array(&RigView::of_pane(pane).transform);
            let drawn = transform.transform_point2(point.as_dvec2()).as_vec2();
            assert!(drawn.distance(pane.world_to_screen(point)) < 1e-3);
        }
    }
}
