-- A text level in a Box2D world: `#` is solid, `^` a spike, `S` the start and `X` the exit.

local TILE = 16

-- Adds one edge for each straight run of wall, since a body snags on the seams between boxes.
---@param ground love.Body
---@param lines integer
---@param length integer
---@param is_solid fun(line: integer, along: integer): boolean
---@param edge fun(line: number, from: number, to: number): love.Shape
local function outline(ground, lines, length, is_solid, edge)
  for line = 0, lines do
    local from
    for along = 0, length do
      local is_face = is_solid(line - 1, along) ~= is_solid(line, along)
      if from and not is_face then
        love.physics.newFixture(ground, edge(line * TILE, from * TILE, along * TILE))
      end
      from = is_face and (from or along) or nil
    end
  end
end

---@param world love.World
---@param rows string[]
---@return { start: number[], spikes: number[][], exits: number[][] }
return function(world, rows)
  local function tile(x, y)
    local is_inside = x >= 0 and x < #rows[1] and rows[y + 1]
    return is_inside and rows[y + 1]:sub(x + 1, x + 1) or "#"
  end
  local ground = love.physics.newBody(world, 0, 0, "static")
  outline(ground, #rows, #rows[1], function(y, x)
    return tile(x, y) == "#"
  end, function(y, from, to)
    return love.physics.newEdgeShape(from, y, to, y)
  end)
  outline(ground, #rows[1], #rows, function(x, y)
    return tile(x, y) == "#"
  end, function(x, from, to)
    return love.physics.newEdgeShape(x, from, x, to)
  end)

  local level = { spikes = {}, exits = {} }
  for y = 0, #rows - 1 do
    for x = 0, #rows[1] - 1 do
      local left, top = x * TILE, y * TILE
      if tile(x, y) == "S" then
        level.start = { left + TILE / 2, top + TILE }
      elseif tile(x, y) == "^" then
        table.insert(level.spikes, { left + 2, top + 2, left + TILE - 2, top + TILE - 2 })
      elseif tile(x, y) == "X" then
        table.insert(level.exits, { left, top, left + TILE, top + TILE })
      end
    end
  end
  return level
end
