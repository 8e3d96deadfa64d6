-- The cookbook's recipes for drama. Each policy is the text in docs/cookbook.md.

return {
  rig.scenario {
    name = "A shot for each state",
    policy = rig.policy {
      start = "walk",
      blend = 1,
      shots = { walk = { zoom = { height = 10 } }, ride = { zoom = { height = 40 } } },
      on = { state = function(cam, state) cam:use(state.name) end },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("state", { name = "ride" })
      -- Heights mix by ratio. The blend may start a frame early or late.
      stage:expect { at = 0.5, height = math.sqrt(10 * 40), tolerance = 1 }
      stage:expect { at = 1.05, height = 40, shot = "ride" }
    end,
  },

  rig.scenario {
    name = "Shake",
    policy = rig.policy {
      shake = { size = 0.1, decay = 2 },
      shots = { main = { zoom = { height = 18 } } },
      on = { hit = function(cam) cam:shake(1) end },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("hit")
      stage:expect { to = 0.5, x = { min = -1.8, max = 1.8 }, peak_speed = { min = 0.5 } }
      stage:expect { from = 0.52, to = 1, x = 0, y = 0, rotation = 0 }
    end,
  },

  rig.scenario {
    name = "Named shakes",
    policy = rig.policy {
      shakes = { stomp = { size = { y = 0.05 }, angle = 0, decay = 2, punch = 0.1 } },
      shots = { main = { zoom = { height = 18 } } },
      on = {
        stomp = function(cam) cam:shake("stomp") end,
        hurt = function(cam) cam:shake("hit", 0.7) end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("stomp")
      stage:expect { to = 0.5, x = 0, y = { min = -0.9, max = 0.9 }, rotation = 0 }
      -- Half of the trauma is left, so a quarter of the punch.
      stage:expect { at = 0.25, height = 18 * (1 - 0.1 / 4), tolerance = 0.1 }
      stage:wait(1)
      stage:signal("hurt")
      stage:expect { to = 0.2, peak_speed = { min = 0.1 } }
      stage:expect { from = 0.25, to = 1, x = 0, y = 0, height = 18 }
    end,
  },

  rig.scenario {
    name = "Shake in a room of one screen",
    policy = rig.policy {
      bounds = { x = { -16, 16 }, y = { -9, 9 } },
      shake = { make_room = 0.06 },
      shots = { main = { zoom = { height = 18 } } },
      on = { hit = function(cam) cam:shake(1) end },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("hit")
      stage:expect { at = 0.1, height = 18 * 0.94 }
      stage:expect { from = 0.1, to = 0.3, peak_speed = { min = 0.3 } }
      stage:expect { to = 1, frames_out_of_bounds = 0 }
      stage:expect { at = 1.05, x = 0, y = 0, height = 18 }
    end,
  },

  rig.scenario {
    name = "Hand-held sway",
    policy = rig.policy {
      shots = { main = { zoom = { height = 20 }, sway = { size = 0.015, angle = 0.005 } } },
    },
    subjects = { hero = {} },
    duration = 10,
    expect = rig.expect {
      height = 20,
      x = { min = -0.3, max = 0.3 },
      y = { min = -0.3, max = 0.3 },
      peak_speed = { min = 0.005, max = 0.06 },
    },
  },

  rig.scenario {
    name = "Impulses",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      on = {
        blast = function(cam, at) cam:impulse { x = 0, y = -1, at = { x = at.x, y = at.y }, radius = 30 } end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("blast", { x = 31, y = 0 })
      stage:expect { to = 0.5, y = 0 }
      stage:wait(1)
      stage:signal("blast", { x = 0, y = 0 })
      stage:expect { at = 0.1, x = 0, y = { min = -1, max = -0.25 } }
      stage:expect { at = 0.5, y = 0 }
    end,
  },

  rig.scenario {
    name = "Cinematics",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      on = { lever = function(cam) cam:play("show_door") end },
      sequences = {
        show_door = function(cam)
          cam:letterbox { size = 0.1, wait = false }
          cam:travel { points = { { 30, 20 }, { 60, 0 } }, height = 10, over = 2 }
          cam:emit("open_door")
          cam:wait(1)
        end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("lever")
      -- The curve is symmetrical, so its middle point comes half-way through.
      stage:expect { at = 1, x = 30, y = 20, tolerance = 1.5 }
      stage:expect { at = 2.5, x = 60, y = 0, height = 10 }
      stage:expect { at = 2.5, that = function(frame) return math.abs(frame.bars - 0.1) < 0.001 end }
      stage:expect { to = 2.5, events = { { event = "emit", name = "open_door" } } }
      stage:expect { at = 5, x = 0, y = 0, height = 18, sequence = false }
    end,
  },

  rig.scenario {
    name = "Overshoot",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      on = { alarm = function(cam) cam:play("whip") end },
      sequences = {
        whip = function(cam)
          cam:move_to { x = 40, y = 0, over = 1, ease = "out_back" }
          cam:hand_back { over = 2, ease = { 0.7, 0, 0.3, 1 } }
        end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("alarm")
      stage:expect { at = 0.58, x = 44, tolerance = 0.1 }
      stage:expect { at = 1, x = 40, tolerance = 0.1 }
      stage:expect { at = 3.1, x = 0 }
    end,
  },

  rig.scenario {
    name = "Rule of thirds",
    policy = rig.policy {
      shots = { main = { subjects = "player", zoom = { height = 18 } } },
      on = { talk = function(cam) cam:play("talk") end },
      sequences = {
        talk = function(cam)
          cam:zoom_to { height = 9, over = 4, wait = false }
          cam:move_to { subject = "queen", offset = { x = -1 / 3 }, over = 1 }
          cam:wait(4)
        end,
      },
    },
    subjects = { hero = { tags = "player" }, queen = { x = 20 } },
    script = function(stage)
      stage:expect { x = 0 }
      stage:wait(1)
      stage:signal("talk")
      stage:expect { at = 2, height = math.sqrt(18 * 9), tolerance = 0.1 }
      stage:expect { at = 4.5, x = 20 + 16 / 6, height = 9 }
    end,
  },

  rig.scenario {
    name = "A steady pan",
    policy = rig.policy {
      blend = { speed = 80 },
      shots = { main = { zoom = { height = 18 } } },
      on = { lever = function(cam, at) cam:play("show", at) end },
      sequences = {
        show = function(cam, at)
          cam:move_to { x = at.x, y = at.y, speed = 40 }
          cam:emit("open_door")
        end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("lever", { x = 120, y = 0 })
      stage:expect { at = 1.5, x = 60, tolerance = 1.5 }
      stage:expect { from = 2.95, to = 3.05, events = "emit" }
      stage:expect { from = 4.45, to = 4.55, events = "blend_end" }
    end,
  },

  rig.scenario {
    name = "Fly-through",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      on = { arrive = function(cam) cam:play("tour") end },
      sequences = {
        tour = function(cam)
          cam:travel {
            points = { { x = 40, y = 10, height = 40, over = 2 }, { x = 80, y = 0, height = 12, over = 1 } },
          }
          cam:move_to { x = 110, y = 0, over = 2, flow = 1 }
          cam:move_to { x = 110, y = 30, over = 2 }
        end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("arrive")
      stage:expect { at = 2, x = 40, y = 10, height = 40, tolerance = 1 }
      stage:expect { at = 3, x = 80, y = 0, height = 12, tolerance = 0.1 }
      stage:expect { at = 5, x = 110, y = 15, tolerance = 0.5 }
      stage:expect { at = 6, x = 110, y = 30, tolerance = 0.1 }
    end,
  },

  rig.scenario {
    name = "A tour with corners",
    policy = rig.policy {
      bounds = { y = { -20, 39 } },
      shots = { main = { zoom = { height = 18 } } },
      on = { arrive = function(cam) cam:play("tour") end },
      sequences = {
        tour = function(cam) cam:travel { points = { { 40, 0 }, { 40, 60 } }, over = 4 } end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:signal("arrive")
      stage:expect {
        to = 4,
        that = function(frame)
          return math.abs(frame.view.y) < 0.01 or math.abs(frame.view.x - 40) < 0.01
        end,
        why = "it is always on one leg or the other",
      }
      stage:expect { at = 3.7, y = { max = 29.99 }, why = "it is still slowing for the wall" }
      stage:expect { at = 4, x = 40, y = 39 - 9, tolerance = 0.01 }
    end,
  },

  rig.scenario {
    name = "Fade through a door",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 } } },
      on = { door = function(cam) cam:play("through") end },
      sequences = {
        through = function(cam)
          cam:fade_to { amount = 1, over = 0.3 }
          cam:emit("dark")
          cam:wait_for("arrived")
          cam:cut()
          cam:fade_to { amount = 0, over = 0.3 }
        end,
      },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:wait(1)
      stage:signal("door")
      stage:expect { to = 0.5, events = { { event = "emit", name = "dark" } } }
      stage:wait(0.5)
      stage:teleport("hero", { x = 500, y = 0 })
      stage:signal("arrived")
      stage:expect { at = 1, x = 500, that = function(frame) return frame.fade == 0 end }
    end,
    expect = rig.expect {
      that = function(frame) return frame.fade == 1 or frame.view.x == frame.subjects.hero.x end,
      why = "the view moves only in the dark",
    },
  },

  rig.scenario {
    name = "Comfort options",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, rotation = 0.3, sway = 0.02 } },
      on = { hit = function(cam) cam:shake("explosion") end },
    },
    subjects = { hero = {} },
    script = function(stage)
      -- As designed, it is tilted and it sways. Only a blast zooms it.
      stage:expect { to = 2, rotation = 0.3, peak_speed = { min = 0.005 } }
      stage:wait(2.1)
      stage:signal("hit")
      stage:expect { at = 0.1, height = { max = 17.9 } }
      stage:wait(2)
      stage:set_comfort { shake = 0, turning = 0, sway = 0, view_scale = 1.5 }
      stage:wait(5)
      stage:signal("hit")
      stage:expect { to = 2, x = 0, y = 0, rotation = 0, height = 27 }
    end,
  },
}
