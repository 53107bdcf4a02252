-- Fields as table members, presets and shared styles.
local check = require("check")
local wakefx = require("wakefx")

local KINDS = { "trail", "blade", "line", "beam", "lightning", "rope", "ghosts", "collider" }

local function create(world, kind, fields)
    return world["new" .. kind:gsub("^.", string.upper)](world, fields)
end

local function text(value)
    if type(value) ~= "table" then
        return tostring(value)
    end
    local parts = {}
    for i, item in ipairs(value) do
        parts[i] = text(item)
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

-- Every field of every kind reads, takes back what it gave, and is hidden by no method.
for _, space in ipairs({ "2d", "3d" }) do
    local world = wakefx.newWorld(space)
    for _, kind in ipairs(KINDS) do
        for _, field in ipairs(wakefx.getFields(kind)) do
            local thing = create(world, kind)
            local value = thing[field.name]
            assert(type(value) ~= "function", field.name)
            thing[field.name] = value
            check.equal(field.name .. text(thing[field.name]), field.name .. text(value))
            check.equal(thing.kind, kind)
        end
    end
    for _, preset in ipairs(wakefx.getPresets()) do
        local kind = preset.kind == "style" and "trail" or preset.kind
        assert(create(world, kind, { preset = preset.name }):isAlive())
    end
end

local world = wakefx.newWorld("3d")

do -- Later wins: preset, shorthand, specific field.
    local trail = world:newTrail({ widthTail = 0, width = 2, preset = "neon" })
    check.near({ trail.widthHead, trail.widthTail, trail.intensity }, { 2, 0, 5 })
    check.equal(trail.profile, "neon")
end

do -- Each sort of value.
    local trail = world:newTrail({ colorHead = { r = 1, g = 0.5, b = 0 }, lifetime = "infinite" })
    check.near(trail.colorTail, { 1, 0.5, 0 })
    trail.colorTail = { 0, 0, 1 }
    check.near(trail.colorTail, { 0, 0, 1 })
    trail.colorTail = {}
    check.near(trail.colorTail, { 1, 0.5, 0 })
    check.equal(trail.lifetime, "infinite")
    trail:set({ emitting = false, dash = true, drift = { x = 1, y = 2 }, texture = "fire" })
    check.equal(trail.emitting, false)
    check.near(trail.dash, { 0.08, 0.06 })
    check.near(trail.drift, { 1, 2, 0 })
    check.equal(trail.texture, "fire")
    trail.gradient = { { 0, 1, 0, 0 }, { 1, 0, 0, 1, 0.5 } }
    check.near(trail.gradient[1], { 0, 1, 0, 0, 1 })
    check.near(trail.gradient[2], { 1, 0, 0, 1, 0.5 })
    trail.gradient = nil
    check.equal(#trail.gradient, 0)
end

do -- An edit to a shared style restyles what is already there.
    local style = world:newStyle({ width = 2 }, "line")
    local low = world:newLine({ style = style, points = { { 0, 0 }, { 10, 0 } } })
    world:newLine({ style = style, points = { { 0, 20 }, { 10, 20 } }, widths = { 1, 2 } })
    local mesh = world:newMesh()
    style.width = 4
    mesh:build()
    check.near(check.range(mesh:getArrays().positions, 2, 3), { -2, 24 })
    check.equal(low.widthHead, 4)
    check.equal(low.style, style)
    check.fails("this world", function()
        wakefx.newWorld("3d"):newTrail({ style = style })
    end)
end

do -- Mistakes name the field and the script's line, and leave nothing behind.
    local count = world:getCount("trail")
    check.fails("widthHead", world.newTrail, world, { widthHaed = 1 })
    check.fails("lifetime", world.newTrail, world, { lifetime = -1 })
    check.fails("additive", world.newTrail, world, { blend = "add" })
    check.fails("neon", world.newTrail, world, { preset = "noen" })
    check.fails("by name", world.newTrail, world, { 1, 2 })
    check.fails("drift", world.newTrail, world, { drift = { vx = 1 } })
    check.fails("drift", world.newTrail, world, { drift = { 1, "2" } })
    check.fails("widthCurve", world.newTrail, world, { widthCurve = { { 0 } } })
    check.fails("widths", world.newLine, world, { points = { { 0, 0 } }, widths = { 1, 2 } })
    check.fails("test_fields.lua:", function()
        world:newTrail({ width = print })
    end)
    check.equal(world:getCount("trail"), count)

    local trail = world:newTrail({ lifetime = 2 })
    check.fails("lifetime", function()
        trail.lifetime = 0 / 0
    end)
    check.fails("lifetime", trail.set, trail, { width = 7, lifetim = 1 })
    assert(trail.lifetime == 2 and trail.widthHead ~= 7)
    check.fails("'getLength'", function()
        trail:getLenght()
    end)
    check.fails("not read", function()
        return world:newLine().points
    end)
    trail:destroy()
    check.equal(trail:isAlive(), false)
    assert(not pcall(trail.move, trail, 0, 0))
end
