// The GL functions are imports, which src/webgl/functions.ts supplies.

#include "gl_imports.h"

#include "backends/gl/driver.h"

#include <string.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration.
#define DECLARE(result, name, parameters) IMPORT("env", "gl" #name) result gl##name parameters;
WKGL_FUNCTIONS(DECLARE)

void *find_gl_function(const char *wanted) {
    static const struct {
        const char *name;
        void (*function)(void);
    } functions[] = {
#define ROW(result, name, parameters) {"gl" #name, (void (*)(void))gl##name},
        WKGL_FUNCTIONS(ROW)};
    void *address = NULL;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (strcmp(functions[i].name, wanted) == 0)
            memcpy((void *)&address, (const void *)&functions[i].function, sizeof address);
    return address;
}
