-- Gives a game's subjects to Rig, and turns Rig's ids back into the game's.

local ffi = require "ffi"
local native = require((...):gsub("subjects$", "native"))
local C, check, fail = native.C, native.check, native.fail

---@class rig.love.Subject
---@field id number|string? Who it is. With none, it is its place in the list.
---@field x number
---@field y number
---@field vx number? With neither this nor `vy`, the camera measures its velocity.
---@field vy number?
---@field width number?
---@field height number?
---@field tags string|string[]? A list, or separated by spaces.
---@field weight number?
---@field padding number?
---@field progress number?
---@field linger number?
---@field teleported boolean?
---@field data table<string, number|string|boolean>?

local subjects = {}
local subject, id = native.struct("RigSubject"), ffi.new("uint64_t[1]")

-- Rig gives a name back as a 64-bit number. Those that are no longer given are forgotten in batches.
local BATCH = 4096
local names, older_names, is_known, count = {}, {}, {}, 0

---@param name string
local function learn(name)
  check(C.rig_id_named(name, id))
  names[tostring(id[0])], is_known[name], count = name, true, count + 1
end

---@param number ffi.cdata*
---@return number|string
function subjects.of(number)
  return names[tostring(number)] or older_names[tostring(number)] or tonumber(ffi.cast("int64_t", number))
end

---@param camera ffi.cdata*
---@param given rig.love.Subject
---@param place integer
local function add(camera, given, place)
  if type(given.x) ~= "number" or type(given.y) ~= "number" then
    fail(("subject %s: expected numbers for x and y"):format(given.id or place))
  end
  local name = type(given.id) == "string" and given.id or nil
  if name and not is_known[name] then learn(name) end
  local number = name and 0 or given.id or place
  if type(number) ~= "number" or number % 1 ~= 0 then
    fail(("subject %d: expected a name or a whole number for id, got %s"):format(place, number))
  end
  -- The struct does not keep its text from the collector.
  subjects.tags = type(given.tags) == "table" and table.concat(given.tags, " ") or given.tags
  subject.name, subject.id, subject.tags = name, ffi.cast("int64_t", number), subjects.tags
  subject.x, subject.y, subject.width, subject.height = given.x, given.y, given.width or 0, given.height or 0
  subject.velocity_x, subject.velocity_y = given.vx or 0, given.vy or 0
  subject.has_velocity, subject.teleported = (given.vx or given.vy) ~= nil, given.teleported or false
  subject.weight, subject.has_weight = given.weight or 1, true
  subject.padding, subject.linger = given.padding or 0, given.linger or 0
  subject.progress = given.progress or 0
  subject.data = given.data and native.data(given.data)
  check(C.rig_camera_add_subject(camera, subject))
end

---@param camera ffi.cdata*
---@param list rig.love.Subject[]
function subjects.give(camera, list)
  if type(list) ~= "table" or list[1] == nil and next(list) ~= nil then
    fail("expected a list of subjects, such as { player }")
  end
  if count > BATCH + #list then names, older_names, is_known, count = {}, names, {}, 0 end
  -- An error may have cut the last list short.
  check(C.rig_camera_clear_subjects(camera))
  for place, given in ipairs(list) do add(camera, given, place) end
end

return subjects
