// Quotes, escapes and lists names.

#include "quote.h"

#include <string.h>

// The bytes of the printable UTF-8 character at `at`, or 0. U+0080 to U+009F are controls.
static size_t printable_length(const unsigned char *at) {
    if (at[0] < 0x80)
        return at[0] >= ' ' && at[0] != 0x7F;
    if (at[0] < 0xC2 || at[0] > 0xF4 || (at[0] == 0xC2 && at[1] < 0xA0))
        return 0;
    size_t length = at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

quoted quote(const char *text) {
    quoted result = {"\""};
    size_t used = 1;
    while (*text && used <= RECORDING_MAX_NAME) {
        size_t length = printable_length((const unsigned char *)text);
        memcpy(result.text + used, text, length);
        used += length ? length : (size_t)sprintf(result.text + used, "\\x%02X", *text & 0xFF);
        text += length ? length : 1;
    }
    (void)sprintf(result.text + used, "%s\"", *text ? "..." : "");
    return result;
}

void name_list_add(name_list *list, const char *name) {
    size_t used = strlen(list->text), room = sizeof list->text - used;
    if (used > 0 && list->text[used - 1] == '.')
        return;
    quoted shown = quote(name);
    bool fits = strlen(shown.text) + sizeof ", , ..." <= room;
    (void)snprintf(list->text + used, room, "%s%s", used ? ", " : "", fits ? shown.text : "...");
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
