-- Light the lanterns: `cargo build -p rig-c`, and then `love examples/love`.
-- With `--frames N` it plays by itself and checks the camera, and `--screenshot PNG` saves the last.

local Rig = require "rig"
local garden = require "garden"

local camera = Rig.new("camera.lua")
local shows_debug = false

---@param dt number
function love.update(dt)
  dt = math.min(dt, 0.05)
  garden.update(dt, function() camera:signal("lit") end)
  local subjects = {}
  for n, moth in ipairs(garden.moths) do
    subjects[n] = { x = moth.x, y = moth.y, width = 50, height = 30, tags = "player" }
  end
  camera:update(dt, subjects)
end

function love.draw()
  camera:draw(garden.draw)
  if shows_debug then camera:drawDebug() end
  local help = garden.lit .. " lit.   WASD and arrows: fly.   O: overlay.   Edit camera.lua as you play."
  love.graphics.print(camera:getError() or help, 12, 12)
end

---@param key string
function love.keypressed(key)
  if key == "o" then shows_debug = not shows_debug end
  if key == "escape" then love.event.quit() end
end

---@param frames integer
local function play_alone(frames)
  local first_x, width, height = camera:getView(), love.graphics.getDimensions()
  for frame = 1, frames do
    love.update(1 / 60)
    assert(not camera:getError(), camera:getError())
    for n, moth in ipairs(garden.moths) do
      local x, y = camera:toScreen(moth.x, moth.y, math.min(n, camera:getPaneCount()))
      local is_on_screen = x >= 0 and y >= 0 and x <= width and y <= height
      assert(is_on_screen, ("moth %d is off screen on frame %d"):format(n, frame))
    end
  end
  assert(camera:getView() ~= first_x, "the camera never moved")
end

---@param words string[]
function love.load(words)
  local flags = {}
  for at = 1, #words, 2 do flags[words[at]] = words[at + 1] end
  if not flags["--frames"] then return end
  function love.errorhandler(problem)
    io.stderr:write("error: ", problem, "\n")
    os.exit(1)
  end
  play_alone(assert(tonumber(flags["--frames"]), "--frames takes a number"))
  love.update, shows_debug = nil, true
  love.graphics.captureScreenshot(function(screen)
    local file = flags["--screenshot"] and assert(io.open(flags["--screenshot"], "wb"))
    if file then assert(file:write(screen:encode("png"):getString()) and file:close()) end
    love.event.quit()
  end)
end
