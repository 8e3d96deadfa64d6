
-- The policy is written inside another scenario, so this takes it from there.
-- luacheck: globals rig
---@type table<string, table>, function
local policies, scenario = {}, rig.scenario
rig.scenario = function(options) policies[options.name or ""] = options.policy end
require("MODULE")
rig.scenario = scenario
return policies["SCENARIO"] or policies[""]
