-- newPath, push, expire and ribbon.
local check = require("check")
local wakefx = require("wakefx")

---x = 0, 10 ... 40 at a quarter of a second each.
local function straightPath(start, fields)
    local path = wakefx.newPath(fields or { lifetime = 1, widthHead = 2, widthTail = 0 })
    for i = 0, 4 do
        wakefx.push(path, 10 * i, 0, 0, start + i / 4)
    end
    return path
end

local function widthAt(ribbon, x)
    for i = 1, #ribbon.positions, 3 do
        if math.abs(ribbon.positions[i] - x) < 1e-3 then
            return 2 * math.abs(ribbon.positions[i + 1])
        end
    end
end

-- The tail is clipped between points and the taper goes by age, on any clock.
for _, start in ipairs({ 0, -50, 1.7e9 }) do
    local options = { now = start + 1.01, cameraPosition = { 20, 0, 100 } }
    local ribbon = wakefx.ribbon(straightPath(start), options)
    check.near(check.range(ribbon.positions, 1, 3), { 0.4, 40 }, 1e-3)
    check.near(widthAt(ribbon, 20), 2 * 0.49, 1e-3)
    check.near(widthAt(ribbon, 40), 2 * 0.99, 1e-3)
end

do -- The arrays agree with each other, and indices count from 1.
    local ribbon = wakefx.ribbon(straightPath(0), { now = 1, cameraPosition = { 20, 0, 1e4 } })
    local count = #ribbon.positions / 3
    check.near({ #ribbon.normals / 3, #ribbon.uvs / 2, #ribbon.colors / 4 },
        { count, count, count })
    check.equal(#ribbon.indices % 3, 0)
    check.near(check.range(ribbon.indices, 1, 1), { 1, count })
    check.near(check.range(ribbon.normals, 3, 3), { 1, 1 }, 1e-3)
    check.near(check.range(ribbon.uvs, 1, 2), { 0, 1 })
    check.near(check.range(ribbon.uvs, 2, 2), { 0, 1 })
    check.near(check.range(ribbon.colors, 4, 4), { 0, 1 })
end

do -- The ribbon turns to the camera, wherever that is.
    local path = straightPath(0)
    local ribbon = wakefx.ribbon(path, { cameraPosition = { x = 40, y = 50, z = 0 } })
    check.near(check.range(ribbon.positions, 2, 3), { 0, 0 })
    check.near(check.range(ribbon.positions, 3, 3), { -1, 1 })
    check.near(widthAt(path:ribbon(), 40), 2)
    for _, eye in ipairs({ { 40, 0, 0 }, { 100, 0, 0 }, { 1e8, 1e8, 1e8 } }) do
        for _, number in ipairs(wakefx.ribbon(path, { cameraPosition = eye }).positions) do
            assert(math.abs(number) <= 41)
        end
    end
end

do -- Looking changes nothing; expiring is for good.
    local path = straightPath(0)
    check.equal(#wakefx.ribbon(path, { now = 9 }).indices, 0)
    check.near(check.range(wakefx.ribbon(path, { now = 1.5 }).positions, 1, 3), { 20, 40 }, 1e-3)
    wakefx.expire(path, 1.75)
    check.near(check.range(wakefx.ribbon(path, { now = 1 }).positions, 1, 3), { 30, 40 }, 1e-3)
    wakefx.push(path, 70, 0, 0, 1.75)
    check.near(check.range(wakefx.ribbon(path).positions, 1, 3), { 30, 70 }, 1e-3)
    check.near(widthAt(wakefx.ribbon(path), 40), 2 * 0.25, 1e-3)
    wakefx.expire(path, 100)
    check.equal(#wakefx.ribbon(path).positions, 0)
end

do -- A path outlasts a pause of a week, and its fields are live.
    local path = straightPath(0)
    for i = 0, 4 do
        path:push(100 + i, 0, 0, 604800 + i / 2)
    end
    path.width = 6
    check.equal(path.widthTail, 6)
    check.near(check.range(path:ribbon().positions, 1, 3), { 102, 104 }, 1e-3)
    check.near(widthAt(path:ribbon(), 103), 6)
end

do -- Cutting and clearing.
    local path = straightPath(0, { lifetime = 9, width = 2 })
    local joined = #path:ribbon().indices
    path:cut()
    path:push(1000, 0, 0, 2)
    check.equal(#path:ribbon({ eye = { 0, 0, 9 } }).indices, joined)
    path:clear()
    path:push(5, 0, 0, -20)
    path:push(6, 0, 0, -19)
    check.near(check.range(path:ribbon().positions, 1, 3), { 5, 6 })
end

do -- An empty path, and one of a single point, give empty arrays.
    local path = wakefx.newPath()
    wakefx.expire(path, 3)
    check.equal(#wakefx.ribbon(path, { now = 3, cameraPosition = { 0, 0, 5 } }).normals, 0)
    wakefx.push(path, 1, 2, 3, 3)
    check.equal(#wakefx.ribbon(path, { now = 3 }).indices, 0)
    check.equal(wakefx.newPath({ space = "2d" }).minDistance, 1)
end

do -- Mistakes are named, and lose nothing.
    local path = straightPath(0)
    check.fails("before the newest point", wakefx.push, path, 0, 0, 0, 0.5)
    check.fails("coordinate", wakefx.push, path, 0 / 0, 0, 0, 9000)
    check.fails("finite", wakefx.push, path, 0, 0, 0, math.huge)
    check.fails("number expected", wakefx.push, path, 0, 0, 0)
    check.fails("cameraPosition", wakefx.ribbon, path, { camerPosition = { 0, 0, 1 } })
    check.fails("cameraPosition", wakefx.ribbon, path, { cameraPosition = { 0 / 0, 0, 1 } })
    check.fails("lifetime", wakefx.newPath, { lifetme = 1 })
    check.fails("wakefx.Path", wakefx.expire, {}, 1)
    check.near(check.range(wakefx.ribbon(path).positions, 1, 3), { 0, 40 }, 1e-3)
end
