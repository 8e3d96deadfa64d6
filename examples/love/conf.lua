---@param settings table
function love.conf(settings)
  settings.window.title, settings.window.resizable = "Rig: lanterns", true
  settings.window.width, settings.window.height, settings.window.msaa = 1280, 720, 4
  settings.modules.audio = false
end

-- A game has its own copy of both. This one uses the repository's, once `cargo build -p rig-c` has run.
local root = love.filesystem.getSource() .. "/../../"
package.path = ("%s;%sbindings/love/?.lua;%sbindings/love/?/init.lua"):format(package.path, root, root)
package.cpath = ("%s;%starget/release/?;%starget/debug/?"):format(package.cpath, root, root)
