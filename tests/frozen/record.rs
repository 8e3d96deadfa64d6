//! Where a camera went and what it said, beside what it did when its files were frozen.

use rig_core::{EventKind, Rig};

use crate::{frozen_text, left_out::LEFT_OUT};

/// In view-heights, and for the rest in their own units. Releases do not agree to the bit.
const TOLERANCE: f64 = 0.005;
/// A view that moves less than this from one stored frame to the next has settled.
const AT_REST: f64 = TOLERANCE / 5.0;
/// Frames from one stored view to the next.
const STRIDE: usize = 10;
const COLUMNS: &str = "frame,x,y,width,height,rotation,bars,fade";

type Row = [f64; 8];

/// Whether two frames have the same views, in any order of panes.
fn agree(one: &[Row], other: &[Row], tolerance: f64) -> bool {
    let are_alike = |a: &Row, b: &Row| {
        (1..=5).all(|at| (a[at] - b[at]).abs() <= tolerance * if at == 5 { 1.0 } else { b[4] })
    };
    let are_among =
        |some: &[Row], all: &[Row]| some.iter().all(|a| all.iter().any(|b| are_alike(a, b)));
    one.len() == other.len() && are_among(one, other) && are_among(other, one)
}

#[derive(Default)]
pub(crate) struct Record {
    frames: usize,
    /// A row for each pane.
    views: Vec<Row>,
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
        let cells =
            |line: &str| line.split(',').map(|it| it.parse().unwrap()).collect::<Vec<f64>>();
        let stored: Vec<Row> =
            stored.lines().skip(1).map(|it| cells(it).try_into().unwrap()).collect();
        let [now, then] = [&self.views, &stored]
            .map(|rows| rows.chunk_by(|a, b| a[0] == b[0]).collect::<Vec<_>>());
        assert_eq!(now.len(), then.len(), "{name}'s frames");

        let (mut compared, mut faults) = (0, Vec::new());
        for at in 0..now.len() {
            let frame = now[at][0][0] as usize;
            let overlay = |rows: &[Row]| [rows[0][6], rows[0][7]];
            let gaps =
                overlay(now[at]).into_iter().zip(overlay(then[at])).map(|(a, b)| (a - b).abs());
            assert!(
                gaps.fold(0.0, f64::max) <= TOLERANCE,
                "{name}, frame {frame}: the bars or the fade"
            );

            // How a view gets somewhere may change between releases. Where it comes to rest may not.
            let around = &then[at.saturating_sub(1)..then.len().min(at + 2)];
            let is_settled = around.iter().all(|other| agree(then[at], other, AT_REST));
            let is_left_out =
                LEFT_OUT.iter().any(|span| span.name == name && span.frames.contains(&frame));
            if is_settled && !is_left_out {
                let (now, then) = (now[at], then[at]);
                let fault = format!("frame {frame}: {now:.2?} was frozen as {then:.2?}");
                faults.extend((!agree(now, then, TOLERANCE)).then_some(fault));
                compared += 1;
            }
        }
        assert!(faults.is_empty(), "{name}:\n{}", faults.join("\n"));
        let is_listed = LEFT_OUT.iter().any(|span| span.name == name);
        assert!(compared > 0 || is_listed, "{name} has no settled view");
    }

    fn csv(&self) -> String {
        let cell = |number: f64| ((number * 1e4).round() / 1e4 + 0.0).to_string();
        let rows = self.views.iter().map(|row| row.map(cell).join(",") + "\n");
        format!("{COLUMNS}\n{}", rows.collect::<String>())
    }
}
