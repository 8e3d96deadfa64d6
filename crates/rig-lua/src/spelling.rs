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
    match reworded(noun, name, &known).or_else(|| nearest(name, &known)) {
        Some(nearest) => format!("unknown {noun} {name:?}; did you mean {nearest:?}?"),
        None if known.is_empty() => format!("unknown {noun} {name:?}; there are none"),
        None if known.len() > MOST_LISTED => format!("unknown {noun} {name:?}"),
        None => format!("unknown {noun} {name:?}; expected one of {}", known.join(", ")),
    }
}

/// The known name that `name` says in another style, as `easeOutBack` and `Back.Out` say the ease
/// `out_back`. Failing that, the longest whose words it has among others, as `outQuad` has `out`.
fn reworded<'a>(noun: &str, name: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = words(Some(name).filter(|name| name.len() <= LONGEST)?);
    let joined = typed.concat();
    let bare = joined.strip_prefix(noun).unwrap_or(&joined);
    let known = || known.iter().copied().filter(|other| other.len() <= LONGEST);
    let is_said = |word: &String| {
        let is_written_out = |it: &str| word.len() >= SHORTEST && it.starts_with(word.as_str());
        typed.iter().any(|it| it == word || is_typo(it, word) || is_written_out(it))
    };
    let same = known().find(|other| [&joined, bare].contains(&words(other).concat().as_str()));
    // A slip in a whole name is likelier than a word too many.
    if same.is_some() || typed.len() < 2 || known().any(|other| is_typo(name, other)) {
        return same;
    }
    let is_within = |other: &&str| {
        let words = words(other);
        !words.is_empty() && words.iter().all(is_said)
    };
    known().rev().filter(is_within).max_by_key(|other| other.len())
}

/// The words of a name in lower case, whether punctuation or capitals part them.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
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
