//! Whom a shot can keep, and whom it must give up.

use alloc::vec::Vec;

use super::Limits;
use crate::{frame::Survey, geometry::Extent, scene::Scene, track::Track};

/// Whether one legal view can show all of `extent`.
#[inline]
fn fits(extent: Extent, limits: &Limits) -> bool {
    // An exact fit must not be undone by rounding.
    let tallest = limits.tallest() * (1.0 + 1e-6);
    extent.region().is_none_or(|region| region.size().cmple(limits.lens.clear_size(tallest)).all())
}

/// Whether a `survey` of the step's end shows that [`narrow`] would change nothing.
#[inline]
pub(crate) fn is_easy(survey: &Survey, limits: &Limits, scene: &Scene) -> bool {
    scene.outline.is_none()
        && limits.extent.encloses(survey.kept_centers)
        && fits(survey.held.whole.union(survey.awaited.whole), limits)
}

/// Narrows those marked as kept in `seat` to as many as one legal view can show. Returns whether
/// that left anyone out.
pub(crate) fn narrow(
    tracks: &mut [Track],
    seat: usize,
    (limits, scene): (&Limits, &Scene),
    order: &mut Vec<u32>,
) -> bool {
    let outline = |track: &Track| limits.visible_part(track.outline_at(1.0));
    let fits = |extent: Extent| fits(extent, limits);

    let (mut everyone, mut narrowed) = (Extent::EMPTY, false);
    for track in tracks.iter_mut().filter(|track| track.roles[seat].kept) {
        if limits.admits(track.subject.position, scene) {
            everyone.include(outline(track));
        } else {
            (track.roles[seat].kept, narrowed) = (false, true);
        }
    }
    if fits(everyone) {
        return narrowed;
    }

    order.clear();
    for (slot, track) in (0..).zip(tracks.iter_mut()).filter(|(_, track)| track.roles[seat].kept) {
        // Giving others up cannot help one who is too large to be shown even alone.
        if fits(outline(track)) {
            order.push(slot);
        }
        (track.roles[seat].kept, track.roles[seat].given_up) = (false, true);
    }
    let weight = |tracks: &[Track], slot: &u32| {
        let role = &tracks[*slot as usize].roles[seat];
        if role.framed { role.pull() } else { role.weight[1] }
    };
    order.sort_unstable_by(|a, b| weight(tracks, b).total_cmp(&weight(tracks, a)));

    let (mut shown, mut keeping) = (Extent::EMPTY, 0);
    for equals in order.chunk_by(|a, b| weight(tracks, a) == weight(tracks, b)) {
        equals.iter().for_each(|slot| shown.include(outline(&tracks[*slot as usize])));
        if !fits(shown) {
            break;
        }
        keeping += equals.len();
    }
    for slot in &order[..keeping] {
        let role = &mut tracks[*slot as usize].roles[seat];
        (role.kept, role.given_up) = (true, false);
    }
    true
}
