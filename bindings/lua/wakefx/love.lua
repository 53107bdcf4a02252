-- Draws a wakefx world in LÖVE 11.4 with wakefx.glsl. Vertices go across as blocks of memory.

local ffi = require("ffi")
local wakefx = require("wakefx")

local INDEX_BYTES, MATERIAL_TEXELS, TEXEL_BYTES = 4, 18, 16
local PROFILES = { flat = 0, sine = 1, neon = 2 }

-- LÖVE has no whole-number attributes, so the last two are scaled back in the shader.
local STREAMS = {
    {
        bytes = 24,
        { "VertexPosition", "float", 3 },
        { "VertexTexCoord", "float", 2 },
        { "VertexColor", "byte", 4 },
    },
    { bytes = 32, { "a_place", "float", 4 }, { "a_ends", "float", 4 } },
    {
        bytes = 16,
        { "a_history", "float", 2 },
        { "a_side", "byte", 4 },
        { "a_row_and_seed", "unorm16", 2 },
    },
}

local PRELUDE = [[
#pragma language glsl3
precision highp float;
#ifdef VERTEX
#define WAKE_VERTEX_SHADER
#endif
]]

local STAGES = [[
const vec4 EYE = vec4(0.0, 0.0, -1.0, 0.0);
varying vec4 v_uv, v_color, v_place, v_ends, v_noise, v_side, v_offset;
varying float v_row;

#ifdef VERTEX
attribute vec4 a_place, a_ends, a_side;
attribute vec2 a_history, a_row_and_seed;
uniform vec4 tint;

vec4 position(mat4 transform, vec4 point) {
    vec4 side = round(255.0 * a_side);
    vec2 row_and_seed = round(65535.0 * a_row_and_seed);
    WakeVaryings v = wake_vertex(WakeVertex(point.xyz, VertexTexCoord.xy, VertexColor * tint,
                                            a_place, a_ends, a_history,
                                            side - 256.0 * step(128.0, side), row_and_seed.y), EYE);
    v_uv = v.uv; v_color = v.color; v_place = v.place; v_ends = v.ends;
    v_noise = v.noise; v_side = v.side; v_offset = v.offset; v_row = row_and_seed.x;
    // LÖVE would clip a tube that is more than 10 pixels deep.
    vec4 clip = transform * point;
    return vec4(clip.xy, clamp(clip.z, -clip.w, clip.w), clip.w);
}
#else
uniform highp sampler2D materials, noise_map, picture;
uniform vec3 sun, ambient, sun_direction;
uniform vec4 settings; // core, intensity, additive, edge margin
uniform int profile;
uniform bool has_texture, premultiplied, has_material, has_atlas, refracts;

vec4 effect(vec4 unused, Image image, vec2 uv, vec2 pixel) {
    WakeVaryings v = WakeVaryings(v_uv, v_color, v_place, v_ends, v_noise, v_side, v_offset);
    WakeMaterial material;
    if (has_material || has_atlas)
        material = wake_read_material(materials, int(v_row + 0.5));
    vec4 rect = has_atlas ? material.texture_rect : vec4(0.0);
    vec4 sampled = has_texture ? wake_sample(image, v, rect) : vec4(1.0);
    WakeTexel texel = wake_straight_texel(sampled);
    if (premultiplied)
        texel = wake_premultiplied_texel(sampled);
#ifndef LOVE_GAMMA_CORRECT
    texel.light = wake_decode_srgb(texel.light);
#endif
    WakeDraw draw = WakeDraw(profile, settings.x, settings.y, settings.z, settings.w);
    WakeColor color = wake_stroke(v, draw, texel);
    if (has_material)
        color = wake_material(color, v, material,
                              WakeScene(EYE, normalize(sun_direction), wake_decode_srgb(sun),
                                        wake_decode_srgb(ambient), vec3(0.0), 0.0), noise_map);
    // Light that covers cannot be brighter than white here, or its soft edges would turn hard.
    if (color.additive <= 0.5 && profile != WAKE_PROFILE_NEON)
        color.light = min(color.light, 1.0);
#ifndef LOVE_GAMMA_CORRECT
    color.light = wake_encode_srgb(color.light);
#endif
    if (!refracts)
        return wake_blend(color);
    vec2 behind = (gl_FragCoord.xy + color.shift) / vec2(textureSize(picture, 0));
    return wake_refract(wake_blend(color), color, textureLod(picture, behind, 0.0).rgb);
}
#endif
]]

---@class wakefx.love.Stream
---@field drawable love.Mesh
---@field data love.ByteData

---@class wakefx.love.Renderer
---@field mesh wakefx.Mesh What `draw` builds. Add lines to it between `build` and `submit`.
---@field sun number[] The colour of the light on `lit` materials, as is `ambient`.
---@field ambient number[]
---@field sunDirection number[] Toward the sun; negative z is toward the viewer.
---@field private images table<any, love.Texture>
---@field private handles table<love.Texture, integer>
---@field private shader love.Shader
---@field private streams wakefx.love.Stream[]
---@field private indices love.ByteData
---@field private materials {data: love.ImageData, image: love.Image}
---@field private picture love.Canvas
local Renderer = {}
Renderer.__index = Renderer

---@param isNoise boolean
---@param pixels string RGBA8
---@param width integer
---@param height integer
---@return love.Image
local function newImage(isNoise, pixels, width, height)
    local data = love.image.newImageData(width, height, "rgba8", pixels)
    local image = love.graphics.newImage(data, { mipmaps = true, linear = isNoise })
    image:setFilter("linear")
    image:setMipmapFilter("linear")
    image:setWrap("repeat")
    return image
end

---Gives a LÖVE image a number, which `texture` takes as it does the image itself.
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
---@param name integer|string|love.Texture|love.ImageData
---@param isNoise boolean
---@return love.Texture
function Renderer:image(name, isNoise)
    if self.images[name] then
        return self.images[name]
    elseif type(name) == "number" then
        error(("texture %d did not come from this renderer's addTexture"):format(name), 0)
    elseif type(name) == "string" then
        local generate = isNoise and wakefx.getNoise or wakefx.getTexture
        self.images[name] = newImage(isNoise, generate(name))
    elseif not isNoise then
        return name
    elseif name:typeOf("ImageData") then
        local pixels, width, height = wakefx.makeNoise(name:getString(), name:getDimensions())
        self.images[name] = newImage(true, pixels, width, height)
    else
        error("noise: expected an ImageData, from love.image.newImageData", 0)
    end
    return self.images[name]
end

---@private
---@param count integer Vertices.
function Renderer:allocate(count)
    for i, format in ipairs(STREAMS) do
        local drawable = love.graphics.newMesh(format, count, "triangles", "stream")
        local data = love.data.newByteData(count * format.bytes)
        self.streams[i] = { drawable = drawable, data = data }
        for _, attribute in ipairs(i > 1 and format or {}) do
            self.streams[1].drawable:attachAttribute(attribute[1], drawable)
        end
    end
end

---@private
---@param rows lightuserdata
---@param count integer
function Renderer:uploadMaterials(rows, count)
    if not self.materials or self.materials.data:getHeight() < count then
        local data = love.image.newImageData(MATERIAL_TEXELS, 2 * count, "rgba32f")
        self.materials = { data = data, image = love.graphics.newImage(data) }
        self.materials.image:setFilter("nearest")
    end
    ffi.copy(self.materials.data:getFFIPointer(), rows, count * MATERIAL_TEXELS * TEXEL_BYTES)
    self.materials.image:replacePixels(self.materials.data)
    self.shader:send("materials", self.materials.image)
end

---@private
---@param vertexCount integer
---@param indexCount integer
function Renderer:upload(vertexCount, indexCount)
    if not self.streams[1] or self.streams[1].drawable:getVertexCount() < vertexCount then
        self:allocate(2 * vertexCount)
    end
    if not self.indices or self.indices:getSize() < indexCount * INDEX_BYTES then
        self.indices = love.data.newByteData(2 * indexCount * INDEX_BYTES)
    end
    local vertices, indices = self.mesh:getPointers()
    local detail, material, rows, rowCount = self.mesh:getShadingPointers()
    for i, source in ipairs({ vertices, detail, rowCount > 0 and material or nil }) do
        local stream = self.streams[i]
        ffi.copy(stream.data:getFFIPointer(), source, vertexCount * STREAMS[i].bytes)
        stream.drawable:setVertices(stream.data, 1, vertexCount)
    end
    if rowCount > 0 then
        self:uploadMaterials(rows, rowCount)
    end
    ffi.copy(self.indices:getFFIPointer(), indices, indexCount * INDEX_BYTES)
    self.streams[1].drawable:setVertexMap(self.indices, "uint32", indexCount)
end

---@private
---@return boolean copied The window itself cannot be read.
function Renderer:copyPicture()
    local canvas = love.graphics.getCanvas()
    if type(canvas) ~= "userdata" then
        return false
    end
    local width, height = canvas:getDimensions()
    local kept = self.picture
    if not kept or kept:getWidth() ~= width or kept:getHeight() ~= height then
        self.picture = love.graphics.newCanvas(width, height, { format = canvas:getFormat() })
    end
    love.graphics.push("all")
    love.graphics.reset()
    love.graphics.setCanvas(self.picture)
    love.graphics.setBlendMode("replace", "premultiplied")
    love.graphics.draw(canvas)
    love.graphics.pop()
    self.shader:send("picture", self.picture)
    return true
end

---@private
---@param draw wakefx.Draw
---@param margin number
function Renderer:issue(draw, margin)
    local shader, drawable = self.shader, self.streams[1].drawable
    local image = draw.texture and self:image(draw.texture, false)
    local wrapU, wrapV
    if image then
        wrapU, wrapV = image:getWrap()
        image:setWrap(draw.repeats and "repeat" or "clamp", "clamp")
    end
    if draw.noise then
        shader:send("noise_map", self:image(draw.noise, true))
    end
    local additive = draw.blend == "additive" and 1 or 0
    shader:send("settings", { draw.core, draw.intensity, additive, margin })
    shader:send("profile", PROFILES[draw.profile])
    shader:send("has_texture", image ~= nil)
    shader:send("premultiplied", draw.blend == "premultiplied")
    shader:send("has_material", draw.hasMaterial)
    shader:send("has_atlas", draw.hasAtlas)
    shader:send("refracts", draw.refracts and self:copyPicture())
    drawable:setTexture(image)
    drawable:setDrawRange(draw.firstIndex, draw.indexCount)
    love.graphics.draw(drawable)
    if image then
        image:setWrap(wrapU, wrapV)
    end
end

---@return number pixels That one unit covers under the current transform.
local function currentScale()
    local x, y = love.graphics.transformPoint(0, 0)
    local farX, farY = love.graphics.transformPoint(1, 0)
    return math.sqrt((farX - x) ^ 2 + (farY - y) ^ 2)
end

---Draws `self.mesh` as it was last built, with LÖVE's current transform and colour.
function Renderer:submit()
    local vertexCount, indexCount = self.mesh:getCounts()
    if indexCount == 0 then
        return
    end
    self:upload(vertexCount, indexCount)
    self.shader:send("tint", { love.graphics.getColor() })
    self.shader:send("sun", self.sun)
    self.shader:send("ambient", self.ambient)
    self.shader:send("sun_direction", self.sunDirection)
    love.graphics.push("all")
    love.graphics.setShader(self.shader)
    love.graphics.setBlendMode("alpha", "premultiplied")
    love.graphics.setMeshCullMode("none")
    for _, draw in ipairs(self.mesh:getDraws()) do
        self:issue(draw, math.min(currentScale(), 1))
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
        mesh = world:newMesh({ shading = true }),
        sun = { 0.8, 0.78, 0.74 },
        ambient = { 0.3, 0.32, 0.38 },
        sunDirection = { -2, -3, -4 },
        shader = love.graphics.newShader(PRELUDE .. wakefx.getShaderSource() .. STAGES),
        images = {},
        handles = {},
        streams = {},
    }, Renderer)
end

---Loads a scene file from the game's own files. Its textures become LÖVE images.
---@param path string
---@param scene? wakefx.Scene One that this function gave before, to load it again.
---@return wakefx.Scene
function helper.loadScene(path, scene)
    local loaded = {}
    scene = scene or wakefx.newScene(function(file, isNoise)
        local key = (isNoise and "noise " or "texture ") .. file
        local info = love.filesystem.getInfo(file) or {}
        if not loaded[key] or loaded[key].modtime ~= info.modtime then
            local picture = isNoise and love.image.newImageData(file)
                or love.graphics.newImage(file, { mipmaps = true })
            loaded[key] = { picture = picture, modtime = info.modtime }
        end
        return loaded[key].picture
    end)
    return scene:parse(assert(love.filesystem.read(path)), path)
end

return helper
