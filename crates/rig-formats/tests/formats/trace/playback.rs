use rig_core::{Call, Data, Id, Subject, Vec2, Wrap};
use rig_formats::Trace;

use super::{frames, read, subject_at};

/// The x and the teleport flag of the only subject, if it is present, at each of `times` in turn.
fn path<const N: usize>(trace: &Trace, times: [f64; N]) -> [Option<(f32, bool)>; N] {
    let mut playback = trace.play();
    times.map(|time| {
        playback.advance_to(time).subjects.first().map(|s| (s.position.x, s.teleported))
    })
}

fn xs<const N: usize>(trace: &Trace, times: [f64; N]) -> [f32; N] {
    path(trace, times).map(|found| found.expect("present").0)
}

#[test]
fn position_and_progress_move_and_the_rest_hold() {
    let trace = read(
        "t,id,x,y,progress,tags,radius,padding,weight,linger,vx,vy,hp,team,alive,foe\n\
         0,a,0,0,0,red big,1.5,2,3,4,5,6,10,007x,TRUE,id:b\n\
         4,a,8,-4,100,,,,,,7,,,,,\n\
         5,a,8,-4,100,nil,nil,nil,nil,nil,nil,nil,nil,nil,nil,nil",
    );
    let data = Data::new().with("hp", 10).with("team", "007x").with("alive", true);
    let expected = Subject::named("a", [2.0, -1.0])
        .with_progress(25.0)
        .with_tags("red big")
        .with_size([3.0, 3.0])
        .with_padding(2.0)
        .with_weight(3.0)
        .with_linger(4.0)
        .with_velocity([5.0, 6.0])
        .with_data(data.with("foe", Id::named("b")));
    assert_eq!(subject_at(&trace, 1.0), expected);
    let mut later = expected.with_velocity([7.0, 6.0]).with_progress(100.0);
    later.position = Vec2::new(8.0, -4.0);
    assert_eq!(subject_at(&trace, 4.0), later);
    assert_eq!(subject_at(&trace, 5.0), Subject::named("a", [8.0, -4.0]).with_progress(100.0));
}

#[test]
fn a_subject_exists_from_its_first_row_to_its_last() {
    let trace = read("t,id,x,y\n0\n1,a,1,0\n2,a,2,0\n3");
    let present = path(&trace, [-1.0, 0.99, 1.0, 2.0, 2.01, 9.0]).map(|found| found.is_some());
    assert_eq!(present, [false, false, true, true, false, false]);
    assert_eq!((trace.start(), trace.end(), trace.times()), (0.0, 3.0, &[0.0, 1.0, 2.0, 3.0][..]));
    assert_eq!(trace.name(Id::named("a")).unwrap(), "a");
}

#[test]
fn a_warp_holds_then_jumps_and_is_flagged_once() {
    let trace = read("t,id,x,y,warp\n0,a,1,0,\n1,a,50,0,1\n2,a,54,0,");
    let expected = [(1.0, false), (51.0, true), (51.0, false), (54.0, false)];
    assert_eq!(path(&trace, [0.9, 1.25, 1.25, 2.0]), expected.map(Some));
    assert_eq!(path(&trace, [1.0, 1.5]), [Some((50.0, true)), Some((52.0, false))]);
}

#[test]
fn a_gone_subject_is_absent_until_its_next_row() {
    let trace = read("t,id,x,y,gone\n0,a,1,0,\n1,a,,,1\n1.5,a,,,1\n2,a,9,0,0\n3,a,11,0,1");
    let seen = path(&trace, [0.5, 1.0, 1.9, 2.0, 2.5, 3.0]);
    assert_eq!(
        seen,
        [Some((1.0, false)), None, None, Some((9.0, false)), Some((10.0, false)), None]
    );
    assert_eq!(path(&trace, [0.5, 2.0])[1], Some((9.0, true)), "the absence was never seen");
}

#[test]
fn an_empty_cell_is_a_gap_and_never_zero() {
    let trace = read("t,id,x,y,progress\n0,a,,,\n1,a,10,10,2\n2,a,,30,\n5,a,18,,10\n6,a,,,");
    assert_eq!(xs(&trace, [0.0, 2.0, 3.0, 6.0]), [10.0, 12.0, 14.0, 18.0]);
    assert_eq!(subject_at(&trace, 5.0).position.y, 30.0);
    assert_eq!([0.0, 2.0, 6.0].map(|time| subject_at(&trace, time).progress), [0.0, 4.0, 10.0]);

    let before_a_warp = read("t,id,x,y,warp\n0,a,3,0,\n1,a,,,\n2,a,90,0,1");
    assert_eq!(xs(&before_a_warp, [1.5]), [3.0]);
}

#[test]
fn an_origin_shift_is_not_smeared() {
    for gaps in ["", "0.5,a,,,\n1,a,,,\n3,a,,,\n"] {
        let trace = read(format!(
            "t,id,x,y,signal\n0,a,1000,0,\n1,,-1000,0,rig.shift_origin\n{gaps}4,a,8,0,"
        ));
        assert_eq!(xs(&trace, [0.5, 0.75, 1.0, 2.0, 4.0]), [1001.0, 1001.5, 2.0, 4.0, 8.0]);
    }
    let waiting = read("t,id,x,y,signal,warp\n0,a,10,0\n1,,-7,0,rig.shift_origin\n2,a,50,0,,1");
    assert_eq!(xs(&waiting, [0.5, 1.5]), [10.0, 3.0]);
}

#[test]
fn signals_fall_due_once_in_order_of_time_then_of_the_file() {
    let trace = read(
        "t,id,x,y,signal,width,height,Scale\n\
         2,,,,rig.cut\n1,,3,4,z,big\n1,,,,rig.resize,640,360\n1,,,,rig.time_scale,,,0.5",
    );
    let mut playback = trace.play();
    assert_eq!(playback.advance_to(0.5).calls, []);
    let z = Call::Signal("z".into(), Data::new().with("x", 3).with("y", 4).with("width", "big"));
    let due = [z, Call::Resize(Vec2::new(640.0, 360.0)), Call::TimeScale(0.5)];
    assert_eq!(playback.advance_to(1.0).calls, due);
    assert_eq!(playback.advance_to(f64::NAN).calls, []);
    assert_eq!(playback.advance_to(f64::INFINITY).calls, [Call::Cut]);
    assert_eq!(playback.advance_to(1.5).calls, due, "going back plays from the start");
}

#[test]
fn a_signal_with_an_id_is_about_that_subject() {
    let trace = read("t,id,x,y,signal\n0,a,0,0,\n1,a,5,0,jump\n1,a,,,shout");
    let about = Data::new().with("id", Id::named("a"));
    let jump = Call::Signal("jump".into(), about.clone().with("x", 5).with("y", 0));
    let signals = vec![jump, Call::Signal("shout".into(), about)];
    assert_eq!(frames(&trace)[1], (1.0, vec![Subject::named("a", [5.0, 0.0])], signals));
}

#[test]
fn rounding_of_frame_times_misses_no_row() {
    // 0.1 + 0.2 is just over 0.3, and 0.1 + 0.7 is just under 0.8.
    for (start, end, frames) in [(0.1, 0.3, 3), (0.1, 0.8, 8), (1.7e9 + 0.1, 1.7e9 + 0.8, 8)] {
        let trace = read(format!("t,id,x,y,signal\n{start},a,1e9,0,\n{end},a,0.1,0,end"));
        let times = trace.frame_times(10.0).unwrap();
        assert_eq!(times.len(), frames);
        let mut playback = trace.play();
        let last = playback.advance_to(times.last().unwrap());
        assert_eq!((last.subjects[0].position.x, last.calls.len()), (0.1, 1));
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let row = |t, id| format!("{t},p{id},{t},{id},team{t},name{t},\n{t},,,,,loud,shout\n");
    let rows: String = (0..=10).flat_map(|t| (0..50).map(move |id| row(t, id))).collect();
    let trace = read(format!("t,id,x,y,tags,mood,signal\n{rows}"));
    let mut playback = trace.play();
    playback.advance_to(0.0);
    let mut signals = 0;
    let counted = allocation_counter::measure(|| {
        for frame in 1..=600 {
            signals += playback.advance_to(f64::from(frame) / 60.0).calls.len();
        }
    });
    assert_eq!((counted.count_total, signals), (0, 500));
}

#[test]
fn a_stated_dt_counts_only_when_frames_are_played_one_by_one() {
    let trace = read("t,id,x,y,signal,dt\n1,,,,rig.step,0.5\n2,,,,rig.step,0\n4,a,0,0,,\n");
    let dts = |times: &[f64]| {
        let mut playback = trace.play();
        times.iter().map(|time| playback.advance_to(*time).dt).collect::<Vec<_>>()
    };
    assert_eq!(dts(&[1.0, 1.0, 2.0, 4.0]), [0.5, 0.0, 0.0, 2.0]);
    assert_eq!(dts(&[1.5, 2.0, 4.0]), [0.0, 0.5, 2.0]);
}

#[test]
fn a_gap_crosses_a_seam_the_short_way() {
    // x gains 8 a second until t = 6, and y loses 4 a second from t = 1 to 7. Then they wait for a warp.
    let trace = read(
        "t,id,x,y,warp\n0,a,180,6\n1,a,,6\n2,a,,\n4,a,12,\n5,a,,90\n6,a,28,86\n7,a,,82\n8,a,190,82,1",
    );
    let (wrap, mut playback) = (Wrap::new().x(0.0..200.0).y(0.0..100.0), trace.play());
    playback.set_wrap(wrap);
    for time in (0..32).map(|quarter| quarter as f32 / 4.0) {
        let expected = [180.0 + 8.0 * time.min(6.0), 6.0 - 4.0 * (time.clamp(1.0, 7.0) - 1.0)];
        let got = playback.advance_to(time.into()).subjects[0].position;
        assert_eq!(wrap.inside(got), wrap.inside(expected), "at {time}");
    }
    assert_eq!(xs(&trace, [1.0, 2.0]), [138.0, 96.0], "a flat world has only the long way");
}
