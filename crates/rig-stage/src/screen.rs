use rig_core::{
    Area, Pane, Rect, Subject, Vec2, View, Wrap, YAxis,
    glam::{BVec2, DVec2},
};

use crate::panes::{seamless, sides};

/// The part of the world that a view shows, in double precision.
pub(crate) struct Screen {
    center: DVec2,
    half_size: DVec2,
    /// The screen's own axes, in the world.
    axes: [DVec2; 2],
    /// How far rounding the view to `f32` can have moved an edge.
    rounding: f64,
    y_is_up: bool,
    /// How much the letterbox hides at the top and at the bottom, in world units.
    bars: [f64; 2],
    wrap: Wrap,
    /// The axes on which it shows all of a world that wraps.
    is_whole: BVec2,
}

/// The room between a subject and the nearest edge of the screen. Below 0, it is past that edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margin {
    pub units: f64,
    pub heights: f64,
    pub edge: &'static str,
}

impl Margin {
    pub(crate) fn is_in_view(self) -> bool {
        self.units >= 0.0
    }
}

/// A smoother never quite arrives, so a subject may overhang by this much of the view's height.
/// That is a tenth of a pixel on a screen 1,000 high.
const OVERHANG: f64 = 1e-4;

impl From<View> for Screen {
    fn from(view: View) -> Self {
        let (center, pixels) = (view.center.as_dvec2(), view.screen.as_dvec2());
        let half_size = pixels / pixels.y * f64::from(view.height) / 2.0;
        let right = DVec2::from_angle(view.rotation.into());
        let rounding = 2.0 * f64::from(f32::EPSILON) * (center.abs() + half_size).max_element();
        let y_is_up = view.y_axis == YAxis::Up;
        Self {
            center,
            half_size,
            axes: [right, right.perp()],
            rounding,
            y_is_up,
            bars: [0.0; 2],
            wrap: Wrap::new(),
            is_whole: BVec2::FALSE,
        }
    }
}

impl Screen {
    /// What `pane` shows between the top and the bottom letterbox bars, which are in pixels.
    pub(crate) fn behind(pane: &Pane, [top, bottom]: [Rect; 2], wrap: Wrap) -> Self {
        let hidden = [top.max.y - pane.viewport.min.y, pane.viewport.max.y - bottom.min.y];
        let scale = f64::from(pane.view.height) / f64::from(pane.view.screen.y);
        let (screen, world) = (Self::from(pane.view), wrap.rect().size().as_dvec2());
        let is_upright = BVec2::splat(screen.axes[0].y.abs() < OVERHANG);
        // A viewport is rounded to whole pixels, so it may be one short at each end.
        let is_whole = is_upright & (2.0 * (screen.half_size + scale)).cmpge(world);
        Self {
            bars: hidden.map(|pixels| f64::from(pixels.max(0.0)) * scale),
            wrap,
            is_whole,
            ..screen
        }
    }

    /// Where `view` was before it was snapped to pixels.
    pub(crate) fn unsnapped(view: View) -> Self {
        let screen = Self::from(view);
        Self { center: screen.center + view.remainder.as_dvec2(), ..screen }
    }

    pub(crate) fn corners(&self) -> [DVec2; 4] {
        let (across, up) = (self.axes[0] * self.half_size.x, self.axes[1] * self.half_size.y);
        [across + up, across - up, -across - up, up - across].map(|corner| self.center + corner)
    }

    /// How far the worst corner is past `bounds`, in world units, if any is.
    pub(crate) fn past(&self, bounds: Rect) -> Option<f64> {
        let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
        let past = self.corners().map(|corner| (min - corner).max(corner - max).max_element());
        past.into_iter().reduce(f64::max).filter(|past| *past > self.rounding)
    }

    /// How far the deepest edge of a polygon reaches into the screen, if any does.
    pub(crate) fn past_walls(&self, outline: &[Vec2]) -> Option<f64> {
        if !Area::polygon(outline.iter().copied()).contains(self.center.as_vec2()) {
            return Some(self.half_size.min_element());
        }
        let local = |corner: &Vec2| self.along_axes(corner.as_dvec2() - self.center);
        // An edge is as deep as its least overlap with the screen along either axis or its own normal.
        let depth = |(a, b): (DVec2, DVec2)| {
            let normal = (b - a).perp().normalize_or_zero();
            let along_axes =
                (self.half_size - a.min(b)).min(a.max(b) + self.half_size).min_element();
            along_axes.min(normal.abs().dot(self.half_size) - normal.dot(a).abs())
        };
        let edges = outline.iter().map(local).zip(outline.iter().cycle().skip(1).map(local));
        edges.map(depth).reduce(f64::max).filter(|depth| *depth > 2.0 * self.rounding)
    }

    /// Where a subject is, or in a world that wraps, the nearest copy of it.
    pub(crate) fn place(&self, subject: &Subject) -> Vec2 {
        self.wrap.nearest(subject.position, self.center.as_vec2())
    }

    /// The least and the greatest corner of `subject`, from the centre, along the screen's axes.
    pub(crate) fn outline(&self, subject: &Subject) -> [DVec2; 2] {
        let offset = self.place(subject).as_dvec2() - self.center;
        let half_size = subject.size.as_dvec2() / 2.0;
        let at = self.along_axes(offset);
        let reach = DVec2::from(self.axes.map(|axis| axis.abs().dot(half_size)));
        [at - reach, at + reach]
    }

    pub(crate) fn margin(&self, subject: &Subject) -> Margin {
        let [min, max] = self.outline(subject);
        // What leaves a screen that shows the whole world comes in at its other side.
        let [low, high] = [self.half_size + min, self.half_size - max]
            .map(|room| DVec2::select(self.is_whole, self.half_size, room));
        let (top, bottom) = if self.y_is_up { (high.y, low.y) } else { (low.y, high.y) };
        let barred = |room: f64, bar: f64, names: [&'static str; 2]| {
            (room - bar, names[usize::from(bar > 0.0)])
        };
        let top = barred(top, self.bars[0], ["top", "top bar's"]);
        let bottom = barred(bottom, self.bars[1], ["bottom", "bottom bar's"]);
        let sides = [(low.x, "left"), (high.x, "right"), bottom, top];
        let (units, edge) = sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("four");
        let is_shown = units >= -(self.rounding + OVERHANG * self.height());
        let units = if is_shown { units.max(0.0) } else { units };
        Margin { units, heights: units / self.height(), edge }
    }

    /// As [`Self::margin`], for the screen of a `pane` that shows only its polygon.
    pub(crate) fn margin_within(&self, subject: &Subject, pane: &Pane, panes: &[Pane]) -> Margin {
        let body = Rect::around(self.place(subject), subject.size)
            .corners()
            .map(|corner| pane.world_to_screen(corner));
        // One who stands in this pane may reach into another that carries on the same picture.
        let is_open = |middle: Vec2| {
            let mut others = seamless(panes, pane).filter(|other| other.player != pane.player);
            others.any(|other| other.covers(middle)) && pane.shows(self.place(subject))
        };
        let room = sides(pane.polygon())
            .filter(|(a, b)| !is_open(a.midpoint(*b)))
            .filter_map(|(a, b)| Some((a, (b - a).try_normalize()?)))
            .flat_map(|(from, along)| body.map(|corner| along.perp_dot(corner - from)));
        // A pane with no closed side is empty, or else wholly surrounded by the same picture.
        let unwalled = || if pane.shows(self.place(subject)) { f32::MAX } else { f32::MIN };
        let heights =
            f64::from(room.reduce(f32::min).unwrap_or_else(unwalled) / pane.view.screen.y);
        let whole = self.margin(subject);
        if heights < whole.heights - OVERHANG {
            Margin { units: heights * self.height(), heights, edge: "pane's" }
        } else {
            whole
        }
    }

    /// The share of the screen that a box covers, given as by [`Self::outline`].
    pub(crate) fn covered(&self, [min, max]: [DVec2; 2]) -> f64 {
        let size = (max.min(self.half_size) - min.max(-self.half_size)).max(DVec2::ZERO);
        (size / (2.0 * self.half_size)).element_product()
    }

    /// The most that these vectors at the corners push any edge in or out, in view-heights.
    pub(crate) fn at_the_edges(&self, vectors: [DVec2; 4]) -> f64 {
        let pushes =
            vectors.iter().flat_map(|vector| self.axes.map(|axis| axis.dot(*vector).abs()));
        pushes.fold(0.0, f64::max) / self.height()
    }

    pub(crate) fn along_axes(&self, vector: DVec2) -> DVec2 {
        self.axes.map(|axis| axis.dot(vector)).into()
    }

    /// The point that is given from the centre, along the screen's axes.
    pub(crate) fn to_world(&self, point: DVec2) -> Vec2 {
        (self.center + self.axes[0] * point.x + self.axes[1] * point.y).as_vec2()
    }

    /// Such a point, from where `pane` draws it.
    pub(crate) fn local_of_pixel(&self, pane: &Pane, pixel: Vec2) -> DVec2 {
        let scale = self.height() / f64::from(pane.view.screen.y);
        let down = if self.y_is_up { -scale } else { scale };
        (pixel - pane.viewport.center()).as_dvec2() * DVec2::new(scale, down)
    }

    pub(crate) fn height(&self) -> f64 {
        2.0 * self.half_size.y
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use rig_core::{Rect, Rig, Subject};

    use super::Screen;

    /// 32 by 18 units, around the origin.
    fn screen(rotation: f32) -> Screen {
        let mut view = Rig::default().view();
        (view.height, view.rotation) = (18.0, rotation);
        view.into()
    }

    #[test]
    fn any_corner_past_any_side_is_out_of_bounds() {
        assert!(screen(0.0).past(Rect::new(-16.0..16.0, -9.0..9.0)).is_none());
        assert!(screen(0.0).past(Rect::EVERYWHERE).is_none());
        assert!(screen(0.0).past(Rect::new(-15.999.., ..)).is_some());
        assert!(screen(0.0).past(Rect::new(.., ..8.999)).is_some());
        assert!(screen(0.1).past(Rect::new(-16.0..16.0, -9.0..9.0)).is_some());
        assert!(screen(FRAC_PI_2).past(Rect::new(-9.0..9.0, -16.0..16.0)).is_none());
    }

    #[test]
    fn an_inner_corner_of_a_polygon_can_be_on_screen_while_the_views_corners_are_inside() {
        let notched = |tip: f32| {
            [
                [-99.0, -99.0],
                [99.0, -99.0],
                [99.0, 99.0],
                [1.0, 99.0],
                [0.0, tip],
                [-1.0, 99.0],
                [-99.0, 99.0],
            ]
            .map(Into::into)
        };
        assert_eq!(screen(0.0).past_walls(&notched(9.0)), None);
        assert_eq!(screen(0.0).past_walls(&notched(7.0)), Some(2.0));
    }

    #[test]
    fn a_subject_is_shown_only_if_all_of_it_is() {
        let subject = Subject::new(1, [15.0, 0.0]);
        assert!(screen(0.0).margin(&subject.clone().with_radius(1.0)).is_in_view());
        assert!(!screen(0.0).margin(&subject.clone().with_radius(1.01)).is_in_view());
        assert!(!screen(FRAC_PI_2).margin(&subject).is_in_view());
    }
}
