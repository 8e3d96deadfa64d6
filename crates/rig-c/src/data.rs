use std::{ffi::c_char, ptr};

use rig_core::{Data, Id, Name, Value};

use crate::{
    pointers::{self, Growable, create, free, given, item, out, write_struct},
    status::{Result, RigStatus, guard},
    texts::Texts,
};

/// Named values, which a subject, a signal or an event carries. Each takes a copy, so one can be reused.
#[derive(Debug, Default)]
pub struct RigData {
    pub(crate) values: Data,
    texts: Texts,
}

impl RigData {
    pub(crate) fn replace(&mut self, values: Data) {
        self.values = values;
        self.texts.clear();
    }

    pub(crate) fn or_empty(data: Option<&Self>) -> Data {
        data.map(|data| data.values.clone()).unwrap_or_default()
    }
}

/// Which of an entry's fields has its value.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum RigValueKind {
    /// A kind that this header does not know.
    Other = 0,
    /// `number`.
    Number = 1,
    /// `text`.
    Text = 2,
    /// `flag`.
    Flag = 3,
    /// `id`.
    Id = 4,
}

/// One of a `RigData`'s values. Its text is valid until the data changes.
#[repr(C)]
#[derive(Debug)]
pub struct RigEntry {
    struct_size: u32,
    kind: RigValueKind,
    number: f64,
    id: u64,
    name: *const c_char,
    text: *const c_char,
    flag: bool,
}

unsafe impl Growable for RigEntry {}

/// Makes data with no values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_new(data: *mut *mut RigData) -> RigStatus {
    guard(|| unsafe { create("data", data, || Ok(RigData::default())) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_free(data: *mut RigData) {
    unsafe { free(data) }
}

/// Removes every value.
#[unsafe(no_mangle)]
pub extern "C" fn rig_data_clear(data: Option<&mut RigData>) -> RigStatus {
    guard(|| given("data", data).map(|data| data.replace(Data::new())))
}

unsafe fn set(data: Option<&mut RigData>, name: *const c_char, value: Value) -> Result {
    let data = given("data", data)?;
    data.values.set(Name::new(unsafe { pointers::text("name", name) }?), value);
    data.texts.clear();
    Ok(())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_set_number(
    data: Option<&mut RigData>,
    name: *const c_char,
    number: f64,
) -> RigStatus {
    guard(|| unsafe { set(data, name, number.into()) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_set_text(
    data: Option<&mut RigData>,
    name: *const c_char,
    text: *const c_char,
) -> RigStatus {
    guard(|| unsafe { set(data, name, Name::new(pointers::text("text", text)?).into()) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_set_flag(
    data: Option<&mut RigData>,
    name: *const c_char,
    flag: bool,
) -> RigStatus {
    guard(|| unsafe { set(data, name, flag.into()) })
}

/// Sets a value that stands for a subject.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_set_id(
    data: Option<&mut RigData>,
    name: *const c_char,
    id: u64,
) -> RigStatus {
    guard(|| unsafe { set(data, name, Id::new(id).into()) })
}

/// How many values it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_count(data: Option<&RigData>, count: *mut usize) -> RigStatus {
    guard(|| {
        unsafe { out("count", count) }?.write(given("data", data)?.values.iter().count());
        Ok(())
    })
}

/// Reads one value. They are in the order of their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rig_data_entry(
    data: Option<&RigData>,
    index: usize,
    entry: *mut RigEntry,
) -> RigStatus {
    guard(|| {
        let RigData { values, texts } = given("data", data)?;
        let (name, value) = *item(&values.iter().collect::<Vec<_>>(), index)?;
        let (kind, name, text) = (RigValueKind::Other, texts.lend(name), ptr::null());
        let empty = RigEntry { struct_size: 0, kind, number: 0.0, id: 0, name, text, flag: false };
        let found = match value {
            &Value::Number(number) => RigEntry { kind: RigValueKind::Number, number, ..empty },
            Value::Text(text) => {
                RigEntry { kind: RigValueKind::Text, text: texts.lend(text), ..empty }
            }
            &Value::Bool(flag) => RigEntry { kind: RigValueKind::Flag, flag, ..empty },
            Value::Id(id) => RigEntry { kind: RigValueKind::Id, id: id.number(), ..empty },
            _ => empty,
        };
        unsafe { write_struct("entry", entry, found) }
    })
}
