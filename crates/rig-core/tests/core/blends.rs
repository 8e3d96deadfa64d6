//! How long blends take, and what the game is told of them.

use rig_core::{Aim, Blend, Ease, EventKind, Move, Rig, Sequence, Setup};

use crate::support::*;

/// Shots "a", "b" and "c", which look at x = 0, 100 and 200. It is on the first.
pub(crate) fn three_shots(setup: Setup) -> Rig {
    let at = |x: f32| rigid(18.0).keep(false).aim(Aim::point([x, 0.0]));
    let mut rig =
        rig(setup.start("a").shot("a", at(0.0)).shot("b", at(100.0)).shot("c", at(200.0)));
    rig.step(0.0, at_x(&[0.0]));
    rig
}

/// Steps until a blend ends.
fn seconds_to_end(rig: &mut Rig) -> f32 {
    let has_ended = |_: &u16| {
        rig.step(DT, at_x(&[0.0]));
        let has_ended = rig.events().iter().any(|event| event.kind == EventKind::BlendEnd);
        assert_eq!(has_ended, rig.blend_progress() == 1.0);
        has_ended
    };
    f32::from((1..1000).find(has_ended).unwrap()) / 60.0
}

#[test]
fn a_blend_reports_its_progress_and_one_end() {
    let mut rig = three_shots(Setup::new());
    assert_eq!(rig.blend_progress(), 1.0);
    rig.use_shot("b", Blend::over(2.0)).unwrap();
    wait(&mut rig, 0.5, &at_x(&[0.0]));
    near(rig.blend_progress(), 0.15625, 1e-5);
    assert_eq!(seconds_to_end(&mut rig), 1.5);
    assert_eq!(rig.events()[0].name, "b");
    rig.step(DT, at_x(&[0.0]));
    assert_eq!(rig.events(), []);
}

#[test]
fn a_blend_that_is_cut_short_ends_too() {
    let scene = |rig: &mut Rig| _ = rig.play(Sequence::new("scene").then(Move::to([5.0, 5.0])));
    for interrupt in [Rig::cut, scene] {
        let mut rig = three_shots(Setup::new());
        rig.use_shot("b", Blend::over(2.0)).unwrap();
        wait(&mut rig, 0.5, &at_x(&[0.0]));
        interrupt(&mut rig);
        assert_eq!(seconds_to_end(&mut rig), 1.0 / 60.0);
    }
}

#[test]
fn a_blend_that_is_turned_back_takes_its_share_of_the_time() {
    type Switches<'a> = &'a [(&'a str, f64)];
    let cases: [(Switches, &str, f32); 6] = [
        (&[("b", 2.0)], "a", 2.0),
        (&[("b", 3.0)], "a", 3.0),
        (&[("b", 0.1)], "a", 0.35),
        (&[("b", 2.0), ("a", 1.0)], "b", 3.0),
        (&[("b", 2.0)], "c", 4.0),
        (&[("b", 1.0), ("c", 1.0)], "b", 4.0),
    ];
    for (earlier, last, seconds) in cases {
        let (mut rig, blend) = (three_shots(Setup::new()), Blend::over(4.0).ease(Ease::Linear));
        for (shot, seconds) in earlier {
            rig.use_shot(shot, blend).unwrap();
            wait(&mut rig, *seconds, &at_x(&[0.0]));
        }
        rig.use_shot(last, blend).unwrap();
        assert_eq!(seconds_to_end(&mut rig), seconds, "{earlier:?}");
    }
}

#[test]
fn a_blend_at_a_speed_takes_as_long_as_its_way() {
    for (shot, seconds) in [("b", 2.0), ("c", 4.0), ("close", 0.2), ("same", 0.1)] {
        let setup = Setup::new().shot("close", rigid(8.0)).shot("same", rigid(18.0));
        let mut rig = three_shots(setup.blend(Blend::at_speed(50.0)));
        rig.use_shot(shot, None).unwrap();
        assert_eq!(seconds_to_end(&mut rig), seconds);
    }
    assert!(Rig::new(Setup::from(rigid(18.0)).blend(Blend::at_speed(0.0))).is_err());
}
