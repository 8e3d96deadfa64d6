-- The scenario keys that the second release added.

return {
  rig.scenario {
    name = "settings for the tools",
    policy = "policy.lua",
    set = { level = "level.tmx", height = 20 },
    backdrop = { image = "dot.png", area = { x = { 0, 200 }, y = { 0, 60 } } },
    sprites = { ann = "dot.png" },
    improve = { "rms_jerk", "seconds_ahead" },
    explore = {
      body = "platformer", speed = 8, jump_height = 3, jump_time = 0.3, fall_speed = 20, dash_speed = 0,
      turn_rate = 2, width = 1, height = 2, tag = "player", players = 2, apart = 20,
      area = { y = { 0, 60 } }, solid = {}, signals = { "hit" }, screen = { "1280x720" },
      allow = { "lost in hall", "jump" },
    },
    subjects = { ann = { tags = "player", path = { { t = 0, x = 150, y = 30 }, { t = 2, x = 160 } } } },
    duration = 6,
    script = function(stage)
      stage:set_comfort { shake = 0, turning = 0.5, sway = 0, zoom = 1, lookahead = 0, view_scale = 1.5 }
      stage:wait(3)
      stage:pause(true)
      stage:wait(0.5)
      stage:pause(false)
    end,
    expect = {
      rig.expect { no_faults = { tag = "player", allow = "lost in hall" } },
      rig.expect { events = "cut", no_events = "blend_end" },
      rig.expect { zoom_travel = { max = 2 }, bob = { max = 1 } },
      rig.expect { share_at_rest = { min = 0.1 }, seconds_ahead = { min = 1 } },
    },
  },

  rig.scenario {
    name = "a saved path of two panes, in rooms",
    policy = rig.policy {
      split = { players = "player", layout = "columns" },
      shots = { main = { subjects = "player", zoom = { height = 10 }, bounds = { x = { -30, 30 } } } },
    },
    fps = 10,
    duration = 1,
    subjects = { { tags = "player", x = -20 }, { tags = "player", x = 20 } },
    expect = rig.expect { matches = "path.csv", in_bounds = true, no_faults = true },
  },
}
