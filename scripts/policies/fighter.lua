-- fighter: a starter for a platform fighter. It fits everyone, and closes in on the last blow in slow motion.
-- The game tags the fighters "player", and sets its time scale when it hears `slow_motion`.
-- The signals below are optional. A fighter is about 2 units tall, and y is up.

-- The furthest that the view shows, with the stage's floor at the origin. Put the blast zones outside it.
local reach = rig.tunable("reach", 36, { min = 16, max = 100 })
local ceiling = rig.tunable("ceiling", 28, { min = 10, max = 100 })
local pit = rig.tunable("pit", 14, { min = 2, max = 50 })

local min_height = rig.tunable("min_height", 16, { min = 8, max = 40 })
local hud = rig.tunable("hud", 0.12, { min = 0, max = 0.3 })
local slow_motion = rig.tunable("slow_motion", 0.1, { min = 0, max = 1 })

---Where a blow landed: at its `x` and `y`, or on the fighter of its `id`, or else amid the fighters.
---@param cam rig.Cam
---@param blow table
---@return number x, number y
local function place_of(cam, blow)
  local at = blow.x and blow.y and blow or blow.id and cam:subject(blow.id)
  if at then return at.x, at.y end
  local fighters, x, y = cam:subjects("player"), 0, 0
  if #fighters == 0 then return cam.view.x, cam.view.y end
  for _, fighter in ipairs(fighters) do
    x, y = x + fighter.x, y + fighter.y
  end
  return x / #fighters, y / #fighters
end

---It runs on real time, so it is quick while the game is slow. It stays on the blow as the loser flies off.
---@param cam rig.Cam
---@param blow table
local function finish(cam, blow)
  local x, y = place_of(cam, blow)
  cam:emit("slow_motion", { scale = slow_motion })
  cam:shake("hit")
  cam:move_to { x = x, y = y, height = 0.6 * min_height, rotation = 0.06, over = 0.3, ease = "out" }
  -- A view that is still turned as it pulls out cannot reach the arena's ends.
  cam:rotate_to { rotation = 0, over = 0.7, wait = false }
  cam:zoom_to { height = 0.55 * min_height, over = 0.7, ease = "linear" }
  cam:emit("slow_motion", { scale = 1 }) -- The game hears this even if a player skips.
  cam:hand_back { over = 0.6 }
end

---A fighter who is about to fly out is framed but not kept. The view would otherwise keep up with them all
---the way to the wall, and stop dead.
---@param cam rig.Cam
local function let_fly(cam)
  local fighters, staying = cam:subjects("player"), {}
  for _, fighter in ipairs(fighters) do
    local x, y = fighter.x + 0.12 * fighter.vx, fighter.y + 0.12 * fighter.vy
    if math.abs(x) < reach and y > -pit and y < ceiling then table.insert(staying, fighter.id) end
  end
  if #staying < #fighters then
    cam:set { keep = { ids = staying } }
  else
    cam:release("keep")
  end
end

return rig.policy {
  bounds = { x = { -reach, reach }, y = { -pit, ceiling } },
  -- A narrower or a wider view could not show the whole arena, so any other screen gets bars.
  aspect = 16 / 9,
  -- A fighter who is knocked out, or comes back, is let go or taken in over this time.
  fade = 0.8,
  -- Fully zoomed out, a shake has no room unless it zooms in a little.
  shake = { make_room = 0.06 },

  shots = {
    fight = {
      subjects = "player",
      -- Out quickly for a launch, and in slowly after a wait, so that a rally does not pump the zoom.
      zoom = { by = "fit", min_height = min_height, min_width = 1.5 * min_height, hold = 1 },
      smooth = { pan = { x = 0.2, y = 0.3 }, zoom = { outward = 0.15, inward = 0.6 } },
      -- There is room above for a jump, and at the sides for a blow.
      padding = { x = 5, top = 4, bottom = 2 },
      hud = { bottom = hud },
      -- Footwork and short hops do not move the stage.
      dead_zone = { x = 0.08, y = 0.15 },
      recenter = 0.8,
    },
  },

  update = let_fly,
  sequences = { finish = finish },
  on = {
    -- `power` is from 0 to 1.
    hit = function(cam, blow) cam:shake("hit", blow.power or 0.7) end,
    ko = function(cam) cam:shake("explosion") end,
    -- Send it as the blow that will end the match lands.
    finish = function(cam, blow) cam:play("finish", blow) end,
    skip = function(cam) cam:skip() end,
  },
}
