-- rooms: stacked zones, and a cinematic moment. The places are those of rooms.tmx, in pixels.

local policy = "../policies/rooms.lua"

---@param x number
---@return rig.Actor
local function hero_at(x) return { tags = "hero", width = 12, height = 32, x = x, y = 752 } end

---@param zone string
---@return rig.EventPattern
local function enters(zone) return { event = "zone_enter", name = zone, subject = "hero" } end

return {
  rig.scenario {
    name = "from the shaft to the exit",
    policy = policy,
    explore = { body = "platformer", speed = 120 },
    trace = "../traces/rooms.csv",
    fps = { 60, 30, "uneven" },
    expect = {
      rig.expect { in_bounds = true, no_events = "lost" },
      rig.expect { to = 20, in_view = "hero" },
      rig.expect { at = 0.5, shot = "close", height = 144 },
      rig.expect { at = 3, shot = "wide" },
      rig.expect { at = 4.5, shot = "close", zone = "landing" },
      rig.expect {
        events = {
          enters("shaft_top"), enters("shaft_middle"), enters("landing"), enters("vault"),
          enters("shrine"), enters("gallery"), enters("duel"), { event = "emit", name = "open_exit" },
        },
      },
    },
  },

  rig.scenario {
    name = "of the zones that hold the hero, the highest wins",
    policy = policy,
    subjects = { hero = hero_at(600) },
    script = function(stage)
      local function go(x)
        stage:teleport("hero", { x = x, y = 752 })
        stage:wait(4)
      end
      stage:expect { zone = "hall", shot = "follow", x = 600, height = 208 }
      go(760)
      stage:expect { zone = "vault", x = 928, y = 680, width = 448, tolerance = 0.1 }
      go(900)
      stage:expect {
        zone = "shrine", x = 928, y = 736, height = 112, tolerance = 0.1,
        why = "the shrine is inside the vault, and outranks it",
      }
      go(1400)
      stage:expect { zone = "gallery", shot = "follow", x = 1400, height = 304, tolerance = 0.1 }
    end,
  },

  rig.scenario {
    name = "outside every zone, the last shot stays",
    policy = policy,
    subjects = { hero = hero_at(1400) },
    script = function(stage)
      stage:wait(1)
      stage:teleport("hero", { x = 1400, y = 400 })
      stage:expect { at = 4, shot = "follow", y = 400, height = 304, tolerance = 0.1 }
    end,
  },

  rig.scenario {
    name = "an enemy brings its duel along",
    policy = policy,
    subjects = {
      hero = hero_at(1400),
      guard = { tags = "enemy", path = { { t = 0, x = 1700, y = 752 }, { t = 2, x = 1440 } } },
    },
    expect = {
      rig.expect { to = 1.5, zone = "gallery" },
      rig.expect { from = 2, to = 6, shot = "duel", in_view = true, why = "a duel outranks any room" },
      rig.expect { at = 6, x = 1417, height = 112, tolerance = 0.1 },
    },
  },

  rig.scenario {
    name = "a fall into the shrine, which the view zooms out for, ends with no jump",
    policy = policy,
    screen = "2520x1080",
    duration = 2,
    subjects = {
      hero = {
        tags = "hero", width = 12, height = 32,
        move = function(t)
          local fallen = t < 0.43 and 417 * t * t or 77 + 360 * (t - 0.43)
          return { x = 896, y = math.min(578 + fallen, 752) }
        end,
      },
    },
    expect = { rig.expect { no_faults = "hero" }, rig.expect { at = 2, shot = "detail", height = 112 } },
  },

  rig.scenario {
    name = "the key shows the exit, and the camera comes back",
    policy = policy,
    subjects = { hero = hero_at(2112) },
    script = function(stage)
      stage:wait(1)
      stage:signal("key_found")
      stage:expect { at = 1.5, sequence = "show_exit", x = 2560, y = 744, height = 128, tolerance = 0.5 }
      stage:expect { to = 1.6, events = { event = "emit", name = "open_exit" } }
      stage:wait(1)
      stage:wait_until(function(frame) return not frame.sequence end)
      stage:expect { at = 2, shot = "follow", x = 2112, height = 208, tolerance = 0.1 }
    end,
  },

  rig.scenario {
    name = "skipping still opens the exit",
    policy = policy,
    subjects = { hero = hero_at(2112) },
    script = function(stage)
      stage:signal("key_found")
      stage:wait(0.5)
      stage:signal("skip")
      stage:expect { to = 0.1, events = { event = "emit", name = "open_exit" } }
      stage:expect { at = 1.5, sequence = false, in_view = "hero" }
    end,
  },
}
