//! Holds what is written by hand, the members of `rig`, `cam` and subjects, to the real ones.

use std::collections::BTreeSet;

use rig_core::EventKind;

use super::tables;
use crate::{
    Policy,
    schema::runtime::{CAM, LEVEL_OBJECT, RIG, SUBJECT, VIEW},
};

const ANNOTATIONS: &str = include_str!("../../../../scripts/annotations/rig.lua");
const PAGE: &str = include_str!("../../../../docs/lua.md");

/// The name that `text` starts with.
fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The fields of a class, and the functions whose names start with `owner`.
fn annotated(class: &str, owner: &str) -> BTreeSet<&'static str> {
    let is_its =
        |line: &&str| line.starts_with("---@class") && line.ends_with(&format!(" {class}"));
    let block =
        ANNOTATIONS.lines().skip_while(|line| !is_its(line)).take_while(|line| !line.is_empty());
    let calls =
        ANNOTATIONS.lines().filter_map(|line| line.strip_prefix("function ")?.strip_prefix(owner));
    block.filter_map(|line| line.strip_prefix("---@field ")).chain(calls).map(word).collect()
}

fn code(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split('`').skip(1).step_by(2)
}

/// The cells of the tables under a heading, up to the next heading.
fn rows(heading: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let is_it =
        |line: &str| line.starts_with('#') && line.trim_start_matches(['#', ' ']) == heading;
    let start = PAGE.lines().position(is_it).unwrap_or_else(|| panic!("no heading {heading:?}"));
    let section = PAGE.lines().skip(start + 1).take_while(|line| !line.starts_with('#'));
    section.filter_map(|line| Some(line.strip_prefix("| ")?.split(" | ").collect()))
}

/// The first column of the tables under these headings, where it starts with one of the `owners`.
fn documented(headings: &[&str], owners: &[&str]) -> BTreeSet<&'static str> {
    let first_column =
        headings.iter().flat_map(|heading| rows(heading)).flat_map(|row| code(row[0]));
    first_column
        .filter_map(|code| owners.iter().find_map(|owner| code.strip_prefix(owner)))
        .map(word)
        .collect()
}

#[test]
fn the_annotations_have_every_member_and_no_other() {
    for (class, owner, members) in [
        ("rig", "rig.", RIG),
        ("rig.Cam", "Cam:", CAM),
        ("rig.Subject", "Subject:", SUBJECT),
        ("rig.View", "View:", VIEW),
        ("rig.LevelObject", "LevelObject:", LEVEL_OBJECT),
    ] {
        assert_eq!(annotated(class, owner), members.iter().copied().collect());
    }
}

#[test]
fn the_reference_page_has_every_member_and_no_other() {
    assert_eq!(documented(&["Lua reference"], &["rig."]), RIG.iter().copied().collect());
    assert_eq!(documented(&["cam", "Sequences"], &["cam:", "cam."]), CAM.iter().copied().collect());
    assert_eq!(documented(&["Subjects"], &[":", ""]), SUBJECT.iter().copied().collect());
}

#[test]
fn the_reference_page_writes_calls_with_the_options_that_they_take() {
    let calls = ["cam", "Sequences"].into_iter().flat_map(rows).flat_map(|row| code(row[0]));
    for call in calls.filter(|call| call.starts_with("cam")) {
        let name = word(&call["cam:".len()..]);
        let header = format!("function Cam:{name}(");
        let help = ANNOTATIONS.split("\n\n").find(|block| block.contains(&header)).unwrap_or("");
        let taken =
            tables().into_iter().filter(|table| help.contains(&format!("rig.{}", table.name)));
        let taken: BTreeSet<&str> =
            taken.flat_map(|table| table.all().map(|key| key.name)).collect();
        for option in call.split(" =").filter(|part| !call.ends_with(part)) {
            let option = option.rsplit(' ').next().unwrap();
            assert!(taken.contains(option), "docs/lua.md gives `{option}` to cam:{name}");
        }
    }
}

#[test]
fn what_is_annotated_as_a_call_is_one_and_every_field_has_a_value() {
    for (owner, value, keys) in [("Cam", "cam", CAM), ("Subject", "cam:subject(1)", SUBJECT)] {
        let check = |key: &&str| {
            let is_call = ANNOTATIONS.contains(&format!("function {owner}:{key}("));
            format!(
                "v = {value}.{key} assert(v ~= nil and (type(v) == 'function') == {is_call}, '{key}')\n"
            )
        };
        let checks: String = keys.iter().map(check).collect();
        let text = format!(
            "return rig.policy {{ shots = {{ a = {{}} }}, zones = {{ {{ area = {{}}, shot = 'a',
               on_enter = function(cam) cam:play('s') end }} }},
               sequences = {{ s = function(cam) local v {checks} cam:emit('checked') end }} }}"
        );
        let mut policy = Policy::loader().load_source("test.lua", &text).unwrap();
        let mut rig = policy.rig();
        for _ in 0..2 {
            rig.step_with(0.1, &[rig_core::Subject::new(1, [0.0, 0.0])], &mut policy);
        }
        let events = rig.events();
        assert!(events.iter().any(|event| event.kind == EventKind::Emit), "{events:?}");
    }
}
