-- brawl: fit everyone, and stay inside the level, which spans x -90 to 90 and y -50 to 50.

local policy = "../policies/brawl.lua"

---Three fighters, whose box with its padding is 24 by 10 around (x + 10, 1).
---@param x number
---@return table<string, rig.Actor>
local function trio(x)
  return { red = { x = x, y = 0 }, blue = { x = x + 20, y = 4 }, green = { x = x + 5, y = -2 } }
end

return {
  rig.scenario {
    name = "a skirmish",
    policy = policy,
    -- On a portrait or a 32:9 screen, no view inside the level shows two who are much further apart.
    explore = { body = "platformer", speed = 12, apart = 45 },
    trace = "../traces/skirmish.csv",
    fps = { 60, 30, "uneven" },
    screen = { "1280x720", "720x1280" },
    expect = {
      rig.expect { in_view = { ids = { "red", "green", "ball" } }, in_bounds = true, no_events = "lost" },
      rig.expect { from = 8, in_view = true, why = "blue came back at 7 s" },
    },
  },

  rig.scenario {
    name = "it fits the box, and aims at its middle",
    policy = policy,
    subjects = trio(0),
    script = function(stage)
      stage:expect { x = 10, y = 1, height = 13.5 }
      stage:resize("720x1280")
      stage:cut()
      stage:expect { x = 10, y = 1, height = 42.667 }
    end,
  },

  rig.scenario {
    name = "it comes no closer than its least height",
    policy = policy,
    set = { min_height = 20 },
    subjects = trio(0),
    expect = rig.expect { x = 10, y = 1, height = 20 },
  },

  rig.scenario {
    name = "it fits the box under the HUD",
    policy = policy,
    set = { hud = 0.4 },
    subjects = trio(0),
    expect = rig.expect { x = 10, y = 4.333, height = 16.667 },
  },

  rig.scenario {
    name = "it slides inside the level",
    policy = policy,
    subjects = trio(-90),
    expect = rig.expect { x = -78, y = 1, height = 13.5, in_bounds = true },
  },

  rig.scenario {
    name = "a quick pan and a slow zoom show nothing past the wall",
    policy = policy,
    set = { pan = 0.1, zoom = 0.4 },
    fps = { 30, 240, "uneven" },
    duration = 5,
    subjects = { still = { x = 88 }, runner = { path = { { t = 0, x = 10 }, { t = 1.9, x = 86 } } } },
    expect = rig.expect { in_bounds = true, in_view = true },
  },

  rig.scenario {
    name = "a fighter who is launched stays on screen",
    policy = policy,
    fps = { 30, 144 },
    subjects = {
      red = { tags = "player", radius = 1 },
      blue = { tags = "player", radius = 1, path = { { t = 1, x = 3 }, { t = 1.6, x = 70, y = 20 } } },
    },
    expect = {
      rig.expect { in_view = "player", why = "the zoom alone is too slow for a launch" },
      rig.expect { from = 1.6, settles_within = 2.5 },
    },
  },

  rig.scenario {
    name = "it waits at the edge for one who is knocked out",
    policy = policy,
    subjects = { red = { x = 70 }, blue = { path = { { t = 0, x = 75 }, { t = 1, x = 100 } } } },
    -- The box runs from 68 to 102, so the view is 34 wide, with its right edge on the wall.
    expect = rig.expect { at = 7, x = 73, width = 34, tolerance = 0.01, out_of_view = { ids = { "blue" } } },
  },

  rig.scenario {
    name = "the place where one left lingers, and with nobody it holds still",
    policy = policy,
    subjects = { red = { x = 0 }, blue = { x = 20, linger = 2 } },
    script = function(stage)
      stage:wait(1)
      stage:remove("blue")
      stage:expect { to = 1.9, x = 10, height = 13.5 }
      stage:wait(7)
      stage:expect { x = 0, height = 10, tolerance = 0.01 }
      stage:remove("red")
      stage:expect { to = 2, x = 0, height = 10, tolerance = 0.01 }
    end,
  },

  rig.scenario {
    name = "it takes the same path at any frame rate",
    policy = policy,
    duration = 6,
    subjects = {
      red = { move = function(t) return { x = -8 * math.cos(t), y = 2 * math.cos(t) } end },
      blue = { move = function(t) return { x = 30 - 5 * math.cos(t) } end },
    },
    expect = rig.expect { same_at_any_fps = true },
  },
}
