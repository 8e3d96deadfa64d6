//! Default values, each proved by playing it.
//!
//! A row of `defaults.txt` is `key | another value | a scenario's keys`, with `$` where the value goes.
//! Leaving the key out must play as its declared default does, and the other value must not. A default
//! that the schema lacks, such as a scenario's, is written as `key = default`.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use rig_stage::Scenario;

use crate::Listing;

const ROWS: &str = include_str!("defaults.txt");
const ANNOTATIONS: &str = include_str!("../../../scripts/annotations/rig.lua");
const SCENARIO: &str = include_str!("defaults.lua");

pub(crate) fn list() -> Result<Listing> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("default.lua");
    fs::copy("tests/frozen/1/level.tmx", folder.path().join("level.tmx"))?;
    let rows = ROWS.lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.map(|row| line(row, &file).with_context(|| format!("defaults.txt: {row}"))).collect()
}

fn line(row: &str, file: &Path) -> Result<String> {
    let [key, other, keys] = row.split(" | ").collect::<Vec<_>>()[..] else {
        bail!("expected three cells");
    };
    let (key, default) = key
        .split_once(" = ")
        .or_else(|| Some((key, declared(key)?)))
        .context("it has no default")?;
    let play = |value| {
        fs::write(file, SCENARIO.replace("--[[keys]]", &keys.replace('$', value)))?;
        path(file)
    };
    let (absent, stated, other) = (play("nil")?, play(default)?, play(other)?);
    ensure!(!agree(&stated, &other), "both values play alike, so this row proves nothing");
    let verb = if agree(&absent, &stated) { "defaults to" } else { "no longer defaults to" };
    Ok(format!("rig.{key} {verb} {default}"))
}

/// The default that the annotations give a key such as `Zoom.hold`.
fn declared(key: &str) -> Option<&'static str> {
    let (class, field) = key.split_once('.')?;
    let is_class =
        |line: &str| line.split(':').next() == Some(&format!("---@class (exact) rig.{class}"));
    let block = ANNOTATIONS.split("\n\n").find(|block| block.lines().any(is_class))?;
    let line = block.lines().find(|line| line.starts_with(&format!("---@field {field}? ")))?;
    line.rsplit_once("Default: `")?.1.strip_suffix("`.")
}

/// Every number that a game could draw from, frame after frame.
fn path(file: &Path) -> Result<Vec<f32>> {
    let scenario = &Scenario::load(file)?[0];
    let mut take = scenario.start(&scenario.cases()[0])?;
    let mut numbers = Vec::new();
    while let Some(frame) = take.step() {
        let rig = frame.rig();
        for view in rig.panes().iter().map(|pane| pane.view) {
            numbers.extend([
                view.center.x,
                view.center.y,
                view.width(),
                view.height,
                view.rotation,
            ]);
        }
        numbers.extend([rig.overlay().bars, rig.overlay().fade, rig.events().len() as f32]);
    }
    let failures = take.finish().failures;
    ensure!(failures.is_empty(), "{failures:?}");
    Ok(numbers)
}

/// A default may be held more precisely than a number that a script gives.
fn agree(a: &[f32], b: &[f32]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-3)
}
