// wakefx: how its strokes are shaded, as functions for a host's own shaders to include.
// SPDX-License-Identifier: MIT
//
// Nothing here is bound to a texture unit or a buffer. docs/shading.md says how to call it.
// Colours are linear unless a comment says otherwise.

// Generated from wakefx.glsl by scripts/translate_shader.lua.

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

// Far from any end of a stroke, yet small enough for its gradient to be squared.
static const float WAKE_NO_END = 1e15;
static const float WK_PI = 3.14159265;

// The values of wake_profile.
static const int WAKE_PROFILE_FLAT = 0;
static const int WAKE_PROFILE_SINE = 1;
static const int WAKE_PROFILE_NEON = 2;

// A vertex, from the three streams of a mesh. With no material, leave the last three as zeros.
struct WakeVertex {
    float3 position;
    float2 uv;
    float4 color;   // sRGB, with straight alpha
    float4 place;   // across, half_width, along, facing
    float4 ends;    // from_head, from_tail, v_min, v_max
    float2 history; // laid, life
    float4 side;    // side and around, as whole numbers
    float seed;
};

// What a vertex shader passes to the fragment shader. Only a material reads the last three.
struct WakeVaryings {
    float4 uv; // u, v, and then the place in a round cap: toward the tail, and across
    float4 color;
    float4 place;
    float4 ends;
    float4 noise;  // where it is in the noise: along, across, and the seed's offset
    float4 side;   // its direction, then a ribbon's handedness (1 or -1), 0 a sheet, 2 a sprite
    float4 offset; // from the eye, and its life
};

// From a wake_draw and the mesh's layout.
struct WakeDraw {
    int profile;
    float core;
    float intensity;
    float additive; // 1 if the blend is, else 0
    float edge_margin;
};

struct WakeScene {
    float4 eye; // its position and 1, or the direction toward it and 0 for an orthographic view
    float3 sun_direction; // unit, toward the sun
    float3 sun;
    float3 ambient;
    float3 fog_color;
    float fog_density;
};

// A wake_material, member for member.
struct WakeMaterial {
    float2 noise_size;
    float2 noise_offset;
    float noise_head;
    float noise_tail;
    float detail;
    float warp;
    float edge_fade;
    float peak;
    float head_round;
    float noise_grow;
    float erode_head;
    float erode_tail;
    float erode_power;
    float has_density;
    float soft_head;
    float soft_tail;
    float additive;
    float has_noise;
    float lit;
    float bump;
    float refraction;
    float ramp_count;
    float depth_fade;
    float near_fade;
    float2 unused;
    float4 texture_rect;
    float4 ramp_at[2];
    float4 ramp[8];
};

// A texture's colour, the weight that it is drawn with, and its opacity.
struct WakeTexel {
    float3 light;
    float weight;
    float alpha;
};

// A pixel's colour before it is blended.
struct WakeColor {
    float3 light;
    float cover;    // multiplies the light
    float opacity;  // the share of the background that it would hide
    float additive; // the share of that opacity which is left out, so that the light adds
    float shade;    // multiplies the light, and makes a tube look round
    float2 shift;     // pixels from here to the background that shows through
};

float wk_pick(bool condition, float yes, float no) {
    if (condition) {
        return yes;
    }
    return no;
}

float wk_saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float wk_brightest(float3 color) {
    return max(color.r, max(color.g, color.b));
}

float3 wake_decode_srgb(float3 color) {
    float3 curved = pow((max(color, ((float3)(0.0))) + 0.055) / 1.055, ((float3)(2.4)));
    return lerp(curved, color / 12.92, step(color, ((float3)(0.04045))));
}

float3 wake_encode_srgb(float3 color) {
    float3 curved = 1.055 * pow(max(color, ((float3)(1e-6))), ((float3)(1.0 / 2.4))) - 0.055;
    return lerp(curved, color * 12.92, step(color, ((float3)(0.0031308))));
}

// ---- Vertices

// `table` holds wake_mesh_data.materials as RGBA floats, a whole number of them to a line.
WakeMaterial wake_read_material(Texture2D table, int row) {
    int per_line = wk_texture_size(table, 0).x / 18;
    float4 words[18];
    for (int i = 0; i < 18; i++) {
        words[i] = wk_texel_fetch(table, int2(row % per_line * 18 + i, row / per_line), 0);
    }
    WakeMaterial m;
    m.noise_size = words[0].xy;
    m.noise_offset = words[0].zw;
    m.noise_head = words[1].x;
    m.noise_tail = words[1].y;
    m.detail = words[1].z;
    m.warp = words[1].w;
    m.edge_fade = words[2].x;
    m.peak = words[2].y;
    m.head_round = words[2].z;
    m.noise_grow = words[2].w;
    m.erode_head = words[3].x;
    m.erode_tail = words[3].y;
    m.erode_power = words[3].z;
    m.has_density = words[3].w;
    m.soft_head = words[4].x;
    m.soft_tail = words[4].y;
    m.additive = words[4].z;
    m.has_noise = words[4].w;
    m.lit = words[5].x;
    m.bump = words[5].y;
    m.refraction = words[5].z;
    m.ramp_count = words[5].w;
    m.depth_fade = words[6].x;
    m.near_fade = words[6].y;
    m.unused = words[6].zw;
    m.texture_rect = words[7];
    m.ramp_at[0] = words[8];
    m.ramp_at[1] = words[9];
    for (int i = 0; i < 8; i++) {
        m.ramp[i] = words[10 + i];
    }
    return m;
}

WakeVaryings wake_vertex(WakeVertex v, float4 eye) {
    WakeVaryings o;
    o.color = v.color;
    o.place = v.place;
    o.ends = float4(min(v.ends.xy, ((float2)(WAKE_NO_END))), v.ends.zw);
    o.uv = float4(v.uv, 0.0, v.place.x);

    // Only a round cap's vertices have exactly one end: the cap's own tip. The rim already fades
    // there, so the distance serves only to tell how far past the cap's centre the vertex is.
    bool at_head = o.ends.x < WAKE_NO_END;
    if (at_head != (o.ends.y < WAKE_NO_END)) {
        float radius = abs(v.place.x);
        float past = clamp(max(radius, v.place.y) - min(o.ends.x, o.ends.y), 0.0, radius);
        float aside = sign(v.place.x) * sqrt(radius * radius - past * past);
        o.uv = float4(v.uv, wk_pick(at_head, -past, past), aside);
        o.ends = float4(((float2)(WAKE_NO_END)), v.ends.zw);
    }

    // `around` is one of wake_surface, or a place round a tube.
    float around = v.side.w;
    float hand = wk_pick(around < -2.5, 2.0,
                         wk_pick(around < -1.5, 0.0, wk_pick(around < -0.5, -1.0, 1.0)));
    float across = wk_pick(hand < 0.0, -o.uv.w, o.uv.w);
    if (around > 0.5) {
        across = (around - 1.0) * (WK_PI / 126.0) * v.place.y;
    }
    o.noise = float4(v.history.x, across, 2.0 * frac(v.seed * float2(0.309017, 0.207107)));
    o.side = float4(v.side.xyz, hand);
    o.offset = float4(v.position - eye.xyz * eye.w, v.history.y);
    return o;
}

// ---- Edges and profiles

// A square pixel, seen along the slope of a value, is a box blurred by a narrower box. This gives
// the box in the value's units, and the blur as a share of it.
float2 wk_filter_of(float value, float least_blur) {
    float2 slope = abs(float2(ddx(value), ddy(value)));
    float box = max(max(slope.x, slope.y), 1e-18);
    return float2(box, max(min(slope.x, slope.y) / box, least_blur));
}

// The share of a pixel that lies before an edge `offset` from its centre.
float wk_share_before(float offset, float2 pixel) {
    float2 ends = clamp(offset / pixel.x, -1.0, 1.0) + float2(0.5, -0.5);
    float2 ramp = clamp(ends + 0.5 * pixel.y, ((float2)(0.0)), ((float2)(pixel.y)));
    float2 areas = ramp * ramp / (2.0 * pixel.y) + max(ends - 0.5 * pixel.y, ((float2)(0.0)));
    return areas.x - areas.y;
}

// The share of a pixel that lies between two edges, given how far it is inside each. It is exact
// even when both edges cross the same pixel.
float wk_between(float2 inside, float2 one_filter, float2 other_filter, float edge_margin) {
    // The filter shrinks to fit a narrow margin. With none, it would only thin the stroke.
    float room = clamp(sqrt(2.0) * edge_margin, 1e-3, 1.0);
    float one = wk_share_before(inside.x / room, one_filter);
    float other = wk_share_before(inside.y / room, other_filter);
    return wk_pick(edge_margin > 0.0, max(one + other - 1.0, 0.0), 1.0);
}

// A core far brighter than white fills any pixel that it touches, and a thin one would look like
// twisted rope. It gets a wider filter, as far as the margin has room.
float wk_least_blur(WakeVaryings v, WakeDraw draw) {
    float pixels = v.place.y / wk_filter_of(v.place.x, 0.0).x;
    float thinness =
        wk_pick(draw.profile == WAKE_PROFILE_NEON, wk_saturate(2.0 - pixels / 3.0), 0.0);
    return max(thinness * wk_saturate(2.0 * draw.edge_margin - 1.0), 1e-3);
}

// At d half-widths from the centre: the weights of the colour, of its grey, and of opacity.
float3 wk_profile_at(float d, WakeDraw draw) {
    if (draw.profile != WAKE_PROFILE_NEON) {
        return float3(1.0, 0.0, 1.0) * max(cos(0.5 * WK_PI * d), 0.0);
    }
    float inner = exp(-0.25 * draw.core * d * d);
    float core = inner * inner * inner * inner;
    float sum = 0.45 * core + 0.35 * inner + 0.2 * exp(-0.8 * d * d);
    float cover = sum * (1.0 - smoothstep(0.75, 1.0, abs(d)));
    float boost = 1.0 + 2.0 * core;
    return float3(boost * (1.0 - 0.7 * core), boost * 0.7 * core, 1.0) * cover;
}

// The profile's mean over the part of the stroke in a pixel at `across`. One sample would make a
// thin stroke sparkle as its core slid between pixel centres.
float3 wk_profile(float across, float4 place, float2 pixel, WakeDraw draw) {
    if (draw.profile == WAKE_PROFILE_FLAT) {
        return float3(1.0, 0.0, 1.0);
    }
    float half_width = max(place.y, 1e-18);
    float reach = 0.5 * (1.0 + pixel.y) * pixel.x;
    float2 span = clamp(float2(across - reach, across + reach) / half_width, ((float2)(-1.0)), ((float2)(1.0)));
    float fineness =
        wk_pick(draw.profile == WAKE_PROFILE_NEON, 2.5 * sqrt(max(draw.core, 3.0)), 4.0);
    float count = clamp(ceil((span.y - span.x) * fineness), 1.0, 24.0);
    float part = (span.y - span.x) / count;
    float before = wk_share_before(span.x * half_width - across, pixel);
    float4 sum = ((float4)(0.0));
    for (float i = 0.5; i < count; i += 1.0) {
        float d = span.x + i * part;
        float after = wk_share_before((d + 0.5 * part) * half_width - across, pixel);
        sum += float4(wk_profile_at(d, draw), 1.0) * max(after - before, 1e-6);
        before = after;
    }
    float fade = max(cos(0.5 * WK_PI * wk_saturate(place.z)), 0.0);
    return sum.xyz * (wk_pick(draw.profile == WAKE_PROFILE_SINE, fade, 1.0) / sum.w);
}

// ---- Textures

// The mean of a texture over a box. Taps along its longer side keep the detail along its shorter,
// which one mipmap would lose on a thin stroke. No texel outside `rect` is read, unless it is
// empty.
float4 wk_sample_box(Texture2D image, SamplerState image_sampler, float2 low, float2 high, float4 rect) {
    float2 size = ((float2)(wk_texture_size(image, 0)));
    float2 texels = (high - low) * size;
    float longer = max(texels.x, texels.y);
    float shorter = min(texels.x, texels.y);
    float taps = clamp(ceil(longer / max(shorter, 1.0) - 0.25), 1.0, 16.0);
    float lod = log2(max(max(shorter, longer / taps), 1e-3));

    float2 least = ((float2)(-WAKE_NO_END));
    float2 most = ((float2)(WAKE_NO_END));
    if (rect.z != 0.0) {
        float2 first = min(rect.xy, rect.xy + rect.zw) * size;
        float2 extent = abs(rect.zw) * size;
        lod = min(lod, floor(log2(max(0.5 * min(extent.x, extent.y), 1.0))));
        float block = exp2(ceil(max(lod, 0.0)));
        float2 from_first = (ceil(first / block - 0.01) + 0.5) * block / size;
        float2 to_last = (floor((first + extent) / block + 0.01) - 0.5) * block / size;
        // An axis that the rectangle spans is left to the sampler, which may wrap it.
        float2 is_part = step(abs(rect.zw), ((float2)(0.9999)));
        least = least * (1.0 - is_part) + min(from_first, to_last) * is_part;
        most = most * (1.0 - is_part) + to_last * is_part;
    }

    float2 stride = (high - low) * wk_pick(texels.x > texels.y, 1.0, 0.0) * float2(1.0, 0.0) +
                  (high - low) * wk_pick(texels.x > texels.y, 0.0, 1.0) * float2(0.0, 1.0);
    float4 sum = ((float4)(0.0));
    for (float i = 0.5; i < taps; i += 1.0) {
        float2 uv = 0.5 * (low + high) + stride * (i / taps - 0.5);
        sum += wk_texture_lod(image, image_sampler, clamp(uv, least, most), lod);
    }
    return sum / taps;
}

// `rect` is the material's texture_rect if the draw has WAKE_USES_ATLAS, and else zeros.
float4 wake_sample(Texture2D image, SamplerState image_sampler, WakeVaryings v, float4 rect) {
    // Dividing after interpolation is what keeps a texture straight on a taper.
    float side = clamp(v.place.x / max(v.place.y, 1e-18), -1e4, 1e4);
    bool has_own_v = abs(v.ends.w - v.ends.z) < 1e-6;
    float2 uv = float2(v.uv.x, wk_pick(has_own_v, v.uv.y, lerp(v.ends.z, v.ends.w, 0.5 + 0.5 * side)));
    float2 along_x = ddx(uv);
    float2 along_y = ddy(uv);
    float2 reach = 0.5 * sqrt(along_x * along_x + along_y * along_y);
    float2 span = uv.y + float2(-reach.y, reach.y);
    if (!has_own_v) {
        span = clamp(span, ((float2)(min(v.ends.z, v.ends.w))), ((float2)(max(v.ends.z, v.ends.w))));
    }
    float4 texel =
        wk_sample_box(image, image_sampler, float2(uv.x - reach.x, span.x), float2(uv.x + reach.x, span.y), rect);

    // A round cap bends both edges of the texture to its tip. Fading each into its mirror image on
    // the way leaves no seam where they meet.
    if (v.uv.z != 0.0) {
        float sine = min(abs(v.uv.z) / max(abs(v.place.x), 1e-18), 1.0);
        float2 mirrored = v.ends.z + v.ends.w - span;
        float4 other = wk_sample_box(image, image_sampler, float2(uv.x - reach.x, mirrored.y),
                                   float2(uv.x + reach.x, mirrored.x), rect);
        texel = lerp(texel, other, 0.5 * sine * sine);
    }
    return texel;
}

// With no texture, give this white.
WakeTexel wake_straight_texel(float4 color) {
    WakeTexel texel;
    texel.light = color.rgb;
    texel.weight = color.a;
    texel.alpha = color.a;
    return texel;
}

WakeTexel wake_premultiplied_texel(float4 color) {
    WakeTexel texel;
    texel.weight = max(color.a, wk_brightest(color.rgb));
    texel.light = color.rgb / max(texel.weight, 1e-6);
    texel.alpha = color.a;
    return texel;
}

// ---- Strokes

WakeColor wake_stroke(WakeVaryings v, WakeDraw draw, WakeTexel texel) {
    float blur = wk_least_blur(v, draw);
    float2 inside = v.place.y + float2(-v.place.x, v.place.x);
    float cover = wk_between(inside, wk_filter_of(inside.x, blur),
                             wk_filter_of(inside.y, blur), draw.edge_margin) *
                  wk_between(v.ends.xy, wk_filter_of(v.ends.x, blur),
                             wk_filter_of(v.ends.y, blur), draw.edge_margin);
    float3 weights = wk_profile(v.place.x, v.place, wk_filter_of(v.place.x, blur), draw);
    // A tube's triangles are unsorted, so its far side is left out.
    cover *= wk_pick(v.place.w < 0.0, 0.0, wk_saturate(v.color.a)) * weights.z;

    float3 light = wake_decode_srgb(max(v.color.rgb, ((float3)(0.0)))) * texel.light * draw.intensity;
    // `facing` alone would darken the whole of a tube that runs away from the eye.
    float side = clamp(v.place.x / max(v.place.y, 1e-18), -1.0, 1.0);
    float roundness = lerp(0.35, 1.0, clamp(v.place.w, sqrt(1.0 - side * side), 1.0));

    WakeColor color;
    color.light = (light * weights.x + wk_brightest(light) * weights.y) / max(weights.z, 1e-12);
    color.cover = cover * texel.weight;
    color.opacity = cover * texel.alpha;
    color.additive = draw.additive;
    color.shade = lerp(roundness, 1.0, draw.additive);
    color.shift = ((float2)(0.0));
    return color;
}

WakeColor wk_dim(WakeColor color, float share) {
    WakeColor dimmed = color;
    dimmed.cover *= share;
    dimmed.opacity *= share;
    return dimmed;
}

// ---- The material

// The noise's value and its slopes along and across, all about 0, for tiles `tile` long. `place` is
// in units along and in tiles across, and `slopes` is how that changes along x and along y.
float3 wk_noise_at(Texture2D noise_map, SamplerState noise_map_sampler, WakeMaterial m, float2 place, float4 slopes, float2 seed,
                 float tile) {
    float2 scale = float2(1.0 / tile, 1.0);
    float2 texels = scale * ((float2)(wk_texture_size(noise_map, 0)));
    float lod = log2(max(max(length(slopes.xy * texels), length(slopes.zw * texels)), 1e-6));
    float2 p = place * scale + seed;
    float2 scroll = m.noise_offset;
    float bend =
        2.0 * wk_texture_lod(noise_map, noise_map_sampler, 0.5 * (p + scroll) + float2(0.31, 0.17), lod - 1.0).a - 1.0;
    p += m.warp * bend * float2(0.1, 0.25);
    float3 coarse = wk_texture_lod(noise_map, noise_map_sampler, p + scroll, lod).rgb - 0.5;
    float3 fine =
        wk_texture_lod(noise_map, noise_map_sampler, 2.0 * p + float2(3.0, -1.0) * scroll + float2(0.43, 0.71), lod + 1.0)
            .rgb -
        0.5;
    return (coarse + m.detail * fine) / sqrt(1.0 + m.detail * m.detail);
}

// To grow with the stroke and stay pinned, it fades between two sizes that are each pinned.
float3 wk_grown_noise(Texture2D noise_map, SamplerState noise_map_sampler, WakeMaterial m, float2 place, float4 slopes, float2 seed,
                    float half_width) {
    float growth = clamp(log2(2.0 * half_width * m.noise_size.y / m.noise_size.x), -12.0, 5.999);
    float tile = m.noise_size.x * exp2(floor(growth));
    float share = smoothstep(0.0, 1.0, frac(growth));
    float3 smaller = wk_noise_at(noise_map, noise_map_sampler, m, place, slopes, seed, tile);
    float3 larger = wk_noise_at(noise_map, noise_map_sampler, m, place, slopes, seed, 2.0 * tile);
    return lerp(smaller, larger, share) / length(float2(share, 1.0 - share)); // keeps the contrast
}

// `spot` is in half-widths: across, and into the rounded end.
float wk_density(WakeMaterial m, float2 spot, float life, float noise_value) {
    float aside = wk_pick(spot.x > m.peak, (spot.x - m.peak) / (1.0 - m.peak),
                          (m.peak - spot.x) / (1.0 + m.peak));
    float rise = wk_saturate((1.0 - length(float2(aside, spot.y))) / max(m.edge_fade, 1e-6));
    float body = wk_pick(m.edge_fade > 0.0, rise * (2.0 - rise), 1.0);
    return body - lerp(m.noise_head, m.noise_tail, sqrt(life)) * (1.0 - noise_value) -
           lerp(m.erode_head, m.erode_tail, pow(max(life, 1e-9), m.erode_power));
}

// No step is narrower than `blur`, which is what anti-aliases a hard band.
float4 wk_ramp_at(WakeMaterial m, float density, float blur) {
    float4 color = m.ramp[0];
    float lower = m.ramp_at[0].x;
    for (int i = 1; i < 8; i++) {
        float upper = m.ramp_at[i / 4][i % 4];
        float share = (density - 0.5 * (lower + upper)) / max(upper - lower, blur) + 0.5;
        color += (m.ramp[i] - m.ramp[i - 1]) * wk_saturate(share);
        lower = upper;
    }
    return color;
}

float3 wk_unit(float3 a) {
    return a * rsqrt(max(dot(a, a), 1e-30));
}

// `noise_map` must repeat, with mipmaps. If the material has no noise, any texture will do.
WakeColor wake_material(WakeColor color, WakeVaryings v, WakeMaterial m, WakeScene scene,
                        Texture2D noise_map, SamplerState noise_map_sampler) {
    // Place
    bool is_sprite = v.side.w > 1.5;
    float half_width = max(v.place.y, 1e-18);
    float life = wk_saturate(v.offset.w);
    float past_middle = (v.ends.x - v.ends.y) / max(v.ends.x + v.ends.y, 1e-18);
    float into_head = wk_saturate(1.0 - v.ends.x / max(m.head_round * half_width, 1e-18));
    // A young trail has not eroded yet, and would end square.
    float into_tail = wk_saturate(1.0 - v.ends.y / half_width) * m.has_noise;
    float toward_tail =
        v.uv.z / half_width + into_tail - wk_pick(m.head_round > 0.0, into_head, 0.0);
    float2 spot = clamp(float2(v.uv.w / half_width, wk_pick(is_sprite, past_middle, toward_tail)),
                      ((float2)(-1.0)), ((float2)(1.0)));

    // A step of one pixel each way, across the line of sight
    float3 to_eye = wk_unit(scene.eye.xyz * (1.0 - scene.eye.w) - v.offset.xyz * scene.eye.w);
    float3 step_x = ddx(v.offset.xyz);
    float3 step_y = ddy(v.offset.xyz);
    step_x -= to_eye * dot(step_x, to_eye);
    step_y -= to_eye * dot(step_y, to_eye);

    // Noise. On a sprite it is pinned to the corners, and square.
    float laid =
        wk_pick(is_sprite, -0.5 * past_middle * m.noise_size.x / m.noise_size.y, v.noise.x);
    float2 place = float2(laid, 0.5 * clamp(v.noise.y / half_width, -4.0, 4.0) / m.noise_size.y);
    float4 slopes = float4(ddx(place), ddy(place));
    float3 field = ((float3)(0.0));
    if (m.has_noise > 0.0 && m.noise_grow > 0.0 && !is_sprite) {
        field = wk_grown_noise(noise_map, noise_map_sampler, m, place, slopes, v.noise.zw, half_width);
    } else if (m.has_noise > 0.0) {
        field = wk_noise_at(noise_map, noise_map_sampler, m, place, slopes, v.noise.zw, m.noise_size.x);
    }
    float noise_value = wk_saturate(0.5 + field.x);

    // Density, cover and the ramp
    float density = wk_pick(m.has_density > 0.0, wk_density(m, spot, life, noise_value), 1.0);
    // In a sliver of a triangle the derivative is unreliable, and would leave a dark speck.
    float most_blur = 0.05 + 4.0 * length(step_x) / half_width;
    float blur = clamp(abs(ddx(density)) + abs(ddy(density)), 1e-5, most_blur);
    float cover =
        smoothstep(0.0, min(max(lerp(m.soft_head, m.soft_tail, life), 1.5 * blur), 1.0), density);
    float4 ramp = wk_ramp_at(m, density, blur);
    WakeColor result = wk_dim(color, cover * ramp.a);
    result.light *= max(ramp.rgb, ((float3)(0.0))) / max(ramp.a, 1e-6);
    result.additive = m.additive;

    // The normal: that of a tube or a ball, bent by the noise
    float3 side = wk_unit(v.side.xyz - to_eye * dot(v.side.xyz, to_eye));
    float3 tangent = cross(to_eye, side);
    float seen_hand = -sign(dot(tangent, step_x * slopes.x + step_y * slopes.z));
    tangent *= wk_pick(is_sprite || v.side.w == 0.0, seen_hand, v.side.w);
    float noise_hand = sign(dot(side, step_x * slopes.y + step_y * slopes.w));
    float3 bend = side * (spot.x - 2.0 * m.bump * field.z * noise_hand) +
                tangent * (spot.y + 2.0 * m.bump * field.y);
    float3 normal = wk_unit(bend + to_eye * sqrt(max(1.0 - dot(spot, spot), 0.05)));

    // Lighting wraps past the terminator, as light in smoke does.
    float sunlit = wk_saturate((dot(normal, scene.sun_direction) + 0.4) / 1.4);
    float3 lighting =
        (scene.ambient + 1.5 * scene.sun * sunlit * sunlit) * lerp(0.55, 1.15, noise_value);
    result.light *= lerp(((float3)(1.0)), lighting, m.lit);
    result.shade = lerp(color.shade, 1.0, max(m.lit, m.additive));

    float2 seen = float2(dot(bend, step_x) / max(dot(step_x, step_x), 1e-30),
                     dot(bend, step_y) / max(dot(step_y, step_y), 1e-30));
    result.shift = -seen * (m.refraction * half_width * cover * color.opacity);
    return result;
}

// ---- Depth and blending

// Depths are distances ahead of the eye. With no depth of the scene, give WAKE_NO_END.
WakeColor wake_fade(WakeColor color, WakeMaterial m, float depth, float scene_depth) {
    float by_gap = wk_saturate((scene_depth - depth) / max(m.depth_fade, 1e-18));
    float by_nearness = wk_saturate(2.0 * depth / max(m.near_fade, 1e-18) - 1.0);
    float share =
        wk_pick(m.depth_fade > 0.0, by_gap, 1.0) * wk_pick(m.near_fade > 0.0, by_nearness, 1.0);
    WakeColor faded = wk_dim(color, share);
    faded.shift *= share;
    return faded;
}

WakeColor wake_fog(WakeColor color, WakeScene scene, float depth) {
    float clear = exp(-scene.fog_density * max(depth, 0.0));
    WakeColor fogged = color;
    fogged.light = color.light * (color.shade * clear) +
                   scene.fog_color * ((1.0 - clear) * (1.0 - color.additive));
    fogged.shade = 1.0;
    return fogged;
}

// Blend it with ONE and ONE_MINUS_SRC_ALPHA, whatever the draw's blend.
float4 wake_blend(WakeColor color) {
    return float4(color.light * (color.shade * color.cover), color.opacity * (1.0 - color.additive));
}

// `behind` is the picture so far, color.shift pixels from this one. It replaces what is there only
// as far as it is shifted, so the outline of a haze leaves no trace.
float4 wake_refract(float4 blended, WakeColor color, float3 behind) {
    float share = wk_saturate(4.0 * length(color.shift)) * (1.0 - blended.a);
    return blended + float4(behind, 1.0) * share;
}
