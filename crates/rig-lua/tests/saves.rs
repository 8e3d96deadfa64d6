//! An afternoon of editing. It has a process to itself so that it can count every thread's memory.

use std::{
    alloc::System,
    fs,
    io::Write,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rig_core::{EventKind, Rig, Subject, Vec2};
use rig_lua::Policy;

#[global_allocator]
static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 10.0;
const FILES: [&str; 3] = ["camera.lua", "tuning.lua", "map.tmx"];

/// Each file holds the number of its save, and the policy emits all three.
fn good(file: usize, save: usize) -> String {
    match file {
        0 => format!(
            "local tuning, level = require 'tuning', rig.level('map.tmx')
            return rig.policy {{
              shots = {{ main = {{ zoom = {{ height = 20 + ({save} + tuning) % 2 * 10 }},
                                  smooth = {{ pan = 0.2, zoom = 0 }} }} }},
              zones = level,
              update = function(cam)
                cam.state.frames = (cam.state.frames or 0) + 1
                cam:emit(('%d %d %s %d'):format({save}, tuning, level[1].name, cam.state.frames))
              end,
            }}"
        ),
        1 => format!("\u{feff}-- Saved on Windows.\r\nreturn {save}\r\n"),
        _ => format!(
            "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>
            <objectgroup><object id='1' name='{save}' x='900' y='0' width='8' height='8'/>
            </objectgroup></map>"
        ),
    }
}

/// With none, the file is deleted.
fn broken(file: usize, save: usize, dice: &mut fastrand::Rng) -> Option<String> {
    let text = good(file, save);
    Some(match (dice.u8(..5), file) {
        (0, _) => return None,
        (1, _) => String::new(),
        (2, 0) => text.replace("zoom = {", "zom = {"),
        (3, 0) => text.replace("0.2", "'slow'"),
        (4, 0 | 1) => "while true do end".into(),
        _ => text + "<",
    })
}

fn write(path: &Path, text: &str, style: u8) {
    let aside = path.with_extension("tmp");
    match style {
        0 => fs::write(path, text).unwrap(),
        1 => fs::write(&aside, text).and_then(|()| fs::rename(&aside, path)).unwrap(),
        2 => {
            _ = fs::rename(path, &aside);
            fs::write(path, text).unwrap();
            _ = fs::remove_file(&aside);
        }
        3 => {
            _ = fs::remove_file(path);
            thread::sleep(Duration::from_millis(25));
            fs::write(path, text).unwrap();
        }
        _ => {
            let mut file = fs::File::create(path).unwrap();
            thread::sleep(Duration::from_millis(3));
            text.as_bytes().chunks(40).for_each(|piece| file.write_all(piece).unwrap());
        }
    }
}

struct Game {
    policy: Policy,
    rig: Rig,
    frames: u32,
    /// The saves that are in force.
    running: Vec<usize>,
}

impl Game {
    fn step(&mut self) {
        let hero = Vec2::from_angle(self.frames as f32 * DT * SPEED / 50.0) * 50.0;
        let last = self.rig.view();
        let view = self.rig.step_with(DT, [Subject::new(1, hero)], &mut self.policy);
        self.frames += 1;
        if self.frames > 1 {
            // A camera that lost its lag would move by over 2, and a height that jumped by 10.
            assert!(view.center.distance(last.center) < 1.5 * SPEED * DT, "{last:?} to {view:?}");
            assert!((view.height - last.height).abs() < 2.0, "{last:?} to {view:?}");
        }
        let said = self.rig.events().iter().find(|event| event.kind == EventKind::Emit).unwrap();
        self.running = said.name.split(' ').map(|number| number.parse().unwrap()).collect();
        assert_eq!(self.running.pop(), Some(self.frames as usize), "cam.state was lost");
        thread::sleep(Duration::from_millis(1));
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed().as_secs() < 30, "{:?}", self.policy.error());
            self.step();
        }
    }
}

#[test]
fn two_hundred_saves_with_a_third_broken() {
    let folder = tempfile::tempdir().unwrap();
    let paths = FILES.map(|name| folder.path().join(name));
    (0..3).for_each(|file| write(&paths[file], &good(file, 0), 0));
    // The first load fills what the whole process shares, such as compiled libraries.
    drop(Policy::load(&paths[0]).unwrap());
    let shared = HEAP.allocated();
    let policy = Policy::watch(&paths[0]).unwrap();
    let mut game = Game { rig: policy.rig(), policy, frames: 0, running: Vec::new() };
    let mut dice = fastrand::Rng::with_seed(4);
    let (mut latest, mut file, mut heap) = ([0; 3], 0, Vec::with_capacity(200));

    for save in 1..=200 {
        // A broken file is the next to be saved, and so mended. The last save is a broken one.
        if save % 3 != 0 {
            file = dice.usize(..3);
        }
        let is_good = save % 3 != 2;
        match if is_good { Some(good(file, save)) } else { broken(file, save, &mut dice) } {
            Some(text) => write(&paths[file], &text, dice.u8(..5)),
            None => fs::remove_file(&paths[file]).unwrap(),
        }
        if is_good {
            latest[file] = save;
        }
        if save < 199 && dice.u8(..3) == 0 {
            // The next save lands while this one is being taken up.
            (0..dice.u8(..25)).for_each(|_| game.step());
        } else if is_good {
            game.until(|game| game.running == latest && game.policy.error().is_none());
            heap.push(HEAP.allocated());
        } else {
            game.until(|game| game.policy.error().is_some());
        }
    }

    (0..200).for_each(|_| game.step());
    assert_eq!(game.running, latest);
    assert!(game.policy.error().is_some());
    assert!((game.rig.view().height - (20 + (latest[0] + latest[1]) % 2 * 10) as f32).abs() < 1e-3);

    // The least of each stretch, since garbage comes and goes. One Lua state is over 40 KiB.
    let least = |stretch: &[usize]| *stretch.iter().min().unwrap();
    let (early, late) = (least(&heap[5..25]), least(&heap[heap.len() - 20..]));
    println!("{} reloads; {early} bytes early, {late} late", game.policy.reloads());
    assert!(late < early + (16 << 10), "the heap grew from {early} to {late} bytes");

    // The thread's share goes when the policy does.
    drop(game);
    let began = Instant::now();
    while HEAP.allocated() > shared + (16 << 10) {
        assert!(began.elapsed().as_secs() < 30, "{} bytes are still held", HEAP.allocated());
        thread::sleep(Duration::from_millis(5));
    }
}
