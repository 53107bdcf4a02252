// wakefx_generate SCHEMA REFERENCE: writes the JSON Schema and the field reference.
#include "generate.h"

static bool write_file(const char *path, bool (*write)(FILE *)) {
    FILE *out = fopen(path, "wb");
    bool written = out && write(out) && !ferror(out);
    if (out && fclose(out) == 0 && written)
        return true;
    perror(path);
    return false;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: wakefx_generate SCHEMA.json REFERENCE.md\n", stderr);
        return 2;
    }
    return write_file(argv[1], write_schema) && write_file(argv[2], write_reference) ? 0 : 1;
}
