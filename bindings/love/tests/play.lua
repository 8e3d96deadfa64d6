-- Plays the output of `rig-engines play` under a policy, and prints what `rig-engines views` does.

local ffi = require "ffi"
local camera = require("rig").new(arg[1])

local function bits(number)
  return ("%08x"):format(ffi.new("union { float number; uint32_t bits; }", number).bits)
end

local function data(words, from)
  return words[from] and { [words[from]] = words[from + 1] }
end

local subjects = {}
for line in io.lines() do
  local words = {}
  for word in line:gmatch("%S+") do words[#words + 1] = tonumber(word) or word end
  if words[1] == "resize" then
    camera:resize(words[2], words[3])
  elseif words[1] == "signal" then
    camera:signal(words[2], data(words, 3))
  elseif words[1] == "subject" then
    subjects[#subjects + 1] = {
      id = words[2], x = words[3], y = words[4], width = words[5], height = words[6],
      tags = words[7], teleported = words[8] == 1, data = data(words, 9),
    }
  else
    camera:update(words[2], subjects)
    subjects = {}
    for pane = 1, camera:getPaneCount() do
      local x, y, height, rotation = camera:getView(pane)
      print(table.concat({ bits(x), bits(y), bits(height), bits(rotation) }, " "))
    end
  end
end
