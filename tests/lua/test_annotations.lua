-- The LuaLS annotations name every function that the module has, and no other.
local wakefx = require("wakefx")

local annotations = ""
for _, name in ipairs({ "wakefx", "scene" }) do
    local file = assert(io.open("../../bindings/lua/meta/" .. name .. ".lua"))
    annotations = annotations .. file:read("*a")
    file:close()
end

local world = wakefx.newWorld("2d")
local values = { wakefx = wakefx, World = world, Mesh = world:newMesh(), Path = wakefx.newPath() }
values.Scene = wakefx.newScene()
values.Player = values.Scene:newPlayer(world)
local trail, annotated = world:newTrail(), {}
for class, name in annotations:gmatch("\nfunction (%w+)[.:](%w+)%(") do
    assert(type((values[class] or trail)[name]) == "function", class .. " has no " .. name)
    annotated[(values[class] and class or "Thing") .. name] = true
end

values.Thing = trail
for class, value in pairs(values) do
    local methods = class == "wakefx" and value or debug.getmetatable(value).methods
    for name, method in pairs(methods) do
        assert(type(method) ~= "function" or annotated[class .. name], name .. " is not annotated")
    end
end
