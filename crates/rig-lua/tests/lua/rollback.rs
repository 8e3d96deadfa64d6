//! What a rollback takes back, and what it reports that it cannot.

use rig_core::EventKind::{Emit, ScriptError};
use rig_lua::Policy;

use crate::{Game, at};

fn game(top: &str, keys: &str) -> Game {
    let text = format!("{top} return rig.policy {{ shots = {{ a = {{}} }}, {keys} }}");
    Game::new(Policy::loader().load_source("test.lua", &text).unwrap())
}

impl Game {
    pub(crate) fn send(&mut self, signal: &str, frames: usize) {
        self.rig.signal(signal);
        self.run(frames, &at(&[[0.0, 0.0]]));
    }

    /// Plays as [`Self::send`] does, and then undoes that.
    fn mispredict(&mut self, signal: &str, frames: usize) {
        let (rig, events) = (self.rig.clone(), self.events.len());
        self.send(signal, frames);
        self.rig = rig;
        self.events.truncate(events);
    }
}

#[test]
fn a_hit_counts_once_however_often_it_is_played() {
    let hit = "function(cam) own = own + 1 cam.state.n = (cam.state.n or 0) + 1 cam:emit(own .. cam.state.n) end";
    let mut game = game("local own = 0", &format!("on = {{ hit = {hit} }}"));
    for _ in 0..2 {
        (0..7).for_each(|_| game.mispredict("hit", 3));
        game.send("hit", 1);
    }
    assert_eq!(game.emitted(), ["11", "22"]);
}

#[test]
fn a_sequence_that_has_ended_goes_on_again_and_repeats_nothing() {
    let sequence = "function(cam) cam.state.n = 1 cam:lock() cam:emit('first') cam:wait(1)
        cam.state.n = cam.state.n + 1 cam:unlock() cam:emit('last' .. cam.state.n) end";
    let keys = format!(
        "sequences = {{ s = {sequence} }}, on = {{ go = function(cam) cam:play('s') end }}"
    );
    let mut game = game("", &keys);
    game.send("go", 30);
    game.mispredict("", 100);
    game.send("", 30);
    assert!(game.rig.explain().locked);
    game.send("", 1);
    assert!(!game.rig.explain().locked);
    assert_eq!(game.emitted(), ["first", "last2"]);
}

#[test]
fn a_coroutine_that_has_moved_on_is_named_once() {
    let counter = "function() for n = 1, 99 do coroutine.yield(n) end end";
    for (top, code, name) in [
        (format!("local ticker = coroutine.wrap({counter})"), "ticker()".into(), "ticker"),
        (
            String::new(),
            format!(
                "cam.state.co = cam.state.co or coroutine.create({counter}) coroutine.resume(cam.state.co)"
            ),
            "cam.state.co",
        ),
    ] {
        let mut game = game(&top, &format!("on = {{ tick = function(cam) {code} end }}"));
        game.send("tick", 1);
        game.mispredict("other", 2);
        game.send("", 1);
        assert_eq!(game.names(ScriptError), [""; 0]);
        for _ in 0..3 {
            game.mispredict("tick", 1);
            game.send("", 1);
        }
        let [error] = game.names(ScriptError)[..] else { panic!("{:?}", game.events) };
        assert!(
            error.starts_with(&format!("test.lua: the coroutine {name} "))
                && error.contains("in cam.state"),
            "{error}"
        );
    }
}

#[test]
fn a_large_table_of_the_file_is_named_only_if_it_has_changed() {
    let top = "local tiles = {} for n = 1, 999 do tiles[n] = { n } end";
    let on = "on = { look = function(cam) cam:emit('t' .. tiles[5][1]) end, dig = function() tiles[5][1] = 0 end,
        hold = function(cam) cam.state.tile = tiles[6] end, mark = function(cam) cam.state.tile[1] = 0 end }";
    let mut game = game(top, on);
    game.send("hold", 1);
    for signal in ["look", "mark"] {
        game.mispredict(signal, 1);
        game.send("look", 1);
    }
    assert_eq!(game.emitted(), ["t5", "t5"]);
    game.mispredict("dig", 1);
    game.send("", 1);
    let [error] = game.names(ScriptError)[..] else { panic!("{:?}", game.events) };
    assert!(
        error.starts_with("test.lua: tiles has changed") && error.contains("cam.state"),
        "{error}"
    );
}

#[test]
fn a_function_that_is_not_in_the_file_rolls_back_too() {
    let make = "load('local n = 0 return function() n = n + 1 return n end')()";
    let on = format!(
        "on = {{ go = function(cam) cam.state.f = cam.state.f or {make} cam:emit('n' .. cam.state.f()) end }}"
    );
    let mut game = game("", &on);
    game.send("go", 1);
    game.mispredict("go", 1);
    game.send("go", 1);
    assert_eq!(game.emitted(), ["n1", "n2"]);
}

#[test]
fn a_sequence_with_too_long_a_past_is_skipped_and_reported() {
    let sequence = "function(cam) cam:lock() for _ = 1, 30000 do cam:wait(0.001) if cam.state.stop then break end end
        cam:unlock() cam:emit('done') end";
    let keys = format!(
        "sequences = {{ s = {sequence} }}, on = {{ go = function(cam) cam:play('s') end }}"
    );
    let mut game = game("", &keys);
    game.send("go", 1600);
    game.mispredict("", 2);
    game.send("", 2);
    assert!(
        game.names(ScriptError)[0].contains("it had waited too many times"),
        "{:?}",
        game.names(ScriptError)
    );
    assert_eq!((game.rig.sequence(), game.rig.explain().locked), (None, false));
}

#[test]
fn a_long_wait_until_is_no_long_past() {
    let sequence =
        "function(cam) cam:wait_until(function() return cam.state.open end) cam:emit('done') end";
    let on = "on = { go = function(cam) cam:play('s') end, open = function(cam) cam.state.open = true end }";
    let mut game = game("", &format!("sequences = {{ s = {sequence} }}, {on}"));
    game.send("go", 30_000);
    game.mispredict("open", 2);
    game.send("open", 1);
    assert_eq!(game.emitted(), ["done"]);
}

#[test]
fn a_large_state_rolls_back_with_a_warning_and_too_large_a_one_is_reported() {
    let fill = "function(cam, data) for _ = 1, 60000 do cam.state[#cam.state + 1] = {} end cam:emit('n' .. #cam.state) end";
    let mut game = game("", &format!("on = {{ fill = {fill} }}"));
    game.send("fill", 1);
    game.mispredict("fill", 1);
    game.send("fill", 1);
    assert_eq!(game.emitted(), ["n60000", "n120000"]);
    assert!(game.policy.warnings()[0].contains("copied on each frame"));
    (0..6).for_each(|_| game.send("fill", 1));
    assert_eq!(game.names(Emit).last(), Some(&"n480000"));
    let [error] = game.names(ScriptError)[..] else { panic!("{:?}", game.events) };
    assert!(error.contains("over 400,000 tables"), "{error}");
}

#[test]
fn one_policy_can_steer_two_rigs() {
    let count =
        "function(cam) cam.state.n = (cam.state.n or 0) + 1 cam:emit('n' .. cam.state.n) end";
    let mut game = game("", &format!("update = {count}"));
    let mut other = game.policy.rig();
    for _ in 0..4 {
        game.send("", 1);
        std::mem::swap(&mut game.rig, &mut other);
    }
    assert_eq!(game.emitted(), ["n1", "n1", "n2", "n2"]);
}

#[test]
fn scripts_cannot_reach_the_debug_library() {
    let mut game = game("", "update = function(cam) cam:emit(tostring(rawget(_G, 'debug'))) end");
    game.send("", 1);
    assert_eq!(game.emitted(), ["nil"]);
}

#[cfg(feature = "lua54")]
#[test]
fn random_numbers_are_those_of_lua_itself() {
    let draw = "local all = {} for seed = 0, 20 do math.randomseed(seed * 977, seed % 3)
        all[#all + 1] = table.concat({ math.random(), math.random(6), math.random(-5, 1 << 40), math.random(0), math.random(7, 7) }, ' ')
        end local drawn = table.concat(all, ' ')";
    let expected: String = mlua::Lua::new().load(format!("{draw} return drawn")).eval().unwrap();
    let mut game = game(draw, "update = function(cam) cam:emit(drawn) end");
    game.send("", 1);
    assert_eq!(game.emitted(), [expected]);
}
