//! Which players of a dynamic split share a view. They part when they do not fit, or when their
//! zones give them different shots or bounds.

use glam::DVec2;

use super::{
    Few, MOST_PLAYERS, Seat,
    spread::{Spread, spread},
};
use crate::{
    Wrap,
    camera::{Camera, Context, Limits},
    constraint::Walls,
    geometry::{Pose, Region},
    world::Track,
};

/// How many seconds ahead a wall between players is foreseen.
const PARTING: f32 = 0.5;

pub(super) struct Grouping {
    /// For each seat, the first seat that it is together with.
    pub groups: [usize; MOST_PLAYERS],
    /// Each player's place, in screens from the middle.
    pub spots: [DVec2; MOST_PLAYERS],
    /// If they have one shot, the height that it would have for them all. Else 0.
    pub shared_height: f64,
}

impl Grouping {
    pub(super) fn new(groups: [usize; MOST_PLAYERS]) -> Self {
        Self { groups, spots: Default::default(), shared_height: 0.0 }
    }

    /// The middle of a group's places, and the shared height.
    pub(super) fn anchor(&self, group: usize, count: usize) -> Pose {
        let members = (0..count).filter(|seat| self.groups[*seat] == group);
        let center = Region::enclosing(members.map(|seat| self.spots[seat])).center();
        Pose { center, height: self.shared_height, rotation: 0.0 }
    }
}

/// `context` is for the whole screen.
pub(super) fn group(seats: &mut [Seat], cameras: &[Camera], context: &Context) -> Grouping {
    let tracks: Few<&Track> =
        seats.iter().filter_map(|it| context.world.subjects.get(it.player?)).collect();
    if !context.config.wraps() {
        return group_tracks(seats, &tracks, cameras, context);
    }
    let unrolled = unroll(seats, &tracks, &context.config.setup.wrap);
    group_tracks(seats, &unrolled.iter().collect::<Few<_>>(), cameras, context)
}

/// The copies of the players that are closest together, in a world that wraps.
fn unroll(seats: &mut [Seat], tracks: &[&Track], wrap: &Wrap) -> Few<Track> {
    let given = |track: &Track| track.subject.position.as_dvec2();
    let first = tracks.first().map_or(DVec2::ZERO, |track| given(track));
    let place = |(seat, track): (&Seat, &&Track)| {
        wrap.near(given(track), first + seat.offset.unwrap_or_default())
    };
    let mut places: Few<DVec2> = seats.iter().zip(tracks).map(place).collect();
    let middle = wrap.short_way(&mut places, first, false);
    let unrolled = |(seat, track): (&mut Seat, &&Track)| {
        let (lap, mut copy) = (wrap.lap(given(track), middle), Track::clone(track));
        seat.offset = Some(given(track) + lap - first);
        copy.shift(lap);
        copy
    };
    seats.iter_mut().zip(tracks).map(unrolled).collect()
}

fn group_tracks(
    seats: &[Seat],
    tracks: &[&Track],
    cameras: &[Camera],
    context: &Context,
) -> Grouping {
    let wrap = &context.config.setup.wrap;
    let mut grouping = Grouping::new([0; MOST_PLAYERS]);
    let mut left: Few<usize> = (0..tracks.len()).collect();
    while let Some(&first) = left.first() {
        let shot = cameras[seats[first].camera].shot_for(&seats[first].selection, context);
        let limits = &shot.sample.limits;
        let is_member = |seat: &usize| is_alike(&seats[first], &seats[*seat], context);
        let members: Few<usize> = left.iter().copied().filter(is_member).collect();
        left.retain(|seat| !members.contains(seat));

        let were_apart = |a: usize, b: usize| seats[members[a]].group != seats[members[b]].group;
        let own: Few<&Track> = members.iter().map(|seat| tracks[*seat]).collect();
        // A grouping holds for the whole step, so it is that of the step's middle.
        let [Spread { cuts, .. }, Spread { spots, fill, .. }] =
            [0.5, 1.0].map(|at| lay_out((&own, at), (limits, wrap), limits.tallest(), were_apart));
        for (at, seat) in members.iter().enumerate() {
            let can_join = |earlier: &usize| {
                let is_with = |other: &usize| grouping.groups[members[*other]] == members[*earlier];
                let together = (0..at).filter(is_with).chain([at]).map(|it| own[it]);
                is_with(earlier)
                    && cuts[*earlier] == cuts[at]
                    && share_a_cell(together, limits, wrap)
            };
            grouping.groups[*seat] = (0..at).find(can_join).map_or(*seat, |it| members[it]);
        }
        if members.len() < tracks.len() {
            if first == 0 {
                let whole = Limits { bounds: context.config.bounds.region, ..limits.clone() };
                grouping.spots =
                    lay_out((tracks, 1.0), (&whole, wrap), limits.legal_height(0.0), |_, _| true)
                        .spots;
            }
        } else if limits.tallest().is_finite() {
            grouping.shared_height = limits.legal_height(limits.tallest() * fill);
            grouping.spots = spots.map(|spot| spot * (limits.tallest() / grouping.shared_height));
        }
    }
    grouping
}

fn lay_out(
    (tracks, fraction): (&[&Track], f32),
    (limits, wrap): (&Limits, &Wrap),
    height: f64,
    were_apart: impl Fn(usize, usize) -> bool,
) -> Spread {
    if tracks.is_empty() {
        return Spread::default();
    }
    let (turn, size) = (limits.lens.turn, limits.lens.clear_size(height));
    let position = |track: &&Track| {
        let place = wrap.near(track.position_at(fraction).as_dvec2(), limits.bounds.center());
        turn.to_view(limits.bounds.nearest(place))
    };
    let body = |track: &&Track| {
        turn.swept(track.subject.size.as_dvec2()) + 2.0 * f64::from(track.subject.padding)
    };
    let body = tracks.iter().map(body).fold(DVec2::ZERO, DVec2::max);
    // Where the view spans its bounds from wall to wall, it shows everyone, padded or not.
    let is_spanned = limits.bounds.size().cmple(limits.lens.shape * height * (1.0 + 1e-6))
        & glam::BVec2::splat(turn.is_upright());
    let fitting = DVec2::select(
        is_spanned,
        DVec2::INFINITY,
        (size - body - limits.padding.total()).max(size * 0.25),
    );
    spread(
        &tracks.iter().map(position).collect::<Few<_>>(),
        (size, fitting.min(size * 1e6)),
        were_apart,
    )
}

/// Whether two players' zones give them the same shot, with the same bounds.
fn is_alike(one: &Seat, other: &Seat, context: &Context) -> bool {
    let (one, other) = (&one.selection, &other.selection);
    one == other
        || one.shot == other.shot
            && ![one, other].into_iter().any(|it| context.config.depends_on_zone(it))
}

/// Whether any view could show them all, if it were large enough. A wall may stand between them.
fn share_a_cell<'a>(
    tracks: impl Iterator<Item = &'a Track> + Clone,
    Limits { space, bounds, .. }: &Limits,
    wrap: &Wrap,
) -> bool {
    // They part in time for a view to go round the corner with each.
    let places = |track: &Track| {
        let now = track.position_at(0.5);
        [now, now + track.filtered_velocity_at(0.5) * PARTING]
            .map(|it| wrap.near(it.as_dvec2(), bounds.center()))
    };
    let positions = tracks.flat_map(places).filter(|at| space.encloses(*at));
    let holds = |walls: Walls| {
        positions.clone().all(|at| walls.overhang(Region::around(at, DVec2::ZERO)) == 0.0)
    };
    !space.has_cells() || space.cells().map(|cell| space.walls(cell)).any(holds)
}
