//! Whatever a goal takes from the last goal must not build up, or the view would creep or hunt.

use rig_core::Setting;

use super::{draw::Draw, ensure, for_seeds, show::*};

#[test]
fn once_nothing_moves_the_view_comes_to_rest_and_nothing_happens() {
    for_seeds(150, 0.6, |rng| {
        let show = Show::draw(rng, Allow::ALL);
        if format!("{show:?}").contains("ScrollX") {
            return Ok(0);
        }
        let (mut rig, mut subjects) = (show.rig(), Vec::new());
        for (last, t) in steps(&even_times(30)) {
            subjects = show.prepare(&mut rig, last, t).0;
            rig.step(t - last, &subjects);
        }
        subjects.iter_mut().for_each(|it| (it.velocity, it.teleported) = (None, false));
        if rng.chance(0.3) {
            subjects.clear();
        }
        rig.release(&[Setting::Sway], 0.5).unwrap();
        for _ in 0..1200 {
            rig.step(0.05, &subjects);
        }

        let rested = rig.panes().to_vec();
        for _ in 0..30 {
            rig.step(0.05, &subjects);
            ensure!(rig.events().is_empty(), "it still raises {:?}", rig.events());
            ensure!(rig.panes().len() == rested.len(), "a pane came or went");
            for (now, then) in rig.panes().iter().zip(&rested).map(|(a, b)| (a.view, b.view)) {
                let moved = now.center.distance(then.center) + (now.height - then.height).abs();
                ensure!(moved < 1e-3 * then.height, "it went from {then:?} to {now:?}");
            }
        }
        Ok(1)
    });
}
