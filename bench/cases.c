// Sets up the races of each case, and runs them. docs/performance.md has the method.
#include "cases.h"

#include "game.h"

#include <string.h>

#define MOST_CANDIDATES 16
#define USUAL_COUNT 1000
#define VARIANT_TRAILS 10000

// A turn is at least this many emitter moves long, so that reading the clock does not count.
#define MOVES_A_TURN 10000

// Long enough to hold work that only some frames do, such as a bolt's strike.
#define LOOK_FRAMES_A_TURN 4

typedef struct lineup {
    candidate all[MOST_CANDIDATES];
    wake_kernel kernels[MOST_CANDIDATES];
    int count;
} lineup;

static const candidate *add(lineup *f, candidate who, wake_kernel kernel) {
    f->kernels[f->count] = kernel;
    f->all[f->count] = who;
    return &f->all[f->count++];
}

static void destroy_all(lineup *f) {
    for (int i = 0; i < f->count; i++) {
        f->all[i].destroy(f->all[i].self);
    }
}

static wake_kernel best_kernel(void) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_kernel kernel = wake_world_kernel(world);
    wake_world_destroy(world);
    return kernel;
}

static void run_lineup(const benchmark *run, lineup *f, const motion *moves, int n) {
    int turns = (n >= 100000 ? 5 : 11) * (run->quick ? 1 : 3);
    race(f->all, f->count, moves, turns, (MOVES_A_TURN + n - 1) / n);
}

static double point_ns(const candidate *who) {
    return who->frame_ns / who->points;
}

static bool wants_row(const benchmark *run, const char *name) {
    return strstr(name, run->only_text) != NULL;
}

static void compare(benchmark *run, comparison row) {
    if (wants_row(run, row.name)) {
        report_comparison(&run->out, row);
    }
}

// ---- Typical use

static void race_typical(benchmark *run, int n) {
    static const look looks[] = {
        {"typical"}, {"typical-gl-layout", .layout = LAYOUT_GL}, {"typical-gpu"}};
    enum { GPU = 2, ROWS };
    if (!wants_row(run, looks[1].name) && !wants_row(run, looks[GPU].name)) {
        return;
    }
    lineup f = {0};
    for (int i = 0; i < ROWS; i++) {
        add(&f, game_create(&looks[i], n, i == GPU), best_kernel());
    }
#ifdef BENCH_HAS_OGRE
    const char *baseline = "ogre";
    const candidate *peer = add(&f, ogre_trails(n, weaving.eye), WAKE_KERNEL_BEST);
#else
    const char *baseline = "floor";
    const candidate *peer = add(&f, floor_trails(n, false), WAKE_KERNEL_BEST);
#endif
    run_lineup(run, &f, &weaving, n);
    // A slow emitter leaves out points that are too close, and those must not count as work.
    const double points = game_get_costs(&f.all[0]).vertices / 2;
    for (int i = 0; i < ROWS; i++) {
        compare(run, (comparison){looks[i].name,
                                  n,
                                  f.kernels[i],
                                  f.all[i].frame_ns / points,
                                  baseline,
                                  point_ns(peer),
                                  {"bytes_held"},
                                  {game_get_costs(&f.all[i]).world_bytes}});
    }
    destroy_all(&f);
}

// The baselines run beside every row, so that changes in the machine's speed cancel out.
static void race_look(benchmark *run, const look *which, int n) {
    enum { PLAIN, CPU, GPU, MEMSET };
    // A bolt may have thousands of vertices.
    const int count = look_kind(which) == WAKE_LIGHTNING ? (n + 9) / 10 : n;
    lineup f = {0};
    add(&f, game_create(&(look){"plain"}, n, false), WAKE_KERNEL_BEST);
    add(&f, game_create(which, count, false), WAKE_KERNEL_BEST);
    add(&f, game_create(which, count, true), WAKE_KERNEL_BEST);
    race(&f.all[CPU], 1, &weaving, 1, 1); // to learn the size of its output
    add(&f, floor_memset((size_t)game_get_costs(&f.all[CPU]).output_bytes), WAKE_KERNEL_BEST);
    race(f.all, f.count, &weaving, run->quick ? 3 : 9, LOOK_FRAMES_A_TURN);

    const game_costs cpu = game_get_costs(&f.all[CPU]), gpu = game_get_costs(&f.all[GPU]);
    const double frame_ns = f.all[CPU].frame_ns, gpu_ns = f.all[GPU].frame_ns;
    const double plain_vertex_ns = f.all[PLAIN].frame_ns / game_get_costs(&f.all[PLAIN]).vertices;
    const double plain_frame_ns = f.all[PLAIN].frame_ns / n * count;
    report_look(&run->out, (look_result){.name = which->name,
                                         .n = count,
                                         .kernel = best_kernel(),
                                         .vertices = cpu.vertices,
                                         .frame_us = frame_ns / 1000,
                                         .ns = frame_ns / cpu.vertices,
                                         .x_plain = frame_ns / cpu.vertices / plain_vertex_ns,
                                         .x_frame = frame_ns / plain_frame_ns,
                                         .x_memset = frame_ns / f.all[MEMSET].frame_ns,
                                         .gpu_us = gpu_ns / 1000,
                                         .gpu_x_frame = gpu_ns / plain_frame_ns,
                                         .gpu_path = gpu.strips == 0    ? "no"
                                                     : gpu.vertices > 0 ? "part"
                                                                        : "yes"});
    destroy_all(&f);
}

static void race_looks(benchmark *run, int n) {
    look which;
    for (int i = 0; look_by_index(i, &which); i++) {
        if (wants_row(run, which.name)) {
            race_look(run, &which, n);
        }
    }
}

// ---- The material and particles

// Each is timed per vertex, beside plain trails with the same layout and as many vertices.
static void race_beside_plain(benchmark *run, const look *which, int n, int trails) {
    if (!wants_row(run, which->name)) {
        return;
    }
    lineup f = {0};
    const candidate *ours = add(&f, game_create(which, n, false), WAKE_KERNEL_BEST);
    const candidate *plain =
        add(&f, game_create(&(look){"plain", .layout = which->layout}, trails, false),
            WAKE_KERNEL_BEST);
    run_lineup(run, &f, &weaving, n > trails ? n : trails);
    const double vertices = game_get_costs(ours).vertices, ns = ours->frame_ns / vertices;
    const double plain_ns = plain->frame_ns / game_get_costs(plain).vertices;
    compare(run, (comparison){which->name,
                              n,
                              best_kernel(),
                              ns,
                              "plain",
                              plain_ns,
                              {"x_plain", "vertices"},
                              {ns / plain_ns, vertices}});
    destroy_all(&f);
}

static void race_material(benchmark *run, int n) {
    const look material = {"material", .layout = LAYOUT_GL, .material = true};
    look sparks = {"particles", .preset = "embers", .kind = WAKE_PARTICLES, .particles = 1000};
    const int emitters = (n + 9) / 10, trails = emitters * sparks.particles * 2 / TRAIL_POINTS;
    race_beside_plain(run, &material, n, n);
    race_beside_plain(run, &sparks, emitters, trails);
    sparks = (look){"particles-gl-layout", .layout = LAYOUT_GL, .preset = sparks.preset,
                    .kind = sparks.kind, .particles = sparks.particles};
    race_beside_plain(run, &sparks, emitters, trails);
}

static void race_ropes(benchmark *run, int n) {
    if (!wants_row(run, "ropes")) {
        return;
    }
    lineup f = {0};
    const candidate *verlet = add(&f, verlet_ropes(n), WAKE_KERNEL_SCALAR);
    for (wake_kernel kernel = WAKE_KERNEL_SCALAR; wake_kernel_name(kernel); kernel++) {
        if (wake_kernel_available(kernel)) {
            add(&f, wakefx_ropes(n, kernel), kernel);
        }
    }
    run_lineup(run, &f, &circling, n);
    for (int i = 1; i < f.count; i++) {
        compare(run, (comparison){"ropes",
                                  n,
                                  f.kernels[i],
                                  point_ns(&f.all[i]),
                                  "verlet",
                                  point_ns(verlet),
                                  {"stretch", "baseline_stretch"},
                                  {wakefx_rope_stretch(), verlet_rope_stretch()}});
    }
    destroy_all(&f);
}

// ---- Prefabs and colliders

static void race_pair(benchmark *run, const char *name, const char *baseline, candidate ours,
                      candidate theirs) {
    lineup f = {0};
    add(&f, ours, WAKE_KERNEL_BEST);
    add(&f, theirs, WAKE_KERNEL_BEST);
    run_lineup(run, &f, &weaving, ours.n);
    compare(run, (comparison){name,
                              ours.n,
                              best_kernel(),
                              point_ns(&f.all[0]),
                              baseline,
                              point_ns(&f.all[1]),
                              {"x_baseline"},
                              {f.all[0].frame_ns / f.all[1].frame_ns}});
    destroy_all(&f);
}

static void race_prefabs(benchmark *run, int n) {
    static const char *const names[] = {"prefab-spawn", "prefab-frame", "prefab-frame-gpu",
                                        "prefab-step"};
    for (missile_work work = MISSILES_SPAWN; work <= MISSILES_STEP; work++) {
        if (wants_row(run, names[work])) {
            race_pair(run, names[work], "by-hand", wakefx_missiles(n, true, work),
                      wakefx_missiles(n, false, work));
        }
    }
}

static void race_colliders(benchmark *run, int n) {
    if (wants_row(run, "colliders-10000")) {
        race_pair(run, "colliders-10000", "among-100", wakefx_level(n, 10000),
                  wakefx_level(n, 100));
    }
}

// ---- The best case

static void race_trails(benchmark *run, int n) {
    if (!wants_row(run, "trails-gpu")) { // it contains "trails", the name of the other rows
        return;
    }
    lineup f = {0};
    for (wake_kernel kernel = WAKE_KERNEL_SCALAR; wake_kernel_name(kernel); kernel++) {
        if (wake_kernel_available(kernel)) {
            add(&f, wakefx_trails(n, kernel, TRAILS_PLAIN), kernel);
        }
    }
    const int ours = f.count;
    const candidate *plain = add(&f, floor_trails(n, false), WAKE_KERNEL_BEST);
    const candidate *streaming = add(&f, floor_trails(n, true), WAKE_KERNEL_BEST);
    const candidate *ogre = NULL, *gpu = NULL;
#ifdef BENCH_HAS_OGRE
    ogre = add(&f, ogre_trails(n, circling.eye), WAKE_KERNEL_BEST);
#endif
#ifdef BENCH_HAS_GL
    gpu = add(&f, wakefx_trails(n, WAKE_KERNEL_BEST, TRAILS_GPU), WAKE_KERNEL_BEST);
#endif
    run_lineup(run, &f, &circling, n);
    double floor_ns = fmin(point_ns(plain), point_ns(streaming));
    for (int i = 0; i < ours && ogre; i++) {
        compare(run, (comparison){"trails", n, f.kernels[i], point_ns(&f.all[i]), "ogre",
                                  point_ns(ogre)});
    }
    for (int i = 0; i < ours; i++) {
        compare(run, (comparison){"trails",
                                  n,
                                  f.kernels[i],
                                  point_ns(&f.all[i]),
                                  "floor",
                                  floor_ns,
                                  {"bytes_held"},
                                  {wakefx_trail_costs(&f.all[i]).world_bytes}});
    }
    if (gpu) {
        trail_costs costs = wakefx_trail_costs(gpu);
        compare(run, (comparison){"trails-gpu",
                                  n,
                                  best_kernel(),
                                  point_ns(gpu),
                                  ogre ? "ogre" : "floor",
                                  ogre ? point_ns(ogre) : floor_ns,
                                  {"bytes_uploaded", "draw_calls"},
                                  {costs.uploaded_bytes, costs.draw_calls}});
    }
    destroy_all(&f);
}

static void race_variants(benchmark *run, int n) {
    static const char *const names[TRAILS_GPU] = {
        "trails",        "trails-new-indices", "trails-mixed",    "trails-sorted", "trails-2d",
        "trails-mitred", "trails-smoothed",    "trails-gradient", "trails-custom", "trails-detail"};
    const char *entered[TRAILS_GPU];
    lineup f = {0};
    for (trail_variant variant = TRAILS_PLAIN; variant < TRAILS_GPU; variant++) {
        if (variant == TRAILS_PLAIN || wants_row(run, names[variant])) {
            entered[f.count] = names[variant];
            add(&f, wakefx_trails(n, WAKE_KERNEL_BEST, variant), best_kernel());
        }
    }
    if (f.count > 1) {
        run_lineup(run, &f, &circling, n);
    }
    for (int i = 1; i < f.count; i++) {
        compare(run, (comparison){entered[i], n, f.kernels[i], point_ns(&f.all[i]), names[0],
                                  point_ns(&f.all[0])});
    }
    destroy_all(&f);
}

// ---- The list of cases

typedef struct section {
    const char *name;
    void (*race)(benchmark *run, int n);
    int least_n, most_n; // and the powers of ten between them
    const char *setup, *heading;
} section;

static const section sections[] = {
    {"typical", race_typical, 100, 10000, "typical",
     "Typical use: weaving motion, default settings, the caller's buffers"},
    {"looks", race_looks, USUAL_COUNT, USUAL_COUNT, "typical",
     "Layouts, features and presets, in typical use"},
    {"material", race_material, USUAL_COUNT, USUAL_COUNT, "typical",
     "A full material, and 100 particles for each of n: ns is the time a vertex"},
    {"trails", race_trails, 100, 100000, "best case",
     "The best case: circles, maxPoints 64, the library's buffers with indices kept"},
    {"variants", race_variants, VARIANT_TRAILS, VARIANT_TRAILS, "best case",
     "The best case with one change"},
    {"ropes", race_ropes, USUAL_COUNT, USUAL_COUNT, "typical", "Ropes: one step, with no mesh"},
    {"prefabs", race_prefabs, USUAL_COUNT, USUAL_COUNT, "typical",
     "A missile of three layers, as an instance and by hand: ns is the time a missile"},
    {"colliders", race_colliders, 100, 100, "typical",
     "One step among scattered colliders: ns is the time for a rope and a beam"},
};

static void run_section(benchmark *run, const section *part) {
    run->out.setup = part->setup;
    run->out.heading = part->heading;
    if (run->only_n) {
        part->race(run, run->only_n);
        return;
    }
    for (int n = part->least_n; n <= part->most_n; n *= 10) {
        part->race(run, n);
    }
}

void run_cases(benchmark *run) {
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        if (!run->only_case || strcmp(run->only_case, sections[i].name) == 0) {
            run_section(run, &sections[i]);
        }
    }
}
