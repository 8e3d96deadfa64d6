//! Every key and word that a scenario can write.

pub(crate) type Keys = &'static [&'static str];

macro_rules! tables {
    ($($(#[$only:meta])? $name:ident $class:literal = $($key:literal)+;)*) => {
        $($(#[$only])? pub(crate) const $name: Keys = &[$($key),+];)*

        /// Each with its class in the annotations.
        #[cfg(test)]
        const TABLES: &[(&str, Keys)] = &[$(($class, $name)),*];
    };
}

pub(crate) const RIG: Keys = &["scenario", "expect", "policy", "tunable", "level"];

pub(crate) const EVENT_KINDS: Keys = &[
    "shot",
    "zone_enter",
    "zone_exit",
    "trigger_enter",
    "trigger_exit",
    "lost",
    "found",
    "emit",
    "bad_input",
    "script_error",
    "cut",
    "blend_end",
];

tables! {
    SCENARIO "Scenario" = "api" "name" "policy" "set" "fps" "screen" "duration" "subjects"
        "trace" "flock" "backdrop" "sprites" "script" "expect" "improve" "explore";
    BACKDROP "Backdrop" = "image" "area";
    ACTOR "Actor" = "x" "y" "vx" "vy" "path" "move" "tags" "radius" "width" "height" "padding"
        "weight" "progress" "linger" "data";
    WAYPOINT "Waypoint" = "t" "x" "y" "progress";
    MOVED "Moved" = "x" "y" "vx" "vy" "progress" "weight";
    FLOCK "Flock" = "count" "area" "tank" "obstacles" "steer" "repulsion_radius"
        "orientation_radius" "attraction_radius" "view_angle" "speed" "turn_rate" "noise"
        "leader_weight" "leader_turn_rate" "body_radius";
    OBSTACLE "Obstacle" = "x" "y" "radius";
    STAGE "Stage" = "wait" "wait_until" "spawn" "set" "teleport" "remove" "signal" "cut" "resize"
        "shift_origin" "set_time_scale" "set_comfort" "pause" "frame" "expect";
    COMFORT "Comfort" = "shake" "turning" "sway" "zoom" "lookahead" "view_scale";

    EXPECT "Expectation" = "at" "from" "to" "why" "tolerance" "in_view" "out_of_view" "in_bounds"
        "shot" "zone" "sequence" "x" "y" "width" "height" "rotation" "events" "no_events"
        "settles_within" "same_at_any_fps" "matches" "no_faults" "that" "time_off_screen"
        "frames_out_of_bounds" "smallest_margin" "dead_space" "peak_speed" "rms_speed"
        "peak_acceleration" "rms_acceleration" "peak_jerk" "rms_jerk" "zoom_reversals"
        "zoom_travel" "bob" "share_at_rest" "seconds_ahead";
    FAULTS "Faults" = "tag" "allow";
    EXPLORE "Exploration" = "body" "speed" "jump_height" "jump_time" "fall_speed" "dash_speed"
        "turn_rate" "width" "height" "tag" "players" "apart" "area" "solid" "signals" "screen" "allow";
    RANGE "Limits" = "min" "max";
    WHO "Ids" = "ids";
    EVENT "EventPattern" = "event" "name" "subject";

    FRAME "Frame" = "time" "view" "goal" "shot" "zone" "sequence" "limit" "bars" "fade" "panes"
        "subjects" "events";
    #[cfg(test)] SEEN "SeenSubject" = "id" "x" "y" "vx" "vy" "in_view";
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANNOTATIONS: &str = include_str!("../../../../scripts/annotations/scenario.lua");
    const DOCS: &str = include_str!("../../../../docs/testing.md");
    const EXPLORE_DOCS: &str = include_str!("../../../../docs/explore.md");

    /// The fields and methods of a class in the annotations.
    fn annotated(class: &str) -> Vec<&'static str> {
        let header = format!("---@class (exact) rig.{class}");
        let block = ANNOTATIONS.lines().skip_while(|line| *line != header);
        let fields = block.take_while(|line| line.starts_with("---"));
        let fields = fields.filter_map(|line| line.strip_prefix("---@field "));
        let method = format!("function {class}:");
        let methods = ANNOTATIONS.lines().filter_map(|line| line.strip_prefix(&method));
        fields.chain(methods).filter_map(|rest| rest.split(['?', ' ', '(']).next()).collect()
    }

    #[test]
    fn the_annotations_have_the_real_keys_and_no_others() {
        for (class, keys) in TABLES {
            assert_eq!(annotated(class), *keys, "rig.{class}");
        }
    }

    #[test]
    fn the_docs_have_the_real_keys_and_no_others() {
        let keys: Vec<&str> = TABLES.iter().flat_map(|(_, keys)| *keys).copied().collect();
        let word = |code: &'static str| {
            code.trim_start_matches("stage:").split(['(', ' ']).next().unwrap_or_default()
        };
        let code = |text: &'static str| text.split('`').skip(1).step_by(2).map(word);
        let mentioned: Vec<&str> =
            DOCS.lines().chain(EXPLORE_DOCS.lines()).flat_map(code).collect();
        for key in &keys {
            assert!(mentioned.contains(key), "the docs lack `{key}`");
        }
        let first_cells = DOCS.lines().filter_map(|row| row.strip_prefix("| ")?.split('|').next());
        for key in first_cells.flat_map(code).filter(|key| !key.starts_with("--")) {
            assert!(keys.contains(&key), "the docs have `{key}`, which is no key");
        }
    }

    #[test]
    fn every_metric_can_be_limited() {
        assert!(crate::Metric::ALL.iter().all(|metric| EXPECT.contains(&metric.name)));
    }
}
