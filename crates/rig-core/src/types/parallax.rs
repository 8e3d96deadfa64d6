use glam::{DVec2, Vec2};

use crate::{View, geometry::Turn};

/// The least share of the world's height that a layer in front of it shows. Any nearer, and the
/// camera would pass through it.
const NEAREST: f64 = 1.0 / 64.0;

/// A layer that scrolls slower or faster than the world. See [`View::parallax`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    factor: f32,
    scroll: Vec2,
    anchor: Vec2,
    true_height: Option<f32>,
    pixel: Option<f32>,
}

impl Parallax {
    /// One that moves by this share of what the world does: 0 is the sky, 1 is the world, and more
    /// is a foreground.
    pub fn new(factor: f32) -> Self {
        Self {
            factor,
            scroll: Vec2::splat(factor),
            anchor: Vec2::ZERO,
            true_height: None,
            pixel: None,
        }
    }

    /// A factor for scrolling along each of the world's axes. Zooming still goes by the first.
    #[must_use]
    pub fn scroll(self, factors: impl Into<Vec2>) -> Self {
        Self { scroll: factors.into(), ..self }
    }

    /// Where the view's centre is when the layer lines up with the world. The origin by default.
    /// Move it with the layer's art when the origin shifts.
    #[must_use]
    pub fn anchor(self, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    /// Gives it depth: it has the world's scale when the view is this high, and zooms as it would if
    /// the camera moved in and out, so the sky does not zoom at all. By default it zooms as the world does.
    #[must_use]
    pub fn true_at_height(self, height: f32) -> Self {
        Self { true_height: Some(height), ..self }
    }

    /// Snaps its view to pixels this many units across, while that is upright. Off by default.
    #[must_use]
    pub fn pixels(self, size: f32) -> Self {
        Self { pixel: Some(size).filter(|size| *size > 0.0), ..self }
    }
}

impl From<f32> for Parallax {
    fn from(factor: f32) -> Self {
        Self::new(factor)
    }
}

impl View {
    /// The view to draw and cull a parallax layer with. It turns as this one does, and has its own
    /// [`remainder`](Self::remainder).
    ///
    /// ```
    /// use rig_core::{Parallax, Rig, Subject};
    ///
    /// let view = Rig::default().step(0.0, [Subject::new(1, [40.0, 0.0])]);
    /// let hills = view.parallax(Parallax::new(0.25).true_at_height(18.0));
    /// assert_eq!((view.height, hills.height, hills.center.x), (10.0, 16.0, 10.0));
    /// ```
    #[must_use]
    pub fn parallax(&self, layer: impl Into<Parallax>) -> Self {
        let Parallax { factor, scroll, anchor, true_height, pixel } = layer.into();
        let (scroll, anchor, own) = (scroll.as_dvec2(), anchor.as_dvec2(), f64::from(self.height));
        // A camera at a distance h sees h + d of a layer that is d behind the world. At the true
        // height t, the factor is f = t / (t + d). So in the layer's units it sees f (h + d) = t + f (h - t).
        let height = true_height.map(f64::from).map_or(own, |true_height| {
            (true_height + f64::from(factor) * (own - true_height)).max(NEAREST * own)
        });
        // It goes by the snapped centre, so that it steps only on frames when the world does.
        let mut center = anchor + (self.center.as_dvec2() - anchor) * scroll;
        let exact = center + self.remainder.as_dvec2() * scroll;
        let is_upright = Turn::new(self.rotation.into()).is_upright();
        if let Some(pixel) = pixel.map(f64::from).filter(|_| is_upright) {
            let odd = odd_halves(self.shape() * height / pixel);
            center = ((center / pixel - odd + 0.5).map(libm::floor) + odd) * pixel;
        }
        let remainder = (exact - center).as_vec2();
        Self { center: center.as_vec2(), height: height as f32, remainder, ..*self }
    }
}

/// A view exactly an odd number of `pixels` across has its centre in the middle of one. Any size in
/// between counts as even, or a zoom would shiver from one to the other.
pub(crate) fn odd_halves(pixels: DVec2) -> DVec2 {
    (pixels / 2.0).map(|half| if (half - libm::floor(half) - 0.5).abs() < 1e-4 { 0.5 } else { 0.0 })
}
