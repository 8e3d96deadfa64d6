//! From Lua's values to an image.

use std::sync::Arc;

use hashbrown::HashMap;
use mlua::{Function, Lua, Table, Value};

use super::{
    Heap, Object,
    fixed::Kind,
    image::{Atom, Image, Key, Node, Root},
    inspect::{Address, Item, MOST_OBJECTS, address, entries, is_scripts_own},
};
use crate::sandbox::declared_globals;

/// An image, and each of its nodes as it is in Lua.
pub(crate) type Captured = (Arc<Image>, Vec<Object>);

impl Heap {
    /// Copies what the `roots` and the file's variables lead to, unless that is too many objects.
    /// The `pinned` objects come first, in their order, whether or not anything leads to them.
    pub(crate) fn capture(
        &mut self,
        lua: &Lua,
        roots: Vec<(Root, Value)>,
        pinned: &[Object],
    ) -> mlua::Result<Option<Captured>> {
        let mut walk = Walk {
            lua,
            heap: self,
            image: Image::default(),
            objects: Vec::new(),
            numbers: HashMap::new(),
            texts: HashMap::new(),
            retained: Vec::new(),
        };
        if !walk.all(roots, pinned)? {
            return Ok(None);
        }
        let Walk { image, objects, retained, .. } = walk;
        let same = |last: &&Arc<Image>| ***last == image && self.retained_for(last) == retained;
        if let Some(last) = self.last.as_ref().filter(same) {
            return Ok(Some((last.clone(), objects)));
        }
        let image = self.last.insert(Arc::new(image)).clone();
        self.retained.retain(|(owner, _)| owner.strong_count() > 0);
        if !retained.is_empty() {
            self.retained.push((Arc::downgrade(&image), retained));
        }
        Ok(Some((image, objects)))
    }
}

struct Walk<'a> {
    lua: &'a Lua,
    heap: &'a mut Heap,
    image: Image,
    /// Those that have a number. Any that has no node yet is still to be looked into.
    objects: Vec<Object>,
    numbers: HashMap<Address, u32>,
    texts: HashMap<Vec<u8>, u32>,
    retained: Vec<(u32, Value)>,
}

impl Walk<'_> {
    /// Returns whether there was room for everything.
    fn all(&mut self, roots: Vec<(Root, Value)>, pinned: &[Object]) -> mlua::Result<bool> {
        for object in pinned {
            let at = match object {
                Object::Value(value) => address(value),
                Object::Cell(function, index) => {
                    self.heap.inspector.cell_address(function, *index)?
                }
            };
            self.number(at, object.clone());
        }
        for (root, value) in roots {
            let atom = self.atom(value.into());
            self.image.roots.push((root, atom));
        }
        if !self.look_into_all()? {
            return Ok(false);
        }

        if !self.heap.fixed.modules.is_empty() {
            self.variable(Root::Modules, Value::Table(self.heap.fixed.modules.clone()));
            self.heap.fixed.globals.extend(declared_globals(self.lua).into_iter().map(Into::into));
        }
        for name in self.heap.fixed.globals.clone() {
            let value = self.lua.globals().raw_get(name.as_str())?;
            self.variable(Root::Global(name), value);
        }
        for number in 0..self.heap.fixed.locals.len() {
            let local = &self.heap.fixed.locals[number];
            let value = self.heap.inspector.read(&local.function, local.index)?;
            self.variable(Root::Local(number as u32), value);
        }
        self.look_into_all()
    }

    fn variable(&mut self, root: Root, value: Value) {
        let atom = match self.heap.fixed.keys.get(&address(&value)) {
            Some((key, Kind::Large)) => Atom::Fixed(*key),
            _ => self.atom(value.into()),
        };
        self.image.roots.push((root, atom));
    }

    fn number(&mut self, at: Address, object: Object) -> Atom {
        Atom::Node(*self.numbers.entry(at).or_insert_with(|| {
            self.objects.push(object);
            self.objects.len() as u32 - 1
        }))
    }

    fn atom(&mut self, item: Item) -> Atom {
        self.image.size += 1;
        let value = match item {
            Item::Plain(atom) => return atom,
            Item::Object(value) => value,
        };
        let at = address(&value);
        match (&value, self.heap.fixed.keys.get(&at)) {
            (_, Some((key, Kind::Constant))) => Atom::Fixed(*key),
            // Whether two equal strings are one object must not show in the numbers.
            (Value::String(text), _) if !self.numbers.contains_key(&at) => {
                let next = self.objects.len() as u32;
                let number = *self.texts.entry(text.as_bytes().to_vec()).or_insert(next);
                if number == next {
                    return self.number(at, Object::Value(value));
                }
                Atom::Node(number)
            }
            _ => self.number(at, Object::Value(value)),
        }
    }

    fn look_into_all(&mut self) -> mlua::Result<bool> {
        while let Some(object) = self.objects.get(self.image.nodes.len()).cloned() {
            let node = match object {
                Object::Cell(function, index) => {
                    Some(Node::Cell(self.atom(self.heap.inspector.read(&function, index)?.into())))
                }
                Object::Value(value) => self.node(value)?,
            };
            let Some(node) = node.filter(|_| self.objects.len() < MOST_OBJECTS) else {
                return Ok(false);
            };
            self.image.nodes.push(node);
        }
        Ok(true)
    }

    fn node(&mut self, value: Value) -> mlua::Result<Option<Node>> {
        let fixed = self.heap.fixed.keys.get(&address(&value)).map(|(key, _)| *key);
        let node = match &value {
            Value::String(text) => {
                self.image.size += text.as_bytes().len() / size_of::<Atom>();
                return Ok(Some(Node::Text(text.as_bytes().to_vec())));
            }
            Value::Table(table) => return self.table(table, fixed),
            Value::Function(function) if is_scripts_own(function) => self.function(function)?,
            Value::Function(function)
                if let Some(label) = (self.heap.labels.of)(self.lua, function)? =>
            {
                return Ok(Some(Node::Labelled(label)));
            }
            _ => Node::Opaque { fixed, resumes: self.heap.inspector.resumes(&value)?.unwrap_or(0) },
        };
        if matches!(node, Node::Function { code: None, .. } | Node::Opaque { fixed: None, .. }) {
            self.retained.push((self.image.nodes.len() as u32, value));
        }
        Ok(Some(node))
    }

    fn table(&mut self, table: &Table, fixed: Option<Key>) -> mlua::Result<Option<Node>> {
        let Some(entries) = entries(table, usize::MAX)? else {
            return Ok(None);
        };
        let entries = entries.into_iter();
        let entries = entries.map(|(key, value)| (self.atom(key), self.atom(value))).collect();
        let Some(metatable) = table.metatable() else {
            return Ok(Some(Node::Table {
                fixed,
                entries,
                metatable: Atom::Nil,
                has_methods: false,
            }));
        };
        let class = metatable.raw_get::<Value>("__index")?;
        let members = class.as_table().into_iter().flat_map(Table::pairs::<Value, Value>);
        let has_methods = { members }.flatten().any(|(_, member)| member.is_function());
        let metatable = match self.heap.fixed.keys.get(&metatable.to_pointer().addr()) {
            Some((key, _)) => Atom::Fixed(*key),
            None => self.atom(Item::Object(Value::Table(metatable))),
        };
        Ok(Some(Node::Table { fixed, entries, metatable, has_methods }))
    }

    fn function(&mut self, function: &Function) -> mlua::Result<Node> {
        let upvalues = self.heap.inspector.upvalues(function)?;
        let cells = upvalues.iter().zip(1..).map(|(upvalue, index)| {
            match self.heap.fixed.keys.get(&upvalue.address) {
                Some((key, _)) => Atom::Fixed(*key),
                None => self.number(upvalue.address, Object::Cell(function.clone(), index)),
            }
        });
        let cells = cells.collect();
        Ok(Node::Function { code: self.heap.codes.of(self.lua, function, &upvalues)?, cells })
    }
}
