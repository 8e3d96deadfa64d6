//! A frame as a Lua table. Its values are packed here, and `snapshot.lua` unpacks those that are read.

use mlua::{Function, Lua, Value};
use rig_core::{Id, Name, View};
use rig_lua::host;

use super::keys;
use crate::Frame;

/// The function of `snapshot.lua`. It lives in the Lua state.
struct Maker(Function);

/// Makes ready for [`of`], before the scenario's own code can change any global.
pub(crate) fn install(lua: &Lua) -> mlua::Result<()> {
    let strict = host::strict(lua, "frame", keys::FRAME)?;
    let make = host::own_code(lua, include_str!("snapshot.lua"))?.call((keys::FRAME, strict))?;
    lua.set_app_data(Maker(make));
    Ok(())
}

pub(crate) fn of(lua: &Lua, frame: &Frame) -> mlua::Result<Value> {
    // A header says where each value starts and where the last ends, counting from 1.
    let mut pack = Pack { frame, bytes: Vec::with_capacity(512) };
    pack.bytes.resize(4 * (keys::FRAME.len() + 1), 0);
    for (index, key) in keys::FRAME.iter().enumerate() {
        pack.mark(index);
        pack.value(key);
    }
    pack.mark(keys::FRAME.len());
    let make = lua.app_data_ref::<Maker>().expect("the maker was installed");
    make.0.call(lua.create_string(pack.bytes)?)
}

/// Writes what Lua's `string.unpack` reads.
struct Pack<'a> {
    frame: &'a Frame<'a>,
    bytes: Vec<u8>,
}

impl Pack<'_> {
    fn mark(&mut self, index: usize) {
        let next = self.bytes.len() as u32 + 1;
        self.bytes[4 * index..][..4].copy_from_slice(&next.to_ne_bytes());
    }

    /// Nil takes no bytes.
    fn value(&mut self, key: &str) {
        let (frame, rig) = (self.frame, self.frame.rig());
        match key {
            "time" => self.double(frame.time()),
            "view" => self.view(frame.view()),
            "goal" => self.view(frame.explanation.goal),
            "shot" => self.text(rig.shot()),
            "zone" => rig.zone().into_iter().for_each(|zone| self.text(zone)),
            "sequence" => rig.sequence().into_iter().for_each(|name| self.text(name)),
            "limit" => frame.limit().into_iter().for_each(|it| self.text(&it.to_string())),
            "bars" => self.double(rig.overlay().bars.into()),
            "fade" => self.double(rig.overlay().fade.into()),
            "panes" => self.panes(),
            "subjects" => self.subjects(),
            "events" => self.events(),
            _ => unreachable!("{key} is not a key of a frame"),
        }
    }

    fn view(&mut self, view: View) {
        let (at, left) = (view.center, view.remainder);
        self.floats([at.x, at.y, view.width(), view.height, view.rotation, left.x, left.y]);
    }

    fn panes(&mut self) {
        for pane in self.frame.rig().panes() {
            self.view(pane.view);
            self.optional_id(pane.player);
            self.bytes.push(pane.polygon().len() as u8);
            pane.polygon().iter().for_each(|corner| self.floats(corner.to_array()));
        }
    }

    fn subjects(&mut self) {
        for subject in self.frame.rig().subjects() {
            let (at, speed) = (subject.position, subject.velocity.unwrap_or_default());
            self.id(subject.id);
            self.floats([at.x, at.y, speed.x, speed.y]);
            self.bytes.push(self.frame.shows(subject).into());
        }
    }

    fn events(&mut self) {
        for event in self.frame.rig().events() {
            self.text(event.kind.as_str());
            self.text(&event.name);
            self.optional_id(event.subject);
        }
    }

    fn optional_id(&mut self, id: Option<Id>) {
        self.bytes.push(id.is_some().into());
        id.into_iter().for_each(|id| self.id(id));
    }

    /// Its name, which is empty if it has none, and its number.
    fn id(&mut self, id: Id) {
        self.text(self.frame.names.get(&id).map_or("", Name::as_str));
        self.bytes.extend(id.number().to_ne_bytes());
    }

    fn text(&mut self, text: &str) {
        self.bytes.extend((text.len() as u32).to_ne_bytes());
        self.bytes.extend(text.as_bytes());
    }

    fn double(&mut self, number: f64) {
        self.bytes.extend(number.to_ne_bytes());
    }

    fn floats<const N: usize>(&mut self, numbers: [f32; N]) {
        self.bytes.extend(numbers.map(f32::to_ne_bytes).as_flattened());
    }
}
