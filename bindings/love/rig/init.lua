-- Rig for LÖVE. docs/love.md has an example.

local ffi = require "ffi"
local here = (...):gsub("[./]init$", "")
local native, load_policy = require(here .. ".native"), require(here .. ".policy")
local Subjects = require(here .. ".subjects")
local C, check, text = native.C, native.check, native.text

---@class rig.love.Event
---@field kind string Such as "zone_enter" or "emit".
---@field name string
---@field subject number|string?
---@field data table

---@class rig.love.Camera
---@field package handle ffi.cdata*
---@field package shared { policy: ffi.cdata*? } What its clones have too.
---@field package is_clone boolean?
---@field package recorder ffi.cdata*?
---@field package size number[]?
local Camera = require(here .. ".draw")
Camera.__index = Camera

local Rig = {}

local event, state = native.struct("RigEvent"), native.struct("RigPolicyState")

---Makes a camera under the policy at `path`, or with none, one that fits everyone.
---@param path string?
---@param tunables table<string, number|string>?
---@return rig.love.Camera
function Rig.new(path, tunables)
  local policy = path and load_policy(path, tunables)
  local handle = native.handle("Camera", function(out) return C.rig_camera_new(policy, out) end)
  return setmetatable({ handle = handle, shared = { policy = policy } }, Camera)
end

---Fixes the screen's size, as for a canvas. Otherwise it follows the window's.
---@param width number
---@param height number
function Camera:resize(width, height)
  self.size = { width, height }
  check(C.rig_camera_resize(self.handle, width, height))
end

---Solves a frame. Give every subject every time: one that is left out is gone.
---@param dt number
---@param subjects rig.love.Subject[]
function Camera:update(dt, subjects)
  local width, height = (self.size and unpack or love.graphics.getDimensions)(self.size)
  check(C.rig_camera_resize(self.handle, width, height))
  Subjects.give(self.handle, subjects)
  self:step(dt)
  if self.recorder then check(C.rig_recorder_record(self.recorder, self.handle)) end
end

---@package
---@param dt number
function Camera:step(dt)
  check(C.rig_camera_step(self.handle, self.shared.policy, dt))
end

-- A hook may require a file, and LuaJIT cannot be called back from a call that it has compiled.
jit.off(Camera.step)

---@param name string
---@param data table?
function Camera:signal(name, data)
  check(C.rig_camera_signal(self.handle, name, native.data(data)))
end

---The last update's events.
---@return rig.love.Event[]
function Camera:getEvents()
  local events = {}
  for index = 1, tonumber(self:getFrame().event_count) do
    check(C.rig_camera_event(self.handle, index - 1, event, native.data()))
    events[index] = {
      kind = text(event.kind_name),
      name = text(event.name),
      subject = event.has_subject and Subjects.of(event.subject) or nil,
      data = native.values(Subjects.of),
    }
  end
  return events
end

---@return string shot, string? zone, string? sequence
function Camera:getShot()
  local frame = self:getFrame()
  return text(frame.shot), text(frame.zone), text(frame.sequence)
end

---The error to keep on screen: a broken save's, or else the first that a hook raised.
---@return string?
function Camera:getError()
  if not self.shared.policy then return nil end
  check(C.rig_policy_state(self.shared.policy, state))
  return text(state.error)
end

---What looks wrong so far, a line each, such as a tag that no subject has had.
---@return string
function Camera:getWarnings()
  if not self.shared.policy then return "" end
  local warnings = ffi.new("const char *[1]")
  check(C.rig_policy_warnings(self.shared.policy, warnings))
  return ffi.string(warnings[0])
end

---Opens the live link, for `rig-viewer --attach`. It does nothing in a fused game, which has shipped.
---@param name string? What the viewer calls the game.
function Camera:link(name)
  assert(self.shared.policy, "a camera needs a policy to be linked")
  if love and love.filesystem.isFused() then return end
  check(C.rig_policy_link(self.shared.policy, name, nil))
end

---Frees it now, with its policy unless it is a clone. The collector cannot see how much it holds.
function Camera:release()
  native.free("Camera", self.handle)
  native.free("Recorder", self.recorder)
  self.handle, self.recorder = nil, nil
  if self.is_clone then return end
  native.free("Policy", self.shared.policy)
  self.shared.policy = nil
end

---Cuts to a new level's policy.
---@param path string
---@param tunables table<string, number|string>?
function Camera:startLevel(path, tunables)
  assert(self.shared.policy, "a camera that starts a level needs a policy from the first")
  local next = ffi.new("RigPolicy *[1]", ffi.gc(load_policy(path, tunables), nil))
  check(C.rig_policy_start_level(self.shared.policy, next, self.handle))
end

---A copy to roll back to, which shares the policy.
---@return rig.love.Camera
function Camera:clone()
  local handle = native.handle("Camera", function(out) return C.rig_camera_clone(self.handle, out) end)
  return setmetatable({ handle = handle, shared = self.shared, size = self.size, is_clone = true }, Camera)
end

---@return string
function Camera:save()
  local saved = ffi.new("const char *[1]")
  check(C.rig_camera_save(self.handle, saved))
  return ffi.string(saved[0])
end

---Goes back to a clone, or to the text of a save.
---@param earlier rig.love.Camera|string
function Camera:restore(earlier)
  if type(earlier) == "string" then
    local loaded = native.handle("Camera", function(out) return C.rig_camera_load(earlier, out) end)
    check(C.rig_camera_restore(self.handle, loaded))
    native.free("Camera", loaded)
  else
    check(C.rig_camera_restore(self.handle, earlier.handle))
  end
end

---Starts to record play, and keeps the last `seconds`, or else all of it.
---@param seconds number?
function Camera:record(seconds)
  self.recorder = native.handle("Recorder", function(out) return C.rig_recorder_new(seconds or 0, out) end)
end

---@param path string Where to write the trace, in the game's save directory.
function Camera:saveRecording(path)
  if not self.recorder then native.fail("nothing is being recorded; call camera:record() first") end
  -- This makes the directory.
  assert(love.filesystem.append(path, ""))
  path = love.filesystem.getSaveDirectory() .. "/" .. path
  check(C.rig_recorder_save(self.recorder, path))
end

---@param paused boolean
function Camera:pause(paused) check(C.rig_camera_pause(self.handle, paused)) end

---@param scale number Game seconds in a real one: 0 for hit-stop.
function Camera:setTimeScale(scale) check(C.rig_camera_set_time_scale(self.handle, scale)) end

---@param scale number For reduced motion, from 1 down to 0.
function Camera:setMotionScale(scale) check(C.rig_camera_set_motion_scale(self.handle, scale)) end

local reductions = {
  shake = "less_shake", turning = "less_turning", sway = "less_sway", zoom = "less_zoom",
  lookahead = "less_lookahead",
}

---A player's settings. Each is 1 if left out. `viewScale` goes up to 2, and the others down to 0.
---@param settings table<"shake"|"turning"|"sway"|"zoom"|"lookahead"|"viewScale", number>
function Camera:setComfort(settings)
  local comfort = native.struct("RigComfort")
  for name, value in pairs(settings) do
    if name == "viewScale" then
      comfort.wider_view = value - 1
    else
      comfort[reductions[name] or error("unknown comfort setting " .. tostring(name), 2)] = 1 - value
    end
  end
  check(C.rig_camera_set_comfort(self.handle, comfort))
end

---@param trauma number From 0 to 1.
function Camera:shake(trauma) check(C.rig_camera_shake(self.handle, trauma)) end

---@param x number
---@param y number
function Camera:shiftOrigin(x, y) check(C.rig_camera_shift_origin(self.handle, x, y)) end

---@param fraction number How far to draw from the last update but one to the last.
function Camera:interpolate(fraction) check(C.rig_camera_interpolate(self.handle, fraction)) end

function Camera:cut() check(C.rig_camera_cut(self.handle)) end

function Camera:skip() check(C.rig_camera_skip(self.handle)) end

return Rig
