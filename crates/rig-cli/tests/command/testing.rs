//! `rig test`, and `rig run` on a scenario.

use super::*;

const WALKS: &str = r#"local function walk(name, x) return rig.scenario {
  name = name, policy = "follow.lua", trace = "walk.csv",
  expect = rig.expect { at = 1, x = x } } end
return { walk("arrives", 8), walk("it's <far> & away", 9) }"#;

fn folder() -> Folder {
    Folder::new().with("walk_test.lua", WALKS)
}

impl Folder {
    pub(super) fn rig<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rig"));
        command.current_dir(self.0.path()).env("TMPDIR", self.0.path());
        command.args(args).output().unwrap().into()
    }

    pub(super) fn test(&self, args: &str) -> Ran {
        self.rig(["test"].into_iter().chain(args.split_whitespace()))
    }
}

#[test]
fn a_failure_comes_with_a_picture_and_a_command_that_replays_it() {
    let folder = folder();
    let ran = folder.test("");
    let failure = "walk_test.lua:3: at t = 2.000, the view's x is 8, expected 9: 1 too low";
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    assert!(ran.stdout.contains(failure), "{}", ran.stdout);
    assert!(ran.stdout.ends_with("1 passed, 1 failed, 0 errors\n"), "{}", ran.stdout);

    let after =
        |label| ran.stdout.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
    assert!(fs::read(folder.path(after("picture: "))).unwrap().starts_with(b"\x89PNG"));
    let replay = shlex::split(after("replay: rig ")).unwrap();
    let again = folder.rig(replay.iter().map(String::as_str));
    assert!(again.status == 1 && again.stderr.contains(failure), "{}", again.stderr);
}

#[test]
fn scenarios_can_be_listed_and_filtered() {
    let folder = folder();
    assert_eq!(folder.test("--list --filter arr").stdout, "walk_test.lua:1: arrives\n");
    assert_eq!(folder.test("--filter arrives").status, 0);
    assert_eq!(folder.test("--filter nothing").status, 2);
    assert_eq!(folder.test("absent").status, 2);
    assert_eq!(Folder::new().test("").status, 2);
}

#[test]
fn reports_have_the_failures_and_the_files_that_did_not_load() {
    let folder = folder().with("bad_test.lua", "return rig.scenario { polcy = 1 }");
    let ran = folder.test("--junit r.xml --json -");
    assert_eq!(ran.status, 2, "{}", ran.stderr);
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!([&json["passed"], &json["failed"], &json["errors"]], [1, 1, 1]);
    assert_eq!(json["results"][1]["failures"][0]["line"], 3);
    assert_eq!(json["results"][0]["metrics"]["frames"], 61);
    let xml = folder.read("r.xml");
    assert!(
        xml.contains(r#"failures="1" errors="1""#) && xml.contains("&lt;far&gt; &amp;"),
        "{xml}"
    );
}

#[test]
fn no_output_replaces_a_file_that_a_scenario_reads() {
    let folder = folder();
    for file in ["walk_test.lua", "follow.lua", "walk.csv"] {
        let before = folder.read(file);
        assert_eq!((folder.test(&format!("--json {file}")).status, folder.read(file)), (2, before));
        folder.refuses(&format!("walk_test.lua --out {file}"), "that the scenario reads");
    }
}

#[test]
fn a_path_is_saved_by_update_alone() {
    let folder =
        folder().with("walk_test.lua", &WALKS.replace("at = 1, x = x", "matches = 'p.csv'"));
    assert_eq!((folder.test("").status, folder.path("p.csv").exists()), (2, false));
    assert_eq!([folder.test("--update").status, folder.test("").status], [0, 0]);
}

#[test]
fn each_built_in_camera_runs_with_no_files() {
    for name in ["brawl", "race", "court", "rooms", "shoal"] {
        assert!(Folder::new().passes(name).stdout.contains("frames out of bounds  0"));
    }
}

#[test]
fn a_run_draws_a_picture_of_the_kind_that_its_name_says() {
    let folder = folder();
    for (file, start) in [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a")] {
        folder.passes(&format!("follow.lua --trace walk.csv --fps trace --picture {file}"));
        assert!(fs::read(folder.path(file)).unwrap().starts_with(start));
    }
    folder.passes("follow.lua --trace walk.csv --fps trace --picture b.gif --player-view");
    // A GIF's height is at byte 8. The player's view has no legend, which is 20 high after a gap of 3.
    let height = |file| fs::read(folder.path(file)).map(|it| u16::from_le_bytes([it[8], it[9]]));
    assert_eq!(height("a.gif").unwrap() - height("b.gif").unwrap(), 23);
    folder.refuses("walk_test.lua --player-view", "--picture");
    folder.refuses("walk_test.lua --picture a.jpg", ".png or .gif");
    folder.refuses("walk_test.lua --scenario arives", "did you mean \"arrives\"?");
}

#[test]
fn a_tag_that_nobody_had_is_warned_of() {
    let folder = Folder::new().with("typo.lua", &FOLLOW.replace("hero", "herro"));
    assert!(folder.passes("typo.lua --trace walk.csv").stderr.contains("did you mean \"hero\"?"));
}
