-- A neon comet that tows a chain and draws lightning. With the module on Lua's search path, run
-- `love examples/love`. `love examples/love FILE.png` saves one frame.

local wakefx = require("wakefx")

local world = wakefx.newWorld("2d")
local renderer = require("wakefx.love").newRenderer(world)

local comet = world:newTrail({ preset = "neon", color = { 1, 0.15, 0.6 }, lifetime = 1.2 })
local chain = world:newRope({ preset = "chain", to = { 480, 400 }, endMass = 5, damping = 2 })
local bolt = world:newLightning({ from = { 480, 0 } })

---@param dt number
local function update(dt)
    local time = world:getTime() + dt
    local x, y = 480 + 340 * math.sin(2 * time), 250 + 130 * math.sin(4 * time)
    if love.mouse.isDown(1) then
        x, y = love.mouse.getPosition()
    end
    comet:move(x, y)
    chain:move(x, y)
    bolt:moveEnd(x, y)
    bolt.emitting = time % 2 > 1
    world:step(dt)
end

---@param arguments string[]
function love.load(arguments)
    love.graphics.setBackgroundColor(0.04, 0.05, 0.09)
    if not arguments[1] then
        love.update = update
        return
    end
    for _ = 1, 110 do
        update(1 / 60)
    end
    love.graphics.captureScreenshot(function(picture)
        local file = assert(io.open(arguments[1], "wb"))
        assert(file:write(picture:encode("png"):getString()))
        assert(file:close())
        love.event.quit()
    end)
end

function love.draw()
    renderer:draw()
end
