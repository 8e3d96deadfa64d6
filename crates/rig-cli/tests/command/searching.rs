//! `rig explore` and `rig tune`.

use super::*;

const TALL: &str = "return rig.scenario { policy = 'follow.lua', trace = 'walk.csv',
  expect = rig.expect { height = { min = 25 } } }";

impl Folder {
    fn typed(&self, line: &str) -> Ran {
        self.rig(shlex::split(line).unwrap().iter().map(String::as_str))
    }
}

#[test]
fn a_fault_is_status_1_and_is_saved_as_a_scenario_that_fails() {
    let fixed = FOLLOW.replace("smooth = 0", "aim = { x = 0, y = 0 }, keep = false");
    let folder = Folder::new().with("fixed.lua", &fixed);
    assert_eq!(folder.typed("explore follow.lua --plays 20 --body racer").status, 0);
    assert_eq!(folder.typed("explore fixed.lua --plays 20 --allow 'empty in follow'").status, 0);

    let ran = folder.typed("explore fixed.lua --plays 20 --set height=9 --save found");
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    assert!(
        ran.stdout.contains("saved found/empty_in_follow_test.lua\nmap: .rig/explore/fixed.png")
    );
    assert!(folder.path(".rig/explore/fixed.png").is_file());
    assert!(folder.read("found/empty_in_follow_test.lua").contains("[\"height\"] = 9"));
    assert_eq!(folder.typed("test found").status, 1);
    assert_eq!(folder.with("fixed.lua", FOLLOW).typed("test found").status, 0);
}

#[test]
fn the_starter_has_no_fault() {
    let folder = Folder::new();
    assert_eq!(folder.typed("new camera").status, 0);
    let ran = folder.typed("explore camera/camera.lua --plays 200");
    assert_eq!(ran.status, 0, "{}", ran.stdout);
}

#[test]
fn tuning_changes_the_file_only_when_asked_and_only_if_something_passes() {
    let folder = Folder::new().with("tall_test.lua", TALL);
    let ran = folder.typed("tune follow.lua");
    assert!(ran.status == 0 && ran.stdout.contains("18  25\n"), "{}{}", ran.stdout, ran.stderr);
    assert_eq!(folder.read("follow.lua"), FOLLOW);

    let folder = folder.with("low_test.lua", &TALL.replace("min = 25", "max = 20"));
    let ran = folder.typed("tune --write");
    let conflict = "together:\n  low_test.lua:2 (low)\n  tall_test.lua:2 (tall)\n";
    assert!(ran.status == 1 && ran.stdout.contains(conflict), "{}", ran.stdout);
    assert_eq!(folder.read("follow.lua"), FOLLOW);

    assert_eq!(folder.typed("tune tall_test.lua --write").status, 0);
    assert_eq!(folder.read("follow.lua"), FOLLOW.replace("18", "25"));
}

#[test]
fn a_policy_is_tuned_for_the_scenarios_in_folders_below_it_too() {
    let below = TALL.replace("'follow", "'../follow").replace("'walk", "'../walk");
    let folder = Folder::new().with("low_test.lua", &TALL.replace("25", "5"));
    std::fs::create_dir(folder.path("found")).unwrap();
    let folder = folder.with("found/tall_test.lua", &below);
    assert_eq!(folder.typed("tune follow.lua --write").status, 0);
    assert_eq!(folder.read("follow.lua"), FOLLOW.replace("18", "25"));
}

#[test]
fn a_tunable_that_policies_share_must_suit_them_all_and_their_own_stay_apart() {
    let common = "return rig.tunable('height', 16)";
    let policy = "return rig.policy { shots = { a = { zoom = { height = require('common') },
      aim = { x = rig.tunable('x', 1), y = 0 } } } }";
    let test = |name: &str, keys: &str| {
        format!("return rig.scenario {{ policy = '{name}.lua', expect = rig.expect {{ {keys} }} }}")
    };
    let folder = Folder::new()
        .with("common.lua", common)
        .with("cave.lua", policy)
        .with("town.lua", policy)
        .with("cave_test.lua", &test("cave", "height = { min = 20 }, x = { min = 3 }"))
        .with("town_test.lua", &test("town", "height = { max = 18 }"));
    let ran = folder.typed("tune --write --trials 200");
    assert!(ran.status == 1 && ran.stdout.contains("together:\n  cave_test"), "{}", ran.stdout);
    assert_eq!(folder.read("common.lua"), common);

    let folder =
        folder.with("town_test.lua", &test("town", "height = { min = 19 }, x = { max = 2 }"));
    assert_eq!(folder.typed("tune --write").status, 0);
    let written = ["common.lua", "cave.lua", "town.lua"].map(|name| folder.read(name));
    assert_eq!(written, [common.replace("16", "20"), policy.replace("1)", "3)"), policy.into()]);
}

#[test]
fn a_number_that_cannot_be_written_is_not_offered_for_writing() {
    let folder = Folder::new()
        .with("follow.lua", &FOLLOW.replace("18", "36 / 2"))
        .with("tall_test.lua", TALL);
    let ran = folder.typed("tune");
    assert!(ran.stdout.ends_with("25); change it by hand.\n"), "{}", ran.stdout);
}

#[test]
fn a_path_with_no_heights_is_not_fitted_by_zooming_out() {
    let folder = Folder::new().with("far.csv", "t,x,y\n1,0,9\n2,8,7\n");
    let ran = folder.typed("tune follow.lua --trace walk.csv --like far.csv --write");
    // It is 9 above the view, which is 18 high.
    assert!(ran.status == 1 && ran.stdout.contains("is 50.00% of its height"), "{}", ran.stdout);
}

#[test]
fn a_path_is_fitted_as_the_command_wrote_it_or_as_a_spreadsheet_saved_it() {
    let typed = "Old camera\r\nT;X;Y;Height\r\n2;8;-2;23,5\r\n1;0;0;23,5\r\n";
    let folder = Folder::new().with("typed.csv", typed);
    folder.passes("follow.lua --trace walk.csv --set height=23.5 --out written.csv");
    for views in ["written.csv", "typed.csv"] {
        let ran = folder.typed(&format!("tune follow.lua --trace walk.csv --like {views}"));
        assert!(ran.stdout.contains("18  23.5\n"), "{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_path_in_other_units_is_no_fit_and_nothing_is_written() {
    let folder = Folder::new().with("pixels.csv", "t,x,y,height\n1,0,900,23.5\n2,800,700,23.5\n");
    let ran = folder.typed("tune follow.lua --trace walk.csv --like pixels.csv --write");
    assert!(ran.status == 1 && ran.stdout.contains("in its units"), "{}", ran.stdout);
    assert_eq!(folder.read("follow.lua"), FOLLOW);
}

#[test]
fn what_cannot_be_used_is_status_2_and_names_the_cause() {
    let folder = Folder::new()
        .with("tall_test.lua", TALL)
        .with("late.csv", "t,x,y\n90,0,0\n91,0,0\n")
        .with("typo.csv", "t,x,y,heigth\n0,0,0,9\n1,0,0,9\n")
        .with("lone.lua", FOLLOW)
        .with("bare.lua", "return rig.scenario { policy = rig.policy { shots = { a = {} } }, expect = rig.expect { shot = 'a' } }")
        .with("twice.csv", "t,x,y\n1,0,0\n1,5,0\n");
    for (args, cause) in [
        ("explore follow.lua --allow lsot", "\"lost\""),
        ("explore follow.lua --body boat", "platformer, topdown or racer"),
        ("explore follow.lua --scenario a", "are none"),
        ("explore follow.lua --set hieght=2", "unknown tunable"),
        ("explore missing.lua", "no such file"),
        ("tune --only hieght", "\"height\""),
        ("explore .", "is a folder"),
        ("tune lone.lua", "no *_test.lua beside or below it uses it"),
        ("tune missing_test.lua", "missing_test.lua: no such file"),
        ("tune bare.lua", "nothing to tune"),
        ("tune tall_test.lua --trace walk.csv --like late.csv", "has scenarios"),
        ("tune tall_test.lua --like typo.csv", "did you mean `height`"),
        ("tune race --write", "rig new DIR --from race"),
        ("tune tall_test.lua --like walk.csv", "`id` column"),
        ("tune tall_test.lua --like late.csv", "from t = 90 to 91"),
        ("tune tall_test.lua --like twice.csv", "twice.csv:3"),
    ] {
        let ran = folder.typed(args);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{args}: {}", ran.stderr);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_there_is_and_writes_nothing() {
    use std::{
        io::{BufRead, BufReader},
        process::Stdio,
    };

    // The policy prints once the search is under way, and the scenario can never pass.
    let talking =
        FOLLOW.replace("return rig", "if height ~= 18 then print('trying') end\nreturn rig");
    let folder =
        Folder::new().with("follow.lua", &talking).with("a_test.lua", &TALL.replace("25", "500"));
    let mut tune = folder
        .after("true", "tune --write --trials 100000000 2>&1")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(tune.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("trying"));
    Command::new("kill").args(["-INT", &tune.id().to_string()]).status().unwrap();
    let said = lines.filter(|line| !line.contains("trying")).collect::<Vec<_>>().join("\n");
    assert_eq!(tune.wait().unwrap().code(), Some(130), "{said}");
    assert!(
        said.contains("and then it was stopped") && said.ends_with("Nothing was written."),
        "{said}"
    );
    assert_eq!(folder.read("follow.lua"), talking);
}
