-- coop: one view while it will do, and nobody lost when it will not.

local policy = "../policies/coop.lua"

---A player who runs from beside the origin to a place, and back.
---@param x number
---@param y number
---@return rig.Actor
local function errand(x, y)
  local home = { x = x / 50, y = y / 50 }
  local path = { { t = 0, x = home.x, y = home.y }, { t = 5, x = x, y = y } }
  path[3] = { t = 10, x = home.x, y = home.y }
  return { tags = "player", radius = 0.5, path = path }
end

return {
  rig.scenario {
    name = "four scatter and come back",
    policy = policy,
    fps = { 60, 30, "uneven" },
    subjects = { errand(-50, -50), errand(50, -30), errand(40, 50), errand(-10, 20) },
    expect = {
      rig.expect { in_view = "player", no_events = "lost", height = { min = 14, max = 24 } },
      rig.expect { at = 5, that = function(frame) return #frame.panes == 4 end },
      rig.expect { at = 22, x = 0, y = 0, height = 14, that = function(frame) return #frame.panes == 1 end },
    },
  },

  rig.scenario {
    name = "one who waits in the middle is in view as three come back",
    policy = policy,
    fps = { 60, 30, 144 },
    duration = 14,
    subjects = { errand(0, 0), errand(0, 50), errand(-50, -30), errand(50, -30) },
    expect = rig.expect { in_view = "player" },
  },

  rig.scenario {
    name = "players who fit share a view",
    policy = policy,
    subjects = { { tags = "player" }, { tags = "player", x = 26 }, { tags = "enemy", x = 90 } },
    expect = rig.expect { to = 1, x = 13, width = 26 + 2 * 5 },
  },

  rig.scenario {
    name = "an ultrawide screen parts at a width of 48",
    policy = policy,
    screen = "3440x1440",
    subjects = { errand(-30, 0), errand(30, 0) },
    expect = {
      rig.expect { in_view = "player", width = { max = 48.001 } },
      rig.expect { at = 5, that = function(frame) return #frame.panes == 2 end },
    },
  },

  rig.scenario {
    name = "a party that travels together sees ahead",
    policy = policy,
    subjects = { { tags = "player", y = -1, vx = 8 }, { tags = "player", y = 1, vx = 8 } },
    expect = rig.expect { at = 5, x = { min = 8 * 5 }, height = 14 },
  },

  rig.scenario {
    name = "a place is shown on the whole screen, and the panes come back",
    policy = policy,
    subjects = { { tags = "player", x = -40 }, { tags = "player", x = 40 } },
    script = function(stage)
      stage:wait(1)
      stage:signal("show", { x = 0, y = 30 })
      stage:expect { to = 4, events = { { event = "emit", name = "shown" } } }
      stage:wait_until(function(frame) return frame.view.y > 29.999 end)
      stage:expect { at = 0.5, x = 0, height = 14, that = function(frame) return #frame.panes == 1 end }
      stage:expect { at = 6, in_view = "player", that = function(frame) return #frame.panes == 2 end }
    end,
  },

  rig.scenario {
    name = "a hit and a blast shake the view, and die away",
    policy = policy,
    duration = 6,
    subjects = { { tags = "player" } },
    script = function(stage)
      for _, signal in ipairs { "hit", "blast" } do
        stage:signal(signal)
        stage:wait_until(function(frame) return math.abs(frame.view.x) > 0.05 end)
        stage:wait(2)
        stage:expect { x = 0, y = 0, height = 14 }
      end
    end,
  },
}
