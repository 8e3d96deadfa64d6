//! Who must be on screen is worked out here from the shot as drawn, not taken from the rig.

use std::collections::BTreeSet;

use rig_core::{Area, EventKind, Id, Keep, Rect, Subject, Vec2, View};

use super::{draw::Drawn, ensure, for_seeds, show::*};

fn bounds(shot: &Drawn, frame: &Frame) -> Rect {
    Rect { min: shot.bounds.min.max(frame.bounds.min), max: shot.bounds.max.min(frame.bounds.max) }
}

/// The corners of the part of a subject that is inside the bounds, and inside their `outline` if any.
fn body(subject: &Subject, bounds: Rect, outline: &[Vec2]) -> Vec<Vec2> {
    let whole = Rect::around(subject.position, subject.size);
    let (min, max) = (whole.min.max(bounds.min), whole.max.min(bounds.max));
    let mut corners = Rect { min, max }.corners().to_vec();
    corners.retain(|at| outline.is_empty() || Area::polygon(outline.to_vec()).contains(*at));
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [a, b] = [min, max].map(|side| (side - from) / (to - from));
        let span = [a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0)];
        corners.extend(span.iter().filter(|_| span[0] <= span[1]).map(|at| from.lerp(*to, *at)));
    }
    corners
}

fn kept<'a>(shot: &Drawn, frame: &'a Frame) -> Vec<&'a Subject> {
    let framed =
        frame.subjects.iter().filter(|subject| shot.tag.is_none_or(|tag| subject.has(tag)));
    let mut kept: Vec<_> = match &shot.keep {
        Keep::All => framed.collect(),
        Keep::Leaders(_) => {
            framed.max_by(|a, b| a.progress.total_cmp(&b.progress)).into_iter().collect()
        }
        Keep::Only(select) => {
            frame.subjects.iter().filter(|subject| select.matches(subject)).collect()
        }
        _ => Vec::new(),
    };
    kept.retain(|subject| bounds(shot, frame).contains(subject.position));
    kept
}

/// How far a body pokes out of what the HUD leaves clear, where 1 is half the screen.
fn overhang(body: &[Vec2], view: &View, [left, right, top, bottom]: [f32; 4]) -> f32 {
    let (low, high) = (Vec2::new(left, bottom) * 2.0 - 1.0, 1.0 - Vec2::new(right, top) * 2.0);
    let corners = body.iter().map(|at| view.world_to_unit(*at));
    corners.map(|at| (low - at).max(at - high).max_element()).fold(f32::MIN, f32::max)
}

#[test]
fn a_kept_subject_that_was_in_view_stays_there_or_is_reported() {
    for_seeds(400, 100.0, |rng| {
        let show = Show::draw(rng, Allow { overrides: false, ..Allow::ALL });
        let (mut promised, mut lost) = (BTreeSet::<Id>::new(), BTreeSet::new());
        let (mut checked, mut last_rules, mut shot_since) = (0, None, f64::MIN);
        for frame in show.play(&uneven_times(rng)) {
            for event in &frame.events {
                match (event.kind, event.subject) {
                    (EventKind::Lost, Some(id)) => assert!(lost.insert(id), "lost twice"),
                    (EventKind::Found, Some(id)) => assert!(lost.remove(&id), "never lost"),
                    (EventKind::Shot, _) => shot_since = frame.t,
                    _ => {}
                }
            }
            let Some(shot) = show.shot_of(&frame.why) else {
                promised.clear();
                continue;
            };
            // New bounds can uncover a part of a subject that no view was allowed to show.
            // A cut starts afresh, and a sequence may then have come and gone within the same step.
            if last_rules.replace(bounds(shot, &frame)) != Some(bounds(shot, &frame)) || frame.cut {
                promised.clear();
            }
            // A new shot's HUD takes up to half a second to count.
            let hud = if frame.cut || frame.t > shot_since + 0.5 { shot.hud } else { [0.0; 4] };
            let mut in_view = BTreeSet::new();
            for subject in kept(shot, &frame) {
                let body = &body(subject, bounds(shot, &frame), &frame.outline);
                if (frame.cut && frame.why.leaving.is_none())
                    || (promised.contains(&subject.id) && !subject.teleported)
                {
                    // One who has been given up is reported when the steady view loses them.
                    let given_up = frame.why.subjects.iter().any(|s| s.id == subject.id && !s.kept);
                    let out =
                        overhang(body, if given_up { &frame.steady } else { &frame.view }, hud);
                    ensure!(
                        out < 1e-4 || lost.contains(&subject.id),
                        "{} is {out} out at {}",
                        subject.id,
                        frame.t
                    );
                    checked += 1;
                }
                // While a shake turns the view, a newcomer counts once it is clear of the turn's sweep.
                let sweep = (frame.view.rotation - frame.steady.rotation).abs()
                    * frame.view.screen.length()
                    / frame.view.screen.min_element();
                let shown = overhang(body, &frame.steady, shot.hud) < 0.0
                    && overhang(body, &frame.view, shot.hud) < -2.0 * sweep;
                if shown && frame.t > shot_since {
                    in_view.insert(subject.id);
                }
            }
            promised = in_view;
        }
        Ok(checked)
    });
}

#[test]
fn a_player_who_was_in_their_own_pane_stays_there_or_is_reported() {
    for_seeds(200, 50.0, |rng| {
        let mut show = Show::draw(rng, Allow::ALL);
        show.split();
        let (mut promised, mut lost, mut checked) = (BTreeSet::<Id>::new(), BTreeSet::new(), 0);
        let frames = show.play(&uneven_times(rng));
        for [last, frame] in frames.array_windows() {
            for event in last.events.iter().filter(|_| last.t == 0.0).chain(&frame.events) {
                match event.kind {
                    EventKind::Lost => lost.extend(event.subject),
                    EventKind::Found => lost.retain(|id| Some(*id) != event.subject),
                    _ => {}
                }
            }
            let mut in_view = BTreeSet::new();
            for player in
                frame.subjects.iter().filter(|s| s.id.number() < 4 && frame.subjects.len() > 1)
            {
                let own = |f: &Frame| {
                    f.panes.iter().position(|it| it.player.is_none_or(|id| id == player.id))
                };
                // A sequence keeps nobody, and may have come and gone within one step.
                let rules = |f: &Frame| {
                    (
                        own(f).map(|at| f.shots[at].clone()),
                        f.bounds,
                        f.why.leaving.clone().filter(|it| **it == *"scene"),
                    )
                };
                let (at, is_unchanged) = (own(frame).unwrap(), rules(last) == rules(frame));
                let (name, zone) = &frame.shots[at];
                let is_in_play = is_unchanged && zone.is_none() && frame.why.sequence.is_none();
                let Some(shot) = show.shot(name).filter(|_| is_in_play) else { continue };
                let (pane, bounds) = (&frame.panes[at], bounds(shot, frame));
                let is_inside = frame.outline.is_empty()
                    || Area::polygon(frame.outline.clone()).contains(player.position);
                if !is_inside || !bounds.contains(player.position) {
                    continue;
                }
                let body = &body(player, bounds, &frame.outline);
                let out = overhang(body, &pane.view, [0.0; 4]);
                if promised.contains(&player.id) && !player.teleported {
                    let seen = out < 1e-3 && pane.shows(player.position);
                    ensure!(
                        seen || lost.contains(&player.id),
                        "{} is {out} out at {}",
                        player.id,
                        frame.t
                    );
                    checked += 1;
                }
                // Under a shake, the view that decides who is held is not the one that is drawn.
                if overhang(body, &pane.view, shot.hud) < 0.0
                    && (!frame.is_shaken || promised.contains(&player.id))
                {
                    in_view.insert(player.id);
                }
            }
            promised = in_view;
        }
        Ok(checked)
    });
}

#[test]
fn nobody_is_lost_who_fits_on_screen_with_everyone_as_heavy() {
    for_seeds(1000, 0.1, |rng| {
        let show = Show::draw(rng, Allow { overrides: false, ..Allow::ALL });
        let mut losses = 0;
        for frame in show.play(&uneven_times(rng)) {
            // A HUD or a rotation at a wall is another way not to fit, and a rank another weight.
            let plain = |shot: &&Drawn| shot.hud == [0.0; 4] && !shot.ranks;
            let upright = frame.steady.rotation == 0.0 && frame.why.goal.rotation == 0.0;
            let Some(shot) = show.shot_of(&frame.why).filter(plain).filter(|_| upright) else {
                continue;
            };
            let (kept, bounds) = (kept(shot, &frame), bounds(shot, &frame));
            let shape = Vec2::new(frame.view.aspect(), 1.0);
            let tallest = shot.heights.1.min((bounds.size() / shape).min_element());
            for id in
                frame.events.iter().filter(|e| e.kind == EventKind::Lost).filter_map(|e| e.subject)
            {
                let Some(lost) = kept.iter().find(|subject| subject.id == id) else {
                    return Err(format!("{id} is lost at {} but is not kept", frame.t));
                };
                let bodies = kept
                    .iter()
                    .filter(|other| other.weight >= lost.weight)
                    .flat_map(|other| body(other, bounds, &[]))
                    .map(|at| Rect { min: at, max: at });
                let all = bodies
                    .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
                    .unwrap();
                let needed = (all.size() / shape).max_element();
                ensure!(
                    needed > tallest * 0.9999,
                    "{id} is lost at {}, but {needed} fits in {tallest}",
                    frame.t
                );
                losses += 1;
            }
        }
        Ok(losses)
    });
}

#[test]
fn once_everyone_stands_still_each_kept_subject_is_in_view_or_reported() {
    for_seeds(300, 0.5, |rng| {
        let show = Show::draw(rng, Allow::ALL);
        let (mut rig, mut subjects) = (show.rig(), Vec::new());
        for (last, t) in steps(&uneven_times(rng)) {
            subjects = show.prepare(&mut rig, last, t).0;
            rig.step(t - last, &subjects);
        }
        rig.release_all(0.0).unwrap();
        rig.stop(None).unwrap();
        rig.reload(show.setup.clone(), 0.0).unwrap();
        super::cinema::ZONES.iter().for_each(|zone| _ = rig.remove_zone(zone));

        subjects
            .iter_mut()
            .for_each(|subject| (subject.velocity, subject.teleported) = (None, false));
        rig.set_split(None);
        for _ in 0..600 {
            rig.step(0.1, &subjects);
        }
        if rig.outline().is_some() || format!("{:?}", show.setup).contains("whole_zoom: true") {
            return Ok(0);
        }
        let (view, why) = (rig.view(), rig.explain());
        let frame = Frame {
            wrap: rig.wrap(),
            t: 0.0,
            subjects,
            view,
            steady: view,
            bounds: rig.bounds(),
            outline: Vec::new(),
            viewport: rig.viewport(),
            panes: Vec::new(),
            shots: Vec::new(),
            is_shaken: false,
            events: Vec::new(),
            why,
            cut: false,
        };
        let Some(shot) = show.shot_of(&frame.why) else { return Ok(0) };
        let is_dropped = |subject: &&Subject| {
            show.edge
                .is_some_and(|size| view.world_to_unit(subject.position).abs().max_element() > size)
        };
        for subject in kept(shot, &frame).into_iter().filter(|it| !is_dropped(it)) {
            let lost = frame
                .why
                .subjects
                .iter()
                .any(|standing| standing.id == subject.id && standing.lost);
            let out =
                overhang(&body(subject, bounds(shot, &frame), &frame.outline), &view, shot.hud);
            ensure!(lost || out < 1e-4, "{} is still {out} out", subject.id);
        }
        Ok(kept(shot, &frame).len())
    });
}
