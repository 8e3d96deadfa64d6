use super::*;

#[test]
fn a_bad_flag_or_file_names_its_cause_and_touches_nothing() {
    let folder = Folder::new()
        .with("old.csv", "precious")
        .with("broken.csv", "t,id,x,y\n0,a,0,0\n1,a,ten,0\n")
        .with("syntax.lua", "\nreturn rig.policy { = }")
        .with("typo.lua", &FOLLOW.replace("smooth", "smoth"));
    for (args, cause) in [
        ("follow.lua", "--trace"),
        ("follow.lua --trace absent.csv", "absent.csv"),
        ("follow.lua --trace broken.csv", "broken.csv:3"),
        ("cuort --trace walk.csv", "brawl, race, court"),
        ("syntax.lua --trace walk.csv", "syntax.lua:2"),
        ("typo.lua --trace walk.csv", "smooth"),
    ] {
        folder.refuses(&format!("{args} --out old.csv --events new.csv"), cause);
    }
    for (flag, cause) in [
        ("--fps 0", "above 0"),
        ("--fps -60", "above 0"),
        ("--fps nan", "above 0"),
        ("--fps 1e7", "10,000,000"),
        ("--screen 1280", "1280x720"),
        ("--screen 0x720", "1280x720"),
        ("--set height", "a name and a value"),
        ("--set height=inf", "expected a number, got \"inf\""),
        ("--set hieght=3", "height"),
        ("--fsp 30", "--fsp"),
    ] {
        let args = format!("follow.lua --trace walk.csv {flag} --out old.csv --events new.csv");
        folder.refuses(&args, cause);
    }
}

#[test]
fn one_unusable_output_leaves_the_other_alone() {
    let folder = Folder::new().with("old.csv", "precious");
    for out in ["old.csv", "new.csv", "-"] {
        for events in ["absent/e.csv", ".", "absent/", "absent/.", "walk.csv/e.csv"] {
            let args = format!("follow.lua --trace walk.csv --out {out} --events {events}");
            folder.refuses(&args, &format!("--events {events} cannot be written"));
        }
    }
}

#[test]
fn an_output_may_not_be_an_input_or_the_other_output() {
    let folder = Folder::new();
    fs::hard_link(folder.path("walk.csv"), folder.path("twin.csv")).unwrap();
    fs::create_dir(folder.path("sub")).unwrap();
    for (outputs, other) in [
        ("--out walk.csv", "the trace"),
        ("--events sub/../walk.csv", "the trace"),
        ("--out twin.csv", "the trace"),
        ("--out ./follow.lua", "the policy"),
        ("--out new.csv --events sub/../new.csv", "--out"),
        ("--out - --events -", "--out"),
    ] {
        let args = format!("follow.lua --trace walk.csv {outputs}");
        folder.refuses(&args, &format!("is the same file as {other}"));
    }
}

#[test]
fn standard_output_may_not_be_added_to_an_input() {
    let folder = Folder::new();
    let trace = fs::File::options().append(true).open(folder.path("walk.csv")).unwrap();
    let ran = folder.command("follow.lua --trace walk.csv --out -").stdout(trace).output().unwrap();
    assert_eq!((ran.status.code(), &*folder.read("walk.csv")), (Some(2), WALK));
}

#[test]
fn an_output_may_not_be_a_module_or_a_level() {
    let policy = "require('early') return rig.policy { shots = { main = {} },
        zones = rig.level('a.tmj'), update = function() require('late') end }";
    let map = r#"{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [] }"#;
    let folder = Folder::new().with("p.lua", policy).with("a.tmj", map);
    let folder = folder.with("early.lua", "return 1").with("late.lua", "return 1");
    for file in ["early.lua", "a.tmj", "late.lua"] {
        folder.refuses(&format!("p.lua --trace walk.csv --out {file}"), "that the policy reads");
    }
}
