//! What Bevy's renderer draws, pixel by pixel.

use bevy::{
    camera::{Hdr, RenderTarget},
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    winit::WinitPlugin,
};
use rig_bevy::{
    prelude::*,
    rig_core::{Layout, Move, Rig, Sequence, Setup, Split, YAxis},
};

use crate::game::{Game, camera, rigid};

const SIZE: UVec2 = UVec2::new(320, 180);
const PLACES: [Vec2; 3] = [Vec2::ZERO, Vec2::new(1000.0, 700.0), Vec2::new(-1000.0, 900.0)];
const BORDER: LinearRgba = LinearRgba::WHITE;

#[derive(Resource)]
struct Picture(Image);

/// Each player stands where four squares meet, and no two squares have one colour.
fn paint(player: usize, side: Vec2) -> LinearRgba {
    let level = |side: f32| if side > 0.0 { 0.8 } else { 0.2 };
    LinearRgba::rgb(level(side.x), level(side.y), 0.1 + 0.3 * player as f32)
}

fn scene(setup: Setup, players: usize) -> Game {
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let plugins = DefaultPlugins.set(renderer).disable::<PipelinedRenderingPlugin>();
    let plugins = plugins.disable::<WinitPlugin>().disable::<LogPlugin>();
    let mut game = Game::with_plugins(plugins, camera(setup));
    let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
    *game.get_mut() = RenderTarget::from(game.world_mut().add_asset(image));
    game.get_mut::<RigStyle>().border = BORDER.into();
    for (player, place) in PLACES.into_iter().enumerate().take(players) {
        game.player(player as u64 + 1, place.x, place.y);
        for side in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(Vec2::from) {
            let square = Sprite::from_color(paint(player, side), Vec2::splat(400.0));
            game.spawn((square, Transform::from_translation((place + side * 200.0).extend(0.0))));
        }
    }
    game.play(5);
    game
}

/// Plays a frame, and gives its picture and its rig.
fn photograph(game: &mut Game) -> (Image, Rig) {
    let screenshot = Screenshot(game.get::<RenderTarget>().clone());
    game.world_mut().spawn(screenshot).observe(|shot: On<ScreenshotCaptured>, mut to: Commands| {
        to.insert_resource(Picture(shot.image.clone()));
    });
    game.play(1);
    let rig = game.rig().clone();
    game.wait(|game| game.world().contains_resource::<Picture>());
    (game.world_mut().remove_resource::<Picture>().unwrap().0, rig)
}

/// What Rig says is at a pixel, unless that is too near an edge to tell.
fn expected(rig: &Rig, pixel: Vec2) -> Option<LinearRgba> {
    let distances = rig.borders().map(|border| {
        let [a, b] = border.ends.map(|end| Vec2::from(end.to_array()));
        Segment2d::new(a, b).closest_point(pixel).distance(pixel)
    });
    match distances.fold(f32::MAX, f32::min) {
        ..1.0 => return Some(BORDER),
        ..4.0 => return None,
        _ => {}
    }
    let panes = rig.panes();
    let player = panes.iter().position(|pane| pane.covers(pixel.to_array())).unwrap();
    let side =
        Vec2::from(panes[player].screen_to_world(pixel.to_array()).to_array()) - PLACES[player];
    (side.abs().min_element() > 1.5).then(|| paint(player, side))
}

#[track_caller]
fn assert_picture(picture: &Image, expected: impl Fn(Vec2) -> Option<LinearRgba>) {
    let mut checked = 0;
    for (x, y) in (0..SIZE.x).flat_map(|x| (0..SIZE.y).map(move |y| (x, y))) {
        let Some(wanted) = expected(UVec2::new(x, y).as_vec2() + 0.5) else { continue };
        let got = picture.get_color_at(x, y).unwrap().to_linear();
        let error = (got.to_vec4() - wanted.to_vec4()).abs().max_element();
        assert!(error < 0.02, "at {x}, {y}: got {got:?}, and wanted {wanted:?}");
        checked += 1;
    }
    assert!(checked > SIZE.element_product() * 3 / 4);
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX driver"]
fn every_pixel_of_a_split_screen_shows_its_own_panes_world() {
    for axis in [YAxis::Up, YAxis::Down] {
        let setup = Setup::from(rigid().rotation(0.3)).y_axis(axis);
        let mut game = scene(setup.split(Split::new("player", Layout::Dynamic)), 3);
        let is_slanted = |[a, b]: [rig_bevy::rig_core::Vec2; 2]| (a - b).abs().min_element() > 20.0;
        assert!(game.rig().borders().any(|border| is_slanted(border.ends)));
        if axis == YAxis::Down {
            let main = game.camera;
            game.world_mut().entity_mut(main).insert((Hdr, Msaa::Off));
        }
        for layout in [Layout::Dynamic, Layout::Grid, Layout::Dynamic] {
            game.get_mut::<RigCamera>().set_split(Split::new("player", layout));
            game.get_mut::<RigCamera>().cut();
            // The very frame on which the layout changes must be right.
            let (picture, rig) = photograph(&mut game);
            assert_picture(&picture, |pixel| expected(&rig, pixel));
        }
    }
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX driver"]
fn what_is_outside_the_viewport_is_black() {
    for (aspect, layout) in [(1.25, Layout::Dynamic), (2.5, Layout::Dynamic), (1.25, Layout::Grid)]
    {
        let setup = Setup::from(rigid()).aspect(aspect..=aspect);
        let mut game = scene(setup.split(Split::new("player", layout)), 3);
        let (picture, rig) = photograph(&mut game);
        assert_picture(&picture, |pixel| match rig.viewport().contains(pixel.to_array()) {
            true => expected(&rig, pixel),
            false => Some(LinearRgba::BLACK),
        });
    }
}

#[test]
#[ignore = "needs a Vulkan, Metal or DirectX driver"]
fn bars_cover_their_share_and_a_fade_dims_the_rest() {
    let mut game = scene(rigid().into(), 1);
    game.get_mut::<RigStyle>().bars = LinearRgba::RED.into();
    let moves = [Move::bars(0.1).over(0.0), Move::fade(0.5).over(0.0), Move::wait(1000.0)];
    let sequence = moves.into_iter().fold(Sequence::new("scene"), Sequence::then);
    game.get_mut::<RigCamera>().play(sequence).unwrap();
    let (picture, rig) = photograph(&mut game);
    assert_picture(&picture, |pixel| {
        let is_bar = !(18.0..162.0).contains(&pixel.y);
        let color = if is_bar { LinearRgba::RED } else { expected(&rig, pixel)? };
        Some((color * 0.5).with_alpha(1.0))
    });
}
