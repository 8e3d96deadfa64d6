//! Random zones, sequences and shakes.

use fastrand::Rng;
use rig_core::{Area, Ease, Impulse, Move, Needs, Rect, Sequence, Vec2, Waypoint, Zone};

use super::{draw::Draw, show::SHOTS};

pub(super) const ZONES: [&str; 3] = ["north", "south", "east"];

pub(super) fn zone(rng: &mut Rng, name: &'static str) -> Zone {
    let attached = rng.chance(0.25);
    let (center, size) =
        (if attached { Vec2::ZERO } else { rng.vector(25.0) }, rng.vector(25.0).abs() + 12.0);
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.0, 0.0], [0.5, 0.5], [-0.5, 0.5]]
        .map(|at| center + size * Vec2::from(at));
    let area = rng.pick(&[
        Rect::around(center, size).into(),
        Area::circle(center, size.x / 2.0),
        Area::polygon(corners),
    ]);
    let zone =
        Zone::new(name, area).shot(rng.pick(&SHOTS)).priority(rng.u8(..2)).blend(rng.blend());
    let zone = zone.watch(rng.pick(&["red", "blue"])).needs(rng.pick(&[
        Needs::Any,
        Needs::Any,
        Needs::All,
    ]));
    // A fork leaves the rest of each seed's show as it is.
    let mut door = rng.clone().fork();
    let mut seconds = || if door.chance(0.3) { door.between(0.05, 0.6) } else { 0.0 };
    let zone = zone.dwell(seconds()).lead(seconds());
    if attached { zone.attach("blue") } else { zone }
}

pub(super) fn impulse(rng: &mut Rng) -> Impulse {
    Impulse::new(rng.vector(3.0)).at(rng.vector(20.0), 80.0).over(rng.between(0.2, 0.8))
}

fn travel(rng: &mut Rng) -> Move {
    let points = [rng.vector(30.0), rng.vector(30.0), rng.vector(30.0)];
    let mut rng = rng.clone().fork();
    let (is_timed, has_heights) = (rng.chance(0.3), rng.chance(0.3));
    Move::travel_through(points.map(|point| {
        let point = Waypoint::new(point);
        let point = if is_timed { point.over(rng.between(0.3, 0.8)) } else { point };
        if has_heights && rng.bool() { point.height(rng.between(8.0, 40.0)) } else { point }
    }))
}

pub(super) fn sequence(rng: &mut Rng) -> Sequence {
    let mut sequence = Sequence::new("scene");
    for _ in 0..rng.u8(1..5) {
        let moves = [
            Move::to(rng.vector(40.0)).height(rng.between(8.0, 40.0)),
            Move::to(rng.vector(40.0)),
            Move::to_subject(rng.u64(..3)).offset(rng.clone().vector(0.5)),
            travel(rng),
            Move::follow(rng.pick(&SHOTS)),
            Move::zoom(rng.between(8.0, 40.0)),
            Move::rotate(rng.between(-1.5, 1.5)),
            Move::hand_back(),
            Move::shake(rng.f32()),
            Move::wait(1.0),
        ];
        let next = rng.pick(&moves).over(rng.between(0.2, 1.2)).ease(rng.pick(&[
            Ease::Linear,
            Ease::InOut,
            Ease::Out,
        ]));
        let swings = rng.clone().fork().fork().chance(0.25);
        let next = if swings { next.ease(Ease::InOutBack) } else { next };
        let has_a_way = format!("{next:?}").contains("Go(");
        let next =
            if has_a_way && rng.clone().fork().chance(0.2) { next.speed(40.0) } else { next };
        let next = if has_a_way && rng.clone().chance(0.4) { next.flow(0.15) } else { next };
        sequence = sequence.then(if rng.chance(0.2) { next.and_next() } else { next });
    }
    sequence
}
