//! From Lua's values to an image.

use std::sync::Arc;

use mlua::{Lua, Thread, Value};

use super::{
    Heap, Object,
    image::{Image, Root},
    walk::Walk,
};

impl Heap {
    /// Copies what the `roots` and the file's variables lead to, unless that is too many objects.
    /// The `pinned` objects come first, in their order, whether or not anything leads to them.
    pub(crate) fn capture(
        &mut self,
        lua: &Lua,
        roots: &[(Root, Value)],
        pinned: &[Object],
    ) -> mlua::Result<Option<Arc<Image>>> {
        let Some(Walk { image, retained, .. }) = self.walk(lua, roots, pinned)? else {
            return Ok(None);
        };
        let same = |last: &&Arc<Image>| ***last == image && self.retained_for(last) == retained;
        if let Some(last) = self.last.as_ref().filter(same) {
            return Ok(Some(last.clone()));
        }
        let image = self.last.insert(Arc::new(image)).clone();
        self.retained.retain(|(owner, _)| owner.strong_count() > 0);
        if !retained.is_empty() {
            self.retained.push((Arc::downgrade(&image), retained));
        }
        Ok(Some(image))
    }

    /// The objects made in play that the `roots` and the file's variables lead to. Their order is the
    /// same whenever the `sequence` has been run to this point, as far as it can tell them apart.
    pub(crate) fn pin(
        &mut self,
        lua: &Lua,
        roots: &[(Root, Value)],
        sequence: &Thread,
    ) -> mlua::Result<Option<Vec<Object>>> {
        let Some(Walk { objects, numbers, is_guessed, .. }) = self.walk(lua, roots, &[])? else {
            return Ok(None);
        };
        let mut objects = Some(objects);
        if is_guessed {
            let held = self.inspector.stack(sequence)?.into_iter().map(|value| (Root::Data, value));
            let roots: Vec<_> = roots.iter().cloned().chain(held).collect();
            objects = self.walk(lua, &roots, &[])?.map(|walk| walk.objects);
        }
        let needs_pin = |object: &Object| {
            let is_text = matches!(object, Object::Value(Value::String(_)));
            let at = self.address(object).unwrap_or_default();
            !is_text && numbers.contains_key(&at) && !self.fixed.keys.contains_key(&at)
        };
        Ok(objects.map(|objects| objects.into_iter().filter(needs_pin).collect()))
    }
}
