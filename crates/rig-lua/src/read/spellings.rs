//! An editor's enums, which have capitals where a policy's words, shots and tags have none.

use rig_core::Name;

/// The `known` words that `value` may stand for: `boss_room` for `Boss_room` or `BossRoom`.
pub(super) fn alike<'a>(value: &str, known: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let plain = |word: &str| word.to_lowercase().replace('_', "");
    known.filter(|word| plain(word) == plain(value)).collect()
}

/// The tags that `value` may stand for, between spaces. The game's are not known as a file loads.
pub(super) fn tags(value: &str) -> Name {
    let (first, rest) = value.split_at(value.ceil_char_boundary(1));
    let mut all = vec![value.to_owned(), first.to_lowercase() + rest, value.to_lowercase()];
    if !rest.contains(char::is_lowercase) {
        all.remove(1);
    }
    all.dedup();
    all.join(" ").into()
}
