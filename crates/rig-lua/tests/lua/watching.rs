//! Saves, through the real file watcher.

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use rig_core::EventKind;
use rig_lua::{Loader, Policy};
use tempfile::TempDir;

use crate::{Game, at};

/// A game whose policy, `rig/camera.lua`, is being edited.
struct Session {
    game: Game,
    folder: TempDir,
}

/// A policy that emits `expression` on every frame.
fn saying(expression: &str) -> String {
    format!(
        "local word = {expression}
        return rig.policy {{ shots = {{ main = {{}} }}, update = function(cam)
          cam:emit(tostring(type(word) == 'function' and word(cam) or word)) end }}"
    )
}

impl Session {
    fn new(loader: Loader, expression: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("rig/camera.lua");
        fs::create_dir(folder.path().join("rig")).unwrap();
        fs::write(&path, saying(expression)).unwrap();
        Self { game: Game::new(loader.watch(path).unwrap()), folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("rig").join(name)
    }

    fn save(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Game) -> bool) {
        let began = Instant::now();
        loop {
            self.game.step(&[]);
            if done(&self.game) {
                return;
            }
            let broken = self.game.policy.error();
            assert!(began.elapsed().as_secs() < 30, "{:?}, {broken:?}", self.game.events.last());
            thread::sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    fn says(&mut self, word: &str) {
        self.until(|game| game.names(EventKind::Emit).last() == Some(&word));
    }

    #[track_caller]
    fn fails(&mut self, cause: &str) {
        self.until(|game| game.policy.error().is_some_and(|e| e.to_string().contains(cause)));
    }

    /// Long enough for the watcher to do what it should not.
    fn idle(&mut self) {
        let began = Instant::now();
        self.until(|_| began.elapsed().as_millis() > 300);
    }
}

#[test]
fn a_broken_save_is_reported_once_and_the_next_good_one_recovers() {
    let mut session = Session::new(Policy::loader(), "'first'");
    let broken = [
        ("return rig.policy {", "near <eof>"),
        ("return rig.policy { shots = { main = { paddin = 1 } } }", "did you mean"),
        ("", "return rig.policy"),
        ("while true do end", "endless loop"),
    ];
    for (text, cause) in broken {
        session.save("camera.lua", text);
        session.fails(cause);
    }
    fs::remove_file(session.path("camera.lua")).unwrap();
    session.fails("cannot read");
    session.idle();
    assert_eq!(session.game.names(EventKind::ScriptError).len(), 5);
    assert!(session.game.names(EventKind::Emit).iter().all(|word| *word == "first"));

    session.save("camera.lua", &saying("'second'"));
    session.says("second");
    assert_eq!((session.game.policy.error(), session.game.policy.reloads()), (None, 1));
}

#[test]
fn a_save_that_changes_nothing_reloads_nothing() {
    let mut session = Session::new(Policy::loader(), "1");
    session.save("next.tmp", &saying("1"));
    fs::rename(session.path("next.tmp"), session.path("camera.lua")).unwrap();
    session.save("other.lua", "return 2");
    session.idle();
    assert_eq!(session.game.policy.reloads(), 0);
}

#[test]
fn modules_and_levels_are_watched_before_they_exist() {
    let mut session = Session::new(Policy::loader(), "1");
    session.save("camera.lua", &saying("require 'deep.er.word'"));
    session.fails("no module");
    session.save("deep/er/word.lua", "return rig.level('maps/é.tmx')[1].name");
    session.fails("é.tmx");
    for name in ["hall", "cave"] {
        let object = format!("<object id='1' name='{name}' x='0' y='0' width='8' height='8'/>");
        let size = "orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'";
        session
            .save("maps/é.tmx", &format!("<map {size}><objectgroup>{object}</objectgroup></map>"));
        session.says(name);
    }
}

#[test]
fn a_module_that_a_hook_requires_is_watched() {
    let mut session = Session::new(Policy::loader(), "function() return require 'late' end");
    session.until(|game| !game.names(EventKind::ScriptError).is_empty());
    for word in ["one", "two", "three"] {
        session.save("late.lua", &format!("return '{word}'"));
        session.says(word);
    }
}

#[test]
fn a_saved_zone_has_its_functions_and_its_tags_whichever_way_y_points() {
    let mut session = Session::new(Policy::loader(), "0");
    let size = "orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'";
    let object = "<object id='1' x='0' y='8' width='8' height='8'/>";
    session.save("map.tmx", &format!("<map {size}><objectgroup>{object}</objectgroup></map>"));
    for (y_axis, least) in [("down", "8.0"), ("up", "-16.0"), ("down", "8.0")] {
        let text = format!(
            "local level = rig.level('map.tmx', {{ watch = 'ghost' }})
            return rig.policy {{ y_axis = '{y_axis}', shots = {{ main = {{}} }}, zones = {{ level,
              {{ area = {{ radius = 1 }}, on_enter = function(cam) cam:emit('' .. level[1].area.y[1]) end }} }} }}"
        );
        let reloads = session.game.policy.reloads();
        session.save("camera.lua", &text);
        session.until(|game| game.policy.reloads() > reloads);
        session.game.step(&at(&[[0.0, 0.0]]));
        assert_eq!(session.game.emitted().last(), Some(&least));
        assert!(session.game.policy.warnings()[0].contains("ghost"));
    }
}

#[test]
fn the_folder_can_be_replaced() {
    let mut session = Session::new(Policy::loader(), "0");
    let folder = session.folder.path().join("rig");
    fs::rename(&folder, folder.with_extension("old")).unwrap();
    session.save("camera.lua", &saying("1"));
    session.says("1");
    fs::remove_dir_all(&folder).unwrap();
    session.fails("cannot read");
    for word in ["2", "3"] {
        session.save("camera.lua", &saying(word));
        session.says(word);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed() {
    let mut session = Session::new(Policy::loader(), "0");
    session.save("../shared/word.lua", "return 1");
    std::os::unix::fs::symlink("../shared/word.lua", session.path("word.lua")).unwrap();
    session.save("camera.lua", &saying("require 'word'"));
    session.says("1");
    fs::remove_file(session.path("../shared/word.lua")).unwrap();
    session.fails("no module");
    session.save("../shared/word.lua", "return 2");
    session.says("2");
}

#[test]
fn a_tunable_keeps_its_value_and_never_blocks_a_save() {
    let mut session = Session::new(Policy::loader().set("size", 7.0), "rig.tunable('size', 1)");
    for (expression, word) in [
        ("rig.tunable('size', 2) + 1", "8.0"),
        ("rig.tunable('size', 2, { max = 5 })", "5.0"),
        ("rig.tunable('renamed', 3)", "3.0"),
        ("rig.tunable('size', 4)", "7.0"),
    ] {
        session.save("camera.lua", &saying(expression));
        session.says(word);
    }
}

#[test]
fn the_game_builds_the_last_good_save_without_the_disk() {
    let mut session = Session::new(Policy::loader(), "0");
    session.save("word.lua", "return 'good'");
    session.save("camera.lua", &saying("require 'word'"));
    // The game is paused meanwhile.
    thread::sleep(Duration::from_secs(2));
    fs::remove_dir_all(session.path("")).unwrap();
    session.fails("cannot read");
    session.says("good");
}

#[cfg(unix)]
#[test]
fn it_hears_of_any_change_to_the_way_there() {
    use std::os::unix::fs::symlink;

    let mut session = Session::new(Policy::loader(), "'none'");
    let path = |name: &str| session.folder.path().join(name);
    let [one, two, link, middle, top] =
        ["top/in/one", "top/in/two", "rig/link", "middle", "top"].map(path);
    let write = |folder: &PathBuf, word: &str| {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("word.lua"), format!("return '{word}'")).unwrap();
    };
    let point = |link: &PathBuf, target: &PathBuf| {
        _ = fs::remove_file(link);
        symlink(target, link).unwrap();
    };
    write(&one, "one");
    write(&two, "two");
    point(&link, &one);
    session.save("camera.lua", &saying("require('link.word')"));
    session.says("one");
    point(&link, &two);
    session.says("two");

    point(&middle, &one);
    point(&link, &middle);
    session.says("one");
    point(&middle, &two);
    session.says("two");

    fs::rename(&top, top.with_extension("old")).unwrap();
    write(&two, "three");
    session.says("three");
}
