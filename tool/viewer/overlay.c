// Batches stb_easy_font's quads and plain rectangles into few draws.

#include "overlay.h"

#include "preview/program.h"
#include "support/embedded.h"

#include <math.h>
#include <stb_easy_font.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_QUADS = 16384,
    MAX_QUADS_A_CHARACTER = 16,
    // The font's scale is the largest whole number at which this many dots fit in the picture.
    DOTS_WIDE = 560,
    DOTS_HIGH = 320
};

// As stb_easy_font writes it.
typedef struct vertex {
    float x, y, z;
    uint8_t color[4];
} vertex;

struct overlay {
    GLuint program, vertex_array, buffers[2];
    int quad_count;
    vertex vertices[MAX_QUADS * 4];
    uint16_t indices[MAX_QUADS * 6];
};

static const uint8_t palette[][4] = {
    [COLOR_TEXT] = {236, 240, 246, 255},   [COLOR_DIM] = {156, 166, 184, 255},
    [COLOR_ACCENT] = {110, 220, 255, 255}, [COLOR_ERROR] = {255, 140, 125, 255},
    [COLOR_PANEL] = {14, 17, 26, 222},     [COLOR_MARK] = {44, 66, 100, 255},
};

overlay *overlay_create(failure *why) {
    overlay *layer = calloc(1, sizeof *layer);
    if (!layer) {
        failure_set(why, "out of memory");
        return NULL;
    }
    layer->program =
        program_create("overlay", embedded_find(embedded_shaders, "overlay.vert")->text,
                       embedded_find(embedded_shaders, "overlay.frag")->text, why);
    if (!layer->program) {
        free(layer);
        return NULL;
    }
    static const int corners[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < MAX_QUADS * 6; i++)
        layer->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);

    glGenVertexArrays(1, &layer->vertex_array);
    glGenBuffers(2, layer->buffers);
    glBindVertexArray(layer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, layer->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, layer->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof layer->indices, layer->indices, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex),
                          (const void *)offsetof(vertex, color));
    stb_easy_font_spacing(0);
    return layer;
}

void overlay_destroy(overlay *layer) {
    if (!layer)
        return;
    glDeleteProgram(layer->program);
    glDeleteVertexArrays(1, &layer->vertex_array);
    glDeleteBuffers(2, layer->buffers);
    free(layer);
}

overlay_box overlay_begin(overlay *layer, int width, int height) {
    int dot = (int)fmax(1, fmin((double)width / DOTS_WIDE, (double)height / DOTS_HIGH));
    glUseProgram(layer->program);
    glUniform2f(glGetUniformLocation(layer->program, "u_size"), (float)width / (float)dot,
                (float)height / (float)dot);
    glBindVertexArray(layer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, layer->buffers[0]);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    // A compositor would show the desktop through any alpha that the window lost.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return (overlay_box){0, 0, (width + dot - 1) / dot, (height + dot - 1) / dot};
}

static void flush(overlay *layer) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(vertex) * 4) * layer->quad_count,
                 layer->vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, layer->quad_count * 6, GL_UNSIGNED_SHORT, NULL);
    layer->quad_count = 0;
}

void overlay_end(overlay *layer) {
    flush(layer);
}

static vertex *room_for(overlay *layer, int quads) {
    if (layer->quad_count + quads > MAX_QUADS)
        flush(layer);
    return &layer->vertices[layer->quad_count * 4];
}

void overlay_fill(overlay *layer, overlay_box box, overlay_color color) {
    vertex *corners = room_for(layer, 1);
    for (int i = 0; i < 4; i++) {
        corners[i] = (vertex){(float)(box.x + (i == 1 || i == 2 ? box.width : 0)),
                              (float)(box.y + (i >= 2 ? box.height : 0))};
        memcpy(corners[i].color, palette[color], sizeof palette[color]);
    }
    layer->quad_count++;
}

// The character that a byte shows as; 0 for the later bytes of a UTF-8 sequence. stb_easy_font
// indexes its tables with whatever it is given, so nothing else may reach it.
static char glyph_of(char byte) {
    unsigned char code = (unsigned char)byte;
    if ((code & 0xC0) == 0x80)
        return 0;
    return (char)(code >= ' ' && code <= '~' ? code : '?');
}

static int advance_of(char byte) {
    return stb_easy_font_width((char[]){glyph_of(byte), 0});
}

int overlay_text_width(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += advance_of(*text);
    return width;
}

static size_t bytes_that_fit(const char *text, int room) {
    size_t count = 0;
    while (text[count] && count < OVERLAY_MAX_TEXT - 1 && (room -= advance_of(text[count])) >= 0)
        count++;
    return count;
}

size_t overlay_wrap(const char *text, int room) {
    size_t count = bytes_that_fit(text, room);
    for (size_t end = count; text[count] && end > 0; end--)
        if (text[end - 1] == ' ')
            return end;
    return count == 0 && *text ? 1 : count;
}

void overlay_text(overlay *layer, int x, int y, int room, overlay_color color, const char *text) {
    static const char dots[] = "...";
    size_t count = bytes_that_fit(text, room);
    bool cut = text[count] != '\0';
    if (cut)
        count = bytes_that_fit(text, room - overlay_text_width(dots));
    char line[OVERLAY_MAX_TEXT + sizeof dots] = "";
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        if (glyph_of(text[i]))
            line[length++] = glyph_of(text[i]);
    if (cut)
        memcpy(line + length, dots, sizeof dots);

    int most = (int)(length + sizeof dots) * MAX_QUADS_A_CHARACTER;
    vertex *first = room_for(layer, most);
    uint8_t rgba[4];
    memcpy(rgba, palette[color], sizeof rgba);
    layer->quad_count +=
        stb_easy_font_print((float)x, (float)y, line, rgba, first, most * 4 * (int)sizeof(vertex));
}
