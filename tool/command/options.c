// One table of commands and one of options drive both the parser and --help.

#include "options.h"

#include "support/count.h"

#include <stdlib.h>
#include <string.h>

#define PREFAB_STAGE "prefabs" ///< the built-in scene that --prefab uses when there is no input

enum {
    RENDER = 1 << COMMAND_RENDER,
    MESH = 1 << COMMAND_MESH,
    INFO = 1 << COMMAND_INFO,
    VIEW = 1 << COMMAND_VIEW,
    WITH_INPUT = RENDER | MESH | INFO | VIEW
};

static const struct {
    const char *name, *synopsis, *help;
} commands[] = {
    [COMMAND_RENDER] = {"render", "INPUT -o OUT",
                        "a still (.png, .pfm), frames (%04d.png), .webp, .gif or .mp4"},
    [COMMAND_MESH] = {"mesh", "INPUT -o OUT",
                      "the geometry: .json, .obj, .glb, or - to print JSON"},
    [COMMAND_INFO] = {"info", "INPUT [--json]", "check a file; say what was read and assumed"},
    [COMMAND_VIEW] = {"view", "[INPUT]", "a live window; with no input, the gallery"},
    [COMMAND_LIST] = {"list", "", "built-in scenes, prefabs and presets"},
};

// ---- Values. Each reader returns false if the text is not what its option takes.

static bool read_number(const char *text, double least, double most, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= least && *number <= most;
}

static bool read_output(options *parsed, const char *text) {
    parsed->output = text;
    return *text != '\0';
}

static bool read_time(options *parsed, const char *text) {
    return read_number(text, 0, SHOW_MAX_SECONDS, &parsed->time);
}

static bool read_from(options *parsed, const char *text) {
    return read_number(text, 0, SHOW_MAX_SECONDS, &parsed->from);
}

static bool read_to(options *parsed, const char *text) {
    return read_number(text, 0, SHOW_MAX_SECONDS, &parsed->to);
}

static bool read_fps(options *parsed, const char *text) {
    return read_number(text, 1e-6, 1e5, &parsed->show.fps);
}

static bool read_size(options *parsed, const char *text) {
    char *end;
    long width = strtol(text, &end, 10);
    if (*end != 'x' && *end != 'X')
        return false;
    long height = strtol(end + 1, &end, 10);
    if (*end != '\0' || !show_size_allowed(width, height))
        return false;
    parsed->show.width = (int)width;
    parsed->show.height = (int)height;
    return true;
}

static bool read_setting(options *parsed, const char *text) {
    parsed->show.settings[parsed->show.setting_count++] = text;
    return *text != '=' && strchr(text, '=') != NULL;
}

static bool read_prefab(options *parsed, const char *text) {
    parsed->show.prefab = text;
    return *text != '\0' && strlen(text) < 1024;
}

static bool read_gpu(options *parsed, const char *text) {
    parsed->gpu = true;
    return text == NULL;
}

static bool read_lod(options *parsed, const char *text) {
    double pixels;
    if (!read_number(text, 0, SHOW_MAX_SIDE, &pixels))
        return false;
    parsed->show.lod_pixels = (float)pixels;
    return true;
}

static bool read_vertex_budget(options *parsed, const char *text) {
    double count;
    if (!read_number(text, 0, UINT32_MAX, &count) || count != floor(count))
        return false;
    parsed->show.vertex_budget = (uint32_t)count;
    return true;
}

static bool read_json(options *parsed, const char *text) {
    parsed->json = true;
    return text == NULL;
}

static bool read_rate(options *parsed, const char *text) {
    return read_number(text, 1e-9, 1e12, &parsed->show.rate);
}

static bool read_columns(options *parsed, const char *text) {
    parsed->show.columns = text;
    return strchr(text, '=') != NULL;
}

static bool read_up(options *parsed, const char *text) {
    parsed->show.up = text;
    return strlen(text) == 1 && strchr("yzYZ", *text) != NULL;
}

static bool read_blade(options *parsed, const char *text) {
    parsed->show.blade = text;
    return strchr(text, ',') != NULL;
}

// ---- The options.

typedef struct option {
    const char *name;
    const char *value; ///< as --help spells it; NULL for a switch
    unsigned commands;
    bool (*read)(options *parsed, const char *text);
    const char *help;
    const char *takes; ///< ends the sentence "--name takes ..."
} option;

#define A_TIME "seconds from 0 to 1e9, such as 1.5"

static const option table[] = {
    {"--output", "OUT", RENDER | MESH, read_output, "the file to write; -o for short",
     "a file name"},
    {"--time", "T", RENDER | MESH | VIEW, read_time,
     "the moment of a still or a mesh, in seconds (the end)", A_TIME},
    {"--from", "T", RENDER, read_from, "the start of an animation (0)", A_TIME},
    {"--to", "T", RENDER, read_to, "the end of an animation (the input's end)", A_TIME},
    {"--fps", "N", WITH_INPUT, read_fps, "frames, and steps of the world, a second (60)",
     "a frame rate from 0.000001 to 100000, such as 30"},
    {"--size", "WxH", WITH_INPUT, read_size, "the picture's size (the scene's, or 1280x720)",
     "a size such as 1280x720, with " SHOW_SIZE_LIMITS},
    {"--set", "FIELD=VALUE", WITH_INPUT, read_setting,
     "override a field; rope.gravity=... for one kind; repeatable",
     "FIELD=VALUE, such as lifetime=2 or rope.gravity=0"},
    {"--prefab", "NAME", WITH_INPUT, read_prefab,
     "show one prefab of the input, or with no input a built-in one",
     "a prefab's name, such as missile"},
    {"--gpu", NULL, RENDER | VIEW, read_gpu, "expand trails and blades in the vertex shader",
     "no value"},
    {"--lod", "PIXELS", RENDER | MESH | VIEW, read_lod,
     "the error allowed on screen to save vertices (0: off)",
     "pixels from 0 to 16384, such as 0.5"},
    {"--vertex-budget", "N", RENDER | MESH | VIEW, read_vertex_budget,
     "drop effects to keep a frame within N vertices (0: off)",
     "a whole number from 0 to 4294967295, such as 20000"},
    {"--json", NULL, INFO, read_json, "print JSON", "no value"},
    {"--rate", "HZ", WITH_INPUT, read_rate,
     "recordings: the rate of frame numbers, or of rows with no time",
     "a rate above 0, such as 25"},
    {"--columns", "t=NAME,...", WITH_INPUT, read_columns,
     "recordings: the t, frame, id, x, y, z columns, by name or number",
     "roles and their columns, such as t=time,x=2,y=3"},
    {"--up", "y|z", WITH_INPUT, read_up, "recordings: the vertical axis (z)", "y or z"},
    {"--blade", "BASE,TIP", WITH_INPUT, read_blade, "recordings: two tracks drive one blade",
     "the names of two tracks, such as wrist,tip"},
};

void options_print_help(FILE *out) {
    (void)fputs("wakefx draws trails, ribbons and line effects.\n\nUsage:\n", out);
    for (int i = 0; i < COUNT(commands); i++)
        (void)fprintf(out, "  wakefx %-6s %-15s %s\n", commands[i].name, commands[i].synopsis,
                      commands[i].help);
    (void)fputs("  wakefx --help | --version\n\n"
                "INPUT is a scene (.json), a recording (any other file), or the name of a\n"
                "built-in scene.\n\nOptions:\n",
                out);
    for (int i = 0; i < COUNT(table); i++) {
        char spelling[32];
        (void)snprintf(spelling, sizeof spelling, "%-9s %s", table[i].name,
                       table[i].value ? table[i].value : "");
        (void)fprintf(out, "  %-22s %s\n", spelling, table[i].help);
    }
    (void)fputs("\nWAKEFX_KERNEL=scalar|sse2|avx2|avx512|neon chooses the kernel.\n"
                "Exit status: 0, 1 for bad input or a failure, 2 for bad usage.\n\n"
                "Try: wakefx render neon-orbits -o orbits.webp\n",
                out);
}

// ---- Parsing.

static bool unknown(const char *what, const char *word, const char *const *names, int count,
                    failure *why) {
    int nearest = wake_nearest_name(word, names, count);
    if (nearest < 0)
        return failure_usage(why, "unknown %s \"%s\"", what, word);
    return failure_usage(why, "unknown %s \"%s\"; did you mean %s?", what, word, names[nearest]);
}

static bool read_command(options *parsed, const char *word, failure *why) {
    const char *names[COUNT(commands)];
    for (int i = 0; i < COUNT(commands); i++) {
        names[i] = commands[i].name;
        if (strcmp(word, names[i]) == 0) {
            parsed->command = (command)i;
            return true;
        }
    }
    if (*word == '-')
        return failure_usage(why, "a command must come before %s: render, mesh, info, view or list",
                             word);
    return unknown("command", word, names, COUNT(commands), why);
}

static const option *find_option(const char *word, failure *why) {
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const char *wanted = strcmp(name, "-o") == 0 ? "--output" : name;
    const char *names[COUNT(table)];
    for (int i = 0; i < COUNT(table); i++) {
        names[i] = table[i].name;
        if (strcmp(wanted, names[i]) == 0)
            return &table[i];
    }
    unknown("option", name, names, COUNT(table), why);
    return NULL;
}

// Takes "--name value" or "--name=value", and moves `at` past a separate value.
static bool read_option(options *parsed, int count, char **arguments, int *at, failure *why) {
    const char *word = arguments[*at];
    const option *found = find_option(word, why);
    if (!found)
        return false;
    if (!(found->commands & 1U << parsed->command))
        return failure_usage(why, "%s is not an option of wakefx %s", word,
                             commands[parsed->command].name);
    const char *value = strchr(word, '=');
    if (value)
        value++;
    else if (found->value && *at + 1 < count)
        value = arguments[++*at];
    else if (found->value)
        return failure_usage(why, "%s needs a value: %s", word, found->takes);
    return found->read(parsed, value) ||
           failure_usage(why, "%s takes %s, not \"%s\"", found->name, found->takes, value);
}

static bool read_input(options *parsed, const char *word, failure *why) {
    if (parsed->command == COMMAND_LIST)
        return failure_usage(why, "wakefx list takes no input, but was given \"%s\"", word);
    if (parsed->input)
        return failure_usage(why, "only one input is read, but there are \"%s\" and \"%s\"",
                             parsed->input, word);
    parsed->input = word;
    return true;
}

static bool check_complete(const options *parsed, failure *why) {
    unsigned self = 1U << parsed->command;
    const char *name = commands[parsed->command].name;
    if (!parsed->input && (self & (RENDER | MESH | INFO)))
        return failure_usage(why, "wakefx %s needs a scene, a recording or a built-in scene's name",
                             name);
    if (!parsed->output && (self & (RENDER | MESH)))
        return failure_usage(why, "wakefx %s needs a file to write: add -o out.%s", name,
                             self == RENDER ? "png" : "json");
    if (parsed->from > parsed->to)
        return failure_usage(why, "--from %g is after --to %g", parsed->from, parsed->to);
    return true;
}

// Help and the version are given wherever they are asked for, whatever else is wrong.
static bool asks_about_program(options *parsed, int count, char **arguments) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        const char *word = arguments[i];
        bool help = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 ||
                    (i == 0 && strcmp(word, "help") == 0);
        if (help || strcmp(word, "--version") == 0) {
            parsed->command = help ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
    }
    return false;
}

bool options_parse(options *parsed, int count, char **arguments, failure *why) {
    *parsed = (options){.time = NAN, .from = NAN, .to = NAN, .show = {.fps = 60}};
    if (count < 1)
        return failure_usage(why, "no command given: render, mesh, info, view or list");
    if (asks_about_program(parsed, count, arguments))
        return true;
    if (!read_command(parsed, arguments[0], why))
        return false;
    parsed->show.settings = calloc((size_t)count, sizeof(const char *));
    if (!parsed->show.settings)
        return failure_set(why, "out of memory");

    bool options_ended = false;
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        bool is_option = !options_ended && word[0] == '-' && word[1] != '\0';
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (is_option ? !read_option(parsed, count, arguments, &i, why)
                           : !read_input(parsed, word, why))
            return false;
    }
    if (!parsed->input && parsed->show.prefab)
        parsed->input = PREFAB_STAGE;
    return check_complete(parsed, why);
}

void options_free(options *parsed) {
    free((void *)parsed->show.settings);
}
