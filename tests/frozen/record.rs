//! Where a camera went and what it said, beside what it did when its files were frozen.

use rig_core::{EventKind, Rig};

use crate::frozen_text;

/// In view-heights, and for the rest in their own units. Releases do not agree to the bit.
const TOLERANCE: f64 = 0.005;
/// Frames from one stored view to the next.
const STRIDE: usize = 10;
const COLUMNS: &str = "frame,x,y,width,height,rotation,bars,fade";

#[derive(Default)]
pub(crate) struct Record {
    frames: usize,
    /// A row for each pane.
    views: Vec<[f64; 8]>,
    events: Vec<String>,
}

impl Record {
    pub(crate) fn add(&mut self, rig: &Rig) {
        for event in rig.events() {
            let is_fault = matches!(event.kind, EventKind::ScriptError | EventKind::BadInput);
            assert!(!is_fault, "frame {}: {event:?}", self.frames);
            // Whether a subject at the very edge is lost or crosses a trigger is within tolerance.
            let is_decision = matches!(
                event.kind,
                EventKind::Shot | EventKind::ZoneEnter | EventKind::ZoneExit | EventKind::Emit
            );
            self.events.extend(is_decision.then(|| format!("{} {}", event.kind, event.name)));
        }
        if self.frames.is_multiple_of(STRIDE) {
            let (frame, overlay) = (self.frames as f32, rig.overlay());
            self.views.extend(rig.panes().iter().map(|pane| {
                let (view, [x, y]) = (pane.view, pane.view.center.to_array());
                [frame, x, y, view.width(), view.height, view.rotation, overlay.bars, overlay.fade]
                    .map(f64::from)
            }));
        }
        self.frames += 1;
    }

    /// Compares it with `NAME.views.csv` and `NAME.events.txt`.
    pub(crate) fn check(&self, name: &str) {
        let lines = || self.events.iter().map(|event| format!("{event}\n")).collect();
        let events = frozen_text(&format!("{name}.events.txt"), lines);
        assert_eq!(self.events, events.lines().collect::<Vec<_>>(), "{name}'s events");

        let stored = frozen_text(&format!("{name}.views.csv"), || self.csv());
        assert_eq!(self.views.len(), stored.lines().count() - 1, "{name}'s frames and panes");
        for (row, then) in self.views.iter().zip(stored.lines().skip(1)) {
            let then: Vec<f64> = then.split(',').map(|cell| cell.parse().unwrap()).collect();
            for (at, column) in COLUMNS.split(',').enumerate() {
                let scale = if (1..=4).contains(&at) { then[4] } else { 1.0 };
                let (frame, now, then) = (row[0], row[at], then[at]);
                assert!(
                    (now - then).abs() <= TOLERANCE * scale,
                    "{name}, frame {frame}: {column} is {now}, and was frozen as {then}"
                );
            }
        }
    }

    fn csv(&self) -> String {
        let cell = |number: f64| ((number * 1e4).round() / 1e4 + 0.0).to_string();
        let rows = self.views.iter().map(|row| row.map(cell).join(",") + "\n");
        format!("{COLUMNS}\n{}", rows.collect::<String>())
    }
}
