//! What a name that is unknown may have been meant as.

/// A level can have more zones than a message has room for.
const MOST_LISTED: usize = 60;

/// Nobody typed a longer name, and comparing two takes the product of their lengths.
const LONGEST: usize = 100;

/// One slip in a shorter name makes another word.
const SHORTEST: usize = 3;

/// Whether two names differ only in case, or by one slip.
pub(crate) fn is_typo(typed: &str, known: &str) -> bool {
    (SHORTEST..=LONGEST).contains(&known.len())
        && known.len().abs_diff(typed.len()) <= 1
        && (known.eq_ignore_ascii_case(typed) || strsim::osa_distance(known, typed) == 1)
}

/// What to say of a name that is not one of the `known`: the nearest, or failing that all of them.
pub(crate) fn unknown<'a>(
    noun: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, &known) {
        Some(nearest) => format!("unknown {noun} {name:?}; did you mean {nearest:?}?"),
        None if known.is_empty() => format!("unknown {noun} {name:?}; there are none"),
        None if known.len() > MOST_LISTED => format!("unknown {noun} {name:?}"),
        None => format!("unknown {noun} {name:?}; expected one of {}", known.join(", ")),
    }
}

/// Among the few names that would do in a place, such as a table's keys.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    likest(name, known, 0.6)
}

/// Among every name in scope, where a loose likeness comes by chance.
pub(crate) fn nearest_in_scope<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    likest(name, known, 0.72)
}

fn likest<'a>(name: &str, known: &[&'a str], least: f64) -> Option<&'a str> {
    let name = Some(name).filter(|name| name.len() <= LONGEST)?.to_lowercase();
    // Edits catch slips in short words, and Jaro-Winkler catches a word cut short or run on.
    let likeness = |other: &str| {
        let edits = strsim::normalized_damerau_levenshtein(&name, other);
        (edits + strsim::jaro_winkler(&name, other)) / 2.0
    };
    let typed = known.iter().rev().filter(|other| other.len() <= LONGEST);
    let scored = typed.map(|other| (likeness(&other.to_lowercase()), *other));
    let (score, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score >= least).then_some(best)
}
