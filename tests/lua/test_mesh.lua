-- Meshes, views, draws and textures.
local check = require("check")
local wakefx = require("wakefx")

local world = wakefx.newWorld("3d")
local points = { { -1, 0, 0 }, { 1, 0, 0 } }
world:newLine({ points = points, width = 2, color = { 1, 0, 0 }, texture = 5, material = 9 })
world:newLine({ points = points, width = 1, blend = "additive", texture = "fire", layer = 1 })
local mesh = world:newMesh({ normals = true })

local view = { width = 100, height = 100, eye = { 0, 10, 0 }, up = { 0, 0, 1 }, fov = 90 }
mesh:build(view)
local arrays, draws = mesh:getArrays(), mesh:getDraws()
check.near(check.range(arrays.positions, 3, 3), { -1, 1 })
check.near(check.range(arrays.normals, 2, 3), { 1, 1 }, 0.01)
check.near({ arrays.colors[1], arrays.colors[2], arrays.colors[4] }, { 1, 0, 1 })
check.near({ mesh:getCounts() }, { #arrays.positions / 3, #arrays.indices })
check.near({ #draws, draws[1].firstIndex, draws[1].texture, draws[1].material }, { 2, 1, 5, 9 })
check.equal(draws[2].firstIndex + draws[2].indexCount - 1, #arrays.indices)
check.equal(draws[2].blend .. draws[2].texture .. draws[2].profile, "additivefireflat")

-- An engine's own matrix gives the same triangles, and layers choose among them.
local matrix = wakefx.getMatrix(view)
check.near(matrix[16], 10)
mesh:build({ width = 100, height = 100, matrix = matrix })
check.near(mesh:getArrays().positions, arrays.positions)
mesh:build({ width = 100, height = 100, matrix = matrix, layers = { 1 } })
check.equal(#mesh:getDraws(), 1)
check.near(check.range(mesh:getArrays().positions, 3, 3), { -0.5, 0.5 })

-- A line for one frame.
mesh:build()
mesh:addLine({ points = { { 0, 0 }, { 0, 50 } }, style = world:newStyle({ width = 8 }, "line") })
check.near(check.range(mesh:getArrays().positions, 1, 3), { -4, 4 })
mesh:build()
check.near(check.range(mesh:getArrays().positions, 1, 3), { -1, 1 })

local hasFfi, ffi = pcall(require, "ffi")
if hasFfi then
    local vertices, indices = mesh:getPointers()
    check.equal(ffi.cast("float *", vertices)[6], mesh:getArrays().positions[4])
    check.equal(ffi.cast("uint32_t *", indices)[2] + 1, mesh:getArrays().indices[3])
end

local pixels, width, height = wakefx.getTexture("fire")
check.equal(#pixels, width * height * 4)
check.equal(world:newStyle({ profile = "flat", alpha = 1 }):bake(2, 2), ("\255"):rep(16))

check.fails("lava", wakefx.getTexture, "lava")
check.fails("width and a height", mesh.build, mesh, { eye = { 0, 0, 1 } })
check.fails("16 numbers", mesh.build, mesh, { width = 1, height = 1, matrix = { 1, 2 } })
check.fails("eye apart", mesh.build, mesh, { width = 1, height = 1, eye = { 0, 0, 0 } })
check.fails("normals", world.newMesh, world, { normal = true })
check.fails("2d", wakefx.newWorld, "4d")
