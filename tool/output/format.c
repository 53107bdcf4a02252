// Tells an output's format from its path.

#include "format.h"

#include "output.h"

#include <string.h>
#include <strings.h>

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool format_find_number(const char *path, number_place *place) {
    for (const char *at = strchr(file_name(path), '%'); at; at = strchr(at + 1, '%')) {
        bool padded = at[1] == '0' && at[2] >= '1' && at[2] <= '9' && at[3] == 'd';
        if (padded || at[1] == 'd') {
            place->start = (size_t)(at - path);
            place->end = place->start + (padded ? 4 : 2);
            place->digits = padded ? at[2] - '0' : 1;
            return true;
        }
    }
    return false;
}

output_format output_format_of(const char *path) {
    static const struct {
        const char *extension;
        output_format format;
    } formats[] = {{".png", OUTPUT_PNG}, {".webp", OUTPUT_WEBP}, {".gif", OUTPUT_GIF},
                   {".mp4", OUTPUT_MP4}, {".pfm", OUTPUT_PFM},   {".json", OUTPUT_JSON},
                   {".obj", OUTPUT_OBJ}, {".glb", OUTPUT_GLB}};
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return OUTPUT_JSON;
    const char *extension = strrchr(file_name(path), '.');
    for (size_t i = 0; extension && i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(extension, formats[i].extension) != 0)
            continue;
        number_place place;
        bool frames = formats[i].format == OUTPUT_PNG && format_find_number(path, &place);
        return frames ? OUTPUT_PNG_FRAMES : formats[i].format;
    }
    return OUTPUT_UNKNOWN;
}
