-- Translates shaders/wakefx.glsl into another shading language, keeping its names and comments.
-- Usage: lua5.4 scripts/translate_shader.lua hlsl|metal|wgsl <shaders/wakefx.glsl
--
-- It works on words, so the source must keep to what all four languages spell alike: braces on
-- every branch, no ?:, no writing to a parameter or a swizzle, no mixing of scalars and vectors in
-- clamp, min, max or step, and no texture function but textureLod, texelFetch and textureSize.

---@class Language
---@field words table<string, string>
---@field texture string A texture parameter, with %s for its name.
---@field sampler string
---@field prelude string
---@field rewrite fun(code: string): string What is left once the words are replaced.

local C_VECTORS = { vec2 = "float2", vec3 = "float3", vec4 = "float4", ivec2 = "int2" }

---@param words table<string, string>
---@return table<string, string>
local function withCVectors(words)
    return setmetatable(words, { __index = C_VECTORS })
end

---@param arguments string With their brackets.
---@return boolean
local function isOneArgument(arguments)
    return not arguments:sub(2, -2):gsub("%b()", ""):find(",")
end

-- HLSL makes a vector of one value by a cast.
---@param code string
---@return string
local function castSplats(code)
    return (code:gsub("([%w_]*)(%b())", function(name, arguments)
        local inner = "(" .. castSplats(arguments:sub(2, -2)) .. ")"
        local isSplat = name:match("^float%d$") and isOneArgument(arguments)
        return isSplat and ("((%s)%s)"):format(name, inner) or name .. inner
    end))
end

local WGSL_TYPES = { f32 = true, i32 = true, bool = true, vec2f = true, vec3f = true, vec4f = true }

---@param name string
---@return boolean
local function isWgslType(name)
    return WGSL_TYPES[name] or name:match("^Wake%u") ~= nil
end

-- Turns each `type name` into `name: type`, after a keyword.
---@param code string
---@param keyword string
---@return string
local function declareWgsl(code, keyword)
    code = code:gsub("([%w_]+) ([%w_]+)%[(%d+)%];", keyword .. "%2: array<%1, %3>;")
    return (code:gsub("%f[%w_]([%w_]+) +([%a_][%w_]*)", function(kind, name)
        return isWgslType(kind) and ("%s%s: %s"):format(keyword, name, kind) or nil
    end))
end

---@param code string
---@return string
local function rewriteWgsl(code)
    code = code:gsub("\nconst ([%w_]+) ([%w_]+)", "\nconst %2: %1")
    code = code:gsub("\n(struct [%w_]+ )(%b{});", function(head, members)
        return "\n" .. head .. declareWgsl(members, ""):gsub(";", ",")
    end)
    return (code:gsub("\n([%w_]+) (w%a*_[%w_]+)(%b()) (%b{})", function(kind, name, list, body)
        local parameters = declareWgsl(list, "")
        return ("\nfn %s%s -> %s %s"):format(name, parameters, kind, declareWgsl(body, "var "))
    end))
end

---@type table<string, Language>
local LANGUAGES = {
    hlsl = {
        words = withCVectors({
            mix = "lerp", fract = "frac", inversesqrt = "rsqrt", dFdx = "ddx", dFdy = "ddy",
            const = "static const",
        }),
        texture = "Texture2D %s",
        sampler = "SamplerState %s",
        prelude = [[
int2 wk_texture_size(Texture2D image, int mip) {
    uint width, height, mips;
    image.GetDimensions(mip, width, height, mips);
    return int2(width, height);
}

float4 wk_texel_fetch(Texture2D image, int2 texel, int mip) {
    return image.Load(int3(texel, mip));
}

float4 wk_texture_lod(Texture2D image, SamplerState image_sampler, float2 uv, float lod) {
    return image.SampleLevel(image_sampler, uv, lod);
}
]],
        rewrite = castSplats,
    },
    metal = {
        words = withCVectors({
            inversesqrt = "rsqrt", dFdx = "dfdx", dFdy = "dfdy", const = "constant",
        }),
        texture = "texture2d<float> %s",
        sampler = "sampler %s",
        prelude = [[
#include <metal_stdlib>
using namespace metal;

inline int2 wk_texture_size(texture2d<float> image, int mip) {
    return int2(image.get_width(uint(mip)), image.get_height(uint(mip)));
}

inline float4 wk_texel_fetch(texture2d<float> image, int2 texel, int mip) {
    return image.read(uint2(texel), uint(mip));
}

inline float4 wk_texture_lod(texture2d<float> image, sampler state, float2 uv, float lod) {
    return image.sample(state, uv, level(lod));
}
]],
        rewrite = function(code)
            return (code:gsub("\n([%w_]+ w%a*_[%w_]+%()", "\ninline %1"))
        end,
    },
    wgsl = {
        words = {
            float = "f32", int = "i32", vec2 = "vec2f", vec3 = "vec3f", vec4 = "vec4f",
            ivec2 = "vec2i", inversesqrt = "inverseSqrt", dFdx = "dpdx", dFdy = "dpdy",
        },
        texture = "%s: texture_2d<f32>",
        sampler = "%s: sampler",
        prelude = [[
fn wk_texture_size(image: texture_2d<f32>, mip: i32) -> vec2i {
    return vec2i(textureDimensions(image, mip));
}

fn wk_texel_fetch(image: texture_2d<f32>, texel: vec2i, mip: i32) -> vec4f {
    return textureLoad(image, texel, mip);
}

fn wk_texture_lod(image: texture_2d<f32>, image_sampler: sampler, uv: vec2f, lod: f32) -> vec4f {
    return textureSampleLevel(image, image_sampler, uv, lod);
}
]],
        rewrite = rewriteWgsl,
    },
}

local TEXTURE_FUNCTIONS = {
    textureSize = "wk_texture_size", texelFetch = "wk_texel_fetch",
    textureLod = "wk_texture_lod",
}

-- These languages keep a texture and its sampler apart. A texture that is only fetched needs none.
---@param code string
---@param language Language
---@return string
local function splitSamplers(code, language)
    return (code:gsub("(w%a*_[%w_]+%b() )(%b{})", function(head, body)
        local name = head:match("sampler2D ([%w_]+)")
        if not name then
            return nil
        end
        local passed = 0
        body = body:gsub("([%w_]+)%(" .. name .. ",", function(callee)
            if callee == "textureSize" or callee == "texelFetch" then
                return nil
            end
            passed = passed + 1
            return ("%s(%s, %s_sampler,"):format(callee, name, name)
        end)
        local sampler = passed > 0 and ", " .. language.sampler:format(name .. "_sampler") or ""
        return head:gsub("sampler2D [%w_]+", language.texture:format(name) .. sampler) .. body
    end))
end

---@param source string
---@param language Language
---@return string
local function translate(source, language)
    local banner, code = source:match("^(.-\n\n)(.*)$")
    code = code:gsub("// A GLSL vertex shader[^\n]*\n#ifndef[^\n]*\n\n", ""):gsub("\n#endif\n", "")
    local comments = {}
    code = code:gsub("//[^\n]*", function(comment)
        comments[#comments + 1] = comment
        return "@" .. #comments
    end)
    code = splitSamplers(code, language):gsub("[%a_][%w_]*", function(word)
        return TEXTURE_FUNCTIONS[word] or language.words[word]
    end)
    code = language.rewrite(code):gsub("@(%d+)", function(index)
        return comments[tonumber(index)]
    end)
    local notice = "// Generated from wakefx.glsl by scripts/translate_shader.lua.\n\n"
    return banner .. notice .. language.prelude .. "\n" .. code
end

io.write(translate(io.read("a"), assert(LANGUAGES[arg[1]], "name hlsl, metal or wgsl")))
