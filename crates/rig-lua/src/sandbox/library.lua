-- Changes to the standard library that keep a script within its limits and make it repeatable.
-- luacheck: globals coroutine math string table debug dofile load loadfile pcall print require
-- luacheck: globals setmetatable xpcall

---@type table<string, function>, table
local host, internals = ...
local spend, find_module, log, describe = host.spend, host.find_module, host.log, host.describe
local charge_search, draw, seed = host.charge_search, host.draw, host.seed
local raise_limit = host.raise_limit

local collectgarbage, error, rawget = collectgarbage, error, rawget
local tonumber, tostring, type = tonumber, tostring, type
local load, pcall, setmetatable, xpcall = load, pcall, setmetatable, xpcall
local move, pack = table.move, table.pack
local random, randomseed = math.random, math.randomseed
local find, match, gmatch, gsub = string.find, string.match, string.gmatch, string.gsub
local getinfo, running = debug.getinfo, coroutine.running

-- Lua names a function in an error by looking for it here, so it must go on finding its own.
local named = debug.getregistry()._LOADED
for _, library in ipairs { "string", "table" } do
  named[library] = {}
  for name, member in next, _G[library] do named[library][name] = member end
end

-- Memory. Lua collects garbage when it runs out, except in the functions that build a string.

local NO_MEMORY = "not enough memory"

local function collecting(build)
  return function(...)
    local ok, text, count = pcall(build, ...)
    if not ok and text == NO_MEMORY then
      collectgarbage()
      ok, text, count = pcall(build, ...)
    end
    if not ok then
      -- Called by `pcall`, the function had no line to put in its own error.
      local has_no_line = type(text) == "string" and text ~= NO_MEMORY and not find(text, ":%d+:")
      error(text, has_no_line and 1 or 0)
    end
    if count then return text, count end
    return text
  end
end

for _, name in ipairs { "format", "lower", "pack", "rep", "reverse", "upper" } do
  string[name] = collecting(string[name])
end
table.concat = collecting(table.concat)

local concat, rep = table.concat, string.rep

-- Files and bytecode.

internals.debug, internals.move = debug, move
_G.debug, _G.dofile, _G.loadfile = nil, nil, nil

-- Once the file has loaded, `modules` is swapped for a table that inherits from it.
internals.modules = {}
local loading = {}

---@param name string
function _G.require(name)
  local loaded = internals.modules
  if loaded[name] == nil then
    local module = find_module(name)
    if loading[name] then error(("module %q requires itself"):format(name), 2) end
    loading[name] = true
    local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
    local value = module(name)
    loaded[name] = value == nil or value
  end
  return loaded[name]
end

function _G.print(...)
  local words = pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  log(concat(words, "\t"))
end

-- Errors. Whatever can catch that of a limit raises it again.

-- An error in one of these functions belongs to the script's line that called it.
local function blame(problem, thread)
  local rest = type(problem) == "string" and match(problem, "^%[rig%]:%d+: (.*)")
  if not rest then return problem end
  thread = thread or running()
  for level = 0, math.maxinteger do
    local frame = getinfo(thread, level, "Sl")
    if not frame then return rest end
    if find(frame.source, "^@") then return frame.short_src .. ":" .. frame.currentline .. ": " .. rest end
  end
end

-- An error from Rust is an object, where scripts expect a string.
local function caught(thread, ok, ...)
  if ok then return ok, ... end
  raise_limit(...)
  return ok, describe(blame(..., thread))
end

function _G.pcall(body, ...)
  -- `xpcall` takes only a function, where `pcall` takes whatever can be called.
  if type(body) ~= "function" then return caught(nil, pcall(body, ...)) end
  return caught(nil, xpcall(body, blame, ...))
end

do
  local resume, close = coroutine.resume, coroutine.close
  function coroutine.resume(thread, ...) return caught(thread, resume(thread, ...)) end
  function coroutine.close(thread) return caught(thread, close(thread)) end
end

-- A new coroutine counts from nothing, so many short ones would never be counted.
local function charged(make)
  return function(body)
    spend(100)
    return (make(body))
  end
end

coroutine.create, coroutine.wrap = charged(coroutine.create), charged(coroutine.wrap)

-- A coroutine cannot be rolled back, so its resumes are counted to tell when it has moved on.
local resumes = setmetatable({}, { __mode = "k" })
local resume, wrap = coroutine.resume, coroutine.wrap
internals.resumes = resumes

function coroutine.resume(thread, ...)
  if type(thread) == "thread" then resumes[thread] = (resumes[thread] or 0) + 1 end
  return resume(thread, ...)
end

function coroutine.wrap(body)
  local step = wrap(body)
  local function counted(...)
    resumes[counted] = resumes[counted] + 1
    return step(...)
  end
  resumes[counted] = 0
  return counted
end

function _G.load(chunk, name, _, ...)
  return caught(nil, load(chunk, name, "t", ...))
end

function _G.xpcall(body, handler, ...)
  -- Nothing counts the instructions of a handler that the budget's own error has called.
  local function handle(problem)
    if pcall(raise_limit, problem) then return handler(describe(blame(problem))) end
    return problem
  end
  return caught(nil, xpcall(body, handle, ...))
end

-- Nor those of a finaliser.
function _G.setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("__gc is not available in a policy", 2)
  end
  return (setmetatable(object, metatable))
end

-- These two loop inside C, even with nothing to copy.
function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return (rep(text, count, separator))
end

function table.move(from, first, last, ...)
  spend((tonumber(last) or 0) + 0.0 - (tonumber(first) or 0))
  return (move(from, first, last, ...))
end

-- So does a search, which is paid for before it starts.
local tointeger = math.tointeger

-- Avoids a tail call, after which an error could not name the function.
local function all(...) return ... end

local function pay(text, pattern, start, every)
  if type(text) ~= "string" or type(pattern) ~= "string" then return end
  charge_search(text, pattern, start and tointeger(start) or 1, every)
end

function string.find(text, pattern, start, plain)
  if not plain then
    pay(text, pattern, start, false)
  elseif type(text) == "string" and type(pattern) == "string" then
    spend(#text * #pattern // 1000)
  end
  return all(find(text, pattern, start, plain))
end

function string.match(text, pattern, start)
  pay(text, pattern, start, false)
  return all(match(text, pattern, start))
end

function string.gmatch(text, pattern, start)
  pay(text, pattern, start, true)
  return (gmatch(text, pattern, start))
end

local gsub_collecting = collecting(gsub)

function string.gsub(text, pattern, replacement, ...)
  pay(text, pattern, nil, true)
  -- A function must not be called twice for one match.
  if type(replacement) == "function" then return all(gsub(text, pattern, replacement, ...)) end
  return all(gsub_collecting(text, pattern, replacement, ...))
end

-- The same random numbers in every process.

-- Lua's own two check the arguments. The numbers come from a generator whose state can be saved.
function math.random(...)
  random(...)
  return draw(...)
end

function math.randomseed(first, ...)
  return seed(randomseed(first or 0, ...))
end
