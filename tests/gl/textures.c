// Textures: their mapping, their colour, and whose they are.

#include "stage.h"

static void set_texture(wake_effect effect, uint64_t texture) {
    assert_true(texture != 0);
    SET(effect, "texture", (double)texture);
}

// With GL's default filters, and no mipmaps.
static GLuint make_host_texture(GLint format, int width, int height, const uint8_t *pixels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

static void a_texture_is_straight_on_a_taper(void **state) {
    // Its opacity is v.
    uint8_t ramp[16][4];
    memset(ramp, 255, sizeof ramp);
    for (int row = 0; row < 16; row++)
        ramp[row][3] = (uint8_t)(16 * row + 8);
    wake_effect line = add_line(20, POINTS({14.5f, 64.5f}, {114.5f, 64.5f}));
    SET(line, "widthTail", 4);
    set_texture(line, wake_gl_texture_create(stage.gl, 1, 16, ramp[0]));
    render_light();
    for (int x = 20; x < 110; x++)
        assert_near(stage.light[64][x][0], 0.5, 0.01);
    assert_near(fabsf(stage.light[67][64][0] - 0.5f), 3.0 / 12, 0.01);
}

static void tiles_repeat_and_the_hosts_texture_is_not_edited(void **state) {
    const uint8_t halves[] = {255, 0, 0, 255, 0, 128, 0, 255};
    GLuint texture = make_host_texture(GL_RGBA8, 2, 1, halves);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    wake_effect line = add_band(20, 64);
    set_texture(line, texture);
    SET_WORD(line, "textureMode", "tile");
    SET(line, "tileLength", 32);
    for (stage.options.hdr = 0; stage.options.hdr < 2; stage.options.hdr++) {
        render();
        for (int x = 0; x < SIDE; x++)
            assert_memory_equal(stage.shown.at[64][x], &halves[x / 16 % 2 * 4], 4);
    }
    GLint wrap;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, &wrap);
    assert_int_equal(wrap, GL_MIRRORED_REPEAT);
    glDeleteTextures(1, &texture);
}

static void an_srgb_texture_is_decoded_once(void **state) {
    GLuint texture = make_host_texture(GL_SRGB8_ALPHA8, 1, 1, (const uint8_t[]){128, 64, 32, 255});
    set_texture(add_band(20, 64), texture);
    stage.options.linear_textures = 1;
    render_light();
    assert_near(stage.shown.at[64][64][0], 128, 1);
    assert_near(stage.shown.at[64][64][2], 32, 1);
    glDeleteTextures(1, &texture);
}

static void clear_texels_leave_no_fringe(void **state) {
    const uint8_t white_then_clear[] = {255, 255, 255, 255, 0, 0, 0, 0};
    set_texture(add_band(20, 64), wake_gl_texture_create(stage.gl, 2, 1, white_then_clear));
    clear_to(1, 1, 1);
    render_over();
    for (int x = 0; x < SIDE; x++)
        assert_in_range(stage.shown.at[64][x][0], 253, 255);
}

static void a_premultiplied_texture_is_not_multiplied_again(void **state) {
    wake_effect line = add_band(20, 64);
    SET_WORD(line, "blend", "premultiplied");
    set_texture(line,
                wake_gl_texture_create(stage.gl, 1, 1, (const uint8_t[]){128, 128, 128, 128}));
    render_light();
    assert_near(stage.light[64][64][0], 0.5, 1.0 / 255);

    // With no alpha at all, its colour is light to be added.
    set_texture(line, wake_gl_texture_create(stage.gl, 1, 1, (const uint8_t[]){100, 0, 0, 0}));
    stage.options.hdr = 0;
    clear_to(0.2f, 0.2f, 0.2f);
    render_over();
    assert_near(stage.shown.at[64][64][0], 151, 1);
    assert_near(stage.shown.at[64][64][1], 51, 1);
}

static void built_in_textures_show_their_own_pixels(void **state) {
    for (wake_builtin texture = WAKE_BUILTIN_FIRE; wake_builtin_name(texture); texture++) {
        int32_t width, height;
        assert_ok(wake_builtin_size(texture, &width, &height));
        size_t bytes = (size_t)width * height * 4;
        uint8_t *pixels = test_malloc(bytes);
        assert_ok(wake_builtin_pixels(texture, pixels, bytes));
        double green = 0;
        for (size_t i = 0; i < bytes; i += 4) {
            double value = pixels[i + 1] / 255.0;
            value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            green += value * pixels[i + 3] / 255 / width / height;
        }
        test_free(pixels);

        use_space(WAKE_2D);
        SET_WORD(add_band(SIDE, 64), "texture", wake_builtin_name(texture));
        render_light();
        double drawn = 0;
        for (int i = 0; i < PIXELS; i++)
            drawn += stage.light[i / SIDE][i % SIDE][1] / PIXELS;
        assert_near(drawn, green, 0.03 * green);
    }
}

static void ghosts_are_whole_quads(void **state) {
    wake_effect ghosts = wake_ghosts_create(stage.world, NULL);
    SET(ghosts, "spriteSize", 20, 30);
    SET(ghosts, "tint", 1, 1, 1, 1);
    SET(ghosts, "color", 1, 1, 1);
    assert_ok(wake_move(stage.world, ghosts, 64, 64, 0));
    assert_ok(wake_emit(stage.world, ghosts, 1));
    assert_ok(wake_step(stage.world, 0));
    assert_int_equal(wake_ghosts_count(stage.world, ghosts), 1);
    set_texture(ghosts,
                wake_gl_texture_create(stage.gl, 1, 1, (const uint8_t[]){255, 255, 255, 255}));
    render_light();
    assert_near(total_light(), 20 * 30 * 0.6, 2);
}

static void a_missing_texture_is_reported_and_the_rest_is_drawn(void **state) {
    uint64_t texture = wake_gl_texture_create(stage.gl, 1, 1, (const uint8_t[4]){0});
    set_texture(add_band(20, 30), texture);
    add_band(20, 90);
    assert_ok(wake_gl_texture_destroy(stage.gl, texture));
    assert_int_equal(wake_gl_texture_destroy(stage.gl, texture), WAKE_ERROR_ID);

    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    assert_ok(wake_build(stage.world, NULL, stage.mesh));
    assert_int_equal(wake_gl_draw(stage.gl, stage.mesh, NULL), WAKE_ERROR_ID);
    assert_non_null(strstr(wake_gl_error(stage.gl), "texture"));
    headless_read(stage.context, stage.shown.at[0][0]);
    assert_int_equal(stage.shown.at[30][64][0], 0);
    assert_int_equal(stage.shown.at[90][64][0], 255);
}

// The share of red in a pixel of red and blue.
static double redness(int x, int y) {
    return stage.light[y][x][0] / (stage.light[y][x][0] + stage.light[y][x][2]);
}

static void a_round_cap_has_no_seam_along_its_axis(void **state) {
    const uint8_t red_over_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    wake_effect line = add_line(60, POINTS({44, 64}, {84, 64}));
    SET_WORD(line, "cap", "round");
    set_texture(line, wake_gl_texture_create(stage.gl, 1, 2, red_over_blue));
    render_light();
    for (int way = -1; way <= 1; way += 2) {
        int base = way < 0 ? 43 : 84;
        // Both sides of the axis are an even mix, and the cap starts as the body ends.
        for (int ahead = 8; ahead < 29; ahead++) {
            assert_near(redness(base + way * ahead, 63), 0.5, 0.02);
            assert_near(redness(base + way * ahead, 64), 0.5, 0.02);
        }
        for (int y = 36; y < 58; y++)
            assert_near(redness(base, y), redness(base - way, y), 0.02);
    }
    assert_near(fabs(redness(64, 40) - redness(64, 87)), 1, 0.01);
}

static void a_round_cap_keeps_a_symmetric_texture_and_its_edge(void **state) {
    // Its opacity is 1 within the middle half, and 0.5 at both edges.
    uint8_t bands[8][4];
    memset(bands, 255, sizeof bands);
    bands[0][3] = bands[1][3] = bands[6][3] = bands[7][3] = 128;
    wake_effect line = add_line(60, POINTS({44.5f, 64.5f}, {84.5f, 64.5f}));
    SET_WORD(line, "cap", "round");
    set_texture(line, wake_gl_texture_create(stage.gl, 1, 8, bands[0]));
    render_light();
    // Along the axis, out through each tip, it is what it is across the body. The rim is a polygon
    // with a corner on the axis, which takes a little from the last pixel.
    for (int radius = 1; radius <= 31; radius++) {
        double across = stage.light[64 + radius][64][0];
        assert_near(stage.light[64][84 + radius][0], across, 0.03);
        assert_near(stage.light[64][44 - radius][0], across, 0.03);
    }
    assert_near(stage.light[64][114][0], 0.25, 0.03);
}

static void no_texel_outside_an_atlas_rectangle_shows(void **state) {
    static uint8_t atlas[64][64][4];
    for (int i = 0; i < 64 * 64; i++) {
        bool inside = i % 64 / 16 == 1 && i / 64 / 16 == 1;
        memcpy(atlas[i / 64][i % 64], (uint8_t[]){inside ? 0 : 255, inside ? 255 : 0, 0, 255}, 4);
    }
    wake_effect line = add_band(1, 64);
    set_texture(line, wake_gl_texture_create(stage.gl, 64, 64, atlas[0][0]));
    SET(line, "textureRect", 0.25, 0.25, 0.25, 0.25);
    SET_WORD(line, "textureMode", "tile");
    for (int shrunk = 1; shrunk <= 27; shrunk *= 3) {
        SET(line, "width", 100.0 / shrunk);
        SET(line, "tileLength", 100.3 / shrunk);
        render_light();
        assert_near(total_light(), 0, 0.01);
        assert_near(stage.light[64][60][1], 1, 0.01);
    }
}

static void a_thin_stroke_keeps_the_stripes_along_it(void **state) {
    static uint8_t stripes[64][64][4];
    for (int i = 0; i < 64 * 64; i++) {
        uint8_t grey = i % 64 / 16 % 2 ? 0 : 255;
        memcpy(stripes[i / 64][i % 64], (uint8_t[]){grey, grey, grey, 255}, 4);
    }
    wake_effect line = add_band(2, 64);
    set_texture(line, wake_gl_texture_create(stage.gl, 64, 64, stripes[0][0]));
    SET_WORD(line, "textureMode", "tile");
    SET(line, "tileLength", 64);
    for (int step = 0; step < 8; step++) {
        SET(line, "offset", 0, step * 0.25);
        render_light();
        for (int x = 8; x < SIDE; x += 16)
            assert_near(column_light(x), x / 16 % 2 ? 0 : 2, 0.05);
    }
}

static void a_flipbook_shows_each_frame_in_turn(void **state) {
    const uint8_t frames[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    static uint8_t atlas[32][32][4];
    for (int i = 0; i < 32 * 32; i++)
        memcpy(atlas[i / 32][i % 32], frames[i / 32 / 16 * 2 + i % 32 / 16], 4);
    wake_effect sprite = wake_create(stage.world, WAKE_PARTICLES);
    set_texture(sprite, wake_gl_texture_create(stage.gl, 32, 32, atlas[0][0]));
    SET(sprite, "flipbook", 2, 2);
    SET(sprite, "burst", 1);
    SET(sprite, "lifetime", 4);
    SET(sprite, "width", 40);
    SET(sprite, "alpha", 1);
    assert_ok(wake_move(stage.world, sprite, 64, 64, 0));
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(wake_step(stage.world, frame ? 1 : 0.5));
        render();
        assert_memory_equal(stage.shown.at[64][64], frames[frame], 4);
    }
}

int test_textures(void) {
    const struct CMUnitTest textures[] = {
        STAGE_TEST(a_texture_is_straight_on_a_taper),
        STAGE_TEST(a_round_cap_has_no_seam_along_its_axis),
        STAGE_TEST(a_round_cap_keeps_a_symmetric_texture_and_its_edge),
        STAGE_TEST(tiles_repeat_and_the_hosts_texture_is_not_edited),
        STAGE_TEST(an_srgb_texture_is_decoded_once),
        STAGE_TEST(clear_texels_leave_no_fringe),
        STAGE_TEST(a_premultiplied_texture_is_not_multiplied_again),
        STAGE_TEST(built_in_textures_show_their_own_pixels),
        STAGE_TEST(ghosts_are_whole_quads),
        STAGE_TEST(a_missing_texture_is_reported_and_the_rest_is_drawn),
        STAGE_TEST(no_texel_outside_an_atlas_rectangle_shows),
        STAGE_TEST(a_thin_stroke_keeps_the_stripes_along_it),
        STAGE_TEST(a_flipbook_shows_each_frame_in_turn),
    };
    return cmocka_run_group_tests(textures, NULL, NULL);
}
