// A view, read from its table of options.

#include "view.h"

static void read_camera(lua_State *L, int table, wake_view *view) {
    wake_vec3 eye = point_option(L, table, "cameraPosition", (wake_vec3){0, 0, 0});
    eye = point_option(L, table, "eye", eye);
    wake_vec3 target = point_option(L, table, "target", (wake_vec3){0, 0, 0});
    wake_vec3 up = point_option(L, table, "up", (wake_vec3){0, 1, 0});
    float fov = (float)number_option(L, table, "fov", 60);
    float span = (float)number_option(L, table, "span", 0);
    float z_near = (float)number_option(L, table, "near", 0.1);
    float z_far = (float)number_option(L, table, "far", 1000);
    wake_status status = span != 0
                             ? wake_view_orthographic(view, eye, target, up, span, z_near, z_far)
                             : wake_view_perspective(view, eye, target, up, fov, z_near, z_far);
    if (status != WAKE_OK)
        luaL_error(L, "view: expected an eye apart from the target, an up across the line of "
                      "sight, a fov between 0 and 180 or a span above 0, and near before far");
}

static void read_detail(lua_State *L, int table, wake_view *view) {
    double pixels = number_option(L, table, "lodPixels", view->lod_pixels);
    if (!(pixels >= 0 && pixels <= 1000))
        luaL_error(L, "lodPixels: expected 0 to 1000 pixels");
    double budget = number_option(L, table, "vertexBudget", view->vertex_budget);
    if (!(budget >= 0 && budget <= UINT32_MAX && budget == floor(budget)))
        luaL_error(L, "vertexBudget: expected a whole number from 0 to 4294967295");
    view->lod_pixels = (float)pixels;
    view->vertex_budget = (uint32_t)budget;
}

wake_view check_view(lua_State *L, int table) {
    static const char *const names[] = {"width",
                                        "height",
                                        "matrix",
                                        "eye",
                                        "cameraPosition",
                                        "target",
                                        "up",
                                        "fov",
                                        "span",
                                        "near",
                                        "far",
                                        "cull",
                                        "layers",
                                        "smoothingPixels",
                                        "reversedDepth",
                                        "lodPixels",
                                        "vertexBudget",
                                        "sortAcrossBlends",
                                        NULL};
    check_keys(L, table, names);
    wake_view view = wake_view_defaults((float)number_option(L, table, "width", 0),
                                        (float)number_option(L, table, "height", 0));
    if (!(number_option(L, table, "width", 0) > 0 && number_option(L, table, "height", 0) > 0))
        luaL_error(L, "view: expected a width and a height, in pixels");
    view.cull = bool_option(L, table, "cull", view.cull);
    view.reversed_depth = bool_option(L, table, "reversedDepth", view.reversed_depth);
    view.sort_across_blends = bool_option(L, table, "sortAcrossBlends", view.sort_across_blends);
    view.smoothing_pixels =
        (float)number_option(L, table, "smoothingPixels", view.smoothing_pixels);
    read_detail(L, table, &view);
    if (push_option(L, table, "layers")) {
        double layers[64];
        view.layer_mask = 0;
        for (int32_t i = read_numbers(L, -1, "layers", layers, 64) - 1; i >= 0; i--) {
            if (!(fabs(layers[i]) <= INT32_MAX))
                luaL_error(L, "layers: expected whole numbers");
            view.layer_mask |= (uint64_t)1 << ((uint32_t)(int32_t)layers[i] & 63);
        }
    }
    if (push_option(L, table, "matrix")) {
        double matrix[16] = {0};
        if (read_numbers(L, -1, "matrix", matrix, 16) != 16)
            luaL_error(L, "matrix: expected 16 numbers, column by column");
        for (int i = 0; i < 16; i++)
            view.matrix[i] = (float)matrix[i];
    } else if (push_option(L, table, "eye") || push_option(L, table, "cameraPosition") ||
               push_option(L, table, "target")) {
        read_camera(L, table, &view);
    }
    return view;
}

int view_matrix(lua_State *L) {
    wake_view view = check_view(L, 1);
    push_floats(L, view.matrix, 16);
    return 1;
}
