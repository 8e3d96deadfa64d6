//! A random rig, the subjects that it watches, and what the game does to it meanwhile.

use fastrand::Rng;
use rig_core::{
    Aim, Blend, Event, Explanation, Impulse, Layout, Name, Pane, Pixels, Point, Rect, Rig, Select,
    Sequence, Setup, Shot, Split, Subject, Teleport, Trigger, Vec2, View, Wrap, YAxis, Zoom,
};

use super::{
    aspects, cinema,
    draw::{self, Actor, Draw, Drawn},
    steering, technique,
    unsteady::Unsteady,
};

pub(super) const SECONDS: f64 = 4.0;
pub(super) const SHOTS: [&str; 3] = ["a", "b", "c"];

/// What a show may contain.
#[derive(Clone, Copy, Default)]
pub(super) struct Allow {
    /// Joins, losses, teleports, new leaders, changes of shot, zones and sequences.
    pub decisions: bool,
    /// Anything that makes a shot differ from how it was drawn, walls, and a split screen.
    pub overrides: bool,
    /// Cuts, teleports that the view goes along with, resizes, new bounds, and snapping to pixels.
    pub jumps: bool,
    pub other_smoothers: bool,
}

impl Allow {
    pub(super) const ALL: Self =
        Self { decisions: true, overrides: true, jumps: true, other_smoothers: true };
}

#[derive(Clone, Debug)]
enum Cue {
    Use(&'static str, Blend),
    Set(Shot, Blend),
    Release(Blend),
    Point(Vec2),
    Reload(Setup),
    TimeScale(f64),
    Play(Sequence),
    Stop(Blend),
    Skip,
    Lock(Option<&'static str>),
    Switch(&'static str, bool),
    Shake(f32),
    Impulse(Impulse),
    MotionScale(f32),
    Cut,
    Resize(Vec2),
    Bounds(Rect),
}

#[derive(Clone, Debug)]
pub(super) struct Show {
    pub setup: Setup,
    shots: [Drawn; 3],
    /// Those of the shots that reloads bring.
    reloaded_bounds: Vec<Rect>,
    /// The size of a trigger that drops, if it has one.
    pub edge: Option<f32>,
    screen: Vec2,
    actors: Vec<Actor>,
    cues: Vec<(f64, Cue)>,
    unsteady: Unsteady,
}

pub(super) struct Frame {
    pub t: f64,
    pub subjects: Vec<Subject>,
    pub view: View,
    pub steady: View,
    pub viewport: Rect,
    pub bounds: Rect,
    pub wrap: Wrap,
    pub outline: Vec<Vec2>,
    pub panes: Vec<Pane>,
    /// Each pane's shot and zone.
    pub shots: Vec<(Name, Option<Name>)>,
    /// Whether any pane is shaken.
    pub is_shaken: bool,
    pub events: Vec<Event>,
    pub why: Explanation,
    pub cut: bool,
}

impl Show {
    pub(super) fn draw(rng: &mut Rng, allow: Allow) -> Self {
        let springs_only = !allow.other_smoothers;
        let mut steered = steering::numbers(rng);
        let aspects = aspects::limits(rng);
        let shots = [(); 3].map(|()| {
            let drawn = draw::shot(rng, springs_only);
            let shot = if rng.bool() {
                technique::add(rng, drawn.shot.clone(), allow.decisions)
            } else {
                drawn.shot.clone()
            };
            let shot = steered.iter_mut().fold(shot, |shot, rng| steering::add(rng, shot, allow));
            Drawn { shot, ..drawn }
        });
        let mut setup = Setup::new().start("a").y_axis(rng.pick(&[YAxis::Up, YAxis::Down]));
        for (name, drawn) in SHOTS.into_iter().zip(&shots) {
            setup = setup.shot(name, drawn.shot.clone());
        }
        let edge = steered
            .filter(|_| allow.overrides)
            .map(|mut rng| rng.between(0.5, 2.0))
            .filter(|size| *size < 1.1);
        if let Some(size) = edge {
            setup = setup.trigger(Trigger::new("edge", size).drops(true));
        }
        if !allow.jumps {
            setup = setup.teleport(Teleport::Glide);
        }
        if rng.chance(0.7) {
            setup = setup.bounds(rng.bounds());
        }
        if allow.overrides {
            if rng.chance(0.25) {
                setup = setup.bounds(technique::walls(rng));
            }
            if rng.chance(0.2) {
                setup = setup.split(Split::new(
                    Select::everyone(),
                    if allow.jumps && rng.bool() { Layout::Grid } else { Layout::Dynamic },
                ));
            }
        }
        if allow.jumps && rng.chance(0.2) {
            setup = setup.pixels(Pixels::new(0.125).whole_zoom(allow.overrides && rng.bool()));
        }
        let zoned = allow.decisions && rng.bool();
        for name in cinema::ZONES.into_iter().filter(|_| zoned) {
            let own = [
                Shot::new().aim(Aim::zone()).zoom(Zoom::zone()),
                Shot::new().bounds_of_zone(),
                Shot::new(),
            ];
            let zone = cinema::zone(rng, name);
            setup = setup.zone(if allow.overrides { zone.set(rng.pick(&own)) } else { zone });
        }
        let actors = (0..rng.u64(1..6)).map(|id| Actor::draw(rng, id, !allow.decisions)).collect();
        let (mut cues, mut reloaded_bounds) = (Vec::new(), Vec::new());
        if let Some([first, later]) = aspects {
            cues.extend(allow.jumps.then(|| (2.0, Cue::Reload(setup.clone().aspect(later)))));
            setup = setup.aspect(first);
        }
        for _ in 0..rng.u8(0..20) {
            let cue = match rng.u8(0..21) {
                12 | 13 if allow.decisions => Cue::Play(cinema::sequence(rng)),
                14 if allow.decisions => {
                    [Cue::Stop(rng.blend()), Cue::Skip][rng.usize(..2)].clone()
                }
                15 if allow.decisions => Cue::Lock(rng.pick(&[None, Some("b")])),
                16 if zoned => Cue::Switch(rng.pick(&cinema::ZONES), rng.bool()),
                17 | 18 => Cue::Shake(rng.f32()),
                19 => Cue::Impulse(cinema::impulse(rng)),
                20 if allow.decisions => Cue::MotionScale(rng.f32()),
                0..=2 if allow.decisions => Cue::Use(rng.pick(&SHOTS), rng.blend()),
                3 if allow.decisions => Cue::Point(rng.vector(30.0)),
                4 if allow.decisions => Cue::TimeScale(rng.pick(&[0.5, 1.0, 2.0])),
                5 if allow.overrides => Cue::Set(Shot::new().zoom(draw::zoom(rng).0), rng.blend()),
                6 if allow.overrides => {
                    Cue::Set(Shot::new().smooth(draw::smooth(rng, springs_only)), rng.blend())
                }
                7 if allow.overrides => Cue::Release(rng.blend()),
                8 if allow.overrides => {
                    // New bounds may move the view at once, which would cut a shake short.
                    let (at, Drawn { shot: new, bounds, .. }) =
                        (rng.usize(..3), draw::shot(rng, springs_only));
                    reloaded_bounds.push(bounds);
                    Cue::Reload(setup.clone().shot(
                        SHOTS[at],
                        if allow.jumps { new } else { new.bounds(shots[at].bounds) },
                    ))
                }
                9 if allow.jumps => Cue::Cut,
                10 if allow.jumps => Cue::Resize(rng.screen()),
                11 if allow.jumps => Cue::Bounds(rng.bounds()),
                _ => continue,
            };
            // On a frame at every even rate, so that it comes at the same time at all of them.
            cues.push((f64::from(rng.u8(1..40)) / 10.0, cue));
        }
        let unsteady = Unsteady::draw(&mut rng.clone().fork(), allow);
        let setup = unsteady.add_to(setup);
        cues.extend(
            technique::max_width(&mut rng.clone())
                .filter(|_| allow.overrides)
                .map(|(when, shot, blend)| (when, Cue::Set(shot, blend))),
        );
        let show = Self {
            setup,
            shots,
            reloaded_bounds,
            edge,
            screen: rng.screen(),
            actors,
            cues,
            unsteady,
        };
        if std::env::var_os("RIG_SEED").is_some() {
            println!("{show:?}");
        }
        show
    }

    /// The shot of a frame as it was drawn, unless a sequence or a zone's carrier may have changed it.
    pub(super) fn shot_of(&self, why: &Explanation) -> Option<&Drawn> {
        let outsider =
            |tag| why.subjects.iter().any(|s| !self.actors[s.id.number() as usize].has(tag));
        let carried = why.zone.is_some() && self.shot(&why.shot)?.tag.is_some_and(outsider);
        self.shot(&why.shot).filter(|_| why.sequence.is_none() && !carried)
    }

    pub(super) fn shot(&self, name: &str) -> Option<&Drawn> {
        SHOTS.iter().position(|known| *known == name).map(|at| &self.shots[at])
    }

    /// How far two frame rates may differ: 0.1%, or 1% while braking. A zoom trigger that fires is a decision, and so outside the
    /// promise, but it should not stray far either.
    pub(super) fn tolerance(&self, brakes: bool) -> f32 {
        if self.shots[0].triggers || brakes { 0.01 } else { 0.001 }
    }

    pub(super) fn split(&mut self) {
        self.setup = self.setup.clone().split(Split::new(Select::everyone(), Layout::Dynamic));
        self.cues.retain(|(_, cue)| !matches!(cue, Cue::Reload(_)));
    }

    /// Changes its setup, and each one that it reloads.
    pub(super) fn edit(&mut self, change: impl Fn(Setup) -> Setup) {
        let reloads = self.cues.iter_mut().filter_map(|(_, cue)| match cue {
            Cue::Reload(setup) => Some(setup),
            _ => None,
        });
        reloads.chain([&mut self.setup]).for_each(|setup| *setup = change(setup.clone()));
    }

    pub(super) fn has_half_open_bounds(&self) -> bool {
        let later = self.cues.iter().filter_map(|(_, cue)| match cue {
            Cue::Bounds(bounds) => Some(*bounds),
            _ => None,
        });
        let mut all = later
            .chain(self.reloaded_bounds.clone())
            .chain([self.rig().bounds()])
            .chain(self.shots.iter().map(|it| it.bounds));
        all.any(|it| it.min.is_finite_mask() != it.max.is_finite_mask())
    }

    pub(super) fn rig(&self) -> Rig {
        let mut rig = Rig::new(self.setup.clone()).unwrap();
        rig.resize(self.screen);
        rig
    }

    /// Gives the rig the cues between two frames. Returns the subjects, and whether it cuts.
    pub(super) fn prepare(&self, rig: &mut Rig, last: f64, t: f64) -> (Vec<Subject>, bool) {
        let mut cut = t == 0.0;
        self.unsteady.prepare(rig, last, t);
        for (_, cue) in self.cues.iter().filter(|(when, _)| last <= *when && *when < t) {
            match cue.clone() {
                Cue::Use(shot, blend) => rig.use_shot(shot, blend).unwrap(),
                Cue::Set(settings, blend) => rig.set(&settings, blend).unwrap(),
                Cue::Release(blend) => rig.release_all(blend).unwrap(),
                Cue::Point(at) => rig.add_point("point", Point::new(at)).unwrap(),
                Cue::Reload(setup) => rig.reload(self.unsteady.add_to(setup), 0.5).unwrap(),
                Cue::TimeScale(scale) => rig.set_time_scale(scale),
                Cue::Play(sequence) => _ = rig.play(sequence).unwrap(),
                Cue::Stop(blend) => rig.stop(blend).unwrap(),
                Cue::Skip => rig.skip(None).unwrap(),
                Cue::Lock(Some(shot)) => rig.lock_shot(shot, None).unwrap(),
                Cue::Lock(None) => rig.unlock(None).unwrap(),
                Cue::Switch(zone, on) => rig.enable_zone(zone, on).unwrap(),
                Cue::Shake(trauma) => rig.shake(trauma),
                Cue::Impulse(impulse) => rig.impulse(impulse),
                Cue::MotionScale(scale) => rig.set_motion_scale(scale),
                Cue::Resize(screen) => rig.resize(screen),
                Cue::Bounds(bounds) => rig.set_bounds(bounds).unwrap(),
                Cue::Cut => {
                    rig.cut();
                    cut = true;
                }
            }
        }
        (self.actors.iter().filter_map(|actor| actor.at(last, t)).collect(), cut)
    }

    pub(super) fn play(&self, times: &[f64]) -> Vec<Frame> {
        let mut rig = self.rig();
        let frame = |(last, t)| {
            let (subjects, cut) = self.prepare(&mut rig, last, t);
            let view = rig.step(t - last, &subjects);
            Frame {
                t,
                subjects,
                view,
                steady: rig.steady_view(),
                viewport: rig.viewport(),
                bounds: rig.bounds(),
                wrap: rig.wrap(),
                outline: rig.outline().unwrap_or_default().to_vec(),
                panes: rig.panes().to_vec(),
                shots: (0..)
                    .map_while(|pane| rig.pane_shot(pane))
                    .map(|(shot, zone)| (shot.clone(), zone.cloned()))
                    .collect(),
                is_shaken: rig.panes().iter().any(|pane| {
                    pane.player.map_or(Some(rig.steady_view()), |id| rig.steady_views_of(id).next())
                        != Some(pane.view)
                }),
                events: rig.events().to_vec(),
                why: rig.explain(),
                cut,
            }
        };
        steps(times).map(frame).collect()
    }
}

/// Each frame's time, after that of the frame before.
pub(super) fn steps(times: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    times[..1].iter().chain(times).copied().zip(times.iter().copied())
}

pub(super) fn even_times(fps: u32) -> Vec<f64> {
    (0..=fps * SECONDS as u32).map(|frame| f64::from(frame) / f64::from(fps)).collect()
}

/// Frame times that jitter, and now and then stall or repeat.
pub(super) fn uneven_times(rng: &mut Rng) -> Vec<f64> {
    let usual = 1.0 / rng.pick(&[30.0, 60.0, 144.0]);
    let mut times = vec![0.0, usual];
    while let Some(&last @ ..SECONDS) = times.last() {
        let odd = rng.pick(&[0.0, 0.3]);
        times.push(last + if rng.chance(0.02) { odd } else { usual * (0.5 + rng.f64()) });
    }
    times
}
