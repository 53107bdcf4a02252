-- The collector frees worlds, soon enough and no sooner than it may.
local check = require("check")
local wakefx = require("wakefx")

local worlds = setmetatable({}, { __mode = "k" })

local function newWorld()
    local world = wakefx.newWorld("2d")
    worlds[world] = true
    return world
end

local function countWorlds()
    local count = 0
    for _ in pairs(worlds) do
        count = count + 1
    end
    return count
end

local function collect()
    for _ = 1, 3 do
        collectgarbage()
    end
end

-- An effect or a mesh keeps its world; an effect that the script forgets stays in its world.
local function keepParts()
    local world = newWorld()
    world:newLine({ points = { { 0, 0 }, { 9, 0 } } })
    world:setRayCast(function()
        return world and nil
    end)
    world:snapshot()
    local line = newWorld():newLine({ points = { { 0, 0 }, { 3, 4 } } })
    return { mesh = world:newMesh(), line = line }
end
local kept = keepParts()
collect()
check.equal(countWorlds(), 2)
check.near(kept.line:getLength(), 5)
kept.mesh:build()
assert(kept.mesh:getCounts() > 0)
kept.mesh, kept.line = nil, nil
collect()
check.equal(countWorlds(), 0)

-- Beside a large Lua heap, worlds of a megabyte each must not wait for it to double.
local ballast, most = {}, 0
for i = 1, 50000 do
    ballast[i] = {}
end
for _ = 1, 300 do
    newWorld():newTrail({ maxPoints = 65536 })
    most = math.max(most, countWorlds())
end
assert(most < 100 and #ballast > 0, most .. " dead worlds were held at once")

-- A stopped collector stays stopped.
collectgarbage("stop")
newWorld():newTrail({ maxPoints = 65536 })
check.equal(collectgarbage("isrunning"), false)
