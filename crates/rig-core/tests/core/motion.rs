//! How the view gets to where it is going.

use rig_core::{Aim, Blend, Lookahead, Rect, Rig, Setup, Shot, Smooth, Subject, Zoom};

use crate::support::*;

#[test]
fn every_smoother_gives_one_path_at_30_and_240_frames_a_second() {
    for smooth in [Smooth::spring(), Smooth::lerp(), Smooth::average()] {
        for lookahead in [0.0, 0.3] {
            for (keeps, most) in [(false, 0.001), (true, 0.01)] {
                let shot = fixed(18.0)
                    .smooth(smooth.clone())
                    .lookahead(Lookahead::new(lookahead))
                    .keep(keeps);
                let wander =
                    |t: f32| one([12.0 * (1.3 * t).sin() + 6.0 * t, 4.0 * (2.1 * t).sin()]);
                let [slow, fast] =
                    [30.0, 240.0].map(|fps| path(&mut rig(shot.clone()), fps, 10.0, wander));
                let gap = path_gap(&slow, &fast, 8);
                println!("{smooth:?}, look-ahead {lookahead}: {:.4}%", gap * 100.0);
                assert!(gap < most);
            }
        }
    }
}

#[test]
fn a_sprinter_who_stops_dead_neither_leaves_the_screen_nor_jolts_it() {
    for fps in [60.0, 240.0] {
        for direction in [[1.0, 0.0], [0.0, -1.0], [0.6, 0.8]] {
            let shot = Shot::new()
                .zoom(Zoom::fit().min_height(18.0))
                .smooth(Smooth::spring().half_life(0.15));
            let team = |t: f32| {
                let run = 40.0 * (t - 1.0).clamp(0.0, 1.0);
                let mut team = at_x(&[0.0; 4]);
                team[3].position = direction.map(|part| part * run).into();
                team
            };
            let views = play(&mut rig(shot), fps, 4.0, team, |t, rig| {
                assert!(rig.subjects().all(|s| rig.view().contains(s.position)), "lost at {t}");
                assert_eq!(rig.guarded(), None, "pushed at {t}");
            });
            let peak = edge_acceleration(&views, fps as f32);
            println!("{fps} fps towards {direction:?}: {peak:.1} view-heights/s²");
            assert!(peak < 40.0);
        }
    }
}

#[test]
fn unequal_pan_and_zoom_at_a_wall_stay_inside_without_the_guard() {
    for smooth in [Smooth::lerp(), Smooth::spring()] {
        let shot = Shot::new().smooth(smooth.pan(0.1).zoom(0.4));
        let mut rig = rig(Setup::from(shot).bounds(Rect::new(-50.0..50.0, ..)));
        let mut pushes = 0;
        let closing = |t: f32| at_x(&[48.0, (-30.0 + 40.0 * t).min(46.0)]);
        play(&mut rig, 60.0, 4.0, closing, |t, rig| {
            assert!(rig.view().rect().max.x <= 50.0001, "past the wall at {t}");
            pushes += usize::from(rig.guarded().is_some());
        });
        assert_eq!(pushes, 0);
    }
}

#[test]
fn a_moving_average_trails_by_half_its_window_and_then_arrives_exactly() {
    for fps in [30.0, 60.0, 144.0] {
        let shot = fixed(18.0).smooth(Smooth::average().window(1.0 / 6.0)).keep(false);
        let views = path(&mut rig(shot), fps, 1.0 + 1.0 / 6.0, |t| at_x(&[12.0 * t.min(1.0)]));
        near(views[fps as usize].center.x, 11.0, 1e-5);
        assert_eq!(views.last().unwrap().center.x, 12.0);
    }
}

fn toward_100(smooth: Smooth) -> Rig {
    let mut rig = rig(fixed(180.0).smooth(smooth).keep(false).aim(Aim::point([0.0, 0.0])));
    rig.step(DT, at_x(&[]));
    rig.set(&Shot::new().aim(Aim::point([100.0, 100.0])), Blend::AT_ONCE).unwrap();
    rig
}

#[test]
fn a_long_frame_does_not_overshoot() {
    let mut rig = toward_100(Smooth::lerp().half_life(0.1386));
    near(rig.step(0.5, at_x(&[])).center.x, 91.8, 0.01);
    assert_eq!(rig.step(1e6, at_x(&[])).center.x, 100.0);
}

#[test]
fn each_axis_has_its_own_half_life() {
    for smooth in [Smooth::spring(), Smooth::lerp()] {
        let mut rig = toward_100(smooth.pan_x(0.1).pan_y(0.5));
        near(wait(&mut rig, 0.1, &[]).center.x, 50.0, 1e-3);
        near(wait(&mut rig, 0.4, &[]).center.y, 50.0, 1e-3);
    }
}

#[test]
fn zooming_out_and_in_have_their_own_half_lives() {
    let mut rig = rig(fixed(10.0).smooth(Smooth::spring().zoom_out(0.1).zoom_in(1.0)));
    rig.step(DT, at_x(&[0.0]));
    rig.set(&fixed(30.0), Blend::AT_ONCE).unwrap();
    near(wait(&mut rig, 0.1, &at_x(&[0.0])).height, 20.0, 1e-3);
    wait(&mut rig, 5.0, &at_x(&[0.0]));
    rig.release_all(Blend::AT_ONCE).unwrap();
    near(wait(&mut rig, 1.0, &at_x(&[0.0])).height, 20.0, 1e-3);
}

#[test]
fn a_rate_eases_to_its_new_value() {
    // A lerp closes at ln 2 / half-life times the gap, which gives the rate in force away.
    let mut rig = toward_100(Smooth::lerp().half_life(8.0));
    rig.set(&Shot::new().smooth(Smooth::default().pan(2.0)), 1.0).unwrap();
    let mut half_life_after = |seconds: f64| {
        let gap = 100.0 - f64::from(rig.step(seconds, at_x(&[])).center.x);
        let next = 100.0 - f64::from(rig.step(0.002, at_x(&[])).center.x);
        (0.002 * 2f64.ln() / (gap / next).ln()) as f32
    };
    near(half_life_after(0.0), 8.0, 0.05);
    near(half_life_after(0.496), 5.0, 0.05);
    near(half_life_after(0.6), 2.0, 0.05);
}

#[test]
fn uneven_frames_do_not_ripple() {
    for smooth in [Smooth::spring(), Smooth::lerp(), Smooth::average()] {
        let (mut rig, mut t) = (rig(fixed(180.0).smooth(smooth)), 0.0);
        let step = |frame: usize| {
            let dt = [0.010, 0.023][frame % 2];
            t += dt;
            300.0 * t as f32 - rig.step(dt, at_x(&[300.0 * t as f32])).center.x
        };
        let lags: Vec<f32> = (0..300).map(step).collect();
        lags[250..].iter().for_each(|lag| near(*lag, lags[299], 0.01));
    }
}

#[test]
fn the_view_leaves_a_wall_as_if_it_had_waited_there() {
    let return_from = |beyond: f32| {
        let mut rig = rig(Setup::from(fixed(180.0).keep(false)).bounds(Rect::new(..1000.0, ..)));
        path(&mut rig, 60.0, 4.0, |t| at_x(&[840.0 + (250.0 * (2.0 - t)).min(beyond)]))
    };
    assert!(path_gap(&return_from(500.0), &return_from(0.0), 1) < 1e-6);
}

#[test]
fn look_ahead_decays_after_a_stop_and_a_faller_stays_on_screen() {
    let shot = || fixed(180.0).lookahead(Lookahead::new(0.3));
    let views = path(&mut rig(shot()), 60.0, 6.0, |t| at_x(&[200.0 * t.min(2.0)]));
    assert!(views[120].center.x > 400.0);
    near(views[360].center.x, 400.0, 1e-3);
    play(
        &mut rig(shot()),
        60.0,
        3.0,
        |t| one([0.0, -900.0 * t]),
        |t, rig| {
            assert!(rig.view().world_to_unit([0.0, -900.0 * t]).y.abs() <= 1.0001);
        },
    );
}

#[test]
fn a_hold_stops_the_zoom_from_pumping() {
    let shot = Shot::new().padding(0.0).smooth(Smooth::none()).zoom(Zoom::fit().hold(1.5));
    let gap = |t: f32| 350.0 - 50.0 * (std::f32::consts::TAU * t.min(5.0)).cos();
    let views = path(&mut rig(shot), 60.0, 8.0, |t| at_x(&[-gap(t) / 2.0, gap(t) / 2.0]));
    near(views[15].width(), 350.0, 1e-2);
    views[30..=360].iter().for_each(|view| near(view.width(), 400.0, 1e-2));
    near(views[375].width(), 350.0, 1e-2);
    near(views[480].width(), 300.0, 1e-2);
}

#[test]
fn zoom_triggers_go_out_for_anyone_in_for_everyone_and_hold_between() {
    let zoom = Zoom::triggers().out_beyond(0.5).in_within(0.25).out_rate(1.0).in_rate(0.5);
    let shot = Shot::new().zoom(zoom.min_height(9.0).max_height(36.0));
    let mut rig = rig(shot.aim(Aim::point([0.0, 0.0])).smooth(Smooth::none()).keep(false));
    let mut height_after = |seconds, x| {
        rig.step(0.0, at_x(&[0.0, x]));
        wait(&mut rig, seconds, &at_x(&[0.0, x])).height
    };
    near(height_after(1.0, 1.0), 9.0, 1e-4);
    near(height_after(0.5, 8.0), 9.0 * 0.5f32.exp(), 1e-3);
    // At 18 the screen reaches x = 16, which puts 8 on the outer rectangle and 4 on the inner.
    near(height_after(1.0, 8.0), 18.0, 1e-3);
    near(height_after(3.0, 5.0), 18.0, 1e-3);
    near(height_after(0.5, 3.0), 18.0 * (-0.25f32).exp(), 1e-3);
    near(height_after(3.0, 3.0), 13.5, 1e-3);
    near(height_after(3.0, 500.0), 36.0, 1e-3);
}

#[test]
fn look_ahead_runs_on_game_time_and_smoothing_on_real_time() {
    let mut rig = rig(rigid(180.0).lookahead(Lookahead::new(0.5)));
    rig.set_time_scale(0.25);
    let views = path(&mut rig, 60.0, 12.0, |t| at_x(&[5.0 * t]));
    near(views[720].center.x, 60.0 + 20.0 * 0.5, 0.01);
    rig.set_time_scale(0.0);
    near(wait(&mut rig, 2.0, &at_x(&[60.0])).center.x, 70.0, 0.01);

    let mut paused = toward_100(Smooth::spring());
    paused.set_time_scale(0.0);
    near(wait(&mut paused, 0.15, &[]).center.x, 50.0, 1e-3);
}

#[test]
fn a_fixed_step_game_draws_evenly_and_never_smears_a_cut_or_a_shift() {
    let (mut rig, mut steps) = (rig(fixed(180.0)), 0u32);
    let mut draw = |frame: u32| {
        let time = f64::from(frame) * 60.0 / 144.0;
        while f64::from(steps) <= time {
            rig.step(DT, at_x(&[2.0 * steps as f32]));
            steps += 1;
        }
        rig.view_at(time.fract() as f32).center.x
    };
    let drawn: Vec<f32> = (0..500).map(&mut draw).collect();
    drawn[400..].windows(2).for_each(|pair| near(pair[1] - pair[0], 0.8333, 1e-3));

    let before = rig.view_at(0.25).center.x;
    rig.shift_origin([-1000.0, 0.0]);
    near(rig.view_at(0.25).center.x, before - 1000.0, 1e-3);
    rig.cut();
    rig.step(DT, [Subject::new(0, [5000.0, 0.0])]);
    assert_eq!(rig.view_at(0.25).center.x, 5000.0);
}

#[test]
fn running_at_a_wall_or_the_greatest_height_leaves_the_guard_idle() {
    let walled = Setup::from(Shot::new()).bounds(Rect::new(-90.0..90.0, ..));
    let limited = Setup::from(Shot::new().zoom(Zoom::fit().max_height(50.625)));
    for setup in [walled, limited] {
        let runner = |t: f32| {
            vec![
                Subject::new(0, [0.0, 0.0]).with_weight(2.0),
                Subject::new(1, [30.0 + 20.0 * t, 0.0]),
            ]
        };
        // A smoother never quite arrives, so on the very frame of the limit, at 3 s, it needs a push.
        play(&mut rig(setup), 60.0, 2.99 - DT, runner, |t, rig| {
            assert_eq!(rig.guarded(), None, "at {t}")
        });
    }
}

#[test]
fn a_player_standing_on_the_floor_does_not_trip_the_zoom_triggers() {
    let shot = Shot::new().zoom(Zoom::triggers().min_height(14.0).max_height(60.0));
    let mut rig = rig(Setup::from(shot).bounds(Rect::new(.., 0.0..)));
    shows(wait(&mut rig, 3.0, &one([0.0, 1.0])), [0.0, 7.0], 14.0);
}

#[test]
fn hurrying_to_a_wall_for_one_player_does_not_push_out_the_other() {
    let shot = Shot::new().zoom(Zoom::fit().min_height(12.0).max_height(60.0)).padding(5.4);
    let setup =
        Setup::from(shot.smooth(Smooth::spring().pan(0.6))).bounds(Rect::new(-100.0..100.0, ..));
    // After two seconds they are 88 apart, and the view can be 107 wide.
    let parting = |t: f32| at_x(&[-2.0 - 16.0 * t, 2.0 + 26.0 * t]);
    let path = play(&mut rig(setup), 60.0, 2.0, parting, |t, rig| {
        assert_eq!(rig.guarded(), None, "at {t}")
    });
    assert!(path.is_sorted_by_key(|view| view.center.x), "it turns back");
}

#[test]
fn a_view_reaches_a_wall_before_someone_who_is_launched_at_it() {
    for speed in [15.0, 25.0, 35.0] {
        let shot = Shot::new().zoom(Zoom::fit().min_height(16.0)).padding(2.0);
        let mut rig = rig(Setup::from(shot).bounds(Rect::new(-36.0..36.0, -14.0..28.0)));
        let fighters = |t: f32| at_x(&[-2.0, speed * (t - 1.0).max(0.0)]);
        let views = path(&mut rig, 60.0, f64::from(1.3 + 36.0 / speed), fighters);
        // The launch comes from nowhere, so only the last third of the way is judged. At a height
        // of 22, to stop dead from the least of these speeds would be 41.
        let peak = edge_acceleration(&views[(60.0 * (1.0 + 24.0 / speed)) as usize..], 60.0);
        assert!(peak < 20.0, "{peak} view-heights a second squared, for a speed of {speed}");
    }
}
