//! Mistakes that would otherwise hang the game or fill its memory, and repeatability.

use rig_core::EventKind;
use rig_lua::{Loader, Policy};

use crate::{Game, at};

fn run(loader: Loader, code: &str) -> Result<Policy, String> {
    let text = format!("{code}\nreturn rig.policy {{ shots = {{ a = {{}} }} }}");
    loader.load_source("test.lua", &text).map_err(|error| error.to_string())
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_is() {
    for code in [
        "spin()",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "while true do load(spin) end",
        "coroutine.wrap(spin)()",
        "while true do for _ in pairs {} do end end",
        "local t = { ('x'):rep(600):byte(1, -1) } while true do for _ in pairs(t) do end end",
        "local t = { ('x'):rep(600):byte(1, -1) } while true do pairs(t) end",
        "table.move({}, 1, 1e15, 2)",
        "table.sort({ 1, 2, 3 }, spin)",
        "string.gsub('a', '.', spin)",
        "table.concat(setmetatable({}, { __index = function() return '' end }), '', 1, 1e15)",
        "string.find(('a'):rep(1e7), ('a'):rep(5e6) .. 'b', 1, true)",
        "local function f(n) for _ = 1, n do coroutine.wrap(f)(n - 1) end end f(20)",
    ] {
        let code = format!("local function spin() while true do end end {code}");
        let error = run(Policy::loader().instruction_limit(50_000), &code).unwrap_err();
        assert_eq!(
            error,
            "test.lua:1: over the limit of 50000 instructions in one call; an endless loop?"
        );
    }
}

#[test]
fn a_pattern_that_backtracks_without_end_is_refused() {
    for search in ["find(p)", "match(p)", "gmatch(p)()", "gsub(p, '')"] {
        for pattern in ["('a*'):rep(20)", "('.-'):rep(20)", "('[%a]?'):rep(60)"] {
            let code =
                format!("local p = {pattern} .. 'b' pcall(function() ('a'):rep(60):{search} end)");
            let error = run(Policy::loader().instruction_limit(50_000), &code).unwrap_err();
            assert!(
                error.starts_with("test.lua:1: over the limit of 50000 instructions"),
                "{error}"
            );
        }
    }
    let error = run(Policy::loader(), "('a'):rep(1e5):find('.-b')").unwrap_err();
    assert!(error.contains("this pattern backtracks too much"), "{error}");
}

#[test]
fn ordinary_searches_are_unchanged_even_on_long_text() {
    let code = "
        local text = (' key = (a(b)) '):rep(5000)
        assert(#text:match('^%s*(.-)%s*$') == #text - 2)
        assert(select(2, text:gsub('(%w+)%s*=%s*(%b())', '%2')) == 5000)
        local words = 0
        for _ in text:gmatch('%f[%w][^%s()]+') do words = words + 1 end
        assert(words == 15000)
        assert(select('#', ('ab'):find('(b)')) == 3 and ('a.b'):find('.', 1, true) == 2)
        assert(('ab'):find('x') == nil and ('abab'):find('a', -2) == 3 and string.find(123, 2) == 2)
        assert(not pcall(string.find, 'a', '[a') and not pcall(string.find, 'a', '%'))";
    run(Policy::loader(), code).unwrap();
}

#[test]
fn an_endless_loop_of_costly_instructions_is_stopped() {
    let code = "local text = ('x'):rep(1e6) while true do text = text .. 'x' end";
    let error = run(Policy::loader(), code).unwrap_err();
    assert_eq!(error, "test.lua:1: over the limit of 2 seconds in one call; an endless loop?");
}

#[test]
fn a_sequence_has_the_same_limits_after_a_wait_and_under_pcall() {
    for (code, limit) in [
        ("while true do pcall(function() while true do end end) end", "10000000 instructions"),
        ("cam:wait_until(function() while true do end end)", "10000000 instructions"),
        ("local _ = ('x'):rep(1e8)", "64 MiB"),
    ] {
        let mut game = Game::with(&format!(
            "shots = {{ a = {{}} }}, on = {{ go = function(cam) cam:play('s') end }},
             sequences = {{ s = function(cam) cam:wait(0.02) {code} end }}"
        ));
        game.rig.signal("go");
        game.run(4, &[]);
        let errors = game.names(EventKind::ScriptError);
        let start = format!("test.lua:2: over the limit of {limit}");
        assert!(matches!(errors[..], [only] if only.starts_with(&start)), "{errors:?}");
        assert_eq!(game.rig.sequence(), None);
    }
}

#[test]
fn each_call_has_a_budget_of_its_own() {
    let mut game = Game::updating("for _ = 1, 4e6 do end cam:emit('done')");
    game.run(4, &[]);
    assert_eq!(game.emitted().len(), 4);
}

#[test]
fn a_hook_that_keeps_running_out_is_reported_once_and_retired() {
    let mut game = Game::with(
        "shots = { a = { weight = function(cam)
           cam.state.calls = (cam.state.calls or 0) + 1
           while true do end
         end } }, update = function(cam) cam:emit(tostring(cam.state.calls)) end",
    );
    game.run(4, &at(&[[0.0, 0.0], [1.0, 0.0]]));
    assert_eq!(game.names(EventKind::Emit), ["nil", "2", "3", "3"]);
    let message =
        "test.lua:3: over the limit of 10000000 instructions in one call; an endless loop?";
    assert_eq!(game.names(EventKind::ScriptError), [message]);
}

#[test]
fn memory_and_commands_are_limited() {
    let error =
        run(Policy::loader().memory_limit(1 << 20), "local _ = ('x'):rep(2e6)").unwrap_err();
    assert_eq!(error, "test.lua: over the limit of 1 MiB of Lua memory");

    for (code, message) in [
        ("local _ = ('x'):rep(1e8)", "test.lua:1: over the limit of 64 MiB of Lua memory"),
        (
            "while true do cam:cut() end",
            "test.lua:2: over the limit of 10000 cam commands in one call",
        ),
    ] {
        let mut game = Game::updating(code);
        game.run(2, &[]);
        assert_eq!(game.names(EventKind::ScriptError), [message]);
    }
}

#[test]
fn a_full_state_does_not_stop_the_camera() {
    let text =
        "return rig.policy { shots = { a = { smooth = 0, weight = function() return 1 end } },
        update = function(cam) while true do cam.state = { cam.state, cam:subjects() } end end }";
    let mut game =
        Game::new(Policy::loader().memory_limit(1 << 18).load_source("test.lua", text).unwrap());
    for x in [0.0, 1.0, 2.0, 3.0] {
        assert_eq!(game.step(&at(&[[x, 0.0]])).center.x, x);
    }
    assert!(game.names(EventKind::ScriptError)[0].ends_with("0.25 MiB of Lua memory"));
}

#[test]
fn the_library_lacks_the_machine_and_keeps_the_rest() {
    let code = "
        for name in ('io os debug package dofile loadfile'):gmatch('%a+') do
          assert(rawget(_G, name) == nil)
        end
        assert(load(string.dump(function() end)) == nil)
        assert(not pcall(setmetatable, {}, { __gc = function() end }))
        assert(string.rep('', 1e15) == '' and ('a'):rep(3, '-') == 'a-a-a')
        assert(load('return math.pi')() == math.pi and load('return x', 'x', 't', { x = 1 })() == 1)
        assert(not pcall(error, 'over the limit of 3 players'))
        assert(select(2, pcall(coroutine.resume, 1)):find('to .resume.'))
        assert(select(2, pcall(error, 'oops')) == 'oops')
        assert(select(2, xpcall(error, string.upper, 'oops')) == 'OOPS')
        assert(coroutine.wrap(function() pcall(coroutine.yield, 5) end)() == 5)
        assert(table.move({ 1, 2 }, 1, 2, 2)[3] == 2)";
    run(Policy::loader(), code).unwrap();
}

#[test]
fn pairs_is_ordered_and_random_numbers_repeat() {
    let play = || {
        let mut game = Game::updating(
            "local keys = {}
             for key in pairs { z = 1, b = 1, [10] = 1, [2.5] = 1, 1, m = 1 } do keys[#keys + 1] = key end
             cam:emit(table.concat(keys, ' ')); cam:emit(tostring(math.random()))",
        );
        game.step(&[]);
        game
    };
    assert_eq!(play().emitted()[0], "1 2.5 10 b m z");
    assert_eq!(play().emitted(), play().emitted());
}

#[test]
fn too_many_zones_or_entries_are_refused_before_they_are_read() {
    let start = "local zone = { area = {} }
        local function times(count, item) local t = {} for n = 1, count do t[n] = item end return t end";
    for (keys, problem) in [
        ("zones = times(100001, zone)", "zones: over the limit of 100,000 zones"),
        ("zones = times(1e5, times(1e5, zone))", "zones: over the limit of 100,000 zones"),
        ("zones = times(2e6, zone)", "zones: over the limit of 200,000 entries in a table"),
        ("on = times(2e6, type)", "on: over the limit of 200,000 entries in a table"),
    ] {
        let text = format!("{start}\nreturn rig.policy {{ shots = {{ a = {{}} }}, {keys} }}");
        let error = Policy::loader().load_source("test.lua", &text).unwrap_err();
        assert_eq!(error.to_string(), crate::key_on(3) + problem);
    }
}

#[test]
fn a_huge_name_is_not_compared_with_the_known_ones() {
    let error = crate::load("shots = { a = { aim = ('x'):rep(2e7) } }").unwrap_err();
    assert_eq!(error.key(), Some("shots.a.aim"));
}

#[test]
fn a_hook_that_keeps_reaching_any_limit_is_switched_off() {
    for (code, limit) in [
        ("local function f() return 1 + f() end f()", "100000 calls inside each other"),
        ("local t = {} while true do t[#t + 1] = ('x'):rep(1e5) .. #t end", "64 MiB"),
        ("while true do cam:cut() end", "10000 cam commands"),
        (
            "local t = setmetatable({}, {}) getmetatable(t).__tostring = function() return tostring(t) end tostring(t)",
            "stack overflow",
        ),
    ] {
        for catch in [
            "body()",
            "pcall(body)",
            "pcall(pcall, body)",
            "xpcall(body, function() return 'fine' end)",
            "coroutine.resume(coroutine.create(body))",
            "load(body)",
        ] {
            let code = format!("local function body() {code} end {catch}");
            let mut game = Game::with(&format!(
            "shots = {{ a = {{}} }}, on = {{ count = function(cam) cam:emit(tostring(cam.state.calls)) end }},
             update = function(cam) cam.state.calls = (cam.state.calls or 0) + 1 {code} end"
        ));
            game.run(5, &[]);
            game.send("count", 1);
            assert_eq!(game.names(EventKind::Emit), ["3"], "{code}");
            assert!(
                matches!(game.names(EventKind::ScriptError)[..], [only] if only.contains(limit)),
                "{:?}",
                game.events
            );
            assert_eq!(
                game.policy.warnings(),
                ["update reached a limit 3 times, and was switched off"]
            );
        }
    }
}

#[test]
fn ordinary_lua_fits_in_the_limits() {
    for code in [
        "local t, n = {}, 0 for i = 1, 200000 do t['k' .. i] = i end for _ in pairs(t) do n = n + 1 end assert(n == 200000)",
        "local t = {} for i = 1, 100000 do t[i] = i * 7919 % 100003 end table.sort(t) assert(t[1] < t[2])",
        "local t = {} for i = 1, 600 do t['k' .. i] = i end for _ = 1, 600 do for _ in pairs(t) do end end",
        "local t = { a = 1, b = 2, c = 3, d = 4 } for _ = 1, 60000 do for _ in pairs(t) do end end",
        "assert(select(2, ('ab '):rep(2e6):gsub('%s+', '_')) == 2e6)",
        "local text, at = ('word '):rep(1e5), 0 for _ = 1, 1e5 do at = text:find('%s', at + 1) end assert(at == #text)",
        "for _ = 1, 20 do local _ = ('x'):rep(2e7) end",
        "local big = ('x'):rep(2e7) do local a, b = big .. 'a', big .. 'b' end assert(#big:upper() == #big)",
        "local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end assert(depth(90000) == 90000)",
    ] {
        assert_eq!(run(Policy::loader(), code).err(), None, "{code}");
    }
}

#[test]
fn pairs_honours_a_metamethod_and_stays_in_order() {
    let code = "local function keys(t) local all = {} for key in pairs(t) do all[#all + 1] = tostring(key) end return table.concat(all, ' ') end
        local inner = { d = 1, c = 1, b = 1, a = 1, [0] = 1, [-1] = 1, [true] = 1, [false] = 1 }
        assert(keys(inner) == 'false true -1 0 a b c d')
        assert(keys(setmetatable({}, { __pairs = function() return next, inner end })) == keys(inner))
        assert(keys(setmetatable({}, { __metatable = 1, __pairs = function() return ipairs { 7, 8 } end })) == '1 2')";
    assert_eq!(run(Policy::loader(), code).err(), None);
}

#[test]
fn a_sort_leaves_ties_in_their_order() {
    let code = "for count = 0, 700, 7 do
          local racers = {}
          for n = 1, count do racers[n] = { n = n, lap = n * n % 5 } end
          table.sort(racers, function(a, b) return a.lap < b.lap end)
          assert(#racers == count)
          for at = 2, count do
            local a, b = racers[at - 1], racers[at]
            assert(a.lap < b.lap or a.lap == b.lap and a.n < b.n)
          end
        end";
    assert_eq!(run(Policy::loader(), code).err(), None);
    let error = run(Policy::loader(), "table.sort { {}, {} }").unwrap_err();
    assert_eq!(error, "test.lua:1: attempt to compare two table values");
}

#[test]
fn maths_has_the_bits_of_libm() {
    for n in 1..200 {
        let x = f64::from(n) * 0.7731;
        let expected = [
            libm::sin(x),
            libm::cos(x),
            libm::tan(x),
            libm::exp(x),
            libm::log(x),
            libm::atan2(x, 3.0),
            libm::pow(x, 0.3),
        ];
        let calls = ["sin(x)", "cos(x)", "tan(x)", "exp(x)", "log(x)", "atan(x, 3)", "pow(x, 0.3)"];
        let checks = calls
            .iter()
            .zip(expected)
            .map(|(call, value)| format!("assert(math.{call} == {value:e}) "));
        let code = format!("local x = {x:e} {}", checks.collect::<String>());
        assert_eq!(run(Policy::loader(), &code).err(), None);
    }
    assert_eq!(run(Policy::loader(), "assert(math.log(8, 2) == 3 and math.log(1000, 10) == 3 and math.atan(1) == math.pi / 4)").err(), None);
    let error = run(Policy::loader(), "math.sin()").unwrap_err();
    assert_eq!(error, "test.lua:1: bad argument #1 to 'sin' (number expected, got nil)");
}

#[test]
fn an_error_from_rust_is_a_string_wherever_it_is_caught() {
    let mut game = Game::updating(
        "local function bad() cam:use('nope') end
         for _, problem in ipairs { select(2, pcall(bad)), (select(2, xpcall(bad, function(it) return '' .. it end))),
           (select(2, coroutine.resume(coroutine.create(bad)))), (select(2, pcall(coroutine.wrap(bad)))) } do
           cam:emit(type(problem) .. ' ' .. problem:match('test.lua:2: cam:use: unknown shot'))
         end",
    );
    game.step(&[]);
    assert_eq!(game.emitted(), ["string test.lua:2: cam:use: unknown shot"; 4]);
}

#[test]
fn a_library_function_names_itself_in_an_error() {
    let error = run(Policy::loader(), "string.format('%d', 'x')").unwrap_err();
    assert_eq!(
        error,
        "test.lua:1: bad argument #2 to 'string.format' (number expected, got string)"
    );
}

#[test]
fn a_caught_error_from_the_library_has_the_line_that_called_it() {
    for call in [
        "table.sort { {}, {} }",
        "string.find()",
        "math.random(2, 1)",
        "setmetatable(1, {})",
        "string.format('%d', 'x')",
        "string.rep()",
        "table.concat { {} }",
        "string.gsub('a', '%', '')",
    ] {
        let code = format!(
            "local function bad() {call} end
             for _, problem in ipairs {{ (select(2, pcall(bad))), (select(2, xpcall(bad, tostring))),
               (select(2, coroutine.resume(coroutine.create(bad)))) }} do
               assert(problem:find('^test.lua:1: [^[]+$'), problem)
             end"
        );
        assert_eq!(run(Policy::loader(), &code).err(), None, "{call}");
    }
}

#[test]
fn a_runaway_table_that_is_kept_is_blamed_on_memory() {
    let text = "local kept = {} return rig.policy { shots = { a = {} },
        update = function() while true do kept[#kept + 1] = {} end end }";
    // Under the default, the state would also pass the most tables that a rig keeps.
    let mut game =
        Game::new(Policy::loader().memory_limit(16 << 20).load_source("test.lua", text).unwrap());
    game.run(5, &at(&[[0.0, 0.0]]));
    let errors = game.names(EventKind::ScriptError);
    assert!(!errors.is_empty() && errors.iter().all(|it| it.contains("16 MiB")), "{errors:?}");
}

#[test]
fn a_stray_character_is_told_from_those_in_strings_and_comments() {
    for before in
        ["local a = [[\u{2014}]]", "--[[ it's \u{2014} ]]", "local a = [=[\n\u{2014}\"]=]"]
    {
        let error = run(Policy::loader(), &format!("{before} local b = \u{201c}x\u{201d}"));
        assert!(error.as_ref().unwrap_err().contains("(U+201C) is a curly quote"), "{error:?}");
    }
}
