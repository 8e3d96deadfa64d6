use std::collections::BTreeMap;

use rig_core::{Clock, Name, Rig, Setup, Shake, Trigger, YAxis};

use super::{Fields, Node, Role, screen, shot, values, zone};
use crate::{
    Error,
    error::Result,
    hooks::{Hook, Hooks, Registry, ZoneHooks},
    keys,
};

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
    let y_axis = fields(policy)?.read("y_axis", |node| node.word("direction", keys::Y_AXES))?;
    Ok(y_axis.unwrap_or(YAxis::Up))
}

impl Node {
    /// Refuses a policy or a scenario of another version. Ask before the keys are read, since a
    /// later version may have others.
    pub(crate) fn check_api(&self) -> Result<()> {
        let Some((_, api)) = self.entries()?.into_iter().find(|(key, _)| *key == "api") else {
            return Ok(());
        };
        match api.whole() {
            Some(API) => Ok(()),
            _ => Err(api.expected(format_args!("{API}, the version that this release of Rig has"))),
        }
    }
}

fn fields(node: &Node) -> Result<Fields<'_>> {
    node.check_api()?;
    node.fields(keys::POLICY)
}

pub(crate) fn policy(node: &Node) -> Result<Definition> {
    let fields = fields(node)?;
    let (mut hooks, mut registry) = (Hooks::default(), Registry::default());
    let mut setup = Setup::new().y_axis(y_axis(node)?);
    setup = fields.numbers(setup, &[("unit", Setup::unit), ("fade", Setup::fade)])?;
    setup = fields.apply(setup, "bounds", values::bounds, Setup::bounds)?;
    setup = fields.apply(
        setup,
        "oversize",
        |node| node.word("rule", keys::OVERSIZES),
        Setup::oversize,
    )?;
    let teleport = |node: &Node| node.word("rule", keys::TELEPORTS);
    setup = fields.apply(setup, "teleport", teleport, Setup::teleport)?;
    let blend = fields.read("blend", values::blend)?.unwrap_or_default();
    (setup, registry.blend) = (setup.blend(blend), blend);

    let shots = fields.get("shots")?.entries()?;
    let names: Vec<Name> = shots.iter().map(|(name, _)| name.clone()).collect();
    setup = fields.apply(setup, "start", |node| node.shot_name(&names), Setup::start)?;
    for (name, node) in shots {
        let (shot, own_hooks) = shot(&node, Role::Whole, &names)?;
        let own_blend = node.fields(keys::SHOT)?.read("blend", values::blend)?;
        setup = setup.shot(&name, shot);
        registry.blends.extend(own_blend.map(|blend| (name.clone(), blend)));
        hooks.shots.insert(name, own_hooks);
    }

    for node in fields.read("blends", Node::list)?.unwrap_or_default() {
        let pair = node.fields(keys::PAIR)?;
        let end = |key| pair.get(key)?.shot_name(&names);
        setup = setup.blend_between(end("from")?, end("to")?, values::timing(&pair)?);
    }
    setup = fields.apply(setup, "shake", shake, Setup::shake)?;
    setup = fields.apply(setup, "pixels", screen::pixels, Setup::pixels)?;
    setup = fields.apply(setup, "split", screen::split, Setup::split)?;
    let between = |node: &Node| node.word("rule", keys::BETWEEN_ZONES);
    setup = fields.apply(setup, "between_zones", between, Setup::between_zones)?;

    for node in fields.read("triggers", Node::list)?.unwrap_or_default() {
        setup = setup.trigger(trigger(&node, &mut hooks)?);
    }
    for (signal, node) in fields.read("on", Node::entries)?.unwrap_or_default() {
        hooks.on.insert(signal, node.hook()?);
    }
    hooks.update = fields.read("update", Node::hook)?;
    for (name, node) in fields.read("sequences", Node::entries)?.unwrap_or_default() {
        registry.sequences.insert(name, sequence(&node)?);
    }
    let (config, zones) =
        with_zones(setup, &fields.read("zones", zone::list)?.unwrap_or_default())?;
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
        let (name, zone, hooks) = zone(node, &format!("zone#{number}"), &checker)?;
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
    let fields = node.fields_or("a function", keys::SEQUENCE)?;
    let clock = fields.read("clock", |node| node.word("clock", keys::CLOCKS))?;
    Ok((fields.get("run")?.hook()?, clock.unwrap_or_default()))
}

fn shake(node: &Node) -> Result<Shake> {
    let fields = node.fields(keys::SHAKE)?;
    let shake = fields.numbers(
        Shake::new(),
        &[
            ("size", Shake::size),
            ("angle", Shake::angle),
            ("frequency", Shake::frequency),
            ("decay", Shake::decay),
            ("max", Shake::max),
        ],
    )?;
    let seed = |node: &Node| node.whole().ok_or_else(|| node.expected("a whole number"));
    let shake =
        fields.apply(shake, "seed", seed, |shake, seed| shake.seed(seed.cast_unsigned()))?;
    fields.apply(shake, "past_bounds", Node::flag, Shake::past_bounds)
}

fn trigger(node: &Node, hooks: &mut Hooks) -> Result<Trigger> {
    let fields = node.fields(keys::TRIGGER)?;
    let name = fields.get("name")?.name()?;
    let trigger = Trigger::new(&name, fields.read("size", values::sides)?.unwrap_or_default());
    for (key, hooks) in [("on_enter", &mut hooks.on_enter), ("on_exit", &mut hooks.on_exit)] {
        hooks.extend(fields.read(key, Node::hook)?.map(|hook| (name.clone(), hook)));
    }
    fields.apply(trigger, "watch", values::select, Trigger::watch)
}
