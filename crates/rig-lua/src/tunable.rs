use std::collections::BTreeMap;

use mlua::{Function, Lua, Value};
use rig_core::{Data, Name};

use crate::{Error, error::Result, read::Node, sandbox, schema::table};

/// A number that a policy declares with `rig.tunable`, so that it can be changed from outside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tunable {
    /// What [`Loader::set`](crate::Loader::set) calls it.
    pub name: String,
    /// The number that the policy was given.
    pub value: f64,
    /// The number in the file.
    pub default: f64,
    /// The least value, if there is one.
    pub min: Option<f64>,
    /// The greatest value, if there is one.
    pub max: Option<f64>,
    /// The file and line that declare it.
    pub(crate) place: Option<(String, usize)>,
}

impl Tunable {
    /// The file that declares it, as the policy named that.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.place.as_ref().map(|(file, _)| file.as_ref())
    }

    fn check(&self, value: f64) -> Result<()> {
        let (min, max) = (self.min.unwrap_or(f64::MIN), self.max.unwrap_or(f64::MAX));
        let range = match (self.min, self.max) {
            _ if (min..=max).contains(&value) => return Ok(()),
            (Some(_), Some(_)) => format!("a number from {min} to {max}"),
            (Some(_), None) => format!("a number, {min} or more"),
            (None, Some(_)) => format!("a number, {max} or less"),
            (None, None) => "a finite number".into(),
        };
        Err(Error::new(format!("tunable {:?}: expected {range}, got {value}", self.name)))
    }
}

/// Text that a policy declares with `rig.tunable`, such as which level file to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextTunable {
    /// What [`Loader::set_text`](crate::Loader::set_text) calls it.
    pub name: String,
    /// The text that the policy was given.
    pub value: String,
    /// The text in the file.
    pub default: String,
}

/// The values that were set from outside.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// A name may be in both, as a numeral from a command line is.
    pub numbers: BTreeMap<String, f64>,
    pub texts: BTreeMap<String, String>,
    /// They were set for another version of the file, and must not stop this one from renaming a
    /// tunable or narrowing its range.
    pub lenient: bool,
    /// Those from the live link. They win, and are always lenient.
    pub sliders: BTreeMap<String, f64>,
}

impl Overrides {
    pub(crate) fn lenient(values: &Data) -> Self {
        let names = || values.iter().map(|(name, _)| name);
        Self {
            numbers: names().filter_map(|it| Some((it.to_string(), values.number(it)?))).collect(),
            texts: names()
                .filter_map(|it| Some((it.to_string(), values.text(it)?.into())))
                .collect(),
            lenient: true,
            sliders: BTreeMap::new(),
        }
    }
}

/// A policy's tunables, in the order they were declared.
#[derive(Default)]
pub(crate) struct Tunables {
    pub overrides: Overrides,
    pub numbers: Vec<Tunable>,
    pub texts: Vec<TextTunable>,
    /// The overrides, as the tunables took them.
    pub taken: Data,
}

impl Tunables {
    /// Makes `rig.tunable`.
    pub(crate) fn open(lua: &Lua, overrides: Overrides) -> mlua::Result<Function> {
        lua.set_app_data(Self { overrides, ..Self::default() });
        lua.create_function(|lua, (name, default, options): (_, Value, Value)| {
            let name = Node::new(name, "rig.tunable: name").name()?;
            let (default, place) =
                (Node::new(default, "rig.tunable: default"), sandbox::caller(lua));
            let late = || Error::at_key("rig.tunable", "call it as the file loads, not in a hook");
            let all = || lua.app_data_mut::<Self>().ok_or_else(late);
            if all()?.names().any(|other| name == other) {
                return Err(Error::new(format!("tunable {name:?} is declared twice")).into());
            }
            // A range goes with a number, so a default in quotes beside one is a slip.
            if default.value.is_string() && options.is_nil() {
                let default = default.text()?.to_string();
                let value = all()?.declare_text(&name, default);
                return lua.create_string(value).map(Value::String);
            }
            let tunable = Tunable { place, ..read(&name, &default, options)? };
            Ok(Value::Number(all()?.declare_number(tunable)?))
        })
    }

    /// Ends the declarations, once the policy has loaded.
    pub(crate) fn close(lua: &Lua) -> Result<Self> {
        let all: Self = lua.remove_app_data().expect("the tunables were opened");
        let Overrides { numbers, texts, lenient, .. } = &all.overrides;
        let is_stray = |name: &&String| !lenient && all.taken.get(name).is_none();
        let Some(stray) = numbers.keys().chain(texts.keys()).find(is_stray) else { return Ok(all) };
        if all.names().any(|name| name == stray) {
            let mismatch = match texts.get(stray) {
                Some(text) => format!("a number, got {text:?}"),
                None => format!("text, got the number {}", numbers[stray]),
            };
            return Err(Error::new(format!("tunable {stray:?}: expected {mismatch}")));
        }
        let names: Vec<&str> = all.names().collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        Err(Error::new(format!("unknown tunable {stray:?}; this policy has {names}")))
    }

    /// Every value, whether it is the default or not.
    pub(crate) fn values(&self) -> impl Iterator<Item = u8> {
        let numbers = self.numbers.iter().flat_map(|it| it.value.to_le_bytes());
        numbers.chain(self.texts.iter().flat_map(|it| it.value.bytes().chain([0])))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let numbers = self.numbers.iter().map(|it| it.name.as_str());
        numbers.chain(self.texts.iter().map(|it| it.name.as_str()))
    }

    fn declare_text(&mut self, name: &Name, default: String) -> String {
        let given = self.overrides.texts.get(name.as_str()).cloned();
        given.iter().for_each(|text| self.taken.set(name, text.clone()));
        let value = given.unwrap_or_else(|| default.clone());
        self.texts.push(TextTunable { name: name.to_string(), value: value.clone(), default });
        value
    }

    fn declare_number(&mut self, mut tunable: Tunable) -> Result<f64> {
        let slider = self.overrides.sliders.get(&tunable.name);
        let given = slider.or(self.overrides.numbers.get(&tunable.name)).copied();
        let mut value = given.unwrap_or(tunable.default);
        if self.overrides.lenient || slider.is_some() {
            value = value.max(tunable.min.unwrap_or(value)).min(tunable.max.unwrap_or(f64::MAX));
        }
        // A range may depend on an earlier tunable. Once that is changed, the file is not to blame.
        let is_as_written = self.numbers.iter().all(|it| it.value == it.default);
        if is_as_written {
            tunable.check(tunable.default)?;
        }
        tunable.check(value)?;
        given.iter().for_each(|_| self.taken.set(tunable.name.clone(), value));
        tunable.value = value;
        self.numbers.push(tunable);
        Ok(value)
    }
}

table! {
    TunableKeys "Tunable" {
        /// The least value that it may be given.
        min: f64;
        /// The greatest value that it may be given.
        max: f64;
    }
}

fn read(name: &str, default: &Node, options: Value) -> Result<Tunable> {
    let (name, default) = (name.to_owned(), default.double()?);
    let (mut min, mut max) = (None, None);
    if let Some(options) = Node::new(options, "rig.tunable: options").given() {
        let options = options.fields(TunableKeys::KEYS)?;
        (min, max) = (TunableKeys::min(&options)?, TunableKeys::max(&options)?);
        if let (Some(min), Some(max)) = (min, max)
            && min > max
        {
            return Err(options.get("min")?.expected(format_args!("at most max ({max})")));
        }
    }
    Ok(Tunable { name, value: default, default, min, max, place: None })
}
