-- A scenario moves subjects under a policy, and states what must hold. Run it with `rig test`.

return rig.scenario {
  name = "two players part",
  policy = "camera.lua",
  duration = 6,
  -- For `rig explore camera.lua`: how the game's players move, and how far it lets them part.
  explore = { body = "topdown", speed = 10, apart = 28 },

  subjects = {
    ann = { tags = "player", path = { { t = 0, x = -2, y = 0 }, { t = 3, x = -10, y = 0 } } },
    bob = { tags = "player", path = { { t = 0, x = 2, y = 0 }, { t = 3, x = 30, y = 8 } } },
  },

  expect = {
    rig.expect { in_view = "player", why = "nobody plays blind" },
    rig.expect { at = 6, x = 10, y = 4, tolerance = 0.1, why = "it comes to rest between them" },
  },
}
