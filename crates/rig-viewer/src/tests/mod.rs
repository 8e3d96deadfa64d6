//! The viewer as a designer uses it, driven with no display.

mod attached;
mod editing;
mod leaving;
mod levels;
mod memory;
mod playing;
mod searching;
mod timeline;
mod tuning;
mod views;

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use clap::Parser;
use eframe::egui::{Color32, Context, Key, Modifiers, Pos2, Rect, Role, Shape, Ui};
use egui_kittest::{Harness, kittest::Queryable};
use rig_core::View;
use tempfile::TempDir;

use crate::{
    args::Args,
    model::{Run, Session},
    ui::{self, Viewer},
};

/// It is centred on the hero, with no lag, and as high as `height`.
const POLICY: &str = r#"local height = rig.tunable("height", 20, { min = 10, max = 50 })
return rig.policy {
  start = "main",
  shots = {
    main = { subjects = "hero", zoom = { height = height }, smooth = 0 },
    close = { subjects = "hero", zoom = { height = 8 }, smooth = 0 },
  },
  on = { look = function(cam, data) cam:set { zoom = { height = data.height or 40 } } end },
}
"#;

/// The hero is at x = 5t.
const SCENARIO: &str = r#"return rig.scenario {
  policy = "camera.lua",
  duration = 4,
  subjects = { hero = { tags = "hero", vx = 5 }, rock = { x = 6, y = 4 } },
  expect = { rig.expect { in_view = "hero" } },
}
"#;

/// A viewer, and the folder that it works in. Each step of it is a tenth of a second.
struct Desk {
    window: Harness<'static, Viewer>,
    folder: TempDir,
}

impl Desk {
    /// Opens it paused at the start. Each of `args` that is among `files` becomes that file's path.
    fn with(files: &[(&str, &str)], args: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self::in_folder(folder, args)
    }

    fn in_folder(folder: TempDir, args: &[&str]) -> Self {
        let word = |word: &&str| {
            Some(folder.path().join(word)).filter(|it| it.is_file()).unwrap_or(word.into())
        };
        let request = Args::parse_from(["rig-viewer"].iter().chain(args).map(word)).request();
        let mut viewer = Viewer::new(request.unwrap(), None, &Context::default());
        viewer.session.playhead.seek(0.0);
        Self::playing(viewer, folder)
    }

    fn playing(viewer: Viewer, folder: TempDir) -> Self {
        let builder = Harness::builder().with_size(ui::SIZE).with_step_dt(0.1);
        let frame = |ui: &mut Ui, viewer: &mut Viewer| {
            viewer.hold_open(ui.ctx());
            viewer.show(ui);
        };
        let window = builder.with_context_setup(ui::theme::apply).build_ui_state(frame, viewer);
        let mut desk = Self { window, folder };
        desk.settle();
        desk
    }

    fn with_policy(policy: &str) -> Self {
        Self::with(&[("camera.lua", policy), ("walk_test.lua", SCENARIO)], &["walk_test.lua"])
    }

    fn new() -> Self {
        Self::with_policy(POLICY)
    }

    fn session(&self) -> &Session {
        &self.window.state().session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.window.state_mut().session
    }

    fn run(&self) -> &Run {
        self.session().run.as_ref().unwrap()
    }

    fn view(&self) -> View {
        self.session().moment().unwrap().scene.view
    }

    fn time(&self) -> f64 {
        self.session().moment().unwrap().time()
    }

    fn ghost_height(&self) -> Option<f32> {
        Some(self.session().ghost.as_ref()?.outcome.metrics.max_height)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves as editors do, by renaming.
    fn write(&self, name: &str, text: &str) {
        fs::write(self.path("draft"), text).unwrap();
        fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    /// Waits for other threads. No time passes in the viewer.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !(holds(self) && self.session().progress().is_none()) {
            assert!(Instant::now() < deadline, "it never came; error: {:?}", self.session().error);
            thread::sleep(Duration::from_millis(2));
            self.session_mut().tick(0.0);
        }
        self.window.run_steps(2);
    }

    fn settle(&mut self) {
        self.until(|_| true);
    }

    fn seek(&mut self, time: f64) {
        self.session_mut().playhead.seek(time);
        self.window.run_steps(2);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.window.run_steps(2);
    }

    #[track_caller]
    fn pick(&mut self, list: &str, choice: &str) {
        self.window.get_by_role_and_label(Role::ComboBox, list).click();
        self.window.run_steps(3);
        self.window.get_by_role_and_label(Role::Button, choice).click();
        self.window.run_steps(2);
        self.settle();
    }

    #[track_caller]
    fn slide(&mut self, name: &str, value: f64) {
        self.window.get_by_role_and_label(Role::Slider, name).set_value_accesskit(value);
        self.window.step();
        self.settle();
    }

    /// Replaces what a text field has, and presses Enter.
    #[track_caller]
    fn enter(&mut self, field: &str, text: &str) {
        self.window.get_by_role_and_label(Role::TextInput, field).focus();
        self.window.step();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.get_by_role_and_label(Role::TextInput, field).type_text(text);
        self.window.key_press(Key::Enter);
        self.window.run_steps(3);
    }

    fn press(&mut self, key: Key) {
        self.window.key_press(key);
        self.window.step();
    }

    /// Holds the button down at `from` and moves to `to`.
    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        self.window.hover_at(from.lerp(to, 0.5));
        self.window.hover_at(to);
        self.window.step();
    }

    fn says(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    fn place(&self, label: &str) -> Rect {
        self.window.get_by_label(label).rect()
    }

    /// Everything that was painted with its middle in `area`.
    fn painted(&self, area: Rect) -> impl Iterator<Item = &Shape> {
        let shapes = self.window.output().shapes.iter().map(|clipped| &clipped.shape);
        shapes.filter(move |shape| area.contains(shape.visual_bounding_rect().center()))
    }

    /// The ends of the lines of one colour in `area`.
    fn lines(&self, area: Rect, colour: Color32) -> Vec<Pos2> {
        let ends = self.painted(area).filter_map(|shape| match shape {
            Shape::LineSegment { points, stroke } if stroke.color == colour => Some(*points),
            _ => None,
        });
        ends.flatten().collect()
    }

    /// The middles of the subjects that are drawn as dots in `area`, in order of x.
    fn dots(&self, area: Rect) -> Vec<Pos2> {
        let dots = self.painted(area).filter_map(|shape| match shape {
            Shape::Circle(circle) if circle.fill != Color32::TRANSPARENT => Some(circle.center),
            _ => None,
        });
        let mut dots: Vec<_> = dots.collect();
        dots.sort_by(|a, b| a.x.total_cmp(&b.x));
        dots
    }

    /// The words in line with `label` and to its right.
    fn row(&self, label: &str) -> Vec<String> {
        let places = self.window.get_all_by_label(label).map(|node| node.rect());
        let start = places.max_by(|a, b| a.left().total_cmp(&b.left())).unwrap();
        let row = start.with_min_x(start.right()).with_max_x(f32::MAX);
        let words = self.painted(row).filter_map(|shape| match shape {
            Shape::Text(text) => {
                Some((shape.visual_bounding_rect().left(), text.galley.text().into()))
            }
            _ => None,
        });
        let mut words: Vec<_> = words.collect();
        words.sort_by(|a, b| a.0.total_cmp(&b.0));
        words.into_iter().map(|(_, word)| word).collect()
    }
}

#[track_caller]
fn assert_near(got: impl Into<f64>, wanted: f64, tolerance: f64) {
    let got = got.into();
    assert!((got - wanted).abs() <= tolerance, "expected {wanted}, got {got}");
}
