//! A scenario's `explore` key.

use rig_bodies::{Abilities, Kind};
use rig_core::{Name, Rect, Vec2};
use rig_lua::host::Given;

use crate::{
    Allowance, Result,
    lua::{keys, values},
};

/// A screen has no more panes than this, and no more players are needed to fill one.
const MOST_PLAYERS: f64 = 16.0;

/// How the bots of `rig explore` are to play. Whatever is left out is worked out from the policy, its
/// level and its scenarios. `docs/explore.md` has the rules.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Exploration {
    /// How they move.
    pub body: Option<Kind>,
    /// In world units a second.
    pub speed: Option<f32>,
    /// Their jump, their dash and so on.
    pub abilities: Abilities,
    /// In world units.
    pub width: Option<f32>,
    /// Likewise.
    pub height: Option<f32>,
    /// The tag that makes a subject a player.
    pub tag: Option<Name>,
    /// How many there are.
    pub players: Option<usize>,
    /// The furthest that the game lets two of them part.
    pub apart: Option<f32>,
    /// Where they can go.
    pub area: Option<Rect>,
    /// The layers of the level that stop them.
    pub solid: Option<Vec<Name>>,
    /// The signals to send.
    pub signals: Option<Vec<Name>>,
    /// The screens to play on, in pixels.
    pub screens: Option<Vec<Vec2>>,
    /// The faults that are meant.
    pub allow: Vec<Allowance>,
}

impl Exploration {
    pub(super) fn read(given: &Given) -> Result<Self> {
        let fields = given.fields(keys::EXPLORE)?;
        let size = |key| fields.read(key, |it| values::amount(it).map(|it| it as f32));
        let positive = |key| match size(key)? {
            Some(0.0) => Err(fields.get(key)?.expected("a number above 0")),
            value => Ok(value),
        };
        let names = |key| {
            fields.read(key, |all| match all.value().is_table() {
                true => all.list()?.iter().map(Given::name).collect(),
                false => Ok(vec![all.name()?]),
            })
        };
        let body = |it: &Given| it.name()?.parse().map_err(|problem| it.error(problem));
        let mut abilities = Abilities::default();
        (abilities.jump_height, abilities.jump_time) =
            (positive("jump_height")?, positive("jump_time")?);
        (abilities.fall_speed, abilities.turn_rate) =
            (positive("fall_speed")?, positive("turn_rate")?);
        abilities.dash_speed = size("dash_speed")?;
        Ok(Self {
            body: fields.read("body", body)?,
            speed: positive("speed")?,
            abilities,
            width: size("width")?,
            height: size("height")?,
            tag: fields.read("tag", Given::name)?,
            players: fields.read("players", players)?,
            apart: positive("apart")?,
            area: fields.read("area", Given::rect)?,
            solid: names("solid")?,
            signals: names("signals")?,
            screens: fields.read("screen", |all| values::some(all, values::screen))?,
            allow: fields.read("allow", values::allowances)?.unwrap_or_default(),
        })
    }
}

fn players(given: &Given) -> Result<usize> {
    let count = values::number(given)?;
    let is_sound = count.fract() == 0.0 && (1.0..=MOST_PLAYERS).contains(&count);
    let refusal = || given.expected(format_args!("a whole number from 1 to {MOST_PLAYERS}"));
    is_sound.then_some(count as usize).ok_or_else(refusal)
}
