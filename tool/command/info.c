// wakefx info: checks an input and says what is in it.

#include "commands.h"

bool command_info(const options *given, failure *why) {
    show *shown = show_open(given->input, &given->show, why);
    // Starting is what opens a scene's textures, and what checks --blade and --set on a recording.
    bool ok = shown && show_start(shown, NULL, why) && show_print(shown, given->json, stdout, why);
    show_close(shown);
    return ok;
}
