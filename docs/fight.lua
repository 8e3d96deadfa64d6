-- The README's animation. It is short so that the GIF is small, and it ends where it starts.

local GROUND = 240
-- The frames of each pose in a fighter's image, and how many are shown in a second.
local POSES = {
  idle = { 1, 2, rate = 4 },
  run = { 3, 4, 5, 6, rate = 10 },
  jump = { 7, rate = 0 },
  punch = { 8, rate = 0 },
  hurt = { 9, rate = 0 },
}

-- Each move is a pose, the time at which it ends, the way that it faces, and where it goes.
local MOVES = {
  ninja = {
    { "idle", 0.3, 1, x = 190 }, { "run", 0.7, 1, x = 238 }, { "punch", 1.1, 1 },
    { "run", 2.6, 1, x = 490 }, { "idle", 2.8, 1 }, { "hurt", 3.5, 1, x = 350, arc = 30 },
    { "idle", 3.7, -1 }, { "run", 4.8, -1, x = 190 }, { "idle", 9, 1 },
  },
  knight = {
    { "idle", 0.75, -1, x = 262 }, { "hurt", 1.8, -1, x = 600, arc = 120 }, { "idle", 2.1, -1 },
    { "run", 2.75, -1, x = 514 }, { "punch", 3.1, -1 }, { "jump", 3.7, -1, x = 450, y = 160, arc = 50 },
    { "jump", 4.5, -1, x = 345, y = GROUND, arc = 60 }, { "run", 5, -1, x = 262 }, { "idle", 9, -1 },
  },
  frog = {
    { "idle", 1, 1, x = 140 }, { "jump", 1.7, 1, x = 240, y = 176, arc = 50 }, { "run", 2.3, 1, x = 320 },
    { "idle", 3.2, 1 }, { "run", 3.8, -1, x = 236 }, { "jump", 4.6, -1, x = 140, y = GROUND, arc = 50 },
    { "idle", 9, 1 },
  },
}

---The move that is under way at `t`, and where it has taken the fighter.
local function at(moves, t)
  local start, x, y = 0, moves[1].x, GROUND
  for _, move in ipairs(moves) do
    local share = math.min((t - start) / (move[2] - start), 1)
    x, y = x + ((move.x or x) - x) * share, y + ((move.y or y) - y) * share
    if share < 1 then return move, { x = x, y = y - 4 * (move.arc or 0) * share * (1 - share) } end
    start = move[2]
  end
end

local subjects, sprites = {}, {}
for name, moves in pairs(MOVES) do
  subjects[name] = { width = 20, height = 32, move = function(t) return select(2, at(moves, t)) end }
  sprites[name] = "fight/" .. name .. ".png"
end

return rig.scenario {
  name = "a fight",
  policy = rig.policy {
    y_axis = "down",
    bounds = rig.level("fight/arena.tmx").bounds,
    shots = { group = { zoom = { min_height = 132 }, padding = 20 } },
  },
  duration = 6,
  subjects = subjects,
  sprites = sprites,
  script = function(stage)
    for tick = 0, 119 do
      for name, moves in pairs(MOVES) do
        local move = at(moves, tick / 20)
        local pose = POSES[move[1]]
        stage:set(name, { data = { frame = pose[tick * pose.rate // 20 % #pose + 1], facing = move[3] } })
      end
      stage:wait(1 / 20)
    end
  end,
  expect = rig.expect { in_view = true, in_bounds = true },
}
