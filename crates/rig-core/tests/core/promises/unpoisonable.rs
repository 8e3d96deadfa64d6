use fastrand::Rng;
use rig_core::{EventKind, Rig, Subject, Vec2};

use super::{draw::Draw, ensure, for_seeds, show::*};
use crate::support::path_gap;

fn poisoned(rng: &mut Rng, mut subject: Subject) -> Subject {
    let poison = rng.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]);
    let fields = [
        &mut subject.position.x,
        &mut subject.position.y,
        &mut subject.velocity.get_or_insert(Vec2::ZERO).y,
        &mut subject.size.x,
        &mut subject.padding,
        &mut subject.weight,
        &mut subject.progress,
        &mut subject.linger,
    ];
    *rng.choice(fields).unwrap() = poison;
    subject
}

fn reports(rig: &Rig) -> usize {
    rig.events().iter().filter(|event| event.kind == EventKind::BadInput).count()
}

#[test]
fn bad_input_is_reported_and_the_path_is_as_if_it_had_not_come() {
    for_seeds(200, 20.0, |rng| {
        let show = Show::draw(rng, Allow::ALL);
        let (mut clean, mut abused, mut doses) = (show.rig(), show.rig(), 0);
        for (last, t) in steps(&uneven_times(rng)) {
            show.prepare(&mut abused, last, t);
            let mut good = show.prepare(&mut clean, last, t).0;
            let (mut bad, mut dt, mut bad_dt) = (good.clone(), t - last, t - last);
            let known = good.first().and_then(|first| clean.subject(first.id)).cloned();
            let mut dosed = true;
            match (rng.u8(..30), known) {
                (0, Some(mut still)) if dt > 0.0 => {
                    bad[0] = poisoned(rng, good[0].clone());
                    (still.velocity, still.teleported) = (None, false);
                    good[0] = still;
                }
                (1, Some(_)) => bad.push(good[0].clone()),
                (2, _) => bad.push(poisoned(rng, Subject::new(99, [0.0, 0.0]))),
                (3, _) => (dt, bad_dt) = (0.0, rng.pick(&[-0.01, f64::NAN, f64::INFINITY])),
                (4, _) => abused.resize([rng.pick(&[1e-9, -5.0, f32::NAN]), 720.0]),
                (5, _) => abused.set_time_scale(rng.pick(&[-1.0, f64::NAN])),
                (6, _) => abused.shift_origin([f32::NAN, 0.0]),
                _ => dosed = false,
            }
            ensure!(abused.step(bad_dt, &bad) == clean.step(dt, &good), "the paths part at {t}");
            ensure!(reports(&abused) == usize::from(dosed), "{:?} at {t}", abused.events());
            doses += usize::from(dosed);
        }
        Ok(doses)
    });
}

#[test]
fn extreme_but_usable_input_leaves_a_finite_view() {
    for_seeds(200, 1.0, |rng| {
        let show = Show::draw(rng, Allow::ALL);
        let mut rig = show.rig();
        for (last, t) in steps(&even_times(30)) {
            let mut subjects = show.prepare(&mut rig, last, t).0;
            let mut extreme =
                |usual: f32| if rng.chance(0.03) { rng.pick(&[0.0, 1e-30, 1e12]) } else { usual };
            for s in &mut subjects {
                s.position.x = extreme(s.position.x);
                (s.size.y, s.weight, s.padding) =
                    (extreme(s.size.y), extreme(s.weight), extreme(s.padding));
            }
            let dt = if rng.chance(0.1) { rng.pick(&[0.0, 1e-300, 1e-11, 1e5]) } else { t - last };
            let view = rig.step(dt, &subjects);
            let finite =
                view.center.is_finite() && view.height.is_finite() && view.rotation.is_finite();
            ensure!(finite && view.height > 0.0, "{view:?} at {t}");
        }
        Ok(1)
    });
}

#[test]
fn no_time_advances_nothing_and_a_long_step_equals_many_short_ones() {
    for_seeds(200, 1.0, |rng| {
        let show = Show::draw(rng, Allow { other_smoothers: true, ..Allow::default() });
        let (mut rig, mut subjects) = (show.rig(), Vec::new());
        for (last, t) in steps(&even_times(30)) {
            subjects = show.prepare(&mut rig, last, t).0;
            subjects.iter_mut().for_each(|subject| subject.velocity = None);
            let view = rig.step(t - last, &subjects);
            // A subject within a hair of being in view may be pulled the rest of the way.
            let again = rig.clone().step(0.0, &subjects);
            ensure!(path_gap(&[view], &[again], 1) < 5e-5, "{view:?} became {again:?} in no time");
        }
        rig.step(1.0 / 60.0, &subjects);
        let (long, mut brakes) = (rig.clone().step(1.0, &subjects), false);
        for _ in 0..240 {
            rig.step(1.0 / 240.0, &subjects);
            brakes |= rig.explain().braking;
        }
        let short = rig.view();
        let gap = path_gap(&[long], &[short], 1);
        ensure!(gap < show.tolerance(brakes), "one step and 240 end {:.3}% apart", gap * 100.0);
        Ok(1)
    });
}
