//! A pane is a whole camera.

use rig_core::{
    Cast, Director, Id, Impulse, Layout, Rect, Rig, Select, Setup, Shot, Split, Subject, Vec2,
    View, Zone, Zoom,
};

use crate::support::*;

const LAYOUTS: [Layout; 2] = [Layout::Dynamic, Layout::Columns];

fn split(layout: Layout) -> Setup {
    Setup::from(fixed(18.0)).split(Split::new(Select::everyone(), layout))
}

fn view_of(rig: &Rig, player: usize) -> View {
    rig.panes().get(player).unwrap_or(&rig.panes()[0]).view
}

#[test]
fn panes_go_by_number_and_then_by_name() {
    let names = ["zoe", "10", "abe", "9"];
    let players: Vec<Subject> = names
        .into_iter()
        .zip(0u8..)
        .map(|(it, n)| Subject::named(it, [f32::from(n) * 99.0, 0.0]))
        .collect();
    for layout in LAYOUTS {
        let mut rig = rig(split(layout));
        rig.step(DT, &players);
        let order: Vec<Id> = rig.panes().iter().filter_map(|pane| pane.player).collect();
        assert_eq!(order, ["9", "10", "abe", "zoe"].map(Id::named), "{layout:?}");
    }
}

#[test]
fn an_impulse_is_measured_from_each_pane() {
    for layout in LAYOUTS {
        let (mut rig, pair) = (rig(split(layout)), at_x(&[0.0, 500.0]));
        wait(&mut rig, 1.0, &pair);
        // Half of the radius away, it is half as strong. It peaks a sixth of the way through.
        let middle = rig.panes()[1].screen_to_world([960.0, 360.0]);
        rig.impulse(Impulse::new([0.0, 1.0]).at(middle + Vec2::X * 50.0, 100.0).over(0.6));
        wait(&mut rig, 0.1, &pair);
        near(view_of(&rig, 0).center.y, 0.0, 1e-6);
        near(view_of(&rig, 1).center.y, 0.5, 0.01);
    }
}

#[test]
fn each_pane_has_its_own_zone_s_height_and_rotation() {
    for layout in LAYOUTS {
        let zone = Zone::new("tilt", Rect::new(400.0..600.0, ..)).set(fixed(12.0).rotation(0.5));
        let mut rig = rig(split(layout).zone(zone));
        wait(&mut rig, 3.0, &at_x(&[0.0, 500.0]));
        for (player, height, rotation) in [(0, 18.0, 0.0), (1, 12.0, 0.5)] {
            near(view_of(&rig, player).height, height, 1e-3);
            near(view_of(&rig, player).rotation, rotation, 1e-3);
        }
    }
}

/// Two rooms, each exactly a screen, with a door at x = 0.
fn two_rooms() -> Rig {
    let room = |name, x| Zone::new(name, Rect::new(x, -9.0..9.0)).set(Shot::new().bounds_of_zone());
    rig(split(Layout::Dynamic).zone(room("west", -32.0..0.0)).zone(room("east", 0.0..32.0)))
}

#[test]
fn two_players_in_two_rooms_each_see_their_own_though_one_view_could_show_both() {
    let (mut rig, pair) = (two_rooms(), at_x(&[-10.0, 10.0]));
    wait(&mut rig, 3.0, &pair);
    assert_eq!(rig.panes().len(), 2);
    for (player, room, x) in [(0, "west", -16.0), (1, "east", 16.0)] {
        assert_eq!(rig.pane_shot(player).unwrap().1.unwrap().as_str(), room);
        let pane = rig.panes()[player];
        assert!(pane.shows(pair[player].position), "{room}");
        for pixel in pane.polygon() {
            near(pane.screen_to_world(*pixel).x, x, 16.001);
        }
    }
}

#[test]
fn the_screen_merges_without_a_jump_when_they_meet() {
    // A jump is a move in one frame that does not shrink with the frame.
    let top_speed = |fps: f64| {
        let (mut rig, mut seen) = (two_rooms(), Vec::new());
        let visit = |t: f32| at_x(&[-20.0, 20.0 - 8.0 * t.min(4.0)]);
        play(&mut rig, fps, 8.0, visit, |t, rig| {
            assert!(t == 0.0 || !rig.was_cut(), "at {t}");
            seen.push([0, 1].map(|player| view_of(rig, player).center));
        });
        assert_eq!(rig.panes().len(), 1);
        shows(rig.view(), [-16.0, 0.0], 18.0);
        let moves = seen.windows(2).flat_map(|it| [0, 1].map(|n| it[0][n].distance(it[1][n])));
        moves.fold(0.0, f32::max) * fps as f32
    };
    let (slow, fast) = (top_speed(60.0), top_speed(960.0));
    assert!(fast < 1.2 * slow, "{slow} units a second at 60 fps, {fast} at 960");
}

#[test]
fn a_pane_s_blend_into_a_room_that_has_a_player_starts_at_the_door() {
    // At 10 fps, one frame takes the walker through the door and out of the old room's margin.
    let visit = |t: f32| at_x(&[-20.0, 8.1 - 8.0 * t]);
    let [slow, fast] = [10.0, 240.0].map(|fps| {
        let mut rig = two_rooms();
        play(&mut rig, fps, 1.2, visit, |_, _| {});
        view_of(&rig, 1).center.x
    });
    assert!(fast < 12.0, "{fast}");
    near(slow, fast, 0.01 * 18.0);
}

#[test]
fn a_pane_that_turns_back_at_a_door_does_not_lurch_for_a_player_whom_it_sweeps_past() {
    // One steps into the east room for 0.2 s. As the blend turns back, the other is just in its view.
    let room =
        |name, x| Zone::new(name, Rect::new(x, -20.0..20.0)).set(Shot::new().bounds_of_zone());
    let shot = Shot::new().zoom(Zoom::fit().min_height(18.0).max_height(24.0));
    let rooms = Setup::from(shot).zone(room("west", -64.0..0.0)).zone(room("east", 0.0..64.0));
    let mut rig = rig(rooms.split(Split::new(Select::everyone(), Layout::Dynamic)));
    let peek = |t: f32| at_x(&[0.8 - 8.0 * (t - 2.0).abs().min(1.5), -19.0]);
    let mut views = Vec::new();
    play(&mut rig, 240.0, 3.0, peek, |_, rig| views.push(view_of(rig, 0)));
    // Half a view-height a second, gained in one frame, is a kick.
    let peak = edge_acceleration(&views, 240.0);
    assert!(peak < 0.5 * 240.0, "{peak}");
}

#[test]
fn two_pairs_far_apart_look_like_two_halves() {
    let (mut rig, mut players) = (rig(split(Layout::Dynamic)), at_x(&[0.0, 4.0, 500.0, 504.0]));
    (players[1].position.y, players[3].position.y) = (2.0, 2.0);
    wait(&mut rig, 3.0, &players);
    let panes = rig.panes();
    assert_eq!(panes.len(), 4);
    assert_eq!((panes[0].view, panes[2].view), (panes[1].view, panes[3].view));
    assert!(panes.iter().zip(&players).all(|(pane, player)| pane.shows(player.position)));
    // One straight border, from top to bottom through the middle of the screen.
    let [[from, to]] = rig.borders().map(|border| border.ends).collect::<Vec<_>>()[..] else {
        panic!("expected one border, got {}", rig.borders().count());
    };
    near(from.midpoint(to).x, 640.0, 0.1);
    near((from.y - to.y).abs(), 720.0, 0.1);
}

#[test]
fn a_director_runs_once_a_step_however_many_panes_there_are() {
    struct Count([usize; 3]);
    impl Director for Count {
        fn before(&mut self, _: &mut Rig) {
            self.0[0] += 1;
        }
        fn weigh(&mut self, cast: &mut Cast) {
            cast.weigh(|_| {
                self.0[1] += 1;
                1.0
            });
        }
        fn after(&mut self, _: &mut Rig) {
            self.0[2] += 1;
        }
    }
    for layout in LAYOUTS {
        let (mut rig, mut count) = (rig(split(layout)), Count([0; 3]));
        for _ in 0..10 {
            rig.step_with(DT, at_x(&[0.0, 100.0, 200.0]), &mut count);
        }
        assert_eq!((rig.panes().len(), count.0), (3, [10, 30, 10]), "{layout:?}");
    }
}

#[test]
fn the_rig_s_view_has_the_whole_screen_however_it_is_split() {
    for layout in LAYOUTS {
        let mut rig = rig(split(layout));
        let stepped = rig.step(DT, at_x(&[0.0, 500.0]));
        for view in [stepped, rig.view(), rig.steady_view(), rig.view_at(0.5)] {
            assert_eq!(view.screen, Vec2::new(1280.0, 720.0));
            let pane = rig.panes()[0].view;
            assert_eq!(view.center, pane.center);
            assert!(view.width() <= pane.width() * 1.0001 && view.height <= pane.height);
        }
    }
}
