//! The functions of `math` whose last bits differ between platforms, from `libm` instead.

use mlua::{Lua, Table, Value};

use crate::Error;

type Unary = fn(f64) -> f64;
type Binary = fn(f64, Option<f64>) -> f64;

const UNARY: [(&str, Unary); 10] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("exp", libm::exp),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("log10", libm::log10),
];

const BINARY: [(&str, Binary); 2] =
    [("atan", |y, x| libm::atan2(y, x.unwrap_or(1.0))), ("log", log)];

fn log(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

fn number(lua: &Lua, value: Value, place: u8, name: &str) -> mlua::Result<f64> {
    let got = if value.is_integer() { "number" } else { value.type_name() };
    let refused = || format!("bad argument #{place} to '{name}' (number expected, got {got})");
    lua.coerce_number(value)?.ok_or_else(|| Error::new(refused()).into())
}

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let math: Table = lua.globals().raw_get("math")?;
    for (name, of) in UNARY {
        math.raw_set(name, lua.create_function(move |lua, x| number(lua, x, 1, name).map(of))?)?;
    }
    for (name, of) in BINARY {
        let function = lua.create_function(move |lua, (x, y): (_, Option<Value>)| {
            Ok(of(number(lua, x, 1, name)?, y.map(|y| number(lua, y, 2, name)).transpose()?))
        });
        math.raw_set(name, function?)?;
    }
    let pow =
        |lua: &Lua, (x, y)| Ok(libm::pow(number(lua, x, 1, "pow")?, number(lua, y, 2, "pow")?));
    math.raw_set("pow", lua.create_function(pow)?)
}
