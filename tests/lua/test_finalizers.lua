-- Finalizers run at any allocation, and errors come from any callback. Neither loses anything.
local check = require("check")
local wakefx = require("wakefx")

local function onCollect(finalize)
    local newproxy = rawget(_G, "newproxy")
    if newproxy then
        getmetatable(newproxy(true)).__gc = finalize
    else
        setmetatable({}, { __gc = finalize })
    end
end

do -- One that runs inside a ray cast still ends its effect.
    local world = wakefx.newWorld("2d")
    world:newBeam({ to = { 100, 0 } })
    world:setRayCast(function()
        collectgarbage()
    end)
    for _ = 1, 20 do
        local trail, line = world:newTrail(), world:newLine()
        onCollect(function()
            trail:destroy()
            line:retire()
        end)
        world:step(0.01)
    end
    world:step(0.01)
    check.equal(world:getCount("trail") + world:getCount("line"), 0)
end

do -- One that queries another effect does not change what getPaths gives.
    local world = wakefx.newWorld("2d")
    local function row(y, count)
        local points = {}
        for i = 1, count do
            points[i] = { i, y }
        end
        return world:newLine({ points = points })
    end
    local near, far, runs = row(1, 2000), row(2, 3000), 0
    local function again()
        if runs < 1e6 then
            runs = runs + 1
            far:getLength()
            onCollect(again)
        end
    end
    onCollect(again)
    for _ = 1, 100 do
        for _, point in ipairs(near:getPaths()[1]) do
            check.equal(point[2], 1)
        end
    end
    assert(runs > 0)
    runs = 1e6
end

do -- What a failed ray cast was making is not left in the world.
    local world = wakefx.newWorld("2d")
    local beam = world:newBeam({ to = { 100, 0 } })
    world:setRayCast(function()
        error("no physics")
    end)
    check.fails("no physics", beam.clone, beam)
    check.fails("no physics", world.newBeam, world, { to = { 9, 9 } })
    check.equal(world:getCount("beam"), 1)
end
