use rig_core::Setup;

use super::{cinema, draw::Draw, ensure, for_seeds, show::*};
use crate::support::*;

#[test]
fn a_sequence_takes_one_path_at_30_and_240_frames_a_second() {
    for_seeds(600, 60.0, |rng| {
        let (sequence, bounds) = (cinema::sequence(rng), rng.bounds());
        let shots = SHOTS.into_iter().zip([12.0, 18.0, 30.0]);
        let setup = shots.fold(Setup::new().start("a").bounds(bounds), |setup, (name, height)| {
            setup.shot(name, fixed(height).keep(false))
        });
        let mut brakes = false;
        let [slow, fast] = [30.0, 240.0].map(|fps| {
            let (mut rig, mut views) = (rig(setup.clone()), Vec::new());
            rig.play(sequence.clone()).unwrap();
            play(
                &mut rig,
                fps,
                SECONDS,
                |_| at_x(&[-3.0, 0.0, 5.0]),
                |_, rig| {
                    views.push(rig.view());
                    brakes |= rig.explain().braking;
                },
            );
            views
        });
        let gap = path_gap(&slow, &fast, 8);
        // A move that starts while another runs takes its velocity from the last frame: a decision.
        let overlaps = format!("{sequence:?}").contains("blocks: false");
        ensure!(
            overlaps || gap < if brakes { 0.01 } else { 0.001 },
            "the paths differ by {:.3}% under {sequence:?}",
            gap * 100.0
        );
        Ok(if overlaps { 0 } else { slow.len() })
    });
}

#[test]
fn smooth_motion_gives_one_path_at_30_and_240_frames_a_second() {
    for_seeds(300, 60.0, |rng| {
        let show = Show::draw(rng, Allow { other_smoothers: true, ..Allow::default() });
        let [slow, fast] = [30, 240].map(|fps| show.play(&even_times(fps)));
        // Giving someone up or taking them back is a decision, and so is their crossing the bounds.
        let own_bounds = show.shot("a").unwrap().bounds;
        let kept = |frame: &Frame| {
            let inside = frame
                .subjects
                .iter()
                .map(|s| frame.bounds.contains(s.position) && own_bounds.contains(s.position));
            inside.chain(frame.why.subjects.iter().map(|s| s.kept)).collect::<Vec<_>>()
        };
        let undecided = fast
            .iter()
            .take_while(|frame| {
                kept(frame) == kept(&fast[0]) && frame.why.subjects.iter().all(|s| !s.lost)
            })
            .count();
        let views = |frames: &[Frame]| frames.iter().map(|frame| frame.view).collect::<Vec<_>>();
        let gap = path_gap(&views(&slow), &views(&fast[..undecided]), 8);
        let brakes = slow.iter().chain(&fast[..undecided]).any(|frame| frame.why.braking);
        ensure!(
            gap < show.tolerance(brakes),
            "the paths differ by {:.3}% of the height",
            gap * 100.0
        );
        Ok(undecided / 8)
    });
}
