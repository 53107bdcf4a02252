-- A script's use of the Lua module: one trail alone, then a world.
local wakefx = require("wakefx")

local path = wakefx.newPath({ lifetime = 1, width = 2 })
for i = 0, 4 do
    wakefx.push(path, 10 * i, 0, 0, i / 4)
end
wakefx.expire(path, 1.5)
local ribbon = wakefx.ribbon(path, { now = 1.5, cameraPosition = { 30, 0, 100 } })
assert(#ribbon.indices > 0 and #ribbon.normals == #ribbon.positions)
assert(#ribbon.colors == 2 * #ribbon.uvs)
for _, index in ipairs(ribbon.indices) do
    local x, y = ribbon.positions[3 * index - 2], ribbon.positions[3 * index - 1]
    assert(x > 19.99 and x < 40.01 and math.abs(math.abs(y) - 1) < 1e-3)
end

local world = wakefx.newWorld("2d")
local wall = world:newCollider({ shape = "plane", position = { 60, 0 }, normal = { -1, 0 } })
local beam = world:newBeam({ to = { 100, 0 }, glowWidth = 0 })
beam.color = { 1, 0, 0 }
world:step(1 / 60)
assert(beam:getHits()[1].collider == wall and math.abs(beam:getLength() - 60) < 1e-3)
local mesh = world:newMesh()
mesh:build()
assert(mesh:getDraws()[1].blend == "additive")
