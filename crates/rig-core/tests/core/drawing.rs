//! The debug overlay's primitives. The view is 32 by 18 on 1280 by 720, so a unit is 40 pixels.

use rig_core::{
    Layer, Layout, Rect, Rig, Setup, Split, Subject, Vec2, Wrap,
    draw::{Color, Drawing, Primitive, Stroke, Theme},
};

use crate::support::*;

const RED: Color = Color::hex(0xff0000);

fn square() -> Drawing {
    Drawing::new(Rect::new(0.0..100.0, 0.0..100.0).corners(), Theme::Light)
}

fn lines(primitives: &[Primitive], wanted: Color) -> Vec<[[f32; 2]; 2]> {
    let ends = primitives.iter().filter_map(|primitive| match primitive {
        Primitive::Line { ends, color, .. } if *color == wanted => Some(*ends),
        _ => None,
    });
    ends.map(|ends| ends.map(|end| end.round().to_array())).collect()
}

fn texts(primitives: &[Primitive]) -> Vec<(&str, [f32; 2], f32)> {
    let texts = primitives.iter().filter_map(|primitive| match primitive {
        Primitive::Text { text, corner, height, .. } => Some((&**text, corner.to_array(), *height)),
        _ => None,
    });
    texts.collect()
}

fn overlay(rig: &Rig, scale: f32) -> Vec<Primitive> {
    rig.panes().iter().flat_map(|pane| rig.draw_debug(pane, scale)).collect()
}

#[test]
fn a_line_of_any_length_is_cut_to_the_area_before_it_is_dashed() {
    let mut drawing = square();
    let ends = [Vec2::new(-1e12, 50.0), Vec2::new(1e12, 50.0)];
    drawing.path(&ends, Stroke::solid(RED, 1.0).dashed(30.0, 10.0));
    let dashes = [[0.0, 30.0], [40.0, 70.0], [80.0, 100.0]].map(|ends| ends.map(|x| [x, 50.0]));
    assert_eq!(lines(&drawing.finish(), RED), dashes);
}

#[test]
fn dashes_carry_on_round_a_corner() {
    let mut drawing = square();
    let points = [[10.0, 10.0], [16.0, 10.0], [16.0, 30.0]].map(Vec2::from);
    drawing.path(&points, Stroke::solid(RED, 1.0).dashed(10.0, 10.0));
    let dashes =
        [[[10.0, 10.0], [16.0, 10.0]], [[16.0, 10.0], [16.0, 14.0]], [[16.0, 24.0], [16.0, 30.0]]];
    assert_eq!(lines(&drawing.finish(), RED), dashes);
}

#[test]
fn a_label_takes_the_first_free_side_or_is_left_out() {
    let mut drawing = square();
    let thing = Rect::around([50.0, 50.0], [20.0, 20.0]);
    let placed = ["aa", "bb", "cc", "dd", "ee"].map(|text| drawing.label_beside(text, RED, thing));
    assert_eq!(placed, [true, true, true, true, false]);
    // Each is 14 by 14, and stands off by 4 across or 2 down.
    let corners: Vec<_> = texts(&drawing.finish()).into_iter().map(|text| text.1).collect();
    assert_eq!(corners, [[43.0, 24.0], [43.0, 62.0], [64.0, 43.0], [22.0, 43.0]]);
}

#[test]
fn a_seam_is_one_dashed_line_with_its_name() {
    let mut rig = rig(Setup::from(fixed(18.0)).wrap(Wrap::new().x(0.0..200.0)));
    rig.step(DT, at_x(&[192.0]));
    let drawn = overlay(&rig, 1.0);
    let dashes = lines(&drawn, Layer::Seam.color(Theme::Dark));
    assert!(dashes.iter().flatten().all(|end| end[0] == 640.0 + 8.0 * 40.0));
    assert_eq!(dashes.iter().map(|[a, b]| (a[1] - b[1]).abs()).sum::<f32>(), 720.0 * 10.0 / 16.0);
    assert!(texts(&drawn).contains(&("seam", [968.0, 353.0], 14.0)));
}

#[test]
fn a_scale_enlarges_a_name_and_leaves_it_on_its_subject() {
    let mut rig = rig(fixed(18.0));
    rig.step(DT, [Subject::named("hero", [0.0, 0.0])]);
    // It is 28 by 14, and 2 above a dot of radius 4.
    for scale in [1.0, 2.0] {
        let corner = [640.0 - 14.0 * scale, 360.0 - 20.0 * scale];
        assert_eq!(texts(&overlay(&rig, scale)), [("hero", corner, 14.0 * scale)]);
    }
}

#[test]
fn each_panes_overlay_stays_in_its_own_part_of_the_screen() {
    let setup = Setup::from(fixed(18.0)).bounds(Rect::new(-500.0..500.0, -9.0..9.0));
    let mut rig = rig(setup.split(Split::new("player", Layout::Columns)));
    let player = |name, x| Subject::named(name, [x, 0.0]).with_tags("player");
    rig.step(DT, [player("ann", 0.0), player("bob", 100.0)]);
    for pane in rig.panes() {
        let (left, right) = (pane.viewport.min.x, pane.viewport.max.x);
        let bounds = lines(&rig.draw_debug(pane, 1.0), Layer::Bounds.color(Theme::Dark));
        assert_eq!(bounds, [[[left, 720.0], [right, 720.0]], [[right, 0.0], [left, 0.0]]]);
    }
}
