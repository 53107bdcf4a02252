// Turns the fuzzer's bytes into arguments: mostly ordinary, often extreme. Past the end, all is 0.

#ifndef WAKEFX_FUZZ_INPUT_H
#define WAKEFX_FUZZ_INPUT_H

#include "check.h"

typedef struct input {
    const uint8_t *at, *end;
} input;

uint8_t take_byte(input *in);
int32_t take_below(input *in, size_t count);

/// True about once in sixteen.
bool take_rarely(input *in);

int32_t take_int(input *in);
float take_float(input *in);
double take_double(input *in);
wake_vec3 take_vec3(input *in);
wake_transform take_transform(input *in);

/// Overwrites a few words of a struct that holds no pointer, and may shrink its leading `size`.
void take_edits(input *in, void *def, size_t bytes);

/// The pointer, or now and then NULL.
void *take_pointer(input *in, void *pointer);

#endif
