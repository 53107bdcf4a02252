// Sets up the fixture, and runs every group on it: on OpenGL, or on ES given the argument "es".

#include "stage.h"

stage_state stage;
const wake_rgb BLACK = {0, 0, 0};

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%g is not within %g of %g\n", value, tolerance, expected);
    _fail(file, line);
}

void use_layout(const wake_mesh_def *layout) {
    wake_mesh_destroy(stage.mesh);
    stage.mesh = wake_mesh_create(stage.world, layout);
    assert_non_null(stage.mesh);
}

void use_space(wake_space space) {
    wake_world_destroy(stage.world);
    stage.world = wake_world_create(space, NULL);
    stage.view = NULL;
    wake_mesh_def layout = wake_gl_mesh_defaults();
    use_layout(&layout);
}

void look_from(wake_vec3 eye) {
    static wake_view view;
    view = wake_view_defaults(SIDE, SIDE);
    assert_ok(
        wake_view_perspective(&view, eye, (wake_vec3){0}, (wake_vec3){0, 1, 0}, 90, 0.1f, 100));
    stage.view = &view;
}

int stage_open(void **state) {
    (void)state;
    use_space(WAKE_2D);
    stage.options = wake_gl_options_defaults();
    return !headless_resize(stage.context, SIDE, SIDE);
}

int stage_close(void **state) {
    (void)state;
    wake_gl_end(stage.gl); // in case the test failed inside a frame
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return 0;
}

wake_effect add_line(double width, const wake_vec3 *points, int32_t count) {
    wake_effect line = wake_line_create(stage.world, NULL);
    wake_points list = wake_points_of(points, count);
    assert_ok(wake_line_set_points(stage.world, line, &list));
    SET(line, "width", width);
    return line;
}

wake_effect add_band(double width, float y) {
    return add_line(width, POINTS({0, y}, {SIDE, y}));
}

void draw(void) {
    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    assert_ok(wake_build(stage.world, stage.view, stage.mesh));
    if (wake_gl_draw(stage.gl, stage.mesh, stage.view ? stage.view->matrix : NULL) != WAKE_OK)
        fail_msg("%s", wake_gl_error(stage.gl));
}

void render_over(void) {
    draw();
    headless_read(stage.context, &stage.shown.at[0][0][0]);
}

void render(void) {
    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    assert_ok(wake_gl_begin(stage.gl, &BLACK));
    draw();
    assert_ok(wake_gl_end(stage.gl));
    headless_read(stage.context, &stage.shown.at[0][0][0]);
}

void render_light(void) {
    stage.options.hdr = 1;
    render();
    assert_ok(wake_gl_read_hdr(stage.gl, &stage.light[0][0][0], (size_t)PIXELS * 3));
}

void clear_to(float red, float green, float blue) {
    glClearBufferfv(GL_COLOR, 0, (const float[]){red, green, blue, 1});
}

void open_framebuffer(framebuffer *target) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target->previous);
    glGenFramebuffers(1, &target->name);
    glBindFramebuffer(GL_FRAMEBUFFER, target->name);
    glGenRenderbuffers(2, target->buffers);
    for (int i = 0; i < (target->depth ? 2 : 1); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples,
                                         i ? target->depth : target->color, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, target->buffers[i]);
    }
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    clear_to(0, 0, 0);
}

void close_framebuffer(const framebuffer *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->previous);
    glDeleteFramebuffers(1, &target->name);
    glDeleteRenderbuffers(2, target->buffers);
}

bool has_extension(const char *name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    while (count-- > 0)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, count), name) == 0)
            return true;
    return false;
}

double column_channel(int x, int channel) {
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        sum += stage.light[y][x][channel];
    return sum;
}

double column_light(int x) {
    return column_channel(x, 0);
}

double total_light(void) {
    double sum = 0;
    for (int x = 0; x < SIDE; x++)
        sum += column_light(x);
    return sum;
}

int difference(const picture *a, const picture *b) {
    int greatest = 0;
    for (int i = 0; i < PIXELS * 3; i++) {
        int y = i / 3 / SIDE;
        int x = i / 3 % SIDE;
        int gap = abs(a->at[y][x][i % 3] - b->at[y][x][i % 3]);
        greatest = gap > greatest ? gap : greatest;
    }
    return greatest;
}

double srgb_byte(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

int main(int count, char **arguments) {
    const char *why = "the renderer could not be created";
    stage.api = count > 1 && strcmp(arguments[1], "es") == 0 ? HEADLESS_ES : HEADLESS_GL;
    if (count > 2)
        cmocka_set_test_filter(arguments[2]);
    stage.context = headless_create(stage.api, &why);
    stage.gl = stage.context ? wake_gl_create(headless_loader, NULL) : NULL;
    if (!stage.gl) {
        print_error("%s\n", why);
        return 1;
    }
    print_message("%s\n", (const char *)glGetString(GL_VERSION));
    int failed = test_strokes() + test_textures() + test_hdr() + test_host() + test_framebuffers() +
                 test_material() + test_depth() + test_fragments() + test_gpu_material() +
                 test_window() + test_gpu() + test_gpu_extended() + test_failures();
    wake_mesh_destroy(stage.mesh);
    wake_world_destroy(stage.world);
    wake_gl_destroy(stage.gl);
    headless_destroy(stage.context);
    return failed != 0;
}
