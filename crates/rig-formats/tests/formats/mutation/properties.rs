//! What must hold for any bytes at all. The fuzz targets in `tests/fuzz` use these too.

use std::{collections::HashSet, io, path::Path};

use rig_core::{Rig, Setup, Shot, Subject, Zone};
use rig_formats::{ArtBuilder, Level, LevelQuery, Recorder, Trace};

/// A trace is refused, or it plays through a rig, whose recording loads. Says whether it loaded.
pub(crate) fn trace(bytes: &[u8]) -> bool {
    let Ok(trace) = Trace::from_bytes("any.csv", bytes) else { return false };
    let (mut rig, mut recorder, mut playback) = (Rig::default(), Recorder::new(), trace.play());
    let between = trace.times().windows(2).flat_map(|two| [two[0], two[0].midpoint(two[1])]);
    for time in between.take(40).chain([trace.end()]) {
        let sample = playback.advance_to(time);
        let ids: HashSet<_> = sample.subjects.iter().map(|subject| subject.id).collect();
        assert_eq!(ids.len(), sample.subjects.len(), "an id is repeated at {time}");
        sample.calls.iter().for_each(|call| rig.call(call));
        let view = rig.step(sample.dt, sample.subjects);
        assert!(view.center.is_finite() && view.height.is_finite(), "{view:?} at {time}");
        // It may leave out what a trace cannot hold, but the rest must read back.
        _ = recorder.record(&rig);
    }
    let mut csv = Vec::new();
    recorder.write_to(&mut csv).unwrap();
    Trace::from_bytes("again.csv", csv).unwrap();
    true
}

/// A level is refused, or its places are sound and play as zones. Says whether it loaded.
///
/// `~~~` parts `bytes` into files, which are called `0`, `1` and so on.
pub(crate) fn level(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let fetch = |path: &Path| {
        let file = path.to_str().and_then(|name| text.split("~~~").nth(name.parse().ok()?));
        file.map(Vec::from).ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    let all = LevelQuery::new;
    let queries = [all(), all().layer("zones"), all().entity("Room").level("Cave").depth(0)];
    let levels = queries.iter().filter_map(|query| Level::load_from("0", query, fetch).ok());
    let levels: Vec<_> = levels.collect();
    levels.iter().for_each(play);
    let mut open = |_: &Path| Ok((0, [64.0, 64.0].into()));
    let mut builder = ArtBuilder::new(&mut open);
    builder.add_level_from("0", &all(), [1.0, 1.0].into(), fetch);
    let art = builder.finish();
    let mut sprites = art.planes.iter().flat_map(|plane| &plane.sprites);
    assert!(sprites.all(|sprite| sprite.place.size().is_finite() && sprite.opacity <= 1.0));
    !levels.is_empty()
}

fn play(level: &Level) {
    let places = level.places();
    let names: HashSet<_> = places.iter().map(|place| &place.name).collect();
    assert_eq!(names.len(), places.len(), "a name is repeated");
    assert!(level.bounds().is_none_or(|bounds| bounds.size().is_finite()));
    for place in places.iter().take(8) {
        let zone = Zone::new(place.name.clone(), &place.shape).shot("main");
        let mut rig = match Rig::new(Setup::new().shot("main", Shot::default()).zone(zone)) {
            Ok(rig) => rig,
            // Pixels are yet to be scaled, so what is too far or too thin is for the rig to say.
            Err(error) if error.to_string().contains(".area") => continue,
            Err(error) => panic!("{place:?} is no zone: {error}"),
        };
        let bounds = place.shape.bounds();
        for position in [bounds.min, bounds.min.midpoint(bounds.max)] {
            let view = rig.step(0.1, [Subject::new(1, position)]);
            assert!(view.center.is_finite() && view.height.is_finite(), "{view:?} in {place:?}");
        }
    }
}
