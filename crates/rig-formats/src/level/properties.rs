//! Custom properties, nested as in the editor.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use rig_core::{Data, Name, Value, Vec2};

/// Each member and item repeats its owner's name, so a long one would multiply.
const LONGEST_KEY: usize = 256;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A number, or the id of a Tiled object.
    Number(f64),
    /// A string, a colour or a file.
    Text(Name),
    /// A value of an enum, as the editor spells it.
    Enum(Name),
    /// A list, or the chosen values of a flag enum.
    List(Vec<Property>),
    /// The members of a Tiled class, or of an LDtk tile or entity reference.
    Members(Properties),
    /// An LDtk point.
    #[non_exhaustive]
    Point {
        /// Its column and row in its layer.
        cell: [f64; 2],
        /// The middle of that cell, in the pixels of the world.
        position: Vec2,
    },
}

/// Custom properties by name, nested as in the editor. Clones share them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    entries: Arc<BTreeMap<Name, Property>>,
    size: Size,
}

/// What properties come to once they have dotted keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Size {
    values: usize,
    key_bytes: usize,
    longest_key: usize,
}

impl Size {
    const ONE: Self = Self { values: 1, key_bytes: 0, longest_key: 0 };

    /// Of a table, from the length of each key and the size of its value.
    fn of(entries: impl Iterator<Item = (usize, Self)>) -> Self {
        entries.fold(Self::default(), |all, (key, own)| Self {
            // An empty list takes room too.
            values: all.values + own.values.max(1),
            key_bytes: all.key_bytes + own.key_bytes + own.values * (key + 1),
            longest_key: all.longest_key.max(own.longest_key + key + 1),
        })
    }
}

impl Property {
    fn size(&self) -> Size {
        let digits = |number: usize| number.ilog10() as usize + 1;
        match self {
            Self::List(items) => {
                Size::of(items.iter().zip(1..).map(|(it, n)| (digits(n), it.size())))
            }
            Self::Members(members) => members.size,
            Self::Point { .. } => Size::of([("cx".len(), Size::ONE); 2].into_iter()),
            _ => Size::ONE,
        }
    }

    fn flatten(&self, key: String, flat: &mut BTreeMap<String, Value>) {
        match self {
            Self::Bool(flag) => _ = flat.insert(key, (*flag).into()),
            Self::Number(number) => _ = flat.insert(key, (*number).into()),
            Self::Text(text) | Self::Enum(text) => _ = flat.insert(key, Value::Text(text.clone())),
            Self::List(items) => {
                items.iter().zip(1..).for_each(|(it, n)| it.flatten(format!("{key}.{n}"), flat));
            }
            Self::Members(members) => {
                members.iter().for_each(|(name, it)| it.flatten(format!("{key}.{name}"), flat));
            }
            Self::Point { cell: [x, y], .. } => {
                flat.extend([
                    (format!("{key}.cx"), (*x).into()),
                    (format!("{key}.cy"), (*y).into()),
                ]);
            }
        }
    }
}

impl Properties {
    /// The property called `name`.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.entries.get(name)
    }

    /// All of them, ordered by name.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Property)> {
        self.entries.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Of two entries with one name, the later counts.
    pub(super) fn new(entries: impl IntoIterator<Item = (Name, Property)>) -> Self {
        let entries: BTreeMap<_, _> = entries.into_iter().collect();
        let size = Size::of(entries.iter().map(|(name, value)| (name.len(), value.size())));
        Self { entries: Arc::new(entries), size }
    }

    /// Itself, unless a dotted key would be too long.
    pub(super) fn checked(self) -> Result<Self, String> {
        let is_long =
            |(name, it): &(&Name, &Property)| name.len() + it.size().longest_key > LONGEST_KEY;
        let Some((name, _)) = self.iter().find(is_long) else { return Ok(self.clone()) };
        let start = &name[..name.floor_char_boundary(60)];
        Err(format!("the property name {start:?}... is over the limit of {LONGEST_KEY} bytes"))
    }

    /// About what a flat copy takes. Its texts are shared.
    pub(super) fn bytes(&self) -> usize {
        self.size.values * size_of::<(Name, Value)>() + self.size.key_bytes
    }

    /// Members become `name.member`, and items `name.1`.
    pub(super) fn flat(&self) -> Data {
        // In order, because `Data` takes that in linear time.
        let mut flat = BTreeMap::new();
        self.iter().for_each(|(name, value)| value.flatten(name.to_string(), &mut flat));
        flat.into_iter().collect()
    }

    fn copies(&self) -> impl Iterator<Item = (Name, Property)> {
        self.iter().map(|(name, value)| (name.clone(), value.clone()))
    }

    /// These, but for the names that `other` has. Capitals do not count in any merge, since
    /// `Priority` and `priority` are one setting.
    pub(super) fn without(&self, other: &Self) -> Self {
        Self::new(self.copies_not_in(other))
    }

    fn copies_not_in(&self, other: &Self) -> impl Iterator<Item = (Name, Property)> {
        let taken: HashSet<_> = other.iter().map(|(name, _)| name.to_lowercase()).collect();
        self.copies().filter(move |(name, _)| !taken.contains(&name.to_lowercase()))
    }

    /// These, and the `defaults` of other names. This is how Tiled inherits.
    pub(super) fn or(&self, defaults: &Self) -> Self {
        match (self.is_empty(), defaults.is_empty()) {
            (true, _) => defaults.clone(),
            (_, true) => self.clone(),
            _ => Self::new(defaults.copies_not_in(self).chain(self.copies())),
        }
    }

    /// As [`Self::or`], but classes merge member by member. A list is replaced whole.
    pub(super) fn over(&self, defaults: &Self) -> Self {
        if self.is_empty() || defaults.is_empty() {
            return self.or(defaults);
        }
        // A name with dots, such as `watch.1`, stands for the same as a member or an item.
        let flat = self.flat();
        let keys = flat.iter().flat_map(|(key, _)| [Some(key.as_str()), list_of(key)]);
        let taken: HashSet<_> = keys.flatten().map(str::to_lowercase).collect();
        let kept = (defaults.copies_not_in(self))
            .filter(|(name, _)| !taken.contains(&list_of(name).unwrap_or(name).to_lowercase()));
        let by_name: HashMap<_, _> =
            defaults.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
        let merged =
            self.copies().map(|(name, own)| match (own, by_name.get(&name.to_lowercase())) {
                (Property::Members(own), Some(Property::Members(defaults))) => {
                    (name, Property::Members(own.over(defaults)))
                }
                (own, _) => (name, own),
            });
        Self::new(kept.chain(merged))
    }
}

/// The list that `key` is part of: `tags` for `tags.2`.
fn list_of(key: &str) -> Option<&str> {
    let mut dots = key.match_indices('.').map(|(at, _)| at);
    dots.find(|at| key[at + 1..].starts_with(|c: char| c.is_ascii_digit())).map(|at| &key[..at])
}
