-- racer: a starter for a top-down race. Each player has a pane that turns with their car, or all share one.
-- The game tags their cars "player". If it can, it gives each its `progress`, and its `heading` in radians in
-- its data. Without a heading, a pane turns with the car's motion. Without progress, the first car leads.
-- The signal below is optional. A car is about 2 units long, and y is up.

-- "chase" or "pack".
local view = rig.tunable("view", "chase")
local height = rig.tunable("height", 30, { min = 10, max = 80 })
local turn = rig.tunable("turn", 0.25, { min = 0, max = 1 })
-- Above this speed, the view goes more by a car's motion than by its heading. Keep it under the speed at
-- which a spin ends, or the view whirls with the last of it.
local course_speed = rig.tunable("course_speed", 5, { min = 1, max = 50 })

return rig.policy {
  start = view,
  split = view == "chase" and { players = "player", layout = "grid" } or nil,

  shots = {
    chase = {
      subjects = "player",
      -- The car points up the screen on the grid and in reverse, and a spin at speed does not whirl the view.
      rotation = { follow = "heading", offset = -math.pi / 2, smooth = turn, course_speed = course_speed },
      -- It shows more at speed, and holds that through a corner.
      zoom = { min_height = height, max_height = 1.5 * height, per_speed = 0.3, hold = 2 },
      smooth = { pan = 0.05, zoom = { outward = 0.5, inward = 1 } },
      -- The car sits in the lower third. `time` makes up for the pan's lag and for the wider view at speed.
      lookahead = { axes = "screen", offset = { y = height / 6 }, time = 0.11 },
    },

    pack = {
      subjects = "player",
      -- Only the leader is kept, so that a straggler does not push them up against the edge ahead.
      aim = "rank",
      keep = { leaders = 1 },
      zoom = { min_height = 1.5 * height, max_height = 2 * height, max_width = 4 * height, hold = 2 },
      padding = 4,
      smooth = { pan = 0.15, zoom = { outward = 0.3, inward = 0.8 } },
      lookahead = { time = 0.4, smooth = 0.25 },
    },
  },

  -- In the pack, a straggler who leaves the screen stops holding the zoom out. The game hears `trigger_exit`.
  triggers = { { name = "behind", watch = "player", drop = true } },

  on = {
    -- `power` is from 0 to 1.
    crash = function(cam, crash) cam:shake("hit", crash.power or 1) end,
  },
}
