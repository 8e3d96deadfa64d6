//! What a string search will cost. Lua's matcher backtracks inside C, where no budget can stop it,
//! so a search that could be long is run here first, counting its steps.

/// Deeper than this, Lua gives up by itself.
const DEEPEST: u32 = 200;

/// A search that does not backtrack takes no more steps than this for each byte.
const STEPS_A_BYTE: u64 = 8;

/// Those steps are quick, so this many count as one instruction.
const QUICK_STEPS: u64 = 16;

/// The instructions that looking for `pattern` in `text` counts as, or a number above `most`. With
/// `every`, the search goes on after each match.
pub(super) fn cost(text: &[u8], pattern: &[u8], every: bool, most: u64) -> u64 {
    let quick = STEPS_A_BYTE * text.len() as u64;
    let steps = steps(text, pattern, every, most.saturating_add(quick));
    steps.min(quick) / QUICK_STEPS + steps.saturating_sub(quick)
}

fn steps(text: &[u8], pattern: &[u8], every: bool, most: u64) -> u64 {
    let anchored = pattern.strip_prefix(b"^");
    let mut search = Search { text, steps: 0, most };
    let mut start = 0;
    while start <= text.len() && search.steps <= most {
        match search.rest(start, anchored.unwrap_or(pattern), 0) {
            _ if anchored.is_some() => break,
            Some(_) if !every => break,
            end => start = end.unwrap_or(0).max(start + 1),
        }
    }
    search.steps
}

struct Search<'a> {
    text: &'a [u8],
    steps: u64,
    most: u64,
}

impl Search<'_> {
    /// Where a match of `pattern` from `at` ends. Out of steps, anything matches, to end it soon.
    fn rest(&mut self, mut at: usize, mut pattern: &[u8], depth: u32) -> Option<usize> {
        loop {
            self.steps += 1;
            if self.steps > self.most || depth > DEEPEST {
                return Some(self.text.len());
            }
            (at, pattern) = match pattern {
                [] => return Some(at),
                [b'$'] => return (at == self.text.len()).then_some(at),
                // A reference to a capture is taken to match nothing.
                [b'(' | b')', rest @ ..] | [b'%', b'0'..=b'9', rest @ ..] => (at, rest),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'f', rest @ ..] => {
                    let (set, rest) = split_item(rest)?;
                    let holds = |at| accepts(set, self.text.get(at).copied().unwrap_or(0));
                    (holds(at) && !holds(at.wrapping_sub(1))).then_some((at, rest))?
                }
                _ => match split_item(pattern)? {
                    (item, [repeat @ (b'*' | b'+' | b'-' | b'?'), rest @ ..]) => {
                        return self.repeated(at, item, *repeat, rest, depth + 1);
                    }
                    (item, rest) => self.takes(at, item).then_some((at + 1, rest))?,
                },
            };
        }
    }

    fn repeated(
        &mut self,
        at: usize,
        item: &[u8],
        how: u8,
        rest: &[u8],
        depth: u32,
    ) -> Option<usize> {
        let mut end = at;
        loop {
            if how == b'-'
                && let Some(found) = self.rest(end, rest, depth)
            {
                return Some(found);
            }
            if !self.takes(end, item) || (how == b'?' && end > at) {
                break;
            }
            (end, self.steps) = (end + 1, self.steps + 1);
        }
        let least = at + usize::from(how == b'+');
        (how != b'-').then(|| (least..=end).rev().find_map(|end| self.rest(end, rest, depth)))?
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Option<usize> {
        let mut depth = self.text.get(at).filter(|byte| **byte == open).map(|_| 1)?;
        let inside = self.text[at + 1..].iter().position(|&byte| {
            self.steps += 1;
            depth += if byte == close { -1 } else { i64::from(byte == open) };
            depth == 0
        });
        Some(at + inside? + 2)
    }

    fn takes(&self, at: usize, item: &[u8]) -> bool {
        self.text.get(at).is_some_and(|byte| accepts(item, *byte))
    }
}

/// Splits off the character, class or set that `pattern` starts with.
fn split_item(pattern: &[u8]) -> Option<(&[u8], &[u8])> {
    let width = |at: usize| pattern.get(at).map(|byte| 1 + usize::from(*byte == b'%'));
    if pattern.first() != Some(&b'[') {
        return pattern.split_at_checked(width(0)?);
    }
    let mut at = 1 + usize::from(pattern.get(1) == Some(&b'^'));
    loop {
        at += width(at)?;
        if pattern.get(at) == Some(&b']') {
            return pattern.split_at_checked(at + 1);
        }
    }
}

fn accepts(item: &[u8], byte: u8) -> bool {
    match item {
        [b'.'] => true,
        [b'[', b'^', set @ .., b']'] => !in_set(set, byte),
        [b'[', set @ .., b']'] => in_set(set, byte),
        single => in_set(single, byte),
    }
}

fn in_set(mut set: &[u8], byte: u8) -> bool {
    loop {
        let found;
        (found, set) = match set {
            [] => return false,
            [b'%', class, rest @ ..] => (in_class(*class, byte), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if found {
            return true;
        }
    }
}

fn in_class(class: u8, byte: u8) -> bool {
    let is_member = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return class == byte,
    };
    is_member != class.is_ascii_uppercase()
}
