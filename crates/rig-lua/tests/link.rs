//! A linked policy in a running game.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use rig_core::{Data, EventKind, Rig, Subject};
use rig_link::Client;
use rig_lua::{LinkOptions, Policy};
use tempfile::TempDir;

const POLICY: &str = "
    local height = rig.tunable('height', 20, { min = 10, max = 50 }) * 1
    return rig.policy {
      bounds = { x = { -500, rig.tunable('level', 'near') == 'near' and 500 or 900 } },
      shots = { main = { zoom = { height = height }, smooth = 0 } },
      on = { fail = function() error('oops') end },
    }";

struct Game {
    policy: Policy,
    rig: Rig,
    folder: TempDir,
}

impl Game {
    fn new(open: impl Fn(&std::path::Path) -> Result<Policy, rig_lua::Error>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("camera.lua"), POLICY).unwrap();
        let mut policy = open(&folder.path().join("camera.lua")).unwrap();
        let options = LinkOptions::new().listed_in(folder.path()).assets(folder.path());
        policy.link_with(options).unwrap();
        let mut game = Self { rig: policy.rig(), policy, folder };
        game.until(|_| true);
        game
    }

    fn client(&self) -> Client {
        Client::connect(&rig_link::games(self.folder.path())[0]).unwrap()
    }

    fn save(&self, text: &str) {
        fs::write(self.folder.path().join("camera.lua"), text).unwrap();
    }

    #[track_caller]
    fn until(&mut self, mut holds: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            self.rig.step_with(0.1, [Subject::new(1, [0.0, 0.0])], &mut self.policy);
            if holds(self) {
                return;
            }
            assert!(Instant::now() < deadline, "it never came: {:?}", self.rig.view());
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[track_caller]
    fn until_height(&mut self, height: f32) {
        self.until(|game| (game.rig.view().height - height).abs() < 1e-3);
    }
}

fn slide(client: &mut Client, name: &str, value: f64) {
    client.tune([(name.into(), value)].into()).unwrap();
}

#[test]
fn a_slider_holds_within_its_range_until_the_viewer_leaves() {
    let mut game = Game::new(|path| Policy::loader().set("height", 25.0).load(path));
    let mut client = game.client();
    for (value, height) in [(30.0, 30.0), (1000.0, 50.0)] {
        slide(&mut client, "height", value);
        game.until_height(height);
    }
    assert_eq!(client.poll().unwrap().status.policy.values, Data::new().with("height", 25.0));
    drop(client);
    game.until_height(25.0);
    assert_eq!(game.policy.reloads(), 3);
}

#[test]
fn a_slider_cannot_give_text_or_add_a_tunable() {
    let mut game = Game::new(|path| Policy::load(path));
    let mut client = game.client();
    client
        .tune(
            [("level", 1.0), ("other", 1.0), ("height", 30.0)].map(|it| (it.0.into(), it.1)).into(),
        )
        .unwrap();
    game.until_height(30.0);
    assert_eq!((game.rig.bounds().max.x, game.policy.error()), (500.0, None));
}

#[test]
fn a_save_is_loaded_with_the_sliders_and_later_saves_are_still_heard() {
    let mut game = Game::new(|path| Policy::watch(path));
    let mut client = game.client();
    slide(&mut client, "height", 30.0);
    game.until_height(30.0);
    for times in [2_u8, 3] {
        game.save(&POLICY.replace("* 1", &format!("* {times}")));
        game.until(|game| {
            assert_eq!(game.policy.tunables()[0].value, 30.0);
            game.rig.view().height == 30.0 * f32::from(times)
        });
    }
}

#[test]
fn a_slider_on_a_broken_file_is_one_error_and_takes_effect_once_that_is_mended() {
    let mut game = Game::new(|path| Policy::watch(path));
    let mut client = game.client();
    game.save("return {{");
    game.until(|game| game.policy.error().is_some());
    assert!(client.poll().unwrap().status.error.unwrap().contains("camera.lua"));

    slide(&mut client, "height", 30.0);
    let has_failed =
        |game: &Game| game.rig.events().iter().any(|it| it.kind == EventKind::ScriptError);
    game.until(has_failed);
    for _ in 0..50 {
        thread::sleep(Duration::from_millis(1));
        game.until(|_| true);
        assert!(!has_failed(&game));
    }
    game.save(POLICY);
    game.until_height(30.0);
    assert_eq!(client.poll().unwrap().status.error, None);
}

#[test]
fn the_link_and_its_sliders_last_into_a_new_level_and_back() {
    let mut game = Game::new(|path| Policy::load(path));
    let mut client = game.client();
    slide(&mut client, "height", 30.0);
    game.until_height(30.0);

    let earlier = game.rig.clone();
    let next =
        Policy::loader().set_text("level", "far").load(game.folder.path().join("camera.lua"));
    game.policy.start_level(next.unwrap(), &mut game.rig);
    game.until(|game| (game.rig.bounds().max.x, game.rig.view().height) == (900.0, 30.0));
    assert_eq!(client.poll().unwrap().status.policy.values.text("level"), Some("far"));

    game.rig = earlier;
    client.signal("fail", Data::new()).unwrap();
    game.until(|game| game.policy.error().is_some());
    game.until(|_| client.poll().unwrap().status.error.is_some_and(|it| it.contains("oops")));
    assert_eq!(game.rig.bounds().max.x, 500.0);
}

#[test]
fn an_embedded_policy_needs_its_folder() {
    let game = Game::new(|_| Policy::loader().load_source("camera.lua", POLICY));
    let path = game.client().poll().unwrap().status.policy.path;
    assert_eq!(path, game.folder.path().join("camera.lua"));

    let mut policy = Policy::loader().load_source("camera.lua", POLICY).unwrap();
    let error = policy.link_with(LinkOptions::new().listed_in(game.folder.path())).unwrap_err();
    assert!(error.to_string().contains("give the folder"), "{error}");
}
