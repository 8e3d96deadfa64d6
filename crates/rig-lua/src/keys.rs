//! Every key and word that a script can write, in the order that they are read.
//!
//! Each is also a line of `scripts/annotations/rig.lua` and of `docs/lua.md`, where the table
//! `MOVE_TO` is the type `rig.MoveTo`. A test holds the three together.

use rig_core::{
    Aim, BetweenZones, Clock, Ease, Layout, Needs, Oversize, Setting, Smooth, Teleport, YAxis, Zoom,
};

pub(crate) type Keys = &'static [&'static str];

/// The strings that a key takes, and what each stands for.
pub(crate) type Words<T> = &'static [(&'static str, T)];

macro_rules! tables {
    ($($name:ident = $($key:literal)+;)*) => {
        $(#[cfg_attr(not(feature = "levels"), allow(dead_code))]
        pub(crate) const $name: Keys = &[$($key),+];)*

        #[cfg(test)]
        pub(crate) const TABLES: &[(&str, Keys)] = &[$((stringify!($name), $name)),*];
    };
}

tables! {
    RIG = "policy" "tunable" "level";
    TUNABLE = "min" "max";

    POLICY = "api" "y_axis" "unit" "bounds" "oversize" "fade" "blend" "start" "shots" "blends"
        "shake" "pixels" "split" "between_zones" "triggers" "on" "update" "sequences" "zones" "teleport";
    BOUNDS = "x" "y" "points" "boxed";
    PAIR = "from" "to" "over" "ease";
    SHAKE = "size" "angle" "frequency" "decay" "max" "seed" "past_bounds";
    PIXELS = "size" "snap" "whole_zoom";
    SPLIT = "players" "layout";
    SEQUENCE = "run" "clock";
    TRIGGER = "name" "watch" "size" "on_enter" "on_exit";

    ZONE = "name" "area" "watch" "attach" "shot" "set" "priority" "blend" "margin" "needs"
        "enabled" "on_enter" "on_exit" "data";
    AREA = "x" "y" "radius" "points" "boxed";
    LEVEL = "scale" "layer" "entity" "world" "level" "depth" "project" "watch" "attach" "shot"
        "set" "priority" "blend" "margin" "needs" "enabled" "on_enter" "on_exit";

    SHOT = "subjects" "points" "aim" "zoom" "padding" "hud" "smooth" "lookahead" "keep" "weight"
        "offset" "dead_zone" "recenter" "scroll" "attractors" "rail" "grid" "empty" "rotation"
        "bounds" "soft_stop" "blend" "clock";
    AIM = "by" "leader" "x" "y" "follow";
    ZOOM = "height" "by" "min_height" "min_width" "max_height" "out_beyond" "in_within" "out_rate"
        "in_rate" "hold" "per_speed";
    SMOOTH = "by" "pan" "zoom" "window" "max_speed" "max_acceleration";
    SMOOTH_ZOOM = "outward" "inward";
    LOOKAHEAD = "time" "smooth" "max" "offset" "facing" "flip_after";
    KEEP = "leaders" "ids";
    RECENTER = "x" "y" "after";
    ATTRACTOR = "x" "y" "inner" "outer" "pull" "height";
    GRID = "width" "height" "x" "y";

    SELECT = "ids";
    POINT = "x" "y" "radius" "weight";
    AXES = "x" "y";
    SIDES = "left" "right" "top" "bottom" "x" "y";
    BLEND = "over" "ease";

    CAM = "view" "time" "time_scale" "shot" "zone" "sequence" "bars" "fade" "state" "subjects"
        "subject" "inside" "outside" "use" "set" "release" "add_point" "remove_point" "set_bounds" "cut"
        "set_split" "emit" "add_zone" "remove_zone" "enable_zone" "lock" "unlock" "shake" "impulse"
        "set_motion_scale" "play" "stop" "skip" "move_to" "cut_to" "follow" "travel" "zoom_to"
        "rotate_to" "letterbox" "fade_to" "hand_back" "wait" "wait_for" "wait_until"
        "zone_data";
    USE = "blend" "ease";
    LOCK = "zone" "blend" "ease";
    IMPULSE = "x" "y" "over" "at" "radius";
    VIEW = "x" "y" "width" "height" "rotation";
    LEVEL_OBJECT = "name" "class" "layer" "x" "y" "properties" "area" "points";
    SUBJECT = "id" "x" "y" "vx" "vy" "weight" "progress" "width" "height" "data" "has";

    MOVE_TO = "x" "y" "subject" "height" "rotation" "over" "ease" "wait";
    CUT_TO = "x" "y" "subject" "height" "rotation";
    FOLLOW = "height" "rotation" "over" "ease" "wait";
    TRAVEL = "points" "height" "rotation" "over" "ease" "wait";
    ZOOM_TO = "height" "over" "ease" "wait";
    ROTATE_TO = "rotation" "over" "ease" "wait";
    LETTERBOX = "size" "over" "ease" "wait";
    FADE_TO = "amount" "over" "ease" "wait";
    HAND_BACK = "over" "ease" "wait";
    WAIT = "timeout";
}

pub(crate) const Y_AXES: Words<YAxis> = &[("up", YAxis::Up), ("down", YAxis::Down)];

pub(crate) const TELEPORTS: Words<Teleport> =
    &[("carry", Teleport::Carry), ("cut", Teleport::Cut), ("glide", Teleport::Glide)];
pub(crate) const OVERSIZES: Words<Oversize> =
    &[("shrink", Oversize::Shrink), ("center", Oversize::Center)];

pub(crate) const BETWEEN_ZONES: Words<BetweenZones> =
    &[("base", BetweenZones::Base), ("hold", BetweenZones::Hold)];

pub(crate) const CLOCKS: Words<Clock> = &[("real", Clock::Real), ("game", Clock::Game)];

pub(crate) const NEEDS: Words<Needs> = &[("any", Needs::Any), ("all", Needs::All)];

pub(crate) const LAYOUTS: Words<Layout> = &[
    ("dynamic", Layout::Dynamic),
    ("columns", Layout::Columns),
    ("rows", Layout::Rows),
    ("grid", Layout::Grid),
];

pub(crate) const EASES: Words<Ease> =
    &[("linear", Ease::Linear), ("in", Ease::In), ("out", Ease::Out), ("in_out", Ease::InOut)];

/// How each method starts, and the keys that it can use. The first is the default.
pub(crate) type Methods<T> = Words<(fn() -> T, Keys)>;

pub(crate) const AIMS: Methods<Aim> = &[
    ("box", (Aim::boxed, &["by", "x", "y"])),
    ("mean", (Aim::mean, &["by", "x", "y"])),
    ("rank", (Aim::rank, &["by", "x", "y", "leader"])),
    ("zone", (Aim::zone, &["by", "x", "y", "follow"])),
];

pub(crate) const ZOOMS: Methods<Zoom> = &[
    ("fit", (Zoom::fit, FITTING)),
    ("triggers", (Zoom::triggers, TRIGGERED)),
    ("zone", (Zoom::zone, FITTING)),
];

const FITTING: Keys = &["by", "min_height", "min_width", "max_height", "hold", "per_speed"];

const TRIGGERED: Keys = &[
    "by",
    "min_height",
    "min_width",
    "max_height",
    "hold",
    "out_beyond",
    "in_within",
    "out_rate",
    "in_rate",
];

pub(crate) const SMOOTHS: Methods<Smooth> = &[
    ("spring", (Smooth::spring, &["by", "pan", "zoom", "max_speed", "max_acceleration"])),
    ("lerp", (Smooth::lerp, &["by", "pan", "zoom", "max_speed", "max_acceleration"])),
    ("average", (Smooth::average, &["by", "window", "max_speed", "max_acceleration"])),
];

type Spellings = fn() -> Vec<&'static str>;

/// Every set of words, under the name of its type in the annotations.
pub(crate) const WORDS: &[(&str, Spellings)] = &[
    ("YAxis", || spellings(Y_AXES)),
    ("Oversize", || spellings(OVERSIZES)),
    ("Teleport", || spellings(TELEPORTS)),
    ("BetweenZones", || spellings(BETWEEN_ZONES)),
    ("Clock", || spellings(CLOCKS)),
    ("Needs", || spellings(NEEDS)),
    ("Layout", || spellings(LAYOUTS)),
    ("Ease", || spellings(EASES)),
    ("AimBy", || spellings(AIMS)),
    ("ZoomBy", || spellings(ZOOMS)),
    ("SmoothBy", || spellings(SMOOTHS)),
];

fn spellings<T>(words: Words<T>) -> Vec<&'static str> {
    words.iter().map(|(word, _)| *word).collect()
}

/// The core's setting behind a key of [`SHOT`]. The two hooks have none.
pub(crate) fn setting(key: &str) -> Option<Setting> {
    Some(match key {
        "subjects" => Setting::Subjects,
        "points" => Setting::Points,
        "aim" => Setting::Aim,
        "zoom" => Setting::Zoom,
        "padding" => Setting::Padding,
        "hud" => Setting::Hud,
        "smooth" => Setting::Smooth,
        "lookahead" => Setting::Lookahead,
        "keep" => Setting::Keep,
        "dead_zone" => Setting::DeadZone,
        "recenter" => Setting::Recenter,
        "scroll" => Setting::Scroll,
        "attractors" => Setting::Attractors,
        "rail" => Setting::Rail,
        "grid" => Setting::Grid,
        "empty" => Setting::Empty,
        "rotation" => Setting::Rotation,
        "bounds" => Setting::Bounds,
        "soft_stop" => Setting::SoftStop,
        "blend" => Setting::Blend,
        "clock" => Setting::Clock,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_a_shot_but_the_hooks_can_be_released_in_the_core() {
        let hooks: Vec<_> = SHOT.iter().filter(|key| setting(key).is_none()).collect();
        assert_eq!(hooks, [&"weight", &"offset"]);
    }
}
