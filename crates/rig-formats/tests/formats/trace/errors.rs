use std::fmt::Write;

use proptest::{prelude::*, test_runner::RngSeed};
use rig_formats::Trace;

use super::{frames, read};

fn refusal(csv: impl AsRef<[u8]>) -> String {
    Trace::from_bytes("f", csv).expect_err("the trace is bad").to_string()
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let cases = [
        ("", "f: there is no header"),
        ("t,id,x,y\n\n", "f: there are no rows"),
        ("Title\ntime;id;x;y\n0;a;1;2", "f:2: the header \"time;id;x;y\" has no `t`"),
        ("0,a,1,2", "f:1: the header \"0,a,1,2\" has no `t` or `id` or `x` or `y`"),
        ("t,id,x,y,X", "f:1: column `x`: the header has it twice"),
        ("t,id,x,y\r\n\r\n0,a,1,2\r\n1,a,3m,2", "f:4: column `x`: \"3m\" is not a number"),
        ("t,id,x,y\r0,a,NaN,2", "f:2: column `x`: \"NaN\" is not a finite"),
        ("t,id,x,y\n0,a,1,1e39", "f:2: column `y`: \"1e39\" is not a finite"),
        ("t,id,x,y\n#REF!,a,1,2", "f:2: column `t`: \"#REF!\" is not a time"),
        ("t,id,x,y\ninf,a,1,2", "f:2: column `t`: \"inf\" is not a time"),
        ("t,id,x,y\n1e300,a,1,2", "f:2: column `t`: \"1e300\" is over the limit"),
        ("t,id,x,y\n,a,1,2", "f:2: column `t`: the row has no time"),
        ("t,id,x,y\n0,,1,2", "f:2: column `id`: the row has values but no id"),
        ("t,id,x,y\n0,a,1", "f:2: column `y`: the row stops short"),
        ("t,id,x,y\n0,a,1,5,2,5", "f:2: \"2\" lies beyond the header's 4 columns"),
        ("t,id,x,y\n0,a,1,\n1,a,2,", "f:2: column `y`: \"a\" appears without a position"),
        (
            "t,id,x,y\n0,a,1,2\n0,b,1,2\n0,a,1,3",
            "f:4: \"a\" already has a different row at t = 0, on line 2",
        ),
        ("t,id,x,y,weight\n0,a,1,2,-2", "f:2: column `weight`: \"-2\" is negative"),
        ("t,id,x,y,radius,width\n0,a,1,2,1,1", "f:2: column `radius`: the row also has a width"),
        ("t,id,x,y,vx\n0,7,1,2,1", "f:2: column `vy`: subject 7 has a vx but no vy"),
        ("t,id,x,y,warp\n0,a,1,2,2", "f:2: column `warp`: \"2\" is neither on nor off"),
        ("t,id,x,y,tags\n0,a,1,2,\"p\n1,a,1,2,p\n", "f:2: a quote is opened and never closed"),
        ("t;id;x;y\n0,5;a;1.234;2", "f:2: column `x`: \"1.234\" could be a decimal or"),
        ("t\tid\tx\ty\n0\ta\t1,234\t2", "f:2: column `x`: \"1,234\" could be a decimal or"),
        ("t,id,x,y,Rig.Version\n0,a,1,2,2", "f:1: column `Rig.Version`: names that start with"),
        ("t,id,x,y,signal\n0,,,,rig.cutt", "f:2: column `signal`: \"rig.cutt\" is not a call"),
        ("t,id,x,y,signal\n0,,,,rig.resize", "f:2: column `width`: rig.resize has nothing"),
        (
            "t,id,x,y,signal\n0,,1,up,rig.shift_origin",
            "f:2: column `y`: rig.shift_origin has \"up\"",
        ),
        (
            "t,id,x,y,signal,scale\n0,,,,rig.time_scale,-1",
            "f:2: column `scale`: rig.time_scale has \"-1\"",
        ),
    ];
    for (csv, start) in cases {
        let message = refusal(csv);
        assert!(message.starts_with(start), "{csv:?} gave {message}");
    }
    assert!(refusal(b"t,id,x,y\n0,Zo\xeb,1,2").starts_with("f:2: this is not UTF-8"));
}

#[test]
fn each_limit_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(Trace::load(file.path()).unwrap_err().message().contains("1 GiB"));

    let wide: String = (0..997).map(|n| format!(",c{n}")).collect();
    assert!(refusal(format!("t,id,x,y{wide}")).contains("1,000 columns"));

    let second = read("t,id,x,y\n0\n1");
    assert_eq!(second.frame_times(9_999_999.0).unwrap().len(), 10_000_000);
    assert!(second.frame_times(1e7).err().unwrap().message().contains("10,000,000 frames"));
    assert!(second.frame_times(0.0).is_err());
}

#[test]
fn the_limit_on_subjects_counts_those_present_at_once() {
    let mut crowd = String::from("t,id,x,y\n");
    (0..1_000_000).for_each(|id| writeln!(crowd, "1,{id},0,0").unwrap());
    assert_eq!(read(format!("{crowd}0,early,0,0")).times(), [0.0, 1.0]);
    // The one too many has no row at that time.
    let message = refusal(format!("{crowd}0,extra,0,0\n2,extra,0,0"));
    assert!(message.contains("t = 1") && message.contains("1,000,000 subjects"), "{message}");
}

#[test]
fn a_crowd_is_refused_before_the_rows_after_it_are_read() {
    // No two share a time, but each is present from before 2 s until after 2 s.
    let mut crowd = String::from("t,id,x,y\n");
    for id in 0..=1_000_001 {
        writeln!(crowd, "{id}e-6,{id},0,0\n{}e-6,{id},0,0", 2_000_000 + id).unwrap();
    }
    let message = refusal(crowd + "not a time");
    assert!(message.contains("at t = 1, ") && message.contains("1,000,000 subjects"), "{message}");
}

#[test]
fn a_late_row_that_takes_someone_out_of_a_crowd_makes_room() {
    let mut crowd = String::from("t,id,x,y,gone\n0,extra,0,0\n2,extra,0,0\n");
    (0..1_000_000).for_each(|id| writeln!(crowd, "1,{id},0,0").unwrap());
    assert_eq!(read(crowd + "1,extra,,,1").times(), [0.0, 1.0, 2.0]);
}

#[test]
fn a_crowd_whose_members_leave_later_is_refused_before_the_rest_is_loaded() {
    let mut crowd = String::from("t,id,x,y,gone\n");
    for id in 0..=1_000_001 {
        writeln!(crowd, "{id}e-6,{id},0,0\n{}e-6,{id},0,0", 2_000_000 + id).unwrap();
    }
    let message = refusal(crowd + "not a time\n9,0,,,1");
    assert!(message.contains("at t = 1, ") && message.contains("1,000,000 subjects"), "{message}");
}

#[test]
fn a_table_with_no_t_or_no_id_is_told_from_a_broken_trace() {
    let is_other = |csv: &[u8]| Trace::from_bytes("f", csv).unwrap_err().is_not_a_trace();
    for csv in [&b""[..], b"t,x,y\n0,0,0", b"id,name\n1,Zo\xeb", b"name,rig.bone", b"\0\xff\x01"] {
        assert!(is_other(csv), "{csv:?}");
    }
    for csv in [&b"t,id,x"[..], b"Title\nT;ID;X;Y", b"t,id,x,y\n0,Zo\xeb,0,0"] {
        assert!(!is_other(csv), "{csv:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_jumble_is_refused_or_plays_finite_positions(
        rows in "([0-4],(a|b|),([1-9]|),([1-9]|),(1|||),(1|||),(||||||é|\"|\u{feff}|rig[.]shift_origin)(\n|\r\n)){1,6}",
    ) {
        match Trace::from_bytes("f", format!("t,id,x,y,warp,gone,signal\n{rows}")) {
            Ok(trace) => for (_, subjects, _) in frames(&trace) {
                prop_assert!(subjects.iter().all(|subject| subject.position.is_finite()));
            },
            Err(error) => prop_assert!(matches!(error.line(), Some(2..=7)), "{}", error),
        }
    }
}
