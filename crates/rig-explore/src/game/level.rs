//! The part of the world that is played, and what is solid in it.

use rig_bodies::Kind;
use rig_core::{Area, Layer, Name, Rect, Subject, Vec2};
use rig_lua::{Policy, host};
use rig_stage::Backdrop;

use super::first_frame;
use crate::{Result, terrain::Layout};

/// Where nothing bounds a level, it reaches this many view-heights past its zones.
const OPEN: f32 = 3.0;

/// Zones are looked for this many view-heights around the start.
const FAR: f32 = 1e5;

pub(super) fn solid_layers(
    backdrop: &Backdrop,
    chosen: Option<&[Name]>,
    kind: Kind,
) -> Result<Vec<String>> {
    let layers = || backdrop.solids().iter().map(|layer| layer.name.as_str());
    let Some(chosen) = chosen else {
        return Ok(layers().filter(|name| kind.is_stopped_by(name)).map(Into::into).collect());
    };
    let known = |name: &Name| {
        let layer = layers().find(|layer| name == layer).map(Into::into);
        layer.ok_or_else(|| host::error(host::unknown("layer", name, layers())))
    };
    chosen.iter().map(known).collect()
}

/// It has no walls or start yet.
pub(super) fn layout(
    policy: &mut Policy,
    player: &Subject,
    chosen: Option<Rect>,
    view_height: f32,
) -> Result<Layout> {
    let rig = policy.rig();
    let (bounds, world) = (rig.bounds(), rig.wrap().rect());
    let zones_in = |near: Rect| -> Vec<_> {
        let shapes = rig.shapes(near).into_iter();
        shapes.filter(|shape| shape.layer == Layer::Zone).map(|shape| shape.points).collect()
    };
    // An open side is closed beyond what was asked for.
    let sought = Rect::around(player.position, Vec2::splat(FAR * view_height));
    let corners = zones_in(sought).into_iter().flatten().filter(|at| sought.contains(*at));
    let zoned = Some(corners.collect::<Vec<_>>()).filter(|all| !all.is_empty());
    let zoned = Rect::enclosing(zoned.unwrap_or_else(|| vec![player.position]));
    let open = Rect::around(zoned.center(), zoned.size() + 2.0 * OPEN * view_height);

    // A world that wraps is played for a lap and a half, which has the seam in it.
    let laps = Rect { min: world.min, max: world.max + world.size() / 2.0 };
    let closed =
        |all: [Vec2; 3]| all.into_iter().reduce(|a, b| Vec2::select(a.is_finite_mask(), a, b));
    let within = chosen
        .map_or(bounds, |it| Rect { min: it.min.max(bounds.min), max: it.max.min(bounds.max) });
    if within.min.cmpgt(within.max).any() {
        return Err(host::error("explore.area is outside the policy's bounds"));
    }
    let min =
        closed([within.min, laps.min, open.min.min(within.max - open.size())]).unwrap_or_default();
    let max =
        closed([within.max, laps.max, open.max.max(within.min + open.size())]).unwrap_or_default();
    let mut area = Rect { min, max };

    let zones = zones_in(area);
    let outline = rig.outline().map(Vec::from).unwrap_or_default();
    // The bounds of a world of levels are the box around them, which is mostly void.
    let is_world = policy
        .levels()
        .iter()
        .any(|level| level.path.extension().is_some_and(|it| it == "ldtk" || it == "world"));
    let is_room = |zone: &Vec<Vec2>| {
        let mut visitor = player.clone();
        visitor.position = Rect::enclosing(zone.iter().copied()).center();
        first_frame(policy, &[visitor]).pane_bounds(0).is_some()
    };
    let mut inside = Vec::from_iter((!outline.is_empty()).then(|| Area::polygon(outline.clone())));
    // In a level that is only rooms, there is nothing else to walk in, but for short ways between them.
    let around = Rect::enclosing(zones.iter().flatten().copied());
    let is_only_zones = within == Rect::EVERYWHERE || is_world && within == around;
    if is_only_zones && !zones.is_empty() && zones.iter().all(is_room) {
        area = around;
        let rooms = zones.iter().cloned().map(Area::polygon);
        inside = rooms.chain(gaps(&zones, view_height).into_iter().map(Area::from)).collect();
    }
    Ok(Layout { area, inside, walls: Vec::new(), zones, outline, start: None })
}

/// The space between each two zones that face each other across less than `widest`.
fn gaps(zones: &[Vec<Vec2>], widest: f32) -> Vec<Rect> {
    let boxes: Vec<_> = zones.iter().map(|zone| Rect::enclosing(zone.iter().copied())).collect();
    let between = |(a, b): (&Rect, &Rect)| {
        let (low, high) = (a.min.max(b.min), a.max.min(b.max));
        // It is below 0 on an axis where they overlap.
        let apart = low - high;
        let faces = apart.min_element() < 0.0 && (0.0..widest).contains(&apart.max_element());
        faces.then(|| Rect::enclosing([low, high]))
    };
    let pairs =
        boxes.iter().enumerate().flat_map(|(at, a)| boxes[..at].iter().map(move |b| (a, b)));
    pairs.filter_map(between).collect()
}
