-- A script of release 1.1: a built-in prefab on a clock, a material and particles.
local wakefx = require("wakefx")

local world, scene = wakefx.newWorld("3d"), wakefx.newScene()
local clock = world:newClock()
local prefab = scene:getPrefab(world, "laser")
local laser = world:spawn(prefab, { origin = { 0, 1, 0 } }, { range = 4, clock = clock })
local sparks = world:newParticles({ rate = 100, noise = "clouds", erodeTail = 0.5 })
clock.scale = 0.5
for _ = 1, 60 do
    sparks:move(0, 0, 0)
    world:step(1 / 60)
end
assert(math.abs(laser:find("beam", "beam"):getLength() - 4) < 1e-3)
assert(math.abs(laser:getTime() - 0.5) < 1e-3)
assert(math.abs(sparks:getCount() - 50) <= 1 and prefab:getName() == "laser")
assert(scene:getPrefabs()[1].builtIn and wakefx.getShaderSource():find("wake_stroke"))
assert(sparks.noise == "clouds" and world:getCount("instance") == 1)
