//! Who the bots are. A policy may know its players by their ids, or by a tag for each.

use rig_core::{Name, Subject};

use crate::examples::Examples;

/// Unless it is told, there are no more players than this.
const MOST: usize = 4;

/// Each is a copy of `model`, with the id and the tags of one of the scenarios' players while those last.
/// There are at least `least`, unless a number is `chosen`.
pub(super) fn roster(
    model: &Subject,
    tags: &[Name],
    examples: &Examples,
    (chosen, least): (Option<usize>, usize),
) -> Vec<Subject> {
    let known = examples.players(|it| it.tags == model.tags || tags.iter().any(|tag| it.has(tag)));
    let numbered = (1..).map(|number| Subject::named(format!("player{number}"), model.position));
    let made_up = numbered.filter(|it| known.iter().all(|known| known.id != it.id));
    let made_up = (known.len()..).zip(made_up).map(|(place, it)| {
        it.with_tags(if tags.len() > 1 { &tags[place % tags.len()] } else { &model.tags }.clone())
    });
    let copy = |Subject { id, name, tags, .. }| {
        let mut player = model.clone();
        (player.id, player.name, player.tags) = (id, name, tags);
        player
    };
    let count = chosen.unwrap_or(known.len().max(tags.len()).clamp(least, MOST));
    known.iter().cloned().chain(made_up).take(count).map(copy).collect()
}
