use std::{fmt, str::FromStr};

use rig_core::Subject;

/// How a [`Body`](crate::Body) moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Seen from the side: it runs, jumps, falls and dashes.
    Platformer,
    /// Seen from above: it goes wherever the stick points.
    Walker,
    /// Seen from above: the stick's y is its throttle, and x steers.
    Car,
}

impl Kind {
    /// Each of them.
    pub const ALL: &[Self] = &[Self::Platformer, Self::Walker, Self::Car];

    /// A platformer if its data has `grounded`, or else a car if that has `heading`, or else a walker.
    pub fn suited_to(subject: &Subject) -> Self {
        match ["grounded", "heading"].map(|name| subject.data.get(name).is_some()) {
            [true, _] => Self::Platformer,
            [_, true] => Self::Car,
            _ => Self::Walker,
        }
    }

    /// A guess, from a layer's name. Seen from above, the ground is what one walks over.
    pub fn is_stopped_by(self, layer: &str) -> bool {
        let name = layer.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let is_ground =
            self == Self::Platformer && has(&["ground", "floor", "terrain", "platform"]);
        (is_ground || has(&["collision", "wall", "solid"]))
            && !has(&["background", "foreground", "ladder", "water", "shadow"])
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Platformer => "platformer",
            Self::Walker => "topdown",
            Self::Car => "racer",
        })
    }
}

/// It parses from `platformer`, `topdown` or `racer`, as it is displayed.
impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let kind = Self::ALL.iter().copied().find(|kind| kind.to_string() == text);
        kind.ok_or("expected platformer, topdown or racer")
    }
}

#[test]
fn the_ground_stops_only_a_platformer() {
    let names = ["Ground", "Forest_walls", "Background", "Collisions/ladder", "decor"];
    let solid = |kind: Kind| names.map(|name| kind.is_stopped_by(name));
    assert_eq!(solid(Kind::Platformer), [true, true, false, false, false]);
    assert_eq!(solid(Kind::Walker), [false, true, false, false, false]);
}
