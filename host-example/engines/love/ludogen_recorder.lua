-- Records play for `ludogen fit`, in LÖVE.
--
--   local record = require("ludogen_recorder")("recording.csv")
--   -- After each fixed step, with the buttons that it used and a place in pixels:
--   record({ left = ..., right = ..., jump = ... }, body:getPosition())

local BUTTONS = { "left", "right", "up", "down", "jump", "dash", "run" }
-- A longer move in one frame, in pixels, is a respawn.
local RESPAWN_DISTANCE = 32

---@param path string
---@return fun(held: table<string, boolean>, x: number, y: number)
return function(path)
  local file = assert(io.open(path, "w"))
  file:setvbuf("line")
  file:write("frame,", table.concat(BUTTONS, ","), ",x,y\n")
  local frame, last_x, last_y = 0, math.huge, math.huge

  return function(held, x, y)
    local cells, is_idle = {}, true
    for index, button in ipairs(BUTTONS) do
      cells[index] = held[button] and 1 or 0
      is_idle = is_idle and not held[button]
    end
    local moved = math.sqrt((x - last_x) ^ 2 + (y - last_y) ^ 2)
    last_x, last_y = x, y
    if moved > RESPAWN_DISTANCE then
      frame = 0
    end
    -- A run starts once the player is at rest.
    if frame > 0 or (moved < 0.01 and is_idle) then
      file:write(("%d,%s,%.3f,%.3f\n"):format(frame, table.concat(cells, ","), x, y))
      frame = frame + 1
    end
  end
end
