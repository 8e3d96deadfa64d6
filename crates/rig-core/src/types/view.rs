use glam::{DVec2, Mat4, Vec2, Vec4};

use crate::geometry::{Pose, Rect, Turn};

/// Which way the world's y points on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum YAxis {
    /// Greater y is higher, as in maths.
    #[default]
    Up,
    /// Greater y is lower, as in pictures and most level editors.
    Down,
}

impl YAxis {
    /// Multiplying by this turns world directions into right and up, and back.
    pub(crate) fn flip(self) -> DVec2 {
        DVec2::new(1.0, if self == Self::Up { 1.0 } else { -1.0 })
    }
}

/// What is on screen.
///
/// Screen positions are in pixels from the top left corner, with y down. A view's screen is only
/// what it fills: a [pane's viewport](crate::Pane::viewport), or [the rig's](crate::Rig::viewport).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct View {
    /// The point of the world in the middle of the screen.
    pub center: Vec2,
    /// How much of the world is seen from top to bottom, in world units.
    pub height: f32,
    /// How far the camera is turned, in radians, from the world's +x towards its +y.
    pub rotation: f32,
    /// The screen's width and height in pixels.
    pub screen: Vec2,
    /// Which way y points.
    pub y_axis: YAxis,
    /// What snapping to pixels took off the centre, in world units. To scroll smoothly, draw the art
    /// at its own resolution, scale it up, and move the picture by the opposite of this.
    pub remainder: Vec2,
}

/// Where to draw a pointer to something off screen. See [`View::arrow_to`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrow {
    /// Where on the screen it goes, in pixels.
    pub position: Vec2,
    /// Which way it points on the screen, in radians clockwise from right.
    pub angle: f32,
}

impl View {
    /// Width divided by height.
    pub fn aspect(&self) -> f32 {
        self.screen.x / self.screen.y
    }

    /// How much of the world is seen from left to right, in world units.
    pub fn width(&self) -> f32 {
        self.size().x as f32
    }

    /// The least upright rectangle of the world that holds everything on screen. Use it to cull.
    pub fn rect(&self) -> Rect {
        Rect::around(self.center, self.turn().swept(self.size()).as_vec2())
    }

    /// The screen's corners in the world, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|at| self.unit_to_world(at))
    }

    /// Whether a point of the world is on screen.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.world_to_unit(point).abs().max_element() <= 1.0
    }

    /// Where a point of the world is as triggers measure it: from the screen's centre, right and
    /// up, where 1 is the edge.
    pub fn world_to_unit(&self, point: impl Into<Vec2>) -> Vec2 {
        self.project(point.into()).as_vec2()
    }

    /// Undoes [`Self::world_to_unit`].
    pub fn unit_to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.unproject(point.into().as_dvec2())
    }

    /// The pixel at which a point of the world is drawn.
    pub fn world_to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        (self.screen.as_dvec2() * 0.5 + self.project(point.into()) * self.half_screen()).as_vec2()
    }

    /// The point of the world under a pixel, such as the cursor.
    pub fn screen_to_world(&self, pixel: impl Into<Vec2>) -> Vec2 {
        self.unproject((pixel.into() - self.screen * 0.5).as_dvec2() / self.half_screen())
    }

    /// The matrix from the world to clip space: -1 to 1, right and up. It leaves z as it is.
    pub fn matrix(&self) -> Mat4 {
        let column = |world: DVec2, w| {
            let clip = (self.turn().to_view(world) / self.half_size()).as_vec2();
            Vec4::new(clip.x, clip.y, 0.0, w)
        };
        let origin = column(-self.center.as_dvec2(), 1.0);
        Mat4::from_cols(column(DVec2::X, 0.0), column(DVec2::Y, 0.0), Vec4::Z, origin)
    }

    /// Where to draw an arrow towards `target`, `margin` pixels in from the screen's edge, on the
    /// line from its centre. There is none while the target is on screen.
    pub fn arrow_to(&self, target: impl Into<Vec2>, margin: f32) -> Option<Arrow> {
        let unit = self.project(target.into());
        (unit.is_finite() && unit.abs().max_element() > 1.0).then(|| {
            let toward = unit * self.half_screen();
            let track = (self.screen * 0.5 - margin).max(Vec2::splat(f32::EPSILON)).as_dvec2();
            let along = toward / (toward.abs() / track).max_element();
            Arrow {
                position: self.screen * 0.5 + along.as_vec2(),
                angle: libm::atan2(toward.y, toward.x) as f32,
            }
        })
    }

    pub(crate) fn posed(self, pose: Pose) -> Self {
        let (height, rotation) = (pose.height as f32, pose.rotation as f32);
        Self { center: pose.center.as_vec2(), height, rotation, remainder: Vec2::ZERO, ..self }
    }

    /// The size of a view one unit high.
    #[inline]
    pub(crate) fn shape(&self) -> DVec2 {
        DVec2::new(f64::from(self.screen.x) / f64::from(self.screen.y), 1.0)
    }

    fn size(&self) -> DVec2 {
        self.shape() * f64::from(self.height)
    }

    fn turn(&self) -> Turn {
        Turn::new(self.rotation.into())
    }

    /// From the centre to the top right corner, in view axes.
    fn half_size(&self) -> DVec2 {
        self.size() * 0.5 * self.y_axis.flip()
    }

    /// From the centre to the top right corner, in pixels.
    fn half_screen(&self) -> DVec2 {
        self.screen.as_dvec2() * DVec2::new(0.5, -0.5)
    }

    fn project(&self, point: Vec2) -> DVec2 {
        self.turn().to_view(point.as_dvec2() - self.center.as_dvec2()) / self.half_size()
    }

    fn unproject(&self, unit: DVec2) -> Vec2 {
        (self.center.as_dvec2() + self.turn().to_world(unit * self.half_size())).as_vec2()
    }
}
