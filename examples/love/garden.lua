-- The game: moths that light lanterns. It knows nothing of the camera.

---@class Moth
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field keys string[] Left, right, up and down.
---@field color number[]
---@field is_played boolean?

local WIDTH, HEIGHT, THRUST, DRAG, REACH = 3200, 2000, 1100, 2.6, 46

local garden = { lanterns = {}, bushes = {}, lit = 0 }

---@type Moth[]
garden.moths = {
  { x = 1540, y = 1000, vx = 0, vy = 0, keys = { "a", "d", "w", "s" }, color = { 1, 0.62, 0.72 } },
  { x = 1660, y = 1000, vx = 0, vy = 0, keys = { "left", "right", "up", "down" }, color = { 0.55, 0.86, 1 } },
}

local dice = love.math.newRandomGenerator(4)
for n = 1, 36 do
  garden.lanterns[n] = { x = dice:random(120, WIDTH - 120), y = dice:random(120, HEIGHT - 120) }
end
for n = 1, 420 do
  garden.bushes[n] = { x = dice:random(WIDTH), y = dice:random(HEIGHT), size = dice:random(14, 60) }
end

---Where a moth wants to go: by its keys once one has been pressed, or else to its nearest dark lantern.
---@param moth Moth
---@param first integer Each moth takes every other lantern, from this one.
---@return number x, number y
local function steer(moth, first)
  local function held(key) return love.keyboard.isDown(moth.keys[key]) and 1 or 0 end
  moth.is_played = moth.is_played or love.keyboard.isDown(moth.keys)
  if moth.is_played then return held(2) - held(1), held(4) - held(3) end
  local x, y, least = 0, 0, math.huge
  for n = first, #garden.lanterns, 2 do
    local lantern = garden.lanterns[n]
    local distance = math.sqrt((lantern.x - moth.x) ^ 2 + (lantern.y - moth.y) ^ 2)
    if not lantern.color and distance < least then
      x, y, least = (lantern.x - moth.x) / distance, (lantern.y - moth.y) / distance, distance
    end
  end
  return x, y
end

---@param dt number
---@param on_lit fun()
function garden.update(dt, on_lit)
  for n, moth in ipairs(garden.moths) do
    local x, y = steer(moth, n)
    moth.vx = moth.vx + (x * THRUST - moth.vx * DRAG) * dt
    moth.vy = moth.vy + (y * THRUST - moth.vy * DRAG) * dt
    moth.x = math.min(math.max(moth.x + moth.vx * dt, 40), WIDTH - 40)
    moth.y = math.min(math.max(moth.y + moth.vy * dt, 40), HEIGHT - 40)
    for _, lantern in ipairs(garden.lanterns) do
      if not lantern.color and (lantern.x - moth.x) ^ 2 + (lantern.y - moth.y) ^ 2 < REACH ^ 2 then
        lantern.color, garden.lit = moth.color, garden.lit + 1
        on_lit()
      end
    end
  end
  if garden.lit == #garden.lanterns then
    garden.lit = 0
    for _, lantern in ipairs(garden.lanterns) do lantern.color = nil end
  end
end

function garden.draw()
  local graphics = love.graphics
  graphics.setColor(0.07, 0.11, 0.17)
  graphics.rectangle("fill", 0, 0, WIDTH, HEIGHT)
  for _, bush in ipairs(garden.bushes) do
    graphics.setColor(0.08, 0.14 + bush.size / 900, 0.2)
    graphics.circle("fill", bush.x, bush.y, bush.size)
  end
  for _, lantern in ipairs(garden.lanterns) do
    local r, g, b = unpack(lantern.color or { 0.4, 0.4, 0.45 })
    graphics.setColor(r, g, b, 0.06)
    for glow = 1, lantern.color and 5 or 0 do graphics.circle("fill", lantern.x, lantern.y, 22 * glow) end
    graphics.setColor(r, g, b)
    graphics.rectangle("fill", lantern.x - 10, lantern.y - 15, 20, 30, 7)
  end
  local wing = 11 + 4 * math.sin(love.timer.getTime() * 30)
  for _, moth in ipairs(garden.moths) do
    graphics.setColor(moth.color)
    for side = -1, 1, 2 do graphics.ellipse("fill", moth.x + side * wing, moth.y, wing, 14) end
    graphics.setColor(1, 1, 1)
    graphics.ellipse("fill", moth.x, moth.y, 4, 13)
  end
end

return garden
