function love.conf(settings)
  settings.window.width, settings.window.height = 400, 200
end

-- LÖVE's own would wait for someone to close the window.
function love.errorhandler(problem)
  io.stderr:write(debug.traceback(problem, 2), "\n")
  os.exit(1)
end
