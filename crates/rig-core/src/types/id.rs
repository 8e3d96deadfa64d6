use core::fmt;

/// What tells one subject from another. It must stay the same from frame to frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Id(u64);

impl Id {
    /// The id with this number.
    #[inline]
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The id that `name` stands for, the same in every process and release.
    ///
    /// A plain numeral is that number, so `"7"` and `7` are one subject. Other text is hashed.
    pub fn named(name: &str) -> Self {
        Self(numeral(name).unwrap_or_else(|| fnv1a(name)))
    }

    /// The id as a number.
    #[inline]
    pub const fn number(self) -> u64 {
        self.0
    }
}

/// The number that prints as exactly `text`. `"07"` and `"+7"` are names, not 7.
pub(super) fn numeral(text: &str) -> Option<u64> {
    let plain = text == "0" || text.starts_with(|first| matches!(first, '1'..='9'));
    text.parse().ok().filter(|_| plain)
}

/// The 64-bit Fowler-Noll-Vo hash, variant 1a.
pub(crate) fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3)
    })
}

impl From<u64> for Id {
    #[inline]
    fn from(number: u64) -> Self {
        Self(number)
    }
}

/// A literal is an `i32`. A negative number wraps round, and a script sees it as it was given.
macro_rules! id_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Id {
            #[inline]
            fn from(number: $source) -> Self {
                Self(number as u64)
            }
        }
    )*};
}

id_from!(u32, usize, i32, i64);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::Id;

    #[test]
    fn only_a_plain_numeral_is_its_number() {
        assert_eq!(Id::named("7"), Id::new(7));
        assert_eq!(Id::named("0"), Id::new(0));
        assert_ne!(Id::named("07"), Id::new(7));
        assert_ne!(Id::named("+7"), Id::new(7));
    }

    #[test]
    fn a_name_hashes_to_the_published_fnv_vector() {
        assert_eq!(Id::named("a").number(), 0xaf63_dc4c_8601_ec8c);
    }
}
