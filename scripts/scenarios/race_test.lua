-- race: favour the leader, and drop the stragglers.

local policy = "../policies/race.lua"

---A player whose progress is how far right they are.
---@param x number where they start
---@param speed? number
---@param hop? number how high they jump, about once a second
---@return rig.Actor
local function racer(x, speed, hop)
  local function move(t)
    local at = x + (speed or 0) * t
    return { x = at, y = (hop or 0) * math.abs(math.sin(3 * t + x)), progress = at }
  end
  return { tags = "player", radius = 0.5, move = move }
end

---@param stage rig.Stage
local function start(stage) stage:signal("race_started") end

return {
  rig.scenario {
    name = "a race",
    policy = policy,
    explore = { body = "platformer", speed = 11 },
    fps = { 60, 30, "uneven" },
    duration = 12,
    subjects = {
      red = racer(0, 11, 2), blue = racer(4, 10, 2), green = racer(2, 10, 1), slow = racer(-2, 6),
      gift = { tags = "gift", x = 1, y = 3, vx = 10 },
    },
    script = function(stage)
      stage:wait(0.5)
      start(stage)
      stage:wait_until(function(frame) return not frame.subjects.slow.in_view end)
      stage:wait(1.5)
      stage:remove("slow")
    end,
    expect = {
      rig.expect { in_view = { ids = { "red", "blue", "green" } }, height = { min = 14, max = 30 } },
      rig.expect {
        events = {
          { event = "shot", name = "lobby" },
          { event = "shot", name = "race" },
          { event = "trigger_exit", name = "dropped", subject = "slow" },
        },
      },
    },
  },

  rig.scenario {
    name = "the lobby takes the mean, and the race weighs 8, 3, 2 and 1",
    policy = policy,
    subjects = { racer(30), racer(20), racer(10), racer(0) },
    script = function(stage)
      stage:expect { shot = "lobby", x = 15 }
      start(stage)
      stage:wait(5)
      stage:expect { shot = "race", x = 22.857 }
    end,
  },

  rig.scenario {
    name = "two who are level share their places",
    policy = policy,
    subjects = { racer(30), { tags = "player", x = 28, progress = 30 }, racer(10), racer(0) },
    script = start,
    expect = rig.expect { at = 5, x = (5.5 * 30 + 5.5 * 28 + 2 * 10) / 14 },
  },

  rig.scenario {
    name = "it looks ahead",
    policy = policy,
    subjects = { racer(30, 10), racer(20, 10), racer(10, 10), racer(0, 10) },
    script = start,
    expect = rig.expect {
      from = 4,
      to = 5,
      why = "0.3 s of look-ahead at 10 units/s shows 3 more units of the track",
      that = function(frame)
        local lead = frame.goal.x - (22.857 + 10 * frame.time)
        return math.abs(lead - 3) < 0.01, ("the goal leads the pack by %.1f, expected 3"):format(lead)
      end,
    },
  },

  rig.scenario {
    name = "the leader is never lost",
    policy = policy,
    fps = { 30, 144, "uneven" },
    screen = { "1280x720", "720x1280" },
    duration = 8,
    subjects = { leader = racer(3, 20), second = racer(2, 4), third = racer(1, 4), last = racer(0, 4) },
    script = start,
    expect = {
      rig.expect { in_view = { ids = { "leader" } }, why = "the race shot keeps its leader" },
      rig.expect { at = 8, out_of_view = { ids = { "last" } }, height = 30, tolerance = 0.05 },
    },
  },

  rig.scenario {
    name = "it zooms out for anyone at the edge, and in only for everyone in the middle",
    policy = policy,
    subjects = { red = { tags = "player", progress = 1 }, blue = { tags = "player", x = -2 } },
    script = function(stage)
      start(stage)
      stage:wait(2)
      stage:expect { height = 14 }
      stage:teleport("blue", { x = -28, y = 0 })
      stage:wait(8)
      stage:expect { height = 30, tolerance = 0.05 }
      -- Weighing 1 to red's 4, blue is now 14.4 from the centre: between the two triggers.
      stage:teleport("blue", { x = -18, y = 0 })
      stage:expect { to = 3, height = 30, tolerance = 0.05 }
      stage:wait(3)
      stage:teleport("blue", { x = -2, y = 0 })
      stage:wait(10)
      stage:expect { height = 14, tolerance = 0.05 }
    end,
  },

  rig.scenario {
    name = "the gift is dropped much further out than a player",
    policy = policy,
    subjects = { red = racer(0), gift = { tags = "gift", vx = -10 } },
    script = start,
    expect = {
      -- The view is 24.9 wide, so 2.5 times its half is passed after 3.11 s.
      rig.expect { to = 3.05, no_events = "trigger_exit" },
      rig.expect { to = 3.2, events = { event = "trigger_exit", name = "gift_dropped", subject = "gift" } },
    },
  },

  rig.scenario {
    name = "a boost pulls back fast, and settling comes in slowly",
    policy = policy,
    subjects = { red = racer(0) },
    script = function(stage)
      start(stage)
      stage:wait(2)
      stage:signal("boost")
      stage:expect { to = 0.05, height = { max = 14.2 }, why = "the change has no visible start" }
      stage:expect { at = 1, height = { min = 29.5 } }
      stage:wait(2)
      stage:signal("settle")
      stage:expect { at = 1, height = { min = (30 + 14) / 2 }, why = "it is not yet half way back" }
      stage:expect { at = 10, height = 14, tolerance = 0.05 }
      stage:expect { to = 10, zoom_reversals = 0 }
    end,
  },
}
