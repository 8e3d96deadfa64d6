//! `rig new --from`.

use std::fs;

use rig_stage::built_in::NAMES;

use crate::{Folder, editing::rig};

#[test]
fn each_copy_passes_its_scenarios_and_they_test_the_copy() {
    for name in NAMES {
        let folder = Folder::new();
        assert_eq!(rig(&folder, &format!("new my --from {name}")).status, 0, "{name}");
        for args in ["check my", "test my"] {
            let ran = rig(&folder, args);
            assert_eq!((ran.status, &*ran.stderr), (0, ""), "{name}: {args}: {}", ran.stdout);
        }
        assert!(folder.read("my/camera.lua").starts_with(&format!("-- {name}: ")));
        fs::write(folder.path("my/camera.lua"), "error('the copy was read')").unwrap();
        let ran = rig(&folder, "test my");
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("the copy was read") && said.contains("0 passed"), "{name}: {said}");
    }
}

#[test]
fn it_lists_the_files_that_it_wrote() {
    let folder = Folder::new();
    let said = rig(&folder, "new my --from rooms").stdout;
    for file in ["camera.lua", "camera_test.lua", "rooms.tmx", "rooms.csv", ".luarc.json"] {
        assert!(said.contains(&format!("\n  {file}")), "no {file} in {said}");
        assert!(folder.path("my").join(file).is_file(), "{file}");
    }
}

#[test]
fn a_wrong_name_gets_the_choices_and_the_nearest() {
    let folder = Folder::new();
    let ran = rig(&folder, "new my --from figther");
    assert_eq!((ran.status, folder.path("my").exists()), (2, false));
    for words in [&NAMES.join(", "), "'fighter'"] {
        assert!(ran.stderr.contains(words), "no {words} in {}", ran.stderr);
    }
}

#[test]
fn any_file_in_the_way_stops_all_of_them() {
    for file in ["camera.lua", "camera_test.lua", "platformer.tmx"] {
        let folder = Folder::new().with(file, "mine");
        let before = folder.contents();
        let ran = rig(&folder, "new . --from platformer");
        assert!(ran.status == 2 && ran.stderr.contains(file), "{}", ran.stderr);
        assert_eq!(folder.contents(), before);
    }
}
