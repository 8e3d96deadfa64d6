//! Policies on disk, and their modules.

use std::{fs, path::PathBuf};

use rig_lua::{Error, Policy};

use crate::{Game, assert_near, at};

/// Writes the files and loads the first. The folder's name is too long for Lua to print whole.
fn load_files(files: &[(&str, &[u8])]) -> (PathBuf, Result<Policy, Error>) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("caméra".repeat(12));
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    let loaded = Policy::load(folder.join(files[0].0));
    (folder, loaded)
}

#[test]
fn require_loads_each_module_beside_the_policy_once() {
    let main = "\u{feff}assert(require('lib.zoom') == require('lib.zoom'))\r
        return rig.policy { shots = { a = { zoom = require('lib.zoom') } } }\r\n";
    let (_, policy) = load_files(&[
        ("main.lua", main.as_bytes()),
        ("lib/zoom.lua", b"return { height = require('sizes') }"),
        ("sizes/init.lua", b"return 33"),
    ]);
    assert_near(Game::new(policy.unwrap()).step(&at(&[[0.0, 0.0]])).height, 33.0);
}

#[test]
fn a_mistake_in_a_module_has_the_modules_whole_path_and_line() {
    for (mistake, problem) in [
        ("local x = = 1", "unexpected symbol"),
        ("local x = nil + 1", "attempt to perform arithmetic"),
        ("rig.tunable(1)", "expected a string"),
        ("require('part')", "requires itself"),
        ("require('absent')", "absent.lua is not a file"),
        ("require('../main')", "expected a module beside the policy"),
    ] {
        let part = format!("\n\n{mistake}");
        let (folder, loaded) =
            load_files(&[("main.lua", b"require('part')"), ("part.lua", part.as_bytes())]);
        let message = loaded.unwrap_err().to_string();
        let place = format!("{}:3: ", folder.join("part.lua").display());
        assert!(message.starts_with(&place) && message.contains(problem), "{message}");
    }
}

#[test]
fn an_unusable_file_is_named() {
    let huge = vec![b' '; (4 << 20) + 1];
    for (text, problem) in [
        (&huge[..], "over the limit of 4 MiB"),
        (&huge[1..], "expected the file to `return"),
        (b"\x1bLuaT\0\x19\x93", "expected Lua as UTF-8 text"),
        (b"\x1bLua", "binary chunk"),
    ] {
        let (folder, loaded) = load_files(&[("main.lua", text)]);
        let error = loaded.unwrap_err();
        assert_eq!(error.file(), folder.join("main.lua").to_str().unwrap());
        assert!(error.to_string().contains(problem), "{error}");
    }
    let missing = Policy::load("no such.lua").unwrap_err().to_string();
    assert!(missing.starts_with("no such.lua: cannot read it: "), "{missing}");
}

#[test]
fn a_module_is_fetched_from_the_game_once() {
    let (sender, asked) = std::sync::mpsc::channel();
    let loader = rig_lua::Policy::loader().read_with(move |path| {
        sender.send(path.to_owned()).unwrap();
        Ok(b"return {}".to_vec())
    });
    loader
        .load_source("main.lua", "return rig.policy { shots = { a = require('part') } }")
        .unwrap();
    assert_eq!(asked.try_iter().filter(|path| path.ends_with("part.lua")).count(), 1);
}
