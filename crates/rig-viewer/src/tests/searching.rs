//! *Explore* and *Tune*.

use super::*;

fn until_done(desk: &mut Desk) {
    desk.until(|desk| !desk.session().searches.is_busy());
}

#[test]
fn a_finding_opens_at_its_moment_and_is_run_again_on_a_save() {
    let unkept =
        POLICY.replace("main = { subj", "main = { aim = { x = 0, y = 0 }, keep = false, subj");
    let mut desk = Desk::with_policy(&unkept);
    let scenario = desk.run().history.span();
    desk.click("Explore");
    until_done(&mut desk);

    let line = "1. In main, no player is on screen, since the shot frames the player but does not keep them";
    desk.click(line);
    desk.settle();
    let finding = &desk.session().searches.explored.result().unwrap().faults[0];
    let (time, place) = (finding.time, finding.position);
    assert!(desk.says(&format!("{}x{}", finding.screen.x, finding.screen.y)));
    assert_near(desk.time(), time, 1e-6);
    assert!(desk.says("Finding 1") && !desk.view().contains(place));
    assert!(desk.session().moment().unwrap().subjects().any(|it| it.position == place));

    desk.write("camera.lua", POLICY);
    desk.until(|desk| desk.view().contains(place));
    assert!(desk.session().ghost.is_some());
    desk.click(line);
    desk.settle();
    assert_eq!(desk.run().history.span(), scenario);
}

#[test]
fn tuning_shows_its_result_as_the_ghost_until_that_is_used() {
    let scenario = SCENARIO.replace("in_view = \"hero\"", "height = { min = 32 }");
    let mut desk =
        Desk::with(&[("camera.lua", POLICY), ("walk_test.lua", &scenario)], &["walk_test.lua"]);
    desk.click("Tune");
    until_done(&mut desk);
    assert!(desk.says("The ghost passes, with height = 32."));
    assert_eq!((desk.view().height, desk.ghost_height()), (20.0, Some(32.0)));

    desk.click("Use these values");
    desk.settle();
    assert_eq!((desk.view().height, desk.ghost_height()), (32.0, Some(20.0)));
    assert!(desk.says("Passed"));
    assert_eq!(desk.read("camera.lua"), POLICY);
}

#[test]
fn tuning_heeds_a_text_tunable_and_says_so_once_its_ghost_has_gone() {
    let policy = POLICY.replace(
        "height = height",
        "height = height / (rig.tunable('size', 'full') == 'half' and 2 or 1)",
    );
    let scenario = SCENARIO.replace("in_view = \"hero\"", "height = { min = 16 }");
    let files = [("camera.lua", policy.as_str()), ("walk_test.lua", &scenario)];
    let mut desk = Desk::with(&files, &["walk_test.lua", "--set", "size=half"]);
    desk.click("Tune");
    until_done(&mut desk);
    assert!(desk.says("The ghost passes, with height = 32."));
    desk.slide("height", 12.0);
    assert!(desk.says("Tuning found height = 32.") && !desk.says("The ghost passes"));
}
