//! The reference cameras and the starters, which need no files.

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../../scripts/", $path)))),*]
    };
}

/// Each has a policy and a file of scenarios.
pub const NAMES: &[&str] = &[
    "brawl",
    "race",
    "court",
    "rooms",
    "shoal",
    "platformer",
    "shooter",
    "coop",
    "fighter",
    "racer",
];

/// By their paths in `scripts/`.
pub const FILES: &[(&str, &[u8])] = files![
    "policies/brawl.lua",
    "policies/race.lua",
    "policies/court.lua",
    "policies/rooms.lua",
    "policies/rooms.tmx",
    "policies/rooms_hills.png",
    "policies/rooms_tiles.png",
    "policies/shoal.lua",
    "policies/platformer.lua",
    "policies/platformer.tmx",
    "policies/shooter.lua",
    "policies/coop.lua",
    "policies/fighter.lua",
    "policies/racer.lua",
    "scenarios/brawl_test.lua",
    "scenarios/race_test.lua",
    "scenarios/court_test.lua",
    "scenarios/rooms_test.lua",
    "scenarios/shoal_test.lua",
    "scenarios/platformer_test.lua",
    "scenarios/shooter_test.lua",
    "scenarios/coop_test.lua",
    "scenarios/fighter_test.lua",
    "scenarios/racer_test.lua",
    "traces/rooms.csv",
    "traces/skirmish.csv",
];

/// Where among the [`FILES`] a camera's policy is.
pub(crate) fn policy_of(name: &str) -> String {
    format!("policies/{name}.lua")
}

/// Where among the [`FILES`] a camera's scenarios are.
pub(crate) fn scenarios_of(name: &str) -> String {
    format!("scenarios/{name}_test.lua")
}

/// The [`FILES`] of one camera: its policy, its scenarios, and whatever those name, in turn.
pub fn files_of(name: &str) -> Vec<(&'static str, &'static [u8])> {
    let own = [policy_of(name), scenarios_of(name)];
    let (mut found, mut rest): (Vec<_>, Vec<_>) =
        FILES.iter().copied().partition(|(path, _)| own.iter().any(|own| own == path));
    let mut searched = 0;
    while let Some((_, bytes)) = found.get(searched) {
        let text = String::from_utf8_lossy(bytes);
        let is_named = |path: &str| path.rsplit('/').next().is_some_and(|file| text.contains(file));
        found.extend(rest.extract_if(.., |(path, _)| is_named(path)));
        searched += 1;
    }
    found
}
