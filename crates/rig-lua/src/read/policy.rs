use std::collections::BTreeMap;

use rig_core::{
    BetweenZones, Blend, Clock, Name, Oversize, Pixels, Rig, Setup, Shake, Split, Teleport, Wrap,
    YAxis,
};

use super::{
    AboveZero, AtLeastZero, Fields, Node, OneOf, Required, Role, ShotKeys, ShotName,
    blend::{self, BlendKeys},
    forms,
    screen::Aspect,
    shake::Shakes,
    shapes::Bounds,
    shot,
    trigger::Scripted,
    zone::{self, ZoneList},
};
use crate::{
    Error,
    error::Result,
    hooks::{Hook, Hooks, Registry, ZoneHooks},
    schema::{Kind, table},
};

table! {
    PolicyKeys "Policy": builds Setup {
        /// The version of these keys and calls. A release refuses a later one than it has.
        api: Api, default "`1`";
        /// Which way the world's y points. `top` and `bottom` always mean the screen's.
        y_axis: OneOf<YAxis>, default "`\"up\"`" => Setup::y_axis;
        /// What multiplies every default length: 16 suits a game in pixels.
        unit: AboveZero, default "`1`" => Setup::unit;
        /// The edge of the level. Nothing past it is shown.
        bounds: Bounds => Setup::bounds;
        /// The axes on which the world repeats.
        wrap: Wrap, default "none" => Setup::wrap;
        /// What a view larger than its bounds does. `"center"` shows what lies beyond.
        oversize: OneOf<Oversize>, default "`\"shrink\"`" => Setup::oversize;
        /// What the view does when [everyone whom it frames teleports](#cuts-and-teleports) out of it.
        teleport: OneOf<Teleport>, default "`\"carry\"`" => Setup::teleport;
        /// The time over which a subject that joins or leaves is taken in or let go.
        fade: AtLeastZero, in SECONDS, default "`0.5`" => Setup::fade;
        /// How the camera changes shot.
        blend: Blend, default "`0.5`" => Setup::blend;
        /// The first shot. It is required when there is more than one.
        start: ShotName => Setup::start;
        /// Ways to turn subjects into a view.
        shots: Required<Shots>;
        /// How the camera changes from one particular shot to another.
        blends: Vec<Pair> => |setup, pairs| {
            pairs.into_iter().fold(setup, |setup, (from, to, blend)| setup.blend_between(from, to, blend))
        };
        /// Areas of the world that select a shot. An item may be a list of zones itself, as a level is.
        zones: ZoneList;
        /// What has the camera outside every zone: the base shot, or the last zone's.
        between_zones: OneOf<BetweenZones>, default "`\"base\"`" => Setup::between_zones;
        /// Cinematics for `cam:play`.
        sequences: Sequences;
        /// How the view shakes.
        shake: Shake, default "see there" => Setup::shake;
        /// Shakes for `cam:shake(name)`, besides those that are built in.
        shakes: Shakes => |setup, shakes| {
            shakes.into_iter().fold(setup, |setup, (name, shake)| setup.named_shake(name, shake))
        };
        /// Limits the picture's width divided by its height. A screen of another shape has bars.
        aspect: Aspect, default "any" => Setup::aspect;
        /// Keeps pixel art crisp.
        pixels: Pixels, default "off" => Setup::pixels;
        /// Shares the screen between up to four players.
        split: Split, default "off" => Setup::split;
        /// Rectangles fixed to the screen that report who crosses them.
        triggers: Vec<Scripted>;
        /// What to do on each of the game's signals. `data` is always a table. Other signals are ignored,
        /// but one that is a single typo from a handler's name raises `bad_input` once.
        on: Handlers;
        /// Called on every frame with its real seconds, except in a [pause](time.md#pauses).
        update: UpdateHook;
    }

    PairKeys "Pair" includes BlendKeys {
        /// The shot that is left.
        from: Required<ShotName>;
        /// The shot that takes over.
        to: Required<ShotName>;
    }

    SequenceKeys "Sequence" {
        /// Its moves, from top to bottom.
        run: Required<SequenceHook>;
        /// The time that they take.
        clock: OneOf<Clock>, default "`\"real\"`";
    }
}

forms! {
    Api -> (): Kind::new("1", "`1`"), api;
    Shots -> Vec<(Name, Node)>:
        Kind::new("table<string, rig.Shot>", "[shots](#shots) by name").table(ShotKeys::TABLE), Node::entries;
    Pair -> (Name, Name, Blend):
        Kind::new("rig.Pair", "`from`, `to` and the keys of [a blend](#blends)").table(PairKeys::TABLE), pair;
    Sequences -> Vec<(Name, Node)>:
        Kind::new("table<string, rig.Sequence|fun(cam: rig.Cam, data: any)>", "[sequences](#sequences) by name")
            .table(SequenceKeys::TABLE), Node::entries;
    Handlers -> Vec<(Name, Node)>:
        Kind::new("table<string, fun(cam: rig.Cam, data: rig.Data)>", "`function(cam, data)` by signal name"),
        Node::entries;
    UpdateHook -> Hook: Kind::new("fun(cam: rig.Cam, dt: number)", "`function(cam, dt)`"), Node::hook;
    SequenceHook -> Hook: Kind::new("fun(cam: rig.Cam, data: any)", "`function(cam, data)`"), Node::hook;
}

type Zones = BTreeMap<Name, ZoneHooks>;

/// The version of the script API that this release speaks.
const API: i64 = 1;

/// A policy's table, read: the data for the core, and the functions that stay here.
pub(crate) struct Definition {
    pub config: Config,
    pub hooks: Hooks,
    pub registry: Registry,
}

/// The part of a definition that holds no Lua.
pub(crate) struct Config {
    pub rig: Rig,
    pub setup: Setup,
}

pub(crate) fn y_axis(policy: &Node) -> Result<YAxis> {
    Ok(PolicyKeys::y_axis(&fields(policy)?)?.unwrap_or_default())
}

impl Node {
    /// Refuses a policy or a scenario of another version. Ask before the keys are read, since a
    /// later version may have others.
    pub(crate) fn check_api(&self) -> Result<()> {
        self.entries()?
            .iter()
            .find(|(key, _)| *key == "api")
            .map_or(Ok(()), |(_, given)| api(given))
    }
}

fn api(node: &Node) -> Result<()> {
    match node.whole() {
        Some(API) => Ok(()),
        _ => Err(node.expected(format_args!("{API}, the version that this release of Rig has"))),
    }
}

fn fields(node: &Node) -> Result<Fields<'_>> {
    node.check_api()?;
    node.fields(PolicyKeys::KEYS)
}

pub(crate) fn policy(node: &Node) -> Result<Definition> {
    let shots = fields(node)?.read("shots", Node::entries)?;
    let node = node.clone().among(shots.into_iter().flatten().map(|(name, _)| name));
    let wrap = PolicyKeys::wrap(&fields(&node)?)?;
    let node = node.wrapping(wrap.unwrap_or_default());
    let fields = &fields(&node)?;
    // It may also have been inherited.
    PolicyKeys::api(fields)?;
    let (mut hooks, mut registry) = (Hooks::default(), Registry::default());
    let mut setup = PolicyKeys::apply(fields, Setup::new())?;
    registry.blend = PolicyKeys::blend(fields)?.unwrap_or_default();

    for (name, node) in PolicyKeys::shots(fields)? {
        let (shot, own_hooks) = shot(&node, Role::Whole)?;
        let own_blend = ShotKeys::blend(&node.fields(ShotKeys::KEYS)?)?;
        setup = setup.shot(&name, shot);
        registry.blends.extend(own_blend.map(|blend| (name.clone(), blend)));
        hooks.shots.insert(name, own_hooks);
    }
    for Scripted { name, trigger, on_enter, on_exit } in
        PolicyKeys::triggers(fields)?.unwrap_or_default()
    {
        setup = setup.trigger(trigger);
        hooks.on_enter.extend(on_enter.map(|hook| (name.clone(), hook)));
        hooks.on_exit.extend(on_exit.map(|hook| (name, hook)));
    }
    for (signal, node) in PolicyKeys::on(fields)?.unwrap_or_default() {
        hooks.on.insert(signal, node.hook()?);
    }
    hooks.update = PolicyKeys::update(fields)?;
    for (name, node) in PolicyKeys::sequences(fields)?.unwrap_or_default() {
        registry.sequences.insert(name, sequence(&node)?);
    }
    let (config, zones) = with_zones(setup, &PolicyKeys::zones(fields)?.unwrap_or_default())?;
    Ok(Definition { config, hooks: Hooks { zones, ..hooks }, registry })
}

impl Definition {
    /// Finds the `data` of the zones in its `policy`, if it has any function that could read them.
    pub(crate) fn find_zone_data(&mut self, lua: &mlua::Lua, policy: &Node) -> mlua::Result<()> {
        if self.hooks.all().next().is_some() || !self.registry.sequences.is_empty() {
            let zones = fields(policy)?.given("zones")?;
            self.registry.zone_data = zones.map(|it| zone::data_by_name(lua, &it)).transpose()?;
        }
        Ok(())
    }
}

/// Each zone is checked against a rig that has none, so that a fault is traced to its own table.
fn with_zones(mut setup: Setup, nodes: &[Node]) -> Result<(Config, Zones)> {
    // The core numbers the zones of all lists together.
    let own_key = |error: &rig_core::Error| {
        let (number, key) = error.key().strip_prefix("zones[")?.split_once("].")?;
        Some(nodes.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.refused(key, error))
    };
    let refused =
        |error| own_key(&error).unwrap_or_else(|| Error::at_key(error.key(), error.problem()));
    let rig = |setup| Rig::new(setup).map_err(refused);
    let (checker, mut zones) = (rig(setup.clone())?, Zones::default());
    for (node, number) in nodes.iter().zip(1..) {
        let (name, zone, hooks) = zone::zone(node, &format!("zone#{number}"), &checker)?;
        setup = setup.zone(zone);
        if !hooks.is_empty() {
            zones.insert(name, hooks);
        }
    }
    Ok((Config { rig: rig(setup.clone())?, setup }, zones))
}

fn sequence(node: &Node) -> Result<(Hook, Clock)> {
    if node.value.is_function() {
        return Ok((node.hook()?, Clock::Real));
    }
    let fields = &node.fields_or("a function", SequenceKeys::KEYS)?;
    Ok((SequenceKeys::run(fields)?, SequenceKeys::clock(fields)?.unwrap_or_default()))
}

fn pair(node: &Node) -> Result<(Name, Name, Blend)> {
    let fields = &node.fields(PairKeys::KEYS)?;
    Ok((PairKeys::from(fields)?, PairKeys::to(fields)?, blend::timing(fields)?))
}
