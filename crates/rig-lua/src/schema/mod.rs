//! Every key and word that a script can write, each declared once.
//!
//! A `table!` declares the keys of one kind of table, beside the code that reads it. From that come
//! the reader, "did you mean", the names that a level's properties can have, the annotations and the
//! tables of `docs/lua.md`. After a change, rewrite the last two with
//! `RIG_RENEW=1 cargo test -p rig-lua --lib`.

#![cfg_attr(not(test), allow(dead_code, reason = "only the generator reads the help"))]

pub(crate) mod runtime;
pub(crate) mod words;

use words::WordSet;

pub(crate) type Keys = &'static [&'static str];

/// A kind of table. `name` is its type in the annotations, without `rig.`.
pub(crate) struct Table {
    pub name: &'static str,
    pub help: &'static str,
    /// Its own, without those that it `includes`.
    pub keys: &'static [Key],
    pub includes: &'static [&'static Table],
    /// What the core puts before its keys, if it is part of a shot.
    pub prefix: Option<&'static str>,
}

pub(crate) struct Key {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub is_required: bool,
    pub unit: Option<&'static str>,
    /// Lua in backticks, or else plain words.
    pub default: Option<&'static str>,
    /// The methods that can use it, unless all can.
    pub methods: Keys,
}

/// What a value may be.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// As the language server writes it.
    pub lua: &'static str,
    /// As the manual does.
    pub takes: &'static str,
    pub table: Option<&'static Table>,
    /// The keys of that table to which a lone number or word gives its value.
    pub short_for: Keys,
    pub words: Option<&'static WordSet>,
    /// All the above then describe an item.
    pub is_list: bool,
}

impl Kind {
    pub(crate) const fn new(lua: &'static str, takes: &'static str) -> Self {
        Self { lua, takes, table: None, short_for: &[], words: None, is_list: false }
    }

    pub(crate) const fn table(self, table: &'static Table) -> Self {
        Self { table: Some(table), ..self }
    }

    pub(crate) const fn short_for(self, keys: Keys) -> Self {
        Self { short_for: keys, ..self }
    }
}

impl Table {
    /// Its own keys, and then those that it includes.
    pub(crate) fn all(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.keys.iter().chain(self.includes.iter().flat_map(|other| other.keys))
    }

    pub(crate) const fn len(&self) -> usize {
        let (mut count, mut at) = (self.keys.len(), 0);
        while at < self.includes.len() {
            (count, at) = (count + self.includes[at].keys.len(), at + 1);
        }
        count
    }

    /// The names of [`Self::all`].
    pub(crate) const fn names<const N: usize>(&self) -> [&'static str; N] {
        let (mut names, mut keys, mut included, mut at) = ([""; N], self.keys, self.includes, 0);
        while at < N {
            match keys {
                [key, rest @ ..] => (names[at], keys, at) = (key.name, rest, at + 1),
                [] => (keys, included) = (included[0].keys, included.split_at(1).1),
            }
        }
        names
    }
}

/// Declares a kind of table:
///
/// ```text
/// table! {
///     ZoomKeys "Zoom" at "zoom": builds Zoom {
///         /// Help, in Markdown.
///         hold: f32, in SECONDS, default "`0`", with "fit" "zone" => Zoom::hold;
///     }
/// }
/// ```
///
/// A key's type is a [`Form`](crate::read::Form), or `Required` of one. Everything after it is
/// optional. A number that the core lists under `at` has its default and range from there.
///
/// `ZoomKeys::KEYS` is then the list of names, `ZoomKeys::hold(&fields)` reads one key, and
/// `ZoomKeys::apply(&fields, zoom)` reads those that have a setter. A key that nothing reads is dead code.
macro_rules! table {
    ($(
        $(#[doc = $about:literal])*
        $table:ident $name:literal $(at $prefix:literal)? $(includes $($other:ident),+)?
        $(: builds $built:ty)? {$(
            $(#[doc = $help:literal])+
            $key:ident: $form:ty $(, in $unit:ident)? $(, default $default:literal)?
            $(, with $($method:literal)+)? $(=> $setter:expr)?;
        )*}
    )*) => {$(
        pub(crate) struct $table;

        impl $table {
            pub(crate) const TABLE: &'static $crate::schema::Table = &$crate::schema::Table {
                name: $name,
                help: concat!($($about),*),
                keys: &[$($crate::schema::Key {
                    name: stringify!($key),
                    help: concat!($($help),+),
                    kind: <$form as $crate::read::Slot>::KIND,
                    is_required: <$form as $crate::read::Slot>::IS_REQUIRED,
                    unit: [$(Some($crate::schema::units::$unit),)? None][0],
                    default: [$(Some($default),)? None][0],
                    methods: &[$($($method),+)?],
                }),*],
                includes: &[$($($other::TABLE),+)?],
                prefix: [$(Some($prefix),)? None][0],
            };

            #[allow(dead_code, reason = "some tables are only included in others")]
            pub(crate) const KEYS: $crate::schema::Keys = &Self::TABLE.names::<{ Self::TABLE.len() }>();

            $(
                #[inline]
                pub(crate) fn $key(
                    fields: &$crate::read::Fields,
                ) -> $crate::error::Result<<$form as $crate::read::Slot>::Found> {
                    <$form as $crate::read::Slot>::find(fields, stringify!($key))
                }
            )*

            $crate::schema::table!(@apply $($built)? {$($($key => $setter;)?)*});
        }
    )*};

    (@apply {}) => {};
    (@apply $built:ty {$($key:ident => $setter:expr;)*}) => {
        pub(crate) fn apply(fields: &$crate::read::Fields, built: $built) -> $crate::error::Result<$built> {
            $(let built = $crate::schema::set(built, Self::$key(fields)?, $setter);)*
            Ok(built)
        }
    };
}

pub(crate) use table;

#[inline]
pub(crate) fn set<B, T>(built: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => setter(built, value),
        None => built,
    }
}

pub(crate) mod units {
    pub(crate) const LENGTH: &str = "world units";
    pub(crate) const SPEED: &str = "world units a second";
    pub(crate) const ACCELERATION: &str = "world units a second squared";
    pub(crate) const SECONDS: &str = "seconds";
    pub(crate) const RADIANS: &str = "radians";
    pub(crate) const HEIGHTS: &str = "view-heights";
    pub(crate) const HEIGHTS_A_SECOND: &str = "view-heights a second";
}
