//! Where a report points, and what it advises. `«` and `»` mark what it must underline.

use rig_core::{EventKind, Subject, Value};
use rig_lua::Policy;

use crate::{Game, at, key_on};

/// The report of loading and playing the files, of which the first is the policy.
fn report(files: &[(&str, &str)]) -> String {
    let plain = |text: &str| text.replace(['«', '»'], "").into_bytes();
    let loader =
        files.iter().fold(Policy::loader(), |all, (name, text)| all.embed(name, plain(text)));
    let mut game = match loader.load(files[0].0) {
        Ok(policy) => Game::new(policy),
        Err(error) => return error.report(),
    };
    let data = rig_core::Data::new().with("health", 3.0);
    game.run(2, &[Subject::new(1, [0.0, 0.0]).with_data(data)]);
    let event = game.events.iter().find(|event| event.kind == EventKind::ScriptError);
    match event.and_then(|event| event.data.get("report")) {
        Some(Value::Text(report)) => report.to_string(),
        _ => "no error".into(),
    }
}

/// What is wrong with the report, if it does not underline the marked text and say `words`.
fn fault(files: &[(&str, &str)], words: &str) -> Option<String> {
    let report = report(files);
    let (name, text) = files.iter().find(|(_, text)| text.contains('«')).unwrap();
    let (before, marked) = text.split_once('«').unwrap();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let place = format!("--> {name}:{}:{column}\n", before.matches('\n').count() + 1);
    let width = marked.split('»').next().unwrap().chars().count();
    let right = report.contains(&place) && report.matches('^').count() == width;
    (!right || !report.contains(words)).then(|| format!("{text}\nshould say {words}\n{report}\n\n"))
}

/// Each row is a mistake, `=>`, and words of the report. It replaces the `@` of `frame`.
fn assert_reports(frame: &str, rows: &str) {
    let faults = rows.trim().lines().filter_map(|row| {
        let (mistake, words) = row.trim().split_once(" => ").unwrap();
        fault(&[("camera.lua", &frame.replace('@', mistake).replace('¶', "\n"))], words)
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
#[cfg_attr(not(feature = "editing"), ignore = "only `editing` underlines")]
fn a_mistake_in_a_table_is_underlined() {
    let rows = r#"
        zoom = {¶«min_heigth» = 2 } => did you mean "min_height"?
        zoom = { height = «"18"» } => without the quotes: 18
        keep = { leaders = «"1"» } => without the quotes: 1
        zoom = { min_height = «30»,¶max_height = 20 } => at most zoom.max_height (20), got 30
        padding = «0 / 0» => NaN comes from
        hud = { top = «10» } => got 10
        zoom = { height = 1, «by» = "fit" } => cannot be used with height
        subjects = { "a", --[[ 1, ]] «2» } => subjects[2]
        «blend» = { ease = "in" } => blend.over: expected a number, got nothing
        padding = 1,¶padding = «true» => got true
        [«"é"»] = 1 => unknown key "é"
        empty = «"mian"» => did you mean "main"?
        aim = «mean» => a word needs quotes: "mean"
        keep = «True» => did you mean "true"?
        padding = 2¶«hud» = 0 => a comma may be missing
        subjects = «[»"a"] => written in braces
        padding = «mth».huge => did you mean "math"?
    "#;
    assert_reports("return rig.policy {\n  shots = { main = {\n@\n} } }", rows);
}

#[test]
#[cfg_attr(not(feature = "editing"), ignore = "only `editing` underlines")]
fn a_key_is_followed_through_variables_and_calls() {
    let rows = r#"
        local z = { «heigt» = 1 }¶local shots = { a = { zoom = z } } => shots.a.zoom.heigt
        local shots <const> = { a = {} }¶shots.a.padding = «"x"» => shots.a.padding
        local n, shots = 1, {}¶shots["café"] = { «pading» = n } => shots.café.pading
        shots = { a = { padding = «-1» } }¶do local shots = { a = { padding = 1 } } end => got -1
        local all = { x = { a = { «zom» = 1 } } }¶local shots = all.x => shots.a.zom
        local function shot(h)¶return { «zom» = h } end¶local shots = { a = shot(1) } => shots.a.zom
        local function same(t) return t end¶local shots = { a = same { «zom» = 1 } } => shots.a.zom
    "#;
    assert_reports("@\nreturn rig.policy { shots = shots }", rows);

    // A key that a loop computes is not in the source, so the report stops at the key above it.
    let computed = "local shots = {} for _, n in ipairs { 'a' } do shots[n] = 1 end => shots.a:";
    assert_reports("@\nreturn rig.policy { «shots» = shots }", computed);
}

#[test]
#[cfg_attr(not(feature = "editing"), ignore = "only `editing` underlines")]
fn a_key_is_followed_into_modules_whatever_their_line_ends() {
    let main =
        ("été/main.lua", "local lib = require 'lib.é'\nreturn rig.policy { shots = lib.all() }");
    let module = "\u{feff}local M = {}\r\n-- é\r\nfunction M.all()\r\n\
                  return { a = { subjects = 'é', «zom» = 1 } }\r\nend\r\nreturn M\r\n";
    assert_eq!(fault(&[main, ("été/lib/é.lua", module)], "shots.a.zom"), None);

    let main = ("main.lua", "return rig.policy { shots = «require('shots')» }");
    assert_eq!(fault(&[main, ("shots.lua", "local shots = {}")], "has no `return`"), None);
}

#[test]
#[cfg_attr(not(feature = "editing"), ignore = "only `editing` underlines")]
fn a_mistake_in_a_file_is_underlined() {
    let rows = r#"
        local a = 1¶«rig.policy { shots = { a = {} } }»¶ => must start with `return`
        «return rig:policy { shots = { a = {} } }» => with a dot
        local padding = 2¶return { shots = { a = { padding = «paddng» } } } => did you mean "padding"?
        local t = «os».time() => "os" is not available
        if 1 «!»= 2 then end => `~=`
        «//» note => starts with `--`
        «if true then»¶¶ => needs its own `end`
        rig.tunable("a", 1, {¶min = «9», max = 1 }) => at most max (1), got 9
        return { shots = { a = {} }, zones = { { { area = {} }, { name = "z", area = {} } },¶{ name = «"z"», area = {} } } } => zones[2].name
    "#;
    assert_reports("@", rows);
}

#[test]
#[cfg_attr(not(feature = "editing"), ignore = "only `editing` underlines")]
fn a_mistake_in_play_is_underlined() {
    let rows = r#"
        cam:use("«mian»") => did you mean "main"?
        «cam.use("main")» => with a colon
        «cam:wait(1)» => only be called in a sequence
        cam:set {¶zoom = { «heigth» = 3 } } => did you mean "height"?
        cam:set({}, { over = «"1"» }) => without the quotes
        local _ = cam.«veiw» => did you mean "view"?
        local _ = cam.view.«hieght» => did you mean "height"?
        local _ = cam:subject(1).«progres» => did you mean "progress"?
        local _ = cam:subject(1).«health» => did you mean "data.health"?
        local count = 0¶«cuont» = count + 1 => did you mean "count"?
        «timer» = dt => keep it in cam.state
        for _, player in ipairs(cam:subjects()) do¶local _ = «plyer».x end => did you mean "player"?
        local _ = cam.state.«timer» + dt => a nil value (field 'timer')
    "#;
    assert_reports(
        "return rig.policy { shots = { main = {} }, update = function(cam, dt)\n@\nend }",
        rows,
    );
    let rows = r#"
        «weight = function(cam, subject)»¶local _ = 1 end => is a `return` missing?
        weight = function(cam, subject) return subject.«wieght» end => did you mean "weight"?
        weight = function() return «cam».time end => first parameter
    "#;
    assert_reports("return rig.policy { shots = { main = {\n@\n} } }", rows);
}

#[test]
fn a_global_that_the_top_of_a_file_assigns_may_be_used_anywhere() {
    let text = "last = nil  function twice(n) return 2 * n end
        return rig.policy { shots = { a = {} },
          update = function(cam) last = twice(last or 1) cam:emit(tostring(last)) end }";
    let mut game = Game::new(Policy::loader().load_source("test.lua", text).unwrap());
    game.run(2, &[]);
    assert_eq!(game.emitted(), ["2", "4"]);
}

#[test]
fn utf_16_reads_as_any_other_text() {
    let text = "\u{feff}return rig.policy { shots = { ['é'] = {} } }";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(*Policy::loader().embed("a.lua", bytes).load("a.lua").unwrap().rig().shot(), "é");
}

#[test]
fn a_tag_that_no_subject_ever_had_is_warned_of() {
    let mut game = Game::with(
        "shots = { a = { subjects = { 'player', 'plyer' },
           keep = 'k' } },
         zones = { { area = {}, watch = 'w', attach = 'late' } },
         triggers = { { name = 't', watch = 't' } },
         update = function(cam)
           cam:subject(1):has('h') cam:subject(1):has('early')
           cam:subjects('s') cam:set { subjects = 'o' }
         end",
    );
    assert_eq!(game.policy.warnings(), [""; 0]);
    for tags in ["early", "player", "late player"] {
        game.step(&[Subject::new(1, [0.0, 0.0]).with_tags(tags)]);
    }
    let unseen = |start: String, key: &str, tag: &str| {
        format!("{start}{key}: no subject ever had the tag {tag:?}; they had early, late, player")
    };
    let call_on = |line: usize| format!("test.lua:{line}: ");
    let misspelt =
        r#"shots.a.subjects[2]: no subject ever had the tag "plyer"; did you mean "player"?"#;
    let expected = [
        unseen(call_on(6), "subject:has", "h"),
        unseen(key_on(2), "shots.a.keep", "k"),
        unseen(call_on(7), "cam:set: settings.subjects", "o"),
        key_on(1) + misspelt,
        unseen(call_on(7), "cam:subjects", "s"),
        unseen(key_on(4), "triggers[1].watch", "t"),
        unseen(key_on(3), "zones[1].watch", "w"),
    ];
    assert_eq!(game.policy.warnings(), expected);
}

#[test]
fn a_warning_ends_once_the_tag_is_seen() {
    let mut game = Game::with("shots = { a = { subjects = 'boss' } }");
    game.step(&at(&[[0.0, 0.0]]));
    assert!(game.policy.warnings()[0].ends_with("\"boss\"; none had any tag"));
    game.step(&[Subject::new(1, [0.0, 0.0]).with_tags("boss")]);
    game.step(&[]);
    assert_eq!(game.policy.warnings(), [""; 0]);
}

#[test]
fn a_character_that_lua_cannot_take_is_named() {
    for (code, said) in [
        ("local\u{a0}a = 'é\u{a0}'", "(U+00A0) is a no-break space"),
        ("local a = { 'é', \u{201c}b\u{201d} }", "(U+201C) is a curly quote"),
        ("local a = { 'à\\'', café = 1 }", "(U+00E9) is an accented or foreign letter in a name"),
        ("local a = \u{2212}1", "(U+2212) is a dash"),
        ("local a\u{200b} = 1", "(U+200B) is an invisible character"),
    ] {
        let error = Policy::loader().load_source("a.lua", &format!("\n{code}")).unwrap_err();
        assert!(error.line() == Some(2) && error.to_string().contains(said), "{error}");
    }
}
