//! `math.random`, with a state that can be copied. The generator is Blackman and Vigna's
//! xoshiro256**, as Lua's own is, and a seed gives the same numbers as in Lua 5.4.

use mlua::{AppDataRefMut, Function, Lua, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Random([u64; 4]);

impl Default for Random {
    fn default() -> Self {
        Self::seeded(0, 0)
    }
}

impl Random {
    pub(super) fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("a sandbox has its generator")
    }

    fn seeded(first: i64, second: i64) -> Self {
        let mut random = Self([first.cast_unsigned(), 0xff, second.cast_unsigned(), 0]);
        // The first few numbers would show the seed.
        (0..16).for_each(|_| _ = random.bits());
        random
    }

    fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 17), d.rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// Draws just enough bits, until they make a number that is in range.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = high.wrapping_sub(low).cast_unsigned();
        let mask = u64::MAX.unbounded_shr(span.leading_zeros());
        loop {
            let drawn = self.bits() & mask;
            if drawn <= span {
                return low.wrapping_add_unsigned(drawn);
            }
        }
    }
}

/// The halves of `math.random` and `math.randomseed` that come after their arguments are checked.
pub(super) fn install(lua: &Lua) -> mlua::Result<(Function, Function)> {
    lua.set_app_data(Random::default());
    let draw = lua.create_function(|lua, range: (Option<i64>, Option<i64>)| {
        let mut random = Random::of(lua);
        Ok(match range {
            (None, _) => Value::Number((random.bits() >> 11) as f64 / (1_u64 << 53) as f64),
            (Some(0), None) => Value::Integer(random.bits().cast_signed()),
            (Some(high), None) => Value::Integer(random.between(1, high)),
            (Some(low), Some(high)) => Value::Integer(random.between(low, high)),
        })
    })?;
    let seed = lua.create_function(|lua, (first, second)| {
        *Random::of(lua) = Random::seeded(first, second);
        Ok((first, second))
    })?;
    Ok((draw, seed))
}
