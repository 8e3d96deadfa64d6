//! The keyboard.

use eframe::egui::{InputState, Key, Ui};
use rig_bodies::Controls;
use rig_core::Vec2;

use crate::model::Session;

pub(super) fn obey(ui: &Ui, session: &mut Session) {
    // A text field or a slider that has the focus has the keys too.
    let is_free = !ui.ctx().egui_wants_keyboard_input();
    ui.input(|input| {
        let pressed = |key| is_free && input.key_pressed(key);
        if pressed(Key::Space) {
            session.toggle_pause();
        }
        if let Some(play) = session.play_mut() {
            play.hands.controls = if is_free { controls(input) } else { Controls::default() };
            play.is_paused &= play.hands.controls.stick == Vec2::ZERO;
        } else if session.watched().is_some() {
            if pressed(Key::ArrowLeft) {
                session.rewind();
            }
        } else if let Some(run) = &session.run {
            let stride = if input.modifiers.shift { 10 } else { 1 };
            let steps = [
                (Key::ArrowLeft, -stride),
                (Key::ArrowRight, stride),
                (Key::Home, isize::MIN),
                (Key::End, isize::MAX),
            ];
            for (_, frames) in steps.into_iter().filter(|(key, _)| pressed(*key)) {
                session.playhead.step(frames, &run.history);
            }
        }
    });
}

fn controls(input: &InputState) -> Controls {
    let held = |keys: [Key; 2]| f32::from(keys.iter().any(|key| input.key_down(*key)));
    let up = held([Key::ArrowUp, Key::W]);
    let mut controls = Controls::new([
        held([Key::ArrowRight, Key::D]) - held([Key::ArrowLeft, Key::A]),
        up - held([Key::ArrowDown, Key::S]),
    ]);
    (controls.jump, controls.dash) = (up > 0.0, input.modifiers.shift);
    controls
}
