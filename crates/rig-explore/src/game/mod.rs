//! The game that the bots stand in for: whatever the settings leave out, worked out from the policy.

mod level;
mod players;
mod tags;

use std::{collections::BTreeSet, fmt::Write};

use rig_bodies::{Abilities, Kind};
use rig_core::{Name, Rig, Subject, Vec2, YAxis};
use rig_formats::Trace;
use rig_lua::{Policy, host};
use rig_stage::{Allowance, Backdrop, Exploration};

use crate::{
    Result,
    examples::Examples,
    like::Movement,
    signals::{Signal, awaited_in},
    terrain::Terrain,
};
use tags::Tags;

/// 4:3, 16:9, 21:9, 32:9 and portrait.
const SCREENS: [[f32; 2]; 5] =
    [[1024.0, 768.0], [1280.0, 720.0], [2520.0, 1080.0], [3840.0, 1080.0], [720.0, 1280.0]];

/// Unless it is told, a body goes this many view-heights in a second, and is this share of one high.
const SPEED: f32 = 0.5;
const SIZE: f32 = 1.0 / 16.0;

pub(crate) struct Game {
    pub kind: Kind,
    pub speed: f32,
    pub abilities: Abilities,
    /// There is at least one, and all are of one size.
    pub players: Vec<Subject>,
    /// What they all have, if there is such a tag.
    pub tag: Option<Name>,
    pub apart: f32,
    /// Those who carry zones. A play may put one in the bots' way.
    pub carriers: Vec<Subject>,
    pub signals: Vec<Signal>,
    pub screens: Vec<Vec2>,
    pub allowed: Vec<Allowance>,
    pub terrain: Terrain,
    pub y_axis: YAxis,
    /// The height of the first view, which is the measure of a near or a far place.
    pub view_height: f32,
    /// The layers that are walls.
    solid: Vec<String>,
    /// The tags that the policy asks for and nobody has.
    absent: Vec<Name>,
}

impl Game {
    pub(crate) fn new(
        load: &dyn Fn() -> Result<Policy>,
        mut settings: Exploration,
        mut examples: Examples,
        like: Option<&Trace>,
    ) -> Result<Self> {
        let mut policy = load()?;
        let (tags, y_axis, wrap) = (Tags::of(&policy), policy.y_axis(), policy.rig().wrap());
        let tag = tags.checked(settings.tag.clone(), &examples)?.or_else(|| tags.of_players());
        let movement = like.map(|it| Movement::of(it, tag.as_ref(), (y_axis, wrap), &mut examples));
        let example = examples.subject(tag.as_ref());
        let kind = settings.body.or(example.map(Kind::suited_to)).unwrap_or(Kind::Walker);
        movement.transpose()?.iter().for_each(|it| it.apply(kind, &mut settings));

        let mut player = Subject::new(0, example.map_or(Vec2::ZERO, |it| it.position));
        player.tags = example.map(|it| it.tags.clone()).or(tag.clone()).unwrap_or_default();
        if let Some(example) = example {
            (player.size, player.data) = (example.size, example.data.clone());
            (player.padding, player.linger) = (example.padding, example.linger);
        }
        let rig = first_frame(&mut policy, &[player.clone()]);
        let view_height = rig.view().height;
        let own_size = Some(player.size).filter(|size| size.min_element() > 0.0);
        let size = own_size.unwrap_or(Vec2::splat(SIZE * view_height));
        player.size =
            Vec2::new(settings.width.unwrap_or(size.x), settings.height.unwrap_or(size.y));

        let backdrop = Backdrop::of_policy(&policy);
        let solid = level::solid_layers(&backdrop, settings.solid.as_deref(), kind)?;
        let mut layout = level::layout(&mut policy, &player, settings.area, view_height)?;
        let layers = backdrop.solids().iter().filter(|layer| solid.contains(&layer.name));
        layout.walls = layers.flat_map(|layer| layer.boxes.clone()).collect();
        layout.start = example.map(|example| example.position);
        let terrain = Terrain::new(layout, player.size.max(Vec2::splat(view_height / 100.0)));
        let terrain = terrain.ok_or_else(|| {
            host::error(
                "a player fits nowhere in the level; give `area`, `solid`, `width` or `height`",
            )
        })?;

        let own_tags = tag.as_ref().map_or(Vec::new(), |tag| match settings.tag {
            Some(_) => vec![tag.clone()],
            None => tags.numbered_like(tag),
        });
        // A dynamic split shows only once its players are apart.
        let mut pair = players::roster(&player, &own_tags, &examples, (Some(2), 2));
        (pair[0].position, pair[1].position) = (terrain.area.min, terrain.area.max);
        let least = first_frame(&mut policy, &pair).panes().len().min(2);
        let players = players::roster(&player, &own_tags, &examples, (settings.players, least));
        let carrier = |tag: &Name| {
            let example = examples.subject(Some(tag)).cloned();
            example
                .unwrap_or_else(|| Subject::default().with_tags(tag.clone()).with_size(player.size))
        };
        Ok(Self {
            kind,
            speed: settings.speed.unwrap_or(SPEED * view_height),
            abilities: settings.abilities,
            apart: settings.apart.unwrap_or(f32::INFINITY),
            carriers: tags.of_carriers().filter(|it| !player.has(it)).map(carrier).collect(),
            signals: signals(load, settings.signals, &examples, &players[0])?,
            screens: settings.screens.unwrap_or_else(|| SCREENS.map(Vec2::from).into()),
            allowed: checked(settings.allow, &rig)?,
            absent: tags.lacked_by(&players),
            tag: tag.filter(|tag| players.iter().all(|it| it.has(tag))),
            players,
            terrain,
            y_axis,
            view_height,
            solid,
        })
    }

    pub(crate) fn player_size(&self) -> Vec2 {
        self.players[0].size
    }

    /// One unit up the screen, in the world.
    pub(crate) fn up(&self) -> Vec2 {
        if self.y_axis == YAxis::Up { Vec2::Y } else { -Vec2::Y }
    }

    /// How many decimal places tell its sizes and places apart.
    pub(crate) fn digits(&self) -> usize {
        (2.0 - libm::log10f(self.view_height)).ceil().max(1.0) as usize
    }

    /// What was worked out, as the rows of a report.
    pub(crate) fn describe(&self) -> Vec<(&'static str, String)> {
        let (Self { kind, speed, .. }, players) = (self, self.players.len());
        let ([width, height], area) = (self.player_size().to_array(), self.terrain.area);
        let digits = self.digits();
        let mut bots = format!(
            "{players} {kind}, {width:.digits$} by {height:.digits$}, at {speed:.digits$} units a second"
        );
        let Abilities { dash_speed, jump_height, .. } = self.abilities;
        dash_speed
            .iter()
            .filter(|it| **it > 0.0 && *kind != Kind::Car)
            .for_each(|it| _ = write!(bots, ", dashing at {it:.digits$}"));
        jump_height
            .iter()
            .filter(|_| *kind == Kind::Platformer)
            .for_each(|it| _ = write!(bots, ", jumping {it:.digits$} high"));
        self.tag.iter().for_each(|tag| _ = write!(bots, ", tagged {tag}"));
        let walls = if self.solid.is_empty() { "none".into() } else { self.solid.join(", ") };
        let ([left, bottom], [right, top]) = (area.min.to_array(), area.max.to_array());
        let level = format!(
            "x {left:.0$} to {right:.0$}, y {bottom:.0$} to {top:.0$}; walls: {walls}",
            digits - 1
        );
        let signal = |it: &Signal| match it.is_guessed && !it.examples[0].is_empty() {
            true => format!("{} (with guessed data)", it.name),
            false => it.name.to_string(),
        };
        let rows = [
            ("bots", vec![bots]),
            ("level", vec![level]),
            ("signals", self.signals.iter().map(signal).collect()),
            ("nobody has", self.absent.iter().map(ToString::to_string).collect()),
            ("allowed", self.allowed.iter().map(ToString::to_string).collect()),
        ];
        rows.into_iter()
            .filter(|row| !row.1.is_empty())
            .map(|(name, all)| (name, all.join(", ")))
            .collect()
    }
}

fn first_frame(policy: &mut Policy, subjects: &[Subject]) -> Rig {
    let mut rig = policy.rig();
    rig.step_with(0.0, subjects, policy);
    rig
}

fn signals(
    load: &dyn Fn() -> Result<Policy>,
    chosen: Option<Vec<Name>>,
    examples: &Examples,
    player: &Subject,
) -> Result<Vec<Signal>> {
    let policy = load()?;
    // A sequence may wait for one that has no handler.
    let others = awaited_in(&policy).chain(examples.signals.keys().cloned());
    let handled = Vec::from_iter(BTreeSet::from_iter(policy.signals().into_iter().chain(others)));
    let signal = |name: Name| match examples.signals.get(&name) {
        _ if !handled.contains(&name) => {
            Err(host::error(host::unknown("signal", &name, handled.iter().map(Name::as_str))))
        }
        Some(all) => Ok(Signal { name, examples: all.clone(), is_guessed: false }),
        None => Signal::guess(name, player, load),
    };
    chosen.unwrap_or_else(|| handled.clone()).into_iter().map(signal).collect()
}

/// A misspelt place would allow nothing, and not say so.
fn checked(allowed: Vec<Allowance>, rig: &Rig) -> Result<Vec<Allowance>> {
    let known = || rig.zones().chain(rig.shots());
    match allowed.iter().filter_map(Allowance::place).find(|it| !known().any(|name| name == *it)) {
        Some(place) => {
            Err(host::error(host::unknown("zone or shot", place, known().map(Name::as_str))))
        }
        None => Ok(allowed),
    }
}
