//! Which setting of a zone a custom property's name stands for.

use crate::keys::{self, Keys};

/// The settings that cannot be 0. Tiled has no empty number, so 0 is one that nobody has filled in.
const NEVER_ZERO: Keys = &[
    "set.zoom.height",
    "set.zoom.min_height",
    "set.zoom.max_height",
    "set.zoom.out_beyond",
    "set.zoom.in_within",
    "set.zoom.out_rate",
    "set.zoom.in_rate",
    "set.aim.leader",
    "set.recenter.x",
    "set.recenter.y",
    "set.grid.width",
    "set.grid.height",
    "set.smooth.max_speed",
    "set.smooth.max_acceleration",
    "set.lookahead.max",
];

/// The keys of a shot that no game is likely to use for something else.
const ONLY_FOR_CAMERAS: Keys = &["lookahead", "dead_zone", "soft_stop"];

/// The keys that a place's name, shape and properties do not give.
pub(super) fn settings() -> impl Iterator<Item = &'static str> {
    keys::ZONE.iter().copied().filter(|key| keys::LEVEL.contains(key))
}

/// The keys of the table at a dotted `path` in a zone.
fn keys_at(path: &str) -> Keys {
    match path {
        "set" => keys::SHOT,
        "blend" | "set.blend" => keys::BLEND,
        "set.aim" => keys::AIM,
        "set.zoom" => keys::ZOOM,
        "set.padding" | "set.hud" | "set.dead_zone" => keys::SIDES,
        "set.smooth" => keys::SMOOTH,
        "set.smooth.zoom" => keys::SMOOTH_ZOOM,
        "set.lookahead" => keys::LOOKAHEAD,
        "set.keep" => keys::KEEP,
        "set.recenter" => keys::RECENTER,
        "set.grid" => keys::GRID,
        "watch" | "attach" | "set.subjects" => keys::SELECT,
        "set.scroll" | "set.bounds" | "set.smooth.pan" => keys::AXES,
        "set.lookahead.time" | "set.lookahead.offset" => keys::AXES,
        _ => &[],
    }
}

/// What follows `key` and a dot or an underscore in `name`, which is nothing if that is all of it.
fn after<'a>(name: &'a str, key: &str) -> Option<&'a str> {
    let rest = name.strip_prefix(key)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(['.', '_']) }
}

/// The dotted path of the setting that all of `name` spells: `set.zoom.min_height` for
/// `set_zoom_min_height`. Any other name, such as `set_piece`, is the game's own.
pub(super) fn spelt_by(name: &str) -> Option<String> {
    fn descend(path: String, rest: &str) -> Option<String> {
        if rest.is_empty() {
            return Some(path);
        }
        keys_at(&path).iter().find_map(|key| descend(format!("{path}.{key}"), after(rest, key)?))
    }
    settings().find_map(|key| descend(key.into(), after(name, key)?))
}

/// The setting that was probably meant by a dotted `name`, in lower case, which sets nothing.
pub(super) fn meant_by(name: &str) -> Option<String> {
    let name = name.trim().replace([' ', '-'], "_");
    let without_set = || {
        let is_telling =
            |path: &String| path.matches('.').count() > 1 || ONLY_FOR_CAMERAS.contains(&&*name);
        spelt_by(&format!("set.{name}")).filter(is_telling)
    };
    spelt_by(&name).or_else(without_set).or_else(|| {
        let mut known: Vec<String> = settings().map(String::from).collect();
        let mut looked_into = 0;
        // Only a name that starts like a setting can be a slip for one within it.
        while settings().any(|key| after(&name, key).is_some()) && looked_into < known.len() {
            let path = known[looked_into].clone();
            known.extend(keys_at(&path).iter().map(|key| format!("{path}.{key}")));
            looked_into += 1;
        }
        known.into_iter().find(|path| is_slip(&name.replace('.', "_"), &path.replace('.', "_")))
    })
}

/// One edit from a short word is often another word, as `slot` and `attack` are.
fn is_slip(name: &str, key: &str) -> bool {
    const SHORT: usize = "attach".len();
    name.len().abs_diff(key.len()) <= 1
        && strsim::osa_distance(name, key) == 1
        && (key.len() > SHORT || strsim::levenshtein(name, key) == 2)
}

/// Whether a 0 at `path` stands for nothing. A zoom that `has_height` takes no other key.
pub(super) fn is_unset_by_zero(path: &str, has_height: bool) -> bool {
    NEVER_ZERO.contains(&path) || (has_height && path.starts_with("set.zoom."))
}

pub(super) fn takes_tags(path: &str) -> bool {
    ["watch", "attach", "set.subjects", "set.keep"].contains(&path)
}
