// Reads recordings from memory.

#include "support.h"

void check_near(double actual, double expected, double tolerance, const char *what, int line) {
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("line %d: %s is %.17g, not %.17g +- %g", line, what, actual, expected, tolerance);
}

recording *try_bytes(const char *bytes, size_t count, recording_options options, failure *why) {
    FILE *stream = fmemopen((void *)bytes, count, "r");
    assert_non_null(stream);
    recording *rec = recording_read(stream, "table.csv", &options, why);
    fclose(stream);
    return rec;
}

recording *read_text(const char *text, recording_options options) {
    failure why;
    recording *rec = try_bytes(text, strlen(text), options, &why);
    if (!rec)
        fail_msg("%s\nfor:\n%.300s", why.text, text);
    return rec;
}

void draft_open(draft *table, const char *header) {
    table->out = open_memstream(&table->text, &table->size);
    assert_non_null(table->out);
    fputs(header, table->out);
}

recording *draft_read(draft *table) {
    fclose(table->out);
    recording *rec = read_text(table->text, (recording_options){0});
    free(table->text);
    return rec;
}
