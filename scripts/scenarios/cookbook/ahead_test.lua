-- The cookbook's recipes for looking ahead. Each policy is the text in docs/cookbook.md.

local tour = require("tour")

return {
  rig.scenario {
    name = "Fixed offset",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, lookahead = { offset = { x = 5, y = 2 } } } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 10, y = 0, view = { x = 15, y = 2 } },
      { x = -10, y = 3, view = { x = -5, y = 5 } },
    },
  },

  rig.scenario {
    name = "Facing offset",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, lookahead = { facing = 4, flip_after = 2 } } },
    },
    subjects = { hero = {} },
    script = tour {
      { x = 10, y = 0, view = { x = 10 + 4 } },
      { x = 8.5, y = 0, view = { x = 8.5 + 4 } },
      { x = 7, y = 0, view = { x = 7 - 4 } },
      { x = 8.5, y = 0, view = { x = 8.5 - 4 } },
    },
  },

  rig.scenario {
    name = "Facing when gravity turns",
    policy = rig.policy {
      shots = {
        main = { zoom = { height = 18 }, lookahead = { facing = 4, offset = { y = 2 }, axes = "screen" } },
      },
      on = { gravity = function(cam, turn) cam:set({ rotation = turn.angle }, { over = 0.5 }) end },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:expect { x = 4, y = 2 }
      stage:signal("gravity", { angle = math.pi / 2 })
      stage:expect { at = 8, x = -2, y = 4, rotation = math.pi / 2 }
    end,
  },

  rig.scenario {
    name = "Look-ahead by velocity",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          smooth = 0,
          lookahead = { time = 0.5, max = 5 },
        },
      },
    },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 5, x = 30 }, { t = 10, x = 130 } } } },
    expect = {
      rig.expect { at = 4, x = 24 + 3 },
      rig.expect { at = 9, x = 110 + 5 },
      rig.expect { at = 14, x = 130 },
    },
  },

  rig.scenario {
    name = "Seeing the ground in a fall",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          smooth = { pan = { up = 0.3, down = 0.05 } },
          lookahead = { time = { down = 0.25 }, min_speed = { y = 20 }, smooth = 0.1 },
        },
      },
    },
    subjects = { hero = { vy = -40 } },
    -- It leads by 20 * 0.25, and a spring trails by 2 / 1.67835 half-lives of travel.
    expect = rig.expect { at = 4, y = -160 - 5 + 40 * 0.05 * 2 / 1.67835, tolerance = 0.01 },
  },

  rig.scenario {
    name = "Looking up and down",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, aim = { y = 2 } } },
      on = {
        look = function(cam, way) cam:set({ lookahead = { peek = { y = 5 * way.y } } }, { over = 0.4 }) end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      for _, way in ipairs { 1, -1, 0 } do
        stage:signal("look", { y = way })
        stage:wait(4)
        stage:expect { y = 2 + 5 * way }
      end
    end,
  },

  rig.scenario {
    name = "Towards an aim input",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          offset = function(_, hero) return 8 * hero.data.aim_x, 8 * hero.data.aim_y end,
        },
      },
    },
    subjects = { hero = { x = 10, data = { aim_x = 1, aim_y = 0 } } },
    script = function(stage)
      stage:expect { x = 10 + 4, y = 0 }
      stage:set("hero", { data = { aim_x = 0, aim_y = -0.5 } })
      stage:expect { at = 4, x = 10, y = -2 }
    end,
  },

  rig.scenario {
    name = "Towards a cursor",
    policy = rig.policy {
      shots = {
        main = {
          zoom = { height = 18 },
          offset = function(cam, hero)
            return hero.data.cursor_x * cam.view.width / 4, hero.data.cursor_y * cam.view.height / 4
          end,
        },
      },
    },
    subjects = { hero = { data = { cursor_x = 1, cursor_y = -0.5 } } },
    expect = rig.expect { from = 4, to = 5, x = 32 / 8, y = -18 / 16 },
  },

  rig.scenario {
    name = "Manual pan and zoom",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, smooth = 0, keep = false } },
      on = {
        steer = function(cam, by)
          local x = by.x + (cam.view.x - by.x) * by.scale + by.dx
          local y = by.y + (cam.view.y - by.y) * by.scale + by.dy
          cam:set { aim = { x = x, y = y }, zoom = { height = cam.view.height * by.scale } }
        end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("steer", { dx = 4, dy = 2, x = 0, y = 0, scale = 1 })
      stage:expect { x = 4, y = 2, height = 18 }
      stage:wait(1)
      -- The top right corner stays the top right corner.
      stage:signal("steer", { dx = 0, dy = 0, x = 20, y = 11, scale = 0.5 })
      stage:expect { x = 20 - 8, y = 11 - 4.5, height = 9 }
    end,
  },

  rig.scenario {
    name = "Gestures",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      on = {
        wind_up = function(cam) cam:set({ zoom = { height = 12 } }, { over = 0.3 }) end,
        strike = function(cam) cam:release { over = 0.1 } end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("wind_up")
      stage:wait(5)
      stage:expect { height = 12 }
      stage:signal("strike")
      stage:expect { at = 5, height = 18 }
    end,
  },

  rig.scenario {
    name = "Zoom by speed",
    policy = rig.policy {
      shots = { main = { zoom = { min_height = 18, max_height = 30, per_speed = 0.5 } } },
    },
    subjects = { hero = { path = { { t = 0, x = 0 }, { t = 8, x = 80 }, { t = 16, x = 400 } } } },
    expect = {
      rig.expect { at = 7, height = 18 + 5 },
      rig.expect { at = 15, height = 30 },
      rig.expect { at = 23, height = 18 },
    },
  },
}
