//! `rig check`, `rig new` and `--watch`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{FOLLOW, Folder, Ran, WALK};

pub(crate) fn rig(folder: &Folder, args: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rig"));
    command.current_dir(folder.path("")).args(args.split(' ')).output().unwrap().into()
}

#[test]
fn check_passes_what_ships() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rig"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["check", "../../scripts"]);
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    for kind in ["(policy)", "(scenario)", "(trace)", "(level)"] {
        assert!(ran.stdout.contains(kind), "{}", ran.stdout);
    }
}

#[test]
fn check_reports_every_bad_file() {
    let folder = Folder::new()
        .with("a.lua", "return rig.policy { shots = { main = { paddin = 1 } } }")
        .with("b.csv", "t,id,x,y\n0,1,oops,0\n")
        .with("c.tmx", "<map")
        .with("d_test.lua", "return rig.scenario { policy = 'absent.lua' }")
        .with("empty.lua", "");
    let ran = rig(&folder, "check . follow.lua nowhere");
    assert_eq!((ran.status, ran.stdout.lines().last()), (2, Some("2 good, 6 bad")));
    for cause in ["paddin", "b.csv", "c.tmx", "d_test.lua", "absent.lua", "empty.lua", "nowhere"] {
        assert!(ran.stderr.contains(cause), "no {cause} in {}", ran.stderr);
    }
}

#[test]
fn check_knows_modules_and_leaves_other_files_alone() {
    let policy = "return rig.policy { shots = require('sh' .. 'ots'),
        update = function() require 'late' end }";
    let folder = Folder::new()
        .with("follow.lua", policy)
        .with("shots.lua", "return { main = {} }")
        .with("late.lua", "return 1")
        .with("views.csv", "t,x,y\n")
        .with("package.json", "{}");
    let ran = rig(&folder, "check .");
    assert_eq!((ran.status, ran.stdout.lines().last()), (0, Some("4 good, 0 bad")));
    let ran = rig(&folder.with("late.lua", "return return"), "check .");
    assert!(ran.status == 2 && ran.stderr.contains("late.lua:1"), "{}", ran.stderr);
}

#[test]
fn new_writes_a_camera_that_passes_its_own_test() {
    let folder = Folder::new();
    assert!(rig(&folder, "new my/caméra").stdout.contains("rig test"));
    for args in ["check my", "test my", "run my/caméra/camera_test.lua --set padding=4"] {
        let ran = rig(&folder, args);
        assert_eq!(ran.status, 0, "{args}: {}{}", ran.stdout, ran.stderr);
    }
    assert!(folder.read("my/caméra/.luarc.json").contains("\".rig\""));
    assert!(folder.read("my/caméra/.rig/rig.lua").starts_with("---@meta"));
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new().with(".luarc.json", "mine");
    let before = folder.contents();
    for (args, cause) in [("new .", ".luarc.json"), ("new walk.csv", "walk.csv")] {
        let ran = rig(&folder, args);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
        assert_eq!(folder.contents(), before);
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn watch_reruns_on_each_save_and_outlives_a_broken_one() {
    let folder = Folder::new();
    let mut command = folder.command("follow.lua --trace walk.csv --fps 1 --out views.csv --watch");
    let mut running =
        Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let stderr = BufReader::new(running.0.stderr.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|l| sender.send(l)));
    let next_run = || -> String {
        let line = || lines.recv_timeout(Duration::from_secs(30)).unwrap();
        std::iter::repeat_with(line).take_while(|line| !line.starts_with("Watching")).collect()
    };
    let save = |name: &str, text: &str| {
        fs::write(folder.path("next"), text).unwrap();
        fs::rename(folder.path("next"), folder.path(name)).unwrap();
        next_run()
    };
    next_run();
    let first = folder.read("views.csv");
    assert!(first.contains("2,8,-2,32,18,"), "{first}");

    assert!(save("follow.lua", &FOLLOW.replace("18", "require 'tall'")).contains("no module"));
    assert_eq!(folder.read("views.csv"), first);
    assert_eq!(save("tall.lua", "return 36"), "");
    assert!(folder.read("views.csv").contains("2,8,-2,64,36,"));
    assert_eq!(save("walk.csv", &WALK.replace('8', "5")), "");
    assert!(folder.read("views.csv").contains("2,5,-2,64,36,"));
}
