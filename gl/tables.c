// Keeps the tables in integer textures. A frame's changed rows go up as one buffer for each sort
// of record, and are drawn into place as points: an upload for each trail would be far slower.

#include "tables.h"

// As in scatter.vert.glsl.
enum { ROW, WORDS };

enum { TEXEL_BYTES = 16, GREATEST_SHIFT = 13 };

// Which bytes of its record a table holds.
static const struct layout {
    size_t record, offset, bytes;
} layouts[WKGL_TABLES] = {
    [WKGL_STYLES] = {sizeof(wake_gpu_style), 0, sizeof(wake_gpu_style)},
    [WKGL_TRAILS] = {sizeof(wake_gpu_trail), 0, sizeof(wake_gpu_trail)},
    [WKGL_SAMPLES] = {sizeof(wake_gpu_sample), offsetof(wake_gpu_sample, position), TEXEL_BYTES},
    [WKGL_DISTANCES] = {sizeof(wake_gpu_sample), offsetof(wake_gpu_sample, distance), 4},
    [WKGL_EXTRAS] = {sizeof(wake_gpu_extra), offsetof(wake_gpu_extra, base), TEXEL_BYTES},
    [WKGL_TINTS] = {sizeof(wake_gpu_extra), offsetof(wake_gpu_extra, tint), 4},
    [WKGL_FLIPS] = {0, 0, 4},
};

_Static_assert(sizeof(wake_gpu_style) / TEXEL_BYTES == 6 &&
                   sizeof(wake_gpu_trail) / TEXEL_BYTES == 6,
               "strip.glsl reads rows of six texels");

static size_t texels_in_row(int table) {
    return (layouts[table].bytes + TEXEL_BYTES - 1) / TEXEL_BYTES;
}

GLint wkgl_table_shift(const wkgl_device *device) {
    GLint shift = GREATEST_SHIFT;
    while (shift > 0 && 1 << shift > device->driver.max_size)
        shift--;
    return shift;
}

// The mesh's own, or else the one that has waited longest.
static wkgl_mirror *mirror_of(wkgl_tables *tables, const wake_mesh *mesh) {
    wkgl_mirror *chosen = tables->mirrors;
    for (int i = 1; i < WKGL_KEPT_MESHES && chosen->mesh != mesh; i++)
        if (tables->mirrors[i].mesh == mesh || tables->mirrors[i].last_use < chosen->last_use)
            chosen = &tables->mirrors[i];
    if (chosen->mesh != mesh)
        chosen->sequence = 0;
    chosen->mesh = mesh;
    chosen->last_use = ++tables->uses;
    return chosen;
}

// A table that grows is empty, so the core is asked for everything again.
static wake_status reserve(wkgl_device *device, wkgl_mirror *mirror, int table, uint32_t rows) {
    wkgl_target *target = &mirror->tables[table];
    GLint shift = wkgl_table_shift(device);
    uint64_t limit = (uint64_t)device->driver.max_size;
    uint64_t height = (((uint64_t)rows * texels_in_row(table)) >> shift) + 1;
    if (height <= (uint64_t)target->height)
        return WAKE_OK;
    mirror->sequence = 0;
    if (height > limit)
        return wkgl_fail(device, WAKE_ERROR_LIMIT,
                         "the trails need a table of %lu rows, which is past this driver's "
                         "texture size; build the mesh with gpu off",
                         (unsigned long)rows);
    height += target->height ? height / 2 : 0;
    return wkgl_target_use(device, target, 1 << shift, (GLint)(height < limit ? height : limit),
                           layouts[table].bytes == 4 ? GL_R32UI : GL_RGBA32UI, GL_NONE);
}

static wake_status reserve_pair(wkgl_device *device, wkgl_mirror *mirror, int first,
                                uint32_t rows) {
    wake_status status = reserve(device, mirror, first, rows);
    return status == WAKE_OK ? reserve(device, mirror, first + 1, rows) : status;
}

static wake_status reserve_all(wkgl_device *device, wkgl_mirror *mirror,
                               const wake_gpu_data *data) {
    wake_status status = reserve(device, mirror, WKGL_STYLES, data->style_capacity);
    if (status == WAKE_OK)
        status = reserve(device, mirror, WKGL_TRAILS, data->trail_capacity);
    if (status == WAKE_OK)
        status = reserve_pair(device, mirror, WKGL_SAMPLES, data->sample_capacity);
    if (status == WAKE_OK)
        status = reserve(device, mirror, WKGL_FLIPS, data->sample_capacity);
    // Plain trails have no extras, so those tables wait for their first row.
    if (status == WAKE_OK && mirror->tables[WKGL_EXTRAS].texture)
        status = reserve_pair(device, mirror, WKGL_EXTRAS, data->sample_capacity);
    return status;
}

// Draws the rows of the bound buffer into a table.
static void scatter(wkgl_device *device, const wkgl_program *program, const wkgl_mirror *mirror,
                    int table, uint32_t count) {
    const wkgl_driver *gl = &device->driver;
    const struct layout *layout = &layouts[table];
    const wkgl_target *target = &mirror->tables[table];
    size_t texels = texels_in_row(table);
    wkgl_target_bind(device, target);
    gl->Uniform2f(program->table_size, (float)target->width, (float)target->height);
    gl->VertexAttribIPointer(ROW, 1, GL_UNSIGNED_INT, (GLsizei)layout->record, NULL);
    for (size_t part = 0; part < texels; part++) {
        gl->VertexAttribIPointer(WORDS, layout->bytes == 4 ? 1 : 4, GL_UNSIGNED_INT,
                                 (GLsizei)layout->record,
                                 wkgl_offset(layout->offset + part * TEXEL_BYTES));
        gl->Uniform2f(program->part, (float)part, (float)texels);
        gl->DrawArrays(GL_POINTS, 0, (GLsizei)count);
        device->stats.draw_calls++;
    }
}

static wake_status apply(wkgl_device *device, wkgl_programs *programs, wkgl_tables *tables,
                         const wkgl_mirror *mirror, const wake_gpu_changes *changes) {
    const wkgl_driver *gl = &device->driver;
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_SCATTER);
    if (!program)
        return WAKE_ERROR_GRAPHICS;
    if (!tables->vertex_array)
        gl->GenVertexArrays(1, &tables->vertex_array);
    gl->BindVertexArray(tables->vertex_array);
    gl->EnableVertexAttribArray(ROW);
    gl->EnableVertexAttribArray(WORDS);

    const struct {
        const void *rows;
        uint32_t count;
        int first, last;
    } sorts[] = {
        {changes->styles, changes->style_count, WKGL_STYLES, WKGL_STYLES},
        {changes->trails, changes->trail_count, WKGL_TRAILS, WKGL_TRAILS},
        {changes->samples, changes->sample_count, WKGL_SAMPLES, WKGL_DISTANCES},
        {changes->extras, changes->extra_count, WKGL_EXTRAS, WKGL_TINTS},
    };
    for (size_t i = 0; i < sizeof sorts / sizeof *sorts; i++) {
        if (sorts[i].count == 0)
            continue;
        wake_status status = wkgl_stream_fill(device, &tables->rows, GL_ARRAY_BUFFER, sorts[i].rows,
                                              sorts[i].count * layouts[sorts[i].first].record);
        if (status != WAKE_OK)
            return status;
        for (int table = sorts[i].first; table <= sorts[i].last; table++)
            scatter(device, program, mirror, table, sorts[i].count);
    }
    return WAKE_OK;
}

wake_status wkgl_tables_update(wkgl_device *device, wkgl_programs *programs, wkgl_tables *tables,
                               wake_mesh *mesh, const wake_gpu_data *data,
                               const wkgl_target **flips) {
    wkgl_mirror *mirror = mirror_of(tables, mesh);
    wake_status status = reserve_all(device, mirror, data);
    if (status != WAKE_OK)
        return status;
    wake_gpu_changes changes = {sizeof changes};
    status = wake_gpu_take_changes(mesh, mirror->sequence, &changes);
    mirror->sequence = 0;
    if (status != WAKE_OK)
        return wkgl_fail(device, status, "%s", wake_mesh_error(mesh));
    if (changes.extra_count > 0)
        status = reserve_pair(device, mirror, WKGL_EXTRAS, data->sample_capacity);
    if (status == WAKE_OK)
        status = apply(device, programs, tables, mirror, &changes);
    if (status != WAKE_OK)
        return status;
    mirror->sequence = changes.sequence;

    // A sampler that is never read still needs a texture of its own type behind it.
    for (GLuint i = 0; i < WKGL_TABLES; i++) {
        GLuint texture = mirror->tables[i].texture;
        wkgl_bind_texture(device, WKGL_UNIT_TABLES + i,
                          texture ? texture : mirror->tables[WKGL_SAMPLES].texture);
    }
    *flips = &mirror->tables[WKGL_FLIPS];
    return WAKE_OK;
}

void wkgl_tables_delete(const wkgl_device *device, wkgl_tables *tables) {
    for (int i = 0; i < WKGL_KEPT_MESHES; i++)
        for (int table = 0; table < WKGL_TABLES; table++)
            wkgl_target_delete(device, &tables->mirrors[i].tables[table]);
    device->driver.DeleteVertexArrays(1, &tables->vertex_array);
    device->driver.DeleteBuffers(1, &tables->rows.buffer);
}
