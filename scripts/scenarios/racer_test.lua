-- racer: each car points up its own pane, and the pack leaves a straggler behind.

local policy = "../policies/racer.lua"
local north = math.pi / 2

---A car with no heading, which laps a circle of radius 40 at 30 units/s.
---@param way number 1 is anticlockwise, and -1 clockwise.
---@return rig.Actor
local function lapping(way)
  local function move(t) return { x = way * 40 * math.cos(0.75 * t), y = 40 * math.sin(0.75 * t) } end
  return { tags = "player", radius = 1, move = move }
end

---@param frame rig.Frame
---@return boolean, string?
local function in_the_lower_third(frame)
  for _, pane in ipairs(frame.panes) do
    local car, sin, cos = frame.subjects[pane.player], math.sin(pane.rotation), math.cos(pane.rotation)
    local up = ((car.y - pane.y) * cos - (car.x - pane.x) * sin) / pane.height
    if math.abs(up + 1 / 6) > 0.02 then return false, "it is " .. up .. " heights above the middle" end
    if car.vy * cos - car.vx * sin < 0.95 * 30 then return false, "it is not going up the screen" end
  end
  return true
end

return {
  rig.scenario {
    name = "two cars lap opposite ways, each in the lower third of its pane",
    policy = policy,
    explore = { body = "racer", speed = 30 },
    fps = { 60, 30, "uneven" },
    duration = 10,
    subjects = { lapping(1), lapping(-1) },
    expect = {
      rig.expect { in_view = "player" },
      rig.expect { from = 3, that = in_the_lower_third },
      rig.expect { at = 10, height = 30 + 0.3 * 30, tolerance = 0.1 },
    },
  },

  rig.scenario {
    name = "with a heading, it is right on the grid and holds in reverse",
    policy = policy,
    subjects = {
      { tags = "player", data = { heading = 0 }, path = { { t = 1, x = 0 }, { t = 4, x = -24 } } },
    },
    expect = { rig.expect { at = 0, x = 5, y = 0 }, rig.expect { to = 5, rotation = -north } },
  },

  rig.scenario {
    name = "a spin does not whirl the view",
    policy = policy,
    subjects = { car = { tags = "player", vy = 30, data = { heading = north } } },
    script = function(stage)
      stage:wait(1)
      for frame = 1, 120 do
        stage:set("car", { data = { heading = north + 2 * math.pi * frame / 60 } })
        stage:wait(1 / 60)
      end
      stage:expect { at = 4, rotation = 0 }
    end,
    expect = rig.expect { rotation = { min = -0.4, max = 0.4 } },
  },

  rig.scenario {
    name = "nor does one that takes three quarters of the car's speed",
    policy = policy,
    fps = { 60, 30 },
    subjects = { car = { tags = "player", vy = 32, data = { heading = north } } },
    script = function(stage)
      stage:wait(1)
      for frame = 1, 90 do
        local part = frame / 90
        stage:set("car", { vy = 32 * 0.25 ^ part, data = { heading = north + 4 * math.pi * part } })
        stage:wait(1 / 60)
      end
      stage:expect { at = 4, rotation = 0 }
    end,
    -- The heading counts for at most (5 / 8) ^ 2 of the course.
    expect = rig.expect { rotation = { min = -math.asin(25 / 64), max = math.asin(25 / 64) } },
  },

  rig.scenario {
    name = "the pack zooms out for a straggler, drops them, and closes in",
    policy = policy,
    set = { view = "pack" },
    explore = { body = "racer", speed = 30, players = 4 },
    duration = 14,
    subjects = {
      leader = { tags = "player", vx = 30, progress = 1 },
      straggler = { tags = "player", x = -5, vx = 15 },
    },
    expect = {
      rig.expect { in_view = { ids = { "leader" } }, rotation = 0, no_events = "lost" },
      rig.expect { events = { { event = "trigger_exit", name = "behind", subject = "straggler" } } },
      rig.expect { at = 4, height = { min = 55 } },
      rig.expect { at = 14, height = 45, tolerance = 0.1 },
    },
  },

  rig.scenario {
    name = "a crash shakes the view, and dies away",
    policy = policy,
    duration = 2,
    subjects = { { tags = "player", data = { heading = north } } },
    script = function(stage)
      stage:signal("crash")
      stage:wait_until(function(frame) return math.abs(frame.view.x) > 0.05 end)
      stage:expect { at = 0.5, x = 0, y = 5, height = 30 }
    end,
  },
}
