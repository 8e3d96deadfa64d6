use rig_core::{
    Aim, Area, BetweenZones, Blend, Ease,
    EventKind::{BadInput, ZoneEnter, ZoneExit},
    Id, Needs, Rect, Rig, Setup, Shot, Smooth, Subject, Vec2, Zone, Zoom,
};

use crate::support::*;

fn level(zones: impl IntoIterator<Item = Zone>) -> Setup {
    let room = Shot::new().aim(Aim::zone()).zoom(Zoom::zone());
    let setup = Setup::new()
        .shot("base", fixed(18.0))
        .shot("room", room)
        .shot("close", fixed(9.0))
        .start("base");
    zones.into_iter().fold(setup, Setup::zone)
}

fn strip(name: &'static str, from: f32, to: f32) -> Zone {
    Zone::new(name, Rect::new(from..to, -9.0..9.0)).shot("room")
}

/// The zone in play after each of these steps, or "" for none.
fn walk(rig: &mut Rig, steps: &[&[f32]]) -> Vec<String> {
    let step = |xs: &&[f32]| {
        rig.step(DT, at_x(xs));
        rig.zone().map_or(String::new(), |zone| zone.to_string())
    };
    steps.iter().map(step).collect()
}

#[test]
fn the_highest_priority_wins_and_then_the_latest_entered() {
    let zones = [
        strip("hall", 0.0, 100.0),
        strip("vault", 20.0, 40.0).priority(1),
        strip("annex", 90.0, 120.0),
    ];
    let path: [&[f32]; 7] = [&[-5.0], &[5.0], &[30.0], &[50.0], &[95.0], &[110.0], &[95.0]];
    assert_eq!(
        walk(&mut rig(level(zones.clone())), &path),
        ["", "hall", "vault", "hall", "annex", "annex", "hall"]
    );
    assert_eq!(
        walk(&mut rig(level(zones)), &[&[95.0]]),
        ["hall"],
        "entered together, the first listed wins"
    );
}

#[test]
fn standing_on_a_border_does_not_flicker() {
    let mut rig = rig(level([
        strip("west", 0.0, 10.0),
        strip("east", 10.0, 20.0),
        strip("post", 9.9, 9.95).priority(-1),
    ]));
    assert_eq!(walk(&mut rig, &[&[5.0], &[10.1]]), ["west", "east"]);
    for _ in 0..20 {
        assert_eq!(walk(&mut rig, &[&[9.8], &[10.2]]), ["east", "east"]);
    }
    assert_eq!(walk(&mut rig, &[&[9.7], &[-0.2], &[-0.3], &[-0.1]]), ["west", "west", "", ""]);
}

#[test]
fn circles_and_concave_polygons_hold_what_they_should() {
    let corners = [[0.0, 0.0], [10.0, 0.0], [10.0, 4.0], [4.0, 4.0], [4.0, 10.0], [0.0, 10.0]];
    let zones =
        [Zone::new("l", Area::polygon(corners)), Zone::new("o", Area::circle([20.0, 0.0], 5.0))];
    let cases =
        [([2.0, 8.0], 1), ([8.0, 8.0], 0), ([10.0, 2.0], 1), ([23.0, 4.0], 1), ([24.0, 4.0], 0)];
    for (point, entries) in cases {
        let mut rig = rig(level(zones.clone()));
        rig.step(DT, one(point));
        assert_eq!(who(&rig, ZoneEnter).len(), entries, "at {point:?}");
        assert_eq!(rig.zone(), None, "a zone with no shot only raises events");
    }
}

#[test]
fn a_zone_can_need_everyone_it_watches() {
    let mut rig = rig(level([strip("lift", 0.0, 10.0).needs(Needs::All)]));
    assert_eq!(
        walk(&mut rig, &[&[5.0, 15.0], &[5.0, 6.0], &[5.0, 15.0], &[5.0]]),
        ["", "lift", "", "lift"]
    );
    assert_eq!(walk(&mut rig, &[&[]]), [""]);
    assert_eq!(who(&rig, ZoneExit), [0]);
}

#[test]
fn a_shot_aims_at_fits_and_is_confined_to_its_zone() {
    shows(rig(level([strip("a", 40.0, 104.0)])).step(DT, at_x(&[41.0])), [72.0, 0.0], 36.0);
    let cupboard = Zone::new("b", Rect::new(0.0..4.0, -1.0..2.0)).shot("room");
    shows(rig(level([cupboard])).step(DT, at_x(&[1.0])), [2.0, 0.5], 3.0);
    let confined = strip("c", 40.0, 104.0).shot("close").set(Shot::new().bounds_of_zone());
    shows(rig(level([confined])).step(DT, one([41.0, 8.0])), [48.0, 4.5], 9.0);
}

#[test]
fn a_change_of_zone_blends_even_with_the_same_shot() {
    let east = strip("east", 32.0, 64.0).blend(Blend::over(1.0).ease(Ease::Linear));
    let mut rig = rig(level([strip("west", 0.0, 32.0).set(Shot::new().keep(false)), east]));
    rig.step(DT, at_x(&[31.99]));
    shows(rig.step(DT, at_x(&[32.0])), [16.0, 0.0], 18.0);
    shows(wait(&mut rig, 0.25, &at_x(&[32.0])), [24.0, 0.0], 18.0);
    shows(wait(&mut rig, 0.75, &at_x(&[32.0])), [48.0, 0.0], 18.0);
}

#[test]
fn a_zone_s_blend_starts_as_its_border_is_crossed() {
    let east = strip("east", 32.0, 64.0).blend(Blend::over(1.0).ease(Ease::Linear));
    let zones = [strip("west", 0.0, 32.0), east].map(|it| it.set(Shot::new().keep(false)));
    let mut rig = rig(level(zones));
    rig.step(DT, at_x(&[29.0]));
    // The border is three quarters of the way, so a quarter of the second is left.
    let view = rig.step(1.0, at_x(&[33.0]));
    assert!((view.center.x - 24.0).abs() < 0.01, "{view:?}");
}

#[test]
fn the_most_particular_blend_is_used() {
    let frames = |setup: Setup, zone: Zone| {
        let mut rig = rig(setup.zone(zone));
        rig.step(DT, at_x(&[-5.0]));
        let blending = |_: &i32| {
            rig.step(0.1, at_x(&[5.0]));
            rig.explain().leaving.is_some()
        };
        (0..99).take_while(blending).count()
    };
    let zone = || strip("a", 0.0, 10.0).shot("close");
    let setup = level([]).blend(0.2);
    assert_eq!(frames(setup.clone(), zone()), 2);
    let setup = setup.shot("close", fixed(9.0).blend(0.3));
    assert_eq!(frames(setup.clone(), zone()), 3);
    let setup = setup.blend_between("base", "close", 0.4);
    assert_eq!(frames(setup.clone(), zone()), 4);
    assert_eq!(frames(setup, zone().blend(0.7)), 7);
}

#[test]
fn outside_every_zone_the_last_can_hold_until_the_base_shot_changes() {
    let mut rig = rig(level([strip("a", 0.0, 10.0)]).between_zones(BetweenZones::Hold));
    assert_eq!(walk(&mut rig, &[&[-5.0], &[5.0], &[50.0]]), ["", "a", "a"]);
    rig.use_shot("close", None).unwrap();
    assert_eq!(walk(&mut rig, &[&[50.0]]), [""]);
}

#[test]
fn an_attached_zone_moves_with_each_carrier_and_frames_it() {
    let group = Shot::new().subjects("hero").smooth(Smooth::none());
    let duel = Zone::new("duel", Rect::new(-5.0..5.0, -4.0..4.0)).attach("enemy").shot("group");
    let mut rig =
        rig(level([duel.set(Shot::new().zoom(Zoom::default().min_height(8.0)))])
            .shot("group", group));
    let cast = |xs: &[f32]| {
        at_x(xs)
            .into_iter()
            .zip(["hero", "enemy", "enemy"])
            .map(|(s, tags)| s.with_tags(tags))
            .collect::<Vec<_>>()
    };
    rig.step(DT, cast(&[0.0, 30.0, 90.0]));
    assert!(rig.zone().is_none() && who(&rig, ZoneEnter).is_empty());
    shows(wait(&mut rig, 1.0, &cast(&[0.0, 4.0, 90.0])), [2.0, 0.0], 8.0);
    rig.step(DT, cast(&[0.0, 30.0, -3.0]));
    let carriers: Vec<_> =
        rig.events().iter().map(|event| (event.kind, event.data.get("carrier").cloned())).collect();
    assert_eq!(
        carriers,
        [(ZoneExit, Some(Id::new(1).into())), (ZoneEnter, Some(Id::new(2).into()))]
    );
    shows(wait(&mut rig, 1.0, &cast(&[0.0, 30.0, -3.0])), [-1.5, 0.0], 8.0);
    shows(wait(&mut rig, 1.0, &cast(&[0.0])), [0.0, 0.0], 18.0);
}

#[test]
fn zones_are_switched_added_and_removed_in_play_and_that_survives_a_reload() {
    let setup = level([strip("a", 0.0, 10.0)]);
    let mut rig = rig(setup.clone());
    assert_eq!(walk(&mut rig, &[&[5.0]]), ["a"]);
    rig.reload(setup.clone(), 0.5).unwrap();
    assert_eq!(walk(&mut rig, &[&[5.0]]), ["a"]);
    assert_eq!(rig.events(), []);

    rig.enable_zone("a", false).unwrap();
    assert_eq!((walk(&mut rig, &[&[5.0]]), who(&rig, ZoneExit)), (vec![String::new()], vec![0]));
    rig.add_zone(strip("b", 4.0, 6.0).priority(-1)).unwrap();
    rig.reload(setup, 0.5).unwrap();
    assert_eq!(walk(&mut rig, &[&[5.0]]), ["b"]);
    assert!(rig.remove_zone("b") && !rig.remove_zone("b") && rig.enable_zone("b", true).is_err());
    assert_eq!((walk(&mut rig, &[&[5.0]]), who(&rig, ZoneExit)), (vec![String::new()], vec![0]));
}

#[test]
fn a_lock_overrides_the_zones() {
    let mut rig = rig(level([strip("arena", 0.0, 32.0), strip("exit", 32.0, 64.0).priority(9)]));
    walk(&mut rig, &[&[5.0]]);
    rig.lock();
    assert_eq!(walk(&mut rig, &[&[40.0]]), ["arena"]);
    assert_eq!(who(&rig, ZoneEnter), [0], "its events go on");
    rig.lock_shot("close", Blend::AT_ONCE).unwrap();
    shows(rig.step(DT, at_x(&[40.0])), [40.0, 0.0], 9.0);
    rig.lock_zone("arena", None).unwrap();
    assert_eq!(walk(&mut rig, &[&[40.0]]), ["arena"]);
    rig.unlock(None).unwrap();
    assert_eq!(walk(&mut rig, &[&[40.0]]), ["exit"]);
}

#[test]
fn zones_move_with_an_origin_shift_whenever_they_were_added() {
    let mut rig = rig(level([strip("listed", 0.0, 32.0)]));
    rig.shift_origin([-1000.0, 0.0]);
    rig.add_zone(strip("added", 0.0, 32.0)).unwrap();
    rig.shift_origin([-1000.0, 0.0]);
    shows(rig.step(DT, at_x(&[-1990.0])), [-1984.0, 0.0], 18.0);
    assert_eq!(walk(&mut rig, &[&[-990.0], &[10.0]]), ["added", ""]);
}

#[test]
fn a_hosted_zone_follows_its_host_and_a_bad_one_is_reported_once() {
    let mut rig = rig(level([]));
    let (lift, broken) = (strip("lift", -16.0, 16.0), strip("broken", f32::NAN, 1.0));
    for (x, reports) in [(0.0, 1), (1.0, 0)] {
        rig.host_zones([
            (Id::new(7), &lift, Vec2::new(100.0 + x, 0.0)),
            (Id::new(8), &broken, Vec2::ZERO),
        ]);
        rig.cut();
        shows(rig.step(DT, [Subject::new(0, [95.0, 0.0])]), [100.0 + x, 0.0], 18.0);
        assert_eq!(who(&rig, BadInput).len(), reports);
    }
    rig.host_zones([] as [(Id, Zone, Vec2); 0]);
    assert_eq!((walk(&mut rig, &[&[95.0]]), who(&rig, ZoneExit)), (vec![String::new()], vec![0]));
}

#[test]
fn too_many_zones_are_refused_by_the_limit() {
    let zones = (0..100_001).map(|n| Zone::new(n.to_string(), Rect::new(0.0..1.0, 0.0..1.0)));
    assert_eq!(
        Rig::new(level(zones)).unwrap_err().to_string(),
        "zones: expected at most the limit of 100,000, got 100001"
    );
}

#[test]
fn a_zone_keeps_the_camera_while_its_subject_lingers() {
    let mut rig = rig(level([strip("a", 0.0, 10.0)]));
    rig.step(DT, [Subject::new(0, [5.0, 0.0]).with_linger(1.0)]);
    wait(&mut rig, 0.9, &[]);
    assert_eq!(walk(&mut rig, &[&[]]), ["a"]);
    wait(&mut rig, 0.1, &[]);
    assert_eq!(walk(&mut rig, &[&[]]), [""]);
}

#[test]
fn a_shot_of_a_zone_with_no_middle_holds_still_while_nobody_is_there() {
    let hud = rig_core::Sides::new().left(0.2);
    let ahead = rig_core::Lookahead::new(0.0).offset_x(3.0);
    for shot in [fixed(10.0).hud(hud), fixed(10.0).lookahead(ahead)] {
        let corridor = Zone::new("corridor", Rect::new(.., -5.0..5.0));
        let mut rig = rig(Setup::from(shot.aim(Aim::zone())).zone(corridor));
        rig.lock_zone("corridor", None).unwrap();
        let before = wait(&mut rig, 1.0, &at_x(&[20.0]));
        shows(wait(&mut rig, 2.0, &[]), before.center.into(), 10.0);
    }
}
