-- Makes the table of a frame. Most checks read little of one, so its values arrive packed in a
-- string, as `snapshot.rs` lays them out, and each is unpacked when it is first read.
local ipairs, pairs, setmetatable = ipairs, pairs, setmetatable
local unpack = string.unpack

---@type string[], table the keys in the order of their values, and the metatable that refuses others
local keys, strict = ...

---Each reads the value that lies from `at` up to `stop`.
---@alias Reader fun(bytes: string, at: integer, stop: integer): any

---@type Reader
local function double(bytes, at) return (unpack("d", bytes, at)) end

---@type Reader
local function text(bytes, at, stop) return at < stop and unpack("s4", bytes, at) or nil end

---@return table view, integer after
local function view(bytes, at)
  local x, y, width, height, rotation, left_x, left_y, after = unpack("fffffff", bytes, at)
  local remainder = { x = left_x, y = left_y }
  return { x = x, y = y, width = width, height = height, rotation = rotation, remainder = remainder }, after
end

---@return string|integer|nil id, integer after
local function optional_id(bytes, at)
  local is_there, after = unpack("B", bytes, at)
  if is_there == 0 then return nil, after end
  local name, number, past = unpack("s4j", bytes, after)
  return name == "" and number or name, past
end

---@type Reader
local function panes(bytes, at, stop)
  local all = {}
  while at < stop do
    local pane, corners, x, y
    pane, at = view(bytes, at)
    pane.player, at = optional_id(bytes, at)
    corners, at = unpack("B", bytes, at)
    pane.polygon = {}
    for corner = 1, corners do
      x, y, at = unpack("ff", bytes, at)
      pane.polygon[corner] = { x = x, y = y }
    end
    all[#all + 1] = pane
  end
  return all
end

---@type Reader
local function subjects(bytes, at, stop)
  local all = {}
  while at < stop do
    local name, number, x, y, vx, vy, in_view, after = unpack("s4jffffB", bytes, at)
    local id = name == "" and number or name
    all[id], at = { id = id, x = x, y = y, vx = vx, vy = vy, in_view = in_view == 1 }, after
  end
  return all
end

---@type Reader
local function events(bytes, at, stop)
  local all = {}
  while at < stop do
    local event = {}
    event.event, event.name, at = unpack("s4s4", bytes, at)
    event.subject, at = optional_id(bytes, at)
    all[#all + 1] = event
  end
  return all
end

local readers = {
  time = double, view = view, goal = view, shot = text, zone = text, sequence = text, limit = text,
  bars = double, fade = double, panes = panes, subjects = subjects, events = events,
}

---@type table<string, integer> where in the header each key's value is said to start
local header = {}
for index, key in ipairs(keys) do header[key] = 4 * index - 3 end

---@type table<table, string> each frame's bytes, for as long as the frame is kept
local packed = setmetatable({}, { __mode = "k" })

local lazy = {}

function lazy.__index(frame, key)
  if not header[key] then return strict.__index(frame, key) end
  local bytes = packed[frame]
  local value = readers[key](bytes, unpack("I4I4", bytes, header[key]))
  frame[key] = value
  return value
end

function lazy.__pairs(frame)
  for _, key in ipairs(keys) do frame[key] = frame[key] end
  return pairs(setmetatable(frame, strict))
end

return function(bytes)
  local frame = setmetatable({}, lazy)
  packed[frame] = bytes
  return frame
end
