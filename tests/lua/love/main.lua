-- Draws what scene.json holds into the PNG that it is given.
local wakefx = require("wakefx")

function love.load(arguments)
    local world = wakefx.newWorld("2d")
    local function add(y, fields)
        fields.points = { { 20, y }, { 300, y } }
        world:newLine(fields)
    end
    add(30, { shape = "tube", width = 50 })
    add(90, { profile = "sine", width = 50, texture = "rope", textureMode = "tile" })
    add(150, { preset = "plume", widthScale = 0.4, noiseSeed = 300 })
    add(210, { width = 4 })
    add(205, { preset = "haze", widthScale = 0.5, layer = 1 })

    local canvas = love.graphics.newCanvas(320, 240)
    love.graphics.setCanvas(canvas)
    love.graphics.clear(0, 0, 0, 1)
    require("wakefx.love").newRenderer(world):draw()
    love.graphics.setCanvas()
    local file = assert(io.open(arguments[1], "wb"))
    assert(file:write(canvas:newImageData():encode("png"):getString()))
    assert(file:close())
    love.event.quit()
end

function love.errorhandler(message)
    print(message)
    os.exit(1)
end
