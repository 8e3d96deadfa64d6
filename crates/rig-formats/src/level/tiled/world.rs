//! Where a `.world` file puts its maps, after <https://doc.mapeditor.org/en/stable/manual/worlds/>.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use rig_core::glam::DVec2;
use serde::Deserialize;

use crate::level::{
    Result,
    error::unknown,
    files::{Files, Source},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Places each file beside the world by the two numbers in its name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// A map of a world.
pub(super) struct Member {
    /// That of its file, without the extension.
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) origin: DVec2,
}

impl Member {
    fn new(path: PathBuf, origin: DVec2) -> Self {
        Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), path, origin }
    }
}

/// The maps of a world, or only the one that is `wanted`.
pub(super) fn members(source: &Source, wanted: Option<&str>, files: &Files) -> Result<Vec<Member>> {
    let World { maps, patterns } = source.json()?;
    let listed =
        |map: &Listed| Member::new(source.beside(&map.file_name), DVec2::new(map.x, map.y));
    let mut members: Vec<_> = maps.iter().map(listed).collect();
    if !patterns.is_empty() {
        let mut paths = files.list(&source.beside("")).map_err(|error| {
            source.error(format!("cannot find the maps for its `patterns`: {error}"))
        })?;
        paths.retain(|path| members.iter().all(|member| member.path != *path));
        for pattern in &patterns {
            members.extend(pattern.matches(&paths, source)?);
        }
    }
    if let Some(wanted) = wanted {
        let names: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
        if !names.contains(&wanted) {
            return Err(source.error(unknown("map", wanted, &names)));
        }
        members.retain(|member| member.name == wanted);
    }
    Ok(members)
}

impl Pattern {
    fn matches(&self, paths: &[PathBuf], source: &Source) -> Result<Vec<Member>> {
        let refuse = |why: &str| source.error(format!("the pattern {:?} {why}", self.regexp));
        let regex =
            Regex::new(&self.regexp).map_err(|why| refuse(&format!("is not valid: {why}")))?;
        // The whole match counts as a capture too.
        if regex.captures_len() != 3 {
            return Err(refuse("must capture two numbers, x and y"));
        }
        let step = DVec2::new(self.multiplier_x.unwrap_or(1.0), self.multiplier_y.unwrap_or(1.0));
        let member = |path: &Path| {
            let found = regex.captures(path.file_name()?.to_str()?)?;
            let number = |at| found.get(at)?.as_str().parse::<i32>().ok().map(f64::from);
            let index = DVec2::new(number(1)?, number(2)?);
            Some(Member::new(path.into(), index * step + DVec2::new(self.offset_x, self.offset_y)))
        };
        Ok(paths.iter().filter_map(|path| member(path)).collect())
    }
}
