//! Which of the free cells are played. Walls part a level into rooms, sealed hollows and the void around it.

use std::{collections::BTreeMap, mem::take};

use rig_core::Vec2;

use super::grid::Grid;

/// The region of the start, and for each zone that this does not reach, the region that has most of that.
/// With neither a start nor a zone, it is the largest. `zones` has the cells of each.
pub(super) fn played(
    grid: &Grid,
    is_free: Vec<bool>,
    zones: &[Vec<usize>],
    start: Option<Vec2>,
) -> Option<Vec<usize>> {
    let regions = joined(grid, is_free);
    let mut region_of = vec![None; grid.len()];
    for (place, cells) in regions.iter().enumerate() {
        cells.iter().for_each(|cell| region_of[*cell] = Some(place));
    }
    let first = start.and_then(|start| region_of[grid.at(start)?]);
    let of_zone = |cells: &Vec<usize>| {
        let mut shares = BTreeMap::<usize, usize>::new();
        cells
            .iter()
            .filter_map(|cell| region_of[*cell])
            .for_each(|it| *shares.entry(it).or_default() += 1);
        let best =
            shares.into_iter().max_by_key(|(region, share)| (Some(*region) == first, *share));
        best.map(|(region, _)| region)
    };
    let mut chosen: Vec<_> = first.into_iter().chain(zones.iter().filter_map(of_zone)).collect();
    if chosen.is_empty() {
        chosen.push((0..regions.len()).max_by_key(|it| regions[*it].len())?);
    }
    chosen.sort_unstable();
    chosen.dedup();
    Some(chosen.into_iter().flat_map(|it| regions[it].iter().copied()).collect())
}

fn joined(grid: &Grid, mut is_free: Vec<bool>) -> Vec<Vec<usize>> {
    let from = |first: usize| {
        let mut region = vec![take(&mut is_free[first]).then_some(first)?];
        let mut done = 0;
        while let Some(&cell) = region.get(done) {
            region.extend(grid.neighbours(cell).filter(|next| take(&mut is_free[*next])));
            done += 1;
        }
        Some(region)
    };
    (0..grid.len()).filter_map(from).collect()
}
