//! The calls that open no window.

use std::{fs, process::Command};

/// What it says with no display, having exited with status 2.
fn refusal(args: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("camera.lua"), "return rig.policy { shots = { a = {} } }")
        .unwrap();
    fs::write(folder.path().join("broken.lua"), "return {{").unwrap();
    fs::write(
        folder.path().join("wrong.lua"),
        "return rig.policy { shots = { a = { padding = -1 } } }",
    )
    .unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rig-viewer"));
    command.args(args.split_whitespace()).current_dir(&folder);
    let output = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2), "{args}");
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so() {
    assert!(refusal("race").starts_with("error: there is no display"));
}

#[test]
fn a_call_that_no_save_could_mend_is_refused() {
    for (args, cause) in [
        ("rcae", "rcae: no such file"),
        ("camera.lua", "give it something to frame with --trace"),
        ("camera.lua --trace none.csv", "none.csv"),
        ("race --scenario none", "unknown scenario \"none\""),
        ("race --set laed=1", "unknown tunable \"laed\""),
        ("race --set lookahead=7", "from 0 to 1, got 7"),
        ("race --at nan", "expected a finite number"),
        ("race --screenshot camera.lua", "ends in .png"),
        ("broken.lua --screenshot a.png", "broken.lua:1"),
        ("wrong.lua --screenshot a.png", "shots.a.padding"),
    ] {
        let said = refusal(args);
        assert!(said.contains(cause), "{args}: {said}");
    }
}
