-- Scene files, prefabs, clocks, and the rest that a game needs.
local check = require("check")
local wakefx = require("wakefx")

local function file(width)
    return ([=[{"wakefx": 1,
      "presets": {"wide": {"width": 33}},
      "prefabs": {"rod": {"parameters": {"power": 1, "team": [1, 0, 0]}, "entities": [
        {"name": "core", "line": {"points": [[0, 0], [10, 0]], "width": %d, "texture": "rod.png",
          "widthScale": {"parameter": "power"}, "color": {"parameter": "team"}}},
        {"name": "tip", "position": [10, 0], "trail": {"lifetime": 9}}]}},
      "entities": [{"name": "dot", "motion": {"keys": [[0, 0, 0], [2, 200, 0]]},
        "trail": {"lifetime": 9}}]}]=]):format(width)
end

do -- Spawning, parameters and reloading.
    local world, picture = wakefx.newWorld("2d"), { name = "rod" }
    local scene = wakefx.newScene(function(path)
        check.equal(path, "art/rod.png")
        return picture, 16
    end):parse(file(4), "art/fx.json")
    local prefab = scene:getPrefab(world, "rod")
    check.equal(scene:getPrefab(world, "rod"), prefab)
    local own, builtIn = scene:getPrefabs()[1], scene:getPrefabs()[2]
    check.equal(own.name, "rod")
    check.equal(prefab:getName(), "rod")
    assert(not own.builtIn and builtIn.builtIn and #builtIn.description > 0)
    check.near(prefab:getParameters().team, { 1, 0, 0 })

    local rod = world:spawn(prefab, { origin = { 5, 5 }, angle = math.pi / 2 }, { power = 3 })
    local other = world:spawn(prefab)
    rod.team = { 0, 1, 0 }
    world:step(0.25)
    check.near(rod:find("core"):getPaths()[1][2], { 5, 15, 0 })
    check.near(rod:find("core").color, { 0, 1, 0 })
    check.equal(rod:find("core").texture, picture)
    check.equal(rod:find("nothing"), nil)
    check.near({ rod.power, other.power, rod:getTime() }, { 3, 1, 0.25 })
    rod:place({ origin = { 5, 25 }, angle = math.pi / 2 })
    world:step(0.25)
    check.near(rod:find("tip", "trail"):getLength(), 20)

    check.fails("did you mean", world.spawn, world, prefab, nil, { pwer = 1 })
    check.fails("from this world", world.spawn, wakefx.newWorld("2d"), prefab)
    check.equal(world:getCount("instance"), 2)
    check.fails("fx.json:", scene.parse, scene, file(8):sub(1, 200), "art/fx.json")
    scene:parse(file(8), "art/fx.json"):reload(world)
    check.near(rod:find("core"):pointAt(1).width, 24)
    check.near(rod:find("tip"):getLength(), 20)

    local trail = world:newTrail()
    scene:applyPreset(trail, "wide")
    check.equal(trail.widthHead, 33)
    rod:destroy()
    check.equal(world:getCount("line"), 1)
end

do -- A loader's failure is the scene's message.
    local world = wakefx.newWorld("2d")
    local function refuses(text, loader)
        local scene = wakefx.newScene(loader):parse(file(4))
        check.fails(text, scene.getPrefab, scene, world, "rod")
    end
    refuses("not today", function()
        return nil, "not today"
    end)
    refuses("must not use the world", function()
        world:step(1)
    end)
    check.equal(world:getCount("prefab"), 0)
end

do -- A player stays until it is destroyed.
    local world = wakefx.newWorld("2d")
    local scene = wakefx.newScene():parse(file(4))
    scene:newPlayer(wakefx.newWorld("2d"))
    local player = scene:newPlayer(world)
    collectgarbage()
    player:advance(1)
    check.near(player:find("dot", "trail"):getLength(), 100)
    check.equal(player:find("dot", "trail", 1), player:find("dot", "trail"))
    check.equal(player:find("dot", "trail", 2), nil)
    check.equal(#player:getView(640, 360).matrix, 16)
    check.fails("back", player.advance, player, 0.5)
    player:destroy()
    check.equal(world:getCount("trail"), 0)
    check.fails("destroyed", player.restart, player)
end

do -- A frozen clock ages nothing.
    local world = wakefx.newWorld("2d")
    local clock = world:newClock({ scale = 0.5 })
    local held, free = world:newTrail({ lifetime = 1, clock = clock }), world:newTrail()
    for frame = 0, 10 do
        held:move(frame, 0)
        free:move(frame, 0)
        world:step(0.02)
    end
    clock.scale = 0
    world:step(5)
    check.near({ held:getLength(), free:getLength(), clock:getTime() }, { 10, 0, 0.11 })
    check.equal(held.clock, clock)
    held.clock = nil
    world:step(5)
    check.near(held:getLength(), 0)
end

do -- Leaving a frame in place, and motion vectors.
    local world = wakefx.newWorld("2d")
    local line, mesh = world:newLine({ points = { 0, 0, 4, 0 } }), world:newMesh({
        previousPositions = true,
    })
    line:setFrame({ origin = { 100, 0 } })
    world:step(0.1)
    line:changeFrame(nil)
    check.near(line:getPaths()[1][2], { 104, 0, 0 })
    world:step(0.1)
    line:move(0, 7)
    world:step(0.1)
    mesh:build()
    local arrays = mesh:getArrays()
    check.near(arrays.positions[2] - arrays.previousPositions[2], 7)
end

do -- A rope holds a body, and is saved node by node.
    local world = wakefx.newWorld("3d")
    local rope = world:newRope({ to = { 0, -2, 0 }, segments = 4 })
    world:step(0.1)
    local anchor, reach = rope:getTether()
    check.near({ anchor[2], reach }, { 0, 2 })
    check.near(rope:pull({ 0, -2, 0 }, { 0, -0.0981, 0 }, 80, 0.01), { 0, 784.8, 0 }, 1)
    rope:setNode(3, { position = { 0.1, -1, 0 }, severed = true })
    check.near(rope:getNode(3).position, { 0.1, -1, 0 })
    check.equal(#rope:getPaths(), 2)
end

do -- What LÖVE's users type.
    local world = wakefx.newWorld("2d")
    local image = {
        getWidth = function()
            return 48
        end,
    }
    local line = world:newLine({ points = { 0, 0, 30, 40 }, color = { 1, 0, 0, 0.5 } })
    line.texture = image
    check.near({ line:getLength(), line.textureWidth }, { 50, 48 })
    local mesh = world:newMesh()
    mesh:build()
    check.near(mesh:getArrays().colors[4], 0.5, 0.01)
    check.equal(mesh:getDraws()[1].texture, image)
    local style = world:newStyle({ color = { 1, 1, 1, 0.5 } })
    check.near({ style.alphaHead, style.alphaTail }, { 0.5, 0 })
    check.fails("2 numbers for each point", world.newLine, world, { points = { 0, 0, 1 } })
    check.fails("alpha from 0 to 1", line.set, line, { color = { 1, 1, 1, 255 } })
    check.equal(wakefx.newPath({ texture = image }).texture, image)
end
