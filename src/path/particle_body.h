// Trace: from a ring of particles to where they are. Included once for each instruction set.

/// exp(-x) - 1, for x from 0 up. It is a series for a 32nd of x, squared five times.
WK_VECTOR vf WK_ISA(decay_of)(vf x) {
    const vf y = vf_mul(vf_min(x, vf_set(16)), vf_set(-1.0f / 32));
    vf sum = vf_mad(vf_mad(y, vf_set(1.0f / 120), vf_set(1.0f / 24)), y, vf_set(1.0f / 6));
    sum = vf_mul(vf_mad(vf_mad(sum, y, vf_set(0.5f)), y, vf_set(1)), y);
    WK_UNROLL
    for (int32_t k = 0; k < 5; k++) {
        sum = vf_mul(sum, vf_add(sum, vf_set(2)));
    }
    return sum;
}

/// Appends `count` particles, given as two arrays of their halves.
WK_VECTOR void WK_ISA(fly_block)(wk_path *path, const wk_flight *flight, const float *births,
                                 const float *launches, uint32_t count) {
    const wake_particles_def *def = flight->def;
    const size_t stride = path->stride;
    const vf past = vi_set(0 - flight->now), life = vf_set(wk_life_in_ticks(def)),
             life_step = vf_set(wk_life_step(def));
    const v3 gravity = v3_set(def->gravity), offset = v3_set(flight->offset);
    const float drag = def->drag > 1e-9f ? def->drag : 0, reach = wk_ratio(-1, drag);
    float *to = path->data + path->count;
    for (size_t i = 0; i < count; i += WK_LANES, to += WK_LANES) {
        vf birth[4], launch[4];
        vf_load_records(births + 4 * i, birth);
        vf_load_records(launches + 4 * i, launch);
        const v3 born = {birth[0], birth[1], birth[2]}, start = v3_add(born, offset);
        const vf ticks = vf_negate(vi_to_float(vi_add(birth[3], past)));
        const vf age = vf_mul(ticks, vf_set(wk_age_seconds(1)));
        const vf own_life =
            vf_sub(life, vf_mul(vi_to_float(vi_and(launch[3], vi_set(255))), life_step));
        v3 velocity = {launch[0], launch[1], launch[2]};
        v3 moved = v3_scale(velocity, age);
        if (drag > 0) {
            const vf lost = WK_ISA(decay_of)(vf_mul(age, vf_set(drag)));
            moved = v3_scale(velocity, vf_mul(lost, vf_set(reach)));
            velocity = v3_along(velocity, velocity, lost);
        }
        moved = v3_along(moved, gravity, vf_mul(vf_mul(age, age), vf_set(0.5f)));
        v3_store(to, stride, v3_confine(v3_add(start, moved)));
        v3_store(to + WK_PARTICLE_VELOCITY * stride, stride, v3_along(velocity, gravity, age));
        vf_store(to + WK_AGE * stride, age);
        vf_store(to + WK_ALONG * stride, vf_div(ticks, own_life));
        vf_store(to + WK_PARTICLE_BITS * stride, launch[3]);
    }
    path->count += count;
}

// Lives differ, so the ring holds some that have died. Each is copied, and kept only if it is
// alive.
WK_KERNEL void WK_ISA(fly_particles)(wk_path *path, const wk_flight *flight) {
    enum { BLOCK = 256 };
    wk_sample births[BLOCK + WK_LANES], launches[BLOCK + WK_LANES];
    const float life = wk_life_in_ticks(flight->def), life_step = wk_life_step(flight->def);
    const wk_particle *ring = flight->ring;
    const uint32_t now = flight->now, mask = flight->mask;
    for (uint32_t first = 0; first < flight->count; first += BLOCK) {
        uint32_t alive = 0;
        for (uint32_t number = flight->oldest + first,
                      end = number + wk_min_u32(BLOCK, flight->count - first);
             number != end; number++) {
            const wk_particle *particle = &ring[number & mask];
            memcpy(&births[alive], &particle->position, sizeof *births);
            memcpy(&launches[alive], &particle->velocity, sizeof *launches);
            alive += wk_is_alive(particle, now, life, life_step);
        }
        for (uint32_t i = 0; flight->anchors && i < alive; i++) {
            births[i].position =
                wk_add(births[i].position, flight->anchors[launches[i].tick >> WK_BITS_ANCHOR]);
        }
        memset(&births[alive], 0, WK_LANES * sizeof *births);
        memset(&launches[alive], 0, WK_LANES * sizeof *launches);
        WK_ISA(fly_block)(path, flight, &births->position.x, &launches->position.x, alive);
    }
    path->channels |= WK_BIT(WK_AGE) | WK_BIT(WK_ALONG);
    path->traits.particles = flight->def;
}
