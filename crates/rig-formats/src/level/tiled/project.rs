//! The classes and enums of a Tiled project, and properties as they complete them.

use std::{
    collections::{BTreeSet, HashMap},
    path::{self, Path},
};

use rig_core::Name;
use serde::Deserialize;
use serde_json::Value;

use super::model::Written;
use crate::level::{
    Properties, Property, Result,
    files::{Files, Source},
};

/// Deeper than a file can nest its values, so only a class that holds itself gets this far.
const DEEPEST: usize = 128;
/// The map's own folder, and those above it, in which a project that was not given is noticed.
const FOLDERS_SEARCHED: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled project")]
struct ProjectFile {
    property_types: Vec<CustomType>,
}

/// A class has members, and an enum has values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CustomType {
    name: String,
    members: Vec<Written>,
    use_as: Option<Vec<String>>,
    values: Vec<String>,
    values_as_flags: bool,
}

/// Without a file, it has no types.
#[derive(Default)]
pub(super) struct Project {
    /// Classes may share a name if they have different uses.
    types: HashMap<String, Vec<CustomType>>,
}

impl Project {
    pub(super) fn read(path: &Path, files: &mut Files) -> Result<Self> {
        let source = files.read(path)?;
        if !source.is_json() {
            return Err(source.error("this is not a Tiled project (.tiled-project)"));
        }
        let mut project = Self::default();
        for custom in source.json::<ProjectFile>()?.property_types {
            project.types.entry(custom.name.clone()).or_default().push(custom);
        }
        Ok(project)
    }

    /// Says so if a project near `map` on disk has defaults for one of its objects' `classes`.
    pub(super) fn overlooked(map: &Path, classes: &BTreeSet<&str>) -> Option<String> {
        classes.first()?;
        let (map, mut files) = (path::absolute(map).ok()?, Files::default());
        let folders = map.ancestors().skip(1).take(FOLDERS_SEARCHED);
        let mut near = folders.flat_map(|folder| Files::default().list(folder).unwrap_or_default());
        let path = near.find(|path| path.extension().is_some_and(|it| it == "tiled-project"))?;
        let project = Self::read(&path, &mut files).ok()?;
        let has_defaults =
            |name| project.find(name, "object").is_some_and(|it| !it.members.is_empty());
        let class = classes.iter().find(|class| has_defaults(class))?;
        Some(format!(
            "the class {class:?} has default values in {}, which were not read; give that file as \
             `project`",
            path.display()
        ))
    }

    fn find(&self, name: &str, usage: &str) -> Option<&CustomType> {
        self.types.get(name)?.iter().find(|custom| match &custom.use_as {
            Some(uses) => uses.iter().any(|it| it == usage),
            None => usage == "property",
        })
    }

    /// What an "object", a "layer" or a "map" has by being of this `class`.
    pub(super) fn defaults(&self, class: &str, usage: &str, source: &Source) -> Result<Properties> {
        self.properties(self.find(class, usage).map_or(&[], |class| &class.members), source)
    }

    pub(super) fn properties(&self, written: &[Written], source: &Source) -> Result<Properties> {
        let entries = written.iter().map(|it| (&*it.name, &it.value, it.propertytype.as_deref()));
        self.members(entries, 0, source)?.checked().map_err(|why| source.error(why))
    }

    /// Each entry is a name, a value and the name of its custom type.
    fn members<'a>(
        &self,
        entries: impl Iterator<Item = (&'a str, &'a Value, Option<&'a str>)>,
        depth: usize,
        source: &Source,
    ) -> Result<Properties> {
        let mut members = Vec::new();
        for (name, value, kind) in entries {
            source.spend(name.len())?;
            members.extend(self.value(value, kind, depth, source)?.map(|it| (Name::new(name), it)));
        }
        Ok(Properties::new(members))
    }

    fn value(
        &self,
        value: &Value,
        kind: Option<&str>,
        depth: usize,
        source: &Source,
    ) -> Result<Option<Property>> {
        if depth > DEEPEST {
            return Err(source.error("a class of the project has itself as a member"));
        }
        source.spend(size_of::<(Name, Property)>() + value.as_str().map_or(0, str::len))?;
        let custom = kind.and_then(|kind| self.find(kind, "property"));
        if let Some(names) = custom.and_then(|custom| custom.names(value)) {
            source.spend(Properties::new([(Name::default(), names.clone())]).bytes())?;
            return Ok(Some(names));
        }
        Ok(match value {
            Value::Null => None,
            Value::Bool(flag) => Some(Property::Bool(*flag)),
            Value::Number(number) => number.as_f64().map(Property::Number),
            Value::String(text) if kind.is_some() => Some(Property::Enum(Name::new(text))),
            Value::String(text) => Some(Property::Text(Name::new(text))),
            Value::Array(items) => {
                let item = |item: &Value| {
                    // Tiled wraps each item of a list with its type.
                    let value = item.get("type").and(item.get("value")).unwrap_or(item);
                    let kind = item["propertytype"].as_str().or(item["propertyType"].as_str());
                    self.value(value, kind, depth + 1, source).transpose()
                };
                Some(Property::List(items.iter().filter_map(item).collect::<Result<_>>()?))
            }
            Value::Object(set) => {
                // A map holds only the members that were changed. The class has their types.
                let declared = custom.map_or(&[][..], |class| &class.members);
                let known: BTreeSet<_> = declared.iter().map(|it| &it.name).collect();
                let others = set.iter().filter(|(name, _)| !known.contains(name));
                let entries = (declared.iter())
                    .map(|it| {
                        (
                            &*it.name,
                            set.get(&it.name).unwrap_or(&it.value),
                            it.propertytype.as_deref(),
                        )
                    })
                    .chain(others.map(|(name, value)| (&**name, value, None)));
                Some(Property::Members(self.members(entries, depth + 1, source)?))
            }
        })
    }
}

impl CustomType {
    /// The names in an enum's `value`, which is an index, or for flags either bits or `a,b`.
    fn names(&self, value: &Value) -> Option<Property> {
        let named = |name: &str| Property::Enum(Name::new(name));
        if let (Some(text), true) = (value.as_str(), self.values_as_flags) {
            return Some(Property::List(text.split_terminator(',').map(named).collect()));
        }
        let number = value.as_f64()? as i64;
        if !self.values_as_flags {
            return self.values.get(usize::try_from(number).ok()?).map(|name| named(name));
        }
        let chosen = self.values.iter().zip(0..u32::BITS).filter(|(_, bit)| number >> bit & 1 == 1);
        Some(Property::List(chosen.map(|(name, _)| named(name)).collect()))
    }
}
