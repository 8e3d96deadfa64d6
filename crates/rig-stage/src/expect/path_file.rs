//! The CSV that saves a path.

use std::{fmt::Display, fs, io, path::Path};

use rig_core::glam::DVec4;
use rig_lua::host;

use super::{Recorded, ViewPath, pose::Pose};
use crate::{
    Result,
    files::{draft, folder_of},
};

/// Every saved path has these. `pane` follows them, except in one that is [`Recorded::OneView`].
const COLUMNS: &str = "t,x,y,height,rotation";

impl ViewPath {
    pub(crate) fn read(file: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self> {
        let name = file.display().to_string();
        let refuse = |cause: &dyn Display| {
            host::error(format_args!("matches: {name}: {cause}; `rig test --update` saves a path"))
        };
        let bytes = bytes.map_err(|cause| refuse(&cause))?;
        let mut reader = csv::Reader::from_reader(&bytes[..]);
        let header = reader.headers().map(Vec::from_iter).unwrap_or_default().join(",");
        let recorded = match header.strip_prefix(COLUMNS) {
            Some(",pane") => Recorded::Drawn,
            Some("") => Recorded::OneView,
            _ => return Err(refuse(&format!("expected the columns {COLUMNS},pane"))),
        };

        let (mut rows, mut last_pane) = (Vec::<(f64, Pose)>::new(), 0.0);
        for row in reader.deserialize() {
            // The reader refuses a row that is not as long as the header.
            let row: Vec<f64> = row.map_err(|cause| refuse(&cause))?;
            let (time, pose) = (row[0], DVec4::from_slice(&row[1..]));
            let pane = row.get(5).copied().unwrap_or(0.0);
            let is_in_order = match rows.last() {
                Some((last, _)) if *last == time => pane == last_pane + 1.0,
                last => pane == 0.0 && last.is_none_or(|(last, _)| *last < time),
            };
            if !(is_in_order && time.is_finite() && pose.is_finite() && pose.z > 0.0) {
                return Err(refuse(&format!("line {} is not the next view", rows.len() + 2)));
            }
            rows.push((time, Pose(pose)));
            last_pane = pane;
        }
        Ok(Self { name, recorded, rows })
    }

    /// Replaces no file but another saved path.
    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        let refuse = |cause: &dyn Display| {
            host::error(format_args!("matches: {} cannot be written: {cause}", file.display()))
        };
        if fs::read(file).is_ok_and(|old| !old.is_empty() && !old.starts_with(COLUMNS.as_bytes())) {
            return Err(refuse(&"it holds something other than a saved path"));
        }
        write_whole(file, &self.to_csv()).map_err(|cause| refuse(&cause))
    }

    pub(crate) fn to_csv(&self) -> String {
        let mut text = format!("{COLUMNS},pane");
        for frame in self.rows.chunk_by(|a, b| a.0 == b.0) {
            for (pane, (time, pose)) in frame.iter().enumerate() {
                let [x, y, height, rotation] = (pose.0.as_vec4() + 0.0).to_array();
                text += &format!("\n{time},{x},{y},{height},{rotation},{pane}");
            }
        }
        text + "\n"
    }
}

fn write_whole(file: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder_of(file))?;
    // A link stays a link.
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.into());
    draft(text.as_bytes(), &file)?.persist(&file)?;
    Ok(())
}
