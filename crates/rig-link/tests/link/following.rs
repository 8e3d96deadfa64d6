//! What a client learns of a game, and does to it.

use rig_core::{Call, Data, Load, LoadKind, Rig};
use rig_formats::Recorder;
use rig_link::{Client, SECONDS_KEPT, Sliders};

use crate::{DT, Game};

/// Reads all that is new into `copy`.
fn catch_up(client: &mut Client, copy: &mut Recorder) {
    while let excerpts = client.poll().unwrap().excerpts
        && !excerpts.is_empty()
    {
        excerpts.into_iter().for_each(|excerpt| copy.append(excerpt));
    }
}

/// The time of each frame and the ball's y, once a replay has matched the game on all of them.
fn replay(copy: &Recorder) -> Vec<(f64, f32)> {
    let trace = copy.to_trace().unwrap();
    let (mut rig, mut playback) = (Rig::default(), trace.play());
    let frames = trace.times().iter().map(|&time| {
        let sample = playback.advance_to(time);
        sample.calls.iter().for_each(|call| rig.call(call));
        rig.step(sample.dt, sample.subjects);
        playback.compare(&rig);
        (time, rig.subjects().next().unwrap().position.y)
    });
    let frames: Vec<_> = frames.collect();
    assert_eq!(playback.verdict().unwrap().frames, frames.len());
    frames
}

fn frames(steps: std::ops::RangeInclusive<u32>, y: f32) -> Vec<(f64, f32)> {
    steps.map(|step| (f64::from(step) * DT, y)).collect()
}

/// Steps 1, 9, 17 and so on have whole rigs, and 313 is the last that is a minute before step 800.
#[test]
fn a_client_that_comes_late_gets_the_last_minute() {
    let (mut game, mut copy) = (Game::new(), Recorder::last(SECONDS_KEPT));
    game.play(800, 1.0);
    catch_up(&mut game.client(), &mut copy);
    assert_eq!(replay(&copy), frames(313..=800, 1.0));
}

#[test]
fn a_client_that_stops_reading_holds_nothing_up_and_can_go_on_later() {
    let (mut game, mut copy) = (Game::new(), Recorder::last(SECONDS_KEPT));
    let mut client = game.client();
    game.play(20, 1.0);
    catch_up(&mut client, &mut copy);
    game.play(1580, 2.0);
    catch_up(&mut client, &mut copy);
    assert_eq!(replay(&copy), frames(1113..=1600, 2.0));
}

#[test]
fn a_rollback_takes_the_place_of_frames_that_a_client_has_had() {
    let (mut game, mut copy) = (Game::new(), Recorder::last(SECONDS_KEPT));
    let mut client = game.client();
    game.play(21, 1.0);
    let earlier = game.rig.clone();
    game.play(15, 2.0);
    catch_up(&mut client, &mut copy);

    game.rig = earlier;
    game.play(2, 3.0);
    catch_up(&mut client, &mut copy);
    assert_eq!(replay(&copy), [frames(1..=21, 1.0), frames(22..=23, 3.0)].concat());
    assert_eq!(replay(&copy.between(17.5 * DT, 22.0 * DT)).len(), (17..=22).count());
}

#[test]
fn a_new_level_starts_the_recording_again() {
    let (mut game, mut copy) = (Game::new(), Recorder::last(SECONDS_KEPT));
    let mut client = game.client();
    game.play(20, 1.0);
    catch_up(&mut client, &mut copy);
    game.rig.as_one_call(Call::Load(Load::new(LoadKind::Level, Data::new())), Rig::cut);
    game.play(5, 2.0);
    catch_up(&mut client, &mut copy);
    assert_eq!(replay(&copy), frames(21..=25, 2.0));
}

#[test]
fn a_signal_reaches_the_rig_as_one_of_the_games_own_calls() {
    let mut game = Game::new();
    let data = Data::new().with("damage", 12.0);
    game.client().signal("hit", data.clone()).unwrap();
    game.play_until(|game| !game.rig.signals().is_empty());
    assert_eq!(game.rig.calls(), [Call::Signal("hit".into(), data)]);
}

#[test]
fn sliders_hold_while_their_client_is_there_and_the_later_client_wins() {
    let sliders =
        |all: &[(&str, f64)]| all.iter().map(|it| (it.0.into(), it.1)).collect::<Sliders>();
    let mut game = Game::new();
    let (mut first, mut second) = (game.client(), game.client());
    second.tune(sliders(&[("pan", 2.0), ("zoom", f64::NAN)])).unwrap();
    first.tune(sliders(&[("pan", 1.0), ("zoom", 5.0)])).unwrap();
    game.play_until(|game| *game.server.sliders() == sliders(&[("pan", 2.0), ("zoom", 5.0)]));
    drop(second);
    game.play_until(|game| *game.server.sliders() == sliders(&[("pan", 1.0), ("zoom", 5.0)]));
    drop(first);
    game.play_until(|game| game.server.sliders().is_empty());
}
