//! Grids with small subjects, and on screens of other shapes.

use rig_core::{Setup, Shot, Subject, Zoom};

use crate::support::*;

fn rooms() -> Shot {
    Shot::new().zoom(Zoom::cell()).grid([320.0, 180.0], [0.0, 0.0]).keep(false)
}

/// Where the view rests after a hero of this size has gone from the first cell to `x`.
fn rests_at(shot: Shot, size: f32, x: f32) -> f32 {
    let mut rig = rig(Setup::from(shot).unit(16.0));
    let hero = |x| [Subject::new(0, [x, 90.0]).with_size([size; 2])];
    rig.step(DT, hero(316.0));
    wait(&mut rig, 5.0, &hero(x)).center.x.round()
}

#[test]
fn the_margin_is_a_quarter_of_the_unit_or_of_a_smaller_subject() {
    for (size, margin) in [(8.0, 2.0), (0.0, 4.0), (40.0, 4.0)] {
        assert_eq!(rests_at(rooms(), size, 319.9 + margin), 160.0);
        assert_eq!(rests_at(rooms(), size, 320.1 + margin), 480.0);
    }
}

#[test]
fn a_margin_that_is_set_is_taken_as_it_is() {
    assert_eq!(rests_at(rooms().grid_margin(10.0), 8.0, 329.0), 160.0);
    assert_eq!(rests_at(rooms().grid_margin(0.0), 8.0, 320.1), 480.0);
}

#[test]
fn a_whole_cell_shows_on_any_screen() {
    for (screen, height) in [([800.0, 600.0], 240.0), ([2100.0, 900.0], 180.0)] {
        let mut rig = rig(rooms());
        rig.resize(screen);
        shows(rig.step(DT, one([319.0, 1.0])), [160.0, 90.0], height);
    }
    shows(rig(Shot::new().zoom(Zoom::cell())).step(DT, one([0.0, 0.0])), [0.0, 0.0], 10.0);
}
