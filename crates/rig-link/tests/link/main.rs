//! Both ends of the link, in one process.

mod access;
mod damage;
mod following;

use std::{
    thread,
    time::{Duration, Instant},
};

use rig_core::{Rig, Subject};
use rig_link::{Client, LinkOptions, Server};
use tempfile::TempDir;

const DT: f64 = 0.125;

struct Game {
    rig: Rig,
    server: Server,
    folder: TempDir,
}

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = LinkOptions::new().name("pong").listed_in(folder.path().join("links"));
        Self { rig: Rig::default(), server: Server::open(&options).unwrap(), folder }
    }

    fn listed(&self) -> Vec<rig_link::Game> {
        rig_link::games(&self.folder.path().join("links"))
    }

    fn client(&self) -> Client {
        Client::connect(&self.listed()[0]).unwrap()
    }

    /// The ball is at x = 8t, and at this y.
    fn play(&mut self, steps: usize, y: f32) {
        for _ in 0..steps {
            let x = 8.0 * (self.rig.time() + DT) as f32;
            self.rig.step(DT, [Subject::named("ball", [x, y])]);
            self.server.exchange(&mut self.rig);
        }
    }

    #[track_caller]
    fn play_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(self) {
            assert!(Instant::now() < deadline, "it never came");
            thread::sleep(Duration::from_millis(1));
            self.play(1, 0.0);
        }
    }
}
