//! A game's recording, played again by the command.

use rig_core::Subject;
use rig_formats::Recorder;
use rig_lua::Policy;

use super::Folder;

const CAMERA: &str = "local far = rig.tunable('level', 'cave') == 'cave' and 40 or 90
return rig.policy {
  bounds = { x = { -9, far } },
  shots = { main = { zoom = { min_height = rig.tunable('close', 12) } } },
  sequences = { look = function(cam) cam:move_to { x = math.random(20), y = 0, over = 0.5 } end },
  on = { hit = function(cam)
    cam.state.hits = (cam.state.hits or 0) + 1
    if cam.state.hits % 3 == 0 then cam:play('look') else cam:shake(math.random()) end
  end },
}";

/// Plays 400 uneven frames, with a tunable that moves and two more levels.
fn record(mut recorder: Recorder) -> Folder {
    let folder = Folder::new().with("camera.lua", CAMERA);
    let folder =
        folder.with("boss.lua", "return rig.policy { shots = { main = { padding = 9 } } }");
    let (loader, file) = (Policy::loader().set("close", 20.0), folder.path("camera.lua"));
    let mut policy = loader.load(&file).unwrap();
    let mut rig = policy.rig();
    for frame in 0..400 {
        match frame {
            100 => policy
                .reload(loader.clone().set("close", 15.0).load(&file).unwrap(), &mut rig)
                .unwrap(),
            200 => policy
                .start_level(loader.clone().set_text("level", "7").load(&file).unwrap(), &mut rig),
            300 => policy.start_level(Policy::load(folder.path("boss.lua")).unwrap(), &mut rig),
            150 => policy = loader.clone().set("close", 18.0).load(&file).unwrap(),
            _ if frame % 17 == 0 => rig.signal("hit"),
            _ => {}
        }
        let hero = Subject::new(1, [(frame % 200) as f32 * 0.3, 0.0]);
        rig.step_with([0.01, 0.03][frame % 2], [hero], &mut policy);
        recorder.record(&rig).unwrap();
        if frame == 280 {
            recorder.save(folder.path("early.csv")).unwrap();
        }
    }
    recorder.save(folder.path("game.csv")).unwrap();
    folder
}

#[test]
fn it_is_played_at_its_own_frames_with_its_tunables_and_levels() {
    let folder = record(Recorder::new());
    let said = folder.passes("camera.lua --trace game.csv").stdout;
    assert!(said.contains("matched the game on all 400 frames\n"), "{said}");
    assert!(!folder.passes("camera.lua --trace game.csv --fps 30").stdout.contains("replay"));

    let scenario = "return rig.scenario { policy = 'camera.lua', trace = 'game.csv', expect = rig.expect { in_view = true, at = 0.1 } }";
    let said = folder.with("game_test.lua", scenario).passes("game_test.lua").stdout;
    assert!(said.contains("matched the game on all 400 frames\n"), "{said}");
}

#[test]
fn the_last_seconds_replay_with_the_scripts_state() {
    let said = record(Recorder::last(1.0)).passes("camera.lua --trace early.csv").stdout;
    assert!(said.contains("matched the game on all") && !said.contains("281"), "{said}");
}

#[test]
fn it_says_where_another_policy_parts_from_it() {
    let folder =
        record(Recorder::new()).with("edited.lua", &CAMERA.replace("math.random(20)", "3"));
    // The third hit comes on frame 34, and its move starts from rest.
    let said = folder.passes("edited.lua --trace game.csv").stdout;
    assert!(
        said.contains("parted from the game on frame 35, at t = 0.720; the policy differs"),
        "{said}"
    );
    let said = folder.passes("camera.lua --trace game.csv --set close=30").stdout;
    assert!(said.contains("parted from the game on frame 0"), "{said}");
}

#[test]
fn text_reaches_a_policy_from_the_command_and_from_a_scenario() {
    let policy = "local word = rig.tunable('word', 'none')
        return rig.policy { shots = { main = {} }, update = function(cam) cam:emit('<' .. word .. '>') end }";
    let scenario = "return rig.scenario { policy = 'p.lua', duration = 0, set = { word = 'own' },
        expect = rig.expect { height = 10 } }";
    let folder = Folder::new().with("p.lua", policy).with("p_test.lua", scenario);
    for (flag, word) in [("", "<own>"), ("--set word=007", "<007>"), ("--set word=a=b", "<a=b>")] {
        let events = folder.passes(&format!("p_test.lua --events - {flag}")).stdout;
        assert!(events.contains(word), "{events}");
    }
}

#[test]
fn a_traces_pause_holds_a_shake() {
    let csv = "t,id,x,y,signal,trauma,Paused\n0,a,0,0,,,\n0,,,,rig.shake,1,\n0.3,,,,rig.pause,,TRUE\n\
               1,,,,rig.pause,,0\n2,a,0,0,,,\n";
    let folder = Folder::new()
        .with("p.lua", "return rig.policy { shots = { main = {} } }")
        .with("t.csv", csv);
    let views = folder.passes("p.lua --trace t.csv --fps 10 --out -").stdout;
    let xs: Vec<_> = views.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect();
    assert!(xs[2] != xs[1] && xs[2..10].iter().all(|x| *x == xs[2]) && xs[10] != xs[2], "{xs:?}");
}
