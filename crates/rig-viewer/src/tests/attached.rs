//! The viewer on a running game.

use std::path::Path;

use rig_core::{Cast, Director, Rig, Subject};
use rig_lua::{LinkOptions, Policy};
use rig_stage::Scenario;

use super::*;
use crate::model::{Connection, Search};

/// The hero is at x = 5t, and each step is an eighth of a second.
struct Game {
    policy: Policy,
    rig: Rig,
}

impl Game {
    fn start(folder: &Path, name: &str) -> Self {
        let mut policy = Policy::watch(folder.join("camera.lua")).unwrap();
        policy.link_with(LinkOptions::new().name(name).listed_in(folder.join("links"))).unwrap();
        Self { rig: policy.rig(), policy }
    }

    fn hero(&self) -> Subject {
        Subject::named("hero", [5.0 * (self.rig.time() as f32 + 0.125), 0.0]).with_tags("hero")
    }

    fn play(&mut self, seconds: u32) {
        for _ in 0..8 * seconds {
            self.rig.step_with(0.125, [self.hero()], &mut self.policy);
        }
    }

    /// It steps by no time until then, so that a slow machine plays no further than a quick one.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        let hero: Vec<_> = self.rig.given_subjects().collect();
        while !holds(self) {
            assert!(Instant::now() < deadline, "it never came");
            thread::sleep(Duration::from_millis(5));
            self.rig.step_with(0.0, &hero, &mut self.policy);
        }
    }

    fn until_tuned(&mut self, height: f64) {
        self.until(|game| game.policy.tunables()[0].value == height);
    }
}

fn folder_with(policy: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("camera.lua"), policy).unwrap();
    folder
}

fn attach(folder: TempDir, name: Option<&str>) -> Desk {
    let request = Args::parse_from(["rig-viewer", "--attach"]).request().unwrap();
    let search = Search::new(folder.path().join("links"), name.map(Into::into));
    Desk::playing(Viewer::new(request, Some(search), &Context::default()), folder)
}

/// A game that has played that long, and a viewer that came to it then.
fn after(seconds: u32, policy: &str) -> (Game, Desk) {
    let folder = folder_with(policy);
    let mut game = Game::start(folder.path(), "walk");
    game.play(seconds);
    let mut desk = attach(folder, None);
    desk.catch_up(&game);
    (game, desk)
}

impl Desk {
    #[track_caller]
    fn catch_up(&mut self, game: &Game) {
        self.until(|desk| {
            let history = &desk.session().live.as_ref().unwrap().history;
            desk.session().run.is_some() && (history.span()[1] - game.rig.time()).abs() < 1e-3
        });
    }

    fn missing(&self) -> usize {
        self.session().live.as_ref().unwrap().missing()
    }

    fn failures_of(&self, file: &str) -> Vec<String> {
        let scenario = &Scenario::load(self.path(file)).unwrap()[0];
        let mut take = scenario.start(&scenario.cases()[0]).unwrap();
        while take.step().is_some() {}
        take.finish().failures.into_iter().map(|it| it.message).collect()
    }
}

#[test]
fn it_shows_the_game_as_it_plays_and_keeps_the_last_minute() {
    let (mut game, mut desk) = after(3, POLICY);
    assert!(desk.says("Attached") && desk.says("hero"));
    assert_eq!((desk.time(), desk.view()), (3.0, game.rig.view()));

    for _ in 0..7 {
        game.play(10);
        desk.catch_up(&game);
    }
    assert_eq!((desk.view().center.x, desk.missing()), (365.0, 0));
    assert_eq!(desk.session().history().unwrap().span(), [13.0, 73.0]);
}

#[test]
fn a_drag_stays_with_its_slider_when_the_lines_above_it_change() {
    let policy = format!("rig.tunable('first', 1)\nrig.tunable('second', 2)\n{POLICY}");
    let (_game, mut desk) = after(1, &policy);
    desk.click("Save the span…");
    desk.enter("Name", desk.path("span").to_str().unwrap());
    assert!(desk.says("Wrote"));
    let slider = desk.window.get_by_role_and_label(Role::Slider, "second").rect();
    desk.drag(slider.center(), slider.right_center());
    desk.settle();
    desk.session_mut().go_live();
    desk.window.hover_at(slider.left_center());
    desk.window.run_steps(3);
    let moved: Vec<_> = desk.session().unsaved().into_iter().map(|it| it.name).collect();
    assert_eq!(moved, ["second"]);
}

#[test]
fn a_mistyped_name_on_the_command_line_is_reported() {
    let folder = folder_with(POLICY);
    let mut game = Game::start(folder.path(), "walk");
    game.play(1);
    let request = Args::parse_from(["rig-viewer", "--attach", "--set", "hieght=30"]).request();
    let search = Search::new(folder.path().join("links"), None);
    let viewer = Viewer::new(request.unwrap(), Some(search), &Context::default());
    let mut desk = Desk::playing(viewer, folder);
    desk.catch_up(&game);
    assert!(desk.says("--set: unknown tunable \"hieght\""));
}

#[test]
fn a_slider_a_signal_and_a_save_reach_the_game_and_no_frame_is_missed() {
    let (mut game, mut desk) = after(1, POLICY);
    desk.slide("height", 30.0);
    game.until_tuned(30.0);
    game.play(1);
    desk.catch_up(&game);
    assert_eq!((game.rig.view().height, desk.view().height), (30.0, 30.0));

    desk.click("Save");
    assert_eq!(desk.read("camera.lua"), POLICY.replace("\"height\", 20", "\"height\", 30"));
    game.until(|game| game.policy.tunables()[0].default == 30.0);
    desk.enter("Other signal", "look height=12");
    game.until(|game| !game.rig.signals().is_empty());
    game.play(2);
    desk.catch_up(&game);
    assert_eq!((game.rig.view().height, desk.view().height), (12.0, 12.0));
    assert!(desk.says("signal look") && desk.session().ghost.is_none());
    assert_eq!(desk.missing(), 0);
}

#[test]
fn a_rewind_shows_what_happened_which_is_then_the_ghost_of_every_change() {
    let (mut game, mut desk) = after(4, POLICY);
    desk.slide("height", 30.0);
    game.until_tuned(30.0);
    game.play(4);
    desk.catch_up(&game);

    desk.click("Pause");
    game.play(5);
    desk.catch_up(&game);
    assert_near(desk.time(), 8.0, 1e-3);
    desk.seek(2.0);
    assert_eq!((desk.view().center.x, desk.view().height, desk.ghost_height()), (10.0, 20.0, None));

    desk.slide("height", 45.0);
    assert_eq!((desk.view().center.x, desk.view().height), (10.0, 45.0));
    desk.write("camera.lua", &POLICY.replace("height = height", "height = 11"));
    desk.until(|desk| desk.view().height == 11.0);
    let ghost = &desk.session().ghost.as_ref().unwrap().history;
    assert_eq!([2.0, 7.0].map(|time| ghost.samples[ghost.index_at(time)].height), [20.0, 30.0]);
    assert_near(desk.run().history.span()[1], 8.0, 1e-3);

    desk.click("Live");
    desk.settle();
    assert_near(desk.time(), 13.0, 1e-3);
    assert!(desk.session().ghost.is_none());
}

#[test]
fn a_saved_span_fails_until_the_camera_is_mended() {
    // The view stays at 0, and shows 8/9 of its height on each side: 17.8 at 20, and 44.4 at 50.
    let still =
        POLICY.replace("main = { subj", "main = { aim = { x = 0, y = 0 }, keep = false, subj");
    let (_game, mut desk) = after(30, &still);
    desk.click("Rewind");
    let session = desk.session_mut();
    session.playhead.seek(1.0);
    session.playhead.zoom(0.2, 0.125, &session.run.as_ref().unwrap().history);
    desk.click("Save the span…");
    desk.click("Write");
    assert!(desk.says("It fails"));
    assert_eq!(rig_formats::Trace::load(desk.path("played.csv")).unwrap().end(), 6.0);
    assert_eq!(desk.failures_of("played_test.lua").len(), 1);

    desk.slide("height", 50.0);
    assert_eq!(desk.failures_of("played_test.lua").len(), 1);
    desk.click("Save");
    assert_eq!(desk.failures_of("played_test.lua"), [""; 0]);
}

#[test]
fn a_game_that_ends_can_still_be_rewound_and_one_that_restarts_gets_the_sliders() {
    let (game, mut desk) = after(5, POLICY);
    desk.slide("height", 30.0);
    drop(game);
    desk.until(|desk| {
        matches!(desk.session().live.as_ref().unwrap().connection, Connection::Ended(_))
    });
    desk.seek(2.0);
    assert!(desk.says("The game has ended") && desk.session().is_rewound());
    assert_eq!(desk.view().center.x, 10.0);

    desk.click("Live");
    let mut game = Game::start(desk.folder.path(), "walk");
    game.until_tuned(30.0);
    game.play(2);
    desk.catch_up(&game);
    assert_eq!((desk.view().center.x, desk.view().height), (10.0, 30.0));
}

#[test]
fn among_several_games_it_asks_which_unless_one_is_named() {
    for name in [None, Some("two")] {
        let folder = folder_with(POLICY);
        let mut games = ["one", "two"].map(|name| Game::start(folder.path(), name));
        games[0].play(1);
        games[1].play(2);
        let mut desk = attach(folder, name);
        if name.is_none() {
            let live = |desk: &Desk| desk.session().live.as_ref().unwrap().connection.clone();
            desk.until(|desk| live(desk) != Connection::Searching(Vec::new()));
            assert!(desk.says("Choose a game"));
            desk.click(&format!("two (process {})", std::process::id()));
        }
        desk.catch_up(&games[1]);
        assert_eq!(desk.view().center.x, 10.0);
    }
}

#[test]
fn a_rollback_in_the_game_is_no_jolt_and_its_errors_are_shown() {
    let (mut game, mut desk) =
        after(3, &POLICY.replace("on = {", "on = { fail = function() error('oops') end,"));
    let earlier = game.rig.clone();
    game.play(4);
    desk.catch_up(&game);
    game.rig = earlier;
    game.rig.signal("fail");
    game.play(1);
    desk.catch_up(&game);
    assert_eq!((desk.session().history().unwrap().moments.len(), desk.missing()), (32, 0));
    assert_near(desk.session().metrics().unwrap().peak_acceleration, 0.0, 1e-3);
    assert!(desk.says("The game's policy has failed") && desk.says("script_error"));
}

#[test]
fn a_frame_that_cannot_be_worked_out_is_left_out_and_never_shown_wrongly() {
    struct Raised<'a>(&'a mut Policy);

    impl Director for Raised<'_> {
        fn weigh(&mut self, cast: &mut Cast) {
            cast.offset(|_| Some([0.0, 3.0].into()));
        }

        fn stepped(&mut self, rig: &mut Rig) {
            self.0.stepped(rig);
        }
    }

    let folder = folder_with(POLICY);
    let mut game = Game::start(folder.path(), "walk");
    for _ in 0..25 {
        game.rig.step_with(0.125, [game.hero()], &mut Raised(&mut game.policy));
    }
    let mut desk = attach(folder, None);
    desk.catch_up(&game);
    let shown = desk.session().history().unwrap().samples.iter().map(|it| (it.time, it.center.y));
    // The view is half way between the hero and the place that they are offset to.
    assert_eq!(shown.collect::<Vec<_>>(), [(1.125, 1.5), (2.125, 1.5), (3.125, 1.5)]);
    assert!(desk.says("22 frames of the last minute are left out"));
}
