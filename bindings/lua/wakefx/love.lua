-- Draws a wakefx world in LÖVE 11.4. Vertices go across as one block of memory.

local ffi = require("ffi")
local wakefx = require("wakefx")

local VERTEX_BYTES, INDEX_BYTES = 24, 4
local VERTEX_FORMAT = {
    { "VertexPosition", "float", 3 },
    { "VertexTexCoord", "float", 2 },
    { "VertexColor", "byte", 4 },
}

-- The profile is baked in pure red. Its green is then the part that has turned white, and the rest
-- takes the vertex's colour, so one texture serves every colour.
local SHADER = [[
uniform Image profile;
uniform float gain;
uniform bool straight;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    vec4 baked = Texel(profile, uv), texel = Texel(image, uv);
    vec3 tint = color.rgb * texel.rgb;
    vec3 light = tint * (baked.r - baked.g) + max(tint.r, max(tint.g, tint.b)) * baked.g;
    float cover = color.a * baked.a;
    return vec4(light * gain * cover * (straight ? texel.a : 1.0), cover * texel.a);
}
]]

---@class wakefx.love.Renderer
---@field mesh wakefx.Mesh What `draw` builds. Add lines to it between `build` and `submit`.
---@field private images table<integer|string, love.Texture>
---@field private handles table<love.Texture, integer>
---@field private profiles table<string, love.Image>
---@field private shader love.Shader
---@field private vertices love.ByteData
---@field private indices love.ByteData
---@field private drawable love.Mesh
local Renderer = {}
Renderer.__index = Renderer

---@param pixels string RGBA8
---@param width integer
---@param height integer
---@return love.Image
local function newImage(pixels, width, height)
    return love.graphics.newImage(love.image.newImageData(width, height, "rgba8", pixels))
end

---Gives a LÖVE image the number that a style's `texture` field takes.
---@param image love.Texture
---@return integer
function Renderer:addTexture(image)
    if not self.handles[image] then
        self.images[#self.images + 1] = image
        self.handles[image] = #self.images
    end
    return self.handles[image]
end

---@private
---@param texture integer|string
---@return love.Texture
function Renderer:image(texture)
    if not self.images[texture] then
        if type(texture) == "number" then
            error(("texture %d did not come from this renderer's addTexture"):format(texture), 0)
        end
        self.images[texture] = newImage(wakefx.getTexture(texture))
    end
    return self.images[texture]
end

---@private
---@param draw wakefx.Draw
---@return love.Image
function Renderer:profile(draw)
    -- Rounding bounds the number of textures that an animated core can make.
    local core = draw.profile == "neon" and math.ceil(draw.core) or 1
    local key = draw.profile .. core
    if not self.profiles[key] then
        local style = wakefx.newWorld("2d"):newStyle({
            profile = draw.profile,
            core = core,
            alpha = 1,
            color = { 1, 0, 0 },
        })
        self.profiles[key] = newImage(style:bake(64, 64), 64, 64)
    end
    return self.profiles[key]
end

---@private
---@param vertexCount integer
---@param indexCount integer
function Renderer:upload(vertexCount, indexCount)
    if not self.drawable or self.drawable:getVertexCount() < vertexCount then
        self.drawable = love.graphics.newMesh(VERTEX_FORMAT, 2 * vertexCount, "triangles", "stream")
        self.vertices = love.data.newByteData(2 * vertexCount * VERTEX_BYTES)
    end
    if not self.indices or self.indices:getSize() < indexCount * INDEX_BYTES then
        self.indices = love.data.newByteData(2 * indexCount * INDEX_BYTES)
    end
    local vertices, indices = self.mesh:getPointers()
    ffi.copy(self.vertices:getFFIPointer(), vertices, vertexCount * VERTEX_BYTES)
    ffi.copy(self.indices:getFFIPointer(), indices, indexCount * INDEX_BYTES)
    self.drawable:setVertices(self.vertices, 1, vertexCount)
    self.drawable:setVertexMap(self.indices, "uint32", indexCount)
end

---@private
---@param draw wakefx.Draw
function Renderer:issue(draw)
    local image = draw.texture and self:image(draw.texture)
    local wrapU, wrapV
    if image then
        wrapU, wrapV = image:getWrap()
        image:setWrap(draw.repeats and "repeat" or "clamp", "clamp")
    end
    self.shader:send("profile", self:profile(draw))
    -- Intensity scales light, and LÖVE blends sRGB values unless it is gamma-correct.
    self.shader:send("gain", draw.intensity ^ (love.graphics.isGammaCorrect() and 1 or 1 / 2.2))
    self.shader:send("straight", draw.blend ~= "premultiplied")
    love.graphics.setBlendMode(draw.blend == "additive" and "add" or "alpha", "premultiplied")
    self.drawable:setTexture(image)
    self.drawable:setDrawRange(draw.firstIndex, draw.indexCount)
    love.graphics.draw(self.drawable)
    if image then
        image:setWrap(wrapU, wrapV)
    end
end

---Draws `self.mesh` as it was last built, under LÖVE's current transform.
function Renderer:submit()
    local vertexCount, indexCount = self.mesh:getCounts()
    if indexCount == 0 then
        return
    end
    self:upload(vertexCount, indexCount)
    love.graphics.push("all")
    love.graphics.setShader(self.shader)
    love.graphics.setColor(1, 1, 1, 1)
    love.graphics.setMeshCullMode("none")
    for _, draw in ipairs(self.mesh:getDraws()) do
        self:issue(draw)
    end
    love.graphics.pop()
end

---Builds the world and draws it.
---@param view? wakefx.View For culling or layers. It does not move the picture.
function Renderer:draw(view)
    self.mesh:build(view)
    self:submit()
end

local helper = {}

---@param world wakefx.World
---@return wakefx.love.Renderer
function helper.newRenderer(world)
    return setmetatable({
        mesh = world:newMesh(),
        shader = love.graphics.newShader(SHADER),
        images = {},
        handles = {},
        profiles = {},
    }, Renderer)
end

return helper
