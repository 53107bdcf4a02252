// What every pass of stages.h does first and last: find the texel's strip, and write the texel.

uniform usampler2D u_owners;
uniform int u_run_count;

layout(location = 0) out uvec4 o_words;
layout(location = 1) out uvec4 o_place;
layout(location = 2) out uvec4 o_base;

bool is_unused; // the texel lies past the last run

int texel_number() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    return (texel.y << u_slot_shift) + texel.x;
}

// As owners.vert.glsl writes it.
uvec4 owner_of(int run) {
    return fetch(u_owners, uint(run), u_slot_shift);
}

// Opens the strip that owns a run, and gives the run's number within it.
int open_owner(int run) {
    is_unused = run >= u_run_count;
    run = min(run, u_run_count - 1);
    uvec4 owner = owner_of(run);
    open_strip(owner.x, owner.y & 0xFFFFu, owner.y >> 16, owner.w);
    first_run = int(owner.z);
    return run - first_run;
}

// Gives the texel's slot, for a pass by slot.
int open_slot() {
    return open_owner(texel_number() / RUN) * RUN + texel_number() % RUN;
}

// Gives the first slot of the texel's run, and which of the run's two texels this is.
int open_run(out int part) {
    part = texel_number() % 2;
    return open_owner(texel_number() / 2) * RUN;
}

void write_floats(vec4 values) {
    o_words = floatBitsToUint(values);
}

void write_point(Point point, int last_point) {
    write_floats(vec4(point.position, point.age));
    o_place = uvec4(floatBitsToUint(vec2(point.distance, point.place)), last_point, 0);
    o_base = floatBitsToUint(vec4(point.base, point.width));
}

// Each pass defines this. False leaves the texel as it is.
bool write_texel();

// The discard comes last, since SwiftShader may never leave a loop that follows one.
void main() {
    if (!write_texel() || is_unused)
        discard;
}
