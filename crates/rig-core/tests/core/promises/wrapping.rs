//! The promises in a world that wraps.

use fastrand::Rng;
use rig_core::{Rect, Rig, Subject, Vec2, Wrap};

use super::{draw::Draw, ensure, for_seeds, show::*};

/// Over twice what a show covers, and a whole number of every grid's cells.
const SIZE: Vec2 = Vec2::new(480.0, 504.0);

/// A world so small that the subjects go round it, and the view often shows all of it.
pub(super) fn shrink(show: &mut Show, rng: &mut Rng) {
    let axes = rng.u8(1..4);
    let [x, y] = [(); 2].map(|()| -rng.between(10.0, 50.0)..rng.between(10.0, 50.0));
    let wrap = if axes & 1 == 1 { Wrap::new().x(x) } else { Wrap::new() };
    let wrap = if axes & 2 == 2 { wrap.y(y) } else { wrap };
    show.edit(|setup| {
        let setup = setup.wrap(wrap);
        // A polygon that goes all the way round is refused.
        if Rig::new(setup.clone()).is_ok() { setup } else { setup.bounds(Rect::EVERYWHERE) }
    });
}

#[test]
fn a_seam_through_any_show_changes_no_view_and_no_event() {
    for_seeds(300, 20.0, |rng| {
        let flat = Show::draw(rng, Allow::ALL);
        // Bounds that are open at one end go all the way round, and so lose their wall.
        if flat.has_half_open_bounds() {
            return Ok(0);
        }
        let seam = rng.vector(20.0).round();
        let wrap = Wrap::new().x(seam.x..seam.x + SIZE.x).y(seam.y - SIZE.y..seam.y);
        // The two round differently, and a zoom trigger keeps any error that it makes.
        let tolerance = flat.tolerance(SHOTS.iter().any(|it| flat.shot(it).unwrap().triggers));
        let mut looped = flat.clone();
        looped.edit(|setup| setup.wrap(wrap));

        let (mut rigs, mut crossed) = ([flat.rig(), looped.rig()], 0);
        for (last, t) in steps(&uneven_times(rng)) {
            for (show, rig) in [&flat, &looped].into_iter().zip(&mut rigs) {
                let (mut subjects, _) = show.prepare(rig, last, t);
                for Subject { position, .. } in &mut subjects {
                    // On this grid, a place is as exact on either side of the world.
                    *position = rig.wrap().inside((*position * 4096.0).round() / 4096.0);
                }
                rig.step(t - last, subjects);
            }
            let [flat, looped] = &rigs;
            ensure!(
                flat.events() == looped.events(),
                "{:?} at {t}",
                rigs.each_ref().map(Rig::events)
            );
            ensure!(flat.panes().len() == looped.panes().len(), "the panes differ at {t}");
            for (expected, got) in flat.panes().iter().zip(looped.panes()) {
                let (expected, got) = (expected.view, got.view);
                let center = wrap.nearest(got.center + got.remainder, expected.center);
                let gap = center.distance(expected.center + expected.remainder);
                let gap = gap.max((got.height - expected.height).abs());
                ensure!(
                    gap < tolerance * expected.height,
                    "expected {expected:?}, got {got:?} at {t}"
                );
                crossed += usize::from(got.center.distance(expected.center) > SIZE.x / 2.0);
            }
        }
        Ok(crossed)
    });
}

#[test]
fn in_a_small_world_whoever_is_kept_is_in_view_and_the_view_is_in_bounds() {
    for_seeds(300, 100.0, |rng| {
        let mut show = Show::draw(rng, Allow::ALL);
        shrink(&mut show, rng);
        let mut kept = 0;
        for Frame { t, subjects, panes, why, wrap, bounds, .. } in show.play(&uneven_times(rng)) {
            for standing in why.subjects.iter().filter(|it| it.kept) {
                let subject = subjects.iter().find(|it| it.id == standing.id).expect("it exists");
                let is_shown = panes.iter().any(|pane| {
                    let mut copies =
                        wrap.copies(&pane.view, 1.0).map(|by| wrap.inside(subject.position) + by);
                    copies.any(|at| pane.view.world_to_unit(at).abs().max_element() < 1.001)
                });
                ensure!(is_shown, "{subject:?} is not in {panes:?} at {t}");
                kept += 1;
            }
            for view in panes.iter().map(|pane| pane.view) {
                let room = Rect { min: bounds.min - 1e-3, max: bounds.max + 1e-3 };
                ensure!(view.corners().iter().all(|at| room.contains(*at)), "{view:?} at {t}");
            }
        }
        Ok(kept)
    });
}
