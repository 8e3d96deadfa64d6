//! Finds where a key was written, by following its path through tables, variables, calls and modules.
//!
//! Lua does not remember where a table was made. Where the source cannot tell either, as with a key
//! that a loop computes, the trail ends at the nearest enclosing key.

use std::{cell::Cell, ops::Range, path::Path};

use tree_sitter::Node;

use super::{
    Place, Script, line_of,
    syntax::{declared, earlier, parts},
};
use crate::Error;

/// The most expressions that one trail visits. It ends that of a function that calls itself.
const LONGEST: u32 = 200;

#[derive(Clone, Copy, PartialEq)]
enum Step<'a> {
    Key(&'a str),
    Item(usize),
    /// Into what a function returns.
    Call,
}

struct Found<'a> {
    script: &'a Script,
    node: Node<'a>,
    /// How many of the steps could not be followed.
    left: usize,
}

/// Where the key that `error` blames was written.
pub(super) fn find<'a>(error: &Error, scripts: &'a [Script]) -> Option<Place<'a>> {
    let blames_name = ["unknown key", "cannot be used"].iter().any(|start| error.says(start));
    let trail = Trail { scripts, blames_name, visited: Cell::new(0) };
    if !error.file().is_empty() {
        let (script, line) = line_of(error, scripts)?;
        return trail.in_call(script, line, error.key()?);
    }
    let main = scripts.first()?;
    match error.key() {
        Some(key) => trail.in_returned(main, key),
        None if error.says("expected the file to") => Some((main, main.unreturned()?)),
        None => None,
    }
}

struct Trail<'a> {
    scripts: &'a [Script],
    /// Whether the key itself is at fault, and not its value.
    blames_name: bool,
    visited: Cell<u32>,
}

impl<'a> Trail<'a> {
    /// The place of a key such as `shots.race.zoom` in the table that `script` returns.
    fn in_returned(&self, script: &'a Script, key: &str) -> Option<Place<'a>> {
        let value = returned(script.root()?)?;
        // A scenario may hold its policy's table.
        let within = [vec![Step::Key("policy")], steps(key)].concat();
        let found = self.follow(script, value, &within[1..]);
        let found = found.or_else(|| {
            self.follow(script, value, &within).filter(|found| found.left < within.len() - 1)
        });
        Some(found.map_or((script, value.byte_range()), Found::place))
    }

    /// The place of a key such as `cam:set: settings.zoom`, in a call that starts on `line`.
    fn in_call(&self, script: &'a Script, line: Range<usize>, key: &str) -> Option<Place<'a>> {
        let (callee, argument) = key.split_once(": ")?;
        let start = line.start + script.text[line].find(callee)?;
        let name = script.root()?.named_descendant_for_byte_range(start, start + callee.len())?;
        let arguments = name.parent()?.child_by_field_name("arguments")?;
        self.best(script, parts(arguments), steps(argument).get(1..)?).map(Found::place)
    }

    fn follow(&self, script: &'a Script, value: Node<'a>, path: &[Step]) -> Option<Found<'a>> {
        let (first, rest) = path.split_first()?;
        if self.visited.replace(self.visited.get() + 1) > LONGEST {
            return None;
        }
        let through = |field, step| {
            let found =
                self.follow(script, value.child_by_field_name(field)?, &[&[step], path].concat());
            found.filter(|found| found.left < path.len())
        };
        match value.kind() {
            "table_constructor" => {
                let (name, value) = field(script, value, *first)?;
                Some(self.enter(script, name, value, rest))
            }
            "identifier" => self.variable(script, value, path),
            "dot_index_expression" | "bracket_index_expression" => {
                through("table", index(script, value)?)
            }
            "function_definition" | "function_declaration" if *first == Step::Call => {
                self.follow(script, returned(value.child_by_field_name("body")?)?, rest)
            }
            "function_call" => {
                let arguments = parts(value.child_by_field_name("arguments")?);
                if script.text_of(value.child_by_field_name("name")?) == "require" {
                    let module = self.module(string(script, *arguments.first()?)?)?;
                    return self.follow(module, returned(module.root()?)?, path);
                }
                // `rig.policy`, and a script's own functions that merge tables, pass keys through.
                let given = self.best(script, arguments, path);
                given.into_iter().chain(through("name", Step::Call)).min_by_key(|found| found.left)
            }
            "parenthesized_expression" | "binary_expression" => {
                self.best(script, parts(value), path)
            }
            _ => None,
        }
    }

    /// Follows whichever of `values` leads furthest, and of equals the last.
    fn best(&self, script: &'a Script, values: Vec<Node<'a>>, path: &[Step]) -> Option<Found<'a>> {
        let found = values.into_iter().rev().filter_map(|value| self.follow(script, value, path));
        found.min_by_key(|found| found.left)
    }

    /// Goes on from `name = value`, or ends there.
    fn enter(
        &self,
        script: &'a Script,
        name: Node<'a>,
        value: Node<'a>,
        rest: &[Step],
    ) -> Found<'a> {
        // One number can stand for a table, as it does for all four sides.
        let is_leaf = rest.is_empty() || matches!(value.kind(), "number" | "unary_expression");
        let node = if is_leaf && !self.blames_name { value } else { name };
        self.follow(script, value, rest).unwrap_or(Found { script, node, left: rest.len() })
    }

    /// Follows the last assignment to the variable, or to a part of it that `path` goes through.
    fn variable(&self, script: &'a Script, name: Node<'a>, path: &[Step]) -> Option<Found<'a>> {
        let variable = script.text_of(name);
        let whole = [&[Step::Key(variable)], path].concat();
        for statement in earlier(name) {
            for (target, value) in assignments(statement) {
                let written = target_path(script, target);
                if let Some(rest) = written.and_then(|written| whole.strip_prefix(&written[..])) {
                    let found = self.enter(script, target, value, rest);
                    return Some(found).filter(|found| found.left < path.len());
                }
            }
            let is_parameter = statement.kind() == "parameters"
                && declared(statement).iter().any(|name| script.text_of(*name) == variable);
            if is_parameter {
                break;
            }
        }
        None
    }

    fn module(&self, name: &str) -> Option<&'a Script> {
        let stem = name.replace(['.', '\\'], "/");
        let files = [format!("{stem}.lua"), format!("{stem}/init.lua")];
        let is_it =
            |script: &&Script| files.iter().any(|file| Path::new(&script.name).ends_with(file));
        self.scripts.iter().skip(1).filter(is_it).min_by_key(|script| script.name.len())
    }
}

impl<'a> Found<'a> {
    fn place(self) -> Place<'a> {
        (self.script, self.node.byte_range())
    }
}

fn steps(key: &str) -> Vec<Step<'_>> {
    let item = |part: &str| part.strip_suffix(']')?.parse().ok().map(Step::Item);
    key.split(['.', '[']).map(|part| item(part).unwrap_or(Step::Key(part))).collect()
}

/// The first value that a file or a function's body ends by returning.
fn returned(block: Node) -> Option<Node> {
    let last = parts(block).pop().filter(|last| last.kind() == "return_statement")?;
    parts(*parts(last).first()?).first().copied()
}

/// The name and value of the field that `step` leads to. Of two with one key, Lua keeps the last.
fn field<'a>(script: &Script, table: Node<'a>, step: Step) -> Option<(Node<'a>, Node<'a>)> {
    let (mut items, mut found) = (0, None);
    for field in parts(table) {
        let (name, value) =
            (field.child_by_field_name("name"), field.child_by_field_name("value")?);
        items += usize::from(name.is_none());
        let own = match name {
            None => Some(Step::Item(items)),
            Some(name) if name.start_byte() == field.start_byte() => {
                Some(Step::Key(script.text_of(name)))
            }
            Some(name) => literal(script, name),
        };
        if own == Some(step) {
            found = Some((name.unwrap_or(value), value));
        }
    }
    found
}

/// Each target of a statement, with its value.
fn assignments(statement: Node) -> Vec<(Node, Node)> {
    let values = |list| parts(list).into_iter().filter(|part: &Node| part.kind() != "attribute");
    match (statement.kind(), &parts(statement)[..]) {
        ("variable_declaration", [inner]) => assignments(*inner),
        ("assignment_statement", [targets, given]) => {
            values(*targets).zip(values(*given)).collect()
        }
        ("function_declaration", [name, ..]) => vec![(*name, statement)],
        _ => Vec::new(),
    }
}

/// The steps of a target such as `shots.race`, from its variable on.
fn target_path<'a>(script: &'a Script, mut target: Node) -> Option<Vec<Step<'a>>> {
    let mut path = Vec::new();
    while let Some(table) = target.child_by_field_name("table") {
        path.push(index(script, target)?);
        target = table;
    }
    path.push(Step::Key(script.text_of(target)));
    path.reverse();
    Some(path)
}

/// The step that `a.b` or `a[1]` takes.
fn index<'a>(script: &'a Script, expression: Node) -> Option<Step<'a>> {
    let field = expression.child_by_field_name("field")?;
    match expression.kind() {
        "dot_index_expression" => Some(Step::Key(script.text_of(field))),
        _ => literal(script, field),
    }
}

fn literal<'a>(script: &'a Script, key: Node) -> Option<Step<'a>> {
    string(script, key).map(Step::Key).or_else(|| script.text_of(key).parse().ok().map(Step::Item))
}

fn string<'a>(script: &'a Script, node: Node) -> Option<&'a str> {
    node.child_by_field_name("content").map(|content| script.text_of(content))
}
