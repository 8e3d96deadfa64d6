//! What `rig test` hands to a CI server or a shell.

use std::collections::HashSet;

use roxmltree::{Document, Node};

use super::*;

/// A file with a failing scenario for each of these Lua strings.
fn failing(names: &[&str], keys: &str) -> String {
    let one = |name| {
        format!(
            "rig.scenario {{ name = {name}, policy = 'brawl', subjects = {{ [{name}] = {{}} }},
               {keys} expect = rig.expect {{ out_of_view = true }} }},\n"
        )
    };
    format!("return {{ {} }}", names.iter().map(one).collect::<String>())
}

fn cases<'a>(report: &'a Document) -> Vec<Node<'a, 'a>> {
    report.descendants().filter(|node| node.has_tag_name("testcase")).collect()
}

fn text_in<'a>(case: Node<'a, 'a>, tag: &str) -> &'a str {
    case.children().find(|node| node.has_tag_name(tag)).and_then(|node| node.text()).unwrap()
}

#[test]
fn each_junit_case_has_a_class_a_file_and_a_body() {
    let folder = Folder::new();
    fs::create_dir(folder.path("cam")).unwrap();
    let folder = (folder.with("cam/a_test.lua", &failing(&["'far'"], "")))
        .with("cam/b_test.lua", "return rig.scenario { polcy = 1 }");
    let xml = folder.test("--junit -").stdout;
    let report = Document::parse(&xml).unwrap();
    let [failed, unloaded] = cases(&report)[..] else { panic!("{xml}") };
    let place =
        |case: Node| ["classname", "file"].map(|key| case.attribute(key).unwrap().to_owned());
    assert_eq!(place(failed), ["cam.a_test", "cam/a_test.lua"]);
    assert_eq!(place(unloaded), ["cam.b_test", "cam/b_test.lua"]);
    assert!(text_in(unloaded, "error").contains("rig.scenario { polcy = 1 }"), "{xml}");
    assert_eq!(text_in(failed, "system-out"), "[[ATTACHMENT|cam/.rig/failures/a_test-1.png]]");
    assert!(folder.path("cam/.rig/failures/a_test-1.png").is_file());
}

#[test]
fn junit_is_well_formed_with_distinct_names_whatever_they_hold() {
    let names =
        [r"'a\u{FFFE}'", r"'a\u{FFFF}'", r"'a\1'", r"'a\27[0m'", r"'a\n'", "'a '", "'a]]>'"];
    let folder = (Folder::new().with("a_test.lua", &failing(&names, "fps = { 1, 1 },")))
        .with("b_test.lua", "error '\u{ffff}\\0'");
    let xml = folder.test("--junit -").stdout;
    let report = Document::parse(&xml).unwrap();
    let names: HashSet<_> = cases(&report).iter().map(|case| case.attribute("name")).collect();
    assert_eq!(names.len(), 7 * 2 + 1, "{xml}");
}

#[test]
fn a_replay_command_has_only_what_every_shell_reads_alike() {
    let expected = [
        ("'plain'", "--scenario plain"),
        ("'-1 life'", r#"--scenario "-1 life""#),
        ("'--watch'", r#"--scenario "--watch""#),
        (r#""it's <a> & b""#, r#"--scenario "it's <a> & b""#),
        ("'50% off'", "--nth 5"),
        (r#"'say "$hi"'"#, "--nth 6"),
        ("'--'", "--nth 7"),
    ];
    let folder = Folder::new().with("-my game_test.lua", &failing(&expected.map(|it| it.0), ""));
    let json: serde_json::Value = serde_json::from_str(&folder.test("--json -").stdout).unwrap();
    for (index, (_, choice)) in expected.iter().enumerate() {
        let result = &json["results"][index];
        let replay = result["replay"].as_str().unwrap();
        assert_eq!(replay, format!(r#"rig run "./-my game_test.lua" {choice}"#));
        let again = folder.rig(shlex::split(replay).unwrap()[1..].iter().map(String::as_str));
        let title = format!("  {} (60 fps", result["name"].as_str().unwrap());
        assert!(again.status == 1 && again.stdout.contains(&title), "{replay}: {}", again.stderr);
    }
    folder.refuses("race --nth 999", "--nth 999");
}

#[test]
fn two_scenarios_cannot_save_different_paths_to_one_file() {
    let saves = |x: i32, path: &str| {
        format!(
            "return rig.scenario {{ policy = 'brawl', subjects = {{ {{ x = {x} }} }},
               expect = rig.expect {{ matches = '{path}' }} }}"
        )
    };
    for other in ["p.csv", "./p.csv", "new/../p.csv", "P.csv"] {
        let folder = (Folder::new().with("alone_test.lua", &saves(0, "alone.csv")))
            .with("left_test.lua", &saves(-5, "p.csv"))
            .with("right_test.lua", &saves(5, other));
        let before = folder.contents();
        for args in ["--update", "--update --filter right"] {
            let ran = folder.test(args);
            assert!(
                ran.status == 2 && ran.stderr.contains(r#""right" and "left""#),
                "{}",
                ran.stderr
            );
            assert_eq!(folder.contents(), before);
        }
        assert_eq!(folder.test("--update --filter alone").status, 0);
    }
}
