//! A level's art, a body among its walls, and the plots of where subjects are in the view.

use eframe::egui::{Key, Mesh, Rect, Shape, TextureId};
use rig_core::{Id, Subject};

use super::{Desk, assert_near};
use crate::ui::theme;

fn rooms() -> Desk {
    Desk::with(&[], &["rooms"])
}

fn meshes(desk: &Desk, area: Rect) -> impl Iterator<Item = &Mesh> {
    desk.painted(area).filter_map(|shape| match shape {
        Shape::Mesh(mesh) => Some(&**mesh),
        _ => None,
    })
}

/// The box around the art that is drawn in a part of the window.
fn art(desk: &Desk, label: &str) -> Rect {
    let art = meshes(desk, desk.place(label)).filter(|it| it.texture_id != TextureId::default());
    art.fold(Rect::NOTHING, |all, mesh| all.union(mesh.calc_bounds()))
}

fn hero(desk: &Desk) -> &Subject {
    desk.session().moment().unwrap().part(Id::named("hero")).unwrap().subject.as_ref().unwrap()
}

fn hold(desk: &mut Desk, key: Key, steps: usize) {
    desk.window.key_down(key);
    desk.window.run_steps(steps);
    desk.window.key_up(key);
}

#[test]
fn the_art_fills_the_screen_and_no_more_until_it_is_switched_off() {
    let mut desk = rooms();
    desk.seek(8.0);
    let (screen, drawn) = (desk.place("The player's screen"), art(&desk, "The player's screen"));
    assert_near(drawn.min.distance(screen.min) + drawn.max.distance(screen.max), 0.0, 0.1);
    assert!(art(&desk, "The world").is_positive());
    desk.click("art");
    assert!(
        !art(&desk, "The player's screen").is_positive() && !art(&desk, "The world").is_positive()
    );
}

#[test]
fn a_missing_image_is_noted_until_it_is_saved() {
    let map = r#"<map width="9" height="9" tilewidth="1" tileheight="1">
        <imagelayer><image source="sky.png"/></imagelayer></map>"#;
    let policy = super::POLICY.replace("start =", "zones = rig.level('a.tmx'), start =");
    let files = [("camera.lua", &*policy), ("walk_test.lua", super::SCENARIO), ("a.tmx", map)];
    let mut desk = Desk::with(&files, &["walk_test.lua"]);
    assert!(desk.says("sky.png: the image is not drawn") && desk.session().error.is_none());
    let (_, image) = rig_stage::built_in::FILES.iter().find(|it| it.0.ends_with(".png")).unwrap();
    std::fs::write(desk.path("sky.png"), image).unwrap();
    desk.until(|desk| desk.session().backdrop().is_some());
    assert!(!desk.says("not drawn") && art(&desk, "The player's screen").is_positive());
}

#[test]
fn a_platformer_falls_down_the_shaft_and_walls_stop_it() {
    let mut desk = rooms();
    desk.click("Play mode");
    hold(&mut desk, Key::ArrowRight, 20);
    // The hero is 12 by 32. The shaft's wall is at x = 480, and the floor at y = 768.
    assert_eq!(hero(&desk).position.to_array(), [474.0, 64.0]);
    desk.click("platformer");
    assert_eq!(hero(&desk).data.get("grounded"), Some(&false.into()));
    desk.window.run_steps(40);
    assert_eq!(hero(&desk).position.y, 752.0);
    assert_eq!(hero(&desk).data.get("grounded"), Some(&true.into()));
    hold(&mut desk, Key::ArrowUp, 3);
    assert!(hero(&desk).position.y < 720.0);

    desk.click("topdown");
    desk.click("walls");
    hold(&mut desk, Key::ArrowDown, 15);
    assert!(hero(&desk).position.y > 800.0);
}

#[test]
fn a_plot_shows_how_far_a_subject_is_from_the_edges_of_the_view() {
    // The view is 20 high, and the hero is 5 below its middle.
    let policy = super::POLICY.replace(
        "smooth = 0 },\n    close",
        "smooth = 0, lookahead = { offset = { y = 5 } } },\n    close",
    );
    let desk = Desk::with_policy(&policy);
    let timeline = desk.place("Timeline");
    let bands = meshes(&desk, timeline).filter(|it| it.vertices[0].color == theme::BAND);
    let [_, band] = bands.map(Mesh::calc_bounds).collect::<Vec<_>>()[..] else {
        panic!("expected two bands")
    };
    let paths = desk.painted(band).filter_map(|shape| match shape {
        Shape::Path(path) if path.stroke.width == 1.0 => Some(path.points[0].y),
        _ => None,
    });
    let [path] = paths.collect::<Vec<_>>()[..] else { panic!("expected the hero's path alone") };
    assert_near((band.bottom() - path) / band.height(), 0.25, 0.01);
}
