// The GPU's copy of a mesh's styles, trails and samples.

#ifndef WAKEFX_GL_TABLES_H
#define WAKEFX_GL_TABLES_H

#include "program.h"
#include "target.h"

/// In the order of their texture units. A sample and an extra are each split over two tables.
enum {
    WKGL_STYLES,
    WKGL_TRAILS,
    WKGL_SAMPLES,
    WKGL_DISTANCES,
    WKGL_EXTRAS,
    WKGL_TINTS,
    WKGL_STYLE_EXTRAS,
    WKGL_MOTIONS,
    WKGL_TURBULENCES,
    WKGL_TABLES
};

/// Past this many meshes in a frame, the tables of some are sent whole each time.
enum { WKGL_KEPT_MESHES = 16 };

/// The tables of one mesh.
typedef struct wkgl_mirror {
    const wake_mesh *mesh; ///< only compared, since it may have been destroyed
    uint32_t sequence;
    uint64_t last_use;
    wkgl_target tables[WKGL_TABLES];
} wkgl_mirror;

typedef struct wkgl_tables {
    wkgl_mirror mirrors[WKGL_KEPT_MESHES];
    uint64_t uses;
    GLuint vertex_array;
    wkgl_stream rows;
} wkgl_tables;

/// A table is 2 to the power of this many texels wide.
GLint wkgl_table_shift(const wkgl_device *device);

/// Brings the mesh's tables up to date and binds them to their units. It binds other framebuffers.
wake_status wkgl_tables_update(wkgl_device *device, wkgl_programs *programs, wkgl_tables *tables,
                               wake_mesh *mesh, const wake_gpu_data *data);
void wkgl_tables_delete(const wkgl_device *device, wkgl_tables *tables);

#endif
