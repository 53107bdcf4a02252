// Halves the image, and keeps the light that is to bloom.
//
// Subtracting the threshold from each pixel would make a thin line pulse: where it is split over
// two pixels, it would lose the threshold twice. So the brightest pixel nearby decides how much of
// the light there blooms (the gate), and only what the whole neighbourhood shares is subtracted.
//
// A line that is split over two pixels also looks just like a wider, dimmer one. So the stroke's
// shader writes a peak to u_peaks: the brightness that a pixel on its centre line would have.

uniform sampler2D u_image;
uniform sampler2D u_peaks;
uniform float u_threshold;
uniform float u_exposure;

out vec4 o_color;

// Pixels are clamped to this, so that one extreme value cannot flood the picture.
const float CEILING = 256.0;
// The gate is fully open at this many times the threshold.
const float OPEN = 1.5;

vec3 light_at(ivec2 place) {
    place = clamp(place, ivec2(0), textureSize(u_image, 0) - 1);
    vec3 light = make_finite(texelFetch(u_image, place, 0).rgb) * u_exposure;
    float ceiling = max(CEILING, 2.0 * u_threshold);
    return light * (ceiling / max(wk_brightest(light), ceiling));
}

// The peak is limited by what is seen, since something may have been drawn over the line.
float peak_at(ivec2 place, float seen) {
    place = clamp(place, ivec2(0), textureSize(u_peaks, 0) - 1);
    return clamp(make_finite(texelFetch(u_peaks, place, 0).rrr).r * u_exposure, seen, 2.5 * seen);
}

// A white-hot core holds most of a stroke's light, and would make its halo white. This raises the
// saturation of pale colours, and keeps their hue and their brightest channel. White stays white.
vec3 raise_saturation(vec3 light) {
    float peak = wk_brightest(light);
    float pale = min(light.r, min(light.g, light.b)) / max(peak, 1e-6);
    // The palest channel's share of the peak goes to its eighth power.
    float square = pale * pale;
    float stretch = (1.0 + pale) * (1.0 + square) * (1.0 + square * square);
    return max(peak - (peak - light) * stretch, 0.0);
}

void main() {
    const vec4 tent = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;
    ivec2 corner = ivec2(gl_FragCoord.xy) * 2 - 1;
    vec3 mean = vec3(0.0);
    vec3 least = vec3(GREATEST_HALF);
    float peak = 0.0;
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            vec3 light = light_at(corner + ivec2(x, y));
            mean += light * (tent[x] * tent[y]);
            least = min(least, light);
            peak = max(peak, peak_at(corner + ivec2(x, y), wk_brightest(light)));
        }
    }
    vec3 base = least * min(1.0, u_threshold / max(wk_brightest(least), 1e-6));
    float gate = smoothstep(u_threshold, u_threshold * OPEN + 1e-4, peak);
    o_color = vec4(raise_saturation(max(mean - base, 0.0)) * gate, 0.0);
}
