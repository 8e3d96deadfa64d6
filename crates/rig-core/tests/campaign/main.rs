//! Seeded ordinary games, judged by what is on screen.
//!
//! The checks read views and the players' true paths, and do their own geometry. They never read an
//! event, so a `lost` excuses nothing. `RIG_CASES=50` plays more games of each family, and
//! `RIG_SEED=n` replays the one that a failure names.

mod can_fail;
mod cinematics;
mod film;
mod framing;
mod game;
mod level;
mod motion;
mod oracle;
mod player;
mod screens;
mod styles;

use std::ops::Range;

use film::Film;
use game::{Game, Genre};
use level::Plan;
use rig_core::Layout;

/// How many games of each family are played.
const CASES: u64 = 6;

/// What went wrong, and when.
type Verdict = Result<(), String>;

fn faults(game: &Game) -> Vec<String> {
    let (slow, fast) = (Film::of(game, 30), Film::of(game, 240));
    let at_both_rates = |check: fn(&Game, &Film) -> Verdict| {
        [&fast, &slow].into_iter().try_for_each(|film| {
            check(game, film).map_err(|fault| format!("{fault}, at {} fps", film.fps))
        })
    };
    let verdicts = [
        at_both_rates(framing::in_bounds),
        at_both_rates(framing::never_empty),
        at_both_rates(framing::nobody_lost),
        at_both_rates(motion::no_overshoot),
        motion::seldom_guarded(game, &fast),
        motion::no_jump(game, &fast),
        motion::no_velocity_step(game, &fast),
        motion::same_at_both_rates(game, &slow, &fast),
    ];
    verdicts.into_iter().filter_map(Result::err).collect()
}

/// So many, unless the environment asks for others.
fn seeds(cases: u64) -> Range<u64> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    number("RIG_SEED").map_or(0..number("RIG_CASES").unwrap_or(cases), |seed| seed..seed + 1)
}

fn play_family(family: &str, genre: Genre, plan: Plan, doors: [f32; 2]) {
    let mut report = String::new();
    for seed in seeds(CASES) {
        let game = Game { doors, ..Game::new(genre, plan, seed) };
        let faults = faults(&game);
        if !faults.is_empty() {
            report += &format!(
                "\nRIG_SEED={seed} cargo test -p rig-core --test campaign {family} -- --exact\n  \
                 ({})\n  in {:.1?}\n  {}",
                game.summary,
                game.level.outline.0.iter().map(|corner| corner.to_array()).collect::<Vec<_>>(),
                faults.join("\n  ")
            );
        }
    }
    assert!(report.is_empty(), "{report}");
}

macro_rules! families {
    ($($family:ident: $genre:expr, $plan:ident;)+) => {$(
        #[test]
        fn $family() {
            play_family(stringify!($family), $genre, Plan::$plan, [0.0; 2]);
        }
    )+};
}

families! {
    platformer_rectangle: Genre::Platformer, Rectangle;
    platformer_rooms: Genre::Platformer, Rooms;
    platformer_bends: Genre::Platformer, Bend;
    platformer_pits: Genre::Platformer, Pits;
    platformer_stairs: Genre::Platformer, Stairs;
    platformer_shaft: Genre::Platformer, Shaft;
    platformer_hills: Genre::Platformer, Hills;
    platformer_turned_l: Genre::Platformer, TurnedL;
    respawn_rectangle: Genre::Respawn, Rectangle;
    respawn_rooms: Genre::Respawn, Rooms;
    respawn_bends: Genre::Respawn, Bend;
    fight_rectangle: Genre::Fight, Rectangle;
    fight_bends: Genre::Fight, Bend;
    race_rectangle: Genre::Race, Rectangle;
    race_bends: Genre::Race, Bend;
    race_hills: Genre::Race, Hills;
    turning_race_rectangle: Genre::TurningRace, Rectangle;
    turning_race_bends: Genre::TurningRace, Bend;
    coop_rectangle: Genre::Coop(None), Rectangle;
    coop_bends: Genre::Coop(None), Bend;
    dynamic_split_rectangle: Genre::Coop(Some(Layout::Dynamic)), Rectangle;
    dynamic_split_rooms: Genre::Coop(Some(Layout::Dynamic)), Rooms;
    dynamic_split_bends: Genre::Coop(Some(Layout::Dynamic)), Bend;
    fixed_split_rooms: Genre::Coop(Some(Layout::Grid)), Rooms;
    fixed_split_bends: Genre::Coop(Some(Layout::Grid)), Bend;
    fixed_split_turned_l: Genre::Coop(Some(Layout::Columns)), TurnedL;
}

#[test]
fn rooms_that_dwell() {
    play_family("rooms_that_dwell", Genre::Platformer, Plan::Rooms, [0.1, 0.0]);
}

#[test]
fn rooms_that_lead() {
    play_family("rooms_that_lead", Genre::Platformer, Plan::Rooms, [0.0, 0.15]);
}
