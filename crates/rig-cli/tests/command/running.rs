use super::*;

#[test]
fn views_events_and_a_summary_come_out() {
    let folder = Folder::new();
    let ran = folder.passes("follow.lua --trace walk.csv --fps 2 --out v.csv --events e.csv");
    assert_eq!(
        folder.read("v.csv"),
        "t,x,y,width,height,rotation,shot,pane\n\
         1,0,0,32,18,0,follow,0\n1.5,4,-1,32,18,0,follow,0\n2,8,-2,32,18,0,follow,0\n"
    );
    assert_eq!(folder.read("e.csv"), "t,event,name,subject\n1,shot,follow,\n1,cut,follow,\n");
    assert_eq!(
        ran.stdout,
        "frames                3 over 1.00 s\n\
         height                18.00 to 18.00\n\
         time off screen       0.00 s\n\
         frames out of bounds  0\n\
         smallest margin       0.50 view-heights\n\
         dead space            1.00 of the screen\n\
         peak speed            0.44 view-heights/s\n\
         rms speed             0.44 view-heights/s\n\
         peak acceleration     0.00 view-heights/s²\n\
         rms acceleration      0.00 view-heights/s²\n\
         peak jerk             0.00 view-heights/s³\n\
         rms jerk              0.00 view-heights/s³\n\
         zoom reversals        0\n\
         zoom travel           0.00 doublings\n\
         bob                   0.00 view-heights/s\n\
         share at rest         0.00 of the time\n\
         seconds ahead         2.00 s\n\
         events                1 cut, 1 shot\n"
    );
    assert_eq!((&*ran.stderr, folder.contents().len()), ("", 4));
}

#[test]
fn numbers_read_back_exactly_at_the_default_sixty_frames_a_second() {
    let folder = Folder::new().with("far.csv", "t,id,x,y,tags\n1,a,1234.5677,0,hero\n2,b,0,0,");
    let out = folder.passes("follow.lua --trace far.csv --out -").stdout;
    assert_eq!(out.lines().count(), 62);
    for (frame, row) in out.lines().skip(1).enumerate() {
        let cell = |column| row.split(',').nth(column).unwrap().parse::<f64>().unwrap();
        assert_eq!((cell(0), cell(1)), (1.0 + frame as f64 / 60.0, 1234.5677_f32.into()));
    }
}

#[test]
fn the_screen_and_tunables_can_be_set() {
    let args = "follow.lua --trace walk.csv --screen 500x1000 --set height=9 --set height=40";
    let ran = Folder::new().passes(&format!("{args} --out -"));
    assert_eq!(ran.stdout.lines().nth(1), Some("1,0,0,20,40,0,follow,0"));
    assert!(ran.stderr.starts_with("frames"), "the summary makes way");
}

#[test]
fn events_name_subjects_as_the_trace_does_and_never_as_a_formula() {
    let rows = ["ann", "0", "=1+1", "\"a,b\""].map(|id| format!("0,{id},99,0,extra\n")).concat();
    let policy = FOLLOW
        .replace("shots", r#"triggers = { { name = "far", watch = "extra", size = 1 } }, shots"#);
    let folder = Folder::new()
        .with("far.lua", &policy)
        .with("far.csv", &format!("t,id,x,y,tags\n0,me,0,0,hero\n{rows}"));
    let events = folder.passes("far.lua --trace far.csv --events -").stdout;
    let mut named: Vec<_> =
        events.lines().filter_map(|row| row.strip_prefix("0,trigger_exit,far,")).collect();
    named.sort_unstable();
    assert_eq!(named, ["\"a,b\"", "'=1+1", "0", "ann"]);
}

#[test]
fn a_script_error_is_status_1_with_complete_outputs() {
    let hook = "update = function(cam) if cam.time > 0.4 then error('oops') end end, shots";
    let folder = Folder::new().with("bad.lua", &FOLLOW.replace("shots", hook));
    let ran = folder.run("bad.lua --trace walk.csv --fps 2 --out v.csv --events e.csv");
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    assert!(ran.stderr.contains("bad.lua:4") && ran.stderr.contains("oops"), "{}", ran.stderr);
    assert!(folder.read("v.csv").ends_with("\n2,8,-2,32,18,0,follow,0\n"));
    assert!(folder.read("e.csv").contains("\n1.5,script_error,"));
}

#[test]
fn what_a_script_prints_stays_out_of_the_csv() {
    let folder = Folder::new().with("chatty.lua", &format!("print('hello'){FOLLOW}"));
    let ran = folder.passes("chatty.lua --trace walk.csv --out -");
    assert!(!ran.stdout.contains("hello") && ran.stderr.contains("hello"), "{}", ran.stdout);
}

#[test]
fn each_built_in_policy_runs_with_no_file_as_its_source_does() {
    let scripts = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../scripts");
    let source = |path: &str| fs::read_to_string(scripts.join(path)).unwrap();
    for name in ["brawl", "race", "court", "rooms"] {
        let trace = if name == "rooms" { "rooms" } else { "skirmish" };
        let folder = Folder::new()
            .with("copy.lua", &source(&format!("policies/{name}.lua")))
            .with(name, "a file of the same name is not read")
            .with("t.csv", &source(&format!("traces/{trace}.csv")));
        let run = |folder: &Folder, policy| {
            folder.passes(&format!("{policy} --trace t.csv --out -")).stdout
        };
        let built_in = run(&folder, name);
        let folder = folder.with("rooms.tmx", &source("policies/rooms.tmx"));
        assert!(built_in == run(&folder, "copy.lua"), "{name}");
    }
}

#[test]
fn a_split_screen_has_a_row_for_each_pane_and_nobody_off_screen() {
    let policy = "return rig.policy { split = { layout = 'columns' }, shots = { own = { zoom = { height = 18 } } } }";
    let folder = Folder::new()
        .with("split.lua", policy)
        .with("apart.csv", "t,id,x,y\n0,1,0,0\n1,1,0,0\n0,2,500,0\n1,2,500,0\n");
    let ran = folder.passes("split.lua --trace apart.csv --fps 1 --out v.csv");
    assert!(folder.read("v.csv").ends_with("\n1,0,0,16,18,0,own,0\n1,500,0,16,18,0,own,1\n"));
    assert!(ran.stdout.contains("time off screen       0.00 s"), "{}", ran.stdout);
}
