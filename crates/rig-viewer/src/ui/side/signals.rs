//! A button for each signal that the policy handles, and a field for any other.

use eframe::egui::{Key, TextEdit, Ui};

use crate::{
    model::Session,
    ui::saving::{Saving, Topic},
};

pub(super) fn show(ui: &mut Ui, session: &mut Session, saving: &mut Saving, typed: &mut String) {
    let signals = session.signals();
    ui.horizontal_wrapped(|ui| {
        ui.weak(if signals.is_empty() { "The policy handles no signals." } else { "Signals" });
        for (name, data) in signals {
            let with = if data.is_empty() { String::new() } else { format!(" with {data:?}") };
            if ui.button(name.as_str()).on_hover_text(format!("Send it{with}")).clicked() {
                session.send(name, data);
            }
        }
    });
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(typed)
            .hint_text("hit damage=12")
            .desired_width(ui.available_width() - 66.0);
        let field = ui.add(field).accessible_name("Other signal");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.button("Send").clicked() || is_entered {
            saving.tell(Topic::Play, session.send_typed(typed).err().map(Err));
        }
    });
}
