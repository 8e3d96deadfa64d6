//! Each body, at a speed of 10.

use rig_bodies::{Body, Controls, Kind, Walls};
use rig_core::{Rect, Subject, Vec2, YAxis};

struct Player {
    body: Body,
    subject: Subject,
    walls: Walls,
    fps: f64,
}

impl Player {
    /// It is 1 by 2, and has had a second to settle.
    fn new(kind: Kind, y_axis: YAxis, walls: &[Rect], fps: f64) -> Self {
        let subject = Subject::new(0, [0.0, 0.0]).with_size([1.0, 2.0]);
        let (body, walls) = (Body::new(kind, &subject, y_axis), Walls::new(walls.iter().copied()));
        let mut player = Self { body, subject, walls, fps };
        player.hold(Controls::default(), 1.0);
        player
    }

    fn hold(&mut self, controls: Controls, seconds: f64) -> Vec<Subject> {
        let step = |_| {
            self.body.step(&mut self.subject, 1.0 / self.fps, controls, &self.walls);
            self.subject.clone()
        };
        (0..(seconds * self.fps).round() as usize).map(step).collect()
    }

    fn says(&self, name: &str) -> f64 {
        self.subject.data.number(name).unwrap()
    }
}

fn is_grounded(subject: &Subject) -> bool {
    subject.data.get("grounded") == Some(&true.into())
}

fn pressing(jump: bool, dash: bool) -> Controls {
    let mut controls = Controls::default();
    (controls.jump, controls.dash) = (jump, dash);
    controls
}

#[track_caller]
fn near(got: impl Into<f64>, expected: f64, tolerance: f64) {
    let got = got.into();
    assert!((got - expected).abs() <= tolerance, "expected {expected}, got {got}");
}

#[test]
fn a_jump_is_as_high_at_any_frame_rate_and_either_way_up() {
    for (y_axis, up) in [(YAxis::Up, 1.0), (YAxis::Down, -1.0)] {
        for fps in [25.0, 250.0] {
            let floor = Rect::around([0.0, -3.5 * up], [40.0, 1.0]);
            let mut player = Player::new(Kind::Platformer, y_axis, &[floor], fps);
            assert_eq!(
                (player.subject.position.y * up, is_grounded(&player.subject)),
                (-2.0, true)
            );
            let path = player.hold(pressing(true, false), 2.0);
            let top = path.iter().map(|it| it.position.y * up).fold(f32::MIN, f32::max);
            near(top, -2.0 + 4.5, 1e-4);
            let airborne = path.iter().filter(|it| !is_grounded(it));
            near(airborne.count() as f64 / fps, 0.72, 1.01 / fps);
        }
    }
}

#[test]
fn a_runner_crosses_the_joins_between_tiles_and_stops_at_a_wall() {
    let tile = |x: f32, y: f32| Rect::new(x..x + 0.7, y..y + 0.7);
    let mut walls: Vec<_> = (-9..40).map(|at| tile(at as f32 * 0.7, -1.7)).collect();
    walls.push(tile(20.0, 0.5));
    let mut player = Player::new(Kind::Platformer, YAxis::Up, &walls, 60.0);
    let path = player.hold(Controls::new([1.0, 0.0]), 3.0);
    assert!(path.iter().all(is_grounded));
    near(player.subject.position.x, 19.5, 1e-4);
    player.hold(Controls::new([-1.0, 0.0]), 0.1);
    assert_eq!(player.says("facing"), -1.0);
}

#[test]
fn a_dash_is_level_and_comes_once_between_landings() {
    let mut player = Player::new(Kind::Platformer, YAxis::Up, &[], 200.0);
    player.hold(pressing(true, false), 0.3);
    let before = player.subject.position;
    player.hold(pressing(false, true), 0.14);
    near(player.subject.position.distance(before + Vec2::X * 30.0 * 0.14), 0.0, 1e-4);
    player.hold(pressing(false, false), 0.05);
    let path = player.hold(pressing(false, true), 0.1);
    assert!(path.array_windows().all(|[a, b]| b.position.y < a.position.y));
}

#[test]
fn no_speed_takes_a_body_through_a_thin_wall() {
    for kind in Kind::ALL {
        let walls = [Rect::new(5.0..5.01, -900.0..900.0), Rect::new(-9.0..9.0, -2.0..-1.0)];
        let mut player = Player::new(*kind, YAxis::Up, &walls, 10.0);
        player.body.speed = 50.0;
        let stick = if *kind == Kind::Car { Vec2::Y } else { Vec2::X };
        player.hold(Controls::new(stick), 2.0);
        near(player.subject.position.x, 4.5, 1e-4);
    }
}

#[test]
fn a_platformer_who_falls_out_of_the_level_starts_again() {
    let mut player =
        Player::new(Kind::Platformer, YAxis::Up, &[Rect::new(-1.0..1.0, -2.0..-1.0)], 60.0);
    let path = player.hold(Controls::new([1.0, 0.0]), 2.0);
    let returns: Vec<_> = path.iter().filter(|it| it.teleported).map(|it| it.position).collect();
    assert_eq!(returns, [Vec2::ZERO]);
}

#[test]
fn a_walker_is_no_faster_on_a_diagonal_and_heads_where_it_goes() {
    let mut player = Player::new(Kind::Walker, YAxis::Down, &[], 60.0);
    player.hold(Controls::new([1.0, 1.0]), 1.0);
    player.hold(Controls::default(), 2.0);
    near(player.subject.position.distance(Vec2::new(1.0, -1.0) * 50_f32.sqrt()), 0.0, 1e-3);
    near(player.says("heading"), -std::f64::consts::FRAC_PI_4, 1e-9);
}

#[test]
fn a_car_turns_only_while_it_moves() {
    let mut player = Player::new(Kind::Car, YAxis::Up, &[], 60.0);
    player.hold(Controls::new([1.0, 0.0]), 1.0);
    assert_eq!((player.subject.position, player.says("heading")), (Vec2::ZERO, 0.0));
    player.hold(Controls::new([0.0, 1.0]), 3.0);
    player.hold(Controls::new([1.0, 1.0]), 0.5);
    near(player.says("heading"), -1.2, 1e-6);
    assert!(player.subject.position.y < -1.0);
}

#[test]
fn abilities_set_the_jump_and_the_dash() {
    let mut player = Player::new(Kind::Platformer, YAxis::Up, &[], 240.0);
    (player.body.abilities.jump_height, player.body.abilities.jump_time) = (Some(7.0), Some(0.5));
    let top = player.hold(pressing(true, false), 0.5).pop().unwrap();
    assert!((top.position.y - 7.0).abs() < 1e-3, "{top:?}");

    // A walker's dash covers 0.15 s at its speed.
    for (speed, distance) in [(40.0, 6.0), (0.0, 0.0)] {
        let mut player = Player::new(Kind::Walker, YAxis::Up, &[], 240.0);
        player.body.abilities.dash_speed = Some(speed);
        let end = player.hold(pressing(false, true), 0.15).pop().unwrap();
        assert!((end.position.x - distance).abs() < 1e-3, "{end:?}");
    }
}
