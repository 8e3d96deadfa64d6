//! At a high frame rate, smooth motion changes alike on neighbouring frames. A jump stands alone.

use std::f64::consts::{PI, TAU};

use rig_core::{Pane, glam::DVec4};

use super::{ensure, for_seeds, show::*, wrapping};

const FPS: u32 = 1000;

fn differences(values: &[DVec4]) -> Vec<DVec4> {
    values.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// Each frame's change of one player's view, in world units at the screen's edge. It is infinite
/// where a jump is promised: as their pane comes or goes, and as the first subject ever joins.
fn changes(frames: &[Frame], player: u64) -> Vec<DVec4> {
    let is_here = |frame: &Frame| frame.subjects.iter().any(|it| it.id.number() == player);
    let own = |frame: &Frame| {
        let pane = frame.panes.iter().find(|it| it.player.is_none_or(|id| id.number() == player));
        pane.map(|Pane { view, .. }| {
            view.center.extend(view.height).extend(view.rotation).as_dvec4()
        })
    };
    let first = frames.iter().find(|frame| !frame.subjects.is_empty()).map(|frame| frame.t);
    let change = |[last, next]: &[Frame; 2]| {
        let is_whole = last.panes.len() == 1 && next.panes.len() == 1;
        let goes_on = (is_whole || is_here(last) && is_here(next)) && first != Some(next.t);
        let mut change = own(next)? - own(last)?;
        let size = next.wrap.rect().size().as_dvec2();
        for axis in [0, 1].into_iter().filter(|axis| size[*axis].is_finite()) {
            change[axis] -= size[axis] * (change[axis] / size[axis]).round();
        }
        // Two panes that merge may be whole turns apart.
        let turn = if is_whole { change.w } else { (change.w + PI).rem_euclid(TAU) - PI };
        goes_on.then(|| change.with_w(turn * 10.0))
    };
    frames.array_windows().map(|pair| change(pair).unwrap_or(DVec4::INFINITY)).collect()
}

/// What `find` finds in any player's view.
fn in_any_pane(
    frames: &[Frame],
    find: impl Fn(Vec<DVec4>) -> Vec<(usize, f64)>,
) -> Vec<(usize, f64)> {
    let players = if frames.iter().any(|frame| frame.panes.len() > 1) { 5 } else { 1 };
    (0..players).flat_map(|player| find(changes(frames, player))).collect()
}

fn position_jumps(frames: &[Frame], _: f64) -> Vec<(usize, f64)> {
    // The floor is above what a zoom trigger, at its limited rate, can do in the finer frame.
    in_any_pane(frames, |changes| spikes(&changes, 1, 0.03).collect())
}

/// A frame whose value is above `floor` and dwarfs those `apart` before and after it, and by how much.
fn spikes(values: &[DVec4], apart: usize, floor: f64) -> impl Iterator<Item = (usize, f64)> {
    (apart..values.len() - apart).filter_map(move |at| {
        let around = values[at - apart].abs().max(values[at + apart].abs());
        let excess = (values[at].abs() - 3.0 * around).max_element();
        (excess > floor && values[at - apart..=at + apart].iter().all(|it| it.is_finite()))
            .then_some((at + apart, excess))
    })
}

/// Fails on a spike that stays as large while `dt` is quartered, and quartered again.
fn no_jumps(
    show: &Show,
    find: impl Fn(&[Frame], f64) -> Vec<(usize, f64)>,
) -> Result<usize, String> {
    let frames = show.play(&even_times(FPS));
    let mut suspects: Vec<_> =
        find(&frames, FPS.into()).into_iter().map(|(at, size)| (frames[at].t, size)).collect();
    for fps in [4 * FPS, 16 * FPS] {
        if !suspects.is_empty() {
            let finer = show.play(&even_times(fps));
            let lasts = |(t, size): &(f64, f64)| {
                suspects.iter().any(|(when, was)| (when - t).abs() < 0.005 && *size > 0.6 * was)
            };
            let found = find(&finer, fps.into()).into_iter();
            suspects = found.map(|(at, size)| (finer[at].t, size)).filter(lasts).collect();
        }
    }
    ensure!(suspects.is_empty(), "it jumps, at these times by this much: {suspects:?}");
    Ok(frames.iter().filter(|frame| !frame.events.is_empty()).count() - 1)
}

#[test]
fn position_never_jumps_without_a_cut() {
    for_seeds(150, 0.8, |rng| {
        let show = Show::draw(rng, Allow { jumps: false, ..Allow::ALL });
        no_jumps(&show, position_jumps)
    });
}

#[test]
fn no_pane_of_a_dynamic_split_jumps() {
    for_seeds(60, 0.2, |rng| {
        let mut show = Show::draw(rng, Allow { jumps: false, ..Allow::ALL });
        show.split();
        no_jumps(&show, position_jumps)
    });
}

#[test]
fn position_never_jumps_in_a_small_world_that_wraps() {
    for_seeds(100, 0.8, |rng| {
        let mut show = Show::draw(rng, Allow { jumps: false, ..Allow::ALL });
        wrapping::shrink(&mut show, rng);
        no_jumps(&show, position_jumps)
    });
}

#[test]
fn with_a_spring_velocity_jumps_only_when_the_guard_says_so() {
    for_seeds(150, 0.8, |rng| {
        let show = Show::draw(rng, Allow { jumps: false, other_smoothers: false, ..Allow::ALL });
        no_jumps(&show, |frames, fps| {
            // A change of velocity is measured over two steps, and may lie in either.
            let unexcused = |(at, _): &(usize, f64)| {
                frames[*at - 1..=*at].iter().all(|f| f.why.guarded.is_none())
            };
            in_any_pane(frames, |changes| {
                let accelerations = differences(&changes);
                let kicks = spikes(&accelerations, 2, 0.5 / fps).filter(unexcused);
                kicks.map(|(at, size)| (at, size * fps)).collect()
            })
        })
    });
}
