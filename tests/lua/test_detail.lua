-- Level of detail, the vertex budget, and 16-bit attributes.
local check = require("check")
local wakefx = require("wakefx")

-- Half a circle of 200 points, 12 pixels across.
local world, arc = wakefx.newWorld("2d"), {}
for i = 1, 200 do
    local angle = math.pi * (i - 1) / 199
    arc[i] = { 50 + 6 * math.cos(angle), 50 + 6 * math.sin(angle) }
end
world:newLine({ points = arc, width = 1, join = "smooth" })
local mesh = world:newMesh({ normals = true })
mesh:build({ width = 100, height = 100 })
local whole, exact = mesh:getCounts(), mesh:getArrays()
mesh:build({ width = 100, height = 100, lodPixels = 0.5 })
assert(mesh:getCounts() < whole / 5)
check.near(check.range(mesh:getArrays().positions, 2, 3)[2], 56.5, 0.5)

-- From 32 to 64, half floats are 1/32 apart.
local half = world:newMesh({
    normals = true, positionFormat = "half", uvFormat = "unorm16", normalFormat = "snorm16",
})
half:build({ width = 100, height = 100 })
local rounded = half:getArrays()
check.near(rounded.positions, exact.positions, 1 / 64)
check.near(rounded.uvs, exact.uvs, 1 / 65535)
check.near(rounded.normals, exact.normals, 1 / 32767)
check.near(rounded.colors, exact.colors, 0)
for _, value in ipairs(rounded.positions) do
    check.near(value * 32 % 1, 0, 0)
end

local hasFfi, ffi = pcall(require, "ffi")
if hasFfi then
    local second = ffi.cast("uint16_t *", (half:getPointers())) + 8
    check.equal(second[3], 0x3C00) -- the position's fourth number, 1
    check.near(second[5] / 65535, rounded.uvs[4])
    check.near(ffi.cast("int16_t *", half:getNormalPointer())[6] / 32767, exact.normals[6])
end

-- There is room for one of two lines, and the shorter matters more.
world = wakefx.newWorld("2d")
world:newLine({ points = { { 0, 10 }, { 90, 10 } }, width = 2 })
world:newLine({ points = { { 0, 30 }, { 20, 30 } }, width = 2, priority = 1 })
mesh = world:newMesh()
mesh:build({ width = 100, height = 100 })
check.equal(mesh:getDroppedCount(), 0)
mesh:build({ width = 100, height = 100, vertexBudget = mesh:getCounts() - 1 })
check.equal(mesh:getDroppedCount(), 1)
check.near(check.range(mesh:getArrays().positions, 2, 3), { 29, 31 })

check.fails("lodPixels", mesh.build, mesh, { width = 1, height = 1, lodPixels = -1 })
check.fails("lodPixels", mesh.build, mesh, { width = 1, height = 1, lodPixels = 1001 })
for _, budget in ipairs({ -1, 0.5, 2 ^ 32, 0 / 0 }) do
    check.fails("vertexBudget", mesh.build, mesh, { width = 1, height = 1, vertexBudget = budget })
end
check.fails("uvFormat", world.newMesh, world, { uvFormat = "byte" })
check.fails("position", world.newMesh, world, { positionFormat = "unorm16" })
check.fails("no normals", mesh.getNormalPointer, mesh)
