-- Makes the `stage` that a script is given. Each call yields to Rust, which does the work.
local error, select, type, yield = error, select, type, coroutine.yield

---@type string[], fun(): string, integer?
local names, caller = ...

-- How many arguments a call takes, if not one. A table after those is refused rather than ignored,
-- so that a later release can give it a meaning.
local arity = { cut = 0, frame = 0, spawn = 2, set = 2, teleport = 2, signal = 2 }
local counts = { [0] = "no arguments", "one argument", "two arguments" }

local stage = {}
for _, name in ipairs(names) do
  local takes = arity[name] or 1
  stage[name] = function(self, ...)
    if self ~= stage then
      error(("write stage:%s(...) with a colon, not stage.%s(...)"):format(name, name), 2)
    end
    if type((select(takes + 1, ...))) == "table" then
      error(("stage:%s: got a table of options, but it takes %s"):format(name, counts[takes]))
    end
    local file, line = caller()
    return yield(name, file, line, ...)
  end
end

local ask = stage.wait_until

---A function that is called from the script's own coroutine can be blamed by its line.
function stage.wait_until(self, condition, ...)
  local frame = ask(self, condition, ...)
  while not condition(frame) do frame = yield("next_frame") end
end

return stage
