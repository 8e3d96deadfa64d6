-- fighter: nobody is lost in a launch, the zoom does not pump, and the last blow is seen close up.

local policy = "../policies/fighter.lua"

---@param x number
---@return rig.Actor
local function standing(x) return { tags = "player", width = 1, height = 2, x = x, y = 1 } end

---A fighter who is knocked from `x` on an arc that lands `far` away, after 1 s of standing.
---@param x number
---@param far number
---@param high number
---@return rig.Actor
local function launched(x, far, high)
  local function move(t)
    local part = math.max(0, math.min((t - 1) / 1.2, 1))
    return { x = x + far * part * (2 - part), y = 1 + 4 * high * part * (1 - part) }
  end
  return { tags = "player", width = 1, height = 2, move = move }
end

---A fighter who is knocked from the middle at a steady velocity, after 1 s of standing.
---@param vx number
---@param vy number
---@return rig.Actor
local function flying(vx, vy)
  local path = { { t = 1, x = 0, y = 1 }, { t = 3, x = 2 * vx, y = 1 + 2 * vy } }
  return { tags = "player", width = 1, height = 2, path = path }
end

-- Those cross about 2.5 view-heights a second. To stop from that should take a tenth of a second or more.
local gentle = { max = 2.5 / 0.1 }

local slow_motion = { event = "emit", name = "slow_motion" }

return {
  rig.scenario {
    name = "the last blow: it closes in while the game is slow, and pulls out for the knock-out",
    policy = policy,
    explore = { body = "platformer", speed = 12, players = 4, area = { y = { 0, 28 } } },
    fps = { 60, 30, "uneven" },
    subjects = { red = standing(2), blue = standing(4) },
    script = function(stage)
      stage:wait(1)
      stage:signal("finish", { id = "blue" })
      stage:expect { to = 0.1, events = slow_motion }
      stage:expect { from = 0.95, to = 1.1, events = slow_motion }
      stage:expect { from = 0.4, to = 0.95, x = 4, y = 1, height = { min = 8.79, max = 9.61 } }
      stage:wait(0.06)
      stage:set_time_scale(0.1)
      stage:set("blue", { vx = 40, vy = 20 })
      stage:expect { to = 0.9, in_view = "player" }
      stage:wait(0.94)
      stage:set_time_scale(1)
      stage:wait(1)
      stage:remove("blue")
      stage:signal("ko")
      stage:expect { at = 12, sequence = false, x = 2, height = 16, rotation = 0, tolerance = 0.01 }
    end,
    expect = rig.expect { in_bounds = true },
  },

  rig.scenario {
    name = "a finish with no place closes in between the fighters, and a skip ends the slow motion",
    policy = policy,
    subjects = { standing(-5), standing(-1) },
    script = function(stage)
      stage:wait(1)
      stage:signal("finish")
      stage:wait(0.5)
      stage:expect { x = -3, y = 1 }
      stage:signal("skip")
      stage:expect { to = 0.1, events = slow_motion }
      stage:expect { at = 3, sequence = false, height = 16 }
    end,
  },

  rig.scenario {
    name = "a hard launch stays on any screen",
    policy = policy,
    fps = { 60, "uneven" },
    screen = { "1280x720", "1024x768", "3440x1440" },
    duration = 4,
    subjects = { standing(-2), launched(0, 30, 14) },
    expect = rig.expect { in_view = "player", in_bounds = true, no_events = "lost" },
  },

  rig.scenario {
    name = "a launch out of the side: the view eases into the wall, and waits there",
    policy = policy,
    fps = { 60, 144 },
    duration = 3,
    subjects = { standing(-2), flying(72, 0) },
    expect = {
      rig.expect { to = 1.45, in_view = "player" },
      rig.expect { from = 1.25, peak_acceleration = gentle },
      rig.expect { at = 3, that = function(frame) return frame.view.x + frame.view.width / 2 > 36 - 0.1 end },
    },
  },

  rig.scenario {
    name = "a launch out of the top: the view eases into the ceiling",
    policy = policy,
    fps = { 60, 144 },
    duration = 3,
    subjects = { standing(-2), flying(0, 54) },
    expect = {
      rig.expect { to = 1.43, in_view = "player" },
      rig.expect { from = 1.25, peak_acceleration = gentle },
    },
  },

  rig.scenario {
    name = "a rally does not pump the zoom",
    policy = policy,
    duration = 10,
    subjects = {
      standing(-10),
      { tags = "player", move = function(t) return { x = 8 + 6 * math.sin(2 * math.pi * t), y = 1 } end },
    },
    expect = rig.expect { from = 3, zoom_reversals = { max = 0 }, in_view = "player" },
  },

  rig.scenario {
    name = "a hit shakes the view, and dies away",
    policy = policy,
    duration = 2,
    subjects = { standing(-2), standing(2) },
    script = function(stage)
      stage:signal("hit", { power = 1 })
      stage:wait_until(function(frame) return math.abs(frame.view.x) > 0.05 end)
      stage:expect { at = 0.5, x = 0, height = 16 }
    end,
  },
}
