-- Feeding each effect and asking it questions, with snapshots and the script's own ray cast.
local check = require("check")
local wakefx = require("wakefx")

do -- Trails: cuts, paths, samples, origin shifts, retiring.
    local world = wakefx.newWorld("2d")
    local trail = world:newTrail({ lifetime = 10, width = 4 })
    for _, x in ipairs({ 0, 10, 1000, 1010 }) do
        if x == 1000 then
            trail:cut()
        end
        trail:move(x, 5)
        world:step(0.1)
    end
    check.near(trail:getLength(), 20)
    check.equal(#trail:getPaths(), 2)
    world:shift(0, -5)
    check.near(trail:pointAt(4).position, { 1006, 0, 0 }, 1e-3)
    check.equal(trail:nearest({ 3, 50 }).path, 2)
    assert(trail:touch({ 5, 4 }, 2.5) and not trail:touch({ 5, 4 }, 1.5))
    assert(trail:touch({ 5, 40 }, 0.1, { 5, -40 }))
    local least, most = trail:getBounds()
    assert(least[1] <= 0 and most[1] >= 1010 and most[2] >= 2)

    local copy = trail:clone()
    copy:addSample(-1, { 0, 0 })
    copy:addSample(0.4, { 30, 40 })
    check.near(copy:getLength(), 50)
    copy:setFrame({ origin = { 100, 0 } })
    check.near(copy:getPaths()[1][1], { 130, 40, 0 })
    copy:clear()
    check.equal(copy:nearest({ 0, 0 }), nil)
    trail:retire()
    world:step(11)
    check.equal(trail:isAlive(), false)
    check.near(world:getTime(), 11.4)
end

do -- A blade that passes through a target between two steps hits it.
    local world = wakefx.newWorld("3d")
    local blade = world:newBlade()
    blade:place({ origin = { -5, 0, 0 } })
    world:step(0.1)
    blade:move(5, -1, 0)
    blade:moveEnd({ 5, 1, 0 })
    world:step(0.1)
    assert(blade:sweep({ 0, 0.5, 0 }, 0.01, 0.1) and not blade:sweep({ 0, 3, 0 }, 0.01, 0.1))
    assert(blade:sweep({ 0, 3, 0 }, 0.01, { 0, 0.5, 0 }, 0.1))
end

do -- Beams report the very collider that they hit.
    local world = wakefx.newWorld("2d")
    local ball = world:newCollider({ shape = "sphere", position = { 100, 0 }, radius = 10 })
    local beam = world:newBeam({ from = { 0, 0 }, to = { 200, 0 } })
    world:step(0)
    local hit = beam:getHits()[1]
    assert(rawequal(hit.collider, ball))
    check.near(hit.point, { 90, 0, 0 })
    check.near(hit.normal, { -1, 0, 0 })
    ball:destroy()

    world:setRayCast(function(ray)
        assert(ray.effect == beam)
        return { distance = (50 - ray.origin[1]) / ray.direction[1], normal = { -1, 0 }, tag = 7 }
    end)
    coroutine.wrap(function()
        world:step(0.1)
    end)()
    check.near({ beam:getHits()[1].distance, beam:getHits()[1].tag }, { 50, 7 })

    world:setRayCast(function()
        error("no physics")
    end)
    check.fails("no physics", world.step, world, 0.1)
    world:setRayCast(function()
        beam:move(1, 2)
    end)
    check.fails("must not use the world", world.step, world, 0.1)
    world:setRayCast(function()
        return true
    end)
    check.fails("distance and a normal", world.step, world, 0.1)
    world:setRayCast(nil)
    world:step(0.1)
    check.near(beam:getLength(), 200)
    check.fails("ghosts", beam.getGhosts, beam)
end

do -- A hanging rope bears its load; nodes count from 1.
    local world = wakefx.newWorld("3d")
    local rope = world:newRope({ to = { 0, -2, 0 }, segments = 8, mass = 0.01, endMass = 10 })
    for _ = 1, 120 do
        world:step(1 / 60)
    end
    check.near(rope:getTension(), 98.1, 5)
    assert(rope:getNode(1).pinned and not rope:getNode(9).pinned)
    rope:push(-1, 10, 0, 0)
    check.near(rope:getNode(-1).velocity[1], 1, 0.01)
    rope:pin(5, { 0.5, -0.5, 0 })
    rope:sever(2)
    world:step(0.05)
    check.near(rope:getNode(5).position, { 0.5, -0.5, 0 }, 1e-3)
    check.equal(#rope:getPaths(), 2)
    rope:release(5)
    check.equal(rope:getNode(5).pinned, false)
    check.fails("1 to 9", rope.getNode, rope, 0)
end

do -- Ghosts come as records, evenly spaced.
    local world = wakefx.newWorld("2d")
    local ghosts = world:newGhosts({ interval = 0.1, lifetime = 1, payload = 3, emitting = true })
    for frame = 0, 5 do
        ghosts:move(7 * frame, 0)
        world:step(frame > 0 and 0.07 or 0)
    end
    check.equal(#ghosts:getGhosts(), 4)
    for i, ghost in ipairs(ghosts:getGhosts()) do
        check.near({ ghost.position[1], ghost.age }, { 10 * i - 10, 0.45 - i / 10 })
        check.equal(ghost.payload, 3)
    end
end

do -- A restored world replays to the same hash, and its effects come back.
    local world = wakefx.newWorld("2d")
    local rope, bolt = world:newRope({ to = { 100, 0 } }), world:newLightning({ to = { 0, 90 } })
    local function play()
        rope:move(5, 5)
        world:step(0.05)
        bolt:destroy()
        return world:getHash()
    end
    check.equal(#bolt:getPaths()[1], 33)
    local snapshot, before = world:snapshot(), world:getHash()
    local after = play()
    assert(after ~= before)
    world:restore(snapshot)
    check.equal(play(), after)
    check.equal(world:snapshot(snapshot), snapshot)
end

do -- Particles are born on their source, and a ramp of eight keys comes back whole.
    local world = wakefx.newWorld("2d")
    local sparks = world:newParticles({ source = "path", burst = 5, lifetime = 2 })
    sparks:setSource(world:newBeam({ from = { 0, 40 }, to = { 100, 40 } }))
    world:step(0.5)
    check.equal(sparks:getCount(), 5)
    check.equal(sparks:getParticles()[5].position[2], 40)
    local ramp = {}
    for key = 1, 8 do
        ramp[key] = { key / 8, 1, 0.5, 0 }
    end
    sparks.ramp = ramp
    for i, expected in ipairs({ 1, 1, 0.5, 0, 1, 1 }) do
        check.equal(sparks.ramp[8][i], expected)
    end
end
