//! How a row with a `signal` stands for one of the game's calls, in both directions.

use base64::{Engine, engine::general_purpose::STANDARD};
use rig_core::{Call, Data, Id, Name, Value, Vec2};

use super::{
    cell,
    check::Check,
    column::{RESERVED, is_reserved},
    error::quoted,
};

const CUT: &str = "rig.cut";
const RESIZE: &str = "rig.resize";
const SHIFT_ORIGIN: &str = "rig.shift_origin";
const TIME_SCALE: &str = "rig.time_scale";
const PAUSE: &str = "rig.pause";
const MOTION_SCALE: &str = "rig.motion_scale";
const SHAKE: &str = "rig.shake";
const SKIP: &str = "rig.skip";
const STEP: &str = "rig.step";
const RECORDING: &str = "rig.recording";
const CALL: &str = "rig.call";
const REFUSED: &str = "rig.refused";

/// What a signal's row says.
pub(super) enum Told {
    Call(Call),
    /// The `dt` of a frame, and in a recording what came of it.
    Step(f64, Option<Check>),
    /// The trace is a recording, made by this release, and that is the name of its first policy.
    Recording(Name, Option<Name>),
    /// The rig could not use this subject's input on this frame.
    Refused(Id),
}

/// What is wrong with a signal, and the column where it shows.
pub(super) struct Flaw {
    pub(super) column: &'static str,
    pub(super) message: String,
}

/// The cells of a row with one of Rig's own signals.
struct Arguments<'a> {
    signal: &'a Name,
    data: &'a Data,
}

impl Arguments<'_> {
    fn get(&self, column: &str) -> Option<&Value> {
        // Headers may be in any case, and `scale` is otherwise a column of data.
        let in_any_case = || self.data.iter().find(|(key, _)| key.eq_ignore_ascii_case(column));
        self.data.get(column).or_else(|| Some(in_any_case()?.1))
    }

    fn read<T>(
        &self,
        column: &'static str,
        wanted: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<T, Flaw> {
        self.get(column).and_then(read).ok_or_else(|| {
            let came = self.get(column).and_then(cell::value_cell);
            let came = came.map_or("nothing".into(), |cell| quoted(&cell));
            Flaw {
                column,
                message: format!("{} has {came} for `{column}`; give {wanted}", self.signal),
            }
        })
    }

    fn number(&self, column: &'static str, signed: bool) -> Result<f64, Flaw> {
        let wanted = if signed { "a finite number" } else { "a finite number, 0 or more" };
        self.read(column, wanted, |value| match *value {
            Value::Number(n) if (n as f32).is_finite() && (signed || n >= 0.0) => Some(n),
            _ => None,
        })
    }

    fn vector(&self, x: &'static str, y: &'static str, signed: bool) -> Result<Vec2, Flaw> {
        Ok(Vec2::new(self.number(x, signed)? as f32, self.number(y, signed)? as f32))
    }

    fn flag(&self, column: &'static str) -> Result<bool, Flaw> {
        self.read(column, "1 or 0", |value| cell::flag(&cell::value_cell(value)?))
    }

    fn call(&self) -> Result<Call, Flaw> {
        let wanted =
            "the text that was recorded, whole; if a later version of Rig wrote it, use that";
        self.read("value", wanted, |value| {
            let Value::Text(text) = value else { return None };
            ciborium::from_reader(&STANDARD.decode(text.as_str()).ok()?[..]).ok()
        })
    }

    /// A game's own data can have these names in a trace that is no recording.
    fn check(&self) -> Option<Check> {
        let hash = |column| self.number(column, false).ok().map(|number| number as u32);
        Some(Check { views: hash("views")?, policy: hash("policy")? })
    }
}

impl Told {
    pub(super) fn from_row(name: Name, data: Data) -> Result<Self, Flaw> {
        if !is_reserved(&name) {
            return Ok(Self::Call(Call::Signal(name, data)));
        }
        let row = Arguments { signal: &name, data: &data };
        Ok(Self::Call(match name.to_ascii_lowercase().as_str() {
            CUT => Call::Cut,
            RESIZE => Call::Resize(row.vector("width", "height", false)?),
            SHIFT_ORIGIN => Call::ShiftOrigin(row.vector("x", "y", true)?),
            TIME_SCALE => Call::TimeScale(row.number("scale", false)?),
            PAUSE => Call::Pause(row.flag("paused")?),
            MOTION_SCALE => Call::MotionScale(row.number("scale", false)? as f32),
            SHAKE => Call::Shake(row.number("trauma", false)? as f32),
            SKIP => Call::Skip,
            CALL => row.call()?,
            STEP => return Ok(Self::Step(row.number("dt", false)?, row.check())),
            RECORDING => {
                let release = row.get("release").and_then(cell::value_cell).unwrap_or_default();
                return Ok(Self::Recording(
                    Name::new(cell::text(&release)),
                    data.text("file").map(Name::new),
                ));
            }
            REFUSED => {
                let id = |value: &Value| if let Value::Id(id) = value { Some(*id) } else { None };
                return row.read("id", "a subject", id).map(Self::Refused);
            }
            _ => {
                let message = format!(
                    "{} is not a call on the rig; write {CUT}, {RESIZE}, {SHIFT_ORIGIN}, \
                     {TIME_SCALE}, {PAUSE}, {MOTION_SCALE}, {SHAKE}, {SKIP} or {STEP}, or a name \
                     that does not start with `{RESERVED}`; if a later version of Rig wrote it, use that",
                    quoted(&name)
                );
                return Err(Flaw { column: "signal", message });
            }
        }))
    }

    /// The name and data of a row that reads back as this, apart from its `id`.
    pub(super) fn into_row(self) -> Result<(Name, Data), String> {
        let one = |column, value: f64| Data::new().with(column, value);
        let two = |x, y, value: Vec2| Data::new().with(x, value.x).with(y, value.y);
        let (name, data) = match self {
            Self::Step(dt, None) => (STEP, one("dt", dt)),
            Self::Step(dt, Some(check)) => {
                (STEP, one("dt", dt).with("views", check.views).with("policy", check.policy))
            }
            Self::Recording(release, file) => (
                RECORDING,
                [("release", release)].into_iter().chain(file.map(|it| ("file", it))).collect(),
            ),
            Self::Refused(_) => (REFUSED, Data::new()),
            Self::Call(Call::Cut) => (CUT, Data::new()),
            Self::Call(Call::Resize(size)) => (RESIZE, two("width", "height", size)),
            Self::Call(Call::ShiftOrigin(by)) => (SHIFT_ORIGIN, two("x", "y", by)),
            Self::Call(Call::TimeScale(scale)) => (TIME_SCALE, one("scale", scale)),
            Self::Call(Call::Pause(paused)) => (PAUSE, one("paused", u8::from(paused).into())),
            Self::Call(Call::MotionScale(scale)) => (MOTION_SCALE, one("scale", scale.into())),
            Self::Call(Call::Shake(trauma)) => (SHAKE, one("trauma", trauma.into())),
            Self::Call(Call::Skip) => (SKIP, Data::new()),
            Self::Call(Call::Signal(name, data)) if !is_reserved(&name) => return Ok((name, data)),
            Self::Call(call) => (CALL, encoded(&call)?),
        };
        Ok((name.into(), data))
    }
}

/// A call whose arguments are not plain cells, as CBOR. Its name is only for a reader of the file.
fn encoded(call: &Call) -> Result<Data, String> {
    let mut bytes = Vec::new();
    let tree = ciborium::Value::serialized(call).map_err(|error| error.to_string())?;
    ciborium::into_writer(&tree, &mut bytes).map_err(|error| error.to_string())?;
    let variant = tree.as_map().and_then(|map| map.first()).map_or(&tree, |(name, _)| name);
    let name = variant.as_text().unwrap_or_default().to_owned();
    Ok(Data::new().with("call", name).with("value", STANDARD.encode(bytes)))
}
