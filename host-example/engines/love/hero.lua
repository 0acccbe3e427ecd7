-- A platformer's controller on a dynamic Box2D body: a force toward the wanted speed, an impulse
-- to jump, and more gravity in the fall or once the button is let go.

local WIDTH, HEIGHT = 12, 14
-- In pixels and seconds.
local SPEED, JUMP_SPEED, MAX_FALL = 140, 330, 400
-- The force for each pixel a second that the speed is short by.
local GRIP, AIR_GRIP = 14, 8
local FALL_GRAVITY, RELEASED_GRAVITY = 1.5, 2.4
local COYOTE_TIME = 0.08

---@class Hero
---@field body love.Body
---@field coyote number
---@field was_jumping boolean
local Hero = {}
Hero.__index = Hero

---@param world love.World
---@param x number The middle of its feet.
---@param y number
---@return Hero
function Hero.new(world, x, y)
  local body = love.physics.newBody(world, x, y - HEIGHT / 2, "dynamic")
  body:setFixedRotation(true)
  body:setSleepingAllowed(false)
  love.physics.newFixture(body, love.physics.newRectangleShape(WIDTH, HEIGHT)):setFriction(0)
  return setmetatable({ body = body, coyote = 0, was_jumping = false }, Hero)
end

---@return boolean
function Hero:is_grounded()
  for _, contact in ipairs(self.body:getContacts()) do
    local _, normal_y = contact:getNormal()
    local side = contact:getFixtures():getBody() == self.body and 1 or -1
    if contact:isTouching() and normal_y * side > 0.7 then
      return true
    end
  end
  return false
end

---@param held table<string, boolean>
---@param dt number
function Hero:update(held, dt)
  local body = self.body
  local vx, vy = body:getLinearVelocity()
  local is_grounded = vy > -1 and self:is_grounded()
  local wanted = ((held.right and 1 or 0) - (held.left and 1 or 0)) * SPEED
  body:applyForce((wanted - vx) * (is_grounded and GRIP or AIR_GRIP) * body:getMass(), 0)

  self.coyote = is_grounded and COYOTE_TIME or self.coyote - dt
  if held.jump and not self.was_jumping and self.coyote > 0 then
    body:applyLinearImpulse(0, (-JUMP_SPEED - vy) * body:getMass())
    self.coyote, vy = 0, -JUMP_SPEED
  end
  self.was_jumping = held.jump
  body:setGravityScale(vy >= 0 and FALL_GRAVITY or held.jump and 1 or RELEASED_GRAVITY)
  if vy > MAX_FALL then
    body:setLinearVelocity(vx, MAX_FALL)
  end
end

---@param boxes number[][] Each is left, top, right and bottom.
---@return boolean
function Hero:touches(boxes)
  local x, y = self.body:getPosition()
  for _, box in ipairs(boxes) do
    local is_across = x + WIDTH / 2 > box[1] and x - WIDTH / 2 < box[3]
    if is_across and y + HEIGHT / 2 > box[2] and y - HEIGHT / 2 < box[4] then
      return true
    end
  end
  return false
end

return Hero
