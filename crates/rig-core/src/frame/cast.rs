//! Each subject's part in a shot: whether it is in it, and how much it counts.

use alloc::vec::Vec;

use crate::{
    Keep,
    scene::Scene,
    setup::{AimBy, Dial, Recipe},
    track::{Restless, Role, Track},
};

/// Selects the shot's subjects and readies them for a director to weigh.
/// `recast` says that the shot's selections have changed.
#[inline]
pub(crate) fn select(
    tracks: &mut [Track],
    restless: &Restless,
    seat: usize,
    recipe: &Recipe,
    recast: bool,
) {
    restless.each(tracks, |track| {
        let present = track.is_present();
        let role = &mut track.roles[seat];
        if recast || track.retagged {
            role.framed =
                recipe.subjects.matches(&track.subject) || recipe.carrier == Some(track.subject.id);
            role.keepable = match &recipe.keep {
                Keep::All | Keep::Leaders(_) => role.framed,
                Keep::Nobody => false,
                Keep::Only(subjects) => subjects.matches(&track.subject),
            };
        }
        role.offset_from = role.offset.take();
        // A lingering place keeps the weight that the director last gave it.
        if present {
            role.scale = 1.0;
        }
    });
}

/// Fixes the weights for this step, and marks those whom the shot would like to keep.
#[inline]
pub(crate) fn settle(tracks: &mut [Track], restless: &Restless, seat: usize, scene: &Scene) {
    // A value that changes faster than this, relative to its size, has jumped. It then counts as a
    // decision, which the goal fades in. A slower change is followed through the step.
    let smooth_change = 8.0 * scene.dt as f32;
    restless.each(tracks, |track| {
        let (present, appeared) = (track.is_present(), track.appeared);
        let role = &mut track.roles[seat];
        let (last, weight) = (role.weight[1], track.subject.weight * role.scale);
        let jumped = (weight - last).abs() > smooth_change * weight.max(last).max(1.0);
        role.weight = [if jumped || appeared || last == 0.0 { weight } else { last }, weight];
        if let (Some(from), Some(to)) = (role.offset_from, role.offset) {
            let size = from.length().max(to.length()).max(scene.unit as f32);
            role.offset_from =
                role.offset_from.filter(|_| from.distance(to) <= smooth_change * size);
        }
        role.place = 1.0;
        role.kept = role.keepable && present && weight > 0.0;
        role.given_up = false;
    });
}

/// Shares out the places by progress, and keeps only the leaders if the shot says so.
pub(crate) fn rank(tracks: &mut [Track], seat: usize, recipe: &Recipe, order: &mut Vec<u32>) {
    let ranks =
        |track: &Track, role: &Role| role.framed && role.weight[1] > 0.0 && track.is_present();
    order.clear();
    order.extend(
        (0..).zip(&*tracks).filter(|(_, t)| ranks(t, &t.roles[seat])).map(|(slot, _)| slot),
    );
    // Adding zero makes -0 level with 0.
    let progress = |tracks: &[Track], slot: u32| tracks[slot as usize].subject.progress + 0.0;
    order.sort_unstable_by(|a, b| {
        let id = |slot: &u32| tracks[*slot as usize].subject.id;
        progress(tracks, *b).total_cmp(&progress(tracks, *a)).then(id(a).cmp(&id(b)))
    });

    if let Keep::Leaders(count) = recipe.keep {
        for slot in order.iter().skip(count as usize) {
            tracks[*slot as usize].roles[seat].kept = false;
        }
    }
    if recipe.aim != AimBy::Rank || order.is_empty() {
        return;
    }
    tracks.iter_mut().for_each(|track| track.roles[seat].place = 0.0);
    let mut rest = &order[..];
    while let Some(first) = rest.first() {
        let level =
            rest.partition_point(|slot| progress(tracks, *slot) == progress(tracks, *first));
        // The places of `level` subjects are worth `best`, `best - 1`, and so on.
        let (best, sharing) = (rest.len() as f64, level as f64);
        let bonus =
            if rest.len() == order.len() { best * (recipe[Dial::Leader] - 1.0) } else { 0.0 };
        let share = best - (sharing - 1.0) / 2.0 + bonus / sharing;
        for slot in &rest[..level] {
            tracks[*slot as usize].roles[seat].place = share as f32;
        }
        rest = &rest[level..];
    }
}
