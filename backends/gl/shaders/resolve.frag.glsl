// Adds the halo to the HDR image, and turns the sum into what the host's framebuffer holds.

uniform sampler2D u_image;
uniform sampler2D u_halo;
uniform sampler2D u_host;
uniform vec2 u_origin;
uniform float u_exposure;
uniform float u_halo_gain;
uniform bool u_host_linear;
uniform bool u_tone_map;
uniform bool u_keep_host;
uniform bool u_dither;

out vec4 o_color;

// Tone mapping leaves alone all that is darker than this.
const float KNEE = 0.6;

vec3 shoulder(vec3 light) {
    vec3 over = max(light - KNEE, 0.0);
    return min(light, KNEE) + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
}

// Scaling all channels equally keeps the hue, but looks flat. Mapping each channel by itself goes
// to white, but shifts the hue. This mixes the two, with more of the second for brighter light.
vec3 tone_map(vec3 light) {
    float peak = max(wk_brightest(light), 1e-6);
    vec3 same_hue = light * (shoulder(vec3(peak)).x / peak);
    float excess = max(peak - 1.0, 0.0);
    vec3 burnt = shoulder(light + 0.02 * excess);
    return mix(same_hue, burnt, 1.0 - exp(-0.35 * excess));
}

// The host's picture must not be tone mapped again, so this adds back what that took from it.
vec3 host_correction(vec3 light) {
    vec3 host = make_finite(texelFetch(u_host, ivec2(gl_FragCoord.xy), 0).rgb);
    host = min(u_host_linear ? host : wake_decode_srgb(host), light);
    return host - tone_map(host);
}

// Under half a level either way, so that a colour that a byte holds exactly is not disturbed.
float dither(vec2 pixel) {
    return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.75 / 255.0);
}

void main() {
    vec2 pixel = gl_FragCoord.xy - u_origin;
    vec4 image = texelFetch(u_image, ivec2(pixel), 0);
    vec3 light = make_finite(image.rgb) * u_exposure;
    if (u_halo_gain > 0.0)
        light += textureLod(u_halo, 0.5 * pixel / vec2(textureSize(u_halo, 0)), 0.0).rgb * u_halo_gain;
    light = min(light, GREATEST_HALF);
    if (u_tone_map)
        light = tone_map(light) + (u_keep_host ? host_correction(light) : vec3(0.0));
    if (!u_host_linear)
        light = wake_encode_srgb(min(light, 1.0)) + (u_dither ? dither(pixel) : 0.0);
    o_color = vec4(light, clamp(image.a, 0.0, 1.0));
}
