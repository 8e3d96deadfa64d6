-- platformer: it leads the player, ignores jumps and follows falls.

local policy = "../policies/platformer.lua"

---Runs right at 8 units/s, and every 2 s jumps 4 units high onto a ledge 3 higher.
---@param t number
---@return rig.Moved
local function stairs(t)
  return { x = 8 * t, y = 3 * (t // 2) + 4 - 16 * (math.min(t % 2, 0.75) - 0.5) ^ 2 }
end

return {
  rig.scenario {
    name = "a run up three ledges: it rises after each landing",
    policy = policy,
    explore = { body = "platformer", speed = 8 },
    duration = 6,
    subjects = { hero = { tags = "player", width = 1, height = 2, move = stairs } },
    expect = {
      rig.expect { in_view = "player" },
      -- The lead, less the dead zone and the spring's 2 / 1.67835 half-lives of travel.
      rig.expect { at = 4, x = 32 + 6 - 1 - 8 * 0.1 * 2 / 1.67835 },
      rig.expect { at = 2.7, y = 3 + 1, tolerance = 0.25 },
      rig.expect { at = 4.7, y = 6 + 1, tolerance = 0.25 },
    },
  },

  rig.scenario {
    name = "after a run it leads by 3 units, and the dead zone's 1, either way",
    policy = policy,
    subjects = {
      { tags = "player", path = { { t = 0, x = 0 }, { t = 2, x = 20 }, { t = 6 }, { t = 8, x = 0 } } },
    },
    expect = { rig.expect { at = 6, x = 20 + 4, y = 1 }, rig.expect { at = 12, x = -4, y = 1 } },
  },

  rig.scenario {
    name = "it holds through a jump, and comes level with the ledge",
    policy = policy,
    fps = { 30, 60, 144 },
    -- Up 4 units, and down onto a ledge at 3 after 0.75 s.
    subjects = {
      { tags = "player", move = function(t) return { y = 4 - 16 * (math.min(t, 0.75) - 0.5) ^ 2 } end },
    },
    expect = { rig.expect { to = 0.75, y = 1 }, rig.expect { at = 4, y = 3 + 1 } },
  },

  rig.scenario {
    name = "a long fall stays on screen",
    policy = policy,
    fps = { 30, "uneven" },
    subjects = { { tags = "player", radius = 1, move = function(t) return { y = -20 * t * t } end } },
    expect = rig.expect { to = 3, in_view = "player" },
  },

  rig.scenario {
    name = "with `grounded`, an air dash does not lift the view, and a lift does",
    policy = policy,
    subjects = { hero = { tags = "player", data = { grounded = true } } },
    script = function(stage)
      stage:wait(1)
      local dash = { { t = 0, y = 0 }, { t = 0.3, y = 3 }, { t = 0.7, x = 8 }, { t = 1, y = 0 } }
      stage:set("hero", { data = { grounded = false }, path = dash })
      stage:expect { to = 1, y = 1 }
      stage:wait(1)
      stage:set("hero", { data = { grounded = true }, vy = 3 })
      -- It trails by the drift's 1 / ln 2 half-lives of travel, and the spring's 2 / 1.67835.
      stage:expect { at = 5, y = 15 + 1 - 3 * (0.15 / math.log(2) + 0.2 * 2 / 1.67835), tolerance = 0.1 }
    end,
  },

  rig.scenario {
    name = "with `facing`, it turns when the player does",
    policy = policy,
    subjects = { hero = { tags = "player", data = { facing = 1 } } },
    script = function(stage)
      stage:expect { x = 3 }
      stage:set("hero", { data = { facing = -1 } })
      stage:expect { at = 4, x = -3 + 1 }
    end,
  },

  rig.scenario {
    name = "a hard landing is seen coming, and the view does not sink far past it",
    policy = policy,
    fps = { 60, 30, 144 },
    -- It falls at up to 36 units/s, and lands 54 below after 2 s.
    subjects = {
      {
        tags = "player",
        move = function(t) return { y = t < 1 and -18 * t * t or math.max(18 - 36 * t, -54) } end,
      },
    },
    expect = {
      rig.expect { at = 1.8, y = { max = -54 + 9 }, why = "the ground shows a fifth of a second early" },
      rig.expect { y = { min = -54 + 1 - 0.4 }, why = "it dips by under 0.4 units" },
      rig.expect { from = 2.1, y = { max = -54 + 1 + 0.2 }, why = "it does not bounce back past its rest" },
      rig.expect { at = 5, y = -54 + 1 },
    },
  },

  rig.scenario {
    name = "it looks down on request, and back",
    policy = policy,
    subjects = { { tags = "player" } },
    script = function(stage)
      stage:wait(1)
      stage:signal("look", { y = -1 })
      stage:wait(3)
      stage:expect { y = 1 - 4 }
      stage:signal("look", { y = 0 })
      stage:expect { at = 3, y = 1 }
    end,
  },

  rig.scenario {
    name = "rooms: a jump through the ceiling moves nothing, and the hall slides in early",
    policy = policy,
    set = { level = "platformer.tmx" },
    -- The attic's `dwell` lets a player be above the screen for a moment.
    explore = { body = "platformer", speed = 8, allow = "empty in attic" },
    subjects = { hero = { tags = "player", x = 16, y = -21 } },
    script = function(stage)
      stage:wait(1)
      stage:set("hero", { path = { { t = 0, x = 16, y = -21 }, { t = 0.4, y = -17 }, { t = 0.8, y = -21 } } })
      stage:expect { to = 2, zone = "porch", x = 16, y = -27 }
      stage:wait(2)
      -- The door is 2 s away.
      stage:set("hero", { vx = 8 })
      stage:expect { at = 1.7, zone = "porch" }
      stage:expect { at = 1.85, zone = "hall" }
    end,
  },

  rig.scenario {
    name = "rooms: a landing and a hit each shake a room of one screen",
    policy = policy,
    set = { level = "platformer.tmx" },
    duration = 4,
    subjects = { { tags = "player", x = 16, y = -27 } },
    script = function(stage)
      stage:signal("land")
      stage:wait_until(function(frame) return math.abs(frame.view.y + 27) > 0.05 end)
      stage:wait(1)
      stage:signal("hit")
      stage:wait_until(function(frame) return math.abs(frame.view.x - 16) > 0.05 end)
      stage:expect { at = 1, x = 16, y = -27, height = 18 }
    end,
  },
}
