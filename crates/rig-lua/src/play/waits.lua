-- The halves of a sequence's calls that wait. A Rust function cannot yield.
local yield = coroutine.yield

---@param add fun(...): boolean adds a move, and says whether to wait for it
---@return function
local function move(add)
  return function(...)
    if add(...) then return yield() end
  end
end

---@param begin fun(...): number checks the arguments, and gives the timeout
---@param next_step fun(timeout: number, condition: function) adds a wait, which ends with the verdict
---@return function
local function wait_until(begin, next_step)
  return function(cam, condition, ...)
    local left = begin(cam, condition, ...)
    while not condition(cam) do
      if left == 0 then return false end
      next_step(left, condition)
      local holds
      left, holds = yield()
      if holds ~= nil then return holds end
    end
    return true
  end
end

return move, wait_until
