// What every vertex shader passes to stroke.frag.glsl. A plain stroke pays for only the first four.

#ifdef WAKE_VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

VARYING vec4 v_uv;
VARYING vec4 v_color;
VARYING vec4 v_place;
VARYING vec4 v_ends;
#if MATERIAL || CUSTOM
VARYING vec4 v_noise;
VARYING vec4 v_side;
VARYING vec4 v_offset;
flat VARYING int v_row;
#endif
#if ATLAS
flat VARYING vec4 v_rect;
#endif

#ifdef WAKE_VERTEX_SHADER

uniform mat4 u_projection;

void write_varyings(vec3 position, WakeVaryings v, int row, vec4 rect) {
    gl_Position = u_projection * vec4(position, 1.0);
    v_uv = v.uv;
    v_color = v.color;
    v_place = v.place;
    v_ends = v.ends;
#if MATERIAL || CUSTOM
    v_noise = v.noise;
    v_side = v.side;
    v_offset = v.offset;
    v_row = row;
#endif
#if ATLAS
    v_rect = rect;
#endif
}

// Unused vertices all go to one point outside the clip volume.
void write_clipped_vertex() {
    vec4 zero = vec4(0.0);
    write_varyings(vec3(0.0), WakeVaryings(zero, zero, zero, zero, zero, zero, zero), 0, zero);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

#endif
