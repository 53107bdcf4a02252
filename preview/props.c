// Every prop is a rounded box, or a plane, which the fragment shader traces a ray to. That gives
// exact outlines at any zoom, and coverage to anti-alias them with, from one quad each.

#include "props.h"

#include "camera.h"
#include "common/srgb.h"
#include "common/vector.h"
#include "program.h"
#include "shaders.h"

#include <stdlib.h>

// Both as in prop.frag.glsl.
enum { MAX_LIGHTS = 8 };
typedef enum pass {
    PASS_WHOLE,
    PASS_INSIDES,
    PASS_FILL_OUTLINES,
    PASS_BLEND_OUTLINES,
    PASS_SKY
} pass;

// The shader's per-instance attributes, four floats each.
typedef struct solid {
    wake_vec3 center;
    float rounding;
    wake_quat rotation;
    wake_vec3 half_extents; ///< inside the rounding; for a plane, its normal
    float is_plane;
    wake_rgb color; ///< linear
    float glow;
    float mirror, distance, unused[2];
} solid;

typedef struct light {
    wake_vec3 position;
    float radius;
    wake_rgb color;
    float strength;
} light;

struct props {
    GLuint program, vertex_array, buffer;
    GLuint covered; ///< a texture: each outline's pixel as it would be if the prop filled it
    solid *solids;
    int32_t count, capacity;
    bool is_2d;
};

props *props_create(void) {
    return calloc(1, sizeof(props));
}

void props_destroy(props *self) {
    if (!self)
        return;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures(1, &self->covered);
    free(self->solids);
    free(self);
}

// Delayed until a scene has props, since compiling takes longer than drawing a still.
static bool prepare_program(props *self, failure *why) {
    if (self->program)
        return true;
    self->program = program_create("prop", shader_prop_vert, shader_prop_frag, why);
    if (!self->program)
        return false;
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glGenTextures(1, &self->covered);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    for (GLuint i = 0; i < sizeof(solid) / sizeof(float[4]); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(solid),
                              (const void *)(i * sizeof(float[4])));
        glVertexAttribDivisor(i, 1);
    }
    return true;
}

static bool reserve(props *self, int32_t count, failure *why) {
    if (count <= self->capacity)
        return true;
    solid *grown = realloc(self->solids, (size_t)count * sizeof *grown);
    if (!grown)
        return failure_set(why, "out of memory");
    self->solids = grown;
    self->capacity = count;
    return true;
}

static wake_rgb to_linear(wake_rgb color) {
    return (wake_rgb){wk_srgb_decode(color.r), wk_srgb_decode(color.g), wk_srgb_decode(color.b)};
}

// The shortest rotation from the x axis to a unit direction, or to its opposite if that is nearer.
static wake_quat rotation_from_x(wake_vec3 to) {
    if (to.x < 0)
        to = wk_scale(to, -1);
    float scale = 1 / sqrtf(2 + 2 * to.x);
    return (wake_quat){0, -to.z * scale, to.y * scale, (1 + to.x) * scale};
}

static void shape_box(solid *out, wake_vec3 half, bool is_2d) {
    // A bevel catches the light. In 2D the box is a slab as thick as its bevel.
    float least = fminf(half.x, half.y), most = fmaxf(half.x, half.y);
    if (!is_2d)
        least = fminf(least, half.z);
    out->rounding = fminf(0.6f * least, 0.1f * fminf(most, 4 * least));
    out->half_extents = (wake_vec3){half.x - out->rounding, half.y - out->rounding,
                                    is_2d ? 0 : half.z - out->rounding};
}

static solid to_solid(const wake_prop *prop, bool is_2d) {
    solid out = {.center = prop->position,
                 .rounding = prop->radius,
                 .rotation = {0, 0, 0, 1},
                 .color = to_linear(prop->color),
                 .glow = prop->glow,
                 .mirror = prop->mirror ? 1.0f : 0.0f};
    if (prop->shape == WAKE_COLLIDER_PLANE) {
        out.is_plane = 1;
        out.half_extents = wk_unit(wk_rotate(prop->rotation, prop->normal));
    } else if (prop->shape == WAKE_COLLIDER_BOX) {
        out.rotation = prop->rotation;
        shape_box(&out, prop->half_extents, is_2d);
    } else if (prop->shape == WAKE_COLLIDER_CAPSULE && wk_length(prop->half_axis) > 0) {
        out.rotation = rotation_from_x(wk_unit(wk_rotate(prop->rotation, prop->half_axis)));
        out.half_extents.x = wk_length(prop->half_axis);
    }
    return out;
}

// Keeps the strongest.
static void add_light(light *lights, const solid *from, float strength) {
    light *weakest = lights;
    for (int i = 1; i < MAX_LIGHTS; i++)
        if (lights[i].strength < weakest->strength)
            weakest = &lights[i];
    if (strength > weakest->strength)
        *weakest = (light){from->center, from->rounding, from->color, strength};
}

static int farther_first(const void *a, const void *b) {
    float first = ((const solid *)a)->distance, second = ((const solid *)b)->distance;
    return (first < second) - (first > second);
}

static void gather(props *self, const wake_subject *shown, light *lights) {
    wake_vec3 forward = wk_sub(shown->camera->target, shown->camera->eye);
    for (int32_t i = 0; i < self->count; i++) {
        wake_prop prop = {sizeof prop};
        wake_player_prop_at(shown->player, i, &prop);
        solid *item = &self->solids[i];
        *item = to_solid(&prop, self->is_2d);
        item->distance = item->is_plane > 0 ? INFINITY : wk_dot(item->center, forward);
        add_light(lights, item, prop.light);
    }
    // An outline blends with what is behind it. In 2D that is the file's order.
    if (!self->is_2d)
        qsort(self->solids, (size_t)self->count, sizeof *self->solids, farther_first);
}

static GLint uniform(const props *self, const char *name) {
    return glGetUniformLocation(self->program, name);
}

static void set_vector(const props *self, const char *name, wake_vec3 value) {
    glUniform3f(uniform(self, name), value.x, value.y, value.z);
}

static void set_color(const props *self, const char *name, wake_rgb srgb) {
    wake_rgb color = to_linear(srgb);
    glUniform3f(uniform(self, name), color.r, color.g, color.b);
}

static void set_camera(const props *self, const wake_camera *camera, const wake_view *view) {
    camera_axes axes = camera_get_axes(camera);
    float distance = wk_length(wk_sub(camera->target, camera->eye));
    float pixel = camera_span(camera) / view->height;
    glUniformMatrix4fv(uniform(self, "u_matrix"), 1, GL_FALSE, view->matrix);
    glUniform2f(uniform(self, "u_size"), view->width, view->height);
    set_vector(self, "u_eye", camera->eye);
    set_vector(self, "u_right", axes.right);
    set_vector(self, "u_up", axes.up);
    set_vector(self, "u_forward", axes.forward);
    glUniform1f(uniform(self, "u_reach"), distance);
    if (camera->fov > 0)
        glUniform2f(uniform(self, "u_pixel"), 0, pixel / distance);
    else
        glUniform2f(uniform(self, "u_pixel"), pixel, 0);
}

static void set_lighting(const props *self, const wake_scene_settings *settings,
                         const light *lights) {
    set_color(self, "u_ambient", settings->ambient);
    set_color(self, "u_sun", settings->sun);
    set_vector(self, "u_sun_direction", settings->sun_direction);
    set_color(self, "u_sky", settings->sky);
    set_color(self, "u_background", settings->background);
    set_color(self, "u_fog_color", settings->fog_color);
    glUniform1f(uniform(self, "u_fog_density"), settings->fog_density);
    glUniform4fv(uniform(self, "u_lights"), 2 * MAX_LIGHTS, &lights->position.x);
    glUniform1i(uniform(self, "u_flat"), self->is_2d);
}

// A pinned renderer does not put this state back, so it is set again after the effects.
static void use_state(const props *self, const wake_subject *shown) {
    glUseProgram(self->program);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, shown->backdrop);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, self->covered);
    glBindVertexArray(self->vertex_array);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_DEPTH_TEST);
}

static void upload(props *self, const wake_subject *shown, const wake_view *view) {
    light lights[MAX_LIGHTS] = {0};
    gather(self, shown, lights);
    use_state(self, shown);
    set_camera(self, shown->camera, view);
    set_lighting(self, shown->settings, lights);
    glUniform1i(uniform(self, "u_backdrop"), 1);
    glUniform1i(uniform(self, "u_has_backdrop"), shown->backdrop != 0);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    self->solids[self->count] = (solid){0}; // the sky's pass needs one to read, and ignores it
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(solid) * (self->count + 1), self->solids,
                 GL_STREAM_DRAW);
}

static void draw_pass(const props *self, pass which, GLenum depth_test) {
    glDepthFunc(depth_test);
    glUniform1i(uniform(self, "u_pass"), (GLint)which);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, self->count);
}

static void draw_sky(const props *self) {
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_ALWAYS);
    glUniform1i(uniform(self, "u_pass"), PASS_SKY);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDepthMask(GL_TRUE);
}

// Copies the frame into the bound texture.
static void copy_frame(const wake_view *view) {
    GLint frame = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &frame);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)frame);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GLsizei width = (GLsizei)view->width, height = (GLsizei)view->height;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_HALF_FLOAT, NULL);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
}

bool props_draw(props *self, const wake_subject *shown, const wake_view *view,
                props_effects_fn *effects, const void *context, failure *why) {
    self->count = shown->player ? wake_player_prop_count(shown->player) : 0;
    self->is_2d = shown->settings->space == WAKE_2D;
    wake_rgb sky = shown->settings->sky, horizon = shown->settings->background;
    bool has_sky =
        shown->backdrop || sky.r != horizon.r || sky.g != horizon.g || sky.b != horizon.b;
    if (self->count == 0 && !has_sky)
        return effects(context, why);
    if (!prepare_program(self, why) || !reserve(self, self->count + 1, why))
        return false;
    upload(self, shown, view);
    if (has_sky)
        draw_sky(self);
    if (self->is_2d || self->count == 0) {
        draw_pass(self, PASS_WHOLE, GL_ALWAYS);
        return effects(context, why);
    }

    // A depth test alone would cut a stepped edge into each effect that passes behind a prop. So a
    // pixel on an outline is drawn once with the prop and once without, and the two are mixed.
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){0});
    draw_pass(self, PASS_FILL_OUTLINES, GL_ALWAYS);
    if (!effects(context, why))
        return false;
    use_state(self, shown);
    copy_frame(view);

    draw_sky(self);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    draw_pass(self, PASS_INSIDES, GL_LEQUAL);
    if (!effects(context, why))
        return false;
    use_state(self, shown);
    draw_pass(self, PASS_BLEND_OUTLINES, GL_LEQUAL);
    return true;
}
