// Sentences that the viewer shows for a moment, and prints.

#include "notice.h"

#include "support/terminal.h"

#include <stdarg.h>
#include <string.h>

enum { NOTICE_MILLISECONDS = 2000, MILLISECONDS_A_CHARACTER = 40 };

static void start_notice(viewer *self, bool is_error) {
    self->notice_is_error = is_error;
    self->notice_until = SDL_GetTicks64() + NOTICE_MILLISECONDS +
                         MILLISECONDS_A_CHARACTER * strlen(self->notice.text);
    self->needs_drawing = true;
}

void notice_info(viewer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(self->notice.text, sizeof self->notice.text, format, arguments);
    va_end(arguments);
    start_notice(self, false);
    terminal_put(self->notice.text, stdout);
    (void)putchar('\n');
    (void)fflush(stdout);
}

void notice_error(viewer *self, const failure *why) {
    self->notice = *why;
    start_notice(self, true);
    terminal_report(why->text);
}
