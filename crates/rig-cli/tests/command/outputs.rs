//! Pipes, devices, links and permissions.
#![cfg(unix)]

use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use super::*;

const RUN: &str = "follow.lua --trace walk.csv";

#[test]
fn a_closed_pipe_is_no_error_and_the_other_output_is_complete() {
    let folder = Folder::new();
    for outputs in ["--events - --out v.csv", "--out v.csv", "--out - --events e.csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("{RUN} --fps 1000 {outputs}"));
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{outputs}");
        assert_eq!(folder.read("v.csv").lines().count(), 1002);
    }
    assert_eq!(folder.read("e.csv").lines().count(), 3, "a header, the shot and the cut");
}

#[test]
fn a_pipe_with_a_name_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    folder.passes(&format!("{RUN} --out pipe"));
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap().lines().count(), 62);
}

#[test]
fn both_outputs_can_be_thrown_away() {
    let ran = Folder::new().passes(&format!("{RUN} --out /dev/null --events /dev/null"));
    assert!(ran.stdout.starts_with("frames"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_the_other_output_alone() {
    let folder = Folder::new().with("old.csv", "precious");
    let cause = "--events /dev/full cannot be written";
    folder.refuses(&format!("{RUN} --out old.csv --events /dev/full"), cause);
}

#[test]
fn a_link_stays_a_link_and_its_far_end_is_written() {
    let folder = Folder::new().with("old.csv", "stale");
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("../old.csv", folder.path("sub/live")).unwrap();
    symlink("../new.csv", folder.path("sub/dangling")).unwrap();
    folder.passes(&format!("{RUN} --out sub/live --events sub/dangling"));
    assert!(folder.path("sub/live").is_symlink() && folder.path("sub/dangling").is_symlink());
    assert!(folder.read("old.csv").starts_with("t,x,y"));
    assert!(folder.read("new.csv").starts_with("t,event"));
}

#[test]
fn a_link_does_not_hide_a_clash() {
    let folder = Folder::new();
    for (link, target) in [("trace", "walk.csv"), ("dangling", "new.csv"), ("loop", "loop")] {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.refuses(&format!("{RUN} --out trace"), "the trace");
    folder.refuses("follow.lua --trace trace --out walk.csv", "the trace");
    folder.refuses(&format!("{RUN} --out new.csv --events dangling"), "same file as --out");
    folder.refuses(&format!("{RUN} --out loop"), "cannot be written");
}

#[test]
fn an_old_file_keeps_its_permissions_and_a_new_one_has_the_usual() {
    let folder = Folder::new().with("old.csv", "stale");
    fs::set_permissions(folder.path("old.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    folder.passes(&format!("{RUN} --out old.csv --events new.csv"));
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("old.csv"), mode("new.csv")), (0o640, mode("walk.csv")));
}

#[test]
fn a_log_that_takes_a_standard_stream_is_added_to() {
    let folder = Folder::new().with("out.log", "earlier\n").with("err.log", "earlier\n");
    let log = |name| fs::File::options().append(true).open(folder.path(name)).unwrap();
    let mut command = folder.command(&format!("{RUN} --out /dev/stdout --events /dev/stderr"));
    assert!(command.stdout(log("out.log")).stderr(log("err.log")).status().unwrap().success());
    assert!(folder.read("out.log").starts_with("earlier\nt,x,y"));
    assert!(folder.read("err.log").starts_with("earlier\nt,event"));
}

#[test]
fn a_picture_notes_a_missing_image_and_never_replaces_one() {
    let map = r#"<map width="9" height="9" tilewidth="1" tileheight="1">
        <imagelayer><image source="art.png"/></imagelayer></map>"#;
    let policy = "return rig.policy { zones = rig.level('a.tmx'), shots = { main = {} } }";
    let folder = Folder::new().with("a.tmx", map).with("art.lua", policy);
    let ran = folder.passes("art.lua --trace walk.csv --picture seen.png");
    assert_eq!(ran.stderr.matches("art.png: the image is not drawn").count(), 1, "{}", ran.stderr);
    std::fs::rename(folder.path("seen.png"), folder.path("art.png")).unwrap();
    folder.refuses("art.lua --trace walk.csv --picture art.png", "is the same file as");
}
