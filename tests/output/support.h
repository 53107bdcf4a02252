// What the output tests share. Each test runs in an empty folder of its own.

#ifndef WAKEFX_TESTS_OUTPUT_SUPPORT_H
#define WAKEFX_TESTS_OUTPUT_SUPPORT_H

#include "output.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define in_folder(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
#define assert_done(call) check_done(call, &why)

extern failure why;

int enter_folder(void **state);
int leave_folder(void **state);
void check_done(bool done, const failure *reason);

/// In the present folder, hidden ones included.
int count_files(void);

/// The whole file, with a zero after it. `size` may be NULL.
char *read_file(const char *path, size_t *size);
void write_file(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);
void assert_said(const char *part);
void skip_without_ffmpeg(void);

#endif
