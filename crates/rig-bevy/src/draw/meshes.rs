//! The shapes that the screen camera draws, in pixels from the top left corner.

use bevy_asset::RenderAssetUsages;
use bevy_color::{Alpha, Color, ColorToComponents};
use bevy_mesh::{Mesh, PrimitiveTopology};
use rig_core::{Overlay, Rect, Vec2};

use super::{Picture, RigStyle};

/// A border is one pixel wide for each ten that its panes have parted.
const GAP_PER_WIDTH: f32 = 10.0;

/// The borders, the bars, the fade and what is outside the viewport, from back to front.
pub(super) struct Cover(Vec<([Vec2; 4], Color)>);

impl Cover {
    pub(super) fn new(picture: &Picture, overlay: Overlay, style: &RigStyle) -> Self {
        let mut quads = Vec::new();
        let full_width = style.border_width * picture.screen.scale_factor;
        let is_tiled = picture.is_tiled(&picture.panes[0]);
        for border in picture.panes.borders().filter(|_| full_width > 0.0) {
            let width = if is_tiled { full_width } else { border.gap / GAP_PER_WIDTH };
            let [a, b] = border.ends;
            // It runs past its ends, to leave no notch at the screen's edge or where three meet.
            let along = (b - a).normalize_or_zero() * width.min(full_width) / 2.0;
            let (a, b, across) = (a - along, b + along, along.perp());
            quads.push(([a - across, b - across, b + across, a + across], style.border));
        }

        let Rect { min, max } = picture.panes.viewport();
        let band = |top: f32, bottom: f32| Rect::new(min.x..max.x, top..bottom).corners();
        if overlay.bars > 0.0 {
            let bar = overlay.bars * (max.y - min.y);
            let bars = [band(min.y, min.y + bar), band(max.y - bar, max.y)];
            quads.extend(bars.map(|it| (it, style.bars)));
        }
        quads.push((band(min.y, max.y), style.fade.with_alpha(style.fade.alpha() * overlay.fade)));

        let [width, height] = picture.screen.size.as_vec2().to_array();
        let outside = [
            Rect::new(0.0..width, 0.0..min.y),
            Rect::new(0.0..width, max.y..height),
            Rect::new(0.0..min.x, min.y..max.y),
            Rect::new(max.x..width, min.y..max.y),
        ];
        let outside = outside.into_iter().filter(|it| it.size().min_element() > 0.0);
        quads.extend(outside.map(|it| (it.corners(), style.outside)));
        quads.retain(|(_, color)| color.alpha() > 0.0);
        Self(quads)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn mesh(&self) -> Mesh {
        let quads = if self.is_empty() { &[([Vec2::ZERO; 4], Color::NONE)][..] } else { &self.0 };
        let (points, colors): (Vec<_>, Vec<_>) = quads
            .iter()
            .flat_map(|(corners, color)| {
                fan(corners).map(|at| (at, color.to_linear().to_f32_array()))
            })
            .unzip();
        triangles(&points).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    }
}

/// A convex polygon that shows the same pixels of an image that fills the `viewport`.
pub(super) fn polygon(corners: &[Vec2], viewport: Rect) -> Mesh {
    // Bevy cannot allocate a mesh with no vertices.
    let corners = if corners.len() < 3 { &[Vec2::ZERO; 3] } else { corners };
    let points: Vec<_> = fan(corners).collect();
    let uv = |at: &Vec2| ((*at - viewport.min) / viewport.size()).to_array();
    let uvs: Vec<_> = points.iter().map(uv).collect();
    triangles(&points).with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
}

fn fan(corners: &[Vec2]) -> impl Iterator<Item = Vec2> {
    corners[1..].windows(2).flat_map(|side| [corners[0], side[0], side[1]])
}

fn triangles(points: &[Vec2]) -> Mesh {
    let positions: Vec<_> = points.iter().map(|at| [at.x, at.y, 0.0]).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}
