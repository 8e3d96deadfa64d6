//! The game that the bots stand in for: whatever the settings leave out, worked out from the policy.

mod level;
mod tags;

use std::fmt::Write;

use rig_bodies::{Abilities, Kind};
use rig_core::{Name, Rig, Subject, Vec2, YAxis};
use rig_formats::Trace;
use rig_lua::{Policy, host};
use rig_stage::{Allowance, Backdrop, Exploration};

use crate::{Result, examples::Examples, like::Movement, signals::Signal, terrain::Terrain};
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
    /// What each player is a copy of.
    pub player: Subject,
    pub tag: Option<Name>,
    pub players: usize,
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

        let pair = [1, 2].map(|id| player.clone().with_id(id));
        let is_split = first_frame(&mut policy, &pair).panes().len() > 1;
        let carrier = |tag: &Name| {
            let example = examples.subject(Some(tag)).cloned();
            example
                .unwrap_or_else(|| Subject::default().with_tags(tag.clone()).with_size(player.size))
        };
        Ok(Self {
            kind,
            speed: settings.speed.unwrap_or(SPEED * view_height),
            abilities: settings.abilities,
            players: settings
                .players
                .unwrap_or(examples.count_of(&player).clamp(1 + usize::from(is_split), 4)),
            apart: settings.apart.unwrap_or(f32::INFINITY),
            carriers: tags.of_carriers().filter(|it| !player.has(it)).map(carrier).collect(),
            signals: signals(load, settings.signals, &examples, &player)?,
            screens: settings.screens.unwrap_or_else(|| SCREENS.map(Vec2::from).into()),
            allowed: checked(settings.allow, &rig)?,
            absent: tags.lacked_by(&player),
            player,
            tag,
            terrain,
            y_axis,
            view_height,
            solid,
        })
    }

    /// One unit up the screen, in the world.
    pub(crate) fn up(&self) -> Vec2 {
        if self.y_axis == YAxis::Up { Vec2::Y } else { -Vec2::Y }
    }

    /// What was worked out, as the rows of a report.
    pub(crate) fn describe(&self) -> Vec<(&'static str, String)> {
        let Self { kind, players, speed, .. } = self;
        let ([width, height], area) = (self.player.size.to_array(), self.terrain.area);
        let mut bots =
            format!("{players} {kind}, {width:.1} by {height:.1}, at {speed:.1} units a second");
        let Abilities { dash_speed, jump_height, .. } = self.abilities;
        dash_speed
            .iter()
            .filter(|it| **it > 0.0 && *kind != Kind::Car)
            .for_each(|it| _ = write!(bots, ", dashing at {it:.1}"));
        jump_height
            .iter()
            .filter(|_| *kind == Kind::Platformer)
            .for_each(|it| _ = write!(bots, ", jumping {it:.1} high"));
        self.tag.iter().for_each(|tag| _ = write!(bots, ", tagged {tag}"));
        let walls = if self.solid.is_empty() { "none".into() } else { self.solid.join(", ") };
        let ([left, bottom], [right, top]) = (area.min.to_array(), area.max.to_array());
        let level = format!("x {left:.0} to {right:.0}, y {bottom:.0} to {top:.0}; walls: {walls}");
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
    let handled = load()?.signals();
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
