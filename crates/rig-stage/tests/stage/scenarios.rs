//! How a scenario moves its subjects, and what it refuses.

use super::*;

/// Plays a script at several rates. The hero starts at the origin, going 10 a second.
fn scripted(body: &str) -> Vec<Failure> {
    failures(&format!(
        "fps = {{ 10, 144 }}, subjects = {{ ann = {{ tags = 'hero', vx = 10 }} }},
         script = function(stage) {body} end"
    ))
}

#[test]
fn commands_move_subjects_and_reach_the_camera() {
    for body in [
        "stage:wait(1) stage:expect { x = 10 }",
        "stage:wait(0.25) stage:set('ann', { vx = 0, vy = 4 }) stage:expect { at = 0.75, x = 2.5, y = 3 }",
        "stage:wait(1) stage:teleport('ann', { 50, 0 }) stage:cut() stage:expect { x = 50 }
         stage:wait(1) stage:expect { x = 60 }",
        "stage:remove('ann') stage:spawn(7, { tags = 'hero', x = 3 }) stage:expect { x = 3 }
         assert(stage:frame().subjects[7].in_view and not stage:frame().subjects.ann)",
        "stage:wait(1) stage:shift_origin { x = -100, y = 0 } stage:expect { at = 1, x = -80 }
         stage:expect { to = 1, peak_speed = 10 / 18 }",
        "stage:set_time_scale(0.5) stage:wait(2) stage:expect { x = 10 }",
        "stage:expect { width = 32 } stage:resize('100x200') stage:expect { width = 9 }",
        "stage:wait_until(function(frame) return frame.view.x >= 5 end) stage:expect { x = 5 }",
    ] {
        assert_eq!(scripted(body), [], "{body}");
    }
}

#[test]
fn wait_until_sees_each_frame_once_and_a_frame_keeps_its_values() {
    let body = "local seen = {}
        stage:wait_until(function(frame) seen[#seen + 1] = frame return #seen == 4 end)
        local dt = seen[2].time
        assert(dt == 1 / 10 or dt == 1 / 144)
        for n, frame in ipairs(seen) do
          for _, it in ipairs { frame.view, frame.goal, frame.panes[1], frame.subjects.ann } do
            assert(math.abs(it.x - 10 * dt * (n - 1)) < 1e-4)
          end
          assert(frame.view == frame.view)
        end
        stage:expect { x = 30 * dt }";
    assert_eq!(scripted(body), []);
}

#[test]
fn a_frame_has_its_subjects_and_events_by_name_or_number() {
    let text = "return rig.scenario { policy = rig.policy {
          shots = { main = { aim = { x = 0, y = 0 }, zoom = { height = 18 }, keep = false } },
          triggers = { { name = 'edge' } } },
        subjects = { ['Zoë'] = { x = 1, y = 2, vx = 3, vy = 4 } },
        script = function(stage)
          stage:spawn(-1, { x = 99 })
          local frame = stage:frame()
          local zoe, far = frame.subjects['Zoë'], frame.subjects[-1]
          assert(zoe.id == 'Zoë' and zoe.x == 1 and zoe.y == 2 and zoe.vx == 3 and zoe.vy == 4)
          assert(zoe.in_view == true and far.in_view == false and far.id == -1)
          local shot, last = frame.events[1], frame.events[#frame.events]
          assert(shot.event == 'shot' and shot.name == 'main' and shot.subject == nil)
          assert(last.event == 'trigger_exit' and last.name == 'edge' and last.subject == -1)
          stage:expect { x = 0 }
        end }";
    assert_eq!(play(text).unwrap()[0].failures, []);
}

#[test]
fn pairs_gives_the_whole_of_a_frame() {
    let body = "local keys = {}
        for key in pairs(stage:frame()) do keys[#keys + 1] = key end
        keys = table.concat(keys, ' ')
        assert(keys == 'bars events fade goal panes shot subjects time view', keys)
        stage:expect { x = 0 }";
    assert_eq!(scripted(body), []);
}

#[test]
fn a_script_that_goes_wrong_is_blamed_on_its_line() {
    for (body, words) in [
        ("stage:remove('anne')", "did you mean \"ann\"?"),
        ("stage:spawn('ann', {})", "already there"),
        ("stage:wiat(1)", "did you mean \"wait\"?"),
        ("stage.wait(1)", "with a colon"),
        ("stage:wait(-1)", "0 or more"),
        ("stage:expect { hieght = 3 }", "did you mean \"height\"?"),
        ("stage:expect { height = 3 }", "15 too high"),
        ("local _ = stage:frame().veiw", "did you mean \"view\"?"),
        ("while true do stage:wait(0) end", "an endless loop?"),
        ("stage:wait_until(function() return false end)", "still here when the run ended"),
    ] {
        let failure = scripted(&format!("\n{body}\n")).remove(0).to_string();
        assert!(failure.contains("a_test.lua:4") && failure.contains(words), "{body}: {failure}");
    }
}

#[test]
fn a_scenario_that_checks_nothing_fails() {
    assert!(failures("subjects = { {} }")[0].message.contains("checks nothing"));
    assert!(scripted("stage:wait(1)")[0].message.contains("checks nothing"));
    let unbounded =
        "return rig.scenario { policy = 'court', expect = rig.expect { in_bounds = true } }";
    assert!(play(unbounded).unwrap()[0].failures[0].message.contains("has no bounds"));
}

#[test]
fn a_mistake_in_the_file_names_its_cause() {
    for (keys, words) in [
        ("durration = 3", "did you mean \"duration\"?"),
        ("expect = { in_view = true }", "expected `rig.expect { ... }`"),
        ("expect = rig.expect { from = 1 }", "checks nothing"),
        ("expect = rig.expect { height = { 1, 2 } }", "(min, max)"),
        ("expect = rig.expect { events = 'lots' }", "did you mean \"lost\"?"),
        ("subjects = { a = { x = 1, path = { { t = 0 } } } }", "cannot be used with path"),
        ("subjects = { a = { path = { { t = 1 }, { t = 1 } } } }", "a time after 1"),
        ("subjects = { a = { vx = 1 } }", "duration"),
        ("fps = 0", "above 0"),
        ("fps = 'trace'", "needs a scenario with a `trace`"),
        ("fps = 1e6, duration = 11", "10,000,000 frames"),
        ("screen = '1280'", "1280x720"),
        ("trace = 'absent.csv'", "absent.csv"),
        ("set = { zoom = 1 }", "zoom"),
        ("policy = 'rcae'", "did you mean \"race\"?"),
        ("duration = 1, flock = { count = 1.5 }", "a whole number"),
    ] {
        let error = play(&scenario(keys)).unwrap_err().to_string();
        assert!(error.contains("a_test.lua") && error.contains(words), "{keys}: {error}");
    }
}

#[test]
fn each_of_a_files_scenarios_has_its_own_inline_policy_and_name() {
    let text =
        "local function at(name, height) return rig.scenario { name = name, subjects = { {} },
        policy = rig.policy { shots = { main = { zoom = { height = height } } } },
        expect = rig.expect { height = height } } end return { at('a', 5), at('b', 7) }";
    let heights: Vec<_> = play(text).unwrap().iter().map(|it| it.metrics.max_height).collect();
    assert_eq!(heights, [5.0, 7.0]);
    assert_eq!(play(&text.replace("zoom", "zom")).unwrap_err().line(), Some(2));
    assert!(play(&text.replace("'b'", "'a'")).unwrap_err().to_string().contains("its own"));
}

#[test]
fn the_seed_decides_a_flock_and_the_frame_rate_does_not() {
    let scenario = &Scenario::built_in("shoal").unwrap()[1];
    let fish_after_a_second = |seed, fps: f64| {
        let mut case = scenario.cases()[0].clone();
        (case.seed, case.fps) = (seed, fps.into());
        let mut take = scenario.start(&case).unwrap();
        (0..fps as u32).for_each(|_| _ = take.step());
        take.step().unwrap().rig().subject(rig_core::Id::named("fish3")).unwrap().position
    };
    assert!(fish_after_a_second(1, 25.0).abs_diff_eq(fish_after_a_second(1, 144.0), 1e-4));
    assert_ne!(fish_after_a_second(1, 25.0), fish_after_a_second(2, 25.0));
}

#[test]
fn a_later_api_is_refused_before_the_keys_that_it_may_have_added() {
    assert_eq!(failures("api = 1, expect = rig.expect { height = 18 }"), []);
    let text = scenario("api = 2, weather = 1, expect = rig.expect { sunny = true }");
    let error = play(&text).unwrap_err().to_string();
    let problem = "api: expected 1, the version that this release of Rig has, got 2";
    assert!(error.contains("a_test.lua:2: ") && error.ends_with(problem), "{error}");
}

#[test]
fn options_that_a_call_does_not_take_are_refused() {
    for call in ["cut {}", "wait(1, {})", "wait_until(type, {})", "signal('a', {}, {})"] {
        let found = failures(&format!("script = function(stage) stage:{call} end"));
        assert!(found[0].message.contains("got a table of options"), "{found:?}");
        assert_eq!(found[0].line, Some(2));
    }
}

#[test]
fn a_failure_has_one_picture_however_often_it_is_run_and_none_once_it_passes() {
    let folder = tempfile::tempdir().unwrap();
    let pictures_after = |height: u8| {
        let text = scenario(&format!("expect = rig.expect {{ height = {height} }}"));
        std::fs::write(folder.path().join("a_test.lua"), text).unwrap();
        let passed = std::panic::catch_unwind(|| rig_stage::assert_scenarios(folder.path()));
        assert_eq!(passed.is_ok(), height == 18);
        let files = std::fs::read_dir(folder.path().join(".rig/failures")).unwrap();
        files.filter(|file| file.as_ref().unwrap().file_name() != ".gitignore").count()
    };
    assert_eq!([1, 2, 18].map(pictures_after), [1, 1, 0]);
}

#[test]
fn a_flock_is_not_asked_to_swim_for_ever_in_one_frame() {
    let script = "function(stage) stage:set_time_scale(1e12) stage:wait(1) end";
    let found = failures(&format!("flock = {{ count = 2 }}, script = {script}"));
    assert!(found[0].message.contains("over the limit of 10,000,000 frames"), "{found:?}");
}

#[test]
fn too_many_subjects_or_frames_are_refused_before_any_is_made() {
    for (keys, limit) in [
        ("duration = 1, flock = { count = 1e12 }", "at most 1000000 fish"),
        ("duration = 1e12", "10,000,000 frames"),
        ("subjects = (function(t) for n = 1, 1e6 + 1 do t[n] = t end return t end) {}", "200,000"),
    ] {
        let error = play(&scenario(keys)).unwrap_err().to_string();
        assert!(error.contains("a_test.lua:") && error.contains(limit), "{error}");
    }
}

#[test]
fn a_library_function_that_fails_as_a_move_is_blamed_on_its_scenario() {
    let found = failures("duration = 1, subjects = { ann = { move = math.abs } }");
    assert!(found[0].file.ends_with("a_test.lua"), "{found:?}");
    assert!(found[0].message.starts_with("ann's move(t): expected a table"), "{found:?}");
}
