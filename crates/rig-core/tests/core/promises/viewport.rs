use super::{ensure, for_seeds, show::*};

#[test]
fn the_panes_tile_a_viewport_in_the_middle_of_the_screen() {
    for_seeds(100, 10.0, |rng| {
        let mut barred = 0;
        for Frame { t, view, viewport, panes, .. } in
            Show::draw(rng, Allow::ALL).play(&uneven_times(rng))
        {
            let (before, after) = (viewport.min, panes[0].screen - viewport.max);
            ensure!(view.screen == viewport.size(), "{view:?} does not fill {viewport:?} at {t}");
            ensure!(
                before.min_element() == 0.0 && before.abs_diff_eq(after, 1.0),
                "{viewport:?} is not the largest in the middle at {t}"
            );
            let mut area = 0.0;
            for corners in panes.iter().map(|pane| pane.polygon()) {
                let is_inside =
                    |at: &_| viewport.min.max(*at).min(viewport.max).distance(*at) < 0.01;
                ensure!(corners.iter().all(is_inside), "{corners:?} leaves {viewport:?} at {t}");
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                area += sides.map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2()) / 2.0).sum::<f64>();
            }
            let share = area / viewport.size().as_dvec2().element_product();
            ensure!((share - 1.0).abs() < 1e-4, "the panes cover {share} of the viewport at {t}");
            barred += usize::from(before.max_element() > 0.0);
        }
        Ok(barred)
    });
}
