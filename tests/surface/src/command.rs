//! What `rig` and `rig-viewer` take and give, as seen by running them.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;

use crate::Listing;

/// What the calls below are run on.
const FILES: [(&str, &str); 4] = [
    ("eventful.lua", include_str!("command/eventful.lua")),
    ("failing.lua", include_str!("command/failing.lua")),
    ("eventful.csv", include_str!("command/eventful.csv")),
    ("broken.lua", "return {{"),
];

/// Their exit statuses are listed.
const CALLS: [&str; 19] = [
    "rig",
    "rig new starter",
    "rig new starter/camera.lua",
    "rig check starter",
    "rig check broken.lua",
    "rig run starter/camera_test.lua",
    "rig run failing.lua",
    "rig run broken.lua",
    "rig run eventful.lua --trace eventful.csv --out views.csv --events events.csv",
    "rig test starter",
    "rig test failing.lua",
    "rig test starter --filter nothing",
    "rig test starter failing.lua broken.lua --json all.json --junit all.xml",
    "rig explore starter/camera.lua --plays 10",
    "rig explore broken.lua",
    "rig tune starter",
    "rig tune failing.lua",
    "rig-viewer missing.lua",
    "rig-viewer --version",
];

pub(crate) fn list(programs: &Path) -> Result<Listing> {
    let temporary = tempfile::tempdir()?;
    let (folder, mut listing) = (temporary.path(), Listing::new());
    let run = |call: &str| {
        let mut words = call.split(' ');
        let program = programs.join(words.next().unwrap_or(call));
        ensure!(program.exists(), "{} has not been built", program.display());
        // So wide that no line of help is wrapped.
        Ok(Command::new(program).args(words).current_dir(folder).env("COLUMNS", "1000").output()?)
    };

    let mut commands = vec!["rig".to_owned(), "rig-viewer".to_owned()];
    while let Some(command) = commands.pop() {
        let help = String::from_utf8(run(&format!("{command} --help"))?.stdout)?;
        commands.extend(read_help(&command, &help, &mut listing));
    }

    FILES.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
    for call in CALLS {
        listing.insert(format!("status {} from: {call}", run(call)?.status.code().unwrap_or(-1)));
        if call == "rig new starter" {
            let starter = folder.join("starter");
            for file in WalkDir::new(&starter).min_depth(1) {
                let name = file?.path().strip_prefix(&starter)?.display().to_string();
                listing.insert(format!("rig new writes {name}"));
            }
        }
    }
    read_outputs(folder, &mut listing)?;
    Ok(listing)
}

/// Lists a command's arguments without their descriptions, and gives its subcommands.
fn read_help(command: &str, help: &str, listing: &mut Listing) -> Vec<String> {
    let (mut section, mut subcommands) = ("", Vec::new());
    for line in help.lines() {
        if !line.starts_with(' ') {
            section = line;
            continue;
        }
        let (name, description) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
        match section {
            "Commands:" if name != "help" => subcommands.push(format!("{command} {name}")),
            "Exit status:" => _ = listing.insert(format!("{command} may exit with {name}")),
            "Arguments:" | "Options:" => {
                let (prose, default) =
                    description.split_once("[default: ").unwrap_or((description, ""));
                let built_in = prose.split_once("built in: ").map_or("", |(_, names)| names.trim());
                listing.extend(name.split(", ").map(|name| format!("{command} {name}")));
                listing.extend(
                    default
                        .strip_suffix(']')
                        .map(|it| format!("{command} {name} defaults to {it}")),
                );
                listing.extend(
                    built_in
                        .split_terminator(", ")
                        .map(|it| format!("{command} {name} may be {it}")),
                );
            }
            _ => {}
        }
    }
    subcommands
}

fn read_outputs(folder: &Path, listing: &mut Listing) -> Result<()> {
    let read = |file| fs::read_to_string(folder.join(file));
    for (flag, text) in [("--out", read("views.csv")?), ("--events", read("events.csv")?)] {
        let columns = text.lines().take(1).flat_map(|header| header.split(',')).zip(1..);
        listing.extend(columns.map(|(name, at)| format!("rig run {flag} column {at}: {name}")));
    }
    let events = read("events.csv")?;
    let kinds = events.lines().skip(1).filter_map(|row| row.split(',').nth(1));
    listing.extend(kinds.map(|kind| format!("rig run --events event {kind}")));

    read_json("rig test --json ", &serde_json::from_str(&read("all.json")?)?, listing);
    let junit = read("all.xml")?;
    for element in roxmltree::Document::parse(&junit)?.descendants().filter(|it| it.is_element()) {
        let name = format!("rig test --junit <{}>", element.tag_name().name());
        listing.extend(element.attributes().map(|it| format!("{name} {}", it.name())));
    }
    Ok(())
}

fn read_json(path: &str, value: &Value, listing: &mut Listing) {
    let kind = match value {
        Value::Object(keys) => {
            return keys
                .iter()
                .for_each(|(key, it)| read_json(&format!("{path}.{key}"), it, listing));
        }
        Value::Array(items) => {
            return items.iter().for_each(|it| read_json(&format!("{path}[]"), it, listing));
        }
        Value::String(word) if path.ends_with(".status") => word.as_str(),
        Value::String(_) => "a string",
        Value::Number(_) => "a number",
        Value::Bool(_) => "a boolean",
        Value::Null => "null",
    };
    listing.insert(format!("{path} may be {kind}"));
}
