//! Ordinary games in a world that wraps, and between bars.

use rig_core::{Layout, Vec2, Wrap};

use crate::{
    faults,
    game::{Game, Genre},
    level::Plan,
    styles::views,
};

/// Judges three games of each genre, which must have the same views after the `change` as before it.
fn are_unchanged(genres: &[Genre], prepare: impl Fn(&mut Game), change: impl Fn(&mut Game)) {
    for (genre, seed) in genres.iter().flat_map(|genre| (0..3).map(move |seed| (*genre, seed))) {
        let mut game = Game::new(genre, Plan::Rectangle, seed);
        prepare(&mut game);
        let before = views(&game);
        change(&mut game);
        assert_eq!(faults(&game), [""; 0], "seed {seed} ({})", game.summary);
        for (was, is) in before.into_iter().zip(views(&game)) {
            let gap = was.center.distance(is.center).max((was.height - is.height).abs());
            assert!(gap < 1e-3 * was.height, "{was:?} became {is:?} ({})", game.summary);
        }
    }
}

#[test]
fn a_seam_lies_across_the_players_way() {
    let genres = [Genre::Platformer, Genre::Fight, Genre::Race, Genre::Coop(Some(Layout::Dynamic))];
    let remove_the_ends = |game: &mut Game| {
        let middle = game.level.outline.0[0].midpoint(game.level.outline.0[2]).x;
        game.level.outline.0.iter_mut().for_each(|at| at.x = 1e3_f32.copysign(at.x - middle));
    };
    are_unchanged(&genres, remove_the_ends, |game| {
        let seam = game.players[0][game.players[0].len() / 3].position.x;
        game.wrap = Wrap::new().x(seam..seam + 400.0);
    });
}

#[test]
fn an_ultrawide_screen_has_bars() {
    let genres = [Genre::Platformer, Genre::Fight, Genre::Coop(Some(Layout::Dynamic))];
    are_unchanged(&genres, |_| {}, |game| game.screen = Vec2::new(2560.0, 720.0));
}
