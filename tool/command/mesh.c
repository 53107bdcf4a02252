// wakefx mesh: the geometry of one moment, at true widths.

#include "commands.h"

#include "output/output.h"
#include "preview/camera.h"

#include <stdlib.h>
#include <string.h>

static bool write_mesh(const show *shown, const char *path, failure *why) {
    wake_camera camera = show_camera(shown, shown->width, shown->height);
    wake_view view;
    if (!camera_get_view(&camera, shown->width, shown->height, &view, why))
        return false;
    view.lod_pixels = shown->options.lod_pixels;
    view.vertex_budget = shown->options.vertex_budget;

    output_entity *entities = calloc(shown->part_count + 1, sizeof *entities);
    if (!entities)
        return failure_set(why, "out of memory");
    uint32_t dropped = 0;
    output_geometry geometry = {shown->world, &view, entities, .unit = shown->unit,
                                .dropped = &dropped};
    memcpy(geometry.origin, shown->origin, sizeof geometry.origin);
    for (const show_part *part = shown->parts; part < shown->parts + shown->part_count; part++)
        if (part->kind != WAKE_COLLIDER)
            entities[geometry.entity_count++] = (output_entity){part->name, part->entity, part->id};
    bool ok = output_mesh(path, &geometry, why);
    if (ok)
        show_report_dropped(shown, dropped);
    free(entities);
    return ok;
}

bool command_mesh(const options *given, failure *why) {
    output_format format = output_format_of(given->output);
    if (format != OUTPUT_JSON && format != OUTPUT_OBJ && format != OUTPUT_GLB)
        return failure_usage(
            why,
            "%s: wakefx mesh writes .json, .obj or .glb, or prints JSON with -o -; "
            "wakefx render writes pictures",
            given->output);
    show_options wanted = given->show;
    wanted.whole_history = isnan(given->time);
    wanted.exact = true;
    wanted.writes_output = true;
    show *shown = show_open(given->input, &wanted, why);
    bool ok = shown && show_start(shown, NULL, why) && show_can_write(shown, given->output, why) &&
              show_run_to(shown, isnan(given->time) ? shown->duration : given->time, why) &&
              write_mesh(shown, given->output, why);
    show_close(shown);
    return ok;
}
