//! Every key and form gives the rig that the same setup gives from Rust.

use rig_core::{
    Aim, Blend, Ease, Id, Keep, Lookahead, Oversize, Point, Rect, Rig, Select, Setup, Shot, Sides,
    Smooth, Trigger, YAxis, Zoom,
};

use crate::load;

#[track_caller]
pub(crate) fn assert_setup(keys: &str, setup: Setup) {
    let (from_lua, mut from_rust) = (load(keys).unwrap().rig(), Rig::new(setup).unwrap());
    from_rust.set_source(from_lua.source().unwrap().clone());
    from_rust.set_memory(from_lua.memory().unwrap().clone());
    assert_eq!(format!("{from_lua:?}"), format!("{from_rust:?}"), "{keys}");
}

pub(crate) fn assert_shots<T>(key: &str, set: fn(Shot, T) -> Shot, forms: Vec<(&str, T)>) {
    for (form, value) in forms {
        let keys = format!("shots = {{ main = {{ {key} = {form} }} }}");
        assert_setup(&keys, set(Shot::new(), value).into());
    }
}

#[test]
fn the_keys_of_a_policy() {
    assert_setup(
        "api = 1, y_axis = 'down', unit = 16, bounds = { x = {0, 400}, y = {-20, math.huge} },
         oversize = 'center', fade = 0.25, blend = { over = 2, ease = 'out' }, start = 'b',
         shots = { a = {}, b = { empty = 'a' } }",
        Setup::new()
            .y_axis(YAxis::Down)
            .unit(16.0)
            .bounds(Rect::new(0.0..400.0, -20.0..))
            .oversize(Oversize::Center)
            .fade(0.25)
            .blend(Blend::over(2.0).ease(Ease::Out))
            .start("b")
            .shot("a", Shot::new())
            .shot("b", Shot::new().empty("a")),
    );
    assert_setup("y_axis = 'up', oversize = 'shrink', shots = { main = {} }", Shot::new().into());
}

#[test]
fn triggers() {
    assert_setup(
        "shots = { main = {} }, triggers = {
           { name = 'a', watch = 'player', size = 1.1 },
           { name = 'b', size = { x = 2, y = 3 } },
           { name = 'c', size = { left = 0.5, bottom = 4 } },
           { name = 'd' },
         }",
        Setup::from(Shot::new())
            .trigger(Trigger::new("a", 1.1).watch("player"))
            .trigger(Trigger::new("b", Sides::new().left(2.0).right(2.0).top(3.0).bottom(3.0)))
            .trigger(Trigger::new("c", Sides::new().left(0.5).bottom(4.0)))
            .trigger(Trigger::new("d", Sides::new())),
    );
}

#[test]
fn whom_a_shot_frames_and_keeps() {
    let selections = vec![
        ("'player'", Select::tags("player")),
        ("{ 'player', 'ball' }", Select::tags("player ball")),
        (
            "{ ids = { 7, 'hero', -1 } }",
            Select::ids([7.into(), Id::named("hero"), u64::MAX.into()]),
        ),
    ];
    assert_shots("subjects", Shot::subjects, selections.clone());
    assert_shots("keep", Shot::keep, selections);
    let others =
        vec![("true", Keep::All), ("false", Keep::Nobody), ("{ leaders = 2.0 }", Keep::Leaders(2))];
    assert_shots("keep", Shot::keep, others);
    let points = [Point::new([1.0, 2.0]), Point::new([3.0, 4.0]).radius(5.0).weight(6.0)];
    let form = "{ { x = 1, y = 2 }, { x = 3, y = 4, radius = 5, weight = 6 } }";
    assert_shots("points", Shot::points, vec![(form, points)]);
}

#[test]
fn aims() {
    let forms = vec![
        ("'box'", Aim::boxed()),
        ("'mean'", Aim::mean()),
        ("'rank'", Aim::rank()),
        ("{ by = 'mean' }", Aim::mean()),
        ("{ by = 'rank', leader = 3 }", Aim::rank().leader(3.0)),
        ("{ x = 1, y = 2 }", Aim::point([1.0, 2.0])),
    ];
    assert_shots("aim", Shot::aim, forms);
}

#[test]
fn zooms() {
    let forms = vec![
        ("{ height = 18 }", Zoom::height(18.0)),
        ("{ min_height = 5 }", Zoom::default().min_height(5.0)),
        (
            "{ by = 'fit', min_height = 1, min_width = 2, max_height = 3, hold = 4 }",
            Zoom::fit().min_height(1.0).min_width(2.0).max_height(3.0).hold(4.0),
        ),
        (
            "{ by = 'triggers', out_beyond = 0.8, in_within = 0.2, out_rate = 3, in_rate = 4 }",
            Zoom::triggers().out_beyond(0.8).in_within(0.2).out_rate(3.0).in_rate(4.0),
        ),
    ];
    assert_shots("zoom", Shot::zoom, forms);
}

#[test]
fn smoothing_and_lookahead() {
    let forms = vec![
        ("0.25", Smooth::default().half_life(0.25).window(0.5)),
        ("{ pan = 1 }", Smooth::default().pan(1.0)),
        ("{ by = 'lerp', pan = 1, zoom = 2 }", Smooth::lerp().pan(1.0).zoom(2.0)),
        (
            "{ by = 'spring', pan = { x = 1, y = 2 }, zoom = { outward = 3, inward = 4 } }",
            Smooth::spring().pan_x(1.0).pan_y(2.0).zoom_out(3.0).zoom_in(4.0),
        ),
        ("{ by = 'average', window = 1 }", Smooth::average().window(1.0)),
    ];
    assert_shots("smooth", Shot::smooth, forms);
    let forms = vec![
        ("0.3", Lookahead::new(0.3)),
        ("{ time = 1, smooth = 2, max = 3 }", Lookahead::new(1.0).smooth(2.0).max(3.0)),
        ("{ time = { x = 1, y = 2 } }", Lookahead::default().time_x(1.0).time_y(2.0)),
    ];
    assert_shots("lookahead", Shot::lookahead, forms);
}

#[test]
fn sides_rotation_bounds_and_blends() {
    let forms = vec![
        ("0.1", Sides::from(0.1)),
        ("{ top = 0.1 }", Sides::new().top(0.1)),
        ("{ x = 0.1, bottom = 0.2 }", Sides::new().left(0.1).right(0.1).bottom(0.2)),
        (
            "{ left = 0.1, right = 0.2, top = 0.3, bottom = 0.4 }",
            Sides::new().left(0.1).right(0.2).top(0.3).bottom(0.4),
        ),
    ];
    assert_shots("padding", Shot::padding, forms.clone());
    assert_shots("hud", Shot::hud, forms);
    assert_shots("rotation", Shot::rotation, vec![("0.5", 0.5)]);
    assert_shots("bounds", Shot::bounds, vec![("{ y = {-math.huge, 3} }", Rect::new(.., ..3.0))]);
    let second = Blend::over(1.0);
    let forms = vec![
        ("1", second),
        ("{ over = 1 }", second),
        ("{ over = 1, ease = 'linear' }", second.ease(Ease::Linear)),
        ("{ over = 1, ease = 'in' }", second.ease(Ease::In)),
        ("{ over = 1, ease = 'out' }", second.ease(Ease::Out)),
        ("{ over = 1, ease = 'in_out' }", second.ease(Ease::InOut)),
    ];
    assert_shots("blend", Shot::blend, forms);
}

#[test]
fn a_shot_can_inherit_through_a_metatable() {
    let keys = "shots = { main = setmetatable({ rotation = 1 }, { __index = { padding = 5 } }) }";
    assert_setup(keys, Shot::new().padding(5.0).rotation(1.0).into());
}
