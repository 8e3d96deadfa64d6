//! Where the view went, and the CSV that saves it.

use std::{fmt::Display, fs, io, path::Path};

use rig_core::{View, glam::DVec4};
use rig_lua::host;

use crate::{
    Result,
    fps::INSTANT,
    tools::{draft, folder_of},
};

const COLUMNS: [&str; 5] = ["t", "x", "y", "height", "rotation"];

/// A view's x, y, height and rotation.
#[derive(Clone, Copy)]
pub(super) struct Pose(DVec4);

impl From<View> for Pose {
    fn from(view: View) -> Self {
        Self(view.center.extend(view.height).extend(view.rotation).as_dvec4())
    }
}

impl Pose {
    /// The part that is furthest from `other`'s, and how far in view-heights or radians.
    pub(super) fn gap(self, other: Self) -> (&'static str, f64) {
        let height = other.0.z;
        let gaps = (self.0 - other.0).abs() / DVec4::new(height, height, height, 1.0);
        (COLUMNS[1 + gaps.max_position()], gaps.max_element())
    }
}

#[derive(Clone)]
pub(crate) struct ViewPath {
    pub(super) name: String,
    /// In order of time.
    pub(super) poses: Vec<(f64, Pose)>,
}

impl ViewPath {
    pub(crate) fn new(name: String) -> Self {
        Self { name, poses: Vec::new() }
    }

    pub(crate) fn push(&mut self, time: f64, view: View) {
        self.poses.push((time, view.into()));
    }

    /// Moving linearly between its frames.
    pub(super) fn at(&self, time: f64) -> Option<Pose> {
        let next = self.poses.partition_point(|(at, _)| *at < time - INSTANT);
        let (due, to) = *self.poses.get(next)?;
        if due <= time + INSTANT {
            return Some(to);
        }
        let (then, from) = self.poses[next.checked_sub(1)?];
        Some(Pose(from.0.lerp(to.0, (time - then) / (due - then))))
    }

    pub(crate) fn read(file: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self> {
        let name = file.display().to_string();
        let refuse = |cause: &dyn Display| {
            host::error(format_args!("matches: {name}: {cause}; `rig test --update` saves a path"))
        };
        let bytes = bytes.map_err(|cause| refuse(&cause))?;
        let mut reader = csv::Reader::from_reader(&bytes[..]);
        if !reader.headers().is_ok_and(|header| header.iter().eq(COLUMNS)) {
            return Err(refuse(&format!("expected the columns {}", COLUMNS.join(","))));
        }
        let mut poses: Vec<(f64, Pose)> = Vec::new();
        for row in reader.deserialize() {
            let (time, pose): (f64, [f64; 4]) = row.map_err(|cause| refuse(&cause))?;
            let pose = DVec4::from(pose);
            let is_in_order = poses.last().is_none_or(|(last, _)| *last < time);
            if !(is_in_order && time.is_finite() && pose.is_finite() && pose.z > 0.0) {
                return Err(refuse(&format!("line {} is not the next view", poses.len() + 2)));
            }
            poses.push((time, Pose(pose)));
        }
        Ok(Self { name, poses })
    }

    /// Replaces no file but another saved path.
    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        let refuse = |cause: &dyn Display| {
            host::error(format_args!("matches: {} cannot be written: {cause}", file.display()))
        };
        let mut text = COLUMNS.join(",");
        if fs::read(file).is_ok_and(|old| !old.is_empty() && !old.starts_with(text.as_bytes())) {
            return Err(refuse(&"it holds something other than a saved path"));
        }
        for (time, pose) in &self.poses {
            let [x, y, height, rotation] = (pose.0.as_vec4() + 0.0).to_array();
            text += &format!("\n{time},{x},{y},{height},{rotation}");
        }
        write_whole(file, &(text + "\n")).map_err(|cause| refuse(&cause))
    }
}

fn write_whole(file: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder_of(file))?;
    // A link stays a link.
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.into());
    draft(text.as_bytes(), &file)?.persist(&file)?;
    Ok(())
}
