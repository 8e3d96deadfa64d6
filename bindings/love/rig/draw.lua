-- The camera's methods that read its views and draw with them.

local ffi = require "ffi"
local native = require((...):gsub("draw$", "native"))
local C, check = native.C, native.check

---@class rig.love.Camera
local Camera = {}

local frame, border = native.struct("RigFrame"), native.struct("RigBorder")
local pane, view, shape = native.struct("RigPane"), native.struct("RigView"), native.struct("RigShape")
local point, number = ffi.new("RigPoint"), ffi.new("size_t[1]")
local transform = love and love.math.newTransform()

---Fills `pane` and `view`.
---@param camera rig.love.Camera
---@param index integer? From 1, which is the default.
---@param copy integer? From 1, in a world that wraps.
local function read_pane(camera, index, copy)
  check(C.rig_camera_pane(camera.handle, (index or 1) - 1, pane, view))
  if copy then check(C.rig_camera_copy(camera.handle, (index or 1) - 1, copy - 1, view)) end
end

---@param points ffi.cdata*
---@param count ffi.cdata*
---@return number[]
local function flat(points, count)
  local list = {}
  for at = 0, tonumber(count) - 1 do list[2 * at + 1], list[2 * at + 2] = points[at].x, points[at].y end
  return list
end

local function fill_pane() love.graphics.polygon("fill", flat(pane.corners, pane.corner_count)) end

---Clips drawing to the viewport of `frame`, if it has bars. A scissor ignores the game's transform.
local function clip_to_viewport()
  local min, max = frame.viewport_min, frame.viewport_max
  if max.x - min.x == frame.screen.x and max.y - min.y == frame.screen.y then return end
  local x, y = love.graphics.transformPoint(min.x, min.y)
  local far_x, far_y = love.graphics.transformPoint(max.x, max.y)
  local left, top = math.floor(math.min(x, far_x)), math.floor(math.min(y, far_y))
  local right, bottom = math.ceil(math.max(x, far_x)), math.ceil(math.max(y, far_y))
  love.graphics.intersectScissor(left, top, right - left, bottom - top)
end

---@package
---@return ffi.cdata*
function Camera:getFrame()
  check(C.rig_camera_frame(self.handle, frame))
  return frame
end

---@return integer
function Camera:getPaneCount() return tonumber(self:getFrame().pane_count) end

---How many times a pane needs the world drawn: 1, unless the world wraps and the seam is near.
---@param index integer? A pane, if not the first.
---@return integer
function Camera:getCopyCount(index)
  check(C.rig_camera_copy_count(self.handle, (index or 1) - 1, number))
  return tonumber(number[0])
end

---In a world that wraps, the copy of a point that is nearest to another.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@return number x, number y
function Camera:getNearest(x, y, to_x, to_y)
  check(C.rig_camera_nearest(self.handle, x, y, to_x, to_y, point))
  return point.x, point.y
end

---The part of the screen that has the picture: all of it, unless the policy limits the aspect.
---@return number x, number y, number width, number height
function Camera:getViewport()
  self:getFrame()
  local min, max = frame.viewport_min, frame.viewport_max
  return min.x, min.y, max.x - min.x, max.y - min.y
end

---@param index integer? A pane, if not the first.
---@return number x, number y, number height, number rotation
function Camera:getView(index)
  read_pane(self, index)
  return view.x, view.y, view.height, view.rotation
end

---The part of the world to draw.
---@param index integer? A pane, if not the first.
---@param copy integer? One of its copies, in a world that wraps.
---@return number x, number y, number width, number height
function Camera:getVisible(index, copy)
  read_pane(self, index, copy)
  return view.min.x, view.min.y, view.max.x - view.min.x, view.max.y - view.min.y
end

---@param x number
---@param y number
---@param index integer? A pane, if not the first.
---@return number x, number y
function Camera:toScreen(x, y, index)
  read_pane(self, index)
  check(C.rig_view_to_screen(view, x, y, point))
  return point.x, point.y
end

---The point of the world under a pixel, in whichever pane that is. It has no shake, so aim with it.
---@param x number
---@param y number
---@return number x, number y
function Camera:toWorld(x, y)
  check(C.rig_camera_aim(self.handle, x, y, point))
  return point.x, point.y
end

---From now until `detach`, drawing is in the world, and shows only inside the pane.
---@param index integer? A pane, if not the first.
---@param copy integer? One of its copies, in a world that wraps.
function Camera:attach(index, copy)
  local is_split = self:getPaneCount() > 1
  read_pane(self, index, copy)
  if is_split then love.graphics.stencil(pane.corner_count >= 3 and fill_pane or function() end) end
  love.graphics.push("all")
  if is_split then love.graphics.setStencilTest("equal", 1) else clip_to_viewport() end
  local m = view.transform
  transform:setMatrix(m[0], m[2], 0, m[4], m[1], m[3], 0, m[5], 0, 0, 1, 0, 0, 0, 0, 1)
  love.graphics.applyTransform(transform)
end

function Camera:detach() love.graphics.pop() end -- luacheck: no unused args

---Draws the borders between panes, the letterbox bars and the fade, and black outside the viewport.
function Camera:drawOverlay()
  self:getFrame()
  local width, height, min, max = frame.screen.x, frame.screen.y, frame.viewport_min, frame.viewport_max
  local bar = (max.y - min.y) * frame.bars
  love.graphics.push("all")
  love.graphics.setBlendMode("alpha")
  love.graphics.setShader()
  love.graphics.setColor(0, 0, 0)
  for index = 0, tonumber(frame.border_count) - 1 do
    check(C.rig_camera_border(self.handle, index, border))
    if border.width > 0 then
      love.graphics.setLineWidth(border.width)
      love.graphics.line(border.start.x, border.start.y, border["end"].x, border["end"].y)
    end
  end
  love.graphics.rectangle("fill", 0, 0, width, min.y + bar)
  love.graphics.rectangle("fill", 0, max.y - bar, width, height - max.y + bar)
  love.graphics.rectangle("fill", 0, 0, min.x, height)
  love.graphics.rectangle("fill", max.x, 0, width - max.x, height)
  love.graphics.setColor(0, 0, 0, frame.fade)
  if frame.fade > 0 then love.graphics.rectangle("fill", 0, 0, width, height) end
  love.graphics.pop()
end

---Calls `world` for each pane and copy, attached and with its visible part, and then draws the overlay.
---@param world fun(x: number, y: number, width: number, height: number, pane: integer)
function Camera:draw(world)
  for index = 1, self:getPaneCount() do
    for copy = 1, self:getCopyCount(index) do
      local x, y, width, height = self:getVisible(index, copy)
      self:attach(index, copy)
      world(x, y, width, height, index)
      self:detach()
    end
  end
  self:drawOverlay()
end

---Draws what the camera is thinking, over the finished picture.
function Camera:drawDebug()
  local graphics = love.graphics
  graphics.push("all")
  graphics.setLineStyle("rough")
  for index = 0, self:getPaneCount() - 1 do
    check(C.rig_camera_find_shapes(self.handle, index, 1, number))
    for at = 0, tonumber(number[0]) - 1 do
      check(C.rig_camera_shape(self.handle, at, shape))
      local color, points = shape.color, flat(shape.points, shape.point_count)
      graphics.setColor(color[0] / 255, color[1] / 255, color[2] / 255, color[3] / 255)
      if shape.text ~= nil then
        local scale = shape.size / graphics.getFont():getHeight()
        graphics.print(ffi.string(shape.text), points[1], points[2], 0, scale)
      elseif #points == 2 then
        graphics.circle("fill", points[1], points[2], shape.size)
      elseif #points == 4 then
        graphics.setLineWidth(shape.size)
        graphics.line(points)
      else
        graphics.polygon("fill", points)
      end
    end
  end
  graphics.pop()
end

return Camera
