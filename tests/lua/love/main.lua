-- Draws what scene.json holds into the PNG that it is given.
local wakefx = require("wakefx")
local helper = require("wakefx.love")

-- A yellow image under a magenta setColor gives red, and half an alpha halves it.
local function checkOwnPicture()
    local world, pixels = wakefx.newWorld("2d"), love.image.newImageData(2, 2)
    pixels:mapPixel(function()
        return 1, 1, 0, 1
    end)
    local image = love.graphics.newImage(pixels)
    local line = world:newLine({ points = { 0, 8, 16, 8 }, width = 12, texture = image })
    line.color = { 1, 1, 1, 0.5 }
    local canvas = love.graphics.newCanvas(16, 16)
    love.graphics.push("all")
    love.graphics.setCanvas(canvas)
    love.graphics.setColor(1, 0, 1)
    helper.newRenderer(world):draw()
    love.graphics.pop()
    local r, g, b = canvas:newImageData():getPixel(8, 8)
    assert(math.abs(love.math.gammaToLinear(r) - 0.5) < 0.02 and g == 0 and b == 0)
    assert(helper.loadScene("scene.json"):getSettings().width == 320)
end

function love.load(arguments)
    checkOwnPicture()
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
    helper.newRenderer(world):draw()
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
