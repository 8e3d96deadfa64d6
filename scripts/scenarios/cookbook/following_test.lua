-- The cookbook's recipes for following a subject. Each policy is the text in docs/cookbook.md.

local tour = require("tour")

return {
  rig.scenario {
    name = "Position locking",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, smooth = 0 } },
    },
    fps = { 30, 144, "uneven" },
    duration = 2,
    subjects = { hero = { move = function(t) return { x = 9 * math.sin(3 * t), y = t * t } end } },
    expect = rig.expect {
      that = function(frame)
        local hero, view = frame.subjects.hero, frame.view
        return math.abs(hero.x - view.x) + math.abs(hero.y - view.y) < 0.001
      end,
    },
  },

  rig.scenario {
    name = "Lerp smoothing",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, smooth = { by = "lerp", pan = 0.25 } } },
    },
    fps = { 30, 144 },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 5, x = 20 } } } },
    -- At 4 units/s it trails by 4 * 0.25 / ln 2.
    expect = {
      rig.expect { at = 5, x = 20 - 1 / math.log(2) },
      rig.expect { at = 5.5, x = 20 - 0.25 / math.log(2) },
    },
  },

  rig.scenario {
    name = "Spring smoothing",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, smooth = { pan = { x = 0.1, y = 0.4 } } } },
    },
    subjects = { hero = { path = { { t = 0 }, { t = 5, x = 20, y = 20 } } } },
    expect = {
      -- A spring trails by 2 / 1.67835 half-lives of travel.
      rig.expect { at = 5, x = 20 - 4 * 0.1 * 2 / 1.67835, y = 20 - 4 * 0.4 * 2 / 1.67835 },
      rig.expect { to = 10, x = { max = 20 }, y = { max = 20 } },
    },
  },

  rig.scenario {
    name = "Dead zone",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          dead_zone = { left = 0.125, right = 0.5, y = 0.5 },
        },
      },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 7, y = 4, view = { x = 0, y = 0 } },
      { x = 11, y = 6, view = { x = 11 - 8, y = 6 - 4.5 } },
      { x = -3, y = -4, view = { x = -3 + 2, y = -4 + 4.5 } },
    },
  },

  rig.scenario {
    name = "Drift to centre",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, smooth = 0, dead_zone = 0.5, recenter = 1 } },
    },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 1, x = 4 } } } },
    -- After one half-life at 4 units/s, the gap is half of its steady 4 / ln 2.
    expect = {
      rig.expect { at = 1, x = 4 - 2 / math.log(2) },
      rig.expect { at = 2, x = 4 - 1 / math.log(2) },
      rig.expect { at = 3, x = 4 - 0.5 / math.log(2) },
    },
  },

  rig.scenario {
    name = "Platform snapping",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          dead_zone = { y = 0.75 },
          recenter = { y = 0.1, after = 0.1 },
        },
      },
    },
    -- Up 4 units, and down onto a ledge at 3 after 0.75 s.
    subjects = { hero = { move = function(t) return { y = 4 - 16 * (math.min(t, 0.75) - 0.5) ^ 2 } end } },
    expect = { rig.expect { to = 0.75, y = 0 }, rig.expect { at = 4, y = 3 } },
  },

  rig.scenario {
    name = "Landing and facing from the game",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          dead_zone = { y = 0.75 },
          recenter = { y = 0.1, when = "grounded" },
          lookahead = { facing = 4, from = "facing" },
        },
      },
    },
    subjects = { hero = { data = { grounded = true, facing = 1 } } },
    script = function(stage)
      stage:wait(1)
      local rise = { { t = 0, y = 0 }, { t = 0.5, y = 3 } }
      stage:set("hero", { data = { grounded = false, facing = -1 }, path = rise })
      stage:wait(4)
      stage:expect { x = -4, y = 0 }
      stage:set("hero", { data = { grounded = true, facing = -1 } })
      stage:expect { at = 4, y = 3 }
    end,
  },

  rig.scenario {
    name = "Speed-up zones",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          dead_zone = { x = 0.25 },
          smooth = { pan = 0.5 },
          hud = { x = 0.125 },
        },
      },
    },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 12, x = 24 }, { t = 14, x = 144 } } } },
    expect = {
      rig.expect { to = 2, x = 0 },
      -- A spring trails by 2 / 1.67835 half-lives of travel.
      rig.expect { at = 11, x = 22 - 4 - 2 * 0.5 * 2 / 1.67835 },
      -- At 60 units/s that would be 36 units.
      rig.expect { to = 14, that = function(frame) return frame.subjects.hero.x - frame.view.x < 12.001 end },
    },
  },

  rig.scenario {
    name = "Axis locks",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, aim = { y = 4 } } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 30, y = 9, view = { x = 30, y = 4 } },
      { x = -5, y = -2, view = { x = -5, y = 4 } },
    },
  },

  rig.scenario {
    name = "Speed and acceleration limits",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          smooth = { pan = 0, max_speed = 10, max_acceleration = 20 },
          keep = false,
        },
      },
    },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 0.5, x = 0 }, { t = 1, x = 30 } } } },
    expect = {
      rig.expect { peak_speed = { min = 9.99 / 18, max = 10.01 / 18 } },
      rig.expect { peak_acceleration = { min = 19.9 / 18, max = 20.1 / 18 } },
      rig.expect { x = { min = 0, max = 30.001 }, why = "it brakes in time" },
      rig.expect { at = 7, x = 30 },
    },
  },

  rig.scenario {
    name = "Turning with the subject",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, rotation = { follow = "heading" } } },
    },
    subjects = { car = { data = { heading = 0 } } },
    script = function(stage)
      stage:wait(1)
      stage:set("car", { data = { heading = 1 } })
      stage:expect { at = 0.3, rotation = 0.5, tolerance = 0.04 }
      stage:wait(5)
      stage:expect { rotation = 1 }
      stage:set("car", { data = { heading = -3 } })
      stage:expect { at = 6, rotation = 2 * math.pi - 3 }
    end,
  },

  rig.scenario {
    name = "A spin that does not whirl the view",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, rotation = { follow = "heading", course_speed = 10 } } },
    },
    subjects = { car = { vy = 30, data = { heading = math.pi / 2 } } },
    script = function(stage)
      for frame = 1, 120 do
        stage:set("car", { data = { heading = math.pi / 2 + frame / 10 } })
        stage:wait(1 / 60)
      end
    end,
    expect = rig.expect { rotation = math.pi / 2, tolerance = math.rad(7) },
  },

  rig.scenario {
    name = "A car in the lower third",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 30 },
          smooth = { pan = 0 },
          rotation = { follow = "velocity", offset = -math.pi / 2 },
          lookahead = { offset = { y = 5 }, axes = "screen" },
        },
      },
    },
    fps = { 30, 144 },
    duration = 8,
    subjects = {
      car = { move = function(t) return { x = 30 * math.cos(t / 2), y = 30 * math.sin(t / 2) } end },
    },
    expect = {
      rig.expect {
        height = 30,
        that = function(frame)
          local car, view = frame.subjects.car, frame.view
          local x, y = car.x - 5 * math.sin(view.rotation), car.y + 5 * math.cos(view.rotation)
          return math.abs(x - view.x) + math.abs(y - view.y) < 0.001
        end,
      },
      -- It turns at 0.5 rad/s, behind by a trailer's 2 units of the bend and by the spring's lag.
      rig.expect { at = 8, rotation = 4 - math.asin(2 / 30) - 0.5 * 0.3 * 2 / 1.67835, tolerance = 0.01 },
    },
  },

  rig.scenario {
    name = "One-way scrolling",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, dead_zone = { left = math.huge }, keep = false } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 50, y = 0, view = { x = 50 } },
      { x = 0, y = 0, view = { x = 50 } },
      { x = 60, y = 0, view = { x = 60 } },
    },
  },

  rig.scenario {
    name = "Auto-scroll",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, smooth = 0, scroll = { x = 4 }, keep = false } },
    },
    subjects = { hero = { vy = 1 } },
    script = function(stage)
      stage:wait(10)
      stage:expect { x = 40, y = 10 }
      stage:set_time_scale(0)
      stage:expect { from = 1, to = 2, x = 40, y = 10 }
    end,
  },
}
