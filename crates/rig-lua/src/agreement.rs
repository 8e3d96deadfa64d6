//! Holds the annotations and the reference page to the real API, in both directions.

use std::collections::{BTreeMap, BTreeSet};

use rig_core::EventKind;

use crate::{
    Policy,
    keys::{CAM, SHOT, SUBJECT, TABLES, WORDS},
};

const ANNOTATIONS: &str = include_str!("../../../scripts/annotations/rig.lua");
const PAGE: &str = include_str!("../../../docs/lua.md");

/// The keys or words of each type, by its name.
type Types = BTreeMap<String, BTreeSet<&'static str>>;

fn real() -> Types {
    let capital = |word: &str| word[..1].to_owned() + &word[1..].to_lowercase();
    let mut types = Types::new();
    for (name, keys) in TABLES {
        let name = match *name {
            "RIG" => "rig".into(),
            name => format!("rig.{}", name.split('_').map(capital).collect::<String>()),
        };
        types.insert(name, keys.iter().copied().collect());
    }
    for (name, words) in WORDS {
        types.insert(format!("rig.{name}"), words().into_iter().collect());
    }
    // A rectangle has the keys of a pair of axes, and a setting is a key of a shot.
    types.insert("rig.Rect".into(), types["rig.Axes"].clone());
    types.insert("rig.Setting".into(), SHOT.iter().copied().collect());
    types
}

/// The name that `text` starts with.
fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

fn annotated() -> Types {
    let (mut types, mut current) = (Types::new(), String::new());
    for line in ANNOTATIONS.lines() {
        let mut add = |to: &str, key| _ = types.entry(to.into()).or_default().insert(key);
        if let Some(field) = line.strip_prefix("---@field ").or(line.strip_prefix("---| \"")) {
            add(&current, word(field));
        } else if let Some(function) = line.strip_prefix("function ") {
            let (owner, name) = function.split_once([':', '.']).unwrap();
            add(&if owner == "rig" { owner.into() } else { format!("rig.{owner}") }, word(name));
        } else if let Some(alias) = line.strip_prefix("---@alias ") {
            current = alias.into();
        } else if let Some(class) = line.strip_prefix("---@class ") {
            let class = class.trim_start_matches("(exact) ");
            let (name, parents) = class.split_once(": ").unwrap_or((class, ""));
            let inherited = parents.split_terminator(", ").flat_map(|parent| types[parent].clone());
            current = name.into();
            types.insert(name.into(), inherited.collect());
        }
    }
    // It is only there to be inherited.
    types.remove("rig.ZoneSettings");
    types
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

/// A row of "Types" lists keys, or links to sections whose tables have them in the first column.
fn documented() -> Types {
    let key = |code: &'static str| {
        let owners = ["cam:", "cam.", ":", "\""];
        word(owners.iter().find_map(|owner| code.strip_prefix(owner)).unwrap_or(code))
    };
    let mut types = Types::new();
    for row in rows("Types") {
        let links = row[1].split('[').skip(1).map(|link| link.split(']').next().unwrap());
        let cells: Vec<&str> = links.flat_map(rows).map(|row| row[0]).chain([row[1]]).collect();
        for name in code(row[0]) {
            types.insert(name.into(), cells.iter().copied().flat_map(code).map(key).collect());
        }
    }
    types
}

#[track_caller]
fn assert_agree(file: &str, written: &Types) {
    let flat = |types: &Types| -> BTreeSet<String> {
        let of = |(name, keys): (&String, &BTreeSet<_>)| {
            keys.iter().map(|key| format!("{name}: {key}")).collect::<Vec<_>>()
        };
        types.iter().flat_map(of).collect()
    };
    let (real, written) = (flat(&real()), flat(written));
    let lacking: Vec<_> = real.difference(&written).collect();
    let invented: Vec<_> = written.difference(&real).collect();
    assert!(real == written, "{file} lacks {lacking:#?}, and the API lacks {invented:#?}");
}

#[test]
fn the_annotations_have_every_key_and_word_and_no_other() {
    assert_agree("scripts/annotations/rig.lua", &annotated());
}

#[test]
fn the_reference_page_has_every_key_and_word_and_no_other() {
    assert_agree("docs/lua.md", &documented());
}

#[test]
fn the_reference_page_writes_calls_with_the_options_that_they_take() {
    let real = real();
    for call in ["cam", "Sequences"].into_iter().flat_map(rows).flat_map(|row| code(row[0])) {
        let name = word(&call["cam:".len()..]);
        let header = format!("function Cam:{name}(");
        let help = ANNOTATIONS.split("\n\n").find(|block| block.contains(&header)).unwrap_or("");
        let taken = real.iter().filter(|(name, _)| *name != "rig" && help.contains(*name));
        let taken: BTreeSet<&str> = taken.flat_map(|(_, keys)| keys).copied().collect();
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
