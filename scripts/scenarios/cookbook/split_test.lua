-- The cookbook's recipes for split screen. Each policy is the text in docs/cookbook.md.

---A check that the screen is a left half and a right half, for players 1 and 2.
---@param frame rig.Frame
---@return boolean
local function side_by_side(frame)
  for player, pane in ipairs(frame.panes) do
    local left, right = math.huge, -math.huge
    for _, corner in ipairs(pane.polygon) do
      left, right = math.min(left, corner.x), math.max(right, corner.x)
    end
    local off = math.abs(left - 640 * (player - 1)) + math.abs(right - 640 * player)
    if pane.player ~= player or off > 0.1 then return false end
  end
  return #frame.panes == 2
end

---@param frame rig.Frame
---@return boolean
local function shared(frame) return #frame.panes == 1 end

return {
  rig.scenario {
    name = "Fixed split",
    policy = rig.policy {
      split = { players = "player", layout = "columns" },
      shots = { main = { zoom = { height = 18 } } },
    },
    subjects = { { tags = "player", vx = -10 }, { tags = "player", x = 100, vy = 5 } },
    expect = {
      rig.expect { to = 5, in_view = "player", no_events = "lost", that = side_by_side },
      rig.expect {
        at = 0,
        that = function(frame) return frame.panes[1].x == 0 and frame.panes[2].x == 100 end,
      },
    },
  },

  rig.scenario {
    name = "Dynamic split",
    policy = rig.policy {
      split = { players = "player" },
      shots = { main = { zoom = { max_height = 18 } } },
    },
    -- The view is at most 32 wide, and 4 of that is padding.
    subjects = {
      { tags = "player" },
      {
        tags = "player",
        path = {
          { t = 0, x = 27 },
          { t = 1, x = 29 },
          { t = 6 },
          { t = 10, x = 100 },
          { t = 14, x = 27 },
          { t = 20 },
          { t = 22, x = 4 },
        },
      },
    },
    expect = {
      rig.expect { in_view = "player", no_events = "lost" },
      rig.expect { at = 0, that = shared },
      rig.expect { at = 5, that = side_by_side },
      rig.expect { from = 5, to = 12, that = function(frame) return not shared(frame) end },
      rig.expect { from = 20, that = shared },
      rig.expect { at = 28, x = 2, height = 10 },
    },
  },

  rig.scenario {
    name = "A pane for each car",
    policy = rig.policy {
      split = { players = "player", layout = "columns" },
      shots = { main = { zoom = { height = 18 }, rotation = { follow = "heading" } } },
    },
    subjects = {
      { tags = "player", data = { heading = 1 } },
      { tags = "player", x = 100, data = { heading = -1 } },
    },
    expect = rig.expect {
      to = 1,
      rotation = 1,
      that = function(frame) return side_by_side(frame) and math.abs(frame.panes[2].rotation + 1) < 0.001 end,
    },
  },
}
