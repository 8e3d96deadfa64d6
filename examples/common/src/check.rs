//! What must hold in a run with `--frames`.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use image::RgbImage;
use rig_core::{EventKind, Rig, Vec2, View};

#[derive(Debug, Default)]
pub(crate) struct Check {
    centre: Option<Vec2>,
    travelled: f32,
    sightings: u32,
    /// By the bits of the rig's time, which a rewind repeats.
    views: BTreeMap<u64, View>,
}

impl Check {
    pub(crate) fn frame(&mut self, rig: &Rig) -> Result<()> {
        for event in rig.events() {
            if let EventKind::ScriptError | EventKind::BadInput | EventKind::Lost = event.kind {
                let who = event.subject.map_or(String::new(), |id| format!(" (subject {id})"));
                bail!("{}: {}{who}", event.kind, event.name);
            }
        }
        let kept = rig.explain().subjects.into_iter().filter(|standing| standing.kept);
        for subject in kept.filter_map(|standing| rig.subject(standing.id)) {
            let is_seen = rig.panes().iter().any(|pane| pane.shows(subject.position));
            ensure!(is_seen, "subject {} is kept, but is off screen", subject.id);
            self.sightings += 1;
        }
        let first = *self.views.entry(rig.time().to_bits()).or_insert(rig.view());
        ensure!(first == rig.view(), "the same play gave another view after a rewind");
        let centre = rig.steady_view().center;
        self.travelled += self.centre.replace(centre).map_or(0.0, |last| last.distance(centre));
        Ok(())
    }

    pub(crate) fn finish(&self, screen: &RgbImage) -> Result<()> {
        let blank = screen.pixels().filter(|pixel| pixel.0 == [0; 3]).count();
        ensure!(blank < screen.pixels().len() / 10, "the panes do not cover the screen");
        ensure!(self.travelled > 0.0, "the camera never moved");
        ensure!(self.sightings > 0, "the camera never kept anyone");
        println!("The camera moved {:.1} units, and showed everyone that it kept.", self.travelled);
        Ok(())
    }
}
