use base64::{Engine, engine::general_purpose::STANDARD};
use rig_core::{EventKind, Id, Move, Rect, Rig, Sequence, Setup, Shot, Trigger, Vec2, Zone};
use serde_json::{Value, json};

use crate::support::*;

fn refusal(change: impl FnOnce(&mut Value)) -> String {
    let mut saved = serde_json::to_value(Rig::default()).unwrap();
    change(&mut saved);
    serde_json::from_value::<Rig>(saved).unwrap_err().to_string()
}

/// The rig as a release loads it that can read only the durable part of its save.
pub(crate) fn loaded_by_another_solver(rig: &Rig) -> Rig {
    let mut saved = serde_json::to_value(rig).unwrap();
    let bytes = STANDARD.decode(saved["state"].as_str().unwrap()).unwrap();
    let mut state: ciborium::Value = ciborium::from_reader(&bytes[..]).unwrap();
    for (key, value) in state.as_map_mut().unwrap() {
        match key.as_text().unwrap() {
            "solver" => *value = 999.into(),
            "exact" => *value = "another solver's working".into(),
            _ => {}
        }
    }
    let mut bytes = Vec::new();
    ciborium::into_writer(&state, &mut bytes).unwrap();
    let text = STANDARD.encode(bytes);
    let fnv1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    saved["checksum"] = json!(text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv1a) as u32);
    saved["state"] = json!(text);
    serde_json::from_value(saved).unwrap()
}

#[test]
fn a_saved_rig_carries_its_format_and_a_later_one_is_refused() {
    assert_eq!(serde_json::to_value(Rig::default()).unwrap()["format"], 2);
    let error = refusal(|saved| saved["format"] = json!(3));
    assert_eq!(error, "this rig was saved in format 3, and this release reads formats 1 to 2");
}

#[test]
fn a_damaged_save_is_refused() {
    let error = refusal(|saved| saved["state"] = json!(saved["state"].as_str().unwrap()[4..]));
    assert!(error.contains("damaged"), "{error}");
    assert!(refusal(|saved| *saved = json!({ "format": 1 })).contains("missing field"));
}

#[test]
fn triggers_and_hosted_zones_remember_who_is_where_in_a_format_without_field_names() {
    let setup = Setup::from(fixed(18.0).keep(false)).trigger(Trigger::new("edge", 1.0));
    let zone = Zone::new("aura", Rect::around([0.0, 0.0], [4.0, 4.0])).set(Shot::new());
    let step = |rig: &mut Rig, xs: &[f32]| {
        rig.host_zones([(Id::new(9), &zone, Vec2::ZERO)]);
        rig.step(DT, at_x(xs));
    };
    let mut rig = rig(setup);
    step(&mut rig, &[0.0, 100.0]);
    assert_eq!(who(&rig, EventKind::TriggerExit), [0, 1]);
    assert_eq!(who(&rig, EventKind::ZoneEnter), [0]);

    let mut rig: Rig = postcard::from_bytes(&postcard::to_allocvec(&rig).unwrap()).unwrap();
    step(&mut rig, &[0.0, 100.0]);
    assert_eq!(rig.events(), []);
    step(&mut rig, &[10.0, 100.0]);
    assert_eq!(who(&rig, EventKind::ZoneExit), [0]);
}

#[test]
fn a_sequence_whose_script_was_not_saved_hands_the_camera_back() {
    let mut rig = rig(fixed(18.0));
    rig.play(Sequence::new("scene").then(Move::to([50.0, 0.0]).over(1.0)).open()).unwrap();
    wait(&mut rig, 0.9, &at_x(&[3.0]));
    assert!(rig.sequence().is_some());
    wait(&mut rig, 3.0, &at_x(&[3.0]));
    assert_eq!(rig.sequence(), None);
    shows(rig.view(), [3.0, 0.0], 18.0);
}

#[test]
fn a_save_from_another_version_of_the_solver_carries_on_from_where_it_stood() {
    let walk = |frame: u16| at_x(&[f32::from(frame) / 6.0]);
    let mut rig = rig(fixed(18.0));
    rig.set(&fixed(30.0), 2.0).unwrap();
    for frame in 0..60 {
        rig.step(DT, walk(frame));
    }

    let mut loaded = loaded_by_another_solver(&rig);
    assert_eq!(loaded.view(), rig.view());
    for frame in 60..300 {
        let [original, resumed] = [&mut rig, &mut loaded].map(|it| it.step(DT, walk(frame)));
        assert!(!loaded.was_cut());
        assert!(path_gap(&[original], &[resumed], 1) < 0.01, "{original:?} and {resumed:?}");
    }
    near(loaded.view().height, 30.0, 0.05);
}
