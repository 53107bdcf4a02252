// What each row sets. Every field that is not named here keeps its default or its preset's value.
#include "looks.h"

#include "bench.h"

#include <stdio.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const setting plain_trail[] = {
    {"blend", "additive"},
    {"colorHead", NULL, 3, {1, 0.8, 0.3}},
    {"colorTail", NULL, 3, {1, 0.1, 0.4}},
};

// clang-format off
static const setting full_material[] = {
    {"noise", "puffs"}, {"noiseScroll", NULL, 2, {0.5, 0.1}}, {"noiseGrow", "true"},
    {"noiseHead", NULL, 1, {0.3}}, {"noiseTail", NULL, 1, {0.9}}, {"detail", NULL, 1, {0.5}},
    {"warp", NULL, 1, {0.4}}, {"edgeFade", NULL, 1, {1}}, {"peak", NULL, 1, {0.2}},
    {"headRound", NULL, 1, {1}}, {"erodeTail", NULL, 1, {0.9}}, {"erodePower", NULL, 1, {1.3}},
    {"softTail", NULL, 1, {0.3}}, {"additive", NULL, 1, {0.5}}, {"lit", NULL, 1, {1}},
    {"ramp", NULL, 18, {0, 1, 0, 0, 1, 1,   0.4, 1, 0.5, 0, 1, 2,   0.7, 1, 1, 1, 1, 9}},
    {"bump", NULL, 1, {1.5}}, {"refract", NULL, 1, {0.2}}, {"depthFade", NULL, 1, {0.3}},
    {"nearFade", NULL, 1, {1}},
};

static const look listed[] = {
    {"layout/default"},
    {"layout/gl", .layout = LAYOUT_GL},
    {"layout/age", .layout = LAYOUT_AGE},
    {"layout/normal-tangent", .layout = LAYOUT_NORMALS},
    {"layout/float-color", .layout = LAYOUT_FLOAT_COLOR},
    {"layout/three-arrays-u16", .layout = LAYOUT_THREE_ARRAYS},
    {"layout/16-bytes", .layout = LAYOUT_16_BYTES},
    {"feature/join-miter", {"join", "miter"}},
    {"feature/join-bevel", {"join", "bevel"}},
    {"feature/join-round", {"join", "round"}},
    {"feature/cap-square", {"cap", "square"}},
    {"feature/cap-round", {"cap", "round"}},
    {"feature/dashes", {"dash", NULL, 2, {0.3, 0.2}}},
    {"feature/glow", {"glowWidth", NULL, 1, {3}}},
    {"feature/feather", {"feather", NULL, 1, {0.02}}},
    {"feature/tube", {"shape", "tube"}},
    {"feature/smoothing", {"smoothing", NULL, 1, {0.003}}},
    {"feature/smoothing-fine", {"smoothing", NULL, 1, {0.0003}}, .fine = true},
    {"feature/gradient", {"gradient", NULL, 20,
        {0, 1, 0, 1, 1,   0.3, 1, 1, 1, 1,   0.7, 1, 0, 1, 1,   1, 0, 1, 1, 1}}},
    {"feature/width-curve", {"widthCurve", NULL, 8, {0, 0.3,   0.2, 1,   0.6, 0.8,   1, 0.2}}},
    {"feature/depth-sorted", {"blend", "alpha"}},
    {"feature/lod-0.5", .lod_pixels = 0.5f},
};
// clang-format on

// Only wakefx_gl's layout can draw one.
static bool has_material(const wake_preset *preset) {
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    wake_effect effect = wake_create(world, preset->kind);
    wake_style_def style = {sizeof style};
    wake_preset_apply(world, effect, preset->name);
    wake_style_get(world, effect, &style);
    wake_world_destroy(world);
    return style.builtin_noise != WAKE_NOISE_NONE || style.lit > 0;
}

bool look_by_index(int index, look *found) {
    if (index < COUNT(listed)) {
        *found = listed[index];
        return true;
    }
    wake_preset preset = {sizeof preset};
    if (wake_preset_at(index - COUNT(listed), &preset) != WAKE_OK) {
        return false;
    }
    *found = (look){.preset = preset.name, .kind = preset.kind};
    found->layout = has_material(&preset) ? LAYOUT_GL : LAYOUT_DEFAULT;
    (void)snprintf(found->name, sizeof found->name, "preset/%s", preset.name);
    return true;
}

wake_kind look_kind(const look *which) {
    return which->preset ? which->kind : WAKE_TRAIL;
}

static void apply(wake_world *world, wake_effect effect, const setting *one) {
    wake_status status = one->word ? wake_set_word(world, effect, one->field, one->word)
                                   : wake_set(world, effect, one->field, one->numbers, one->count);
    bench_require(status == WAKE_OK, wake_world_error(world));
}

static void set_number(wake_world *world, wake_effect effect, const char *field, double number) {
    apply(world, effect, &(setting){field, NULL, 1, {number}});
}

static double get_number(wake_world *world, wake_effect effect, const char *field) {
    wake_value value = {sizeof value};
    bench_require(wake_get(world, effect, field, &value) == WAKE_OK, wake_world_error(world));
    return value.numbers[0];
}

// Gives rows a similar amount of work, so that their frames can be compared.
static double set_length(wake_world *world, wake_effect effect, const look *which) {
    const wake_kind kind = look_kind(which);
    double seconds = 0.5; // for a bolt to strike, or a rope to sag
    if (kind == WAKE_TRAIL || kind == WAKE_BLADE) {
        double frames_a_point =
            fmax(ceil(get_number(world, effect, "minInterval") / FRAME_TIME), 1);
        // The last point is clipped halfway along its segment.
        seconds = (TRAIL_POINTS - 1.5) * frames_a_point * FRAME_TIME;
        set_number(world, effect, "lifetime", seconds);
    } else if (kind == WAKE_GHOSTS) {
        const double sprites = TRAIL_POINTS / 2.0; // of four vertices, where a point has two
        seconds = sprites * get_number(world, effect, "interval");
        set_number(world, effect, "capacity", sprites);
        set_number(world, effect, "lifetime", seconds);
    } else if (kind == WAKE_PARTICLES) {
        const double alive = which->particles ? which->particles : TRAIL_POINTS / 2.0;
        const double life = get_number(world, effect, "lifetime");
        const double mean_life = life * (1 - get_number(world, effect, "random") / 2);
        set_number(world, effect, isinf(life) ? "burst" : "rate",
                   isinf(life) ? alive : alive / mean_life);
        seconds = isinf(life) ? 0 : life;
    } else if (kind == WAKE_ROPE) {
        set_number(world, effect, "segments", TRAIL_POINTS - 1);
        set_number(world, effect, "length", 4);
        apply(world, effect, &(setting){"pinEnd", "true"});
    }
    return seconds;
}

wake_effect look_create(wake_world *world, const look *which, double *fill_seconds) {
    wake_effect effect = wake_create(world, look_kind(which));
    bench_require(
        effect && (!which->preset || wake_preset_apply(world, effect, which->preset) == WAKE_OK),
        wake_world_error(world));
    for (int i = 0; !which->preset && i < COUNT(plain_trail); i++) {
        apply(world, effect, &plain_trail[i]);
    }
    for (int i = 0; which->material && i < COUNT(full_material); i++) {
        apply(world, effect, &full_material[i]);
    }
    if (which->change.field) {
        apply(world, effect, &which->change);
    }
    *fill_seconds = set_length(world, effect, which);
    return effect;
}

static wake_attribute append(wake_mesh_def *def, int32_t buffer, uint32_t bytes) {
    def->strides[buffer] += bytes;
    return (wake_attribute){buffer, def->strides[buffer] - bytes};
}

wake_mesh_def layout_def(layout which) {
    wake_mesh_def def = wake_mesh_defaults();
    switch (which) {
    case LAYOUT_DEFAULT: break;
    case LAYOUT_GL: // as wake_gl_mesh_defaults, which a build may lack
        def.detail = append(&def, 1, sizeof(wake_vertex_detail));
        def.material = append(&def, WAKE_MAX_BUFFERS - 1, sizeof(wake_vertex_material));
        def.edge_margin = 1;
        break;
    case LAYOUT_AGE: def.age = append(&def, 0, 4); break;
    case LAYOUT_NORMALS:
        def.normal = append(&def, 0, 12);
        def.tangent = append(&def, 0, 12);
        break;
    case LAYOUT_FLOAT_COLOR:
        def.float_color = true;
        def.strides[0] = def.color.offset + sizeof(wake_rgba);
        break;
    case LAYOUT_THREE_ARRAYS:
        def.strides[0] = 12;
        def.uv = append(&def, 1, 8);
        def.color = append(&def, 2, 4);
        def.index_bytes = 2;
        break;
    case LAYOUT_16_BYTES:
        def.position_format = def.uv_format = WAKE_FORMAT_HALF;
        def.strides[0] = 8;
        def.uv = append(&def, 0, 4);
        def.color = append(&def, 0, 4);
        break;
    }
    return def;
}
