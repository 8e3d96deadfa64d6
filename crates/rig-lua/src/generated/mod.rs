//! Writes the annotations and the manual's tables from the schema, and tests that the files have them.

mod annotations;
mod manual;
mod members;

use std::{env, fs, path::Path};

use rig_core::Range;

use crate::{
    level::LevelKeys,
    read::{Form, PolicyKeys, moves::*},
    schema::{Key, Table},
    tunable::TunableKeys,
};

/// Every table: those that calls take, each followed by those that it leads to.
fn tables() -> Vec<&'static Table> {
    fn visit(table: &'static Table, found: &mut Vec<&'static Table>) {
        if found.iter().all(|known| known.name != table.name) {
            found.push(table);
            table.includes.iter().for_each(|other| visit(other, found));
            table
                .keys
                .iter()
                .filter_map(|key| key.kind.table)
                .for_each(|inner| visit(inner, found));
        }
    }
    let taken = [
        PolicyKeys::TABLE,
        TunableKeys::TABLE,
        LevelKeys::TABLE,
        LockKeys::TABLE,
        rig_core::Impulse::KIND.table.unwrap(),
        MoveToKeys::TABLE,
        CutToKeys::TABLE,
        FollowKeys::TABLE,
        TravelKeys::TABLE,
        ZoomToKeys::TABLE,
        RotateToKeys::TABLE,
        LetterboxKeys::TABLE,
        FadeToKeys::TABLE,
        WaitKeys::TABLE,
    ];
    let mut found = Vec::new();
    taken.into_iter().for_each(|table| visit(table, &mut found));
    found
}

/// A key as people read of it.
struct Entry {
    help: String,
    /// The range of a number, or else its kind's own words.
    takes: &'static str,
    default: Option<String>,
}

impl Entry {
    fn new(table: &Table, key: &Key) -> Self {
        let path = |prefix| format!("{prefix}.{}", key.name).trim_start_matches('.').to_owned();
        let in_core = table.prefix.and_then(|prefix| Range::of_setting(&path(prefix)));
        // An infinite default is no limit.
        let of_core =
            in_core.filter(|(default, _)| default.is_finite()).map(|it| format!("`{}`", it.0));
        let methods: Vec<_> = key.methods.iter().map(|word| format!("`{word:?}`")).collect();
        let with = if methods.is_empty() {
            String::new()
        } else {
            format!("With {}. ", methods.join(" or "))
        };
        Self {
            help: with + key.help.trim(),
            takes: in_core.map_or(key.kind.takes, |(_, range)| range.words()),
            default: key.default.map(Into::into).or(of_core),
        }
    }
}

/// Checks that a file is what `rewrite` makes of it.
fn compare(file: &str, rewrite: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    let text = fs::read_to_string(&path).unwrap();
    let wanted = rewrite(&text);
    if env::var_os("RIG_RENEW").is_some() {
        return fs::write(path, wanted).unwrap();
    }
    assert!(text == wanted, "{file} is out of date; run `RIG_RENEW=1 cargo test -p rig-lua --lib`");
}

#[test]
fn the_annotations_are_up_to_date() {
    compare("scripts/annotations/rig.lua", annotations::rewrite);
}

#[test]
fn the_reference_tables_are_up_to_date() {
    compare("docs/lua.md", manual::rewrite);
}
