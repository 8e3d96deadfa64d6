//! Prints the shared play, or its native views, for integrations in other languages.
//!
//! `rig-engines play` prints these lines, whose words are parted by single spaces:
//!
//! ```text
//! resize WIDTH HEIGHT
//! signal NAME [KEY NUMBER]
//! subject ID_OR_NAME X Y WIDTH HEIGHT TAG TELEPORTED KEY NUMBER
//! step DT
//! ```
//!
//! `rig-engines views` prints what an integration must print after each `step`: a line for each
//! pane, with the bits of its view's x, y, height and rotation, each as eight hex digits.

use std::process::ExitCode;

use rig_core::{Data, Value};
use rig_engines::{DT, SCREEN, frames, native_views};

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("play") => print_play(),
        Some("views") => print_views(),
        _ => {
            eprintln!("usage: rig-engines play | views");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn print_play() {
    println!("resize {} {}", SCREEN[0], SCREEN[1]);
    for frame in frames() {
        for (name, data) in &frame.signals {
            println!("signal {name}{}", words(data));
        }
        for it in &frame.subjects {
            let who = it.name.as_ref().map_or(it.id.to_string(), |name| name.to_string());
            // As doubles these are exact, whichever type they are read into.
            let [x, y, width, height] =
                [it.position.x, it.position.y, it.size.x, it.size.y].map(f64::from);
            let (tag, teleported, data) = (&it.tags, u8::from(it.teleported), words(&it.data));
            println!("subject {who} {x} {y} {width} {height} {tag} {teleported}{data}");
        }
        println!("step {DT}");
    }
}

fn words(data: &Data) -> String {
    let pair = |(key, value): (_, &Value)| match value {
        Value::Number(number) => format!(" {key} {number}"),
        other => panic!("the trace's data may be only numbers, and has {other:?}"),
    };
    data.iter().map(pair).collect()
}

fn print_views() {
    for view in native_views().iter().flatten() {
        let [x, y, height, rotation] =
            [view.center.x, view.center.y, view.height, view.rotation].map(f32::to_bits);
        println!("{x:08x} {y:08x} {height:08x} {rotation:08x}");
    }
}
