use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::{Id, Name};

/// One entry of a [`Data`] map.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    /// A number.
    Number(f64),
    /// A string.
    Text(Name),
    /// True or false.
    Bool(bool),
    /// A subject.
    Id(Id),
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(f64 => Number, f32 => Number, i32 => Number, u32 => Number, bool => Bool, Id => Id);
value_from!(&'static str => Text, String => Text, Name => Text);

/// A flat map of named values, carried by a subject, a signal or an event.
///
/// Cloning it never allocates, nor does an empty one.
///
/// ```
/// let hit = rig_core::Data::new().with("damage", 12).with("by", "boss");
/// assert_eq!((hit.number("damage"), hit.text("by")), (Some(12.0), Some("boss")));
/// ```
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Data {
    /// Sorted by name, and never an empty list.
    entries: Option<Arc<Vec<(Name, Value)>>>,
}

impl Data {
    /// An empty map.
    pub const fn new() -> Self {
        Self { entries: None }
    }

    /// This map with `name` set to `value`.
    #[must_use]
    pub fn with(mut self, name: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    /// Sets `name` to `value`.
    pub fn set(&mut self, name: impl Into<Name>, value: impl Into<Value>) {
        let name = name.into();
        let entries = Arc::make_mut(self.entries.get_or_insert_default());
        match entries.binary_search_by(|(known, _)| known.cmp(&name)) {
            Ok(at) => entries[at].1 = value.into(),
            Err(at) => entries.insert(at, (name, value.into())),
        }
    }

    /// The value called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(known, _)| **known == name).map(|(_, value)| value)
    }

    /// The value called `name`, if it is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The value called `name`, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The entries, ordered by name.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.entries.iter().flat_map(|entries| entries.iter()).map(|(name, value)| (name, value))
    }

    #[inline]
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        match (&self.entries, &other.entries) {
            (Some(own), Some(other)) => Arc::ptr_eq(own, other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_none()
    }
}

impl<N: Into<Name>, V: Into<Value>> FromIterator<(N, V)> for Data {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(entries: I) -> Self {
        entries.into_iter().fold(Self::new(), |data, (name, value)| data.with(name, value))
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
