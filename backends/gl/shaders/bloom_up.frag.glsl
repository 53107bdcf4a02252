// Doubles a level through a cubic B-spline, in four bilinear taps. Plain bilinear would show
// the coarse levels' texels as boxes.

uniform sampler2D u_image;
uniform vec2 u_weights; // of the coarser level, and of the one blended into

out vec4 o_color;

vec3 tap(float x, float y) {
    return textureLod(u_image, vec2(x, y), 0.0).rgb;
}

void main() {
    vec2 place = gl_FragCoord.xy * 0.5 - 0.5;
    vec2 t = fract(place);
    vec2 s = 1.0 - t;
    vec2 w1 = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    vec2 w3 = t * t * t / 6.0;
    vec2 low_share = s * s * s / 6.0 + w1;

    vec2 size = vec2(textureSize(u_image, 0));
    vec2 low = (floor(place) - 0.5 + w1 / low_share) / size;
    vec2 high = (floor(place) + 1.5 + w3 / (1.0 - low_share)) / size;
    vec3 light = mix(mix(tap(high.x, high.y), tap(low.x, high.y), low_share.x),
                     mix(tap(high.x, low.y), tap(low.x, low.y), low_share.x), low_share.y);
    o_color = vec4(light * u_weights.x, u_weights.y);
}
