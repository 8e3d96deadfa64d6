//! Under any policy, a rig that goes back to any moment, or is saved at one, carries on to the bit.

use fastrand::Rng;
use rig_core::{Data, Event, EventKind, Overlay, Pane, Rig, Subject};
use rig_lua::Policy;

use crate::DT;

/// What any function may do. `#` stands for a small number.
const ACTS: &[&str] = &[
    "cam.state.n = (cam.state.n or 0) + # cam:set { zoom = { height = 10 + cam.state.n % 9 } }",
    "cam:shake(math.random() * 0.3) cam:emit('r' .. math.random(100))",
    "math.randomseed(# + (cam.state.n or 0))",
    "count = count + # cam:emit('count' .. count)",
    "total = total + 1 list[#list % 5 + 1] = total cam:emit(table.concat(list, ','))",
    "cam.state.box = { n = # }",
    "if cam.state.box then cam.state.box.n = cam.state.box.n + 1 cam.state.old, cam.state.box = cam.state.box.n end",
    "cam.state.spring = cam.state.spring or Spring.new() cam:emit('s' .. cam.state.spring:pull(#))",
    "cam.state.who = cam:subjects()[1]",
    "if cam.state.who then cam:emit(tostring(cam.state.who:has('player')) .. cam.state.who.x) end",
    "cam.state.list, cam.state.me = list, cam.state",
    "cam.state = { n = cam.state.n, text = ('x'):rep(40 + #) }",
    "local seen = # cam:add_zone { name = 'trap#', area = { x = { -#, 4 } }, \
     on_enter = function(cam) seen = seen + 1 cam:emit('in' .. seen) end, \
     on_exit = function(cam, it) count = count + 1 cam:emit('out' .. seen .. it.id) end }",
    "cam:add_zone { area = { x = { 0, # } }, set = { weight = heavier }, priority = # }",
    "cam:remove_zone('trap#') cam:remove_zone('room')",
    "local by = # cam:set { offset = function(cam) return by, (cam.state.n or 0) % 3 end }",
    "cam:release({ over = 0.2 })",
    "cam:emit(cam.shot .. cam.view.x .. cam.time .. #cam:inside(0.3))",
    "cam:emit(require('late').next())",
    "mixed.hits = mixed.hits + mixed.curve[#] heir.log[1] = heir.log[1] + 1 cam:emit(mixed.hits .. heir.log[1])",
    "cam:lock('wide')",
    "cam:unlock()",
    "if math.random(9) == 1 then error('oops#') end",
];

const WAITS: &[&str] = &[
    "cam:move_to { x = math.random(20) + cam:subjects()[1].x, y = #, over = 0.# }",
    "cam:zoom_to { height = 1#, over = 0.3, wait = false } cam:wait(0.0#)",
    "cam:letterbox { size = 0.1, over = 0.# }",
    "cam:emit('heard' .. ((cam:wait_for('b', { timeout = 0.# }) or {}).who or 'none'))",
    "local polls = 0 cam:wait_until(function() polls = polls + 1 return polls > 2 * # end) cam:emit('p' .. polls)",
    "cam:wait_until(function(cam) return cam:subjects()[1].x > # end, { timeout = 0.4 })",
    "for _ = 1, # do own = own + math.random() coroutine.yield() end cam:emit('own' .. own)",
    "local box = cam.state.box or {} cam:wait(0.#) box.n = (box.n or 0) + 1 cam:emit('box' .. box.n)",
    "local mine = { n = 0 } cam.state.box = mine cam:wait(0.#) cam:emit('mine' .. mine.n)",
    "cam:add_zone { name = 'own', area = { x = { -2, 2 } }, on_enter = function() own = own + 1 end } \
     cam:wait(0.#) cam:emit('own' .. own)",
    "local step = coroutine.wrap(function() for n = 1, 9 do coroutine.yield(n) end end) \
     step() cam:wait(0.#) cam:emit('co' .. step())",
    "local stops = {} cam.state.todo = {} for n = 1, 5 do stops[n] = {} cam.state.todo[stops[n]] = n end \
     for n = 1, 5 do cam:wait(0.0#) cam:emit('stop' .. tostring((cam.state.todo or {})[stops[n]])) end",
    "local calls = {} cam.state.calls = {} for n = 1, 4 do calls[n] = function() return n end cam.state.calls[calls[n]] = true end \
     cam:wait(0.#) cam:emit('call' .. calls[2]())",
    "cam:emit(tostring((pcall(cam.enable_zone, cam, 'own')))) cam:wait(0.#)",
    "cam:emit('data' .. tostring(rawget(data, 'n') or data.x)) cam:hand_back { over = 0.# }",
];

fn code(rng: &mut Rng, choices: &[&[&str]], count: usize) -> String {
    let mut line = |_| {
        let text = *rng.choice(*rng.clone().choice(choices).unwrap()).unwrap();
        // Lua's own `#` comes before a name.
        let text = text.replace("#list", "\0list").replace("#cam", "\0cam");
        format!("do {} end\n", text.replace('#', &rng.u8(1..10).to_string()).replace('\0', "#"))
    };
    (0..count).map(&mut line).collect()
}

fn random_policy(rng: &mut Rng) -> String {
    let [a, b, c, update, enter, exit] = [2, 2, 1, 1, 1, 1].map(|n| code(rng, &[ACTS], n));
    let [one, two] = [6, 4].map(|n| code(rng, &[ACTS, WAITS, WAITS], n));
    let (clock, period) = (["real", "game"][rng.usize(..2)], rng.u8(1..40));
    format!(
        "local count, list = 0, {{}}
         total = 0
         local mixed, heir = {{ hits = 0, curve = {{}} }}, setmetatable({{}}, {{ __index = {{ log = {{ 0 }} }} }})
         for n = 1, 999 do mixed.curve[n] = n end
         local Spring = {{}} Spring.__index = Spring
         function Spring.new() return setmetatable({{ at = 0 }}, Spring) end
         function Spring:pull(by) self.at = self.at / 2 + by return self.at end
         local function heavier(_, it) return it.id == 'ann' and 1 + count % 3 or 1 end
         return rig.policy {{
           start = 'main',
           shots = {{ main = {{ aim = 'mean' }}, wide = {{ zoom = {{ height = 40 }}, clock = '{clock}' }} }},
           zones = {{ {{ name = 'room', area = {{ x = {{ 3, 9 }} }}, shot = 'wide',
             on_enter = function(cam) {enter} end, on_exit = function(cam) {exit} end }} }},
           sequences = {{
             one = function(cam, data) local own = 0 {one} if math.random(3) == 1 then cam:play('two') end end,
             two = {{ clock = '{clock}', run = function(cam, data) local own = 0 {two} end }},
           }},
           on = {{
             a = function(cam) {a} end, b = function(cam) {b} end,
             one = function(cam) cam:play('one', cam.state.box) {c} end,
             two = function(cam) cam:play('two', cam:subject('ann')) end,
           }},
           update = function(cam) if math.floor(cam.time * 60) % {period} == 0 then {update} end end,
         }}"
    )
}

fn load(text: &str) -> Policy {
    let late = b"local n = 0 return { next = function() n = n + 1 return 'late' .. n end }";
    let loaded = Policy::loader().embed("late.lua", late).load_source("test.lua", text);
    loaded.unwrap_or_else(|error| panic!("{}", error.report()))
}

type Outcome = (Vec<Pane>, Overlay, Vec<Event>);

/// Plays one frame of the input that `seed` stands for.
fn step(rig: &mut Rig, policy: &mut Policy, frame: u64, seed: u64) -> Outcome {
    let mut rng = Rng::with_seed(seed << 32 | frame);
    match rng.u8(..150) {
        0..8 => rig.signal("a"),
        8..16 => rig.signal_with("b", Data::new().with("who", rig_core::Id::named("ann"))),
        16..19 => rig.signal("one"),
        19 => rig.signal("two"),
        20 => rig.skip(None).unwrap(),
        21 => rig.stop(None).unwrap(),
        22 => rig.set_time_scale(0.3),
        23 => rig.pause(true),
        24..40 => (rig.pause(false), rig.set_time_scale(1.0)).0,
        _ => {}
    }
    let x = 8.0 * (frame as f32 * 0.09).sin();
    let subjects =
        [Subject::named("ann", [x, 0.0]).with_tags("player"), Subject::new(2, [-x, 3.0])];
    rig.step_with(DT, &subjects, policy);
    (rig.panes().to_vec(), rig.overlay(), rig.events().to_vec())
}

const FRAMES: u64 = 240;

/// Gives `check` each policy, with what its frames come to when nothing goes back.
fn for_each_policy(check: impl Fn(&str, u64, &[Outcome], &mut Rng)) {
    let seeds = std::env::var("RIG_CASES").map_or(60, |cases| cases.parse().unwrap());
    let mut emits = 0;
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let text = random_policy(&mut rng);
        let mut policy = load(&text);
        let mut rig = policy.rig();
        let truth: Vec<_> =
            (0..FRAMES).map(|frame| step(&mut rig, &mut policy, frame, seed)).collect();
        for event in truth.iter().flat_map(|outcome| &outcome.2) {
            emits += u64::from(event.kind == EventKind::Emit);
            assert!(
                event.kind != EventKind::ScriptError || event.name.contains("oops"),
                "{}\n{text}",
                event.name
            );
        }
        check(&text, seed, &truth, &mut rng);
    }
    assert!(emits > 20 * seeds, "{emits} emits");
}

#[test]
fn after_any_rollback() {
    for_each_policy(|text, seed, truth, rng| {
        let mut policy = load(text);
        let (mut rig, mut clones, mut frame) = (policy.rig(), Vec::new(), 0);
        for _ in 0..3 * FRAMES {
            clones.truncate(frame as usize);
            clones.push(rig.clone());
            let outcome = step(&mut rig, &mut policy, frame, seed);
            assert_eq!(outcome, truth[frame as usize], "seed {seed}, frame {frame}\n{text}");
            frame += 1;
            if frame == FRAMES || rng.u8(..8) == 0 {
                // It runs on with input that turns out to be wrong.
                (0..rng.u64(..12))
                    .for_each(|ahead| _ = step(&mut rig, &mut policy, frame + ahead, !seed));
                let most = if rng.u8(..30) == 0 { 100 } else { 6 };
                frame -= rng.u64(1..=most.min(frame));
                rig = clones[frame as usize].clone();
            }
        }
    });
}

#[test]
fn after_a_save_under_a_freshly_loaded_policy() {
    for_each_policy(|text, seed, truth, rng| {
        let mut policy = load(text);
        let mut rig = policy.rig();
        for frame in 0..FRAMES {
            if rng.u8(..30) == 0 {
                rig = serde_json::from_str(&serde_json::to_string(&rig).unwrap()).unwrap();
                policy = load(text);
            }
            let outcome = step(&mut rig, &mut policy, frame, seed);
            assert_eq!(outcome, truth[frame as usize], "seed {seed}, frame {frame}\n{text}");
        }
    });
}
