//! Changing a tunable's default in the text that declares it. It is for the viewer, and is not
//! public API.

use std::{iter, ops::Range, path::PathBuf, sync::Arc};

use tree_sitter::Node;

pub use crate::sandbox::Texts;
use crate::{
    Error, Tunable,
    error::Result,
    locate::{parse, parts},
};

/// One file, as it was loaded and as it is to be.
#[derive(Debug)]
pub struct Rewrite {
    /// As the policy named it.
    pub path: PathBuf,
    /// What it held.
    pub before: Arc<[u8]>,
    /// The same, but for the numbers.
    pub after: Vec<u8>,
}

impl Texts {
    /// Makes each tunable's `value` its default. Returns the files that this changes.
    pub fn rewrite(&self, tunables: &[Tunable]) -> Result<Vec<Rewrite>> {
        let found = tunables.iter().map(|tunable| Ok((self.find(tunable)?, tunable.value)));
        let mut edits = found.collect::<Result<Vec<_>>>()?;
        // From the end, so that no edit moves a later one.
        edits.sort_by_key(|((_, span), _)| std::cmp::Reverse(span.start));
        let rewrite = |(index, (path, before)): (usize, &(PathBuf, Arc<[u8]>))| {
            let mut after = before.to_vec();
            for ((_, span), value) in edits.iter().filter(|((file, _), _)| *file == index) {
                after.splice(span.clone(), (value + 0.0).to_string().into_bytes());
            }
            (*after != **before).then(|| Rewrite {
                path: path.clone(),
                before: before.clone(),
                after,
            })
        };
        Ok(self.files.iter().enumerate().filter_map(rewrite).collect())
    }

    /// Which file has the tunable's default, and where.
    fn find(&self, tunable: &Tunable) -> Result<(usize, Range<usize>)> {
        let (name, (file, line)) = (&tunable.name, tunable.place.clone().unwrap_or_default());
        let index = self.files.iter().position(|(path, _)| path.as_os_str() == file.as_str());
        let found =
            index.and_then(|index| Some((index, literal(&self.files[index].1, line, name)?)));
        found.ok_or_else(|| {
            let problem = format!(
                "tunable {name:?} is not written with a plain name and number, as in \
                 rig.tunable({name:?}, {}); change it by hand",
                tunable.value
            );
            Error::new(problem).or_in(&file, Some(line))
        })
    }
}

/// The bytes of the number in the one call on `line` that starts `("name", NUMBER`.
fn literal(text: &[u8], line: usize, name: &str) -> Option<Range<usize>> {
    // Only strings, comments and a byte order mark can hold more than ASCII. Nothing moves.
    let plain = |(at, byte): (usize, &u8)| match byte {
        b'\r' if text.get(at + 1) != Some(&b'\n') => b'\n',
        0x80.. => b' ',
        _ => *byte,
    };
    let tree = parse(&text.iter().enumerate().map(plain).collect::<Vec<_>>())?;
    let is_on_line =
        |node: &Node| (node.start_position().row..=node.end_position().row).contains(&(line - 1));
    let mut pending = vec![tree.root_node()];
    let nodes = iter::from_fn(|| {
        pending.pop().inspect(|node| pending.extend(parts(*node).into_iter().filter(is_on_line)))
    });
    let default = |call: Node| {
        let [first, second, ..] = parts(call.child_by_field_name("arguments")?)[..] else {
            return None;
        };
        let content = first.child_by_field_name("content")?.byte_range();
        let within = first.byte_range();
        // The parser leaves the spaces that stand for other letters out of a string's start.
        let is_named = [content, within.start + 1..within.end - 1]
            .into_iter()
            .any(|span| text[span] == *name.as_bytes());
        (is_named && is_number(second)).then(|| second.byte_range())
    };
    let [only] = &nodes.filter_map(default).collect::<Vec<_>>()[..] else { return None };
    Some(only.clone())
}

fn is_number(node: Node) -> bool {
    let kinds: Vec<_> = node.children(&mut node.walk()).map(|part| part.kind()).collect();
    node.kind() == "number" || kinds == ["-", "number"]
}
