//! A Lua file's syntax tree, which is made only once an error needs it.

use std::{iter::successors, ops::Range};

use tree_sitter::{Node, Parser, Tree};

use super::Script;

impl Script {
    pub(super) fn root(&self) -> Option<Node<'_>> {
        self.tree.get_or_init(|| parse(self.text.as_bytes())).as_ref().map(Tree::root_node)
    }

    pub(super) fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or("")
    }

    /// The last statement, which is where a `return` belongs.
    pub(super) fn unreturned(&self) -> Option<Range<usize>> {
        parts(self.root()?).last().map(Node::byte_range)
    }

    /// The locals and parameters that code on a line can see.
    pub(crate) fn locals(&self, line: usize) -> Vec<&str> {
        let last = |line: Range<usize>| {
            let end = line.start + self.text[line].trim_end().len();
            self.root()?.descendant_for_byte_range(end.saturating_sub(1), end)
        };
        let earlier = self.line(line).and_then(last).map(earlier).unwrap_or_default();
        earlier.into_iter().flat_map(declared).map(|name| self.text_of(name)).collect()
    }
}

pub(crate) fn parse(text: &[u8]) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_lua::LANGUAGE.into()).ok()?;
    parser.parse(text, None)
}

/// A node's children, without punctuation and comments.
pub(crate) fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|part| !part.is_extra()).collect()
}

/// What comes before `node` in each construct around it, nearest first.
pub(super) fn earlier(node: Node) -> Vec<Node> {
    let around = successors(node.parent(), Node::parent);
    let before = |part: &Node| part.end_byte() <= node.start_byte();
    around.flat_map(|parent| parts(parent).into_iter().rev()).filter(before).collect()
}

/// The names that a statement, or the head of a function or a loop, brings into scope.
pub(super) fn declared(node: Node) -> Vec<Node> {
    match node.kind() {
        "parameters" | "variable_list" => parts(node),
        "function_declaration" | "for_numeric_clause" => {
            node.child_by_field_name("name").into_iter().collect()
        }
        "variable_declaration" | "for_generic_clause" => {
            let inner = node.named_child(0);
            let names = inner.filter(|inner| inner.kind() == "variable_list");
            names.or_else(|| inner?.named_child(0)).map(parts).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}
