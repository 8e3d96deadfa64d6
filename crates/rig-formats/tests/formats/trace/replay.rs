//! A recorded game, played again at its own frame times.

use fastrand::Rng;
use rig_core::{
    Area, Blend, Clock, Data, Director, Event, EventKind, Id, Impulse, Layout, Lookahead, Move,
    Pane, Point, Rect, Rig, Select, Sequence, Setting, Setup, Shot, Split, Subject, Vec2, Zone,
    Zoom,
};
use rig_formats::{Recorder, Trace, Verdict};

use super::{read, writing::csv};

/// Makes signals, their data and the clock show in the path.
struct Policy;

impl Director for Policy {
    fn before(&mut self, rig: &mut Rig) {
        for signal in rig.signals().to_vec() {
            if let Some(height) = signal.data.number("height") {
                rig.set(&Shot::new().zoom(Zoom::height(height as f32)), 0.3).unwrap();
                rig.shake(0.4);
            } else {
                rig.play(Sequence::new("tour").then(Move::to([30.0, 5.0]).over(0.5))).unwrap();
            }
        }
    }
}

fn setup(height: f32) -> Setup {
    let wide = Shot::new().zoom(Zoom::height(height)).clock(Clock::Game);
    let near = Shot::new().lookahead(Lookahead::new(0.3));
    Setup::new().shot("near", near).shot("wide", wide).start("near").zone(zone("room", Vec2::ZERO))
}

fn rig() -> Rig {
    Rig::new(setup(30.0)).unwrap()
}

fn zone(name: &'static str, at: Vec2) -> Zone {
    Zone::new(name, Area::circle(at, 6.0)).shot("wide")
}

/// Makes one of the calls that change how a rig is set up. A zone that one names may be gone.
fn command(rng: &mut Rng, rig: &mut Rig, place: Vec2) {
    let (blend, size) = (rng.bool().then(|| Blend::over(rng.f32())), 20.0 + place.x);
    let hosted =
        (0..rng.u64(..3)).map(|n| (Id::new(n), zone("aura", Vec2::X * size.floor()), place));
    match rng.u8(..23) {
        0 => _ = rig.use_shot(["near", "wide"][rng.usize(..2)], blend),
        1 => {
            _ = rig.set(&Shot::new().zoom(Zoom::fit().max_height(f32::INFINITY)).padding(size), 0.3)
        }
        2 => _ = rig.release(&[Setting::Padding], 0.2),
        3 => _ = rig.release_all(0.2),
        4 => _ = rig.add_point("chest", Point::new(place)),
        5 => _ = rig.remove_point("chest"),
        6 => _ = rig.set_bounds(Rect::new(-size..size, ..)),
        7 => rig.set_split(rng.bool().then(|| Split::new(Select::everyone(), Layout::Dynamic))),
        8 => _ = rig.reload(setup(size), 0.3),
        9 => _ = rig.start_level(setup(size)),
        10 => _ = rig.add_zone(zone("pit", place)),
        11 => _ = rig.remove_zone("pit"),
        12 => _ = rig.enable_zone("room", rng.bool()),
        13 => rig.lock(),
        14 => _ = rig.lock_shot("wide", blend),
        15 => _ = rig.lock_zone("pit", blend),
        16 => _ = rig.unlock(blend),
        17 => _ = rig.play(Sequence::new("own").then(Move::to(place)).then(Move::emit("there"))),
        18 => _ = if rng.bool() { rig.stop(blend) } else { rig.skip(blend) },
        19 => rig.impulse(Impulse::new(place / 9.0)),
        20 => rig.emit(Event::new(EventKind::Emit, "own")),
        21 => rig.shake(f32::NAN),
        _ => rig.host_zones(hosted),
    }
}

/// Does at random what a game does between two steps.
fn act(rng: &mut Rng, rig: &mut Rig, subjects: &mut Vec<Subject>, dt: f64) {
    let mut vector = || Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 20.0;
    for subject in &mut *subjects {
        let velocity = vector() + 4.0;
        subject.position += velocity * dt as f32;
        subject.velocity = subject.velocity.map(|_| velocity);
        subject.teleported = false;
    }
    let (place, id) = (vector(), rng.u64(..6));
    let found = subjects.iter().position(|subject| subject.id == id.into());
    match (rng.u8(..80), found) {
        (0..8, None) => subjects.push(Subject::new(id, place).with_radius(0.5).with_linger(0.3)),
        (8..16, None) => subjects.push(Subject::new(id, place).with_velocity([1.0, 0.0])),
        (0..2, Some(at)) => _ = subjects.remove(at),
        (2..4, Some(at)) => (subjects[at].position, subjects[at].teleported) = (place, true),
        (16, _) => rig.cut(),
        (17, _) => rig.resize(place * 30.0 + 800.0),
        (18, _) => {
            rig.shift_origin(place);
            subjects.iter_mut().for_each(|subject| subject.position += place);
        }
        (19, _) => rig.set_time_scale([0.0, 0.3, 1.0, 2.0][rng.usize(..4)]),
        (20, _) => rig.set_motion_scale(rng.f32()),
        (21, _) => rig.shake(rng.f32()),
        (22, _) => rig.signal_with("zoom", Data::new().with("height", 30.0 + place.x)),
        (23, _) => rig.signal("tour"),
        (24..28, _) => rig.skip(None).unwrap(),
        (28..32, _) => rig.pause(rng.u8(..4) == 0),
        (32..52, _) => command(rng, rig, place),
        _ => {}
    }
}

type Outcome = (Vec<Pane>, Vec<Event>);

#[derive(Clone)]
struct Game {
    rig: Rig,
    subjects: Vec<Subject>,
    /// What each frame that stands has come to.
    frames: Vec<Outcome>,
}

impl Game {
    fn new() -> Self {
        Self { rig: rig(), subjects: vec![Subject::new(0, [0.0; 2])], frames: Vec::new() }
    }

    fn play(&mut self, rng: &mut Rng, frames: usize, recorder: &mut Recorder) {
        for _ in 0..frames {
            let dt = if rng.u8(..5) == 0 { 0.0 } else { 0.002 + rng.f64() * 0.05 };
            act(rng, &mut self.rig, &mut self.subjects, dt);
            let mut given = self.subjects.clone();
            let is_spoilt =
                |it: &&mut Subject| self.rig.subject(it.id).is_some() && rng.u8(..40) == 0;
            given.iter_mut().filter(is_spoilt).for_each(|it| it.position.x = f32::NAN);
            self.rig.step_with(dt, &given, &mut Policy);
            self.frames.push((self.rig.panes().to_vec(), self.rig.events().to_vec()));
            // A game may make its next call before it records.
            if rng.u8(..4) == 0 {
                self.rig.shake(0.1);
            }
            recorder.record(&self.rig).unwrap();
        }
    }
}

fn replay(trace: &Trace, mut rig: Rig) -> (Vec<Outcome>, Verdict) {
    let (mut playback, mut frames) = (trace.play(), Vec::new());
    for &time in trace.times() {
        let sample = playback.advance_to(time);
        sample.calls.iter().for_each(|call| rig.call(call));
        rig.step_with(sample.dt, sample.subjects, &mut Policy);
        playback.compare(&rig);
        frames.push((rig.panes().to_vec(), rig.events().to_vec()));
    }
    (frames, playback.verdict().unwrap().clone())
}

#[track_caller]
fn assert_replays(recorder: &Recorder, expected: &[Outcome], seed: u64) {
    let (frames, verdict) = replay(&read(csv(recorder)), rig());
    assert_eq!(frames.len(), expected.len(), "seed {seed}");
    for (number, (got, expected)) in frames.iter().zip(expected).enumerate() {
        assert_eq!(got, expected, "seed {seed}, frame {number}");
    }
    assert_eq!((verdict.frames, verdict.parted_at), (expected.len(), None));
}

#[test]
fn a_replay_takes_the_same_path_to_the_bit() {
    for seed in 0..100 {
        let (mut game, mut recorder) = (Game::new(), Recorder::new());
        game.rig.shake(1.0);
        game.play(&mut Rng::with_seed(seed), 400, &mut recorder);
        assert_replays(&recorder, &game.frames, seed);
    }
}

#[test]
fn a_recording_can_start_in_mid_game_and_go_on_to_a_new_rig() {
    for seed in 0..40 {
        let (mut rng, mut recorder) = (Rng::with_seed(seed), Recorder::new());
        let (mut first, mut second) = (Game::new(), Game::new());
        first.play(&mut rng, 100, &mut Recorder::new());
        first.play(&mut rng, 60, &mut recorder);
        second.play(&mut rng, 60, &mut recorder);
        assert_replays(&recorder, &[&first.frames[100..], &second.frames].concat(), seed);
    }
}

#[test]
fn after_a_rollback_it_holds_the_frames_that_stand() {
    for seed in 0..40 {
        let (mut rng, mut game, mut recorder) =
            (Rng::with_seed(seed), Game::new(), Recorder::new());
        for _ in 0..30 {
            let earlier = game.clone();
            game.play(&mut rng, 7, &mut recorder);
            game = earlier;
            game.play(&mut rng, 4, &mut recorder);
        }
        assert_replays(&recorder, &game.frames, seed);
        assert!(!csv(&recorder).contains("Resume"));
    }
}

#[test]
fn a_recorder_of_the_last_seconds_replays_those() {
    for seed in 0..20 {
        let (mut game, mut recorder) = (Game::new(), Recorder::last(3.0));
        game.play(&mut Rng::with_seed(seed), 500, &mut recorder);
        let trace = read(csv(&recorder));
        // Each frame that takes no time counts as a millisecond.
        assert!((2.9..5.1).contains(&(trace.end() - trace.start())), "{trace:?}");
        assert_replays(&recorder, &game.frames[500 - trace.times().len()..], seed);
    }
}

#[test]
fn a_recorder_of_the_last_seconds_does_not_grow() {
    for dt in [1.0 / 60.0, 0.0] {
        let (mut rig, mut recorder) = (rig(), Recorder::last(1.0));
        let mut play = |frames| {
            let step = |_| (rig.step(dt, [Subject::default()]), recorder.record(&rig).unwrap()).1;
            allocation_counter::measure(|| (0..frames).for_each(step)).bytes_current
        };
        let (first, later) = (play(6000), play(30_000));
        assert!(later < first / 2, "{first} bytes, and then {later} more");
    }
}

#[test]
fn a_replay_says_where_it_parted() {
    let (mut game, mut recorder) = (rig(), Recorder::new());
    for frame in 0..9 {
        game.step(0.5, [Subject::new(1, [if frame < 5 { 9.0 } else { 0.0 }, 0.0])]);
        recorder.record(&game).unwrap();
    }
    let trace = read(csv(&recorder));
    // The two differ only in the room, which the subject enters on frame 5.
    let (_, verdict) = replay(&trace, Rig::new(setup(40.0)).unwrap());
    assert_eq!(
        verdict.to_string(),
        "parted from the game on frame 5, at t = 3.000; the policy is the same"
    );

    let mut playback = trace.play();
    playback.advance_to(0.7);
    playback.compare(&game);
    assert_eq!(playback.verdict(), None);
}
