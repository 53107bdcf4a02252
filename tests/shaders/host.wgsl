// Calls every stage of the shading, as a WebGPU host would. It follows wakefx.wgsl.

struct Frame {
    projection: mat4x4f,
    scene: WakeScene,
    draw: WakeDraw,
}
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var materials: texture_2d<f32>;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var noise_map: texture_2d<f32>;
@group(0) @binding(4) var repeating: sampler;

struct Passed {
    @builtin(position) position: vec4f,
    @location(0) uv: vec4f,
    @location(1) color: vec4f,
    @location(2) place: vec4f,
    @location(3) ends: vec4f,
    @location(4) noise: vec4f,
    @location(5) side: vec4f,
    @location(6) offset: vec4f,
    @location(7) @interpolate(flat) row: u32,
}

@vertex
fn vertex_main(@location(0) position: vec3f, @location(1) uv: vec2f, @location(2) color: vec4f,
               @location(3) place: vec4f, @location(4) ends: vec4f, @location(5) history: vec2f,
               @location(6) side: vec4i, @location(7) row_and_seed: vec2u) -> Passed {
    let v = wake_vertex(WakeVertex(position, uv, color, place, ends, history, vec4f(side),
                                   f32(row_and_seed.y)), frame.scene.eye);
    return Passed(frame.projection * vec4f(position, 1.0), v.uv, v.color, v.place, v.ends, v.noise,
                  v.side, v.offset, row_and_seed.x);
}

@fragment
fn fragment_main(passed: Passed) -> @location(0) vec4f {
    let v = WakeVaryings(passed.uv, passed.color, passed.place, passed.ends, passed.noise, passed.side,
                         passed.offset);
    let depth = 1.0 / passed.position.w;
    let material = wake_read_material(materials, i32(passed.row));
    let texel = wake_sample(image, repeating, v, material.texture_rect);
    var color = wake_stroke(v, frame.draw, wake_straight_texel(texel));
    color = wake_material(color, v, material, frame.scene, noise_map, repeating);
    color = wake_fog(wake_fade(color, material, depth, WAKE_NO_END), frame.scene, depth);
    return wake_refract(wake_blend(color), color, texel.rgb);
}
