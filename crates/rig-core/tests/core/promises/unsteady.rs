//! Random named shakes, zoom punches, sway and comfort settings.

use fastrand::Rng;
use rig_core::{Blend, Comfort, Rig, Setup, Shake, Shot, Sway};

use super::{draw::Draw, show::Allow};

#[derive(Clone, Debug)]
enum Cue {
    Shake(&'static str, f32),
    Sway(Sway, Blend),
    Comfort(Comfort),
}

#[derive(Clone, Debug)]
pub(super) struct Unsteady {
    own: Shake,
    make_room: f32,
    cues: Vec<(f64, Cue)>,
}

impl Unsteady {
    pub(super) fn draw(rng: &mut Rng, allow: Allow) -> Self {
        let own = Shake::new()
            .size_by_axis(rng.between(0.0, 0.08), rng.between(0.0, 0.08))
            .decay(rng.between(0.5, 3.0))
            .punch(rng.between(0.0, 0.2));
        let mut cues = Vec::new();
        for _ in 0..rng.u8(..4) {
            let sway = Sway::new(rng.between(0.0, 0.03)).angle(rng.between(0.0, 0.01));
            let cue = match rng.u8(..4) {
                0 => Cue::Sway(sway.frequency(rng.between(0.2, 2.0)), rng.blend()),
                _ => Cue::Shake(rng.pick(&["own", "own", "hit", "explosion", "quake"]), rng.f32()),
            };
            cues.push((f64::from(rng.u8(1..40)) / 10.0, cue));
        }
        let make_room = rng.pick(&[0.0, 0.1]);
        if allow.overrides && allow.decisions && rng.chance(0.3) {
            let mut it = Comfort::default();
            [it.shake, it.turning, it.sway, it.zoom, it.lookahead] =
                [(); 5].map(|()| rng.pick(&[0.0, 0.5, 1.0]));
            it.view_scale = rng.pick(&[1.0, 1.4]);
            cues.push((f64::from(rng.u8(..40)) / 10.0, Cue::Comfort(it)));
        }
        Self { own, make_room, cues }
    }

    pub(super) fn add_to(&self, setup: Setup) -> Setup {
        setup.shake(Shake::new().make_room(self.make_room)).named_shake("own", self.own)
    }

    /// Gives the rig the cues between two frames.
    pub(super) fn prepare(&self, rig: &mut Rig, last: f64, t: f64) {
        for (_, cue) in self.cues.iter().filter(|(when, _)| last <= *when && *when < t) {
            match cue.clone() {
                Cue::Shake(name, trauma) => rig.shake_named(name, trauma),
                Cue::Comfort(comfort) => rig.set_comfort(comfort),
                Cue::Sway(sway, blend) => rig.set(&Shot::new().sway(sway), blend).unwrap(),
            }
        }
    }
}
