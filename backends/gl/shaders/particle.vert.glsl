// Draws particles: an instance for each run, and a quad for each particle in it. It follows
// src/path/particle_body.h and src/mesh/expand/particle_body.h.

layout(location = 0) in uvec3 a_run; // its emitter, its first particle and its count

uniform usampler2D u_emitters;
uniform ivec4 u_batch; // z: its features

// A wake_gpu_emitter is 9 texels, and there are 64 to a line.
uvec4 emitter_words(uint part) {
    return texelFetch(u_emitters, ivec2(a_run.x % 64u * 9u + part, a_run.x / 64u), 0);
}

// From 0 up to 1. The places of the bits are those of src/path/particle.h.
float random_in(uint bits, uint first, uint count) {
    return float(bits >> first & ((1u << count) - 1u)) / float(1u << count);
}

// exp(-x) - 1, which must keep its precision near 0.
float decay_of(float x) {
    return x < 0.01 ? x * (x * (0.5 - x / 6.0) - 1.0) : exp(-min(x, 16.0)) - 1.0;
}

vec2 add_rotations(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);
}

// The cosine and sine of the direction in which it appears to move in its own plane, and its speed there.
vec3 heading_of(vec3 position, vec3 velocity, vec3 right, vec3 down) {
    float whole_speed = length(velocity);
    if (strip.orientation != FACE_FIXED && u_eye.w != 0.0) {
        vec3 to_eye = u_eye.xyz - position;
        float ahead = -dot(to_eye, u_pixel.xyz);
        velocity += to_eye * (ahead > 0.0 ? dot(velocity, u_pixel.xyz) / ahead : 0.0);
    }
    vec2 seen = vec2(dot(velocity, right), dot(velocity, down));
    float speed = length(seen);
    return speed > 1e-20 ? vec3(seen / speed, min(speed, whole_speed)) : vec3(1.0, 0.0, 0.0);
}

vec4 frame_of(float along, float age, uint bits) {
    vec4 flipbook = floats(emitter_words(7u)); // columns, rows, rate, and 1 if it starts at random
    float count = flipbook.x * flipbook.y;
    float frame = floor(flipbook.z > 0.0 ? age * flipbook.z : along * count) + floor(random_in(bits, 3u, 8u) * count) * flipbook.w;
    frame -= floor((frame + 0.5) / count) * count;
    float row = floor((frame + 0.5) / flipbook.x);
    return vec4(frame - row * flipbook.x, row, 1.0, 1.0) / flipbook.xyxy;
}

void main() {
    write_clipped_vertex();
#if WIRE
    const int corners[10] = int[](0, 1, 1, 3, 3, 2, 2, 0, 1, 2);
#else
    const int corners[6] = int[](0, 1, 2, 2, 1, 3);
#endif
    int index = gl_VertexID / corners.length();
    int number = corners[gl_VertexID % corners.length()];
    vec2 corner = vec2(number / 2, number % 2);
    if (index >= int(a_run.z))
        return;

    uvec4 ring = emitter_words(0u);
    strip.style = ring.x;
    strip.first_sample = ring.y;
    strip.ring_mask = ring.z;
    strip.head = a_run.y;
    strip.orientation = style_words(0u).w;
    strip.features = uint(u_batch.z) & style_extra_words(0u).y;

    // Move
    vec4 motion = floats(emitter_words(1u)); // lifetime, random, drag, stretch
    vec4 gravity = floats(emitter_words(2u));
    vec4 origin = floats(emitter_words(3u));
    uvec4 birth = sample_words(u_samples, index);
    uint bits = sample_words(u_tints, index).x;
    float ticks = float(int(emitter_words(8u).x - birth.w));
    float life = motion.x - float(bits & 255u) * (motion.x * motion.y / 256.0);
    if (ticks >= life)
        return;
    float age = ticks * SECONDS_A_TICK;
    float along = ticks / life;
    vec3 velocity = floats(sample_words(u_extras, index)).xyz;
    float lost = decay_of(age * motion.z);
    vec3 position = floats(birth).xyz + origin.xyz + velocity * (motion.z > 1e-9 ? -lost / motion.z : age) +
                    gravity.xyz * (0.5 * age * age);
    velocity += velocity * lost + gravity.xyz * age;

    // Shade
    float pixel = pixel_at(position);
    vec2 widths = floats(style_words(5u)).xy;
    float width = mix(widths.x, widths.y, along) * curve_at(along) * gravity.w * (has(PIXEL_WIDTHS) ? pixel : 1.0);
    vec2 size = width * (1.0 - motion.y * random_in(bits, 8u, 6u)) * vec2(origin.w, 1.0);
    vec4 color = mix(floats(style_words(1u)), floats(style_words(2u)), along) * gradient_at(along) * floats(emitter_words(4u));
    color.rgb *= 1.0 - 0.5 * motion.y * random_in(bits, 14u, 5u);

    // Expand
    vec4 right = floats(emitter_words(5u));
    vec4 down = floats(emitter_words(6u));
    float angle = 2.0 * WK_PI * (right.w + down.w * (2.0 * random_in(bits, 19u, 6u) - 63.0 / 64.0));
    vec2 turn = vec2(cos(angle), sin(angle));
    if (motion.w > 0.0) {
        vec3 heading = heading_of(position, velocity, right.xyz, down.xyz);
        size.x += heading.z * motion.w;
        turn = add_rotations(turn, heading.xy);
    }
    if (u_edge_margin > 0.0) {
        vec2 kept = max(size, 2.0 * pixel);
        color.a *= ratio(size.x * size.y, kept.x * kept.y);
        size = kept;
    }
    vec3 lengthwise = right.xyz * turn.x + down.xyz * turn.y;
    vec3 side = down.xyz * turn.x - right.xyz * turn.y;
    vec2 offset = (corner - 0.5) * size;
    vec4 frame = frame_of(along, age, bits);
    vec4 rect = floats(style_words(3u));
    WakeVertex vertex = WakeVertex(position + lengthwise * offset.x + side * offset.y,
                                   rect.xy + (frame.xy + corner * frame.zw) * rect.zw,
                                   floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) / 255.0, vec4(0.0, 1.0, along, 1.0),
                                   vec4(WAKE_NO_END, WAKE_NO_END, 0.0, 0.0), vec2(0.0, along), vec4(side, -3.0),
                                   float(((ring.w >> 16) + bits) & 0xFFFFu));
    if (MATERIAL == 1) {
        vertex.place.xy = vec2(offset.y, 0.5 * size.y);
        vertex.ends.xy = vec2(corner.x, 1.0 - corner.x) * size.x;
    }
    write_varyings(vertex.position, wake_vertex(vertex, u_eye), int(ring.w & 0xFFFFu), rect);
}
