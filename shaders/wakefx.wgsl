// wakefx: how its strokes are shaded, as functions for a host's own shaders to include.
// SPDX-License-Identifier: MIT
//
// Nothing here is bound to a texture unit or a buffer. docs/shading.md says how to call it.
// Colours are linear unless a comment says otherwise.

// Generated from wakefx.glsl by scripts/translate_shader.lua.

fn wk_texture_size(image: texture_2d<f32>, mip: i32) -> vec2i {
    return vec2i(textureDimensions(image, mip));
}

fn wk_texel_fetch(image: texture_2d<f32>, texel: vec2i, mip: i32) -> vec4f {
    return textureLoad(image, texel, mip);
}

fn wk_texture_lod(image: texture_2d<f32>, image_sampler: sampler, uv: vec2f, lod: f32) -> vec4f {
    return textureSampleLevel(image, image_sampler, uv, lod);
}

// Far from any end of a stroke, yet small enough for its gradient to be squared.
const WAKE_NO_END: f32 = 1e15;
const WK_PI: f32 = 3.14159265;

// The values of wake_profile.
const WAKE_PROFILE_FLAT: i32 = 0;
const WAKE_PROFILE_SINE: i32 = 1;
const WAKE_PROFILE_NEON: i32 = 2;

// A vertex, from the three streams of a mesh. With no material, leave the last three as zeros.
struct WakeVertex {
    position: vec3f,
    uv: vec2f,
    color: vec4f,   // sRGB, with straight alpha
    place: vec4f,   // across, half_width, along, facing
    ends: vec4f,    // from_head, from_tail, v_min, v_max
    history: vec2f, // laid, life
    side: vec4f,    // side and around, as whole numbers
    seed: f32,
}

// What a vertex shader passes to the fragment shader. Only a material reads the last three.
struct WakeVaryings {
    uv: vec4f, // u, v, and then the place in a round cap: toward the tail, and across
    color: vec4f,
    place: vec4f,
    ends: vec4f,
    noise: vec4f,  // where it is in the noise: along, across, and the seed's offset
    side: vec4f,   // its direction, then a ribbon's handedness (1 or -1), 0 a sheet, 2 a sprite
    offset: vec4f, // from the eye, and its life
}

// From a wake_draw and the mesh's layout.
struct WakeDraw {
    profile: i32,
    core: f32,
    intensity: f32,
    additive: f32, // 1 if the blend is, else 0
    edge_margin: f32,
}

struct WakeScene {
    eye: vec4f, // its position and 1, or the direction toward it and 0 for an orthographic view
    sun_direction: vec3f, // unit, toward the sun
    sun: vec3f,
    ambient: vec3f,
    fog_color: vec3f,
    fog_density: f32,
}

// A wake_material, member for member.
struct WakeMaterial {
    noise_size: vec2f,
    noise_offset: vec2f,
    noise_head: f32,
    noise_tail: f32,
    detail: f32,
    warp: f32,
    edge_fade: f32,
    peak: f32,
    head_round: f32,
    noise_grow: f32,
    erode_head: f32,
    erode_tail: f32,
    erode_power: f32,
    has_density: f32,
    soft_head: f32,
    soft_tail: f32,
    additive: f32,
    has_noise: f32,
    lit: f32,
    bump: f32,
    refraction: f32,
    ramp_count: f32,
    depth_fade: f32,
    near_fade: f32,
    unused: vec2f,
    texture_rect: vec4f,
    ramp_at: array<vec4f, 2>,
    ramp: array<vec4f, 8>,
}

// A texture's colour, the weight that it is drawn with, and its opacity.
struct WakeTexel {
    light: vec3f,
    weight: f32,
    alpha: f32,
}

// A pixel's colour before it is blended.
struct WakeColor {
    light: vec3f,
    cover: f32,    // multiplies the light
    opacity: f32,  // the share of the background that it would hide
    additive: f32, // the share of that opacity which is left out, so that the light adds
    shade: f32,    // multiplies the light, and makes a tube look round
    shift: vec2f,     // pixels from here to the background that shows through
}

fn wk_pick(condition: bool, yes: f32, no: f32) -> f32 {
    if (condition) {
        return yes;
    }
    return no;
}

fn wk_saturate(value: f32) -> f32 {
    return clamp(value, 0.0, 1.0);
}

fn wk_brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn wake_decode_srgb(color: vec3f) -> vec3f {
    var curved: vec3f = pow((max(color, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
    return mix(curved, color / 12.92, step(color, vec3f(0.04045)));
}

fn wake_encode_srgb(color: vec3f) -> vec3f {
    var curved: vec3f = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return mix(curved, color * 12.92, step(color, vec3f(0.0031308)));
}

// ---- Vertices

// `table` holds wake_mesh_data.materials as RGBA floats, a whole number of them to a line.
fn wake_read_material(table: texture_2d<f32>, row: i32) -> WakeMaterial {
    var per_line: i32 = wk_texture_size(table, 0).x / 18;
    var words: array<vec4f, 18>;
    for (var i: i32 = 0; i < 18; i++) {
        words[i] = wk_texel_fetch(table, vec2i(row % per_line * 18 + i, row / per_line), 0);
    }
    var m: WakeMaterial;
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
    for (var i: i32 = 0; i < 8; i++) {
        m.ramp[i] = words[10 + i];
    }
    return m;
}

fn wake_vertex(v: WakeVertex, eye: vec4f) -> WakeVaryings {
    var o: WakeVaryings;
    o.color = v.color;
    o.place = v.place;
    o.ends = vec4f(min(v.ends.xy, vec2f(WAKE_NO_END)), v.ends.zw);
    o.uv = vec4f(v.uv, 0.0, v.place.x);

    // Only a round cap's vertices have exactly one end: the cap's own tip. The rim already fades
    // there, so the distance serves only to tell how far past the cap's centre the vertex is.
    var at_head: bool = o.ends.x < WAKE_NO_END;
    if (at_head != (o.ends.y < WAKE_NO_END)) {
        var radius: f32 = abs(v.place.x);
        var past: f32 = clamp(max(radius, v.place.y) - min(o.ends.x, o.ends.y), 0.0, radius);
        var aside: f32 = sign(v.place.x) * sqrt(radius * radius - past * past);
        o.uv = vec4f(v.uv, wk_pick(at_head, -past, past), aside);
        o.ends = vec4f(vec2f(WAKE_NO_END), v.ends.zw);
    }

    // `around` is one of wake_surface, or a place round a tube.
    var around: f32 = v.side.w;
    var hand: f32 = wk_pick(around < -2.5, 2.0,
                         wk_pick(around < -1.5, 0.0, wk_pick(around < -0.5, -1.0, 1.0)));
    var across: f32 = wk_pick(hand < 0.0, -o.uv.w, o.uv.w);
    if (around > 0.5) {
        across = (around - 1.0) * (WK_PI / 126.0) * v.place.y;
    }
    o.noise = vec4f(v.history.x, across, 2.0 * fract(v.seed * vec2f(0.309017, 0.207107)));
    o.side = vec4f(v.side.xyz, hand);
    o.offset = vec4f(v.position - eye.xyz * eye.w, v.history.y);
    return o;
}

// ---- Edges and profiles

// A square pixel, seen along the slope of a value, is a box blurred by a narrower box. This gives
// the box in the value's units, and the blur as a share of it.
fn wk_filter_of(value: f32, least_blur: f32) -> vec2f {
    var slope: vec2f = abs(vec2f(dpdx(value), dpdy(value)));
    var box: f32 = max(max(slope.x, slope.y), 1e-18);
    return vec2f(box, max(min(slope.x, slope.y) / box, least_blur));
}

// The share of a pixel that lies before an edge `offset` from its centre.
fn wk_share_before(offset: f32, pixel: vec2f) -> f32 {
    var ends: vec2f = clamp(offset / pixel.x, -1.0, 1.0) + vec2f(0.5, -0.5);
    var ramp: vec2f = clamp(ends + 0.5 * pixel.y, vec2f(0.0), vec2f(pixel.y));
    var areas: vec2f = ramp * ramp / (2.0 * pixel.y) + max(ends - 0.5 * pixel.y, vec2f(0.0));
    return areas.x - areas.y;
}

// The share of a pixel that lies between two edges, given how far it is inside each. It is exact
// even when both edges cross the same pixel.
fn wk_between(inside: vec2f, one_filter: vec2f, other_filter: vec2f, edge_margin: f32) -> f32 {
    // The filter shrinks to fit a narrow margin. With none, it would only thin the stroke.
    var room: f32 = clamp(sqrt(2.0) * edge_margin, 1e-3, 1.0);
    var one: f32 = wk_share_before(inside.x / room, one_filter);
    var other: f32 = wk_share_before(inside.y / room, other_filter);
    return wk_pick(edge_margin > 0.0, max(one + other - 1.0, 0.0), 1.0);
}

// A core far brighter than white fills any pixel that it touches, and a thin one would look like
// twisted rope. It gets a wider filter, as far as the margin has room.
fn wk_least_blur(v: WakeVaryings, draw: WakeDraw) -> f32 {
    var pixels: f32 = v.place.y / wk_filter_of(v.place.x, 0.0).x;
    var thinness: f32 =
        wk_pick(draw.profile == WAKE_PROFILE_NEON, wk_saturate(2.0 - pixels / 3.0), 0.0);
    return max(thinness * wk_saturate(2.0 * draw.edge_margin - 1.0), 1e-3);
}

// At d half-widths from the centre: the weights of the colour, of its grey, and of opacity.
fn wk_profile_at(d: f32, draw: WakeDraw) -> vec3f {
    if (draw.profile != WAKE_PROFILE_NEON) {
        return vec3f(1.0, 0.0, 1.0) * max(cos(0.5 * WK_PI * d), 0.0);
    }
    var inner: f32 = exp(-0.25 * draw.core * d * d);
    var core: f32 = inner * inner * inner * inner;
    var sum: f32 = 0.45 * core + 0.35 * inner + 0.2 * exp(-0.8 * d * d);
    var cover: f32 = sum * (1.0 - smoothstep(0.75, 1.0, abs(d)));
    var boost: f32 = 1.0 + 2.0 * core;
    return vec3f(boost * (1.0 - 0.7 * core), boost * 0.7 * core, 1.0) * cover;
}

// The profile's mean over the part of the stroke in a pixel at `across`. One sample would make a
// thin stroke sparkle as its core slid between pixel centres.
fn wk_profile(across: f32, place: vec4f, pixel: vec2f, draw: WakeDraw) -> vec3f {
    if (draw.profile == WAKE_PROFILE_FLAT) {
        return vec3f(1.0, 0.0, 1.0);
    }
    var half_width: f32 = max(place.y, 1e-18);
    var reach: f32 = 0.5 * (1.0 + pixel.y) * pixel.x;
    var span: vec2f = clamp(vec2f(across - reach, across + reach) / half_width, vec2f(-1.0), vec2f(1.0));
    var fineness: f32 =
        wk_pick(draw.profile == WAKE_PROFILE_NEON, 2.5 * sqrt(max(draw.core, 3.0)), 4.0);
    var count: f32 = clamp(ceil((span.y - span.x) * fineness), 1.0, 24.0);
    var part: f32 = (span.y - span.x) / count;
    var before: f32 = wk_share_before(span.x * half_width - across, pixel);
    var sum: vec4f = vec4f(0.0);
    for (var i: f32 = 0.5; i < count; i += 1.0) {
        var d: f32 = span.x + i * part;
        var after: f32 = wk_share_before((d + 0.5 * part) * half_width - across, pixel);
        sum += vec4f(wk_profile_at(d, draw), 1.0) * max(after - before, 1e-6);
        before = after;
    }
    var fade: f32 = max(cos(0.5 * WK_PI * wk_saturate(place.z)), 0.0);
    return sum.xyz * (wk_pick(draw.profile == WAKE_PROFILE_SINE, fade, 1.0) / sum.w);
}

// ---- Textures

// The mean of a texture over a box. Taps along its longer side keep the detail along its shorter,
// which one mipmap would lose on a thin stroke. No texel outside `rect` is read, unless it is
// empty.
fn wk_sample_box(image: texture_2d<f32>, image_sampler: sampler, low: vec2f, high: vec2f, rect: vec4f) -> vec4f {
    var size: vec2f = vec2f(wk_texture_size(image, 0));
    var texels: vec2f = (high - low) * size;
    var longer: f32 = max(texels.x, texels.y);
    var shorter: f32 = min(texels.x, texels.y);
    var taps: f32 = clamp(ceil(longer / max(shorter, 1.0) - 0.25), 1.0, 16.0);
    var lod: f32 = log2(max(max(shorter, longer / taps), 1e-3));

    var least: vec2f = vec2f(-WAKE_NO_END);
    var most: vec2f = vec2f(WAKE_NO_END);
    if (rect.z != 0.0) {
        var first: vec2f = min(rect.xy, rect.xy + rect.zw) * size;
        var extent: vec2f = abs(rect.zw) * size;
        lod = min(lod, floor(log2(max(0.5 * min(extent.x, extent.y), 1.0))));
        var block: f32 = exp2(ceil(max(lod, 0.0)));
        var from_first: vec2f = (ceil(first / block - 0.01) + 0.5) * block / size;
        var to_last: vec2f = (floor((first + extent) / block + 0.01) - 0.5) * block / size;
        // An axis that the rectangle spans is left to the sampler, which may wrap it.
        var is_part: vec2f = step(abs(rect.zw), vec2f(0.9999));
        least = least * (1.0 - is_part) + min(from_first, to_last) * is_part;
        most = most * (1.0 - is_part) + to_last * is_part;
    }

    var stride: vec2f = (high - low) * wk_pick(texels.x > texels.y, 1.0, 0.0) * vec2f(1.0, 0.0) +
                  (high - low) * wk_pick(texels.x > texels.y, 0.0, 1.0) * vec2f(0.0, 1.0);
    var sum: vec4f = vec4f(0.0);
    for (var i: f32 = 0.5; i < taps; i += 1.0) {
        var uv: vec2f = 0.5 * (low + high) + stride * (i / taps - 0.5);
        sum += wk_texture_lod(image, image_sampler, clamp(uv, least, most), lod);
    }
    return sum / taps;
}

// `rect` is the material's texture_rect if the draw has WAKE_USES_ATLAS, and else zeros.
fn wake_sample(image: texture_2d<f32>, image_sampler: sampler, v: WakeVaryings, rect: vec4f) -> vec4f {
    // Dividing after interpolation is what keeps a texture straight on a taper.
    var side: f32 = clamp(v.place.x / max(v.place.y, 1e-18), -1e4, 1e4);
    var has_own_v: bool = abs(v.ends.w - v.ends.z) < 1e-6;
    var uv: vec2f = vec2f(v.uv.x, wk_pick(has_own_v, v.uv.y, mix(v.ends.z, v.ends.w, 0.5 + 0.5 * side)));
    var along_x: vec2f = dpdx(uv);
    var along_y: vec2f = dpdy(uv);
    var reach: vec2f = 0.5 * sqrt(along_x * along_x + along_y * along_y);
    var span: vec2f = uv.y + vec2f(-reach.y, reach.y);
    if (!has_own_v) {
        span = clamp(span, vec2f(min(v.ends.z, v.ends.w)), vec2f(max(v.ends.z, v.ends.w)));
    }
    var texel: vec4f =
        wk_sample_box(image, image_sampler, vec2f(uv.x - reach.x, span.x), vec2f(uv.x + reach.x, span.y), rect);

    // A round cap bends both edges of the texture to its tip. Fading each into its mirror image on
    // the way leaves no seam where they meet.
    if (v.uv.z != 0.0) {
        var sine: f32 = min(abs(v.uv.z) / max(abs(v.place.x), 1e-18), 1.0);
        var mirrored: vec2f = v.ends.z + v.ends.w - span;
        var other: vec4f = wk_sample_box(image, image_sampler, vec2f(uv.x - reach.x, mirrored.y),
                                   vec2f(uv.x + reach.x, mirrored.x), rect);
        texel = mix(texel, other, 0.5 * sine * sine);
    }
    return texel;
}

// With no texture, give this white.
fn wake_straight_texel(color: vec4f) -> WakeTexel {
    var texel: WakeTexel;
    texel.light = color.rgb;
    texel.weight = color.a;
    texel.alpha = color.a;
    return texel;
}

fn wake_premultiplied_texel(color: vec4f) -> WakeTexel {
    var texel: WakeTexel;
    texel.weight = max(color.a, wk_brightest(color.rgb));
    texel.light = color.rgb / max(texel.weight, 1e-6);
    texel.alpha = color.a;
    return texel;
}

// ---- Strokes

fn wake_stroke(v: WakeVaryings, draw: WakeDraw, texel: WakeTexel) -> WakeColor {
    var blur: f32 = wk_least_blur(v, draw);
    var inside: vec2f = v.place.y + vec2f(-v.place.x, v.place.x);
    var cover: f32 = wk_between(inside, wk_filter_of(inside.x, blur),
                             wk_filter_of(inside.y, blur), draw.edge_margin) *
                  wk_between(v.ends.xy, wk_filter_of(v.ends.x, blur),
                             wk_filter_of(v.ends.y, blur), draw.edge_margin);
    var weights: vec3f = wk_profile(v.place.x, v.place, wk_filter_of(v.place.x, blur), draw);
    // A tube's triangles are unsorted, so its far side is left out.
    cover *= wk_pick(v.place.w < 0.0, 0.0, wk_saturate(v.color.a)) * weights.z;

    var light: vec3f = wake_decode_srgb(max(v.color.rgb, vec3f(0.0))) * texel.light * draw.intensity;
    // `facing` alone would darken the whole of a tube that runs away from the eye.
    var side: f32 = clamp(v.place.x / max(v.place.y, 1e-18), -1.0, 1.0);
    var roundness: f32 = mix(0.35, 1.0, clamp(v.place.w, sqrt(1.0 - side * side), 1.0));

    var color: WakeColor;
    color.light = (light * weights.x + wk_brightest(light) * weights.y) / max(weights.z, 1e-12);
    color.cover = cover * texel.weight;
    color.opacity = cover * texel.alpha;
    color.additive = draw.additive;
    color.shade = mix(roundness, 1.0, draw.additive);
    color.shift = vec2f(0.0);
    return color;
}

fn wk_dim(color: WakeColor, share: f32) -> WakeColor {
    var dimmed: WakeColor = color;
    dimmed.cover *= share;
    dimmed.opacity *= share;
    return dimmed;
}

// ---- The material

// The noise's value and its slopes along and across, all about 0, for tiles `tile` long. `place` is
// in units along and in tiles across, and `slopes` is how that changes along x and along y.
fn wk_noise_at(noise_map: texture_2d<f32>, noise_map_sampler: sampler, m: WakeMaterial, place: vec2f, slopes: vec4f, seed: vec2f,
                 tile: f32) -> vec3f {
    var scale: vec2f = vec2f(1.0 / tile, 1.0);
    var texels: vec2f = scale * vec2f(wk_texture_size(noise_map, 0));
    var lod: f32 = log2(max(max(length(slopes.xy * texels), length(slopes.zw * texels)), 1e-6));
    var p: vec2f = place * scale + seed;
    var scroll: vec2f = m.noise_offset;
    var bend: f32 =
        2.0 * wk_texture_lod(noise_map, noise_map_sampler, 0.5 * (p + scroll) + vec2f(0.31, 0.17), lod - 1.0).a - 1.0;
    p += m.warp * bend * vec2f(0.1, 0.25);
    var coarse: vec3f = wk_texture_lod(noise_map, noise_map_sampler, p + scroll, lod).rgb - 0.5;
    var fine: vec3f =
        wk_texture_lod(noise_map, noise_map_sampler, 2.0 * p + vec2f(3.0, -1.0) * scroll + vec2f(0.43, 0.71), lod + 1.0)
            .rgb -
        0.5;
    return (coarse + m.detail * fine) / sqrt(1.0 + m.detail * m.detail);
}

// To grow with the stroke and stay pinned, it fades between two sizes that are each pinned.
fn wk_grown_noise(noise_map: texture_2d<f32>, noise_map_sampler: sampler, m: WakeMaterial, place: vec2f, slopes: vec4f, seed: vec2f,
                    half_width: f32) -> vec3f {
    var growth: f32 = clamp(log2(2.0 * half_width * m.noise_size.y / m.noise_size.x), -12.0, 5.999);
    var tile: f32 = m.noise_size.x * exp2(floor(growth));
    var share: f32 = smoothstep(0.0, 1.0, fract(growth));
    var smaller: vec3f = wk_noise_at(noise_map, noise_map_sampler, m, place, slopes, seed, tile);
    var larger: vec3f = wk_noise_at(noise_map, noise_map_sampler, m, place, slopes, seed, 2.0 * tile);
    return mix(smaller, larger, share) / length(vec2f(share, 1.0 - share)); // keeps the contrast
}

// `spot` is in half-widths: across, and into the rounded end.
fn wk_density(m: WakeMaterial, spot: vec2f, life: f32, noise_value: f32) -> f32 {
    var aside: f32 = wk_pick(spot.x > m.peak, (spot.x - m.peak) / (1.0 - m.peak),
                          (m.peak - spot.x) / (1.0 + m.peak));
    var rise: f32 = wk_saturate((1.0 - length(vec2f(aside, spot.y))) / max(m.edge_fade, 1e-6));
    var body: f32 = wk_pick(m.edge_fade > 0.0, rise * (2.0 - rise), 1.0);
    return body - mix(m.noise_head, m.noise_tail, sqrt(life)) * (1.0 - noise_value) -
           mix(m.erode_head, m.erode_tail, pow(max(life, 1e-9), m.erode_power));
}

// No step is narrower than `blur`, which is what anti-aliases a hard band.
fn wk_ramp_at(m: WakeMaterial, density: f32, blur: f32) -> vec4f {
    var color: vec4f = m.ramp[0];
    var lower: f32 = m.ramp_at[0].x;
    for (var i: i32 = 1; i < 8; i++) {
        var upper: f32 = m.ramp_at[i / 4][i % 4];
        var share: f32 = (density - 0.5 * (lower + upper)) / max(upper - lower, blur) + 0.5;
        color += (m.ramp[i] - m.ramp[i - 1]) * wk_saturate(share);
        lower = upper;
    }
    return color;
}

fn wk_unit(a: vec3f) -> vec3f {
    return a * inverseSqrt(max(dot(a, a), 1e-30));
}

// `noise_map` must repeat, with mipmaps. If the material has no noise, any texture will do.
fn wake_material(color: WakeColor, v: WakeVaryings, m: WakeMaterial, scene: WakeScene,
                        noise_map: texture_2d<f32>, noise_map_sampler: sampler) -> WakeColor {
    // Place
    var is_sprite: bool = v.side.w > 1.5;
    var half_width: f32 = max(v.place.y, 1e-18);
    var life: f32 = wk_saturate(v.offset.w);
    var past_middle: f32 = (v.ends.x - v.ends.y) / max(v.ends.x + v.ends.y, 1e-18);
    var into_head: f32 = wk_saturate(1.0 - v.ends.x / max(m.head_round * half_width, 1e-18));
    // A young trail has not eroded yet, and would end square.
    var into_tail: f32 = wk_saturate(1.0 - v.ends.y / half_width) * m.has_noise;
    var toward_tail: f32 =
        v.uv.z / half_width + into_tail - wk_pick(m.head_round > 0.0, into_head, 0.0);
    var spot: vec2f = clamp(vec2f(v.uv.w / half_width, wk_pick(is_sprite, past_middle, toward_tail)),
                      vec2f(-1.0), vec2f(1.0));

    // A step of one pixel each way, across the line of sight
    var to_eye: vec3f = wk_unit(scene.eye.xyz * (1.0 - scene.eye.w) - v.offset.xyz * scene.eye.w);
    var step_x: vec3f = dpdx(v.offset.xyz);
    var step_y: vec3f = dpdy(v.offset.xyz);
    step_x -= to_eye * dot(step_x, to_eye);
    step_y -= to_eye * dot(step_y, to_eye);

    // Noise. On a sprite it is pinned to the corners, and square.
    var laid: f32 =
        wk_pick(is_sprite, -0.5 * past_middle * m.noise_size.x / m.noise_size.y, v.noise.x);
    var place: vec2f = vec2f(laid, 0.5 * clamp(v.noise.y / half_width, -4.0, 4.0) / m.noise_size.y);
    var slopes: vec4f = vec4f(dpdx(place), dpdy(place));
    var field: vec3f = vec3f(0.0);
    if (m.has_noise > 0.0 && m.noise_grow > 0.0 && !is_sprite) {
        field = wk_grown_noise(noise_map, noise_map_sampler, m, place, slopes, v.noise.zw, half_width);
    } else if (m.has_noise > 0.0) {
        field = wk_noise_at(noise_map, noise_map_sampler, m, place, slopes, v.noise.zw, m.noise_size.x);
    }
    var noise_value: f32 = wk_saturate(0.5 + field.x);

    // Density, cover and the ramp
    var density: f32 = wk_pick(m.has_density > 0.0, wk_density(m, spot, life, noise_value), 1.0);
    // In a sliver of a triangle the derivative is unreliable, and would leave a dark speck.
    var most_blur: f32 = 0.05 + 4.0 * length(step_x) / half_width;
    var blur: f32 = clamp(abs(dpdx(density)) + abs(dpdy(density)), 1e-5, most_blur);
    var cover: f32 =
        smoothstep(0.0, min(max(mix(m.soft_head, m.soft_tail, life), 1.5 * blur), 1.0), density);
    var ramp: vec4f = wk_ramp_at(m, density, blur);
    var result: WakeColor = wk_dim(color, cover * ramp.a);
    result.light *= max(ramp.rgb, vec3f(0.0)) / max(ramp.a, 1e-6);
    result.additive = m.additive;

    // The normal: that of a tube or a ball, bent by the noise
    var side: vec3f = wk_unit(v.side.xyz - to_eye * dot(v.side.xyz, to_eye));
    var tangent: vec3f = cross(to_eye, side);
    var seen_hand: f32 = -sign(dot(tangent, step_x * slopes.x + step_y * slopes.z));
    tangent *= wk_pick(is_sprite || v.side.w == 0.0, seen_hand, v.side.w);
    var noise_hand: f32 = sign(dot(side, step_x * slopes.y + step_y * slopes.w));
    var bend: vec3f = side * (spot.x - 2.0 * m.bump * field.z * noise_hand) +
                tangent * (spot.y + 2.0 * m.bump * field.y);
    var normal: vec3f = wk_unit(bend + to_eye * sqrt(max(1.0 - dot(spot, spot), 0.05)));

    // Lighting wraps past the terminator, as light in smoke does.
    var sunlit: f32 = wk_saturate((dot(normal, scene.sun_direction) + 0.4) / 1.4);
    var lighting: vec3f =
        (scene.ambient + 1.5 * scene.sun * sunlit * sunlit) * mix(0.55, 1.15, noise_value);
    result.light *= mix(vec3f(1.0), lighting, m.lit);
    result.shade = mix(color.shade, 1.0, max(m.lit, m.additive));

    var seen: vec2f = vec2f(dot(bend, step_x) / max(dot(step_x, step_x), 1e-30),
                     dot(bend, step_y) / max(dot(step_y, step_y), 1e-30));
    result.shift = -seen * (m.refraction * half_width * cover * color.opacity);
    return result;
}

// ---- Depth and blending

// Depths are distances ahead of the eye. With no depth of the scene, give WAKE_NO_END.
fn wake_fade(color: WakeColor, m: WakeMaterial, depth: f32, scene_depth: f32) -> WakeColor {
    var by_gap: f32 = wk_saturate((scene_depth - depth) / max(m.depth_fade, 1e-18));
    var by_nearness: f32 = wk_saturate(2.0 * depth / max(m.near_fade, 1e-18) - 1.0);
    var share: f32 =
        wk_pick(m.depth_fade > 0.0, by_gap, 1.0) * wk_pick(m.near_fade > 0.0, by_nearness, 1.0);
    var faded: WakeColor = wk_dim(color, share);
    faded.shift *= share;
    return faded;
}

fn wake_fog(color: WakeColor, scene: WakeScene, depth: f32) -> WakeColor {
    var clear: f32 = exp(-scene.fog_density * max(depth, 0.0));
    var fogged: WakeColor = color;
    fogged.light = color.light * (color.shade * clear) +
                   scene.fog_color * ((1.0 - clear) * (1.0 - color.additive));
    fogged.shade = 1.0;
    return fogged;
}

// Blend it with ONE and ONE_MINUS_SRC_ALPHA, whatever the draw's blend.
fn wake_blend(color: WakeColor) -> vec4f {
    return vec4f(color.light * (color.shade * color.cover), color.opacity * (1.0 - color.additive));
}

// `behind` is the picture so far, color.shift pixels from this one. It replaces what is there only
// as far as it is shifted, so the outline of a haze leaves no trace.
fn wake_refract(blended: vec4f, color: WakeColor, behind: vec3f) -> vec4f {
    var share: f32 = wk_saturate(4.0 * length(color.shift)) * (1.0 - blended.a);
    return blended + vec4f(behind, 1.0) * share;
}
