//! What must hold on every frame of the soak.

use std::collections::{BTreeMap, BTreeSet};

use rig_core::{Area, EventKind, Explanation, Id, Rect, Rig, Subject, Vec2, View};

use super::meddler::Input;

/// What the run must have met, or it has tested less than it claims.
const EXPECTED: [&str; 14] = [
    "a blend",
    "a kept subject",
    "a kept subject at the edge",
    "a polygon",
    "a sequence",
    "a shake",
    "a signal",
    "a split",
    "a view at the bounds",
    "bad_input",
    "emit",
    "found",
    "lost",
    "zone_enter",
];

#[derive(Default)]
pub(super) struct Audit {
    pub frames: u64,
    pub seen: BTreeMap<&'static str, u64>,
    /// Those whom the events have said are lost.
    lost: BTreeSet<Id>,
    /// Those whom the last frame had to show, and whether in a pane of their own.
    promised: BTreeSet<(Id, bool)>,
    /// For each rule that was broken, how often, and the first few times.
    broken: BTreeMap<&'static str, (u64, Vec<String>)>,
}

impl Audit {
    pub(super) fn frame(&mut self, rig: &Rig, input: &Input) {
        self.frames += 1;
        self.events(rig, input);
        for view in rig.panes().iter().map(|pane| pane.view).chain([rig.view()]) {
            self.view(rig, view);
        }
        self.subjects(rig, input);
        self.note("a polygon", rig.outline().is_some());
        self.note("a sequence", rig.sequence().is_some());
        self.note("a shake", rig.view().rotation != rig.steady_view().rotation);
        self.note("a signal", input.signals > 0);
        self.note("a split", rig.panes().len() > 1);
    }

    fn events(&mut self, rig: &Rig, input: &Input) {
        for event in rig.events() {
            self.note(event.kind.as_str(), true);
            match event.kind {
                EventKind::Lost => self.lost.extend(event.subject),
                EventKind::Found => self.lost.retain(|id| Some(*id) != event.subject),
                _ => {}
            }
        }
        let reports = rig.events().iter().filter(|event| event.kind == EventKind::BadInput);
        self.require(
            "each bad input is reported once",
            reports.count() == input.bad_inputs,
            || format!("{} given, and {:?}", input.bad_inputs, rig.events()),
        );
        self.require("each signal arrives", rig.signals().len() == input.signals, || {
            format!("{} sent, and {:?}", input.signals, rig.signals())
        });
    }

    fn view(&mut self, rig: &Rig, view: View) {
        let finite = view.center.is_finite() && (view.height + view.rotation).is_finite();
        self.require("the view is finite", finite && view.height > 0.0, || format!("{view:?}"));

        let (seen, bounds) = (view.rect(), rig.bounds());
        let past = (bounds.min - seen.min).max(seen.max - bounds.max).max_element();
        self.note("a view at the bounds", past > -1e-3);
        self.require("the view is in bounds", past <= rounding(&view), || {
            format!("{view:?} is {past} past {bounds:?}")
        });
        if let Some(outline) = rig.outline() {
            self.require("the view is inside the polygon", is_inside(&view, outline), || {
                format!("{view:?} crosses {outline:?}")
            });
        }
    }

    fn subjects(&mut self, rig: &Rig, input: &Input) {
        let why = rig.explain();
        self.note("a blend", why.leaving.is_some());
        let promised = std::mem::take(&mut self.promised);
        for standing in why.subjects.iter().filter(|standing| !standing.lingering) {
            let id = standing.id;
            let is_told = !standing.lost || self.lost.contains(&id);
            self.require("a loss raises an event", is_told, || format!("{standing:?}"));

            // One whose numbers cannot be used holds still, where the rig last had it.
            let given = input.subjects.iter().find(|s| s.id == id && Some(id) != input.spoilt);
            if let Some(subject) = given.or(rig.subject(id)).filter(|_| standing.kept) {
                self.kept(rig, subject, &promised);
            }
        }
        self.lost.retain(|id| {
            rig.subject(*id).is_some() || why.subjects.iter().any(|standing| standing.id == *id)
        });
    }

    /// `explain` speaks of a player's own pane, and for anyone else of the first. A shaken view or
    /// a pane of a dynamic split owes a newcomer nothing until it has shown them whole.
    fn kept(&mut self, rig: &Rig, subject: &Subject, promised: &BTreeSet<(Id, bool)>) {
        let own = rig.panes().iter().find(|pane| pane.player == Some(subject.id));
        let (view, steady) = (own.unwrap_or(&rig.panes()[0]).view, rig.steady_view());
        let key = (subject.id, own.is_some());
        let is_plain = own.is_none()
            && view.rotation == steady.rotation
            && (view.center + view.remainder).abs_diff_eq(steady.center, rounding(&view));
        // No HUD that is drawn reaches this far in.
        let is_central = Rect::around(subject.position, subject.size)
            .corners()
            .iter()
            .all(|corner| view.world_to_unit(*corner).abs().max_element() < 0.4);
        let stays = promised.contains(&key) && !subject.teleported;
        let is_promised = view.screen == steady.screen && (is_plain || is_central || stays);
        self.promised.extend(is_promised.then_some(key));

        let half = Vec2::new(view.width(), view.height) / 2.0;
        let past = ((view.world_to_unit(subject.position).abs() - 1.0) * half).max_element();
        self.note("a kept subject", is_promised);
        self.note("a kept subject at the edge", is_promised && past > -1e-3);
        let rule = match own {
            _ if !is_promised => "whoever is called kept is on screen",
            None if is_plain => "a kept subject is on screen",
            None => "a kept subject stays on screen through a shake",
            Some(_) => "a kept player stays in their pane's view",
        };
        // The guard counts a subject as in view within 2e-5 of the height.
        self.require(rule, past <= rounding(&view) + 2e-5 * view.height, || {
            let Explanation { shot, leaving, guarded, .. } = rig.explain();
            let (at, cut, polygon) = (subject.position, rig.was_cut(), rig.outline().is_some());
            format!(
                "{} at {at} is {past} outside {view:?}; steady {steady:?}; shot {shot} from \
                 {leaving:?}, guarded {guarded:?}, cut {cut}, polygon {polygon}, dt {}",
                subject.id,
                rig.dt(),
            )
        });
    }

    fn note(&mut self, what: &'static str, happened: bool) {
        if happened {
            *self.seen.entry(what).or_default() += 1;
        }
    }

    fn require(&mut self, rule: &'static str, holds: bool, details: impl FnOnce() -> String) {
        if !holds {
            let (count, first) = self.broken.entry(rule).or_default();
            *count += 1;
            if count.is_power_of_two() {
                first.push(format!("frame {}: {}", self.frames, details()));
            }
        }
    }

    pub(super) fn conclude(&self, seed: u64) {
        let report = self.broken.iter().map(|(rule, (count, first))| {
            format!("\"{rule}\" failed {count} times, such as:\n{}\n", first.join("\n"))
        });
        let report: String = report.collect();
        assert!(
            report.is_empty(),
            "RIG_SOAK_SEED={seed} RIG_SOAK_FRAMES={}\n{report}",
            self.frames
        );
        for what in EXPECTED {
            assert!(self.seen.contains_key(what), "the run never met {what}");
        }
    }
}

/// What the property tests allow, or a few steps of an `f32` at the view's edge if that is more.
fn rounding(view: &View) -> f32 {
    let seen = view.rect();
    (4.0 * f32::EPSILON * seen.min.abs().max(seen.max.abs()).max_element()).max(1e-4)
}

/// Whether the view's centre is inside the polygon, and each edge clips to nothing on screen.
fn is_inside(view: &View, outline: &[Vec2]) -> bool {
    let edge = 1.0 - 2.0 * rounding(view) / Vec2::new(view.width(), view.height);
    let is_seen = |(from, to): (&Vec2, &Vec2)| {
        let [from, to] = [from, to].map(|at| view.world_to_unit(*at).as_dvec2());
        let [low, high] = [-edge, edge].map(|side| (side.as_dvec2() - from) / (to - from));
        // An edge that runs exactly along a side gives 0/0, which only `f64`'s own `min` and `max` skip.
        let enters = low.x.min(high.x).max(low.y.min(high.y));
        enters.max(0.0) < low.x.max(high.x).min(low.y.max(high.y)).min(1.0)
    };
    Area::polygon(outline.iter().copied()).contains(view.center)
        && !outline.iter().zip(outline.iter().cycle().skip(1)).any(is_seen)
}
