// Looks embedded files up by name.

#include "embedded.h"

#include <string.h>

const embedded_file *embedded_find(const embedded_file *list, const char *name) {
    for (; list->name; list++)
        if (strcmp(list->name, name) == 0)
            return list;
    return NULL;
}
