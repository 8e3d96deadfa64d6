use super::*;

#[test]
fn speed_and_acceleration_are_in_view_heights() {
    // 9 units a second, and then a dead stop within a frame of 0.1 s.
    let metrics = measure("t,id,x,y,tags\n0,a,0,0,hero\n1,a,9,0,\n2,a,9,0,", locked());
    assert_eq!((metrics.frames, metrics.min_height, metrics.max_height), (21, 18.0, 18.0));
    assert_near(metrics.duration, 2.0);
    assert_near(metrics.peak_speed, 0.5);
    assert_near(metrics.peak_acceleration, 5.0);
}

#[test]
fn a_seam_is_not_motion_and_hides_nobody() {
    // 9 units a second, across the seam and between two rows. The friend is 3 ahead.
    let csv = "t,id,x,y,tags\n0,a,95.5,0,hero\n1,a,4.5,0,\n0,b,98.5,0,hero\n1,b,7.5,0,";
    let shot = Shot::new().zoom(Zoom::height(18.0)).smooth(Smooth::none());
    let setup = rig_core::Setup::from(shot).wrap(rig_core::Wrap::new().x(0.0..100.0));
    let metrics = measure(csv, Rig::new(setup).unwrap());
    assert_near(metrics.peak_speed, 0.5);
    assert_near(metrics.rms_speed, 0.5);
    assert_near(metrics.time_off_screen, 0.0);
}

#[test]
fn zooming_moves_the_edges() {
    // The height grows by 1 a frame from 20, so each side moves out by 8/9 a frame.
    let csv = "t,id,x,y\n0,a,0,-8\n0,b,0,8\n1,a,0,-13\n1,b,0,13";
    let metrics = measure(csv, Rig::new(Shot::new().smooth(Smooth::none()).keep(false)).unwrap());
    assert_eq!((metrics.min_height, metrics.max_height), (20.0, 30.0));
    assert_near(metrics.peak_speed, 80.0 / 9.0 / 21.0);
}

#[test]
fn time_off_screen_counts_only_those_whom_the_shot_frames() {
    // The stray's far side passes the edge at x = 16 after 1.55 s, so frames 1.6 to 2 count.
    let off_screen = |tags, weight| {
        let csv = format!(
            "t,id,x,y,tags,radius,weight\n0,stray,0,0,{tags},0.5,{weight}\n2,stray,20,0,,,"
        );
        let shot = Shot::new().subjects("hero").aim(rig_core::Aim::point([0.0, 0.0])).keep(false);
        let rig = Rig::new(shot.zoom(Zoom::height(18.0))).unwrap();
        let metrics = measure(&csv, rig);
        (metrics.time_off_screen, metrics.smallest_margin)
    };
    assert_near(off_screen("hero", 1).0, 0.5);
    assert_near(off_screen("hero", 1).1.unwrap(), -4.5 / 18.0);
    assert_eq!(off_screen("hero", 0), (0.0, None));
    assert_eq!(off_screen("enemy", 1), (0.0, None));
}

#[test]
fn margin_and_dead_space_come_from_the_box_around_the_framed() {
    let csv = "t,id,x,y,tags\n0,a,-8,-6,hero\n0,b,8,6,hero\n0,c,15,0,enemy";
    let metrics = measure(csv, locked());
    assert_near(metrics.smallest_margin.unwrap(), 3.0 / 18.0);
    assert_near(metrics.dead_space.unwrap(), 1.0 - (16.0 * 12.0) / (32.0 * 18.0));
}

#[test]
fn a_cubic_has_the_jerk_and_the_means_that_calculus_gives() {
    // x = 3t^3 is t^3 / 6 view-heights: speed t^2 / 2, acceleration t and jerk 1.
    let hero = "{ tags = 'hero', move = function(t) return { x = 3 * t ^ 3 } end }";
    let keys = format!("fps = 20, duration = 2, subjects = {{ {hero} }}");
    let metrics = &play(&scenario(&keys)).unwrap()[0].metrics;
    for (got, expected) in [
        (metrics.peak_jerk, 1.0),
        (metrics.rms_jerk, 1.0),
        (metrics.rms_acceleration, (4.0_f64 / 3.0).sqrt()),
        (metrics.rms_speed, 0.8_f64.sqrt()),
    ] {
        assert!((got / expected - 1.0).abs() < 0.01, "expected {expected}, got {got}");
    }
}

#[test]
fn a_zoom_that_turns_back_by_over_a_hundredth_is_a_reversal() {
    // Heights of 20, 30, 29.8, 34, 24 and 26.
    let rows = [16.0, 26.0, 25.8, 30.0, 20.0, 22.0].into_iter().enumerate();
    let rows: String = rows.map(|(t, y)| format!("{t},a,0,0\n{t},b,0,{y}\n")).collect();
    let rig = Rig::new(Shot::new().smooth(Smooth::none()).keep(false)).unwrap();
    assert_eq!(measure(&format!("t,id,x,y\n{rows}"), rig).zoom_reversals, 2);
}

#[test]
fn cuts_resizes_and_origin_shifts_are_not_motion() {
    let head = "t,id,x,y,tags,warp,signal,width,height\n0,a,0,0,hero,,,,\n";
    for rows in [
        "1,a,500,0,,1,,,\n1,,,,,,rig.cut,,\n2,a,500,0,,,,,",
        "1,,,,,,rig.resize,100,100\n2,a,0,0,,,,,",
        "1,,500,0,,,rig.shift_origin,,\n2,a,500,0,,,,,",
    ] {
        let metrics = measure(&format!("{head}{rows}"), locked());
        assert_eq!((metrics.peak_speed, metrics.peak_acceleration), (0.0, 0.0), "{rows}");
    }
}

#[test]
fn bob_is_travel_up_and_down_that_cancels_within_a_second() {
    // A jump of half the height in 0.6 s, and then a climb of 3 s and a way back down after a rest.
    let rows = "0,a,0,0,hero\n0.3,a,0,9,\n0.6,a,0,0,\n1,a,0,0,\n4,a,0,36,\n6,a,0,36,\n10,a,0,0,";
    let metrics = measure(&format!("t,id,x,y,tags\n{rows}"), locked());
    assert_near(metrics.bob, 1.0 / 10.0);
    assert_near(metrics.share_at_rest, (0.4 + 2.0) / 10.0);
}

#[test]
fn zoom_travel_is_in_doublings_of_the_height() {
    // Heights of 20, 80 and 40.
    let rows = "0,a,0,0\n0,b,0,16\n1,a,0,0\n1,b,0,76\n2,a,0,0\n2,b,0,36";
    let rig = Rig::new(Shot::new().smooth(Smooth::none()).keep(false)).unwrap();
    assert_near(measure(&format!("t,id,x,y\n{rows}"), rig).zoom_travel, 3.0);
}

#[test]
fn seconds_ahead_are_to_the_edge_that_a_subject_is_heading_for() {
    let ahead = |to: &str, rig| {
        measure(&format!("t,id,x,y,tags,radius\n0,a,0,0,hero,1\n2,a,{to},,"), rig).seconds_ahead
    };
    // Its own edge is 15 from the side and 8 from the bottom.
    assert_near(ahead("20,0", locked()).unwrap(), 1.5);
    assert_near(ahead("20,-32", locked()).unwrap(), 0.5);
    assert_eq!(ahead("0,0", locked()), None);

    // Once the view has stopped at the wall, nothing is hidden beyond its edge.
    let shot = Shot::new().zoom(Zoom::height(18.0)).smooth(Smooth::none());
    let walled = rig_core::Setup::from(shot).bounds(rig_core::Rect::new(-99.0..22.0, ..));
    assert_near(ahead("20,0", Rig::new(walled).unwrap()).unwrap(), 1.5);
}
