// Runs the passes that refine strips and find their sides.

#include "stages.h"

#include "batches.h"
#include "tables.h"

// Half a million slots at a time keep a GPU busy, in tables of 66 MB at most.
enum { GREATEST_SLOT_SHIFT = 8, MOST_RUNS = 1 << 15 };

// As in slots.glsl.
enum { RUN_TEXELS = 2 };

_Static_assert(WKGL_UNIT_POINTS + WKGL_POINT_TABLES == WKGL_UNIT_EMITTERS, "each has a unit");

typedef struct stage {
    wkgl_pass pass;
    uint32_t features; // it runs if the batches have any of these
    int table;         // that it writes
} stage;

enum {
    MEASURED = WAKE_GPU_SMOOTHING | WAKE_GPU_MOTION,
    BENT = WAKE_GPU_CURVES | WAKE_GPU_POINT_FACTORS
};

// Passes for ribbons leave the texels of blades alone, so that those last until they are drawn.
static const stage all_stages[] = {
    {WKGL_PASS_DRIFT, WAKE_GPU_MOTION, WKGL_POINTS},
    {WKGL_PASS_MEASURE, MEASURED, WKGL_SCRATCH},
    {WKGL_PASS_RUN_TOTALS, MEASURED, WKGL_RUNS},
    {WKGL_PASS_SMOOTH, WKGL_RIBBONS | WKGL_BLADES, WKGL_POINTS},
    {WKGL_PASS_STEADY, WKGL_ADDITIVE_BLADES, WKGL_POINTS},
    {WKGL_PASS_COUNT_BENDS, BENT, WKGL_SCRATCH},
    {WKGL_PASS_RUN_TOTALS, BENT, WKGL_RUNS},
    {WKGL_PASS_DIVIDE, BENT, WKGL_POINTS},
    {WKGL_PASS_PIVOTS, WKGL_BLADES, WKGL_RIBS},
    {WKGL_PASS_RAILS, WKGL_BLADES, WKGL_RUNS},
    {WKGL_PASS_RUN_SIDES, WKGL_RIBBONS, WKGL_RUNS},
    {WKGL_PASS_SIDES, WKGL_RIBBONS, WKGL_SCRATCH},
    {WKGL_PASS_RUN_FOLDS, WKGL_RIBBONS, WKGL_RUNS},
    {WKGL_PASS_FOLDS, WKGL_RIBBONS, WKGL_RIBS},
};

static GLint slot_shift(const wkgl_device *device) {
    GLint widest = wkgl_table_shift(device);
    return widest < GREATEST_SLOT_SHIFT ? widest : GREATEST_SLOT_SHIFT;
}

uint32_t wkgl_most_runs(const wkgl_device *device) {
    uint32_t fit = ((uint32_t)device->driver.max_size << slot_shift(device)) / WKGL_RUN;
    return fit < MOST_RUNS ? fit : MOST_RUNS;
}

void wkgl_set_strip_view(const wkgl_device *device, const wkgl_program *program,
                         const wkgl_strip_view *view) {
    const wkgl_driver *gl = &device->driver;
    const wake_gpu_data *data = &view->data;
    wake_vec3 slope = data->pixel_slope;
    gl->Uniform4f(program->eye, data->eye.x, data->eye.y, data->eye.z, data->perspective);
    gl->Uniform4f(program->pixel, slope.x, slope.y, slope.z, data->pixel_base);
    gl->Uniform1f(program->smoothing_pixels, data->smoothing_pixels);
    gl->Uniform1f(program->lod_pixels, data->lod_pixels);
    gl->Uniform1f(program->edge_margin, view->edge_margin);
    gl->Uniform1i(program->now, (GLint)data->now);
    gl->Uniform1i(program->table_shift, wkgl_table_shift(device));
    gl->Uniform1i(program->slot_shift, slot_shift(device));
}

static GLint rows_for(const wkgl_device *device, uint32_t texels) {
    return (GLint)((texels - 1) >> slot_shift(device)) + 1;
}

// Binds `count` tables to be written together, each with at least this many rows.
static wake_status use_tables(wkgl_device *device, wkgl_target *tables, int count, GLint rows) {
    const wkgl_driver *gl = &device->driver;
    if (tables->height >= rows) {
        wkgl_target_bind(device, tables);
        return WAKE_OK;
    }
    GLint height = 1;
    while (height < rows)
        height *= 2;
    height = height < gl->max_size ? height : gl->max_size;
    // The first table is made last, since its size is the one checked above.
    for (int i = count - 1; i >= 0; i--) {
        wake_status status = wkgl_target_use(device, &tables[i], 1 << slot_shift(device), height,
                                             GL_RGBA32UI, GL_NONE);
        if (status != WAKE_OK) {
            wkgl_target_delete(device, tables);
            return status;
        }
    }
    GLenum attachments[WKGL_POINT_TABLES];
    for (int i = 0; i < count; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D, tables[i].texture,
                                 0);
    }
    gl->DrawBuffers(count, attachments);
    return WAKE_OK;
}

wake_status wkgl_stages_begin(wkgl_device *device, wkgl_stages *stages, uint32_t runs) {
    return use_tables(device, &stages->tables[WKGL_OWNERS], 1, rows_for(device, runs));
}

// Tables of one sort share a texture unit, so later passes read the one that was written last.
static GLuint unit_for(int table) {
    return table == WKGL_RUNS    ? WKGL_UNIT_RUNS
           : table < WKGL_POINTS ? WKGL_UNIT_SLOTS
                                 : WKGL_UNIT_POINTS;
}

wake_status wkgl_stages_run(wkgl_device *device, wkgl_programs *programs, wkgl_stages *stages,
                            const wkgl_strip_view *view, uint32_t runs, uint32_t features) {
    // No table may be bound while it is written, but every sampler needs an integer texture.
    GLuint stand_in = stages->tables[WKGL_OWNERS].texture;
    int bound[WKGL_UNITS] = {0};
    for (GLuint unit = WKGL_UNIT_OWNERS; unit < WKGL_UNIT_EMITTERS; unit++)
        wkgl_bind_texture(device, unit, stand_in);

    for (const stage *s = all_stages; s < all_stages + sizeof all_stages / sizeof *s; s++) {
        if (!(features & s->features))
            continue;
        GLuint unit = unit_for(s->table);
        // Points are read from one set of tables and written to the other.
        int table =
            s->table == WKGL_POINTS && bound[unit] == WKGL_POINTS ? WKGL_OTHER_POINTS : s->table;
        wkgl_target *tables = &stages->tables[table];
        int count = unit == WKGL_UNIT_POINTS ? WKGL_POINT_TABLES : 1;
        GLint rows = rows_for(device, runs * (s->table == WKGL_RUNS ? RUN_TEXELS : WKGL_RUN));
        wake_status status = use_tables(device, tables, count, rows);
        if (status != WAKE_OK)
            return status;
        const wkgl_program *program = wkgl_use_pass(device, programs, s->pass);
        if (!program)
            return device->error.status;
        if (bound[unit] == table)
            wkgl_bind_texture(device, unit, stand_in);
        wkgl_set_strip_view(device, program, view);
        device->driver.Uniform1i(program->run_count, (GLint)runs);
        device->driver.Viewport(0, 0, tables->width, rows);
        wkgl_fill_viewport(device, programs);
        for (int i = 0; i < count; i++)
            wkgl_bind_texture(device, unit + (GLuint)i, tables[i].texture);
        bound[unit] = table;
    }
    return WAKE_OK;
}

void wkgl_stages_delete(const wkgl_device *device, wkgl_stages *stages) {
    for (int i = 0; i < WKGL_STAGE_TABLES; i++)
        wkgl_target_delete(device, &stages->tables[i]);
}
