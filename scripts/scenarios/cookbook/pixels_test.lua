-- The cookbook's recipes for pixel art. Each policy is the text in docs/cookbook.md.

local tour = require("tour")

return {
  rig.scenario {
    name = "Pixel snapping",
    policy = rig.policy {
      unit = 16,
      pixels = { size = 1 },
      shots = { main = { zoom = { height = 180 } } },
    },
    fps = { 60, 144 },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 4, x = 200 } } } },
    expect = {
      rig.expect { that = function(frame) return frame.view.x % 1 == 0 end },
      -- At 50 pixels a second, the default spring trails by 8.94.
      rig.expect {
        from = 2,
        to = 4,
        that = function(frame) return math.floor(frame.subjects.hero.x + 0.5) - frame.view.x == 9 end,
      },
      rig.expect { at = 7, x = 200 },
    },
  },

  rig.scenario {
    name = "A crisp shake",
    policy = rig.policy {
      pixels = {},
      shots = { main = { zoom = { height = 180 } } },
      on = { hit = function(cam) cam:shake(1) end },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:signal("hit")
      stage:expect {
        to = 1,
        rotation = 0,
        tolerance = 0,
        that = function(frame) return frame.view.x % 1 == 0 and frame.view.y % 1 == 0 end,
      }
      stage:wait_until(function(frame) return math.abs(frame.view.x) >= 2 end)
    end,
    duration = 2,
  },

  rig.scenario {
    name = "Whole-number zoom",
    policy = rig.policy {
      pixels = { whole_zoom = true },
      shots = { main = { zoom = { min_height = 170, max_height = 400 } } },
    },
    screen = "1920x1080",
    subjects = { hero = {}, post = {} },
    script = tour {
      { x = 0, y = 10, view = { height = 1080 / 6 } },
      { x = 0, y = 200, view = { height = 1080 / 5 } },
      { x = 0, y = 300, view = { height = 1080 / 3 } },
    },
  },

  rig.scenario {
    name = "Sub-pixel remainder",
    policy = rig.policy {
      pixels = {},
      shots = { main = { zoom = { height = 180 }, smooth = 0 } },
    },
    subjects = { hero = { path = { { t = 0, x = 10.3, y = -4.6 }, { t = 1 }, { t = 3, x = 70, y = 20 } } } },
    expect = {
      rig.expect { to = 1, x = 10, y = -5 },
      rig.expect {
        that = function(frame)
          local hero, view = frame.subjects.hero, frame.view
          local x, y = view.x + view.remainder.x, view.y + view.remainder.y
          return view.x % 1 == 0 and view.y % 1 == 0 and math.abs(x - hero.x) + math.abs(y - hero.y) < 0.001
        end,
        why = "the view is on whole pixels, and with its remainder it is on the subject",
      },
    },
  },
}
