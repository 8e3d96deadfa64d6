-- Finds the C library, and converts values to and from it.

local ffi = require "ffi"
ffi.cdef(require((...):gsub("native$", "header")))

local native = {}

-- Beside the game's folder or archive, on Lua's own path, or else wherever the system looks.
---@return string
local function library_path()
  local file = ({ Windows = "rig_c.dll", OSX = "librig_c.dylib" })[ffi.os] or "librig_c.so"
  local places = package.cpath:gsub("%?[^;]*", file)
  if love then
    local folders = { love.filesystem.getSource(), love.filesystem.getSourceBaseDirectory() }
    places = table.concat(folders, "/" .. file .. ";") .. "/" .. file .. ";" .. places
  end
  return package.searchpath(file, places, "") or "rig_c"
end

local is_found, C = pcall(ffi.load, library_path())
if not is_found then error("Rig's library is missing: put rig_c beside main.lua. " .. C, 0) end
native.C = C

-- LuaJIT unloads it on quitting, when a watcher's thread may still be ending. Elsewhere it stays by itself.
if ffi.os == "Windows" then
  ffi.cdef "void *LoadLibraryA(const char *path);"
  ffi.C.LoadLibraryA(library_path())
end

---Raises an error at the line of the game that led to it.
---@param message string
function native.fail(message)
  local folder, level = debug.getinfo(1, "S").source:match("^(.*)native"), 2
  while debug.getinfo(level + 1) and debug.getinfo(level, "S").source:sub(1, #folder) == folder do
    level = level + 1
  end
  error(message, level)
end

---@param status ffi.cdata*
function native.check(status)
  if status ~= C.RIG_STATUS_OK then native.fail(ffi.string(C.rig_error_message())) end
end

local check = native.check

---@param kind string such as "RigView"
---@return ffi.cdata*
function native.struct(kind)
  return ffi.new(kind, { struct_size = ffi.sizeof(kind) })
end

---A new handle, which the collector frees.
---@param kind string such as "Camera"
---@param make fun(out: ffi.cdata*): ffi.cdata*
---@return ffi.cdata*
function native.handle(kind, make)
  local out = ffi.new("Rig" .. kind .. "*[1]")
  check(make(out))
  return ffi.gc(out[0], C["rig_" .. kind:lower() .. "_free"])
end

---Frees a handle now.
---@param kind string
---@param handle ffi.cdata*?
function native.free(kind, handle)
  if handle then C["rig_" .. kind:lower() .. "_free"](ffi.gc(handle, nil)) end
end

---@param pointer ffi.cdata*
---@return string?
function native.text(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

local count, entry = ffi.new("size_t[1]"), native.struct("RigEntry")
local data = native.handle("Data", C.rig_data_new)
local setters = {
  number = C.rig_data_set_number, string = C.rig_data_set_text, boolean = C.rig_data_set_flag,
}

---The one `RigData`, holding `values` until the next call.
---@param values table?
---@return ffi.cdata*
function native.data(values)
  check(C.rig_data_clear(data))
  if not values then return data end
  for name, value in pairs(values) do
    local set = type(name) == "string" and setters[type(value)]
    if not set then
      local problem = "data.%s: expected a named number, string or boolean, got a %s"
      native.fail(problem:format(name, type(value)))
    end
    check(set(data, name, value))
  end
  return data
end

---What the one `RigData` holds.
---@param subject_of fun(id: ffi.cdata*): number|string
---@return table<string, number|string|boolean>
function native.values(subject_of)
  local values = {}
  check(C.rig_data_count(data, count))
  for index = 0, tonumber(count[0]) - 1 do
    check(C.rig_data_entry(data, index, entry))
    local name = ffi.string(entry.name)
    if entry.kind == C.RIG_VALUE_KIND_NUMBER then
      values[name] = entry.number
    elseif entry.kind == C.RIG_VALUE_KIND_FLAG then
      values[name] = entry.flag
    elseif entry.kind == C.RIG_VALUE_KIND_ID then
      values[name] = subject_of(entry.id)
    else
      values[name] = native.text(entry.text)
    end
  end
  return values
end

return native
