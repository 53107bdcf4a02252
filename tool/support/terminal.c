// Escapes control characters, so that a terminal does not obey them.

#include "terminal.h"

void terminal_put(const char *text, FILE *out) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) // the C1 controls, in UTF-8
            (void)fprintf(out, "\\x%02x", *++at);
        else if (*at < ' ' || *at == 0x7F)
            (void)fprintf(out, "\\x%02x", *at);
        else
            (void)fputc(*at, out);
    }
}

void terminal_report(const char *sentence) {
    (void)fputs("wakefx: ", stderr);
    terminal_put(sentence, stderr);
    (void)fputc('\n', stderr);
}
