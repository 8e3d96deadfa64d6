//! The cameras, all with the same half-lives, padding, zoom limits and bounds.

use std::f32::consts::LN_2;

use dolly::prelude::{CameraRig, Position, Smooth as Smoothing};
use rig_core::{Lookahead, Rect, Rig, Setup, Shot, Smooth, Subject, Vec2, Zoom};

use super::scenes::{Scene, box_around};

/// Rig's defaults.
const PAN: f32 = 0.15;
const ZOOM: f32 = 0.3;
const PADDING: f32 = 2.0;
/// The size of a view one unit high.
const SHAPE: Vec2 = Vec2::new(16.0 / 9.0, 1.0);

/// Takes `dt` and the subjects, and gives what is on screen. Nothing else of a camera is measured.
pub(super) type Step = Box<dyn FnMut(f64, &[Subject]) -> Rect>;

pub(super) struct Camera {
    pub name: &'static str,
    pub start: fn(&Scene) -> Step,
}

/// Rig's cameras, and its rivals.
pub(super) fn for_scene(scene: &Scene) -> [&'static [Camera]; 2] {
    const SPRING: Camera = Camera { name: "Rig, spring", start: |s| rig(s, Smooth::spring(), 0.0) };
    const LERP: Camera = Camera { name: "Rig, lerp", start: |s| rig(s, Smooth::lerp(), 0.0) };
    // A spring trails steady motion by 1.19 half-lives. This cancels that, as dolly's prediction does.
    const AHEAD: Camera =
        Camera { name: "Rig, look-ahead", start: |s| rig(s, Smooth::spring(), 1.19 * PAN) };
    const DOLLY: [Camera; 2] = [
        Camera { name: "dolly", start: |scene| dolly(scene, false) },
        Camera { name: "dolly, predictive", start: |scene| dolly(scene, true) },
    ];
    const PLAIN: [Camera; 3] = [
        Camera { name: "lerp, view clamped", start: |scene| lerp(scene, Clamp::View) },
        Camera { name: "lerp, goal clamped", start: |scene| lerp(scene, Clamp::Goal) },
        Camera { name: "damped pan, as Phantom Camera", start: damped_pan },
    ];
    if scene.is_solo() { [&[SPRING, LERP, AHEAD], &DOLLY] } else { [&[SPRING, LERP], &PLAIN] }
}

fn rig(scene: &Scene, smooth: Smooth, ahead: f32) -> Step {
    let shot = Shot::new()
        .zoom(Zoom::fit().min_height(scene.heights[0]).max_height(scene.heights[1]))
        .padding(PADDING)
        .smooth(smooth.pan(PAN).zoom(ZOOM))
        .lookahead(Lookahead::new(ahead).smooth(PAN));
    let mut rig = Rig::new(Setup::from(shot).bounds(scene.bounds)).expect("the settings are valid");
    Box::new(move |dt, subjects| rig.step(dt, subjects).rect())
}

/// The nearest centre at which a view of this height is in bounds.
fn clamped(center: Vec2, height: f32, bounds: Rect) -> Vec2 {
    let half = SHAPE * height / 2.0;
    center.max(bounds.min + half).min(bounds.max - half)
}

/// dolly knows nothing of bounds, so what goes in and what comes out are both clamped for it. Its
/// documentation puts a predictive `Smooth` before a plain one.
fn dolly(scene: &Scene, predictive: bool) -> Step {
    // It closes on its target at a rate of 8 / smoothness.
    let smoothing = move || Smoothing::new_position(8.0 * PAN / LN_2);
    let (height, bounds) = (scene.heights[0], scene.bounds);
    // Building a rig updates it once, so it is built where the subject starts.
    let mut camera = None::<CameraRig>;
    Box::new(move |dt, subjects| {
        let target = clamped(subjects[0].position, height, bounds).extend(0.0).to_array();
        let camera = camera.get_or_insert_with(|| {
            let first = CameraRig::builder().with(Position::new(target));
            let lead = if predictive { first.with(smoothing().predictive(true)) } else { first };
            lead.with(smoothing()).build()
        });
        camera.driver_mut::<Position>().position = target.into();
        let at = camera.update(dt as f32).position;
        Rect::around(clamped(Vec2::new(at.x, at.y), height, bounds), SHAPE * height)
    })
}

/// Where a plain camera applies the bounds.
#[derive(Clone, Copy, PartialEq)]
enum Clamp {
    /// After smoothing, as most games do. It never shows past them, and stops dead at them.
    View,
    /// Before smoothing. It stops gently, but its pan can outrun its zoom.
    Goal,
}

/// The height that shows a box and its padding, within the scene's limits.
fn fitting(scene: &Scene) -> impl Fn(Rect) -> f32 + use<> {
    let [least, most] = scene.heights;
    let most = most.min((scene.bounds.size() / SHAPE).min_element());
    move |all| ((all.size() + 2.0 * PADDING) / SHAPE).max_element().clamp(least, most)
}

/// A group as Phantom Camera frames one: a critically damped pan on the box's centre, a zoom that
/// is not damped, and then a clamp.
fn damped_pan(scene: &Scene) -> Step {
    // `(1 + u) e^-u` is a half at this `u`.
    const RATE: f32 = 1.678_347 / PAN;
    let (bounds, fit) = (scene.bounds, fitting(scene));
    let (mut view, mut velocity) = (None, Vec2::ZERO);
    Box::new(move |dt, subjects| {
        if let Some(all) = box_around(subjects) {
            let gap = view.map_or(Vec2::ZERO, |(center, _)| center - all.center());
            let (slope, left) = ((velocity + gap * RATE) * dt as f32, (-RATE * dt as f32).exp());
            velocity = (velocity - slope * RATE) * left;
            view = Some((all.center() + (gap + slope) * left, fit(all)));
        }
        let (center, height) = view.expect("each scene starts with a subject");
        Rect::around(clamped(center, height, bounds), SHAPE * height)
    })
}

/// Fits the padded box around the subjects, and closes on that by `1 - 2^(-dt / half-life)`.
fn lerp(scene: &Scene, clamp: Clamp) -> Step {
    let (bounds, fit, mut view) = (scene.bounds, fitting(scene), None);
    Box::new(move |dt, subjects| {
        let confine = |when, center, height| {
            (if when == clamp { clamped(center, height, bounds) } else { center }, height)
        };
        if let Some(all) = box_around(subjects) {
            let goal = confine(Clamp::Goal, all.center(), fit(all));
            let (center, height) = view.unwrap_or(goal);
            let share = |half_life: f32| 1.0 - (-dt as f32 / half_life).exp2();
            let height = height + (goal.1 - height) * share(ZOOM);
            view = Some(confine(Clamp::View, center.lerp(goal.0, share(PAN)), height));
        }
        let (center, height) = view.expect("each scene starts with a subject");
        Rect::around(center, SHAPE * height)
    })
}

#[test]
fn every_camera_without_prediction_closes_half_of_a_gap_in_the_same_time() {
    let [solo, group] = [[18.0; 2], [18.0, 60.0]].map(|heights| Scene::still(heights, Vec::new()));
    for scene in [solo, group] {
        for camera in for_scene(&scene).into_iter().flatten() {
            if ["Rig, look-ahead", "dolly, predictive"].contains(&camera.name) {
                continue;
            }
            let mut step = (camera.start)(&scene);
            let at = |x| [Subject::new(0, [x, 0.0]).with_velocity([0.0, 0.0])];
            step(0.0, &at(0.0));
            let center = (0..1500).map(|_| step(1e-4, &at(2.0))).last().unwrap().center();
            assert!((center.x - 1.0).abs() < 2e-3, "{} reached {center}", camera.name);
        }
    }
}
