//! What loads, but is nearly something else.

use super::*;

#[test]
fn a_column_one_typo_from_a_built_in_one_is_named_with_it() {
    let warnings = |heading| read(format!("t,id,x,y,{heading}\n0,a,0,0,1")).warnings().to_vec();
    for (heading, meant) in [
        ("raduis", "radius"),
        ("Wieght", "weight"),
        ("tag", "tags"),
        ("pading", "padding"),
        ("signals", "signal"),
        ("lingar", "linger"),
    ] {
        let expected = format!(
            "test.csv:1: column `{heading}`: is read as data; did you mean `{meant}`? \
             If not, write the heading as '{heading}"
        );
        assert_eq!(warnings(heading), [expected]);
    }
    for heading in ["'raduis", "radius", "z", "vz", "hp", "zone", "done", "damage", "tag,tags"] {
        assert_eq!(warnings(heading), [""; 0], "{heading}");
    }
}

#[test]
fn a_signals_own_data_may_have_any_name() {
    assert_eq!(read("t,id,x,y,signal,tag\n0,a,0,0\n1,,,,hit,red").warnings(), [""; 0]);
}

#[test]
fn ids_that_are_nearly_alike_stay_apart_with_one_warning() {
    for (first, second, how) in [
        ("BLUE", "blue", "in case"),
        ("blue", "Blue", "in case"),
        ("Zoë", "ZOË", "in case"),
        ("blue.", "blue", "by a full stop"),
        ("zoë", "zoe\u{308}", "encoded"),
        ("ｂｌｕｅ", "blue", "encoded"),
    ] {
        let trace = read(format!("t,id,x,y\n0,{first},0,0\n0,{second},1,0\n1,{second},1,0"));
        let [warning] = trace.warnings() else { panic!("{:?}", trace.warnings()) };
        let start = format!("test.csv:3: column `id`: {second:?} and {first:?}, on line 2, differ");
        assert!(warning.starts_with(&start) && warning.contains(how), "{warning}");
        assert_eq!(trace.play().advance_to(0.0).subjects.len(), 2);
    }
    assert_eq!(read("t,id,x,y,rig.name\n0,1,0,0,Bat\n0,2,0,0,bat\n0,Red,0,0").warnings(), [""; 0]);
}

#[test]
fn a_flood_of_such_ids_is_counted() {
    let rows: String = (0..25).map(|n| format!("0,a{n},0,0\n0,A{n},0,0\n")).collect();
    let trace = read(format!("t,id,x,y\n{rows}"));
    assert_eq!(trace.warnings()[10..], ["test.csv: 15 more ids are nearly another"]);
}
