-- coop: a starter for two to four players on one screen, which splits only when it has to.
-- The game tags them "player". The signals below are optional. A player is about 1 unit wide.

local split_at = rig.tunable("split_at", 24, { min = 14, max = 80 })

---Shows a place, such as a door that a lever has opened, and comes back.
---@param cam rig.Cam
---@param place { x: number, y: number }
local function show(cam, place)
  cam:letterbox { size = 0.08, over = 0.4, wait = false }
  cam:move_to { x = place.x, y = place.y, height = 14, speed = 25 }
  cam:emit("shown") -- The game hears this even if a player skips.
  cam:wait(1)
  cam:hand_back { speed = 35 }
end

return rig.policy {
  -- The game draws each of the rig's panes. There is one while the players share a view.
  split = { players = "player", layout = "dynamic" },
  -- A player who joins or falls is taken in or let go gently.
  fade = 0.8,
  shake = { make_room = 0.05 },

  shots = {
    party = {
      subjects = "player",
      -- It zooms out to fit everyone. At either limit the screen parts instead, so an ultrawide screen sees
      -- little more. It waits before zooming in, so that a fight does not pump it.
      zoom = { by = "fit", min_height = 14, max_height = split_at, max_width = 2 * split_at, hold = 1.5 },
      -- It is all that a player sees ahead of them as the screen parts.
      padding = { x = 5, y = 3.5 },
      smooth = { pan = 0.15, zoom = { outward = 0.25, inward = 0.6 } },
      -- A party that travels together sees where it is going. Milling about cancels out.
      lookahead = { time = 0.4, min_speed = 1.5, smooth = 0.4, max = 3 },
      -- One player's dodge does not move everyone's picture.
      dead_zone = { x = 0.06, y = 0.1 },
      recenter = 0.4,
    },
  },

  sequences = { show = show },
  on = {
    -- `power` is from 0 to 1.
    hit = function(cam, blow) cam:shake("hit", blow.power or 1) end,
    blast = function(cam, blast) cam:shake("explosion", blast.power or 1) end,
    -- `x` and `y` are the place.
    show = function(cam, place) cam:play("show", place) end,
    skip = function(cam) cam:skip() end,
  },
}
