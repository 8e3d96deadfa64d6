use std::{borrow::Cow, fmt::Display, sync::Arc};

use mlua::{Lua, Table, Value};
use rig_core::{Checkable, Name, Rig, Vec2, Wrap};

use super::{Role, spellings};
use crate::{
    Error, data_names::DataNames, error::Result, facings::Facings, hooks::Hook, spelling::unknown,
    tags::Tags,
};

/// mlua panics once about a million of Lua's values are held at a time.
const MOST_ENTRIES: usize = 200_000;

/// A value from a script, and the path of keys that leads to it.
#[derive(Clone)]
pub(crate) struct Node {
    pub value: Value,
    /// Such as `shots.race.zoom`. That of a call's argument starts `cam:set: `.
    pub(super) path: Cow<'static, str>,
    /// The state whose [`Tags`] hear of the tags that are read from here and below.
    noting: Option<Lua>,
    /// Its keys are the strings here and below that a level editor has spelt.
    pub(super) enums: Option<Table>,
    /// The policy's shots, which keys here and below may name.
    shots: Option<Arc<[Name]>>,
    /// What the settings here and below are for.
    pub(super) role: Role,
    /// The size of the world that they are for. It is infinite on an axis that does not wrap.
    pub(super) lap: Vec2,
}

impl Node {
    #[inline]
    pub(crate) fn new(value: Value, path: impl Into<Cow<'static, str>>) -> Self {
        Self {
            value,
            path: path.into(),
            noting: None,
            enums: None,
            shots: None,
            role: Role::Whole,
            lap: Vec2::INFINITY,
        }
    }

    pub(crate) fn among(self, shots: impl IntoIterator<Item = Name>) -> Self {
        Self { shots: Some(shots.into_iter().collect()), ..self }
    }

    pub(crate) fn wrapping(self, wrap: Wrap) -> Self {
        Self { lap: wrap.rect().size(), ..self }
    }

    pub(super) fn shots(&self) -> &[Name] {
        self.shots.as_deref().unwrap_or_default()
    }

    /// Has the tags that are read from it checked against those of the subjects.
    pub(crate) fn noting(self, lua: &Lua) -> Self {
        Self { noting: Some(lua.clone()), ..self }
    }

    #[inline]
    pub(super) fn below(&self, value: Value, path: impl Into<Cow<'static, str>>) -> Self {
        let (noting, enums, shots) = (self.noting.clone(), self.enums.clone(), self.shots.clone());
        Self { value, path: path.into(), noting, enums, shots, role: self.role, lap: self.lap }
    }

    fn is_enum(&self) -> bool {
        self.enums.as_ref().is_some_and(|all| all.contains_key(&self.value).unwrap_or(false))
    }

    pub(super) fn tag(&self) -> Result<Name> {
        let tag = self.name()?;
        if self.is_enum() {
            let tags = spellings::tags(&tag);
            self.noting.iter().for_each(|lua| Tags::ask_for_one(lua, &tags, &self.path));
            return Ok(tags);
        }
        self.noting.iter().for_each(|lua| Tags::ask(lua, &tag, &self.path));
        Ok(tag)
    }

    pub(super) fn data_name(&self) -> Result<Name> {
        let name = self.name()?;
        self.noting.iter().for_each(|lua| DataNames::ask(lua, &name, &self.path));
        Ok(name)
    }

    /// Has a look-ahead's `from`, if it has one, checked against the `facing`s that are given.
    pub(super) fn note_facing(&self, has_facing: bool, has_from: bool) {
        let Some(lua) = &self.noting else { return };
        if has_facing {
            Facings::give(lua, self.role);
        } else if has_from {
            Facings::ask(lua, self.role, &self.path);
        }
    }

    pub(super) fn child(&self, key: &str, value: Value) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.below(value, [&self.path, dot, key].concat())
    }

    pub(crate) fn error(&self, problem: impl Display) -> Error {
        Error::at_key(&self.path, problem)
    }

    pub(crate) fn expected(&self, what: impl Display) -> Error {
        self.error(format_args!("expected {what}, got {}", describe(&self.value))).wrong_form()
    }

    /// The core's refusal of what was read from here. `key` leads on from here to the fault.
    pub(crate) fn refused(&self, key: &str, error: &rig_core::Error) -> Error {
        let at = if key.is_empty() { self.clone() } else { self.child(key, Value::Nil) };
        at.error(error.problem())
    }

    /// What was read from here, if `rig` would take it.
    pub(crate) fn checked<T: Checkable>(&self, read: T, rig: &Rig) -> Result<T> {
        rig.check(&read).map(|()| read).map_err(|error| self.refused(error.key(), &error))
    }

    /// Itself, unless it is nil.
    pub(crate) fn given(self) -> Option<Self> {
        (!self.value.is_nil()).then_some(self)
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.value, Value::Integer(_) | Value::Number(_))
    }

    /// Whether it is a table with a first item.
    pub(crate) fn is_list(&self) -> bool {
        self.value.as_table().is_some_and(|table| table.raw_len() > 0)
    }

    /// Any number but NaN. The core says what range a setting takes.
    #[inline]
    pub(crate) fn double(&self) -> Result<f64> {
        match self.value {
            Value::Integer(number) => Ok(number as f64),
            Value::Number(number) if !number.is_nan() => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    #[inline]
    pub(crate) fn number(&self) -> Result<f32> {
        self.double().map(|number| number as f32)
    }

    /// `3` or `3.0`, since a tunable is always a float.
    pub(crate) fn whole(&self) -> Option<i64> {
        match self.value {
            Value::Integer(number) => Some(number),
            Value::Number(number) => Some(number as i64).filter(|whole| *whole as f64 == number),
            _ => None,
        }
    }

    pub(crate) fn flag(&self) -> Result<bool> {
        self.value.as_boolean().ok_or_else(|| self.expected("true or false"))
    }

    pub(crate) fn text(&self) -> Result<Name> {
        let text = self.value.as_string().ok_or_else(|| self.expected("a string"))?;
        Ok(Name::new(&text.to_str().map_err(|_| self.expected("UTF-8 text"))?))
    }

    /// A string with something in it.
    pub(crate) fn name(&self) -> Result<Name> {
        let name = self.text()?;
        if name.trim().is_empty() { Err(self.expected("a name")) } else { Ok(name) }
    }

    /// One of the `known` strings, each of which is a `noun`.
    pub(crate) fn one_of<'a>(
        &self,
        noun: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<&'a str> {
        let all = || known.clone().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(", ");
        let text = self.text().map_err(|_| self.expected(format_args!("one of {}", all())))?;
        if let Some(found) = known.clone().find(|word| text == *word) {
            return Ok(found);
        }
        let alike =
            if self.is_enum() { spellings::alike(&text, known.clone()) } else { Vec::new() };
        match alike[..] {
            [] => Err(self.error(unknown(noun, &text, known))),
            [only] => Ok(only),
            [a, b, ..] => Err(self.error(format_args!(
                "the {noun} {:?} could be {a:?} or {b:?}; rename one",
                text.as_str()
            ))),
        }
    }

    pub(crate) fn hook(&self) -> Result<Hook> {
        let function = self.value.as_function().ok_or_else(|| self.expected("a function"))?;
        self.noting.iter().for_each(Tags::expect_more);
        Ok(Hook { path: Name::new(&self.path), function: function.clone() })
    }

    pub(crate) fn table(&self) -> Result<&Table> {
        self.value.as_table().ok_or_else(|| self.expected("a table"))
    }

    /// The items of a table whose keys are 1 to n.
    pub(crate) fn list(&self) -> Result<Vec<Self>> {
        self.table().map_err(|_| self.expected("a list"))?;
        let pairs = self.pairs()?;
        let item = |((key, value), index): ((Value, Value), i64)| match key {
            Value::Integer(key) if key == index => {
                Ok(self.below(value, format!("{}[{index}]", self.path)))
            }
            Value::Integer(key) if key > index => {
                Err(self.error(format_args!("expected a list, got a gap at item {index}")))
            }
            key => Err(self.stray("a list", &key)),
        };
        pairs.into_iter().zip(1..).map(item).collect()
    }

    /// The entries of a table whose keys are names, in alphabetical order.
    pub(crate) fn entries(&self) -> Result<Vec<(Name, Self)>> {
        let entry = |(key, value): (Value, Value)| {
            let name = key.as_string().and_then(|name| name.to_str().ok());
            let name = name.ok_or_else(|| self.stray("`name = value` entries", &key))?;
            Ok((Name::new(&name), self.child(&name, value)))
        };
        self.pairs()?.into_iter().map(entry).collect()
    }

    fn stray(&self, what: &str, key: &Value) -> Error {
        match key {
            Value::Integer(1) => self.error(format_args!("expected {what}, got a list")),
            Value::String(key) => {
                self.error(format_args!("expected {what}, got the key \"{}\"", key.display()))
            }
            _ => self.error(format_args!("expected {what}, got {} as a key", describe(key))),
        }
    }

    /// In an order that depends on the keys alone, as Lua's own does not.
    fn pairs(&self) -> Result<Vec<(Value, Value)>> {
        let pairs: mlua::Result<Vec<(Value, Value)>> =
            self.table()?.pairs().take(MOST_ENTRIES + 1).collect();
        let mut pairs = pairs.map_err(|error| self.error(error))?;
        if pairs.len() > MOST_ENTRIES {
            return Err(self.error("over the limit of 200,000 entries in a table"));
        }
        pairs.sort_by_cached_key(|(key, _)| match key {
            Value::Integer(index) => (0, *index, Vec::new()),
            Value::String(name) => (1, 0, name.as_bytes().to_vec()),
            other => (2, 0, describe(other).into_bytes()),
        });
        Ok(pairs)
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nothing".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) => format!("the string {:?}", text.to_string_lossy()),
        other => format!("a {}", other.type_name()),
    }
}
