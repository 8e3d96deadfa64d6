//! The `rig` binary, run in temporary folders.

mod checking;
mod editing;
mod limits;
mod mishaps;
mod outputs;
mod recordings;
mod refusals;
mod reports;
mod running;
mod searching;
mod starters;
mod testing;

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;

/// Unsmoothed, on the hero, at a tunable height.
const FOLLOW: &str = r#"
local height = rig.tunable("height", 18, { min = 1, max = 100 })
return rig.policy {
  shots = { follow = { subjects = "hero", zoom = { height = height }, smooth = 0 } },
}"#;

const WALK: &str = "t,id,x,y,tags\n1,ann,0,0,hero\n2,ann,8,-2,hero\n";

/// A folder with `follow.lua` and `walk.csv` in it.
struct Folder(TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("follow.lua", FOLLOW).with("walk.csv", WALK)
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn contents(&self) -> BTreeMap<OsString, Option<Vec<u8>>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).ok())).collect()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rig"));
        command.current_dir(self.0.path()).arg("run").args(args.split_whitespace());
        command
    }

    /// Any subcommand, from a shell that first runs `prelude`.
    #[cfg(unix)]
    fn after(&self, prelude: &str, args: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).arg("-c").arg(format!("{prelude}; exec \"$0\" {args}"));
        shell.arg(env!("CARGO_BIN_EXE_rig"));
        shell
    }

    fn run(&self, args: &str) -> Ran {
        self.command(args).output().unwrap().into()
    }

    #[track_caller]
    fn passes(&self, args: &str) -> Ran {
        let ran = self.run(args);
        assert_eq!(ran.status, 0, "{args}: {}", ran.stderr);
        ran
    }

    /// Status 2, a message with `cause` in it, and the folder as it was.
    #[track_caller]
    fn refuses(&self, args: &str, cause: &str) {
        let before = self.contents();
        let ran = self.run(args);
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{args}: {}", ran.stderr);
        assert!(ran.stderr.contains(cause), "{args}: no {cause:?} in {}", ran.stderr);
        assert_eq!(self.contents(), before, "{args}");
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("it was not killed");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}
