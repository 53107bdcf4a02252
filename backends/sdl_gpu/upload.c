// Copies a mesh into GPU buffers that only grow.

#include "upload.h"

#include "options.h"

// SDL's sizes have 32 bits, and a buffer is made up to twice as large as it needs to be.
#define GREATEST_UPLOAD (UINT32_C(1) << 31)

// The table of materials is a texture of four floats a texel, as wake_read_material takes it.
enum {
    MATERIALS_A_LINE = 64,
    LINE_BYTES = MATERIALS_A_LINE * sizeof(wake_material),
    LINE_TEXELS = LINE_BYTES / 16
};

typedef struct source {
    const void *bytes;
    uint64_t size;
} source;

// The table comes first in the transfer buffer, where it is aligned for any driver.
typedef struct payload {
    source table;
    uint32_t lines;
    source buffers[WKSDL_BUFFERS];
} payload;

static uint32_t capacity_for(uint64_t size) {
    uint32_t capacity = 4096;
    while (capacity < size)
        capacity *= 2;
    return capacity;
}

static wake_status reserve_buffer(wksdl_device *device, wksdl_upload *upload, int index,
                                  uint64_t size) {
    if (size <= upload->capacities[index])
        return WAKE_OK;
    SDL_GPUBufferCreateInfo info = {index == WKSDL_INDICES ? SDL_GPU_BUFFERUSAGE_INDEX
                                                           : SDL_GPU_BUFFERUSAGE_VERTEX,
                                    capacity_for(size)};
    SDL_GPUBuffer *buffer = SDL_CreateGPUBuffer(device->sdl, &info);
    if (!buffer)
        return wksdl_refused(device, "a buffer");
    SDL_ReleaseGPUBuffer(device->sdl, upload->buffers[index]);
    upload->buffers[index] = buffer;
    upload->capacities[index] = info.size;
    return WAKE_OK;
}

static wake_status reserve_table(wksdl_device *device, wksdl_upload *upload, uint32_t lines) {
    if (lines <= upload->material_lines)
        return WAKE_OK;
    SDL_GPUTextureCreateInfo info = {
        .format = SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = LINE_TEXELS,
        .height = 2 * lines - 1,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    SDL_GPUTexture *table = SDL_CreateGPUTexture(device->sdl, &info);
    if (!table)
        return wksdl_refused(device, "the table of materials");
    SDL_ReleaseGPUTexture(device->sdl, upload->materials);
    upload->materials = table;
    upload->material_lines = info.height;
    return WAKE_OK;
}

static wake_status reserve_transfer(wksdl_device *device, wksdl_upload *upload, uint64_t size) {
    if (size <= upload->transfer_capacity)
        return WAKE_OK;
    SDL_GPUTransferBufferCreateInfo info = {SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, capacity_for(size)};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(device->sdl, &info);
    if (!transfer)
        return wksdl_refused(device, "a transfer buffer");
    SDL_ReleaseGPUTransferBuffer(device->sdl, upload->transfer);
    upload->transfer = transfer;
    upload->transfer_capacity = info.size;
    return WAKE_OK;
}

static wake_status reserve_all(wksdl_device *device, wksdl_upload *upload, const payload *load) {
    uint64_t total = (uint64_t)load->lines * LINE_BYTES;
    for (int i = 0; i < WKSDL_BUFFERS; i++)
        total += load->buffers[i].size;
    if (total > GREATEST_UPLOAD)
        return wk_report(&device->error, WAKE_ERROR_LIMIT,
                         "the mesh takes %llu bytes, and a batch holds at most 2 GiB",
                         (unsigned long long)total);
    wake_status status = reserve_transfer(device, upload, total);
    if (status == WAKE_OK)
        status = reserve_table(device, upload, load->lines);
    for (int i = 0; i < WKSDL_BUFFERS && status == WAKE_OK; i++)
        status = reserve_buffer(device, upload, i, load->buffers[i].size);
    return status;
}

// Every write has SDL's `cycle` flag, so that SDL never waits for the frames that still read the
// last one.
static wake_status send(wksdl_device *device, const wksdl_upload *upload,
                        SDL_GPUCommandBuffer *commands, const payload *load) {
    char *mapped = SDL_MapGPUTransferBuffer(device->sdl, upload->transfer, true);
    if (!mapped)
        return wksdl_refused(device, "to map a transfer buffer");
    if (load->lines)
        memcpy(mapped, load->table.bytes, (size_t)load->table.size);
    uint32_t table_room = load->lines * LINE_BYTES;
    mapped += table_room;
    for (int i = 0; i < WKSDL_BUFFERS; mapped += load->buffers[i++].size)
        if (load->buffers[i].size)
            memcpy(mapped, load->buffers[i].bytes, (size_t)load->buffers[i].size);
    SDL_UnmapGPUTransferBuffer(device->sdl, upload->transfer);

    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    if (!copy)
        return wksdl_refused(device, "a copy pass");
    SDL_GPUTextureRegion lines = {upload->materials, .w = LINE_TEXELS, .h = load->lines, .d = 1};
    if (load->lines)
        SDL_UploadToGPUTexture(copy, &(SDL_GPUTextureTransferInfo){upload->transfer}, &lines, true);
    SDL_GPUTransferBufferLocation from = {upload->transfer, table_room};
    for (int i = 0; i < WKSDL_BUFFERS; i++) {
        SDL_GPUBufferRegion to = {upload->buffers[i], 0, (uint32_t)load->buffers[i].size};
        if (to.size)
            SDL_UploadToGPUBuffer(copy, &from, &to, true);
        from.offset += to.size;
    }
    SDL_EndGPUCopyPass(copy);
    return WAKE_OK;
}

static wake_status keep_draws(wksdl_device *device, wksdl_textures *textures, wksdl_upload *upload,
                              const wake_mesh *mesh, const wake_mesh_data *data) {
    wake_status status =
        wksdl_reserve(device, &upload->draws, data->draw_count * sizeof(wake_draw));
    wake_draw *draws = upload->draws.bytes;
    for (uint32_t i = 0; i < data->draw_count && status == WAKE_OK; i++) {
        draws[i].size = sizeof draws[i];
        wake_mesh_get_draw(mesh, i, &draws[i]);
        if (draws[i].material_uses && !data->carries_materials)
            return wk_report(&device->error, WAKE_ERROR_VALUE,
                             "a draw has a material, but the mesh was given no buffer for it");
        status = wksdl_builtins_make(device, textures, &draws[i]);
    }
    return status;
}

wake_status wksdl_upload_mesh(wksdl_device *device, wksdl_textures *textures, wksdl_upload *upload,
                              SDL_GPUCommandBuffer *commands, const wake_mesh *mesh) {
    upload->draw_count = 0;
    if (!commands || !mesh)
        return wk_report(&device->error, WAKE_ERROR_VALUE, "the %s is NULL",
                         mesh ? "command buffer" : "mesh");
    wake_mesh_def layout = {sizeof layout};
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_def(mesh, &layout);
    wake_mesh_get_data(mesh, &data);
    wake_status status = wksdl_layout_check(device, &layout);
    if (status != WAKE_OK || data.index_count == 0)
        return status;

    uint64_t vertices = data.vertex_count;
    const payload load = {
        .table = {data.materials, (uint64_t)data.material_count * sizeof(wake_material)},
        .lines = (data.material_count + MATERIALS_A_LINE - 1) / MATERIALS_A_LINE,
        .buffers =
            {
                {data.vertices[0], vertices * sizeof(wake_vertex)},
                {data.vertices[WK_DETAIL_BUFFER], vertices * sizeof(wake_vertex_detail)},
                {data.vertices[WK_MATERIAL_BUFFER],
                 (uint64_t)wk_material_end(mesh, &data) * sizeof(wake_vertex_material)},
                {data.indices, (uint64_t)data.index_count * (uint64_t)layout.index_bytes},
            },
    };
    status = keep_draws(device, textures, upload, mesh, &data);
    if (status == WAKE_OK)
        status = reserve_all(device, upload, &load);
    if (status == WAKE_OK)
        status = send(device, upload, commands, &load);
    if (status != WAKE_OK)
        return status;
    upload->draw_count = data.draw_count;
    upload->index_size =
        layout.index_bytes == 2 ? SDL_GPU_INDEXELEMENTSIZE_16BIT : SDL_GPU_INDEXELEMENTSIZE_32BIT;
    upload->edge_margin = layout.edge_margin;
    upload->build.size = sizeof upload->build;
    wake_gpu_get_data(mesh, &upload->build);
    return WAKE_OK;
}

void wksdl_upload_free(const wksdl_device *device, wksdl_upload *upload) {
    for (int i = 0; i < WKSDL_BUFFERS; i++)
        SDL_ReleaseGPUBuffer(device->sdl, upload->buffers[i]);
    SDL_ReleaseGPUTexture(device->sdl, upload->materials);
    SDL_ReleaseGPUTransferBuffer(device->sdl, upload->transfer);
    wk_heap_free(device->heap, &upload->draws);
}
