//! The small forms that many keys and calls share.

use mlua::Function;
use rig_core::{Name, Vec2};
use rig_lua::host::Given;

use crate::{Allowance, Result, parse_screen};

/// The rig takes nothing greater.
const HUGE: f64 = 1e12;

pub(crate) fn number(given: &Given) -> Result<f64> {
    let number = given.double()?;
    if number.abs() <= HUGE { Ok(number) } else { Err(given.expected("a number within 1e12 of 0")) }
}

/// A length, a weight or a number of seconds.
pub(crate) fn amount(given: &Given) -> Result<f64> {
    let number = number(given)?;
    if number >= 0.0 { Ok(number) } else { Err(given.expected("a number, 0 or more")) }
}

pub(crate) fn function(given: &Given) -> Result<Function> {
    given.value().as_function().cloned().ok_or_else(|| given.expected("a function"))
}

/// A subject's id, as a report writes it.
pub(crate) fn id(given: &Given) -> Result<Name> {
    match given.value().as_integer() {
        Some(number) => Ok(number.cast_unsigned().to_string().into()),
        None => {
            given.name().map_err(|_| given.expected("a subject's id: a name or a whole number"))
        }
    }
}

pub(crate) fn screen(given: &Given) -> Result<Vec2> {
    let size = given.name().ok().and_then(|text| parse_screen(&text).ok());
    size.ok_or_else(|| given.expected("a size in pixels, such as \"1280x720\""))
}

/// One item, or a list of at least one.
pub(crate) fn some<T>(given: &Given, read: impl Fn(&Given) -> Result<T>) -> Result<Vec<T>> {
    match given.value().as_table() {
        Some(table) if table.is_empty() => Err(given.error("expected at least one, got none")),
        _ if given.is_list() => given.list()?.iter().map(read).collect(),
        _ => Ok(vec![read(given)?]),
    }
}

pub(crate) fn allowances(given: &Given) -> Result<Vec<Allowance>> {
    some(given, |one| one.name()?.parse().map_err(|problem| one.error(problem)))
}

pub(crate) fn comfort(given: &Given) -> Result<rig_core::Comfort> {
    let (fields, mut it) = (given.fields(super::keys::COMFORT)?, rig_core::Comfort::default());
    for (key, value, [least, most]) in [
        ("shake", &mut it.shake, [0.0, 1.0]),
        ("turning", &mut it.turning, [0.0, 1.0]),
        ("sway", &mut it.sway, [0.0, 1.0]),
        ("zoom", &mut it.zoom, [0.0, 1.0]),
        ("lookahead", &mut it.lookahead, [0.0, 1.0]),
        ("view_scale", &mut it.view_scale, [1.0, 2.0]),
    ] {
        let within = |given: &Given| match number(given)? {
            number if (least..=most).contains(&number) => Ok(number as f32),
            _ => Err(given.expected(format_args!("a number from {least} to {most}"))),
        };
        *value = fields.read(key, within)?.unwrap_or(*value);
    }
    Ok(it)
}
