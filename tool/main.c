// The wakefx command: picks the kernel, runs a command, and turns its failure into an exit status.

#include "command/commands.h"
#include "output/output.h"
#include "support/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static bool choose_kernel(wake_kernel *chosen, failure *why) {
    const char *wanted = getenv("WAKEFX_KERNEL");
    if (!wanted || !*wanted)
        return true;
    char available[128] = "";
    bool known = false;
    for (wake_kernel kernel = WAKE_KERNEL_BEST; wake_kernel_name(kernel); kernel++) {
        bool named = strcmp(wanted, wake_kernel_name(kernel)) == 0;
        known |= named;
        if (!wake_kernel_available(kernel))
            continue;
        if (named) {
            *chosen = kernel;
            return true;
        }
        size_t length = strlen(available);
        (void)snprintf(available + length, sizeof available - length, "%s%s", length ? ", " : "",
                       wake_kernel_name(kernel));
    }
    if (known)
        return failure_set(why, "WAKEFX_KERNEL=%s: this processor lacks it; use one of %s", wanted,
                           available);
    return failure_usage(why, "WAKEFX_KERNEL=%s: no such kernel; use one of %s", wanted, available);
}

static bool print_version(wake_kernel kernel, failure *why) {
    wake_world_def def = wake_world_defaults();
    def.kernel = kernel;
    wake_world *world = wake_world_create(WAKE_2D, &def);
    if (!world)
        return failure_set(why, "out of memory");
    printf("wakefx %s (kernel: %s)\n", wake_version(), wake_kernel_name(wake_world_kernel(world)));
    wake_world_destroy(world);
    return true;
}

static bool run(options *given, failure *why) {
    if (given->command != COMMAND_HELP && !choose_kernel(&given->show.kernel, why))
        return false;
    switch (given->command) {
    case COMMAND_RENDER: return command_render(given, why);
    case COMMAND_MESH: return command_mesh(given, why);
    case COMMAND_INFO: return command_info(given, why);
    case COMMAND_VIEW: return command_view(given, why);
    case COMMAND_LIST: return command_list(why);
    case COMMAND_VERSION: return print_version(given->show.kernel, why);
    case COMMAND_HELP: options_print_help(stdout); break;
    }
    return true;
}

int main(int argc, char **argv) {
    output_catch_signals();
    options given;
    failure why = {0};
    bool ok = options_parse(&given, argc - 1, argv + 1, &why) && run(&given, &why) &&
              output_flush_stdout(&why);
    options_free(&given);
    if (ok)
        return EXIT_SUCCESS;
    terminal_report(why.text);
    if (why.usage)
        (void)fputs("Run wakefx --help for the commands and options.\n", stderr);
    return why.usage ? EXIT_USAGE : EXIT_FAILURE;
}
