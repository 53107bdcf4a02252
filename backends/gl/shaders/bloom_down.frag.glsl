// Halves a level through a binomial filter of 6 by 6 texels, in nine bilinear taps. A narrower
// one would alias, and the halo would wobble as its source moved.

uniform sampler2D u_image;

out vec4 o_color;

void main() {
    const vec3 offsets = vec3(-5.0, 0.0, 5.0) / 3.0;
    const vec3 weights = vec3(6.0, 20.0, 6.0) / 32.0;
    vec2 size = vec2(textureSize(u_image, 0));
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 place = gl_FragCoord.xy * 2.0 + vec2(offsets[x], offsets[y]);
            // Beyond the edge is darkness. Repeating the edge would flare as light crossed it.
            vec2 inside = clamp(min(place, size - place) + 0.5, 0.0, 1.0);
            float weight = weights[x] * weights[y] * inside.x * inside.y;
            sum += textureLod(u_image, place / size, 0.0).rgb * weight;
        }
    }
    o_color = vec4(sum, 0.0);
}
