//! The members of the tables that Rig gives to scripts. A test holds them to the annotations and the
//! reference page.

use super::Keys;

pub(crate) const RIG: Keys = &["policy", "tunable", "level"];

pub(crate) const VIEW: Keys = &["x", "y", "width", "height", "rotation"];

pub(crate) const LEVEL_OBJECT: Keys =
    &["name", "class", "layer", "x", "y", "properties", "area", "points"];

pub(crate) const SUBJECT: Keys =
    &["id", "x", "y", "vx", "vy", "weight", "progress", "width", "height", "data", "has"];

#[rustfmt::skip]
pub(crate) const CAM: Keys = &[
    "view", "time", "time_scale", "shot", "zone", "sequence", "bars", "fade", "blend", "state",
    "subjects", "subject", "inside", "outside", "zone_data",
    "use", "set", "release", "add_point", "remove_point", "set_bounds", "cut", "set_split", "emit",
    "add_zone", "remove_zone", "enable_zone", "lock", "unlock",
    "shake", "impulse", "set_motion_scale", "play", "stop", "skip",
    "move_to", "cut_to", "follow", "travel", "zoom_to", "rotate_to", "letterbox", "fade_to", "hand_back",
    "wait", "wait_for", "wait_until",
];
