//! Policies as real files, under Bevy's own watcher.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use rig_bevy::{
    prelude::*,
    rig_lua::{LinkOptions, Policy},
};

use crate::game::{Game, assert_near, without_gpu};

const POLICY: &str = "local level = rig.level(rig.tunable('level', 'cave.tmx'))
    return rig.policy {
      bounds = level.bounds,
      shots = { main = { zoom = { height = require('height') * rig.tunable('times', 1) } } },
      update = function(cam) cam.state.frames = (cam.state.frames or 0) + 1 end,
      on = { count = function(cam) cam:emit('count', cam.state) end },
    }";

fn map(width: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="50" tilewidth="10" tileheight="10">
          <objectgroup name="zones"><object id="1" name="a" x="0" y="0" width="9" height="9"/></objectgroup>
        </map>"#
    )
}

/// A game whose `camera` folder has a sound policy, module and level, and then these changes.
fn start(test: &str, change: impl Fn(&Path)) -> (Game, PathBuf) {
    start_under(RigPolicy::new("camera/main.lua"), test, change)
}

fn start_under(policy: RigPolicy, test: &str, change: impl Fn(&Path)) -> (Game, PathBuf) {
    let assets = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    let folder = assets.join("camera");
    _ = fs::remove_dir_all(&assets);
    fs::create_dir_all(&folder).unwrap();
    save(&folder, "main.lua", POLICY);
    save(&folder, "height.lua", "return 20");
    save(&folder, "cave.tmx", &map(100));
    change(&folder);

    let file_path = assets.to_str().unwrap().into();
    let plugins = without_gpu().set(AssetPlugin { file_path, ..default() });
    let mut game = Game::with_plugins(plugins, policy);
    game.player(1, 200.0, -200.0);
    game.load();
    (game, folder)
}

fn save(folder: &Path, name: &str, text: &str) {
    fs::write(folder.join(name), text).unwrap();
}

fn has_height(height: f32) -> impl Fn(&Game) -> bool {
    move |game| (game.rig().view().height - height).abs() < 0.01
}

fn error(game: &Game) -> Option<String> {
    game.get::<RigPolicy>().error().map(ToString::to_string)
}

fn frames_counted(game: &mut Game) -> f64 {
    game.world_mut().write_message(RigSignal::new("count"));
    game.play(1);
    game.heard.iter().rfind(|it| it.name == "count").unwrap().data.number("frames").unwrap()
}

#[test]
fn a_save_of_the_policy_a_module_or_a_level_takes_over_and_keeps_the_state() {
    let (mut game, folder) = start("saves", |_| {});
    assert_eq!((game.rig().view().height, game.rig().bounds().max.x), (20.0, 1000.0));

    save(&folder, "height.lua", "return 30");
    game.wait(has_height(30.0));
    save(&folder, "cave.tmx", &map(70));
    game.wait(|game| game.rig().bounds().max.x == 700.0);
    save(&folder, "next", &POLICY.replace("'times', 1", "'times', 2"));
    fs::rename(folder.join("next"), folder.join("main.lua")).unwrap();
    game.wait(has_height(60.0));

    assert_eq!(game.get::<RigPolicy>().policy().unwrap().reloads(), 3);
    assert_eq!(game.rig().time() * 64.0, frames_counted(&mut game));
    assert_eq!(game.names(EventKind::ScriptError), [""; 0]);
}

#[test]
fn a_broken_save_is_reported_once_and_the_last_good_policy_plays_on() {
    let (mut game, folder) = start("broken", |_| {});
    save(&folder, "height.lua", "\nreturn 20 +");
    game.wait(|game| error(game).is_some());
    game.play(30);
    assert!(error(&game).unwrap().starts_with("camera/height.lua:2:"), "{:?}", error(&game));
    assert_eq!(game.names(EventKind::ScriptError), [error(&game).unwrap()]);
    assert_eq!(game.rig().time() * 64.0, frames_counted(&mut game));

    save(&folder, "height.lua", "return 40");
    game.wait(has_height(40.0));
    assert_eq!(error(&game), None);
}

#[test]
fn a_policy_that_is_broken_at_the_start_leaves_a_plain_camera_until_it_is_mended() {
    let (mut game, folder) = start("endless", |it| save(it, "main.lua", "while true do end"));
    assert_eq!(game.names(EventKind::ScriptError).len(), 1);
    assert_near(game.center(), [200.0, -200.0]);
    save(&folder, "main.lua", POLICY);
    game.wait(has_height(20.0));
}

#[test]
fn a_missing_file_is_named_and_is_taken_up_when_it_appears() {
    for (file, text) in [("main.lua", POLICY), ("height.lua", "return 20"), ("cave.tmx", &map(9))] {
        let (mut game, folder) = start(file, |it| fs::remove_file(it.join(file)).unwrap());
        assert!(error(&game).unwrap().contains(file), "{:?}", error(&game));
        save(&folder, file, text);
        game.wait(has_height(20.0));
    }
}

#[test]
fn a_path_that_bevy_refuses_is_an_error_and_not_an_endless_wait() {
    for path in ["../camera.lua", "nowhere://camera.lua", ""] {
        let mut game = Game::new(RigPolicy::new(path));
        game.load();
        assert_eq!(game.names(EventKind::ScriptError).len(), 1, "for {path}");
    }
}

#[test]
fn other_tunables_blend_in_and_another_level_starts_afresh() {
    let (mut game, _) = start("levels", |it| save(it, "desert.tmx", &map(300)));
    game.get_mut::<RigPolicy>().set_loader(Policy::loader().set("times", 3.0));
    game.wait(has_height(60.0));
    assert_eq!(game.names(EventKind::Cut).len(), 1);

    let desert = Policy::loader().set_text("level", "desert.tmx");
    game.get_mut::<RigPolicy>().start_level(RigPolicy::new("camera/main.lua").with_loader(desert));
    game.load();
    assert_eq!((game.rig().view().height, game.rig().bounds().max.x), (20.0, 3000.0));
    assert_eq!(frames_counted(&mut game), 1.0);
}

#[test]
fn a_saved_rig_that_is_spawned_beside_its_policy_carries_on() {
    let (mut game, _) = start("saved", |_| {});
    game.play(99);
    let (main, saved) = (game.camera, game.get::<RigCamera>().clone());
    game.world_mut().despawn(main);
    game.camera = game.spawn((saved, RigPolicy::new("camera/main.lua")));
    game.load();
    assert_eq!(frames_counted(&mut game), 101.0);
}

#[test]
fn a_linked_policy_is_found_on_the_disk_and_keeps_a_slider_through_a_save() {
    let links = Path::new(env!("CARGO_TARGET_TMPDIR")).join("links");
    let policy =
        RigPolicy::new("camera/main.lua").linked_with(LinkOptions::new().listed_in(&links));
    let (mut game, folder) = start_under(policy, "link", |_| {});
    let mut client = rig_link::Client::connect(&rig_link::games(&links)[0]).unwrap();
    assert_eq!(client.poll().unwrap().status.policy.path, folder.join("main.lua"));

    client.tune([("times".into(), 2.0)].into()).unwrap();
    game.wait(has_height(40.0));
    save(&folder, "height.lua", "return 30");
    game.wait(has_height(60.0));
    drop(client);
    game.wait(has_height(30.0));
}
