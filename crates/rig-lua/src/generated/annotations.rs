//! The end of the annotations: every word and key.

use super::{Entry, tables};
use crate::{
    read::ShotKeys,
    schema::{Key, Table, words},
};

const START: &str = "-- The rest is generated from the keys that Rig reads.\n";

pub(super) fn rewrite(file: &str) -> String {
    let (by_hand, _) = file.split_once(START).expect("the generated part has its first line");
    let mut text = format!("{by_hand}{START}-- luacheck: no max comment line length\n");
    for set in words::ALL {
        text += &format!("\n---@alias {}\n", set.name);
        text.extend(set.words.iter().map(|(word, help)| format!("---| {word:?} #{help}\n")));
    }
    text += "\n---@alias rig.Setting\n";
    text.extend(ShotKeys::KEYS.iter().map(|key| format!("---| {key:?}\n")));
    text.extend(tables().into_iter().map(class));
    text
}

fn class(table: &Table) -> String {
    let help =
        if table.help.is_empty() { String::new() } else { format!("---{}\n", table.help.trim()) };
    let parents: Vec<_> =
        table.includes.iter().map(|other| format!("rig.{}", other.name)).collect();
    let parents =
        if parents.is_empty() { String::new() } else { format!(": {}", parents.join(", ")) };
    let fields: String = table.keys.iter().map(|key| field(table, key)).collect();
    format!("\n{help}---@class (exact) rig.{}{parents}\n{fields}", table.name)
}

fn field(table: &Table, key: &Key) -> String {
    let Entry { help, takes, default } = Entry::new(table, key);
    let (optional, list) =
        (if key.is_required { "" } else { "?" }, if key.kind.is_list { "[]" } else { "" });
    let range = takes.strip_prefix("a number").map(|rest| rest.trim_start_matches([',', ' ']));
    let range = range.filter(|range| key.kind.lua == "number" && !range.is_empty());
    let unit = key.unit.map(|unit| format!("In {unit}"));
    let notes = [
        unit,
        range.map(|it| it[..1].to_uppercase() + &it[1..]),
        default.map(|it| format!("Default: {it}")),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!(" {note}.")).collect();
    format!(
        "---@field {}{optional} {}{list} {}{notes}\n",
        key.name,
        key.kind.lua,
        without_links(&help)
    )
}

/// They lead into the manual, which an editor cannot follow.
fn without_links(help: &str) -> String {
    let text = |part: &str| match part.split_once("](") {
        Some((text, rest)) => text.to_owned() + rest.split_once(')').map_or("", |(_, after)| after),
        None => part.to_owned(),
    };
    help.split('[').map(text).collect()
}
