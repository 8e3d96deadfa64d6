//! The geometry of a split screen, in pixels from the whole screen's top left corner.

use rig_core::{Pane, Rect, Rig, Vec2};
use smallvec::SmallVec;

/// A value for each pane. A screen has at most four, so this never allocates.
pub(crate) type PerPane<T> = SmallVec<[T; 4]>;

/// A pane has at most seven corners, and a rectangle can cut four more.
type Polygon = SmallVec<[Vec2; 11]>;

/// The panes that show the same picture as `pane`, itself among them. No line is drawn between them.
pub(crate) fn seamless<'a>(panes: &'a [Pane], pane: &'a Pane) -> impl Iterator<Item = &'a Pane> {
    panes.iter().filter(|other| (other.view, other.viewport) == (pane.view, pane.viewport))
}

/// The top letterbox bar and the bottom one. They lie across the whole viewport, however it is split.
pub(crate) fn bars(rig: &Rig) -> [Rect; 2] {
    let Rect { min, max } = rig.viewport();
    let depth = rig.overlay().bars * (max.y - min.y);
    [min.y..min.y + depth, max.y - depth..max.y].map(|rows| Rect::new(min.x..max.x, rows))
}

/// The part of a convex polygon that is within `rect` (Sutherland and Hodgman).
pub(crate) fn clipped(polygon: &[Vec2], Rect { min, max }: Rect) -> Polygon {
    let mut polygon = Polygon::from_slice(polygon);
    for (inward, corner) in [(Vec2::X, min), (Vec2::Y, min), (-Vec2::X, max), (-Vec2::Y, max)] {
        let cut = |(a, b): (Vec2, Vec2)| {
            let [from, to] = [a, b].map(|end| inward.dot(end - corner));
            let crossing = (from * to < 0.0).then(|| a.lerp(b, from / (from - to)));
            [(from >= 0.0).then_some(a), crossing]
        };
        polygon = sides(&polygon).flat_map(cut).flatten().collect();
    }
    polygon
}

/// By the shoelace formula.
pub(crate) fn area(polygon: &[Vec2]) -> f64 {
    sides(polygon).map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>().abs() / 2.0
}

pub(crate) fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

#[test]
fn a_box_is_cut_by_a_slanting_border() {
    // The border x + y = 4 takes half of a 1 by 1 corner off a box of 2 by 2.
    let triangle = [Vec2::ZERO, Vec2::new(4.0, 0.0), Vec2::new(0.0, 4.0)];
    let within = clipped(&triangle, Rect::new(1.0..3.0, -5.0..2.0));
    assert!((area(&within) - 3.5).abs() < 1e-6);
}
