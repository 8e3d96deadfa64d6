//! What a designer reads after a mistake. Each row is the mistake, `=>`, and the whole message.

use rig_core::EventKind;
use rig_lua::Policy;

use crate::{Game, at, key_on, load};

/// `message_for` gives the message for a mistake, and `prefix` starts every one.
fn assert_messages(prefix: &str, rows: &str, message_for: impl Fn(&str) -> String) {
    let rows = rows.trim().lines().map(|row| row.trim().split_once(" => ").unwrap());
    let wrong = rows.filter_map(|(mistake, expected)| {
        let (expected, got) = (format!("{prefix}{expected}"), message_for(mistake));
        (expected != got).then(|| format!("{mistake}\n  expected {expected}\n  got      {got}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn mistakes_in_a_shot() {
    let rows = r#"
        paddin = 2 => paddin: unknown key "paddin"; did you mean "padding"?
        smoothing = 2 => smoothing: unknown key "smoothing"; did you mean "smooth"?
        Zoom = {} => Zoom: unknown key "Zoom"; did you mean "zoom"?
        zoom = { min_heigth = 2 } => zoom.min_heigth: unknown key "min_heigth"; did you mean "min_height"?
        lookahead = { by = 2 } => lookahead.by: unknown key "by"; expected one of time, min_speed, smooth, max, offset, peek, facing, flip_after, from, axes
        aim = "meen" => aim: unknown method "meen"; did you mean "mean"?
        aim = 3 => aim: expected the name of a method or a table (by, leader, x, y, follow), got 3
        aim = { 1, 2 } => aim: expected named keys (by, leader, x, y, follow), got a list
        aim = { x = 1, y = "up" } => aim.y: expected a number, got the string "up"
        aim = { by = "mean", leader = 2 } => aim.leader: cannot be used with by = "mean"
        aim = { leader = 2, x = 1, y = 2 } => aim.leader: cannot be used with x and y, which aim at a fixed point
        zoom = 18 => zoom: expected a table, such as { height = 18 } or { by = "fit" }, got 18
        zoom = { height = "18" } => zoom.height: expected a number, got the string "18"
        zoom = { height = 0/0 } => zoom.height: expected a number, got NaN
        zoom = { height = -1 } => zoom.height: expected a number above 0, got -1
        zoom = { height = 18, min_height = 9 } => zoom.min_height: cannot be used with height, which fixes the zoom
        zoom = { min_height = 9, max_height = 8 } => zoom.min_height: expected at most zoom.max_height (8), got 9
        zoom = { out_rate = 1 } => zoom.out_rate: cannot be used with by = "fit", the default
        smooth = -1 => smooth: expected a number, 0 or more, got -1
        smooth = { window = 1 } => smooth.window: cannot be used with by = "spring", the default
        smooth = { by = "average", pan = 1 } => smooth.pan: cannot be used with by = "average"
        padding = { x = 1, left = 2 } => padding.left: cannot be used with x, which sets it
        subjects = { "a", nil, "b" } => subjects: expected a list, got a gap at item 2
        subjects = { "a", 2 } => subjects[2]: expected a string, got 2
        subjects = { ids = { 1.5 } } => subjects.ids[1]: expected a subject's id: a name or a whole number, got 1.5
        keep = { leader = 1 } => keep.leader: unknown key "leader"; did you mean "leaders"?
        keep = { leaders = -1 } => keep.leaders: expected a whole number, 0 or more, got -1
        points = { x = 0, y = 0 } => points: expected a list, got the key "x"
        points = { { x = 0, y = 0, radius = -1 } } => points[1].radius: expected a number, 0 or more, got -1
        weight = 2 => weight: expected a function, got 2
        empty = "mian" => empty: unknown shot "mian"; did you mean "main"?
        bounds = { x = 5 } => bounds.x: expected a range of two numbers, such as {0, 100}, got 5
        bounds = { y = { 5, 1 } } => bounds.y: expected a range from a lower number to a higher one, got 5 to 1
        blend = { over = 1, ease = "inout" } => blend.ease: unknown ease "inout"; did you mean "in_out"?
    "#;
    assert_messages(&(key_on(1) + "shots.main."), rows, |keys| {
        load(&format!("shots = {{ main = {{ {keys} }} }}")).unwrap_err().to_string()
    });
}

#[test]
fn mistakes_in_a_policy() {
    let rows = r#"
        shot = {} => shot: unknown key "shot"; did you mean "shots"?
        unit = 1 => shots: expected a table, got nothing
        shots = {} => shots: expected at least one shot, got none
        shots = { {} } => shots: expected `name = value` entries, got a list
        api = 2, novelty = 1 => api: expected 1, the version that this release of Rig has, got 2
        oversize = "centre" => oversize: unknown rule "centre"; did you mean "center"?
        y_axis = true => y_axis: expected one of "up", "down", got true
        shots = { a = {} }, aspect = 0 => aspect: expected a number above 0, got 0
        shots = { a = {} }, aspect = "16:9" => aspect: expected a number or a table (min, max), got the string "16:9"
        shots = { a = {} }, aspect = { min = 2, max = 1 } => aspect.min: expected at most max, which is 1, got 2
        shots = { a = {}, b = {} } => start: expected the name of a shot (a, b), got nothing
        shots = { lobby = {} }, start = "loby" => start: unknown shot "loby"; did you mean "lobby"?
        shots = { a = {} }, triggers = { {} } => triggers[1].name: expected a string, got nothing
        shots = { a = {} }, triggers = { { onexit = 1 } } => triggers[1].onexit: unknown key "onexit"; did you mean "on_exit"?
        shots = { a = {} }, on = { go = "b" } => on.go: expected a function, got the string "b"
    "#;
    assert_messages(&key_on(1), rows, |keys| load(keys).unwrap_err().to_string());
}

#[test]
fn mistakes_in_a_file() {
    let rows = r#"
        return rig.policy { a = 1 b = 2 } => 1: '}' expected near 'b'
        return rig.polcy {} => 1: rig: unknown key "polcy"; did you mean "policy"?
        return rig.policy() => 1: rig.policy: expected a table, got nothing
        rig.tunable("a") => 1: rig.tunable: default: expected a number, got nothing
        rig.tunable("a", 5, { max = 1 }) => 1: tunable "a": expected a number, 1 or less, got 5
        rig.tunable("a", 5, { min = 9, max = 1 }) => 1: rig.tunable: options.min: expected at most max (1), got 9
        rig.tunable("a", 1); rig.tunable("a", 2) => 1: tunable "a" is declared twice
        require("shots") => 1: require: no module "shots": shots.lua is not embedded with the policy
        setmetatable(1, {}) => 1: bad argument #1 to 'setmetatable' (table expected, got number)
    "#;
    let message =
        |text: &str| Policy::loader().load_source("test.lua", text).unwrap_err().to_string();
    assert_messages("test.lua:", rows, message);
    let row = "rig.policy { shots = { a = {} } } => expected the file to `return rig.policy { ... }`, got nothing";
    assert_messages(&key_on(1), row, message);
}

#[test]
fn mistakes_in_a_hook_have_its_line() {
    let rows = r#"
        cam:use("mian") => cam:use: unknown shot "mian"; did you mean "main"?
        return cam:use("main", { blend = -1 }) => cam:use: options.blend: expected a number, 0 or more, got -1
        cam.use("main") => write cam:use(...) with a colon, not cam.use(...)
        cam:relase() => cam: unknown key "relase"; did you mean "release"?
        cam.shot = "main" => cam.shot: cannot be assigned; steer with cam's calls, and keep your own values in cam.state
        cam:set { zom = {} } => cam:set: settings.zom: unknown key "zom"; did you mean "zoom"?
        cam:set { zoom = { height = 0 } } => cam:set: settings.zoom.height: expected a number above 0, got 0
        cam:set { smooth = { pan = 1, window = 1 } } => cam:set: settings.smooth.window: cannot be used with by = "spring", the default
        cam:set({}, { ovr = 1 }) => cam:set: options.ovr: unknown key "ovr"; did you mean "over"?
        cam:release("zom") => cam:release: settings: unknown setting "zom"; did you mean "zoom"?
        cam:add_point("a", { x = 1/0, y = 0 }) => cam:add_point: point.x: expected a number, got inf
        cam:set_bounds { x = { 1, 1 } } => cam:set_bounds: bounds.x: expected a range from a lower number to a higher one, got 1 to 1
        cam:inside(0) => cam:inside: size: expected opposite sides that add up to more than 0, got 0
        cam:emit("a", { b = {} }) => cam:emit: data.b: expected a number, a string, a boolean or an id, got a table
        cam:subject(1).has("a") => write subject:has(...) with a colon, not subject.has(...)
        rig.tunable("a", 1) => rig.tunable: call it as the file loads, not in a hook
        error("two\nlines") => two lines
    "#;
    assert_messages("test.lua:2: ", rows, |code| {
        let mut game = Game::updating(code);
        game.run(2, &at(&[[0.0, 0.0]]));
        game.names(EventKind::ScriptError).join(" | ")
    });
}

#[test]
fn a_name_in_another_style_is_recognised() {
    let eases = [
        ("in", "ease-in easeIn EASE_IN easeInQuad"),
        ("out", "ease_out ease-out easeout OutCubic Quad.Out"),
        ("in_out", "ease_in_out ease-in-out inOut easeInOutSine"),
        ("in_back", "easeInBack back-in"),
        ("out_back", "easeOutBack BackOut outbak"),
        ("in_out_back", "easeInOutBack in_out_bak ease_in_out_bakc"),
        ("linear", "easeLinear liner"),
    ];
    let shot = |keys: &str| load(&format!("shots = {{ a = {{ {keys} }} }}")).unwrap_err();
    for (meant, all) in eases {
        for typed in all.split(' ') {
            let got = shot(&format!("blend = {{ over = 1, ease = {typed:?} }}")).to_string();
            assert!(got.ends_with(&format!("did you mean {meant:?}?")), "{got}");
        }
    }
    for typed in ["minHeight", "height_min", "minimum_height", "minheigth"] {
        let got = shot(&format!("zoom = {{ {typed} = 1 }}")).to_string();
        assert!(got.ends_with("did you mean \"min_height\"?"), "{got}");
    }
}

#[test]
fn a_backward_range_in_a_world_that_wraps_is_told_how_to_cross_the_seam() {
    let backward = "x: expected a range from a lower number to a higher one, got 190 to 10";
    let message = |wrap: &str, keys: &str| {
        let keys = format!("wrap = {wrap}, shots = {{ a = {{}} }}, {keys}");
        let played = |policy| {
            let mut game = Game::new(policy);
            game.step(&at(&[[0.0, 0.0]]));
            game.names(EventKind::ScriptError).concat()
        };
        load(&keys.replace("RECT", "{ x = { 190, 10 } }")).map_or_else(|it| it.to_string(), played)
    };
    for keys in [
        "bounds = RECT",
        "zones = { { area = RECT } }",
        "zones = { { area = { x = { 0, 1 } }, set = { bounds = RECT } } }",
        "update = function(cam) cam:add_zone { area = RECT } end",
        "update = function(cam) cam:set { bounds = RECT } end",
        "update = function(cam) cam:set_bounds(RECT) end",
    ] {
        let got = message("{ x = { -50, 200 } }", keys);
        let advised = format!("{backward}; to cross the seam, count on past it: {{ 190, 260 }}");
        assert!(got.ends_with(&advised), "{got}");
        let got = message("{ y = { 0, 200 } }", keys);
        assert!(got.ends_with(backward), "{got}");
    }
}

#[test]
fn of_many_mistakes_the_same_one_is_always_reported() {
    // Each Lua state hashes its strings with a seed of its own.
    let shots: String =
        ('a'..='z').rev().map(|name| format!("{name} = {{ q = 1, p = 1, r = 1 }},")).collect();
    for _ in 0..20 {
        assert_eq!(load(&format!("shots = {{ {shots} }}")).unwrap_err().key(), Some("shots.a.p"));
    }
}

#[test]
fn a_tunable_takes_only_its_own_name_and_range() {
    let text = "rig.tunable('lead', 0.3, { min = 0, max = 1 }); rig.tunable('any', 2)
                return rig.policy { shots = { a = {} } }";
    let with = |name: &str, value| Policy::loader().set(name, value).load_source("test.lua", text);
    let rows = r#"
        leed 1 =>  unknown tunable "leed"; this policy has lead, any
        lead 1.5 => 1: tunable "lead": expected a number from 0 to 1, got 1.5
        any NaN => 1: tunable "any": expected a finite number, got NaN
    "#;
    assert_messages("test.lua:", rows, |setting| {
        let (name, value) = setting.split_once(' ').unwrap();
        with(name, value.parse().unwrap()).unwrap_err().to_string()
    });

    let policy = with("lead", 1.0).unwrap();
    let listed =
        policy.tunables().iter().map(|t| (t.name.as_str(), t.value, t.default, t.min, t.max));
    let expected = [("lead", 1.0, 0.3, Some(0.0), Some(1.0)), ("any", 2.0, 2.0, None, None)];
    assert_eq!(listed.collect::<Vec<_>>(), expected);
}

#[test]
fn a_library_function_that_fails_as_a_hook_is_blamed_by_its_key() {
    for function in ["error", "coroutine.yield", "math.abs", "print", "load('return {}')"] {
        let keys = format!("shots = {{ a = {{\nweight = {function} }} }}");
        let mut game = crate::Game::with(&keys);
        game.step(&crate::at(&[[0.0, 0.0]]));
        let error = game.policy.error().unwrap().to_string();
        assert!(error.starts_with(&(key_on(2) + "shots.a.weight: ")), "{error}");
    }
}
