-- Goes after the manual's main.lua: it plays one frame, and says where the camera looks.
-- luacheck: read globals camera
function love.run()
  love.update(1 / 60)
  love.draw()
  print(("The camera looks at %g, %g."):format(camera:getView()))
  return function() return 0 end
end
