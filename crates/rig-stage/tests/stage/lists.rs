//! A file of several scenarios plays each as if it were alone.

use super::*;

/// A file that has `hero_at(name, x, expectation)`, and then `rest`.
fn file(rest: &str) -> String {
    "local function hero_at(name, x, expect) return rig.scenario {
       name = name, policy = 'brawl', subjects = { hero = { x = x } }, expect = expect } end\n"
        .to_owned()
        + rest
}

fn passes(text: &str) -> Vec<bool> {
    play(text).unwrap().iter().map(|outcome| outcome.failures.is_empty()).collect()
}

#[test]
fn a_table_counts_as_it_was_when_it_was_given() {
    let text = file(
        "local all, wanted = {}, {}
         for x = 1, 3 do wanted.x = x; all[x] = hero_at('at' .. x, x, rig.expect(wanted)) end
         return all",
    );
    assert_eq!(passes(&text), [true; 3]);
}

#[test]
fn expectations_can_be_shared_and_the_list_can_have_any_order() {
    let text = file(
        "local at_two = rig.expect { x = 2 }
         local one, two = hero_at('one', 1, at_two), hero_at('two', 2, { at_two, at_two })
         return { two, one }",
    );
    assert_eq!(passes(&text), [true, false]);
}

#[test]
fn a_tunable_can_change_which_calls_the_file_makes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a_test.lua");
    let text = "local function one(name) return rig.scenario { name = name,
          policy = rig.policy { shots = { main = {} } }, subjects = { { x = 3 } },
          expect = rig.expect { x = 3 } } end
        for _ = 1, rig.tunable('spare', 0) do rig.expect { x = 9 } end
        return { one 'a', one 'b' }";
    std::fs::write(&path, text).unwrap();
    for scenario in Scenario::load(path).unwrap() {
        for spare in [1.0, 2.0, 3.0] {
            let mut case = scenario.cases()[0].clone();
            case.set.push(("spare".into(), spare));
            assert_eq!(scenario.play(&case).unwrap().failures, []);
        }
    }
}

#[test]
fn no_scenario_sees_what_anothers_function_did() {
    for keys in [
        "subjects = { { move = function() return { x = first() and 0 or 9 } end } }, expect = here",
        "subjects = { {} }, expect = here, script = function() assert(first()) end",
        "subjects = { {} }, expect = rig.expect { that = function() return first() end }",
        "flock = { count = 1, steer = function() assert(first()) return { x = 1, y = 0 } end },
         expect = rig.expect { height = { min = 0 } }",
    ] {
        let text = format!(
            "local all, here, owner = {{}}, rig.expect {{ x = 0 }}, nil
             for n = 1, 3 do
               local function first() owner = owner or n; return owner == n end
               all[n] = rig.scenario {{ name = 's' .. n, policy = 'brawl', duration = 0.1, {keys} }}
             end
             return all"
        );
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a_test.lua");
        std::fs::write(&path, text).unwrap();
        let mut cache = rig_stage::suite::ScenarioCache::default();
        for scenario in Scenario::load(path).unwrap() {
            let take = cache.start(&scenario, &scenario.cases()[0]).unwrap();
            assert_eq!(take.finish().failures, [], "{keys}");
        }
    }
}
