//! Ten mistakes, each made in a shipped camera that has no fault without it.

use std::{fs, path::Path};

use rig_explore::Explorer;
use rig_stage::{FaultKind, built_in, tools::Source};

pub(crate) struct Mistake {
    pub what: &'static str,
    pub camera: &'static str,
    /// Some text of the camera's policy or level, and what it is changed to.
    pub change: [&'static str; 2],
    pub shows_as: FaultKind,
}

const fn mistake(
    what: &'static str,
    camera: &'static str,
    change: [&'static str; 2],
    shows_as: FaultKind,
) -> Mistake {
    Mistake { what, camera, change, shows_as }
}

pub(crate) const MISTAKES: [Mistake; 10] = [
    mistake(
        "a misspelt tag in one zone's shot",
        "rooms",
        ["close = { subjects = \"hero\"", "close = { subjects = \"heor\""],
        FaultKind::Empty,
    ),
    mistake(
        "a hook that fails in one zone",
        "rooms",
        ["cam:use(\"follow\")", "cam:use(cam.state.last.shot)"],
        FaultKind::ScriptError,
    ),
    mistake(
        "a height in tiles, in a world of pixels",
        "rooms",
        ["zoom = { height = 112 } },", "zoom = { height = 7 } },"],
        FaultKind::Lost,
    ),
    mistake(
        "bounds that change at once",
        "rooms",
        ["cam:skip() end", "cam:set_bounds { y = { 560, 800 } } end"],
        FaultKind::Jump,
    ),
    mistake(
        "a blend in seconds that was meant in frames",
        "rooms",
        ["blend = blend,", "blend = 36,"],
        FaultKind::NeverArrives,
    ),
    mistake(
        "a gap between two rooms",
        "platformer",
        ["x=\"512\" y=\"288\" width=\"1024\"", "x=\"640\" y=\"288\" width=\"896\""],
        FaultKind::Empty,
    ),
    mistake(
        "no keeping, under a pan that is too slow for a fall",
        "platformer",
        ["down = 0.05 } },", "down = 0.5 } }, keep = false,"],
        FaultKind::Empty,
    ),
    mistake(
        "a shake that may pass the bounds",
        "fighter",
        ["make_room = 0.06", "past_bounds = true"],
        FaultKind::PastBounds,
    ),
    mistake(
        "a HUD over the floor",
        "brawl",
        ["hud = { top = hud }", "hud = { bottom = 0.15 }"],
        FaultKind::Lost,
    ),
    mistake(
        "a zoom limit with no split screen",
        "coop",
        ["split = { players = \"player\", layout = \"dynamic\" },", ""],
        FaultKind::Lost,
    ),
];

impl Mistake {
    /// Copies its camera into `folder`, with the mistake in it.
    pub(crate) fn explorers(&self, folder: &Path) -> Vec<Explorer> {
        let ([sound, wrong], mut changes) = (self.change, 0);
        for (name, bytes) in built_in::files_of(self.camera) {
            let text = str::from_utf8(bytes).ok().filter(|_| name.starts_with("policies"));
            changes += text.map_or(0, |text| text.matches(sound).count());
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text.map_or(bytes.into(), |it| it.replace(sound, wrong).into_bytes()))
                .unwrap();
        }
        assert_eq!(changes, 1, "{}", self.what);
        let scenarios = folder.join(format!("scenarios/{}_test.lua", self.camera));
        Explorer::all_of(&Source::File(scenarios)).unwrap()
    }
}
