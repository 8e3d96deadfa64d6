//! The types that a key can have: each says how it is written, and reads it.

use std::marker::PhantomData;

use mlua::Table;
use rig_core::{Name, Range};

use super::{Fields, Node};
use crate::{
    error::Result,
    schema::{Kind, words::Word},
};

pub(crate) trait Form {
    type Value;
    const KIND: Kind;

    fn read(node: &Node) -> Result<Self::Value>;
}

/// `Type: kind, reader;` makes a type its own form. `Marker -> Type: kind, reader;` declares another
/// way to write one.
macro_rules! forms {
    () => {};
    ($marker:ident -> $value:ty: $kind:expr, $read:expr; $($rest:tt)*) => {
        pub(crate) struct $marker;
        $crate::read::forms!(@one $marker, $value, $kind, $read);
        $crate::read::forms!($($rest)*);
    };
    (@one $form:ty, $value:ty, $kind:expr, $read:expr) => {
        impl $crate::read::Form for $form {
            type Value = $value;
            const KIND: $crate::schema::Kind = $kind;

            #[inline]
            fn read(node: &$crate::read::Node) -> $crate::error::Result<$value> {
                let read: fn(&$crate::read::Node) -> $crate::error::Result<$value> = $read;
                read(node)
            }
        }
    };
    ($form:ty: $kind:expr, $read:expr; $($rest:tt)*) => {
        $crate::read::forms!(@one $form, $form, $kind, $read);
        $crate::read::forms!($($rest)*);
    };
}

pub(crate) use forms;

forms! {
    f32: Kind::new("number", "a number"), Node::number;
    f64: Kind::new("number", "a number"), Node::double;
    bool: Kind::new("boolean", "`true` or `false`"), Node::flag;
    Name: Kind::new("string", "a name"), Node::name;
    Table: Kind::new("table", "a table"), |node| node.table().cloned();

    AtLeastZero -> f32: number(Range::AtLeastZero), |node| within(node, Range::AtLeastZero);
    AboveZero -> f32: number(Range::AboveZero), |node| within(node, Range::AboveZero);
    Share -> f32: number(Range::Share), |node| within(node, Range::Share);
    Fraction -> f32: number(Range::Fraction), |node| within(node, Range::Fraction);
    Whole -> i64: Kind::new("integer", "a whole number"),
        |node| node.whole().ok_or_else(|| node.expected("a whole number"));
    DataName -> Name: Kind::new("string", "a name"), Node::data_name;
    ShotName -> Name: Kind::new("string", "a shot's name"), |node| node.shot_name(node.shots());
}

const fn number(range: Range) -> Kind {
    Kind::new("number", range.words())
}

fn within(node: &Node, range: Range) -> Result<f32> {
    let number = node.number()?;
    range.check("", number).map(|()| number).map_err(|error| node.refused("", &error))
}

/// One of a set of [words](crate::schema::words).
pub(crate) struct OneOf<T>(PhantomData<T>);

impl<T: Word> Form for OneOf<T> {
    type Value = T;
    const KIND: Kind = Kind { words: Some(T::SET), ..Kind::new(T::SET.name, "") };

    fn read(node: &Node) -> Result<T> {
        let words = || T::SET.words.iter().map(|(word, _)| *word);
        let word = node.one_of(T::SET.noun, words())?;
        Ok(T::VALUES[words().position(|known| known == word).expect("it is one of them")])
    }
}

impl<F: Form> Form for Vec<F> {
    type Value = Vec<F::Value>;
    const KIND: Kind = Kind { is_list: true, ..F::KIND };

    fn read(node: &Node) -> Result<Self::Value> {
        node.list()?.iter().map(F::read).collect()
    }
}

/// A key that cannot be left out.
pub(crate) struct Required<F>(PhantomData<F>);

/// A form, and whether its key is required.
pub(crate) trait Slot {
    type Found;
    const KIND: Kind;
    const IS_REQUIRED: bool;

    fn find(fields: &Fields, key: &str) -> Result<Self::Found>;
}

impl<F: Form> Slot for F {
    type Found = Option<F::Value>;
    const KIND: Kind = F::KIND;
    const IS_REQUIRED: bool = false;

    #[inline]
    fn find(fields: &Fields, key: &str) -> Result<Self::Found> {
        fields.read(key, F::read)
    }
}

impl<F: Form> Slot for Required<F> {
    type Found = F::Value;
    const KIND: Kind = F::KIND;
    const IS_REQUIRED: bool = true;

    fn find(fields: &Fields, key: &str) -> Result<Self::Found> {
        F::read(&fields.get(key)?)
    }
}

/// A setter for a form of several parts, any of which may be left out.
pub(crate) fn each<B, const N: usize>(
    setters: [fn(B, f32) -> B; N],
) -> impl FnOnce(B, [Option<f32>; N]) -> B {
    move |built, parts| {
        parts
            .into_iter()
            .zip(setters)
            .fold(built, |built, (part, setter)| crate::schema::set(built, part, setter))
    }
}
