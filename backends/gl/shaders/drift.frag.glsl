// Trace: moves each sample to where it has drifted, as src/path/ring_body.h does.

const int TURBULENCE_NEIGHBORS = 16;

// Samples that share a tick have no velocity of their own, and take that of a newer pair.
vec3 emitter_velocity_at(int i) {
    for (int k = max(i, 1); k > 0; k--) {
        uvec4 newer = sample_words(u_samples, k - 1);
        uvec4 older = sample_words(u_samples, k);
        if (newer.w != older.w)
            return (floats(newer).xyz - floats(older).xyz) /
                   (float(int(newer.w - older.w)) * SECONDS_A_TICK);
    }
    return vec3(0.0);
}

float life_spent(int i) {
    return strip.has_lifetime ? min(age_at(i) / strip.lifetime, 1.0) : 0.0;
}

// The weight is in w. It falls with age, so that the neighbours do not jump when the sample expires.
vec4 weighted_turbulence(int i) {
    return vec4(floats(sample_words(u_turbulences, i)).yzw, 1.0) * (1.01 - life_spent(i));
}

// Turbulence finer than the trail's width would only fold it over itself. So a sample takes the mean
// of the samples within its half-width.
vec3 mean_turbulence(int i) {
    vec2 widths = floats(style_words(5u)).xy * strip.width_scale;
    float reach = has(PIXEL_WIDTHS | IS_BLADE) ? 0.0 : 0.5 * mix(widths.x, widths.y, life_spent(i));
    vec4 sum = weighted_turbulence(i) * (reach * reach + 1e-20);
    for (int way = -1; way <= 1; way += 2) {
        int count = min(way < 0 ? i : strip.segments - i, TURBULENCE_NEIGHBORS);
        for (int k = 1; k <= count; k++) {
            float apart = travelled_at(i + way * k) - travelled_at(i);
            float nearness = reach * reach - apart * apart;
            if (nearness <= 0.0)
                break;
            sum += weighted_turbulence(i + way * k) * nearness;
        }
    }
    return sum.xyz / sum.w;
}

bool write_texel() {
    int i = open_slot();
    if (i > strip.segments || !has(MOTION))
        return false;
    vec2 shares = floats(motion_words(0u)).zw; // of the emitter's velocity, and of the turbulence
    vec4 drift = floats(motion_words(1u));
    vec4 rest = floats(motion_words(2u));
    vec3 gravity = vec3(drift.w, rest.xy);
    vec3 wind_offset = vec3(rest.zw, floats(motion_words(3u)).x);
    vec3 velocity = drift.xyz;
    if (shares.x != 0.0)
        velocity += shares.x * emitter_velocity_at(i);
    if (shares.y > 0.0)
        velocity += shares.y * mean_turbulence(i);

    Point point = recorded_sample(i);
    float seconds = point.age * SECONDS_A_TICK;
    vec3 moved = (velocity + gravity * (0.5 * seconds)) * seconds + wind_offset;
    point.position += moved;
    point.base += moved;
    write_point(point, strip.segments);
    return true;
}
