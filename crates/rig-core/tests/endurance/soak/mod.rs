//! One rig, never replaced, plays random show after random show while the game misbehaves.
//!
//! `RIG_SOAK_FRAMES=10000000` gives the full run, and `RIG_SOAK_SEED=n` another one.

mod audit;
mod meddler;

use fastrand::Rng;
use rig_core::{Rig, Subject};

use crate::{
    draw::Draw,
    show::{Allow, Show, steps, uneven_times},
};
use audit::Audit;
use meddler::Meddler;

/// The heap is read this many times, each with the rig at rest.
const LAPS: u64 = 20;
/// Room for a list or two to double. A leak of a byte in each frame passes it in the usual run.
const MOST_GROWTH: i64 = 32 << 10;
const MOST_HEAP: i64 = 1 << 20;

struct Soak {
    rig: Rig,
    rng: Rng,
    meddler: Meddler,
    audit: Audit,
}

impl Soak {
    /// Now and then a show is replayed for minutes, so that a reload cannot tidy a leak away.
    fn play_a_show(&mut self, until: u64) {
        let Self { rig, rng, meddler, audit } = self;
        let show = Show::draw(rng, Allow::ALL);
        rig.reload(show.setup.clone(), rng.blend()).unwrap();
        for _ in 0..if rng.chance(0.02) { 50 } else { 1 } {
            meddler.recast(rng);
            for (last, t) in steps(&uneven_times(rng)) {
                if audit.frames == until {
                    return;
                }
                let actors = show.prepare(rig, last, t).0;
                let input = meddler.meddle(rig, rng, t - last, actors);
                rig.step(input.dt, &input.subjects);
                audit.frame(rig, &input);
            }
        }
    }

    /// Takes away all that the game has added, and waits for it to fade.
    fn rest(&mut self) {
        self.meddler.tidy(&mut self.rig);
        self.rig.set_comfort(rig_core::Comfort::default());
        self.rig.reload(rig_core::Shot::new(), 0.0).unwrap();
        for _ in 0..5 {
            self.rig.step(10.0, [] as [Subject; 0]);
        }
    }
}

/// Runs the soak and judges it. Gives the heap's bytes at each rest, and at their peak.
fn soak() -> (Vec<i64>, i64) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let frames = number("RIG_SOAK_FRAMES").unwrap_or(100_000);
    let seed = number("RIG_SOAK_SEED").unwrap_or(0);
    let mut soak = Soak {
        rig: Rig::default(),
        rng: Rng::with_seed(seed),
        meddler: Meddler::default(),
        audit: Audit::default(),
    };

    let (mut at_rest, mut live, mut peak) = (Vec::new(), 0, 0);
    for until in (1..=LAPS).map(|lap| frames * lap / LAPS) {
        let heap = allocation_counter::measure(|| {
            while soak.audit.frames < until {
                soak.play_a_show(until);
            }
            soak.rest();
        });
        peak = peak.max(live + heap.bytes_max as i64);
        live += heap.bytes_current;
        at_rest.push(live);
    }

    let hours = soak.rig.time() / 3600.0;
    println!("{frames} frames, {hours:.1} hours of play: {:#?}", soak.audit.seen);
    println!("heap bytes at rest: {at_rest:?}; at most {peak} in play");
    soak.audit.conclude(seed);
    (at_rest, peak)
}

#[test]
fn a_long_lived_rig_keeps_its_promises_in_flat_memory() {
    let (at_rest, peak) = soak();
    // By half way, the rig's lists have met their largest crowd.
    let (early, late) = at_rest.split_at(at_rest.len() / 2);
    let growth = late.iter().max().unwrap() - early.iter().max().unwrap();
    assert!(growth <= MOST_GROWTH, "the heap grew by {growth} bytes: {at_rest:?}");
    assert!(peak <= MOST_HEAP, "the heap reached {peak} bytes");
}
