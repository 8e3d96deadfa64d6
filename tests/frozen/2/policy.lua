-- The keys and calls that the second release added. Each signal shows some, and then the view rests.

local file = rig.tunable("level", "level.tmx")
local level = rig.level(file, { layer = "camera", own = { "grid" }, shot = "room" })
local things = rig.level("level.tmx", { layer = "things" }).objects
local height = rig.tunable("height", 18, { min = 8, max = 40 })

local function tour(cam)
  cam:cut_to { subject = "ann", offset = { x = 0.3 }, height = 12 }
  cam:move_to { x = things.statue.x, y = things.statue.y, speed = 40, flow = 0.5, ease = "out_back" }
  cam:travel { points = { { x = 60, y = 25, height = 14, over = 0.5 }, { x = 70, y = 30, over = 0.5 } } }
  cam.state.tours = (cam.state.tours or 0) + 1
  cam:emit("tour " .. cam.state.tours)
  cam:wait(1)
  cam:hand_back { speed = 60, ease = { 0.4, 0, 0.2, 1 } }
end

local function use(shot)
  return function(cam) cam:use(shot, { blend = 0.5, ease = "in_out_back" }) end
end

return rig.policy {
  api = 1,
  y_axis = "down",
  wrap = { x = { 0, 200 } },
  aspect = { min = 4 / 3, max = 2 },
  teleport = "cut",
  start = "run",
  blend = { speed = 50, ease = "in_back" },
  shake = { make_room = 0.05, punch = 0.02 },
  shakes = {
    thud = { size = { x = 0.01, y = 0.04 }, angle = 0, frequency = 9, decay = 3, punch = 0.03, seed = 4 },
  },

  shots = {
    run = {
      subjects = "player",
      clock = "game",
      zoom = { by = "fit", min_height = height, max_height = 40, max_width = 70 },
      smooth = { pan = { x = 0.1, up = 0.2, down = 0.05 } },
      lookahead = {
        facing = 2, from = "facing", time = { x = 0.2, down = 0.1 }, min_speed = { y = 5 }, peek = { y = 1 },
      },
      dead_zone = { x = 0.05, y = 0.2 },
      recenter = { x = 0.1, y = 0.1, when = "grounded" },
    },
    room = { subjects = "player", zoom = { height = 24 }, smooth = 0.1, bounds = "zone" },
    drive = {
      subjects = { ids = { "ann" } },
      zoom = { height = 20 },
      smooth = 0.1,
      rotation = { follow = "heading", offset = -0.5, smooth = 0.1, course_speed = 50 },
      lookahead = { axes = "screen", offset = { y = 3 } },
    },
    ride = {
      subjects = "player", zoom = { height = 30 }, smooth = 0.1, rail = { curve = things.track.points },
    },
    cells = {
      subjects = "player", zoom = { by = "cell" }, smooth = 0.1,
      grid = { width = 40, height = 30, margin = 1 },
    },
    held = { subjects = "player", sway = { size = 0.01, angle = 0.01, frequency = 0.4 } },
  },

  zones = {
    level,
    {
      name = "pond",
      area = { points = { { x = 90, y = 10 }, { x = 130, y = 10 }, { x = 110, y = 55 } }, boxed = true },
      data = { depth = 3 },
      on_enter = function(cam, _, _, zone) cam:emit("depth " .. cam:zone_data(zone).depth) end,
    },
  },
  triggers = { { name = "behind", watch = "player", size = 1.5, drop = true } },

  sequences = { tour = { clock = "real", run = tour } },
  on = {
    drive = use("drive"), ride = use("ride"), cells = use("cells"), held = use("held"),
    free = function(cam) cam:use("run") end,
    tour = function(cam) cam:play("tour") end,
    hit = function(cam)
      cam:shake("thud", math.pow(0.8, 2))
      cam:emit(("%s at %g, %s"):format(cam:zone_data("hall").music, cam.time_scale, cam.blend >= 0))
    end,
  },
}
