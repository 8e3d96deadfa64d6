//! The two views, and the panel that explains them.

use eframe::egui::{Rect, Role, Shape, Stroke, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use rig_core::Layer;
use rig_stage::scene::style::{HUES, THEME};

use super::{Desk, assert_near};
use crate::ui::theme;

fn scene(policy: &str, rest: &str) -> Desk {
    let text = format!(
        "return rig.scenario {{ duration = 3, policy = rig.policy {{ {policy} }}, {rest} }}"
    );
    Desk::with(&[("a.lua", &text)], &["a.lua"])
}

/// Where the player sees each dot: from the screen's middle, right and down, in its heights.
fn seen(desk: &Desk) -> Vec<Vec2> {
    let screen = desk.place("The player's screen");
    desk.dots(screen).into_iter().map(|dot| (dot - screen.center()) / screen.height()).collect()
}

#[track_caller]
fn assert_seen(desk: &Desk, wanted: &[Vec2]) {
    let seen = seen(desk);
    let is_near = seen.iter().zip(wanted).all(|(a, b)| (*a - *b).length() < 0.005);
    assert!(seen.len() == wanted.len() && is_near, "expected {wanted:?}, got {seen:?}");
}

#[test]
fn the_player_sees_the_world_the_right_way_up_and_turned() {
    for (axis, rotation, place) in [
        ("up", "0", vec2(0.3, -0.1)),
        ("down", "0", vec2(0.3, 0.1)),
        // The screen's right is then the world's +y, and its top is the world's -x.
        ("up", "math.pi / 2", vec2(0.1, 0.3)),
    ] {
        let shot =
            format!("aim = {{ x = 0, y = 0 }}, zoom = {{ height = 20 }}, rotation = {rotation}");
        let policy = format!("y_axis = '{axis}', shots = {{ a = {{ {shot} }} }}");
        let desk = scene(&policy, "subjects = { { x = 6, y = 2 } }");
        assert_seen(&desk, &[place]);
        let world = desk.place("The world");
        let dot = desk.dots(world).into_iter().max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
        assert_eq!(dot.y < world.center().y, axis == "up");
    }
}

#[test]
fn each_pane_shows_its_own_player_and_nothing_past_its_edge() {
    let policy = "split = { players = 'player', layout = 'columns' },
        shots = { a = { subjects = 'player', zoom = { height = 18 } } }";
    // Each pane is 16 wide, so the rock is just past the first, where the second is drawn.
    let subjects = "subjects = { { tags = 'player' }, { tags = 'player', x = 100 }, { x = 9 } }";
    assert_seen(&scene(policy, subjects), &[vec2(-4.0 / 9.0, 0.0), vec2(4.0 / 9.0, 0.0)]);
}

#[test]
fn limits_on_the_aspect_hide_what_is_outside_the_viewport() {
    let policy = "aspect = 1, shots = { a = { subjects = 'player', zoom = { height = 18 } } }";
    // The picture is 18 wide on a screen of 32, so the second rock is behind a bar.
    let desk = scene(policy, "subjects = { { tags = 'player' }, { x = 6 }, { x = 12 } }");
    assert_seen(&desk, &[vec2(0.0, 0.0), vec2(1.0 / 3.0, 0.0)]);
    assert!((desk.place("The player's screen").aspect_ratio() - 16.0 / 9.0).abs() < 0.01);
}

#[test]
fn a_border_is_drawn_once_and_only_between_players_who_have_parted() {
    let policy = "split = { players = 'player' }, shots = { a = { subjects = 'player', zoom = { max_height = 18 } } }";
    let borders = |others: &str| {
        let desk = scene(policy, &format!("subjects = {{ {{ tags = 'player' }}, {others} }}"));
        let screen = desk.place("The player's screen");
        let is_outlined = |shape: &Shape| matches!(shape, Shape::Path(it) if it.stroke.width > 0.0);
        assert!(!desk.painted(screen).any(is_outlined));
        let ends = desk
            .lines(screen, theme::INK)
            .into_iter()
            .map(|end| (end - screen.min) / screen.size());
        ends.map(|end| [end.x, end.y].map(|it| (100.0 * it).round())).collect::<Vec<_>>()
    };
    assert!(borders("{ tags = 'player', x = 2 }").is_empty());
    let mut apart = borders("{ tags = 'player', x = 300 }");
    apart.sort_by(|a, b| a[1].total_cmp(&b[1]));
    assert_eq!(apart, [[50.0, 0.0], [50.0, 100.0]]);
}

#[test]
fn a_subject_on_the_very_edge_is_drawn() {
    let policy = "shots = { a = { aim = { x = 0, y = 0 }, zoom = { height = 18 }, keep = false } }";
    let desk = scene(policy, "subjects = { { x = -16.001 } }");
    assert_eq!(desk.dots(desk.place("The player's screen").expand(1.0)).len(), 1);
}

#[test]
fn a_dynamic_split_cuts_a_shape_along_its_slanted_edge() {
    let policy = "split = { players = 'player' }, shots = { a = { subjects = 'player', zoom = { max_height = 18 } } }";
    let subjects = "subjects = { { tags = 'player' }, { tags = 'player', x = 300, y = 300 }, { radius = 60 } }";
    let desk = scene(policy, subjects);
    let screen = desk.place("The player's screen");
    let tint = theme::colour(HUES[1].faded(0.5));
    let fills: Vec<_> = desk
        .painted(screen)
        .filter_map(|shape| match shape {
            Shape::Path(path) if path.fill == tint => Some(&path.points),
            _ => None,
        })
        .collect();
    // The big subject fills the first player's pane, and no more.
    let [corners] = fills[..] else { panic!("expected one, got {fills:?}") };
    let pane = desk.session().moment().unwrap().scene.panes[0];
    assert_eq!(corners.len(), pane.polygon().len());
    for pixel in pane.polygon() {
        let wanted = screen.lerp_inside([pixel.x / 1280.0, pixel.y / 720.0]);
        assert!(corners.iter().any(|corner| corner.distance(wanted) < 0.1), "{wanted} is cut off");
    }
    assert!(Rect::from_points(corners).right() > screen.center().x);
}

#[test]
fn the_letterbox_and_the_fade_cover_the_players_view() {
    let policy = "shots = { a = {} }, on = { go = function(cam) cam:play('dim') end },
        sequences = { dim = function(cam)
          cam:letterbox { size = 0.2, over = 0.1 } cam:fade_to { amount = 0.5, over = 0.1 } cam:wait(9)
        end }";
    let mut desk =
        scene(policy, "subjects = { {} }, script = function(stage) stage:signal('go') end");
    desk.seek(1.0);
    let screen = desk.place("The player's screen");
    let dark = desk.painted(screen).filter_map(|shape| match shape {
        Shape::Path(it) if it.fill.a() > 0 && it.fill.r() == 0 => Some((
            (100.0 * Rect::from_points(&it.points).height() / screen.height()).round(),
            it.fill.a(),
        )),
        _ => None,
    });
    assert_eq!(dark.collect::<Vec<_>>(), [(20.0, 255), (20.0, 255), (100.0, 128)]);
    assert_eq!(desk.row("shot"), ["a, in sequence dim"]);
}

#[test]
fn each_layer_has_a_switch_that_hides_it_alone() {
    let policy = "bounds = { x = { -40, 40 }, y = { -30, 30 } }, shots = { a = {} },
        triggers = { { name = 'edge', size = 0.5 } }, zones = { { area = { x = { -9, 9 }, y = { -9, 9 } }, shot = 'a' } }";
    let mut desk = scene(policy, "subjects = { { radius = 2 } }");
    let drawn = |desk: &Desk, area| {
        let has = |layer: &&Layer| {
            let stroke = layer.stroke(true, THEME);
            let wanted = Stroke::new(stroke.width, theme::colour(stroke.color));
            let is_its =
                |it: &Shape| matches!(it, Shape::LineSegment { stroke, .. } if *stroke == wanted);
            desk.painted(desk.place(area)).any(is_its)
        };
        Layer::ALL.iter().filter(has).copied().collect::<Vec<_>>()
    };
    let switch = |desk: &mut Desk, layer: &Layer| {
        desk.window.get_by_role_and_label(Role::CheckBox, &layer.to_string()).click();
        desk.window.run_steps(2);
    };
    let all = drawn(&desk, "The world");
    for layer in [
        Layer::Bounds,
        Layer::Zone,
        Layer::Trigger,
        Layer::Box,
        Layer::Goal,
        Layer::View,
        Layer::Subject,
    ] {
        assert!(all.contains(&layer), "{layer} is not drawn");
    }
    for layer in Layer::ALL {
        switch(&mut desk, layer);
        let others: Vec<_> = all.iter().copied().filter(|other| other != layer).collect();
        assert_eq!(drawn(&desk, "The world"), others);
        switch(&mut desk, layer);
    }
    assert!(!drawn(&desk, "The player's screen").contains(&Layer::Trigger));
    desk.click("Layers here too");
    assert!(drawn(&desk, "The player's screen").contains(&Layer::Trigger));
}

#[test]
fn a_seam_is_drawn_in_both_views() {
    let policy = "wrap = { x = { 0, 200 } }, shots = { a = { zoom = { height = 18 } } }";
    let mut desk = scene(policy, "subjects = { { x = 192 } }");
    desk.click("Layers here too");
    let seam = |area| desk.lines(desk.place(area), theme::colour(Layer::Seam.color(THEME)));
    let (screen, ends) = (desk.place("The player's screen"), seam("The player's screen"));
    assert!(!ends.is_empty() && !seam("The world").is_empty());
    // It is 8 to the right of the middle of a view that is 32 wide.
    ends.iter().for_each(|end| assert_near((end.x - screen.left()) / screen.width(), 0.75, 0.001));
}

#[test]
fn the_world_pans_with_a_drag_and_comes_back() {
    let mut desk = Desk::new();
    let world = desk.place("The world");
    let before = desk.dots(world)[0];
    desk.drag(world.center(), world.center() + vec2(40.0, 20.0));
    desk.window.drop_at(world.center() + vec2(40.0, 20.0));
    desk.window.run_steps(2);
    assert_near((desk.dots(world)[0] - before - vec2(40.0, 20.0)).length(), 0.0, 0.1);
    desk.click("Follow");
    assert_near(desk.dots(world)[0].distance(world.center()), 0.0, 0.1);
    desk.click("Whole");
    assert_eq!(desk.dots(world)[0], before);
}

#[test]
fn the_panel_names_the_shot_the_zone_the_weights_and_the_limit() {
    let policy = "start = 'wide', bounds = { x = { -1, 99 } },
        shots = { wide = {}, duo = { subjects = 'it', aim = 'mean', zoom = { height = 18 } } },
        zones = { { name = 'yard', area = { x = { -9, 9 } }, shot = 'duo' } }";
    let subjects =
        "subjects = { ann = { tags = 'it', weight = 3 }, ben = { tags = 'it', x = 4 }, cat = {} }";
    let desk = scene(policy, subjects);
    assert_eq!([desk.row("shot"), desk.row("zone")], [["duo"], ["yard"]]);
    assert!(desk.row("bound by")[0].starts_with("the bounds"));
    assert_eq!(desk.row("ann"), ["3.00", "sets the view, kept"]);
    assert_eq!(desk.row("ben")[0], "1.00");
    assert_eq!(desk.row("cat"), ["not framed"]);
}

#[test]
fn a_run_of_one_frame_with_nobody_in_it_is_drawn_in_a_tiny_window() {
    let text = "return rig.scenario { duration = 0, policy = rig.policy { shots = { a = {} } } }";
    let mut desk = Desk::with(&[("a.lua", text)], &["a.lua"]);
    assert_eq!(desk.row("shot"), ["a"]);
    desk.click("Play mode");
    desk.window.set_size(vec2(200.0, 100.0)).run_steps(3);
    assert_eq!(desk.session().moment().unwrap().parts[0].name.as_str(), "player");
}
