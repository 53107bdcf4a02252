// Trace: from a ring of samples to points.

// In ticks.
float age_at(int i) {
    return float(max(int(strip.now - sample_words(u_samples, i).w), 0));
}

Point recorded_sample(int i) {
    vec4 extra = strip.has_extras ? floats(sample_words(u_extras, i)) : vec4(0.0, 0.0, 0.0, 1.0);
    return Point(floats(sample_words(u_samples, i)).xyz, age_at(i),
                 travelled_at(0) - travelled_at(i), float(i), extra.xyz, extra.w);
}

// Where it is now. Samples beyond an end repeat it.
Point sample_at(int wanted) {
    int i = clamp(wanted, 0, strip.segments);
    if (has(MOTION))
        return point_at(i); // from drift.frag.glsl
    return recorded_sample(i);
}

// How much of the last segment is within the lifetime. It is negative if not even its start is.
float tail_share() {
    float newer = age_at(strip.segments - 1);
    float older = age_at(strip.segments);
    return older > strip.lifetime ? (strip.lifetime - newer) / max(older - newer, 1.0) : 1.0;
}
