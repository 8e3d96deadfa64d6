//! Pins the solver's output to the bit, in every build profile and on every platform.
//!
//! The shows use only IEEE arithmetic and `libm`, so a different hash is the solver's doing.

use rig_core::{
    Aim, Area, Attractor, Blend, Ease, Impulse, Keep, Layout, Lookahead, Move, Pixels, Recenter,
    Rect, Rig, Sequence, Setup, Shot, Smooth, Split, Subject, Trigger, View, YAxis, Zone, Zoom,
};

pub(crate) const PINNED: u64 = 0xa51f_bd04_f0a0_128f;

/// FNV-1a. The standard library's hasher may change between releases.
struct Hash(u64);

impl Hash {
    fn bytes(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn numbers(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    fn view(&mut self, View { center, height, rotation, screen, remainder, .. }: View) {
        self.numbers(&[center.x, center.y, height, rotation]);
        self.numbers(&[screen.x, screen.y, remainder.x, remainder.y]);
    }

    fn frame(&mut self, rig: &Rig) {
        for view in [rig.view(), rig.steady_view(), rig.view_at(0.4)] {
            self.view(view);
        }
        self.numbers(&[rig.overlay().bars, rig.overlay().fade]);
        for pane in rig.panes() {
            self.view(pane.view);
            self.bytes(&pane.player.map_or(u64::MAX, |id| id.number()).to_le_bytes());
            for corner in pane.polygon().iter().chain(&pane.viewport.corners()) {
                self.numbers(&corner.to_array());
            }
        }
        for event in rig.events() {
            self.bytes(event.kind.as_str().as_bytes());
            self.bytes(event.name.as_bytes());
            self.bytes(&event.subject.map_or(u64::MAX, |id| id.number()).to_le_bytes());
        }
    }
}

/// Four players who weave apart and together. One teleports, and one leaves and comes back.
fn subjects(frame: u16, t: f64) -> Vec<Subject> {
    let player = |id: u8| {
        let (phase, rate) = (1.7 * f64::from(id), 0.5 + 0.2 * f64::from(id));
        let at = [26.0 * libm::sin(rate * t + phase), 11.0 * libm::cos(1.1 * t - phase)];
        let mut subject = Subject::new(u64::from(id), at.map(|along| along as f32))
            .with_tags(if id == 0 { "player hero" } else { "player" })
            .with_size([1.0, 2.0])
            .with_weight(1.0 + f32::from(id / 2))
            .with_progress(at[0] as f32)
            .with_linger(0.6);
        if id == 1 && frame >= 330 {
            subject.position.y += 14.0;
            subject.teleported = frame == 330;
        }
        if id == 2 && frame == 90 {
            subject.position.x = f32::NAN;
        }
        subject
    };
    (0..if (150..260).contains(&frame) { 3 } else { 4 }).map(player).collect()
}

fn cue(rig: &mut Rig, frame: u16) -> Result<(), rig_core::Error> {
    match frame {
        60 => rig.shake(0.8),
        110 => rig.impulse(Impulse::new([2.0, -1.0]).at([5.0, 0.0], 60.0)),
        180 => rig.use_shot("close", Blend::over(0.9))?,
        210 => rig.use_shot("main", Blend::over(0.7).ease(Ease::Out))?,
        280 => rig.resize([900.0, 1200.0]),
        300 => rig.set_time_scale(0.5),
        350 => rig.set(&Shot::new().padding(4.0).rotation(0.35), 0.6)?,
        410 => rig.release_all(0.3)?,
        440 => {
            let reveal = Sequence::new("reveal")
                .then(Move::bars(0.1).and_next())
                .then(Move::travel([[0.0, 0.0], [15.0, 8.0], [-10.0, 4.0]]).height(12.0).over(1.0))
                .then(Move::emit("roar"));
            rig.play(reveal)?;
        }
        560 => rig.cut(),
        _ => {}
    }
    Ok(())
}

fn setups() -> [Setup; 10] {
    let hero = Shot::new().subjects("hero").zoom(Zoom::height(16.0));
    let close = hero.clone().smooth(Smooth::lerp()).dead_zone(0.2).recenter(Recenter::new(0.8));
    let with = |main| Setup::new().shot("main", main).shot("close", close.clone()).start("main");
    let tight = Shot::new().zoom(Zoom::fit().max_height(22.0));
    let race = Shot::new().aim(Aim::rank()).zoom(Zoom::triggers()).keep(Keep::Leaders(1));
    let calm = Shot::new().aim(Aim::mean()).smooth(Smooth::average()).zoom(Zoom::fit().hold(0.5));
    let rail = hero.clone().rail([[-30.0, 0.0], [0.0, 6.0], [30.0, -4.0]]);
    let guided = hero.clone().attractors([Attractor::new([10.0, 0.0], 4.0, 20.0).height(24.0)]);
    let room = Zone::new("room", Rect::new(0.0..32.0, -9.0..9.0)).watch("hero").shot("main");
    let aura = Zone::new("aura", Area::circle([0.0, 0.0], 9.0)).attach("hero").shot("close");
    let ell = [[-40, -20], [40, -20], [40, 8], [5, 8], [5, 30], [-40, 30]];
    [
        with(tight.clone().hud(0.05)).bounds(Rect::new(-30.0..30.0, -15.0..25.0)),
        with(race.lookahead(Lookahead::new(0.3))).trigger(Trigger::new("edge", 0.6)),
        with(calm).y_axis(YAxis::Down),
        with(rail.smooth(Smooth::spring().max_speed(14.0).max_acceleration(40.0))),
        with(guided).bounds(Area::polygon(ell.map(|corner: [i8; 2]| corner.map(f32::from)))),
        with(hero.grid([32.0, 18.0], [0.0, 0.0])),
        with(Shot::new())
            .zone(room.set(Shot::new().aim(Aim::zone()).zoom(Zoom::zone())))
            .zone(aura),
        with(Shot::new()).pixels(Pixels::new(0.125).whole_zoom(true)),
        with(tight.clone()).split(Split::new("player", Layout::Dynamic)),
        with(tight).split(Split::new("player", Layout::Grid)),
    ]
}

/// `tests/web` runs this in a browser too.
pub(crate) fn hash_of_the_shows() -> u64 {
    let mut hash = Hash(0xcbf2_9ce4_8422_2325);
    for (show, setup) in setups().into_iter().enumerate() {
        let (mut rig, mut t) = (Rig::new(setup).unwrap(), 0.0);
        for frame in 0..600 {
            let dt = [1.0 / 60.0, 1.0 / 144.0, 1.0 / 30.0, 0.0, 0.021][usize::from(frame) % 5];
            t += dt;
            cue(&mut rig, frame).unwrap();
            rig.step(dt, subjects(frame, t));
            hash.frame(&rig);
        }
        println!("after show {show}: {:#018x}", hash.0);
    }
    hash.0
}

#[test]
fn scripted_shows_give_the_pinned_bits() {
    let hash = hash_of_the_shows();
    assert!(
        hash == PINNED,
        "The solver's output has changed: its hash is {:#018x}.\n\
         If you meant to change its arithmetic, its events or these shows, set PINNED in {} to that, \
         and check that `cargo test -p rig-core --test state_hash` passes with and without --release.\n\
         If you did not, or if the hash depends on the profile or the platform, do not renew it: \
         the solver is no longer repeatable. The lines above show which show first differs.",
        hash,
        file!(),
    );
}
