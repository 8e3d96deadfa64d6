//! Metrics and checks see what the player sees: every pane, and nothing behind the letterbox.

use std::fs;

use rig_core::{Layout, Move, Select, Sequence, Setup, Split, Subject};

use super::*;

/// Unsmoothed panes that are 18 high. Two columns are each 16 wide.
fn split(layout: Layout) -> Rig {
    let shot = Shot::new().zoom(Zoom::height(18.0)).smooth(Smooth::none());
    Rig::new(Setup::from(shot).split(Split::new(Select::everyone(), layout))).unwrap()
}

const COLUMNS: &str = "split = { layout = 'columns' },";

/// A scenario with unsmoothed views that are 18 high, and these other keys in its policy.
fn under(policy: &str, keys: &str) -> String {
    let shots = "shots = { main = { zoom = { height = 18 }, smooth = 0 } }";
    format!("return rig.scenario {{ policy = rig.policy {{ {policy} {shots} }}, {keys} }}")
}

fn messages(outcome: &Outcome) -> Vec<&str> {
    outcome.failures.iter().map(|failure| failure.message.as_str()).collect()
}

#[test]
fn motion_is_that_of_the_fastest_pane() {
    // One goes 9 a second and stops dead within a frame of 0.1 s. The other stands still.
    for (mover, other) in [("a", "b"), ("b", "a")] {
        let csv = format!(
            "t,id,x,y\n0,{mover},0,0\n0,{other},-99,0\n1,{mover},9,0\n2,{mover},9,0\n2,{other},-99,0"
        );
        for layout in [Layout::Columns, Layout::Dynamic] {
            let metrics = measure(&csv, split(layout));
            assert_near(metrics.peak_speed, 0.5);
            assert_near(metrics.rms_speed, 0.125_f64.sqrt());
            assert_near(metrics.peak_acceleration, 5.0);
        }
    }
}

#[test]
fn a_pane_that_opens_or_closes_far_away_is_not_motion() {
    // The pane that stays has 16 units at most to go in a frame. The other is 1,000 away.
    for (stays, visits) in [("a", "b"), ("b", "a")] {
        let script = format!(
            "function(stage) stage:wait(1) stage:spawn('{visits}', {{ x = 1000, linger = 0 }})
               stage:wait(1) stage:remove('{visits}') end"
        );
        let keys =
            format!("fps = 10, duration = 4, subjects = {{ {stays} = {{}} }}, script = {script}");
        let peak = |policy| play(&under(policy, &keys)).unwrap()[0].metrics.peak_speed;
        assert_eq!(peak(COLUMNS), 0.0);
        assert!(peak("split = {},") <= 16.0 / 18.0 / 0.1, "{}", peak("split = {},"));
    }
}

#[test]
fn heights_and_reversals_are_those_of_any_pane() {
    // Only the second player crosses the zone, and so zooms out to 30 and back in.
    let zone = "zones = { { area = { x = { 100, 110 } }, set = { zoom = { height = 30 } } } },";
    let keys = "fps = 10, duration = 6, subjects = { {}, { x = 95, vx = 5 } }";
    let metrics = &play(&under(&format!("{COLUMNS} {zone}"), keys)).unwrap()[0].metrics;
    assert_near(metrics.min_height.into(), 18.0);
    assert_near(metrics.max_height.into(), 30.0);
    assert_eq!(metrics.zoom_reversals, 1);
}

#[test]
fn each_pane_has_its_own_margin_and_dead_space() {
    let csv = "t,id,x,y,radius\n0,a,-50,0,1\n0,b,50,0,2";
    assert_near(measure(csv, split(Layout::Columns)).smallest_margin.unwrap(), (8.0 - 2.0) / 18.0);
    for layout in [Layout::Columns, Layout::Dynamic] {
        let metrics = measure(csv, split(layout));
        assert_near(metrics.dead_space.unwrap(), 1.0 - (4.0 + 16.0) / (32.0 * 18.0));
    }
}

#[test]
fn players_who_share_a_view_have_no_edge_between_them() {
    // The first two overlap, so each reaches into the other's pane.
    let csv = "t,id,x,y,radius\n0,1,0,0,1\n0,2,1,0,1\n0,3,200,0,1\n1,1,0,0,\n1,2,1,0,\n1,3,200,0,";
    assert_eq!(each(csv, 1.0, split(Layout::Dynamic), |frame| frame.rig().panes().len()), [3, 3]);
    let metrics = measure(csv, split(Layout::Dynamic));
    assert_eq!(metrics.time_off_screen, 0.0);
    assert_near(metrics.dead_space.unwrap(), 1.0 - (3.0 * 2.0 + 2.0 * 2.0) / (32.0 * 18.0));
}

#[test]
fn every_pane_must_settle() {
    let keys = "fps = 10, duration = 3, expect = rig.expect { settles_within = 1 },
        subjects = { {}, { path = { { t = 0, x = 50 }, { t = 2, x = 68 } } } }";
    let outcome = &play(&under(COLUMNS, keys)).unwrap()[0];
    assert!(messages(outcome)[0].contains("50% of its height still to move"), "{outcome:?}");
}

#[test]
fn snapping_to_pixels_is_not_motion() {
    // 7 a second is 0.7 of a pixel in each frame.
    let keys = "fps = 10, duration = 2, subjects = { { vx = 7 } },
        expect = rig.expect { same_at_any_fps = true }";
    let outcome = &play(&under("pixels = {},", keys)).unwrap()[0];
    assert_eq!(outcome.failures, []);
    assert_near(outcome.metrics.peak_speed, 7.0 / 18.0);
    assert_near(outcome.metrics.peak_acceleration, 0.0);
    // What is left is `f32` rounding. Whole pixels would give 2 / 18 / 0.1^3, which is 111.
    assert!(outcome.metrics.peak_jerk < 1e-3, "{outcome:?}");
}

#[test]
fn what_is_behind_a_letterbox_bar_is_out_of_view() {
    // Bars of a quarter each leave 4.5 units above the centre and below it.
    let policy = "on = { talk = function(cam) cam:play('talk') end }, sequences = { talk =
        function(cam) cam:cut_to { x = 0, y = 0 } cam:letterbox { size = 0.25 } cam:wait(9) end },";
    for (y_axis, y, expected) in [
        ("up", 3.5, None),
        ("up", 5.0, Some("top")),
        ("up", -5.0, Some("bottom")),
        ("down", 5.0, Some("bottom")),
    ] {
        let keys = format!(
            "duration = 3, subjects = {{ ann = {{ y = {y}, radius = 1 }} }},
             script = function(stage) stage:signal('talk') end,
             expect = rig.expect {{ at = 3, in_view = true }}"
        );
        let outcome = &play(&under(&format!("y_axis = '{y_axis}', {policy}"), &keys)).unwrap()[0];
        let expected =
            expected.map(|bar| format!("ann is out of view, 1.5 units past the {bar} bar's edge"));
        assert_eq!(messages(outcome), expected.as_slice());
    }
}

#[test]
fn the_screen_ends_at_the_viewport_and_the_letterbox_lies_inside_it() {
    // The view is 18 high and 24 or 54 wide. Bars of a quarter each leave 4.5 above the centre.
    let talk = "on = { talk = function(cam) cam:play('talk') end }, sequences = { talk =
        function(cam) cam:cut_to { x = 0, y = 0 } cam:letterbox { size = 0.25 } cam:wait(9) end },";
    for (aspect, place, expected) in [
        ("4 / 3", "x = 11", None),
        ("4 / 3", "x = 12.5", Some("right")),
        ("3", "x = -26, y = 3.5", None),
        ("3", "y = 5", Some("top bar's")),
        ("3", "y = -5", Some("bottom bar's")),
    ] {
        let keys = format!(
            "screen = '1440x720', duration = 3, subjects = {{ ann = {{ {place}, radius = 1 }} }},
             script = function(stage) stage:signal('talk') end,
             expect = rig.expect {{ at = 3, in_view = true }}"
        );
        let outcome = &play(&under(&format!("aspect = {aspect}, {talk}"), &keys)).unwrap()[0];
        let expected =
            expected.map(|it| format!("ann is out of view, 1.5 units past the {it} edge"));
        assert_eq!(messages(outcome), expected.as_slice());
    }
}

#[test]
fn the_letterbox_lies_across_the_whole_screen_and_not_each_pane() {
    // The bars are still going as the rows return. The top one hides only the first row's top.
    let mut rig = split(Layout::Rows);
    rig.play(Sequence::new("scene").then(Move::bars(0.1).over(0.1))).unwrap();
    let csv = "t,id,x,y\n0,1,0,0\n0,2,99,0\n2,1,0,0\n2,2,99,0";
    let mut seen = 0;
    run(csv, 60.0).play(rig, &mut (), |frame| {
        let ([upper, lower], bars) = (frame.rig().panes(), frame.rig().overlay().bars) else {
            return;
        };
        // A row is half of the screen, so a bar hides twice its share of one.
        let clear = 1.0 - 4.0 * bars;
        let shows = |pane: &rig_core::Pane, y: f32| {
            frame.shows(&Subject::new(9, pane.view.unit_to_world([0.0, y])))
        };
        if bars > 0.01 && upper.view.center.distance(lower.view.center) > 64.0 {
            assert!(shows(upper, clear - 0.01) && !shows(upper, clear + 0.01));
            assert!(shows(lower, 0.01 - clear) && !shows(lower, -0.01 - clear));
            assert!(shows(upper, -0.99) && shows(lower, 0.99));
            seen += 1;
        }
    });
    assert!(seen > 0);
}

/// A folder in which two players who stand still are held to `path.csv`.
struct Saved(tempfile::TempDir);

impl Saved {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self) -> std::path::PathBuf {
        self.0.path().join("path.csv")
    }

    fn load(&self, policy: &str, [first, second]: [f32; 2]) -> Scenario {
        let keys = format!(
            "fps = 2, duration = 1, subjects = {{ {{ x = {first} }}, {{ x = {second} }} }},
             expect = rig.expect {{ matches = 'path.csv' }}"
        );
        let file = self.0.path().join("a_test.lua");
        fs::write(&file, under(policy, &keys)).unwrap();
        Scenario::load(file).unwrap().remove(0)
    }

    /// What it complains of, if anything.
    fn play(&self, policy: &str, xs: [f32; 2]) -> String {
        let scenario = self.load(policy, xs);
        let said = match scenario.play(&scenario.cases()[0]) {
            Ok(outcome) => messages(&outcome).concat(),
            Err(error) => error.to_string(),
        };
        said.replace(self.file().to_str().unwrap(), "path.csv")
    }
}

#[test]
fn a_saved_path_has_every_pane() {
    let saved = Saved::new();
    saved.load(COLUMNS, [-45.0, 45.0]).save_paths(0).unwrap();
    let text = fs::read_to_string(saved.file()).unwrap();
    assert!(text.starts_with("t,x,y,height,rotation,pane\n0,-45,0,18,0,0\n0,45,0,18,0,1\n0.5,"));

    assert_eq!(saved.play(COLUMNS, [-45.0, 45.0]), "");
    assert_eq!(
        saved.play(COLUMNS, [-45.0, 54.0]),
        "the x of 2's pane strays from path.csv, by up to 50% of the height; 0.1% is allowed"
    );
    assert!(saved.play(COLUMNS, [45.0, -45.0]).contains("500%"));

    saved.load(COLUMNS, [-9.0, 9.0]).save_paths(0).unwrap();
    let whole = saved.play("", [-9.0, 9.0]);
    assert!(whole.contains(" 50%") && whole.ends_with("one view where the path has 2 panes"));
    saved.load("", [-9.0, 9.0]).save_paths(0).unwrap();
    assert!(saved.play(COLUMNS, [-9.0, 9.0]).ends_with("2 panes where the path has one view"));
}

#[test]
fn panes_move_linearly_between_saved_frames_even_as_they_part() {
    // At 0.5 s the saved panes are half way from the whole view at 0 to their own.
    let saved = Saved::new();
    let rows = "0,-9,0,18,0,0\n0,9,0,18,0,1\n0.25,0,0,18,0,0\n0.75,-18,0,18,0,0\n0.75,18,0,18,0,1
1.25,0,0,18,0,0\n1.25,0,0,18,0,1";
    fs::write(saved.file(), format!("t,x,y,height,rotation,pane\n{rows}")).unwrap();
    assert_eq!(saved.play(COLUMNS, [-9.0, 9.0]), "the run ended, but path.csv goes on to t = 1.25");
}

#[test]
fn a_path_with_no_pane_column_is_held_to_the_middle_of_the_panes() {
    let saved = Saved::new();
    fs::write(saved.file(), "t,x,y,height,rotation\n0,5,0,18,0\n1,5,0,18,0\n").unwrap();
    assert_eq!(saved.play("", [0.0, 10.0]), "");
    assert_eq!(saved.play(COLUMNS, [-40.0, 50.0]), "");
    let moved = saved.play(COLUMNS, [-40.0, 68.0]);
    assert!(moved.contains("50%") && moved.ends_with("`rig test --update` saves every pane"));
    saved.load(COLUMNS, [-40.0, 68.0]).save_paths(0).unwrap();
    assert_eq!(saved.play(COLUMNS, [-40.0, 68.0]), "");
}

#[test]
fn a_path_whose_panes_are_out_of_order_is_refused() {
    let saved = Saved::new();
    for (rows, words) in [
        ("0,0,0,18,0,1", "line 2 is not the next view"),
        ("0,0,0,18,0,0\n0,0,0,18,0,0", "line 3 is not the next view"),
        ("0,0,0,18,0,0\n0,0,0,18,0,2", "line 3 is not the next view"),
        ("0,0,0,18,0,0\n1,0,0,18,0,1", "line 3 is not the next view"),
        ("0,0,0", "3 fields"),
    ] {
        fs::write(saved.file(), format!("t,x,y,height,rotation,pane\n{rows}")).unwrap();
        let said = saved.play("", [0.0, 0.0]);
        assert!(said.contains(words), "{rows}: {said}");
    }
}
