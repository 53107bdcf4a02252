// What the core's tests share: checks, measures of a mesh, a counting allocator and random numbers.

#include "support.h"

void check_near(double value, double expected, double margin, const char *what, const char *file,
                int line) {
    if (!(fabs(value - expected) <= margin))
        fail_msg("%s:%d: %s is %.9g, not %.9g within %g", file, line, what, value, expected,
                 margin);
}

void check_order(double low, double high, const char *what, const char *file, int line) {
    if (!(low <= high))
        fail_msg("%s:%d: %s: %.9g is more than %.9g", file, line, what, low, high);
}

void check_point(wake_vec3 point, wake_vec3 expected, double margin, const char *what,
                 const char *file, int line) {
    if (!(vec_distance(point, expected) <= margin))
        fail_msg("%s:%d: %s is (%.7g, %.7g, %.7g), not (%.7g, %.7g, %.7g) within %g", file, line,
                 what, point.x, point.y, point.z, expected.x, expected.y, expected.z, margin);
}

wake_vec3 vec(double x, double y, double z) {
    return (wake_vec3){(float)x, (float)y, (float)z};
}

wake_vec3 vec_add(wake_vec3 a, wake_vec3 b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

wake_vec3 vec_sub(wake_vec3 a, wake_vec3 b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

wake_vec3 vec_scale(wake_vec3 a, double factor) {
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

wake_vec3 vec_cross(wake_vec3 a, wake_vec3 b) {
    return vec((double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
               (double)a.x * b.y - (double)a.y * b.x);
}

wake_vec3 vec_unit(wake_vec3 a) {
    return vec_scale(a, 1 / vec_length(a));
}

double vec_dot(wake_vec3 a, wake_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

double vec_length(wake_vec3 a) {
    return sqrt(vec_dot(a, a));
}

double vec_distance(wake_vec3 a, wake_vec3 b) {
    return vec_length(vec_sub(a, b));
}

bool box_holds(wake_box box, wake_vec3 p) {
    return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y &&
           p.z >= box.min.z && p.z <= box.max.z;
}

built read_mesh(const wake_mesh *mesh) {
    built result = {.mesh = mesh, .data = {.size = sizeof(wake_mesh_data)}};
    assert_ok(wake_mesh_get_data(mesh, &result.data));
    result.vertices = result.data.vertices[0];
    result.indices = result.data.indices;
    return result;
}

built build_mesh(const wake_world *world, const wake_view *view, wake_mesh *mesh) {
    if (wake_build(world, view, mesh) != WAKE_OK)
        fail_msg("the build failed: %s", wake_mesh_error(mesh));
    built result = read_mesh(mesh);
    assert_sound(&result);
    return result;
}

wake_draw draw_at(const wake_mesh *mesh, uint32_t index) {
    wake_draw draw = {.size = sizeof draw};
    assert_ok(wake_mesh_get_draw(mesh, index, &draw));
    return draw;
}

wake_vec3 position_at(const built *mesh, uint32_t vertex) {
    const wake_vertex *v = &mesh->vertices[vertex];
    return (wake_vec3){v->x, v->y, v->z};
}

void assert_inside(const built *mesh, wake_box box) {
    for (uint32_t i = 0; i < mesh->data.vertex_count; i++) {
        wake_vec3 p = position_at(mesh, i);
        if (!box_holds(box, p))
            fail_msg("vertex %u (%.9g, %.9g, %.9g) is outside (%.9g, %.9g, %.9g) to (%.9g, %.9g, "
                     "%.9g)",
                     i, p.x, p.y, p.z, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
                     box.max.z);
    }
}

void assert_sound(const built *mesh) {
    for (uint32_t i = 0; i < mesh->data.vertex_count; i++) {
        const wake_vertex *v = &mesh->vertices[i];
        if (!isfinite(v->x + v->y + v->z + v->u + v->v))
            fail_msg("vertex %u is (%g, %g, %g) with uv (%g, %g)", i, v->x, v->y, v->z, v->u, v->v);
    }
    assert_inside(mesh, mesh->data.bounds);

    uint32_t next = 0;
    for (uint32_t d = 0; d < mesh->data.draw_count; d++) {
        wake_draw draw = draw_at(mesh->mesh, d);
        if (draw.type != WAKE_DRAW_TRIANGLES)
            continue;
        assert_int_equal(draw.first_index, next);
        assert_int_equal(draw.index_count % 3, 0);
        assert_true(draw.first_vertex + draw.vertex_count <= mesh->data.vertex_count);
        for (; next < draw.first_index + draw.index_count; next++)
            if (mesh->indices[next] - draw.first_vertex >= draw.vertex_count)
                fail_msg("index %u is %u, outside its draw", next, mesh->indices[next]);
    }
    assert_int_equal(next, mesh->data.index_count);
}

static wake_vec3 corner(const built *mesh, uint32_t index) {
    return position_at(mesh, mesh->indices[index]);
}

double mesh_area(const built *mesh) {
    double area = 0;
    for (uint32_t i = 0; i < mesh->data.index_count; i += 3) {
        wake_vec3 a = corner(mesh, i), b = corner(mesh, i + 1), c = corner(mesh, i + 2);
        area += vec_length(vec_cross(vec_sub(b, a), vec_sub(c, a))) / 2;
    }
    return area;
}

// The point is nudged in an odd direction, so that it lies on no edge.
static bool weigh_corners(const built *mesh, uint32_t first, double x, double y,
                          double weights[3]) {
    x += 1.37e-9 * (1 + fabs(x));
    y += 0.59e-9 * (1 + fabs(y));
    for (uint32_t k = 0; k < 3; k++) {
        wake_vec3 a = corner(mesh, first + (k + 1) % 3), b = corner(mesh, first + (k + 2) % 3);
        weights[k] = (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
    }
    double total = weights[0] + weights[1] + weights[2];
    for (int k = 0; k < 3; k++)
        weights[k] /= total;
    return total != 0 && weights[0] > 0 && weights[1] > 0 && weights[2] > 0;
}

int mesh_coverage(const built *mesh, double x, double y) {
    int count = 0;
    double weights[3];
    for (uint32_t i = 0; i < mesh->data.index_count; i += 3)
        count += weigh_corners(mesh, i, x, y, weights);
    return count;
}

fragment mesh_sample(const built *mesh, double x, double y) {
    fragment sum = {0};
    double weights[3];
    for (uint32_t end = mesh->data.index_count; end > 0; end -= 3) {
        if (!weigh_corners(mesh, end - 3, x, y, weights))
            continue;
        for (uint32_t k = 0; k < 3; k++) {
            const wake_vertex *v = &mesh->vertices[mesh->indices[end - 3 + k]];
            sum.z += weights[k] * v->z;
            sum.u += weights[k] * v->u;
            sum.v += weights[k] * v->v;
            sum.r += weights[k] * v->color[0] / 255;
            sum.g += weights[k] * v->color[1] / 255;
            sum.b += weights[k] * v->color[2] / 255;
            sum.a += weights[k] * v->color[3] / 255;
        }
        return sum;
    }
    fail_msg("nothing covers (%g, %g)", x, y);
    return sum;
}

double mesh_width_at(const built *mesh, double x) {
    double width = 0;
    for (uint32_t i = 0; i < mesh->data.index_count; i += 3) {
        double low = HUGE_VAL, high = -HUGE_VAL;
        for (uint32_t k = 0; k < 3; k++) {
            wake_vec3 a = corner(mesh, i + k), b = corner(mesh, i + (k + 1) % 3);
            if ((a.x <= x) == (b.x <= x))
                continue;
            double y = a.y + ((double)b.y - a.y) * (x - a.x) / ((double)b.x - a.x);
            low = fmin(low, y);
            high = fmax(high, y);
        }
        width += fmax(high - low, 0);
    }
    return width;
}

wake_box mesh_extent(const built *mesh) {
    wake_box box = {{HUGE_VALF, HUGE_VALF, HUGE_VALF}, {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}};
    for (uint32_t i = 0; i < mesh->data.index_count; i++) {
        wake_vec3 p = corner(mesh, i);
        box.min = vec(fminf(box.min.x, p.x), fminf(box.min.y, p.y), fminf(box.min.z, p.z));
        box.max = vec(fmaxf(box.max.x, p.x), fmaxf(box.max.y, p.y), fmaxf(box.max.z, p.z));
    }
    return box;
}

// `links` holds 0 for an unused vertex, and otherwise one more than the index of its parent.
static uint32_t root_of(uint32_t *links, uint32_t vertex) {
    if (!links[vertex])
        links[vertex] = vertex + 1;
    while (links[vertex] != vertex + 1)
        vertex = links[vertex] - 1;
    return vertex;
}

int mesh_islands(const built *mesh) {
    uint32_t *links = calloc((size_t)mesh->data.vertex_count + 1, sizeof *links);
    if (!links)
        abort();
    for (uint32_t i = 0; i < mesh->data.index_count; i++) {
        uint32_t first = root_of(links, mesh->indices[i - i % 3]);
        uint32_t other = root_of(links, mesh->indices[i]);
        links[first > other ? first : other] = (first > other ? other : first) + 1;
    }
    int count = 0;
    for (uint32_t i = 0; i < mesh->data.vertex_count; i++)
        count += links[i] == i + 1;
    free(links);
    return count;
}

static uint64_t hash_bytes(uint64_t hash, const void *memory, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const uint8_t *)memory)[i]) * 0x100000001B3U;
    return hash;
}

uint64_t mesh_hash(const built *mesh) {
    uint64_t hash = 0xCBF29CE484222325U;
    hash = hash_bytes(hash, mesh->vertices, mesh->data.vertex_count * sizeof(wake_vertex));
    return hash_bytes(hash, mesh->indices, mesh->data.index_count * sizeof(uint32_t));
}

static wake_vec3 up_for(wake_vec3 eye, wake_vec3 target) {
    return fabsf(vec_unit(vec_sub(target, eye)).y) > 0.99f ? vec(0, 0, -1) : vec(0, 1, 0);
}

wake_view perspective_view(wake_vec3 eye, wake_vec3 target, float fov, float width, float height) {
    wake_view view = wake_view_defaults(width, height);
    assert_ok(wake_view_perspective(&view, eye, target, up_for(eye, target), fov, 0.1f, 1000));
    return view;
}

wake_view orthographic_view(wake_vec3 eye, wake_vec3 target, float span, float width,
                            float height) {
    wake_view view = wake_view_defaults(width, height);
    assert_ok(wake_view_orthographic(&view, eye, target, up_for(eye, target), span, 0.1f, 1000));
    return view;
}

// Each block is preceded by its size. Sixteen bytes keep malloc's alignment.
enum { BLOCK_HEADER = 16 };

static void *counted_allocate(void *user, size_t bytes) {
    counting_allocator *allocator = user;
    allocator->calls++;
    if (allocator->refuse_from && allocator->calls >= allocator->refuse_from)
        return NULL;
    char *block = malloc(bytes + BLOCK_HEADER);
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    allocator->blocks++;
    allocator->bytes += bytes;
    return block + BLOCK_HEADER;
}

static void counted_release(void *user, void *memory, size_t bytes) {
    counting_allocator *allocator = user;
    char *block = (char *)memory - BLOCK_HEADER;
    assert_memory_equal(block, &bytes, sizeof bytes);
    allocator->blocks--;
    allocator->bytes -= bytes;
    free(block);
}

wake_world_def counted_world_def(counting_allocator *allocator) {
    wake_world_def def = wake_world_defaults();
    def.allocate = counted_allocate;
    def.release = counted_release;
    def.allocator_user = allocator;
    return def;
}

uint32_t random_bits(generator *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return (uint32_t)(mixed >> 32);
}

float random_between(generator *state, double low, double high) {
    return (float)(low + (high - low) * random_bits(state) / 4294967296.0);
}

int random_below(generator *state, int count) {
    return (int)(random_bits(state) % (uint32_t)count);
}

bool random_chance(generator *state, double chance) {
    return random_bits(state) < chance * 4294967296.0;
}

wake_vec3 random_point(generator *state, double reach) {
    float x = random_between(state, -reach, reach);
    float y = random_between(state, -reach, reach);
    return vec(x, y, random_between(state, -reach, reach));
}
