-- Loads a policy from among the game's files.

local ffi = require "ffi"
local native = require((...):gsub("policy$", "native"))
local C, check = native.C, native.check

-- Rig copies a file's bytes at once, and until then this keeps them from the collector.
local last = {}
local read = ffi.cast("RigRead", function(_, path, length)
  last.bytes = love.filesystem.read(ffi.string(path))
  length[0] = last.bytes and #last.bytes or 0
  return last.bytes and ffi.cast("const uint8_t *", last.bytes)
end)

---Where a file of the game is on the disk, unless it is in an archive.
---@param path string
---@return string?
local function on_disk(path)
  if not love then return path end
  local folder = love.filesystem.getRealDirectory(path)
  local file = folder and io.open(folder .. "/" .. path)
  return file and file:close() and folder .. "/" .. path
end

---@param path string
---@param tunables table<string, number|string>?
---@return ffi.cdata*
local function load_policy(path, tunables)
  local loader = native.handle("Loader", C.rig_loader_new)
  for name, value in pairs(tunables or {}) do
    local set = type(value) == "string" and C.rig_loader_set_text or C.rig_loader_set_number
    check(set(loader, name, value))
  end
  local file = on_disk(path)
  if not file then check(C.rig_loader_read_with(loader, read, nil)) end
  local function open(out) return C.rig_policy_watch(loader, file or path, out) end
  -- LuaJIT cannot be called back from a call that it has compiled.
  jit.off(open)
  return native.handle("Policy", open)
end

return load_policy
