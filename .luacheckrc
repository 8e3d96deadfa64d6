std = "lua54"
max_line_length = 110
exclude_files = { "target", "crates/rig-bevy/target", "tests/web/node_modules" }

-- A policy has `rig` and `math.pow`, and none of Lua's ways to reach the machine.
local policy = {
  std = "lua54",
  read_globals = { "rig", "math.pow" },
  not_globals = { "io", "os", "debug", "package", "dofile", "loadfile" },
}
files["docs"], files["examples/**/camera.lua"], files["scripts"] = policy, policy, policy
files["tests/engines"], files["tests/frozen"], files["tests/surface"] = policy, policy, policy

-- A game for LÖVE runs in LuaJIT, apart from its policy.
local game = { std = "luajit", globals = { "love" } }
files["bindings/love"], files["examples/love"] = game, game
files["bindings/love/tests/camera.lua"] = policy
