//! Random shots, subjects and commands.

use fastrand::Rng;
use rig_core::{
    Aim, Blend, Data, Ease, Keep, Lookahead, Point, Rect, Shot, Sides, Smooth, Subject, Vec2, Zoom,
};

pub(super) trait Draw {
    fn between(&mut self, low: f32, high: f32) -> f32;

    fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    fn vector(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.between(0.0, from.len() as f32) as usize % from.len()].clone()
    }

    fn blend(&mut self) -> Blend {
        let seconds = self.between(0.15, 1.2);
        let blend = if seconds > 1.1 { Blend::at_speed(30.0) } else { Blend::over(seconds) };
        blend.ease(self.pick(&[
            Ease::Linear,
            Ease::In,
            Ease::Out,
            Ease::InOut,
            Ease::OutBack,
            Ease::bezier(0.5, -0.4, 0.2, 1.3),
        ]))
    }

    fn screen(&mut self) -> Vec2 {
        self.pick(&[[1280.0, 720.0], [800.0, 600.0], [720.0, 1280.0], [3440.0, 1440.0]]).into()
    }

    fn bounds(&mut self) -> Rect {
        let mut side = || if self.chance(0.15) { f32::INFINITY } else { self.between(8.0, 70.0) };
        Rect::new(-side()..side(), -side()..side())
    }
}

impl Draw for Rng {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }
}

/// A shot, and the facts about it that the checks need.
#[derive(Clone, Debug)]
pub(super) struct Drawn {
    pub shot: Shot,
    pub tag: Option<&'static str>,
    pub keep: Keep,
    pub ranks: bool,
    pub triggers: bool,
    pub heights: (f32, f32),
    /// Left, right, top and bottom.
    pub hud: [f32; 4],
    pub bounds: Rect,
}

pub(super) fn smooth(rng: &mut Rng, springs_only: bool) -> Smooth {
    let smooth = match rng.u8(0..if springs_only { 1 } else { 5 }) {
        0 | 1 => Smooth::spring(),
        2 => Smooth::lerp(),
        3 => return Smooth::average().window(rng.between(0.1, 0.6)),
        _ => return Smooth::none(),
    };
    let mut rate = || rng.between(0.08, 0.6);
    let choices = [
        smooth.clone(),
        smooth.clone().pan(rate()).zoom(rate()),
        smooth.pan_x(rate()).pan_y(rate()).zoom_out(rate()).zoom_in(rate()),
    ];
    rng.pick(&choices)
}

pub(super) fn zoom(rng: &mut Rng) -> (Zoom, (f32, f32)) {
    let least = rng.between(10.0, 25.0);
    let most = if rng.bool() { least + rng.between(0.0, 40.0) } else { f32::INFINITY };
    let zoom = match rng.u8(0..4) {
        0 => return (Zoom::height(least), (least, least)),
        1 => Zoom::triggers(),
        _ => Zoom::fit(),
    };
    let hold = if rng.chance(0.2) { rng.between(0.1, 1.0) } else { 0.0 };
    (zoom.min_height(least).max_height(most).hold(hold), (least, most))
}

fn sides([left, right, top, bottom]: [f32; 4]) -> Sides {
    Sides::new().left(left).right(right).top(top).bottom(bottom)
}

pub(super) fn shot(rng: &mut Rng, springs_only: bool) -> Drawn {
    let aims = [Aim::boxed(), Aim::boxed(), Aim::mean(), Aim::rank(), Aim::point(rng.vector(20.0))];
    let aim = rng.pick(&aims);
    let keep =
        rng.pick(&[Keep::All, Keep::All, Keep::All, Keep::Nobody, Keep::Leaders(1), "red".into()]);
    let (zoom, heights) = zoom(rng);
    let hud = [(); 4].map(|()| if rng.chance(0.15) { rng.between(0.0, 0.25) } else { 0.0 });
    let bounds = if rng.chance(0.2) { rng.bounds() } else { Rect::EVERYWHERE };
    let tag = rng.pick(&[None, None, Some("red"), Some("blue")]);

    let (ranks, triggers) = (aim == Aim::rank(), format!("{zoom:?}").contains("Triggers"));
    let mut shot =
        Shot::new().aim(aim).zoom(zoom).keep(keep.clone()).hud(sides(hud)).bounds(bounds);
    shot = shot.smooth(smooth(rng, springs_only));
    if let Some(tag) = tag {
        shot = shot.subjects(tag);
    }
    if rng.bool() {
        shot = shot.padding(sides([(); 4].map(|()| rng.between(0.0, 4.0))));
    }
    if rng.chance(0.3) {
        shot = shot.lookahead(
            Lookahead::new(rng.between(0.1, 0.5)).smooth(rng.between(0.1, 0.4)).max(8.0),
        );
    }
    if rng.chance(0.15) {
        shot = shot.points([Point::new(rng.vector(15.0))]);
    }
    if rng.chance(0.15) {
        shot = shot.rotation(rng.between(-1.0, 1.0));
    }
    Drawn { shot, tag, keep, ranks, triggers, heights, hud, bounds }
}

/// A subject that wanders smoothly, and may come, go and teleport.
#[derive(Clone, Debug)]
pub(super) struct Actor {
    template: Subject,
    /// Each a reach, an angular speed and a phase.
    waves: [(Vec2, f64, f64); 2],
    gives_velocity: bool,
    pace: f32,
    alive: std::ops::Range<f64>,
    teleport: (f64, Vec2),
}

impl Actor {
    /// A calm one stays for the whole show and keeps its rank.
    pub(super) fn draw(rng: &mut Rng, id: u64, calm: bool) -> Self {
        let mut template = Subject::new(id, rng.vector(12.0))
            .with_tags(rng.pick(&["red", "blue", "red blue"]))
            .with_weight(rng.pick(&[1.0, 1.0, 2.0, 0.5]))
            .with_progress(rng.between(0.0, 3.0))
            .with_linger(rng.pick(&[0.0, 0.0, 0.7]));
        if rng.bool() {
            template =
                template.with_size(rng.vector(2.0).abs()).with_padding(rng.between(0.0, 1.0));
        }
        let mut wave =
            |reach, speed| (rng.vector(reach), rng.between(0.2, speed).into(), rng.f64() * 6.0);
        let waves = if calm {
            [wave(12.0, 1.0), wave(3.0, 2.0)]
        } else {
            [wave(25.0, 1.3), wave(5.0, 4.0)]
        };
        let mut sometime =
            |otherwise| if !calm && rng.chance(0.25) { rng.f64() * 4.0 } else { otherwise };
        let (alive, jump) = (sometime(-1.0)..sometime(f64::MAX), sometime(f64::MAX));
        let pace = if calm { 0.0 } else { rng.f32() };
        Self {
            template,
            waves,
            gives_velocity: rng.chance(0.3),
            pace,
            alive,
            teleport: (jump, rng.vector(40.0)),
        }
    }

    pub(super) fn has(&self, tag: &str) -> bool {
        self.template.has(tag)
    }

    /// As it is at `t`, on a frame that follows one at `last`.
    pub(super) fn at(&self, last: f64, t: f64) -> Option<Subject> {
        let mut subject = self.template.clone();
        let (mut position, mut velocity) = (subject.position.as_dvec2(), Vec2::ZERO);
        for (reach, speed, phase) in self.waves {
            position += reach.as_dvec2() * (speed * t + phase).sin();
            velocity += reach * (speed * (speed * t + phase).cos()) as f32;
        }
        let (when, by) = self.teleport;
        subject.position = position.as_vec2() + if t >= when { by } else { Vec2::ZERO };
        subject.teleported = last < when && when <= t;
        subject.velocity = self.gives_velocity.then_some(velocity);
        subject.progress += self.pace * t as f32;
        subject.data = Data::new()
            .with("steady", true)
            .with("grounded", velocity.y < 0.0)
            .with("facing", velocity.x)
            .with("heading", (self.waves[0].1 * t + self.waves[0].2).sin());
        self.alive.contains(&t).then_some(subject)
    }
}
