//! What `rig check` takes each file for, and the warnings of every command.

use super::*;

#[test]
fn a_trace_in_a_folder_is_checked_however_it_was_saved() {
    for (row, summary) in [("0,a,1,2", "5 good, 0 bad\n"), ("0,a,oops,2", "2 good, 3 bad\n")] {
        let folder = Folder::new()
            .with("titled.csv", &format!("Playtest 3\n\nt,id,x,y\n{row}"))
            .with("upper.CSV", &format!("T,ID,X,Y\n{row}"));
        let wide = format!("\u{feff}t,id,x,y\n{row}");
        let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(folder.path("wide.csv"), wide).unwrap();
        fs::write(folder.path("items.csv"), b"id,name\n1,\xe9p\xe9e").unwrap();
        let ran = folder.rig(["check", "."]);
        assert!(ran.stdout.ends_with(summary), "{}{}", ran.stdout, ran.stderr);
        assert_eq!(folder.rig(["check", ".", "items.csv"]).status, 2);
    }
}

#[test]
fn every_world_of_a_project_is_checked() {
    let world = |name: &str, width: i32| {
        let level = serde_json::json!({ "identifier": "Room", "worldX": 0, "worldY": 0,
            "pxWid": width, "pxHei": 8, "fieldInstances": [], "layerInstances": [] });
        serde_json::json!({ "identifier": name, "worldLayout": "Free", "levels": [level] })
    };
    for (width, status) in [(8, 0), (0, 2)] {
        let project = serde_json::json!({ "worlds": [world("Day", 8), world("Night", width)] });
        let ran = Folder::new().with("a.ldtk", &project.to_string()).rig(["check", "a.ldtk"]);
        assert_eq!(
            (ran.status, ran.stderr.contains("0 by 8")),
            (status, status == 2),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn only_a_policy_that_leaves_out_an_option_is_warned_of_it() {
    let stacked = r#"{"levels": [{"identifier": "A", "pxWid": 9, "pxHei": 9},
        {"identifier": "B", "worldDepth": 1, "pxWid": 9, "pxHei": 9}]}"#;
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="z">
        <object id="1" type="Zone" width="8" height="8"/></objectgroup></map>"#;
    let project = r#"{"propertyTypes": [{"name": "Zone", "useAs": ["object"],
        "members": [{"name": "priority", "value": 3}]}]}"#;
    for (depth, given, warns) in
        [("depth = 0", "project = 'a.tiled-project'", false), ("", "", true)]
    {
        let policy = format!(
            "rig.level('a.ldtk', {{ {depth} }}) rig.level('a.tmx', {{ {given} }})
             return rig.policy {{ shots = {{ a = {{}} }} }}"
        );
        let folder = Folder::new().with("a.ldtk", stacked).with("a.tmx", map);
        let ran =
            folder.with("a.tiled-project", project).with("a.lua", &policy).rig(["check", "."]);
        let found = ["`depth`", "`project`"].map(|option| ran.stderr.contains(option));
        assert_eq!((ran.status, found), (0, [warns; 2]), "{}", ran.stderr);
    }
}

#[test]
fn a_map_in_a_folder_may_be_called_json() {
    let map = r#"{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [] }"#;
    let ran = Folder::new().with("map.json", map).rig(["check", "."]);
    assert!(ran.stdout.contains("map.json (level)"), "{}", ran.stdout);
}

#[test]
fn lua_is_known_by_what_it_does() {
    let helper =
        "return function() return rig.scenario { policy = 'follow.lua', trace = 'walk.csv',
        expect = rig.expect { in_view = true } } end";
    let folder = Folder::new()
        .with("follow.lua", &format!("-- Tested by a rig.scenario.{FOLLOW}"))
        .with("helper.lua", helper)
        .with("demo.lua", "return require('hel' .. 'per')()");
    let ran = folder.rig(["check", "."]);
    for line in ["follow.lua (policy)", "helper.lua (module)", "demo.lua (scenario)"] {
        assert!(ran.stdout.contains(line), "{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn every_command_shows_a_traces_warning_once() {
    let scenario = |up: &str, x: i32| {
        format!(
            "return rig.scenario {{ policy = '{up}follow.lua', trace = '{up}walk.csv',
               fps = {{ 30, 60 }}, expect = rig.expect {{ x = {x} }} }}"
        )
    };
    let folder = Folder::new();
    fs::create_dir(folder.path("more")).unwrap();
    let folder = (folder.with("walk.csv", "t,id,x,y,tags,raduis\n0,ann,0,0,hero,1\n"))
        .with("passes_test.lua", &scenario("", 0))
        .with("more/fails_test.lua", &scenario("../", 5));
    for (args, status) in [
        ("run follow.lua --trace walk.csv", 0),
        ("run passes_test.lua", 0),
        ("test passes_test.lua", 0),
        ("test", 1),
        ("check walk.csv", 0),
        ("check passes_test.lua", 0),
        ("check .", 0),
    ] {
        let ran = folder.rig(args.split(' '));
        let counts = [&ran.stdout, &ran.stderr].map(|it| it.matches("mean `radius`?").count());
        assert_eq!((ran.status, counts), (status, [0, 1]), "{args}: {}", ran.stderr);
    }
}
