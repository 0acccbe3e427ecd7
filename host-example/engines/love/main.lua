-- Plays a level headless. See ../README.md.

local Hero = require("hero")
local load_level = require("level")
local recorder = require("ludogen_recorder")

local STEP = 1 / 60
-- In pixels and seconds.
local METRE, GRAVITY = 16, 950
-- The frames for which the hero stands before the first input.
local SETTLING = 20

-- The buttons of each frame.
---@param path string
---@return table<string, boolean>[]
local function read_keys(path)
  local frames = {}
  for line in io.lines(path) do
    local count, letters = line:match("^(%d+) (%u*)$")
    local held = {}
    for letter, button in pairs({ L = "left", R = "right", J = "jump" }) do
      held[button] = letters:find(letter) ~= nil
    end
    for _ = 1, tonumber(count) do
      table.insert(frames, held)
    end
  end
  return frames
end

local function play()
  local rows = {}
  for row in io.lines(assert(os.getenv("LEVEL"))) do
    table.insert(rows, row)
  end
  local frames = read_keys(assert(os.getenv("KEYS")))
  local record = os.getenv("RECORDING") and recorder(os.getenv("RECORDING"))
  love.physics.setMeter(METRE)
  local world = love.physics.newWorld(0, GRAVITY)
  local level = load_level(world, rows)
  local hero = Hero.new(world, unpack(level.start))
  for frame = 1 - SETTLING, #frames do
    local held = frames[frame] or {}
    hero:update(held, STEP)
    world:update(STEP)
    if record then
      record(held, hero.body:getPosition())
    end
    if hero:touches(level.spikes) then
      return "lost", frame
    elseif hero:touches(level.exits) then
      return "won", frame
    end
  end
  return "playing", #frames
end

function love.run()
  print(("%s on frame %d"):format(play()))
  return function()
    return 0
  end
end
