use rig_core::{
    Aim, EventKind, Layout, Move, Pane, Pixels, Rect, Rig, Sequence, Setup, Shot, Split, Subject,
    Vec2, Zone, Zoom,
};

use crate::support::*;

fn area(pane: &Pane) -> f32 {
    let corners = pane.polygon();
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
}

fn split(layout: Layout) -> Setup {
    Setup::from(Shot::new().zoom(Zoom::fit().max_height(18.0)))
        .split(Split::new(rig_core::Select::everyone(), layout))
}

#[test]
fn fixed_layouts_tile_the_screen_and_each_pane_follows_its_player() {
    let cases: [(Layout, &[[f32; 4]]); 4] = [
        (Layout::Columns, &[[0.0, 0.0, 640.0, 720.0], [640.0, 0.0, 1280.0, 720.0]]),
        (Layout::Rows, &[[0.0, 0.0, 1280.0, 360.0], [0.0, 360.0, 1280.0, 720.0]]),
        (
            Layout::Grid,
            &[[0.0, 0.0, 1280.0, 360.0], [0.0, 360.0, 640.0, 720.0], [640.0, 360.0, 1280.0, 720.0]],
        ),
        (
            Layout::Grid,
            &[
                [0.0, 0.0, 640.0, 360.0],
                [640.0, 0.0, 1280.0, 360.0],
                [0.0, 360.0, 640.0, 720.0],
                [640.0, 360.0, 1280.0, 720.0],
            ],
        ),
    ];
    for (layout, viewports) in cases {
        let (mut rig, xs) = (rig(split(layout)), &[0.0, 100.0, 200.0, 300.0][..viewports.len()]);
        rig.step(DT, at_x(xs));
        assert!(who(&rig, EventKind::Lost).is_empty());
        assert_eq!(rig.panes().len(), viewports.len());
        for ((pane, viewport), x) in rig.panes().iter().zip(viewports).zip(xs) {
            assert_eq!(
                pane.viewport,
                Rect::new(viewport[0]..viewport[2], viewport[1]..viewport[3])
            );
            shows(pane.view, [*x, 0.0], 10.0);
            assert_eq!(pane.world_to_screen([*x, 0.0]), pane.viewport.center());
        }
    }
}

#[test]
fn a_fixed_pane_has_its_own_zones_and_takes_every_command() {
    let zone = Zone::new("vault", Rect::new(90.0..120.0, -9.0..9.0))
        .set(Shot::new().aim(Aim::zone()).keep(false));
    let (mut rig, pair) = (rig(split(Layout::Rows).zone(zone)), at_x(&[0.0, 100.0]));
    rig.step(DT, &pair);
    rig.set(&fixed(30.0), 0.5).unwrap();
    rig.set_bounds(Rect::new(-10.0.., ..)).unwrap();
    wait(&mut rig, 5.0, &pair);
    shows(rig.panes()[0].view, [-10.0 + 30.0 * 16.0 / 9.0, 0.0], 30.0);
    shows(rig.panes()[1].view, [105.0, 0.0], 30.0);

    rig.play(Sequence::new("scene").then(Move::to([50.0, 0.0]))).unwrap();
    wait(&mut rig, 0.5, &pair);
    assert_eq!(rig.panes().len(), 1);
    wait(&mut rig, 1.0, &pair[..1]);
    assert_eq!((rig.panes().len(), rig.panes()[0].player), (1, None));
}

/// Players who start together, go `reach` each in their own direction, and come back.
fn scatter(directions: &[[f32; 2]], t: f32) -> Vec<Subject> {
    let reach = 30.0 * (1.0 - (t.min(6.0) * std::f32::consts::TAU / 6.0).cos());
    (0..)
        .zip(directions)
        .map(|(id, towards)| Subject::new(id, Vec2::from(*towards) * reach))
        .collect()
}

fn view_of(rig: &Rig, player: usize) -> &Pane {
    rig.panes().get(player).unwrap_or(&rig.panes()[0])
}

#[test]
fn a_dynamic_split_parts_along_the_line_between_the_players_and_merges_again() {
    let mut rig = rig(split(Layout::Dynamic));
    play(
        &mut rig,
        60.0,
        9.0,
        |t| scatter(&[[-1.0, 0.0], [1.0, 0.0]], t),
        |t, rig| {
            let apart = rig.subject(1).unwrap().position.x * 2.0;
            if !(0.5..=8.0).contains(&t) {
                assert_eq!(rig.panes().len(), 1, "at {t}");
            } else if apart > 40.0 {
                assert_eq!(rig.panes().len(), 2, "at {t}");
                assert!(rig.panes()[0].polygon().iter().all(|corner| corner.x < 640.1));
                near(area(&rig.panes()[0]), 640.0 * 720.0, 100.0);
            }
        },
    );
}

#[test]
fn in_a_dynamic_split_every_player_is_in_their_own_pane_and_no_view_jumps() {
    let teams: [&[[f32; 2]]; 3] = [
        &[[-1.0, 0.3], [1.0, -0.6]],
        &[[-1.0, 0.0], [-0.95, 0.02], [0.2, 1.0]],
        &[[-1.0, -1.0], [1.0, -0.9], [0.7, 0.8], [0.0, 0.1]],
    ];
    let level = Rect::new(-62.0..62.0, -61.0..61.0);
    for team in teams {
        let fastest = |fps: f64| {
            let (mut last, mut fastest) = ([Vec2::ZERO; 4], 0.0f32);
            play(
                &mut rig(split(Layout::Dynamic).bounds(level)),
                fps,
                9.0,
                |t| scatter(team, t),
                |t, rig| {
                    near(rig.panes().iter().map(area).sum(), 1280.0 * 720.0, 10.0);
                    assert!(who(rig, EventKind::Lost).is_empty());
                    for (player, subject) in scatter(team, t).iter().enumerate() {
                        let (pane, seen) = (view_of(rig, player), view_of(rig, player).view.rect());
                        assert!(pane.shows(subject.position), "{player} of {team:?} at {t}");
                        assert!(level.contains(seen.min + 1e-3) && level.contains(seen.max - 1e-3));
                        fastest = fastest.max(
                            std::mem::replace(&mut last[player], pane.view.center)
                                .distance(pane.view.center),
                        );
                    }
                },
            );
            fastest * fps as f32
        };
        let (slow, fast) = (fastest(60.0), fastest(960.0));
        assert!(fast < 1.2 * slow, "{team:?}: {slow} at 60 fps, {fast} at 960");
    }
}

#[test]
fn a_player_in_a_pane_of_their_own_is_explained_as_kept() {
    let mut rig = rig(split(Layout::Dynamic));
    rig.step(DT, at_x(&[0.0, 500.0]));
    assert!(rig.explain().subjects.iter().all(|standing| standing.kept && !standing.lost));
}

#[test]
fn a_player_too_large_for_their_pane_is_lost_once_and_found_again() {
    for layout in [Layout::Dynamic, Layout::Columns] {
        let (mut rig, mut pair) = (rig(split(layout)), at_x(&[0.0, 500.0]));
        pair[1].size.y = 30.0;
        rig.step(DT, &pair);
        assert_eq!(who(&rig, EventKind::Lost), [1], "{layout:?}");
        rig.step(DT, &pair);
        assert!(who(&rig, EventKind::Lost).is_empty());
        assert!(rig.explain().subjects[1].lost && !rig.explain().subjects[0].lost);

        pair[1].size.y = 1.0;
        rig.step(DT, &pair);
        assert_eq!(who(&rig, EventKind::Found), [1], "{layout:?}");
    }
}

#[test]
fn the_panes_of_a_dynamic_split_are_snapped_to_pixels() {
    let mut rig = rig(split(Layout::Dynamic).pixels(Pixels::new(0.125)));
    wait(&mut rig, 1.0, &at_x(&[0.03, 500.07]));
    assert_eq!(rig.panes().len(), 2);
    for Pane { view, .. } in rig.panes() {
        let edge = view.rect().min / 0.125;
        assert!(edge.abs_diff_eq(edge.round(), 1e-2), "{edge}");
        assert!(view.remainder.x != 0.0 && view.remainder.x.abs() <= 0.125);
    }
}

#[test]
fn players_far_apart_stand_alike_in_their_panes_whatever_they_weigh() {
    let (mut rig, mut pair) = (rig(split(Layout::Dynamic)), at_x(&[0.0, 500.0]));
    pair[0].weight = 5.0;
    wait(&mut rig, 5.0, &pair);
    // They span 0.55 of the screen's width, about its middle.
    for (player, x) in [(0, 640.0 - 352.0), (1, 640.0 + 352.0)] {
        near(rig.panes()[player].world_to_screen(pair[player].position).x, x, 0.1);
    }
}

#[test]
fn a_pane_gives_what_a_renderer_needs() {
    let mut rig = rig(split(Layout::Grid));
    rig.step(DT, at_x(&[0.0, 100.0, 200.0]));
    // The third is in the bottom right quarter, 10 units high.
    let pane = rig.panes()[2];
    assert_eq!(pane.screen_to_world([960.0, 360.0]), Vec2::new(200.0, 5.0));
    let clip = pane.matrix().transform_point3([200.0, -5.0, 0.0].into()).truncate();
    assert!(clip.abs_diff_eq(Vec2::new(0.5, -1.0), 1e-5), "{clip}");
    assert!(pane.covers([700.0, 400.0]) && !pane.covers([600.0, 400.0]));

    let ends: Vec<_> = rig.borders().map(|border| border.ends.map(<[f32; 2]>::from)).collect();
    let expected = [
        [[640.0, 360.0], [0.0, 360.0]],
        [[1280.0, 360.0], [640.0, 360.0]],
        [[640.0, 360.0], [640.0, 720.0]],
    ];
    assert_eq!(ends, expected);
}

#[test]
fn a_dynamic_border_measures_what_is_cut_out_and_partners_have_none() {
    let mut rig = rig(split(Layout::Dynamic));
    rig.step(DT, at_x(&[0.0, 1.0, 500.0]));
    let borders: Vec<_> = rig.borders().collect();
    // 500 units at 40 pixels each are drawn in 0.55 of the screen's width.
    assert_eq!(borders.len(), 1);
    near(borders[0].gap, 500.0 * 40.0 - 0.55 * 1280.0, 0.1);
}

#[test]
fn a_player_who_is_gone_keeps_their_pane_while_they_linger() {
    for layout in [Layout::Dynamic, Layout::Columns] {
        let (mut rig, mut pair) = (rig(split(layout)), at_x(&[0.0, 500.0]));
        pair[1].linger = 2.0;
        rig.step(DT, &pair);
        wait(&mut rig, 1.9, &pair[..1]);
        assert!(rig.panes()[1].shows([500.0, 0.0]), "{layout:?}");
        wait(&mut rig, 0.2, &pair[..1]);
        assert_eq!(rig.panes().len(), 1, "{layout:?}");
    }
}

#[test]
fn a_narrower_screen_does_not_drop_a_player_from_a_dynamic_pane() {
    let (mut rig, pair) = (rig(split(Layout::Dynamic)), at_x(&[-40.0, 40.0]));
    rig.step(DT, &pair);
    rig.resize([720.0, 1280.0]);
    rig.step(DT, &pair);
    assert!(rig.panes()[0].shows(pair[0].position) && rig.panes()[1].shows(pair[1].position));
}

#[test]
fn a_dynamic_split_that_is_switched_back_on_starts_from_the_shared_view() {
    for between in [None, Some(Layout::Grid)] {
        let (mut rig, everyone) = (rig(split(Layout::Dynamic)), rig_core::Select::everyone);
        wait(&mut rig, 1.0, &at_x(&[0.0, 500.0]));
        rig.set_split(between.map(|layout| Split::new(everyone(), layout)));
        let mut together = at_x(&[999.0, 1001.0]);
        together.iter_mut().for_each(|player| player.teleported = true);
        rig.step(DT, &together);
        wait(&mut rig, 8.0, &at_x(&[999.0, 1001.0]));

        rig.set_split(Split::new(everyone(), Layout::Dynamic));
        // A fixed layout's panes take half a second to merge.
        wait(&mut rig, if between.is_some() { 3.0 } else { DT }, &at_x(&[999.0, 1001.0]));
        assert_eq!(rig.panes().len(), 1, "after {between:?}");
        shows(rig.panes()[0].view, [1000.0, 0.0], 10.0);
    }
}
