//! Any bytes, as a message to a game and as one from it.

#![no_main]

use rig_formats::Recorder;
use rig_link::{Request, Update};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let framed = [&(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    for message in [bytes, &framed] {
        _ = Request::read(message);
        let Ok(update) = Update::read(message) else { continue };
        let mut copy = Recorder::last(1.0);
        for excerpt in update.excerpts {
            _ = (excerpt.resumed(), excerpt.carried_on());
            copy.append(excerpt);
        }
        _ = copy.between(0.2, 0.4).to_trace();
    }
});
