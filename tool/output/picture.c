// Still pictures: PNG and PFM.

#include "picture.h"

#include "output.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

bool picture_write_png(staged *file, const uint8_t *rgba, int width, int height, failure *why) {
    size_t pixels = (size_t)width * (size_t)height;
    uint8_t *rgb = malloc(pixels * 3);
    if (!rgb)
        return staged_fail(file->path, ENOMEM, why);
    for (size_t i = 0; i < pixels; i++)
        memcpy(rgb + 3 * i, rgba + 4 * i, 3);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    bool written = png_image_write_to_stdio(&image, file->stream, 0, rgb, 0, NULL) != 0;
    if (!written && ferror(file->stream))
        staged_fail(file->path, errno, why);
    else if (!written)
        failure_set(why, "%s: cannot encode the picture: %s", file->path, image.message);
    free(rgb);
    return written;
}

bool output_png(const char *path, const uint8_t *rgba, int width, int height, failure *why) {
    staged *file = staged_open(path, why);
    return file && staged_finish(file, picture_write_png(file, rgba, width, height, why), why);
}

bool output_pfm(const char *path, const float *rgb, int width, int height, failure *why) {
    staged *file = staged_open(path, why);
    if (!file)
        return false;
    // The sign of the scale gives the byte order, and rows run from the bottom.
    const uint16_t one = 1;
    bool little_endian = *(const uint8_t *)&one == 1;
    (void)fprintf(file->stream, "PF\n%d %d\n%s\n", width, height, little_endian ? "-1.0" : "1.0");
    for (size_t y = (size_t)height; y-- > 0;)
        (void)fwrite(rgb + 3 * y * (size_t)width, 3 * sizeof *rgb, (size_t)width, file->stream);
    return staged_commit(&file, 1, why);
}
