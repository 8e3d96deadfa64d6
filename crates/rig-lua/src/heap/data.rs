//! From an image to its data alone, as a reload carries `cam.state` over.

use hashbrown::HashMap;
use mlua::{Lua, Table, Value};

use super::{
    Heap,
    image::{Atom, Image, Node, Root},
    restore::{fill, plain},
};

impl Heap {
    /// The data that `root` leads to, for a file other than the one that it came from. Whatever is
    /// that file's code or needs it is left out. If it is a table, `into` becomes that table.
    pub(crate) fn data(
        &self,
        lua: &Lua,
        image: &Image,
        root: &Root,
        into: Option<Table>,
    ) -> mlua::Result<Value> {
        let Some((_, top)) = image.roots.iter().find(|(own, _)| own == root) else {
            return Ok(Value::Nil);
        };
        let mut copier =
            Copier { lua, heap: self, image, copies: HashMap::new(), unfilled: Vec::new() };
        if let (Some((number, Node::Table { entries, .. })), Some(table)) = (image.node(top), into)
        {
            copier.copies.insert(number, Value::Table(table.clone()));
            copier.unfilled.push((table, entries));
        }
        let copy = copier.value(top)?;
        // A list of work, since a long chain of tables would overflow the stack.
        while let Some((table, entries)) = copier.unfilled.pop() {
            fill(&table, entries, |atom| copier.value(atom))?;
        }
        Ok(copy)
    }
}

struct Copier<'a> {
    lua: &'a Lua,
    heap: &'a Heap,
    image: &'a Image,
    copies: HashMap<u32, Value>,
    unfilled: Vec<(Table, &'a [(Atom, Atom)])>,
}

impl Copier<'_> {
    fn value(&mut self, atom: &Atom) -> mlua::Result<Value> {
        let Some((number, node)) = self.image.node(atom) else { return plain(self.lua, atom) };
        if let Some(copy) = self.copies.get(&number) {
            return Ok(copy.clone());
        }
        let copy = match node {
            Node::Text(text) => Value::String(self.lua.create_string(text)?),
            Node::Labelled(label) => Value::Function((self.heap.labels.make)(self.lua, label)?),
            // Without its class an object would fail on every use, and
            // `state.x = state.x or Class.new()` would never mend it.
            Node::Table { entries, has_methods: false, .. } => {
                let table = self.lua.create_table()?;
                self.unfilled.push((table.clone(), entries));
                Value::Table(table)
            }
            _ => Value::Nil,
        };
        self.copies.insert(number, copy.clone());
        Ok(copy)
    }
}
