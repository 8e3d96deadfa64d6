//! From an image back to Lua's values.

use std::sync::Arc;

use mlua::{Function, Lua, Table, Value};

use super::{
    Heap, Object,
    image::{Atom, Image, Node, Root},
};

/// Something that could not be put back as it was.
pub(crate) enum Flaw {
    /// It is not data, and this Lua state never had it.
    Dropped(String),
    /// A coroutine has moved on since.
    Resumed(String),
}

#[derive(Default)]
pub(crate) struct Restored {
    /// Those that are not the file's variables, which have been set already.
    pub roots: Vec<(Root, Value)>,
    pub flaws: Vec<Flaw>,
}

pub(super) fn plain(lua: &Lua, atom: &Atom) -> mlua::Result<Value> {
    Ok(match atom {
        Atom::Bool(flag) => Value::Boolean(*flag),
        Atom::Integer(number) => Value::Integer(*number),
        Atom::Float(bits) => Value::Number(f64::from_bits(*bits)),
        Atom::Text(text) => Value::String(lua.create_string(text)?),
        Atom::Nil | Atom::Node(_) | Atom::Fixed(_) => Value::Nil,
    })
}

pub(super) fn fill(
    table: &Table,
    entries: &[(Atom, Atom)],
    mut value: impl FnMut(&Atom) -> mlua::Result<Value>,
) -> mlua::Result<()> {
    table.clear()?;
    entries.iter().try_for_each(|(key, item)| match value(key)? {
        Value::Nil => Ok(()),
        key => table.raw_set(key, value(item)?),
    })
}

impl Heap {
    /// Makes the script's values those of an image of this same file. The file's own tables and the
    /// `pinned` objects, which are the image's first, are changed in place. The rest are made anew.
    pub(crate) fn restore(
        &mut self,
        lua: &Lua,
        image: &Arc<Image>,
        pinned: &[Object],
    ) -> mlua::Result<Restored> {
        let objects = self.make_objects(lua, image, pinned)?;
        let value = |atom: &Atom| {
            let object = match atom {
                Atom::Node(number) => objects.get(*number as usize).and_then(Option::as_ref),
                Atom::Fixed(key) => self.fixed.objects.get(key),
                _ => return plain(lua, atom),
            };
            Ok(if let Some(Object::Value(value)) = object { value.clone() } else { Value::Nil })
        };
        let mut flawed = Vec::new();
        for (number, (node, object)) in image.nodes.iter().zip(&objects).enumerate() {
            match (node, object) {
                (
                    Node::Table { entries, metatable, .. },
                    Some(Object::Value(Value::Table(table))),
                ) => {
                    fill(table, entries, value)?;
                    table.set_metatable(value(metatable)?.as_table().cloned())?;
                }
                (Node::Cell(held), Some(Object::Cell(function, index))) => {
                    self.inspector.write(function, *index, value(held)?)?;
                }
                (Node::Opaque { resumes, .. }, Some(Object::Value(object)))
                    if self.inspector.resumes(object)?.unwrap_or(0) != *resumes =>
                {
                    flawed.push((number, Flaw::Resumed as fn(_) -> _));
                }
                (Node::Function { .. } | Node::Opaque { .. }, None) => {
                    flawed.push((number, Flaw::Dropped))
                }
                _ => {}
            }
        }

        let mut restored = Restored::default();
        if !image.roots().any(|root| *root == Root::Modules) {
            self.fixed.modules.clear()?;
        }
        for (root, atom) in &image.roots {
            match root {
                Root::Global(name) => {
                    lua.globals().raw_set(name.as_str(), value(atom)?)?;
                }
                Root::Local(number) => {
                    let Some(local) = self.fixed.locals.get(*number as usize) else { continue };
                    self.inspector.write(&local.function, local.index, value(atom)?)?;
                }
                Root::Modules => {}
                _ => restored.roots.push((root.clone(), value(atom)?)),
            }
        }
        if !flawed.is_empty() {
            let paths = image.paths(|root| self.name(root));
            let named = |(number, flaw): (usize, fn(_) -> _)| paths[number].clone().map(flaw);
            restored.flaws.extend(flawed.into_iter().filter_map(named));
        }
        self.last = Some(image.clone());
        Ok(restored)
    }

    fn name(&self, root: &Root) -> String {
        match root {
            Root::State => "cam.state".into(),
            Root::Callback { zone: Some(zone), path, .. } => {
                format!("the {} of zone {zone:?}", path.rsplit('.').next().unwrap_or(""))
            }
            Root::Callback { path, .. } => path.to_string(),
            Root::Data => "the sequence's data".into(),
            Root::ZoneData(zone) => format!("cam:zone_data({:?})", zone.as_str()),
            Root::Condition => "the condition of cam:wait_until".into(),
            Root::Modules => "require".into(),
            Root::Global(name) => name.to_string(),
            Root::Local(number) => {
                self.fixed.locals.get(*number as usize).map_or("", |local| &local.name).into()
            }
        }
    }

    /// An object for each node, still empty. Functions share their variables as the image says.
    fn make_objects(
        &mut self,
        lua: &Lua,
        image: &Arc<Image>,
        pinned: &[Object],
    ) -> mlua::Result<Vec<Option<Object>>> {
        let mut objects: Vec<_> = pinned.iter().cloned().map(Some).collect();
        objects.resize(image.nodes.len(), None);
        for (number, value) in self.retained_for(image) {
            objects[*number as usize].get_or_insert_with(|| Object::Value(value.clone()));
        }
        // The variables of functions that exist already are the ones for new functions to share.
        let functions = || {
            image.nodes.iter().enumerate().filter_map(|(number, node)| match node {
                Node::Function { cells, .. } => Some((number, cells)),
                _ => None,
            })
        };
        let (old, new): (Vec<_>, Vec<_>) = functions().partition(|it| objects[it.0].is_some());

        for (node, object) in image.nodes.iter().zip(&mut objects).filter(|it| it.1.is_none()) {
            let made = match node {
                Node::Table { fixed: Some(key), .. } | Node::Opaque { fixed: Some(key), .. } => {
                    *object = self.fixed.objects.get(key).cloned();
                    continue;
                }
                Node::Table { .. } => Some(Value::Table(lua.create_table()?)),
                Node::Text(text) => Some(Value::String(lua.create_string(text)?)),
                Node::Function { code: Some(code), .. } => {
                    self.codes.make(lua, code)?.map(Value::Function)
                }
                Node::Labelled(label) => Some(Value::Function((self.labels.make)(lua, label)?)),
                _ => None,
            };
            *object = made.map(Object::Value);
        }

        let marked = |is_new| move |function| (function, is_new);
        for ((number, cells), is_new) in
            old.into_iter().map(marked(false)).chain(new.into_iter().map(marked(true)))
        {
            let Some(Object::Value(Value::Function(function))) = objects[number].clone() else {
                continue;
            };
            for (cell, index) in cells.iter().zip(1..=function.info().num_upvalues) {
                let owner = match cell {
                    Atom::Fixed(key) => self.fixed.objects.get(key),
                    Atom::Node(cell) => objects.get_mut(*cell as usize).map(|owner| {
                        &*owner
                            .get_or_insert_with(|| Object::Cell(Function::clone(&function), index))
                    }),
                    _ => None,
                };
                if let (true, Some(Object::Cell(owner, place))) = (is_new, owner) {
                    self.inspector.share((&function, index), (owner, *place))?;
                }
            }
        }
        Ok(objects)
    }
}
