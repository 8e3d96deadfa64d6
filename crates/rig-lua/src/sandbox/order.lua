-- `pairs` and `table.sort`, with the same order in every process.
-- luacheck: globals pairs table

---@type fun(instructions: number), table
local allow, internals = ...

local error, next, rawget, type, getmetatable = error, next, rawget, type, internals.debug.getmetatable
local log, move, sort = math.log, internals.move, table.sort

-- Lua's own are written in C, and so cost a script none of its instructions. Nor should these.
-- Each figure is a little under what the work takes, so that an endless loop still runs out.
local PER_TABLE, PER_KEY, PER_VISIT, PER_COMPARISON = 45, 12, 15, 14

local function ordered(object)
  local keys, texts, others, count = {}, {}, {}, 0
  for key in next, object do
    local kind = type(key)
    local list = kind == "number" and keys or kind == "string" and texts or kind ~= "boolean" and others
    if list then list[#list + 1] = key end
    count = count + 1
    if count & 1023 == 0 then allow(1024 * PER_KEY) end
  end
  allow(PER_TABLE + (count & 1023) * PER_KEY)
  -- Keys all differ, so the order does not depend on how they are sorted.
  sort(keys)
  sort(texts)
  move(texts, 1, #texts, #keys + 1, keys)
  move(others, 1, #others, #keys + 1, keys)
  keys[-1], keys[0] = false, true
  local at = -2
  return function()
    while at < #keys do
      at = at + 1
      local value = rawget(object, keys[at])
      if value ~= nil then return keys[at], value end
    end
    allow((count + 2) * PER_VISIT)
    count = -2
  end, object, nil
end

function _G.pairs(object)
  local metatable = getmetatable(object)
  local own = metatable and rawget(metatable, "__pairs")
  if own then
    local step, state, first = own(object)
    if step ~= next or first ~= nil then return step, state, first end
    object = state
  end
  if type(object) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(object)), 2)
  end
  return ordered(object)
end

local function ascending(a, b) return a < b end

-- A merge sort, which leaves equal items in their order. Lua's own picks its pivots by the clock.
function table.sort(list, before)
  if type(list) ~= "table" then
    error(("bad argument #1 to 'sort' (table expected, got %s)"):format(type(list)), 2)
  elseif before ~= nil and type(before) ~= "function" then
    error(("bad argument #2 to 'sort' (function expected, got %s)"):format(type(before)), 2)
  end
  local count = #list
  if count < 2 then return end
  allow(count * log(count, 2) * (before and PER_COMPARISON or PER_COMPARISON + 6))
  before = before or ascending
  local from, to, run = move(list, 1, count, 1, {}), {}, 1
  while run < count do
    for first = 1, count, 2 * run do
      local middle, last = first + run, first + 2 * run - 1
      if last > count then last = count end
      local left, right = first, middle
      for at = first, last do
        if right <= last and (left == middle or before(from[right], from[left])) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, run = to, from, 2 * run
  end
  move(from, 1, count, 1, list)
end
