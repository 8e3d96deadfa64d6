use rig_core::View;

use super::{ensure, for_seeds, show::*};

fn bits(view: View) -> [u32; 4] {
    [view.center.x, view.center.y, view.height, view.rotation].map(f32::to_bits)
}

#[test]
fn any_order_of_subjects_and_any_clone_gives_the_same_bits() {
    for_seeds(200, 100.0, |rng| {
        let show = Show::draw(rng, Allow::ALL);
        let times = uneven_times(rng);
        let (mut ordered, mut shuffled) = (show.rig(), show.rig());
        for (last, t) in steps(&times) {
            show.prepare(&mut shuffled, last, t);
            let mut subjects = show.prepare(&mut ordered, last, t).0;
            // Even which of two subjects with one id counts must not depend on their order.
            if let Some(mut twin) = subjects.first().cloned().filter(|_| rng.u8(..20) == 0) {
                twin.position.x += 3.0;
                subjects.push(twin);
            }
            let expected = ordered.step(t - last, &subjects);
            rng.shuffle(&mut subjects);
            if rng.bool() {
                shuffled = shuffled.clone();
            }
            ensure!(
                bits(shuffled.step(t - last, &subjects)) == bits(expected),
                "the views differ at {t}"
            );
            ensure!(shuffled.panes() == ordered.panes(), "the panes differ at {t}");
            ensure!(shuffled.events() == ordered.events(), "the events differ at {t}");
        }
        Ok(times.len())
    });
}

#[test]
fn a_rig_that_is_saved_and_loaded_carries_on_identically() {
    for_seeds(100, 3.0, |rng| survives_saving(&Show::draw(rng, Allow::ALL), rng));
}

#[test]
fn so_does_one_in_a_world_that_wraps() {
    for_seeds(30, 3.0, |rng| {
        let mut show = Show::draw(rng, Allow::ALL);
        super::wrapping::shrink(&mut show, rng);
        survives_saving(&show, rng)
    });
}

fn survives_saving(show: &Show, rng: &mut fastrand::Rng) -> Result<usize, String> {
    let (mut rig, mut saved, mut saves) = (show.rig(), show.rig(), 0);
    for (last, t) in steps(&uneven_times(rng)) {
        show.prepare(&mut saved, last, t);
        let subjects = show.prepare(&mut rig, last, t).0;
        if t == 0.0 || rng.u8(..50) == 0 {
            let text = serde_json::to_string(&saved).unwrap();
            saved = serde_json::from_str(&text).unwrap();
            ensure!(serde_json::to_string(&saved).unwrap() == text, "loading changed it");
            saves += 1;
        }
        let [view, expected] = [&mut saved, &mut rig].map(|rig| rig.step(t - last, &subjects));
        ensure!(bits(view) == bits(expected), "the views differ at {t}");
        ensure!(saved.panes() == rig.panes(), "the panes differ at {t}");
        ensure!(saved.events() == rig.events(), "the events differ at {t}");
        ensure!(saved.explain() == rig.explain(), "the explanations differ at {t}");
    }
    Ok(saves)
}
