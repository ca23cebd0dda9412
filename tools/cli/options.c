// getopt_long is not used: it takes any prefix of an option, so adding one could break a script.
#include "tools/cli/options.h"

#include "scree/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 1000000000, MOST_THREADS = 1024, LARGEST_PICTURE = 8192 };

const char options_help[] =
    "usage: scree run SCENE [options]   step a scene without a window, and report\n"
    "       scree view SCENE            watch it in a window; takes --threads and --simd\n"
    "       scree scenes                list the built-in scenes\n"
    "       scree --help | --version\n"
    "\n"
    "SCENE is a scene file, or the name of a built-in scene.\n"
    "\n"
    "options of run:\n"
    "  --steps N        timed fixed steps (default 600; 0 only loads and writes)\n"
    "  --warmup N       steps before those, not timed (default 0)\n"
    "  --threads N      default: all cores\n"
    "  --simd NAME      scalar, sse2, avx2 or neon; default: the best one present\n"
    "  --json           print the summary as one JSON object\n"
    "  --state FILE     CSV of the bodies after the last step\n"
    "  --contacts FILE  CSV of the last step's contacts\n"
    "  --events FILE    CSV of every step's events\n"
    "  --png FILE       a picture of the last step; needs no display\n"
    "  --png-size WxH   its size in pixels\n"
    "  --save FILE      a snapshot after the last step\n"
    "  --resume FILE    start from this snapshot; SCENE still gives the names\n"
    "\n"
    "Exit status: 0 for success, 2 for a wrong call or bad input, 1 for any other failure.\n";

// The outputs come first, in the order of output_kind.
static const char option_names[] = "--state|--contacts|--events|--save|--png|--png-size|--resume|"
                                   "--steps|--warmup|--threads|--simd|--json";
enum { PNG_SIZE = OUTPUT_COUNT, RESUME, STEPS, WARMUP, THREADS, SIMD, JSON };

// Returns the end of the digits, or NULL if they are not a number in range.
static const char *scan_count(const char *text, uint32_t min, uint32_t max, uint32_t *value) {
    size_t digits = strspn(text, "0123456789");
    unsigned long long number = strtoull(text, NULL, 10);
    if (digits == 0 || number < min || number > max) return NULL;
    *value = (uint32_t)number;
    return text + digits;
}

static bool read_count(const char *name, const char *text, uint32_t min, uint32_t max,
                       uint32_t *value, const report *to) {
    const char *end = scan_count(text, min, max, value);
    return (end && !*end) ||
           report_input(to, "%s: expected a whole number from %u to %u, found \"%s\"", name, min,
                        max, text);
}

static bool read_picture_size(const char *text, options *o, const report *to) {
    const char *end = scan_count(text, 16, LARGEST_PICTURE, &o->png_width);
    end = end && *end == 'x' ? scan_count(end + 1, 16, LARGEST_PICTURE, &o->png_height) : NULL;
    return (end && !*end) ||
           report_input(to,
                        "--png-size: expected a size such as 1280x720, each side from 16 to %d, "
                        "found \"%s\"",
                        LARGEST_PICTURE, text);
}

// Whether the processor has it shows only in trying, which is cheap with an empty world.
static bool read_simd(const char *text, uint32_t *simd, const report *to) {
    for (*simd = SCREE_SIMD_SCALAR; scree_simd_name(*simd); ++*simd)
        if (strcmp(text, scree_simd_name(*simd)) == 0) break;
    if (!scree_simd_name(*simd))
        return report_input(to, "--simd: expected scalar, sse2, avx2 or neon, found \"%s\"", text);
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.simd = *simd;
    def.threads = 1;
    scree_world *world = NULL;
    scree_result result = scree_world_create(&def, &world);
    scree_world_destroy(world);
    return result != SCREE_ERROR_UNSUPPORTED ||
           report_input(to, "--simd: this processor or build has no %s", text);
}

static bool read_value(int option, const char *name, const char *value, options *o,
                       const report *to) {
    switch (option) {
    case PNG_SIZE:
        return read_picture_size(value, o, to);
    case STEPS:
        return read_count(name, value, 0, MOST_STEPS, &o->steps, to);
    case WARMUP:
        return read_count(name, value, 0, MOST_STEPS, &o->warmup, to);
    case THREADS:
        return read_count(name, value, 1, MOST_THREADS, &o->threads, to);
    case SIMD:
        return read_simd(value, &o->simd, to);
    case RESUME:
        o->resume = value;
        return true;
    default:
        o->outputs[option] = value;
        return true;
    }
}

static bool report_unknown(const char *what, const char *word, const char *known,
                           const report *to) {
    suggestion nearest = {.word = word};
    suggestion_offer_all(&nearest, known);
    return report_input(to, "unknown %s \"%s\"; did you mean %s? See scree --help", what, word,
                        nearest.best);
}

// Reads "--name value" or "--name=value" at `*next`, and moves past it.
static bool read_option(char ***next, options *o, const report *to) {
    const char *argument = *(*next)++, *equals = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    int option = words_find(option_names, name);
    if (option < 0) return report_unknown("option", name, option_names, to);
    if (o->command == COMMAND_VIEW && option != THREADS && option != SIMD)
        return report_input(to, "%s is an option of run; view takes --threads and --simd", name);
    if (option == JSON) {
        o->json = true;
        return !equals || report_input(to, "--json takes no value");
    }
    const char *value = equals ? equals + 1 : **next;
    if (!value || !*value || (!equals && strncmp(value, "--", 2) == 0))
        return report_input(to, "%s needs a value", name);
    if (!equals) ++*next;
    return read_value(option, name, value, o, to);
}

static bool read_arguments(char **next, options *o, const report *to) {
    bool options_ended = false;
    while (*next) {
        if (!options_ended && strcmp(*next, "--") == 0) {
            options_ended = true;
            next++;
        } else if (!options_ended && **next == '-') {
            if (!read_option(&next, o, to)) return false;
        } else if (o->scene) {
            return report_input(to, "expected one scene, found \"%s\" and \"%s\"", o->scene, *next);
        } else {
            o->scene = *next++;
        }
    }
    return (o->scene && *o->scene) ||
           report_input(to, "the scene is missing: give a file, or a name from `scree scenes`");
}

bool options_parse(int count, char **arguments, options *parsed, const report *to) {
    static const char commands[] = "run|view|scenes|help|--version";
    *parsed = (options){.command = COMMAND_HELP, .steps = 600};
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (words_find("--help|-h", arguments[i]) >= 0) return true;
    if (count < 2)
        return report_input(to, "the command is missing: run, view or scenes. See scree --help");
    int index = words_find(commands, arguments[1]);
    if (index < 0) return report_unknown("command", arguments[1], commands, to);
    parsed->command = (command)index;
    if (index == COMMAND_RUN || index == COMMAND_VIEW)
        return read_arguments(arguments + 2, parsed, to);
    return count == 2 || index == COMMAND_HELP ||
           report_input(to, "%s takes no arguments, found \"%s\"", arguments[1], arguments[2]);
}
