-- The cookbook's recipes for level design. Each policy is the text in docs/cookbook.md.

local tour = require("tour")

return {
  rig.scenario {
    name = "Attractors",
    policy = rig.policy {
      shots = {
        main = {
          attractors = { { x = 10, y = 0, inner = 2, outer = 6, pull = 0.5, height = 40 } },
        },
      },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 4, y = 0, view = { x = 4, height = 10 } },
      -- Half-way between the radii. Heights mix by ratio.
      { x = 6, y = 0, view = { x = 6 + 4 / 4, height = math.sqrt(10 * 40) } },
      { x = 8, y = 0, view = { x = 8 + 2 / 2, height = 40 } },
    },
  },

  rig.scenario {
    name = "Attractors that move",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          aim = "mean",
          keep = "player",
          weight = function(cam, subject)
            local player = cam:subjects("player")[1]
            if not player then return 1 end
            local gap = math.sqrt((subject.x - player.x) ^ 2 + (subject.y - player.y) ^ 2)
            return math.max(0, math.min(1, 2 - gap / 10))
          end,
        },
      },
    },
    subjects = {
      hero = { tags = "player" },
      boss = {
        path = { { t = 0, x = 30 }, { t = 2, x = 15 }, { t = 7 }, { t = 8, x = 0, y = 19 }, { t = 13 } },
      },
    },
    expect = {
      rig.expect { to = 1, x = 0 },
      rig.expect { at = 7, x = 15 * 0.5 / 1.5 },
      rig.expect { at = 13, x = 0, y = 19 * 0.1 / 1.1 },
      rig.expect { in_view = "player", no_events = "lost" },
    },
  },

  rig.scenario {
    name = "A camera for each region",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      zones = {
        { name = "cave", area = { x = { 20, 80 } }, set = { zoom = { height = 30 } } },
        { name = "shrine", area = { x = 50, y = 0, radius = 5 }, priority = 1, set = { aim = "zone" } },
      },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 30, y = 0, view = { x = 30, height = 30, zone = "cave" } },
      { x = 47, y = 2, view = { x = 50, y = 0, height = 18, zone = "shrine" } },
      { x = 90, y = 0, view = { x = 90, height = 18, zone = false } },
    },
  },

  rig.scenario {
    name = "Between an anchor and the player",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      zones = {
        { area = { x = { 10, 30 }, y = { -5, 5 } }, set = { aim = { by = "zone", follow = 0.25 } } },
      },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 12, y = 4, view = { x = 20 - 8 / 4, y = 4 / 4 } },
      { x = 40, y = 4, view = { x = 40, y = 4 } },
    },
  },

  rig.scenario {
    name = "Rails",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, rail = { { 0, 0 }, { 20, 0 }, { 20, 20 } } } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 8, y = 3, view = { x = 8, y = 0 } },
      { x = 17, y = 12, view = { x = 20, y = 12 } },
      { x = 23, y = 25, view = { x = 20, y = 20 } },
    },
  },

  rig.scenario {
    name = "Curved rails",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          rail = { curve = { { 20, 0 }, { 0, 20 }, { -20, 0 }, { 0, -20 }, { 20, 0 } } },
        },
      },
    },
    subjects = { hero = {} },
    -- The middle of a stretch is an eighth of its length further out on each axis than its chord's.
    script = tour {
      { x = 23, y = 0, view = { x = 20, y = 0 } },
      { x = 15, y = -15, view = { x = 10 + 2.5 * math.sqrt(2), y = -10 - 2.5 * math.sqrt(2) } },
      { x = 0, y = -17, view = { x = 0, y = -20 } },
    },
  },

  rig.scenario {
    name = "Screen by screen",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { by = "cell" },
          grid = { width = 32, height = 18 },
          keep = false,
        },
      },
    },
    subjects = { hero = {} },
    screen = { "1280x720", "800x600" },
    script = tour {
      { x = 10, y = 5, view = { x = 16, y = 9, width = 32 } },
      { x = 32.2, y = 5, view = { x = 16, y = 9 } },
      { x = 33, y = -1, view = { x = 48, y = -9 } },
      { x = 31.8, y = -1, view = { x = 48, y = -9 } },
    },
  },

  rig.scenario {
    name = "A grid of small tiles",
    policy = rig.policy {
      unit = 16,
      shots = { main = { zoom = { by = "cell" }, grid = { width = 320, height = 180 }, keep = false } },
    },
    subjects = { hero = { width = 8, height = 8 } },
    script = tour {
      { x = 321, y = 90, view = { x = 160, y = 90, height = 180 } },
      { x = 324, y = 90, view = { x = 480, in_view = true } },
    },
  },

  rig.scenario {
    name = "Rooms with their own edges",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, bounds = "zone" } },
      zones = {
        { area = { x = { -20, 40 }, y = { -9, 9 } }, shot = "main" },
        { area = { x = { 40, 80 }, y = { -9, 40 } }, shot = "main" },
      },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 38, y = 5, view = { x = 40 - 16, y = 0 } },
      { x = 42, y = 5, view = { x = 40 + 16, y = 5 } },
    },
  },

  rig.scenario {
    name = "Doors",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, bounds = "zone" } },
      zones = {
        { name = "room", area = { x = { -16, 16 }, y = { -9, 9 } }, shot = "main" },
        { name = "attic", area = { x = { -16, 16 }, y = { 9, 27 } }, shot = "main", dwell = 0.6 },
        { name = "hall", area = { x = { 16, 48 }, y = { -9, 9 } }, shot = "main", lead = 0.25 },
      },
    },
    subjects = {
      hero = {
        move = function(t)
          -- A jump that is in the attic for half a second, then a run that reaches the hall at 4 seconds.
          return { x = math.min(math.max(8 * (t - 2), 0), 30), y = math.max(11 - 32 * (t - 1) ^ 2, 0) }
        end,
      },
    },
    duration = 5,
    script = function(stage)
      stage:expect { to = 3.7, x = 0, y = 0, zone = "room" }
      stage:expect { from = 3.8, to = 5, zone = "hall" }
      stage:expect { at = 4.3, x = 32 }
    end,
  },

  rig.scenario {
    name = "Turning back at a door",
    policy = rig.policy {
      blend = 2,
      shots = { main = { zoom = { height = 18 }, aim = "zone" } },
      zones = {
        { area = { x = { -16, 16 }, y = { -9, 9 } }, shot = "main", margin = 0 },
        { area = { x = { 16, 48 }, y = { -9, 9 } }, shot = "main", margin = 0 },
      },
    },
    -- Over the border at 1 s, and back at 2 s.
    subjects = { hero = { path = { { t = 0, x = 12 }, { t = 1.5, x = 18 }, { t = 3, x = 12 } } } },
    expect = {
      rig.expect { at = 2, x = 16, tolerance = 1 },
      rig.expect { to = 2.9, no_events = "blend_end" },
      rig.expect { from = 2.9, to = 3.1, events = "blend_end" },
      rig.expect { at = 3.1, x = 0 },
    },
  },

  rig.scenario {
    name = "Freeze during a slide",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, bounds = "zone" } },
      zones = {
        { area = { x = { -16, 16 }, y = { -9, 9 } }, shot = "main" },
        { area = { x = { 16, 48 }, y = { -9, 9 } }, shot = "main" },
      },
      update = function(cam)
        if cam.blend < 1 and not cam.state.sliding then cam:emit("slide") end
        cam.state.sliding = cam.blend < 1
      end,
    },
    subjects = { hero = { vx = 8 } },
    duration = 3,
    script = function(stage)
      stage:expect { from = 1.95, to = 2.1, events = { { event = "emit", name = "slide" } } }
      stage:expect { to = 2.45, no_events = "blend_end" }
      stage:expect { from = 2.45, to = 2.55, events = "blend_end" }
      stage:expect { at = 2.6, x = 32 }
    end,
  },

  rig.scenario {
    name = "Level bounds",
    policy = rig.policy {
      bounds = { x = { -20, 100 }, y = { -2, math.huge } },
      shots = { main = { zoom = { height = 18 } } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = -19, y = 0, view = { x = -20 + 16, y = -2 + 9 } },
      { x = 99, y = 60, view = { x = 100 - 16, y = 60 } },
    },
  },

  rig.scenario {
    name = "Concave bounds",
    policy = rig.policy {
      bounds = { points = { { 0, 0 }, { 100, 0 }, { 100, 100 }, { 60, 100 }, { 60, 30 }, { 0, 30 } } },
      shots = { main = { zoom = { height = 18 } } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 10, y = 29, view = { x = 16, y = 30 - 9 } },
      { x = 70, y = 20, view = { x = 70, y = 20 } },
      { x = 70, y = 50, view = { x = 60 + 16, y = 50 } },
      { x = 99, y = 99, view = { x = 100 - 16, y = 100 - 9 } },
    },
    expect = rig.expect {
      that = function(frame) return frame.view.x - 16 > 59.999 or frame.view.y + 9 < 30.001 end,
      why = "the top left corner never enters the rock",
    },
  },

  rig.scenario {
    name = "Soft stop",
    policy = rig.policy {
      bounds = { x = { -100, 100 } },
      shots = { main = { zoom = { height = 18 }, soft_stop = 4 } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 80, y = 0, view = { x = 80 } },
      -- A parabola: d into the stop, the view has gone d - d * d / 16.
      { x = 84, y = 0, view = { x = 80 + 4 - 1 } },
      { x = 88, y = 0, view = { x = 84 } },
      { x = 99, y = 0, view = { x = 84 } },
    },
  },

  rig.scenario {
    name = "A world that wraps",
    policy = rig.policy {
      wrap = { x = { 0, 200 } },
      shots = { main = { zoom = { min_height = 18 } } },
      zones = { { name = "cave", area = { x = { 60, 100 } }, set = { zoom = { height = 12 } } } },
    },
    subjects = { { x = 196, vx = 10 }, { x = 8, vx = 10 } },
    fps = { 30, 144 },
    expect = {
      rig.expect { at = 0, x = 2, height = 18 },
      rig.expect { at = 9, zone = "cave" },
      rig.expect { at = 19, height = 18 },
      rig.expect { at = 29, zone = "cave" },
      rig.expect { in_view = true, peak_speed = { max = 2 } },
    },
  },
}
