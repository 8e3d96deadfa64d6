//! A graph of Lua values, as plain data. Saved rigs hold these, so a field may only be added, with
//! a default.

use std::{collections::VecDeque, fmt, sync::Arc};

use rig_core::Name;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::code::Code;

/// Stands for something that existed when the file had loaded. It is a hash of the way there.
pub(super) type Key = u64;

/// A longer string is a node, so that it is held only once.
pub(super) const SHORT_TEXT: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Atom {
    Nil,
    Bool(bool),
    Integer(i64),
    /// The bits of a float.
    Float(u64),
    Text(SmallVec<[u8; SHORT_TEXT]>),
    Node(u32),
    /// Something whose contents are not in the image.
    Fixed(Key),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Node {
    Text(Vec<u8>),
    Table {
        fixed: Option<Key>,
        entries: Vec<(Atom, Atom)>,
        metatable: Atom,
        has_methods: bool,
    },
    /// It has no code if it is not in the file, as when `load` made it.
    Function {
        code: Option<Arc<Code>>,
        cells: Vec<Atom>,
    },
    /// A variable that functions have captured.
    Cell(Atom),
    /// A function that Rig can make again.
    Labelled(Name),
    /// A coroutine, an iterator or anything else that cannot be looked into.
    Opaque {
        fixed: Option<Key>,
        resumes: u64,
    },
}

/// Where the script's values are reached from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Root {
    State,
    /// One of the functions of a zone that was added, or with none, of `cam:set`.
    Callback {
        zone: Option<Name>,
        slot: usize,
        path: Name,
    },
    /// What a sequence is to start with.
    Data,
    /// What a sequence is waiting until.
    Condition,
    /// The modules that were first required in play.
    Modules,
    Global(Name),
    /// One of the file's locals, which is numbered as `Fixed` has them.
    Local(u32),
    /// The `data` of a zone that was added.
    ZoneData(Name),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Image {
    pub(super) roots: Vec<(Root, Atom)>,
    pub(super) nodes: Vec<Node>,
    /// How many values it holds.
    pub size: usize,
}

impl Image {
    pub(crate) fn roots(&self) -> impl Iterator<Item = &Root> {
        self.roots.iter().map(|(root, _)| root)
    }

    pub(super) fn node(&self, atom: &Atom) -> Option<(u32, &Node)> {
        let Atom::Node(number) = *atom else { return None };
        Some((number, self.nodes.get(number as usize)?))
    }

    /// For each node that a root leads to, the shortest way there, as a script would write it.
    pub(super) fn paths(&self, name: impl Fn(&Root) -> String) -> Vec<Option<String>> {
        /// A chain of tables can be as long as memory.
        const LONGEST: usize = 100;

        let mut paths = vec![None; self.nodes.len()];
        let mut queue: VecDeque<_> =
            self.roots.iter().map(|(root, atom)| (atom, name(root))).collect();
        while let Some((atom, path)) = queue.pop_front() {
            let Some((number, node)) = self.node(atom).filter(|it| paths[it.0 as usize].is_none())
            else {
                continue;
            };
            let below =
                |key| if path.len() < LONGEST { format!("{path}{key}") } else { path.clone() };
            match node {
                Node::Table { entries, metatable, .. } => {
                    let both = entries.iter().flat_map(|(key, value)| [(key, key), (key, value)]);
                    let children = both.filter(|(_, child)| matches!(child, Atom::Node(_)));
                    queue.extend(children.map(|(key, child)| (child, below(key))));
                    queue.push_back((metatable, path.clone()));
                }
                Node::Function { cells, .. } => {
                    queue.extend(cells.iter().map(|it| (it, path.clone())))
                }
                Node::Cell(value) => queue.push_back((value, path.clone())),
                _ => {}
            }
            paths[number as usize] = Some(path);
        }
        paths
    }
}

/// As the key of a table.
impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, ".{}", String::from_utf8_lossy(text)),
            Self::Integer(index) => write!(f, "[{index}]"),
            _ => f.write_str("[...]"),
        }
    }
}
