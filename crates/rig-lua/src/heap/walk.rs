//! Going through all that some values lead to, in an order that is the same in any Lua state.

use std::mem;

use hashbrown::HashMap;
use mlua::{Function, Lua, Table, Value};

use super::{
    Heap, Object,
    fixed::Kind,
    image::{Atom, Image, Key, Node, Root},
    inspect::{Address, Item, MOST_OBJECTS, address, entries, is_scripts_own},
};
use crate::sandbox::declared_globals;

impl Heap {
    pub(super) fn address(&self, object: &Object) -> mlua::Result<Address> {
        match object {
            Object::Value(value) => Ok(address(value)),
            Object::Cell(function, index) => self.inspector.cell_address(function, *index),
        }
    }

    pub(super) fn walk<'a>(
        &'a mut self,
        lua: &'a Lua,
        roots: &[(Root, Value)],
        pinned: &[Object],
    ) -> mlua::Result<Option<Walk<'a>>> {
        let mut walk = Walk {
            lua,
            heap: self,
            image: Image::default(),
            objects: Vec::new(),
            numbers: HashMap::new(),
            texts: HashMap::new(),
            retained: Vec::new(),
            keyed: Vec::new(),
            is_guessed: false,
            takes_large: true,
        };
        Ok(walk.all(roots, pinned)?.then_some(walk))
    }
}

pub(super) struct Walk<'a> {
    lua: &'a Lua,
    heap: &'a mut Heap,
    pub image: Image,
    /// Those that have a number. Any that has no node yet is still to be looked into.
    pub objects: Vec<Object>,
    pub numbers: HashMap<Address, u32>,
    texts: HashMap<Vec<u8>, u32>,
    pub retained: Vec<(u32, Value)>,
    /// Entries whose keys are objects, by their table's number. They wait until those have numbers.
    keyed: Vec<(usize, Value, Item)>,
    /// Some such keys had nothing else leading to them, and were ordered by their looks.
    pub is_guessed: bool,
    /// The file's large tables are copied for the roots, and not for its variables.
    takes_large: bool,
}

impl Walk<'_> {
    /// Returns whether there was room for everything.
    fn all(&mut self, roots: &[(Root, Value)], pinned: &[Object]) -> mlua::Result<bool> {
        for object in pinned {
            self.number(self.heap.address(object)?, object.clone());
        }
        roots.iter().for_each(|(root, value)| self.root(root.clone(), value.clone()));
        if !self.look_into_all()? {
            return Ok(false);
        }

        self.takes_large = false;
        if !self.heap.fixed.modules.is_empty() {
            self.root(Root::Modules, Value::Table(self.heap.fixed.modules.clone()));
            self.heap.fixed.globals.extend(declared_globals(self.lua).into_iter().map(Into::into));
        }
        for name in self.heap.fixed.globals.clone() {
            let value = self.lua.globals().raw_get(name.as_str())?;
            self.root(Root::Global(name), value);
        }
        for number in 0..self.heap.fixed.locals.len() {
            let local = &self.heap.fixed.locals[number];
            let value = self.heap.inspector.read(&local.function, local.index)?;
            self.root(Root::Local(number as u32), value);
        }
        while self.look_into_all()? {
            if self.keyed.is_empty() {
                return Ok(true);
            }
            self.take_keyed();
        }
        Ok(false)
    }

    fn root(&mut self, root: Root, value: Value) {
        let atom = self.atom(value.into());
        self.image.roots.push((root, atom));
    }

    /// Adds the waiting entries whose keys are known by now, or failing that all of them.
    fn take_keyed(&mut self) {
        let known = |(_, key, _): &(usize, Value, Item)| {
            let number = self.numbers.get(&address(key)).map(|number| Atom::Node(*number));
            number.or_else(|| Some(Atom::Fixed(self.heap.fixed.keys.get(&address(key))?.0)))
        };
        let (mut ready, waiting): (Vec<_>, Vec<_>) =
            mem::take(&mut self.keyed).into_iter().partition(|it| known(it).is_some());
        ready.sort_by_cached_key(|entry| (entry.0, known(entry)));
        self.is_guessed |= ready.is_empty() && waiting.len() > 1;
        (ready, self.keyed) = if ready.is_empty() { (waiting, ready) } else { (ready, waiting) };
        self.takes_large = true;
        for (table, key, value) in ready {
            let entry = (self.atom(Item::Object(key)), self.atom(value));
            if let Node::Table { entries, .. } = &mut self.image.nodes[table] {
                entries.push(entry);
            }
        }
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
            (_, Some((key, Kind::Large))) if !self.takes_large => Atom::Fixed(*key),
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
            let Some(node) = node.filter(|_| self.objects.len() + self.keyed.len() < MOST_OBJECTS)
            else {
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
        let Some(mut entries) = entries(table, usize::MAX)? else {
            return Ok(None);
        };
        let (number, objects) =
            (self.image.nodes.len(), entries.partition_point(|it| !it.0.is_object_key()));
        let keyed = entries
            .drain(objects..)
            .filter_map(|(key, value)| Some((number, key.object()?, value)));
        self.keyed.extend(keyed);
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
            Some((key, Kind::Large)) => Atom::Fixed(*key),
            _ => self.atom(Item::Object(Value::Table(metatable))),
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
