-- The cookbook's recipes for groups. Each policy is the text in docs/cookbook.md.

return {
  rig.scenario {
    name = "Position averaging",
    policy = rig.policy {
      shots = { main = { zoom = { height = 18 }, aim = "mean" } },
    },
    subjects = { { x = 0 }, { x = 4, y = 4 }, { x = 10, weight = 2 } },
    expect = rig.expect { to = 1, x = (4 + 2 * 10) / 4, y = 4 / 4 },
  },

  rig.scenario {
    name = "Zoom to fit",
    policy = rig.policy {
      shots = {
        main = {
          subjects = "player",
          zoom = { min_height = 12, max_height = 40, hold = 1 },
          padding = 3,
        },
      },
    },
    subjects = {
      { tags = "player" },
      { tags = "player", path = { { t = 0, x = 42 }, { t = 2 }, { t = 6, x = 2 } } },
      { tags = "enemy", x = 200 },
    },
    expect = {
      rig.expect { to = 2, x = 21 },
      rig.expect { to = 3, width = 42 + 2 * 3 },
      rig.expect { at = 13, x = 1, height = 12 },
    },
  },

  rig.scenario {
    name = "Dropping a straggler",
    policy = rig.policy {
      shots = { main = { zoom = { min_height = 18, max_height = 36 } } },
      triggers = { { name = "behind", drop = true } },
    },
    subjects = {
      leader = { progress = 1 },
      straggler = { path = { { t = 0, x = -10 }, { t = 8, x = -90 }, { t = 16 }, { t = 24, x = -10 } } },
    },
    expect = {
      rig.expect { at = 4.5, height = { min = 26 } },
      rig.expect { at = 16, x = 0, height = 18 },
      rig.expect { at = 30, x = -5, height = 18 },
    },
  },

  rig.scenario {
    name = "The same area on any screen",
    policy = rig.policy {
      shots = { main = { zoom = { min_height = 18, min_width = 32 } } },
    },
    screen = "800x600",
    subjects = { hero = {} },
    script = function(stage)
      stage:expect { width = 32, height = 24 }
      stage:resize("2100x900")
      stage:expect { at = 5, width = 42, height = 18 }
    end,
  },

  rig.scenario {
    name = "No advantage on a wide screen",
    policy = rig.policy {
      shots = { main = { zoom = { min_height = 18, max_height = 18, max_width = 36 } } },
    },
    subjects = { hero = {} },
    script = function(stage)
      stage:expect { width = 32, height = 18 }
      stage:resize("2700x900")
      stage:expect { at = 0.05, width = 36, height = 12 }
    end,
  },

  rig.scenario {
    name = "Bars on an ultrawide screen",
    policy = rig.policy {
      aspect = { min = 4 / 3, max = 16 / 9 },
      shots = { main = { zoom = { height = 18 } } },
    },
    subjects = { hero = {} },
    screen = "3840x1080",
    script = function(stage)
      stage:expect { width = 32, height = 18 }
      stage:resize("1280x800")
      stage:expect { at = 0.05, width = 28.8, height = 18 }
      stage:wait(0.5)
      stage:resize("720x1280")
      stage:expect { at = 0.05, width = 24, height = 18 }
    end,
  },
}
