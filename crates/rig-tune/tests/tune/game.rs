//! A camera with six tunables, and a minute of rough play for it.

use std::{fs, path::Path};

use rig_formats::ViewRow;
use rig_stage::{Scenario, tools::Playable};
use rig_tune::Problem;

pub(crate) const POLICY: &str = r#"-- Line ends, spaces and comments are the designer's: 0.15
local pan   = rig.tunable("pan", 0.15, { min = 0, max = 2 })	-- seconds
local zoom  = rig.tunable("zoom", 0.3, { min = 0, max = 3 })
local ahead = rig.tunable('ahead', 0.2, { min = 0, max = 1 })
local room  = rig.tunable("room", 2, { min = 0, max = 10 })
local near  = rig.tunable("near", 12, { min = 5, max = 40 })
local slack = rig.tunable("slack", 0.05, { min = 0, max = 0.5 })
return rig.policy {
  shots = {
    main = {
      zoom = { by = "fit", min_height = near },
      smooth = { pan = pan, zoom = zoom },
      lookahead = { time = ahead },
      padding = room,
      dead_zone = { x = slack },
    },
  },
}
"#;

/// None is round, so that rounding cannot find them.
pub(crate) const HIDDEN: [(&str, f64); 6] = [
    ("pan", 0.273),
    ("zoom", 0.641),
    ("ahead", 0.387),
    ("room", 3.46),
    ("near", 17.3),
    ("slack", 0.118),
];

/// Two players run, turn, jump, part and meet.
pub(crate) fn write(folder: &Path, seconds: u32, keys: &str) -> Vec<Scenario> {
    let scenario = format!(
        "local function runner(pace, reach)
           return {{ radius = 0.5, move = function(t)
             local x = 14 * math.asin(math.sin(0.7 * t)) + reach * math.sin(pace * t) ^ 3
             return {{ x = x, y = 3 * math.max(0, math.sin(2.9 * pace * t)) }}
           end }}
         end
         return rig.scenario {{ policy = 'camera.lua', duration = {seconds},
           subjects = {{ runner(1.1, 4), runner(0.6, -22) }},\n{keys} }}"
    );
    fs::write(folder.join("camera.lua"), POLICY).unwrap();
    fs::write(folder.join("camera_test.lua"), scenario).unwrap();
    Scenario::load(folder.join("camera_test.lua")).unwrap()
}

/// To recover [`HIDDEN`] from the path that those values give.
pub(crate) fn hidden(folder: &Path, seconds: u32) -> Problem {
    let scenario = write(folder, seconds, "expect = rig.expect { in_view = true }").remove(0);
    let (case, mut csv) = (scenario.cases()[0].clone(), "t,x,y,height\n".to_owned());
    let mut secret = case.clone();
    secret.set = HIDDEN.map(|(name, value)| (name.into(), value)).into();
    let mut take = scenario.start(&secret).unwrap();
    while let Some(frame) = take.step() {
        let view = frame.view();
        csv += &format!("{},{},{},{}\n", frame.time(), view.center.x, view.center.y, view.height);
    }
    fs::write(folder.join("views.csv"), csv).unwrap();
    let views = ViewRow::load(folder.join("views.csv")).unwrap();
    Problem::of_path(Playable::Scenario(scenario.into()), case, &views).unwrap()
}
