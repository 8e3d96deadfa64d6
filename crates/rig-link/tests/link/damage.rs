//! Real messages, damaged at random. `tests/fuzz` at the repository's root goes further.

use std::{env, fs, path::Path};

use fastrand::Rng;
use rig_core::Data;
use rig_formats::Recorder;
use rig_link::{Request, Update};

use crate::{Game, access::message};

const CASES: u64 = 3000;

/// How many of the damaged copies `read` took.
fn damage(whole: &[u8], read: impl Fn(&[u8]) -> bool) -> u64 {
    assert!(read(whole), "a message has changed: raise the link's version, and set RIG_RENEW=1");
    let is_read = |seed: &u64| {
        let (mut dice, mut bytes) = (Rng::with_seed(*seed), whole.to_vec());
        for _ in 0..dice.u8(1..4) {
            let at = dice.usize(4..bytes.len());
            bytes[at] = [0, 0xff, dice.u8(..), bytes[at].wrapping_add(1)][dice.usize(..4)];
        }
        read(&bytes)
    };
    (0..CASES).filter(is_read).count() as u64
}

/// The fuzzer starts from these. `RIG_RENEW=1` rewrites them.
fn seed(name: &str, whole: &[u8]) -> Vec<u8> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fuzz/seeds/link").join(name);
    if env::var_os("RIG_RENEW").is_some() {
        fs::write(&file, whole).unwrap();
    }
    fs::read(file).unwrap()
}

#[test]
fn a_damaged_request_is_read_or_refused() {
    let data = Data::new().with("by", "boss").with("damage", 12.0).with("crit", true);
    let tune = Request::Tune([("pan".into(), 1.0)].into());
    for (name, request) in [("signal", Request::Signal("hit".into(), data)), ("tune", tune)] {
        let taken = damage(&seed(name, &message(&request)), |bytes| Request::read(bytes).is_ok());
        assert!((1..CASES).contains(&taken), "{taken}");
    }
}

#[test]
fn a_damaged_update_is_refused_or_can_be_used() {
    let mut game = Game::new();
    game.rig.signal("serve");
    game.play(4, 0.0);
    let taken = damage(&seed("update", &message(&game.client().poll().unwrap())), |bytes| {
        let Ok(update) = Update::read(bytes) else { return false };
        let mut copy = Recorder::last(1.0);
        for excerpt in update.excerpts {
            _ = (excerpt.resumed(), excerpt.carried_on());
            copy.append(excerpt);
        }
        _ = copy.between(0.2, 0.4).to_trace();
        true
    });
    assert!((1..CASES).contains(&taken), "{taken}");
}
