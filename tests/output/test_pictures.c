// Pictures and animations, decoded again by the formats' own libraries.

#include "support.h"

#include <png.h>
#include <webp/demux.h>

enum { WIDTH = 33, HEIGHT = 17, PIXELS = WIDTH * HEIGHT };

// Red rises to the right and green downward; blue fades with the frame's number.
static const uint8_t *frame(int number) {
    static uint8_t pixels[PIXELS * 4];
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t color[4] = {60 + 2 * (i % WIDTH), 90 + 2 * (i / WIDTH), 200 - number, 7};
        memcpy(pixels + 4 * i, color, 4);
    }
    return pixels;
}

static void assert_shows(const uint8_t *rgba, int stride, int number, double tolerance) {
    const uint8_t *expected = frame(number);
    double error = 0;
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = rgba + 4 * (i / WIDTH * stride + i % WIDTH);
        assert_int_equal(pixel[3], 255);
        for (int channel = 0; channel < 3; channel++)
            error += abs(pixel[channel] - expected[4 * i + channel]) / (3.0 * PIXELS);
    }
    if (error > tolerance)
        fail_msg("frame %d is off by %g on average", number, error);
}

static void assert_png_shows(const char *path, int number) {
    uint8_t pixels[PIXELS * 4];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_shows(pixels, WIDTH, number, 0);
}

static void write_movie(const char *path, double fps, int frames) {
    output_movie *movie =
        output_movie_open(path, &(output_movie_def){WIDTH, HEIGHT, fps, 9999}, &why);
    assert_done(movie != NULL);
    for (int i = 0; i < frames; i++)
        assert_done(output_movie_add(movie, frame(i), &why));
    assert_done(output_movie_commit(movie, &why));
}

static void png_stills_and_frames(void **state) {
    assert_done(output_png("a.png", frame(5), WIDTH, HEIGHT, &why));
    assert_png_shows("a.png", 5);
    write_movie("f%04d.png", 30, 2);
    assert_png_shows("f9999.png", 0);
    assert_png_shows("f10000.png", 1);
    assert_int_equal(count_files(), 3);
}

static void pfm_runs_from_the_bottom_row(void **state) {
    const float top_first[6] = {15, 10.5f, 0, 1, 2, 3}, bottom_first[6] = {1, 2, 3, 15, 10.5f, 0};
    const char header[] = "PF\n1 2\n-1.0\n";
    assert_done(output_pfm("a.pfm", top_first, 1, 2, &why));
    size_t size;
    char *bytes = read_file("a.pfm", &size);
    assert_int_equal(size, strlen(header) + sizeof bottom_first);
    assert_memory_equal(bytes, header, strlen(header));
    assert_memory_equal(bytes + strlen(header), bottom_first, sizeof bottom_first);
    free(bytes);
}

static void webp_keeps_time_and_a_slow_fade(void **state) {
    for (int fps = 60; fps <= 240; fps *= 4) {
        write_movie("a.webp", fps, 60);
        WebPData data;
        data.bytes = (uint8_t *)read_file("a.webp", &data.size);
        WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
        uint8_t *pixels;
        int start = 0, end;
        for (; WebPAnimDecoderGetNext(decoder, &pixels, &end); start = end) {
            assert_true(end - start > 10);
            assert_shows(pixels, WIDTH, (int)lround(start * fps / 1000.0), 3);
        }
        assert_int_equal(start, 60 * 1000 / fps);
        WebPAnimDecoderDelete(decoder);
        free((void *)data.bytes);
    }
}

// Decodes it at 10 frames a second.
static void assert_lasts_a_second(const char *path, int width, int height) {
    char command[200];
    snprintf(command, sizeof command,
             "ffmpeg -v error -i %s -vf fps=10:round=up -f rawvideo -pix_fmt rgba raw", path);
    assert_int_equal(system(command), 0);
    size_t size, frame_bytes = (size_t)width * height * 4;
    uint8_t *pixels = (uint8_t *)read_file("raw", &size);
    assert_int_equal(size, 10 * frame_bytes);
    for (int i = 0; i < 10; i++)
        assert_shows(pixels + i * frame_bytes, width, 6 * i, 4.5);
    free(pixels);
}

static void gif_keeps_time_and_colour(void **state) {
    skip_without_ffmpeg();
    write_movie("a.gif", 60, 60);
    write_movie("one frame.gif", 1e5, 1);
    assert_int_equal(count_files(), 2);
    assert_lasts_a_second("a.gif", WIDTH, HEIGHT);
}

static void mp4_pads_odd_sides(void **state) {
    skip_without_ffmpeg();
    write_movie("a.mp4", 60, 60);
    assert_lasts_a_second("a.mp4", WIDTH + 1, HEIGHT + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_folder(png_stills_and_frames), in_folder(pfm_runs_from_the_bottom_row),
        in_folder(webp_keeps_time_and_a_slow_fade), in_folder(gif_keeps_time_and_colour),
        in_folder(mp4_pads_odd_sides)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
