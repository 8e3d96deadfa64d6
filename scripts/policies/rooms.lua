-- rooms: stacked zones, and a cinematic moment.
-- After a platformer's system of stacked camera boxes. Open rooms.tmx in Tiled to move them.

local blend = rig.tunable("blend", 0.6, { min = 0, max = 2 })
local reach = rig.tunable("duel_radius", 80, { min = 16, max = 200 })

-- Each box in the map is a zone. Its custom properties (`shot`, `priority`) override these defaults.
local level = rig.level("rooms.tmx", { layer = "camera", watch = "hero", shot = "follow", priority = 1 })
local exit = rig.level("rooms.tmx", { entity = "exit" })[1].area

-- Every enemy carries a zone, which frames the enemy too.
local duel = {
  name = "duel", attach = "enemy", area = { radius = reach }, watch = "hero", shot = "duel", priority = 3,
  -- Outside every other zone, the duel would go on however far the hero went.
  on_exit = function(cam) cam:use("follow") end,
}

---@param cam rig.Cam
local function show_exit(cam)
  cam:letterbox { size = 0.12, over = 0.4, wait = false }
  cam:move_to { x = (exit.x[1] + exit.x[2]) / 2, y = (exit.y[1] + exit.y[2]) / 2, height = 128, over = 1.5 }
  cam:emit("open_exit") -- The game hears this even if the player skips.
  cam:shake(0.5)
  cam:wait(1)
  cam:hand_back { over = 1 }
end

return rig.policy {
  -- The map's own pixels, 16 to a tile.
  y_axis = "down",
  unit = 16,
  bounds = level.bounds,

  start = "follow",
  blend = blend,
  shots = {
    follow = { subjects = "hero", zoom = { height = 208 }, lookahead = { time = { x = 0.3 } } },
    close = { subjects = "hero", zoom = { height = 144 } },
    wide = { subjects = "hero", zoom = { height = 400 } },
    -- Centred on the zone: showing all of it, or at a set zoom.
    room = { subjects = "hero", aim = "zone", zoom = { by = "zone" } },
    detail = { subjects = "hero", aim = "zone", zoom = { height = 112 } },
    -- The enemy is not kept, since a hero who respawns far away must not be given up for them.
    duel = { subjects = "hero", keep = "hero", zoom = { min_height = 112 } },
  },

  -- Of the zones that hold the hero, the highest priority wins. Outside them all, the last shot stays.
  zones = { level, duel },
  between_zones = "hold",

  sequences = { show_exit = show_exit },
  on = {
    key_found = function(cam) cam:play("show_exit") end,
    skip = function(cam) cam:skip() end,
  },
}
