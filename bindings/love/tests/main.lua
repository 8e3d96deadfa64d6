-- The wrapper's calls, and the pixels that it draws. Run it with `love`.

local Rig = require "rig"

local red = { id = "red", x = 0, y = 0, tags = "player" }
local blue = { id = -2, x = 100, y = 70, tags = { "blue", "player" } }
local camera = Rig.new("camera.lua", { height = 10 })

local function find(kind)
  for _, event in ipairs(camera:getEvents()) do
    if event.kind == kind then return event end
  end
  error("there is no " .. kind)
end

-- Each pane is filled with its own colour, and each player is a green dot.
local function picture(white)
  local canvas = love.graphics.newCanvas()
  love.graphics.setCanvas { canvas, stencil = true }
  if white then love.graphics.clear(1, 1, 1) end
  love.graphics.setBlendMode("replace")
  camera:draw(function(x, y, width, height, pane)
    love.graphics.setColor(pane - 1, 0, 2 - pane)
    love.graphics.rectangle("fill", x, y, width, height)
    love.graphics.setColor(0, 1, 0)
    for _, it in ipairs { red, blue } do love.graphics.circle("fill", it.x + 1, it.y, 0.2) end
  end)
  love.graphics.setCanvas()
  local pixels = canvas:newImageData()
  return function(x, y) return ("%d%d%d"):format(pixels:getPixel(x, y)) end
end

camera:signal("echo", { text = "né", number = 2.5, flag = false })
camera:update(0.1, { red, blue })
local echo = find("emit").data
assert(echo.text == "né" and echo.number == 2.5 and echo.flag == false)
assert(find("zone_enter").subject == -2 and camera:getShot() == "main")

-- Numbers come before names, so blue has the first pane. It is below and to the right of red.
assert(camera:getPaneCount() == 2 and select(3, camera:getView(2)) == 10)
local at = picture()
assert(at(395, 195) == "001" and at(5, 5) == "100" and at(200, 100) == "000")
for pane, it in ipairs { blue, red } do
  local x, y = camera:toScreen(it.x + 1, it.y, pane)
  assert(at(x, y) == "010")
  -- Twenty pixels to a unit, and the camera's turn towards +y tilts the world's +x up the screen.
  local from_x, from_y = camera:toScreen(it.x, it.y, pane)
  assert(math.abs(x - from_x - 20 * math.cos(0.5)) + math.abs(y - from_y + 20 * math.sin(0.5)) < 0.01)
  x, y = camera:toWorld(x, y)
  assert(math.abs(x - it.x - 1) + math.abs(y - it.y) < 0.001)
end
camera:drawDebug()
assert(love.graphics.getStackDepth() == 0)

local earlier, saved, first_x = camera:clone(), camera:save(), camera:getView()
for _, moment in ipairs { earlier, saved } do
  camera:update(0.1, { { id = "red", x = 60, y = 0 } })
  assert(find("zone_enter").subject == "red")
  camera:restore(moment)
  assert(camera:getView() == first_x)
end

camera:signal("dark")
camera:signal("fail")
camera:update(0.1, { red })
at = picture()
assert(at(5, 38) == "000" and at(5, 42) ~= "000" and at(5, 162) == "000")
assert(camera:getError():find("camera.lua:11"))

-- The world is 198.5 wide, so a view at -197 also shows what is around 1.5.
camera:startLevel("camera.lua", { wraps = 1 })
camera:update(0.1, { { id = "red", x = -197, y = 0, tags = "player" } })
assert(camera:getCopyCount() == 2 and camera:getNearest(1, 0, -197, 0) == -197.5)
local centers = {}
camera:draw(function() centers[#centers + 1] = love.graphics.inverseTransformPoint(200, 100) end)
assert(math.abs(centers[1] - 1.5) < 0.01 and math.abs(centers[2] + 197) < 0.01)

-- A square picture leaves 100 pixels on each side, which are black whatever was there.
camera:startLevel("camera.lua", { widest = 1 })
camera:update(0.1, { red })
assert(table.concat({ camera:getViewport() }, " ") == "100 0 200 200")
at = picture(true)
assert(at(98, 100) == "000" and at(102, 100) == "001" and at(298, 100) == "001" and at(302, 100) == "000")
assert(math.abs(camera:toScreen(0, 0) - 200) < 0.01 and math.abs((camera:toWorld(200, 100))) < 0.001)
camera:attach()
assert(table.concat({ love.graphics.getScissor() }, " ") == "100 0 200 200")
camera:detach()

camera:startLevel("camera.lua", { height = 30 })
camera:update(0.1, { red })
assert(select(3, camera:getView()) == 30 and camera:getError() == nil)

for words, mistake in pairs {
  ["^main.lua:%d+: .*missing.lua"] = function() Rig.new("missing.lua") end,
  ["^main.lua:%d+: name: it is not UTF%-8"] = function() camera:signal("\255") end,
  ["^main.lua:%d+: subject 1: expected numbers"] = function() camera:update(0.1, { { x = 1 } }) end,
  ["expected a list of subjects"] = function() camera:update(0.1, red) end,
  ["data.at: expected a named number"] = function() camera:signal("echo", { at = {} }) end,
  ["call camera:record"] = function() camera:saveRecording("play.csv") end,
  ["subject 2: expected"] = function() camera:update(0.1, { { id = "red", x = 1, y = 1 }, {} }) end,
  ["whole number for id, got 0.5"] = function() camera:update(0.1, { { id = 0.5, x = 1, y = 1 } }) end,
} do
  local _, problem = pcall(mistake)
  assert(tostring(problem):find(words), problem)
end

-- Nothing is left of a list that failed, and aiming has no shake.
pcall(camera.update, camera, 0.1, { { id = "red", x = 1, y = 1 }, {} })
camera:record()
camera:shake(1)
camera:update(0.1, { { id = "red", x = 30, y = 0 } })
assert(camera:getView() ~= 30 and camera:toWorld(200, 100) == 30)
camera:saveRecording("play.csv")
assert(love.filesystem.read("play.csv"):find("rig.recording"))

camera:resize(300, 300)
camera:restore(saved)
camera:update(0.1, { red })
local _, _, width, height = camera:getVisible()
assert(math.abs(width - height) < 0.001)

local lonely = Rig.new("camera.lua")
lonely:update(0.1, { { x = 0, y = 0 } })
assert(lonely:getWarnings():find("player"))
local clone = lonely:clone()
lonely:release()
assert(not pcall(lonely.getView, lonely) and pcall(clone.update, clone, 0.1, {}))

love.event.quit()
