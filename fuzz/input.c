// Arguments from bytes.

#include "input.h"

#include <float.h>
#include <string.h>

uint8_t take_byte(input *in) {
    return in->at < in->end ? *in->at++ : 0;
}

int32_t take_below(input *in, size_t count) {
    return count ? (int32_t)(take_byte(in) % count) : 0;
}

bool take_rarely(input *in) {
    return take_byte(in) >= 240;
}

static void take_bytes(input *in, void *to, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)to)[i] = take_byte(in);
}

int32_t take_int(input *in) {
    static const int32_t extremes[] = {INT32_MIN, -2,   -1,    63,    64,
                                       255,       1000, 65535, 65536, INT32_MAX};
    uint8_t choice = take_byte(in);
    return choice < 200 ? choice % 10 : extremes[choice % COUNT(extremes)];
}

float take_float(input *in) {
    static const float extremes[] = {
        NAN,   INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e9f,  -1e9f, 1e6f, 3600,
        -0.0f, 1e-45f,   FLT_MIN,   1e-20f,  1e-10f,   1e-5f, 1e-3f, -1,   1 + FLT_EPSILON};
    uint8_t choice = take_byte(in);
    if (choice < 100)
        return (float)choice / 32;
    if (choice < 200)
        return (float)(choice - 150) * 4;
    if (choice < 250)
        return extremes[choice % COUNT(extremes)];
    float any;
    take_bytes(in, &any, sizeof any);
    return any;
}

double take_double(input *in) {
    static const double extremes[] = {DBL_MAX,     -DBL_MAX,    DBL_MIN, 1e300,
                                      21474.83647, 42949.67296, 5184000};
    return take_rarely(in) ? extremes[take_below(in, COUNT(extremes))] : take_float(in);
}

wake_vec3 take_vec3(input *in) {
    float x = take_float(in), y = take_float(in), z = take_float(in);
    return (wake_vec3){x, y, z};
}

wake_transform take_transform(input *in) {
    wake_vec3 x = take_vec3(in), y = take_vec3(in), z = take_vec3(in), origin = take_vec3(in);
    return (wake_transform){x, y, z, origin};
}

void take_edits(input *in, void *def, size_t bytes) {
    for (int edits = take_below(in, 4); edits > 0; edits--) {
        size_t word = (size_t)take_below(in, bytes / 4);
        union {
            int32_t integer;
            float number;
        } value;
        if (word == 0)
            value.integer = take_below(in, bytes);
        else if (take_byte(in) & 1)
            value.integer = take_int(in);
        else
            value.number = take_float(in);
        memcpy((char *)def + 4 * word, &value, 4);
    }
}

void *take_pointer(input *in, void *pointer) {
    return take_byte(in) >= 252 ? NULL : pointer;
}
