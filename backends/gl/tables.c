// Keeps the tables in integer textures. A frame's changed rows go up as one buffer for each sort
// of record, and are drawn into place as points: an upload for each trail would be far slower.

#include "tables.h"

#include <string.h>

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
    [WKGL_STYLE_EXTRAS] = {sizeof(wake_gpu_style_extra), 0, sizeof(wake_gpu_style_extra)},
    [WKGL_MOTIONS] = {sizeof(wake_gpu_motion), 0, sizeof(wake_gpu_motion)},
    [WKGL_TURBULENCES] = {sizeof(wake_gpu_turbulence), 0, sizeof(wake_gpu_turbulence)},
};

_Static_assert(sizeof(wake_gpu_style) == (size_t)6 * TEXEL_BYTES &&
                   sizeof(wake_gpu_trail) == (size_t)6 * TEXEL_BYTES &&
                   sizeof(wake_gpu_style_extra) == (size_t)21 * TEXEL_BYTES &&
                   sizeof(wake_gpu_motion) == (size_t)4 * TEXEL_BYTES,
               "tables.glsl reads rows of these sizes");
_Static_assert(WKGL_UNIT_TABLES + WKGL_TABLES == WKGL_UNIT_OWNERS, "each table has a unit");

// The changed rows of one table.
typedef struct rows {
    const void *records;
    uint32_t count;
} rows;

static rows rows_for(int table, const wake_gpu_changes *changes) {
    switch (table) {
    case WKGL_STYLES: return (rows){changes->styles, changes->style_count};
    case WKGL_TRAILS: return (rows){changes->trails, changes->trail_count};
    case WKGL_EXTRAS:
    case WKGL_TINTS: return (rows){changes->extras, changes->extra_count};
    case WKGL_STYLE_EXTRAS: return (rows){changes->style_extras, changes->style_extra_count};
    case WKGL_MOTIONS: return (rows){changes->motions, changes->motion_count};
    case WKGL_TURBULENCES: return (rows){changes->turbulences, changes->turbulence_count};
    default: return (rows){changes->samples, changes->sample_count};
    }
}

static uint32_t capacity_for(int table, const wake_gpu_data *data) {
    switch (table) {
    case WKGL_STYLES:
    case WKGL_STYLE_EXTRAS: return data->style_capacity;
    case WKGL_TRAILS:
    case WKGL_MOTIONS: return data->trail_capacity;
    default: return data->sample_capacity;
    }
}

static size_t texels_in_row(const struct layout *layout) {
    return (layout->bytes + TEXEL_BYTES - 1) / TEXEL_BYTES;
}

GLint wkgl_table_shift(const wkgl_device *device) {
    GLint shift = GREATEST_SHIFT;
    while (shift > 0 && 1 << shift > device->driver.max_size)
        shift--;
    return shift;
}

// The mesh's own, or else the least recently used.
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
static wake_status reserve(wkgl_device *device, wkgl_mirror *mirror, int table,
                           const wake_gpu_data *data) {
    uint32_t capacity = capacity_for(table, data);
    wkgl_target *target = &mirror->tables[table];
    GLint shift = wkgl_table_shift(device);
    uint64_t limit = (uint64_t)device->driver.max_size;
    uint64_t height = (((uint64_t)capacity * texels_in_row(&layouts[table])) >> shift) + 1;
    if (height <= (uint64_t)target->height)
        return WAKE_OK;
    mirror->sequence = 0;
    if (height > limit)
        return wk_report(&device->error, WAKE_ERROR_LIMIT,
                         "the trails need a table of %lu rows, which is past this driver's "
                         "texture size; build the mesh with gpu off",
                         (unsigned long)capacity);
    height += target->height ? height / 2 : 0;
    return wkgl_target_use(device, target, 1 << shift, (GLint)(height < limit ? height : limit),
                           layouts[table].bytes == 4 ? GL_R32UI : GL_RGBA32UI, GL_NONE);
}

// Draws the records of the bound buffer into the bound table.
static void scatter(wkgl_device *device, const wkgl_program *program, const struct layout *layout,
                    uint32_t count) {
    const wkgl_driver *gl = &device->driver;
    size_t texels = texels_in_row(layout);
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

// A wake_gpu_style_extra is longer than WebGL's greatest vertex stride, so each of its texels is
// sent as a vertex of its own.
static wake_status scatter_style_extras(wkgl_device *device, const wkgl_program *program,
                                        wkgl_tables *tables, const wake_gpu_changes *changes) {
    enum { TEXELS = sizeof(wake_gpu_style_extra) / TEXEL_BYTES, AT_ONCE = 32 * TEXELS };
    struct texel {
        uint32_t place, words[4];
    } texels[AT_ONCE];
    static const struct layout layout = {sizeof *texels, offsetof(struct texel, words),
                                         TEXEL_BYTES};
    uint32_t count = 0;
    for (uint32_t i = 0; i < changes->style_extra_count; i++) {
        const wake_gpu_style_extra *extra = &changes->style_extras[i];
        for (uint32_t part = 0; part < TEXELS; part++, count++) {
            texels[count].place = extra->index * TEXELS + part;
            memcpy(texels[count].words, (const char *)extra + (size_t)part * TEXEL_BYTES,
                   TEXEL_BYTES);
        }
        if (count < AT_ONCE && i + 1 < changes->style_extra_count)
            continue;
        wake_status status = wkgl_stream_fill(device, &tables->rows, GL_ARRAY_BUFFER, texels,
                                              count * sizeof *texels);
        if (status != WAKE_OK)
            return status;
        scatter(device, program, &layout, count);
        count = 0;
    }
    return WAKE_OK;
}

static wake_status apply(wkgl_device *device, wkgl_programs *programs, wkgl_tables *tables,
                         wkgl_mirror *mirror, const wake_gpu_data *data,
                         const wake_gpu_changes *changes) {
    const wkgl_driver *gl = &device->driver;
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_SCATTER);
    if (!program)
        return device->error.status;
    if (!tables->vertex_array)
        gl->GenVertexArrays(1, &tables->vertex_array);
    gl->BindVertexArray(tables->vertex_array);
    gl->EnableVertexAttribArray(ROW);
    gl->EnableVertexAttribArray(WORDS);

    const void *uploaded = NULL;
    for (int table = 0; table < WKGL_TABLES; table++) {
        rows changed = rows_for(table, changes);
        if (changed.count == 0)
            continue;
        // Many worlds never need some of the tables, so each is made when its first row arrives.
        wake_status status = reserve(device, mirror, table, data);
        if (status != WAKE_OK)
            return status;
        const wkgl_target *target = &mirror->tables[table];
        wkgl_target_bind(device, target);
        gl->Uniform2f(program->table_size, (float)target->width, (float)target->height);
        if (table == WKGL_STYLE_EXTRAS)
            status = scatter_style_extras(device, program, tables, changes);
        else if (changed.records != uploaded)
            status = wkgl_stream_fill(device, &tables->rows, GL_ARRAY_BUFFER, changed.records,
                                      changed.count * layouts[table].record);
        if (status != WAKE_OK)
            return status;
        if (table != WKGL_STYLE_EXTRAS)
            scatter(device, program, &layouts[table], changed.count);
        uploaded = changed.records;
    }
    return WAKE_OK;
}

wake_status wkgl_tables_update(wkgl_device *device, wkgl_programs *programs, wkgl_tables *tables,
                               wake_mesh *mesh, const wake_gpu_data *data) {
    wkgl_mirror *mirror = mirror_of(tables, mesh);
    wake_status status = WAKE_OK;
    for (int table = 0; table < WKGL_TABLES && status == WAKE_OK; table++)
        if (mirror->tables[table].texture)
            status = reserve(device, mirror, table, data);
    if (status != WAKE_OK)
        return status;
    wake_gpu_changes changes = {sizeof changes};
    status = wake_gpu_take_changes(mesh, mirror->sequence, &changes);
    mirror->sequence = 0;
    if (status != WAKE_OK)
        return wk_report(&device->error, status, "%s", wake_mesh_error(mesh));
    status = apply(device, programs, tables, mirror, data, &changes);
    if (status != WAKE_OK)
        return status;
    mirror->sequence = changes.sequence;

    // A sampler that is never read still needs a texture of its own type behind it.
    for (GLuint i = 0; i < WKGL_TABLES; i++) {
        GLuint texture = mirror->tables[i].texture;
        wkgl_bind_texture(device, WKGL_UNIT_TABLES + i,
                          texture ? texture : mirror->tables[WKGL_SAMPLES].texture);
    }
    return WAKE_OK;
}

void wkgl_tables_delete(const wkgl_device *device, wkgl_tables *tables) {
    for (int i = 0; i < WKGL_KEPT_MESHES; i++)
        for (int table = 0; table < WKGL_TABLES; table++)
            wkgl_target_delete(device, &tables->mirrors[i].tables[table]);
    device->driver.DeleteVertexArrays(1, &tables->vertex_array);
    device->driver.DeleteBuffers(1, &tables->rows.buffer);
}
