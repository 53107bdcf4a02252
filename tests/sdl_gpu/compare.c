// Draws the same mesh with wakefx_gl, and measures the difference.

#include "stage.h"

#include "backends/common/shading.h"

#include <headless.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_linear(void) {
    return stage.options.color_format == HALVES;
}

void render_gl(void) {
    static uint8_t bytes[HEIGHT * WIDTH][4];
    wake_gl_options options = wake_gl_options_defaults();
    options.hdr = is_linear();
    options.depth_test = stage.options.depth_format != 0;
    options.sun = stage.options.sun;
    options.ambient = stage.options.ambient;
    options.sun_direction = stage.options.sun_direction;
    options.fog_color = stage.options.fog_color;
    options.fog_density = stage.options.fog_density;
    assert_true(headless_resize(stage.context, WIDTH, HEIGHT));
    assert_ok(wake_gl_set_options(stage.gl, &options));
    assert_ok(wake_gl_begin(stage.gl, &stage.background));
    assert_ok(wake_gl_draw(stage.gl, stage.mesh, stage.view.matrix));
    assert_ok(wake_gl_end(stage.gl));
    if (options.hdr) {
        assert_ok(wake_gl_read_hdr(stage.gl, &stage.by_gl[0][0][0], WIDTH * HEIGHT * 3));
        return;
    }
    headless_read(stage.context, bytes[0]);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        for (int c = 0; c < 3; c++)
            stage.by_gl[i / WIDTH][i % WIDTH][c] = bytes[i][c] / 255.0f;
}

// Light past white is not clamped, so that it is compared too.
static float as_srgb(float value) {
    return is_linear() ? wk_srgb_encode(value) : value;
}

static void save_pair(const char *folder, const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s-%s.ppm", folder, name, is_linear() ? "hdr" : "srgb");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    (void)fprintf(file, "P6 %d %d 255\n", WIDTH, 2 * HEIGHT);
    for (int y = 0; y < 2 * HEIGHT; y++)
        for (int i = 0; i < 3 * WIDTH; i++) {
            float value = (y < HEIGHT ? stage.shown : stage.by_gl)[y % HEIGHT][i / 3][i % 3];
            (void)fputc((int)lroundf(255 * wk_saturate(as_srgb(value))), file);
        }
    assert_int_equal(fclose(file), 0);
}

difference compare(const char *name) {
    const float background[] = {stage.background.r, stage.background.g, stage.background.b};
    double whole = 0, drawn = 0;
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double squares = 0;
        bool is_drawn = false;
        for (int c = 0; c < 3; c++) {
            float ours = as_srgb(stage.shown[i / WIDTH][i % WIDTH][c]);
            float theirs = as_srgb(stage.by_gl[i / WIDTH][i % WIDTH][c]);
            squares += (ours - theirs) * (ours - theirs) / 3;
            is_drawn |= fmaxf(fabsf(ours - background[c]), fabsf(theirs - background[c])) > 0.01f;
        }
        whole += squares;
        drawn += is_drawn ? squares : 0;
        count += is_drawn;
    }
    const char *folder = getenv("WAKEFX_PICTURES");
    if (folder)
        save_pair(folder, name);
    return (difference){sqrt(whole / (WIDTH * HEIGHT)), count ? sqrt(drawn / count) : 0, count};
}
