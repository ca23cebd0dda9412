// The scree program.
#include "tools/cli/picture.h"
#include "tools/cli/run.h"

#include <stdio.h>

enum { EXIT_FAULT = 1, EXIT_BAD_INPUT = 2 };

static void print_note(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "scree: note: %s\n", message);
}

static bool carry_out(const options *o, const report *to) {
    switch (o->command) {
    case COMMAND_RUN:
        return run_scene(o, to);
    case COMMAND_VIEW:
        return picture_view(o, to);
    case COMMAND_SCENES:
        for (uint32_t i = 0; scene_builtin_name(i); i++)
            printf("%-11s %s\n", scene_builtin_name(i), scene_builtin_summary(i));
        break;
    case COMMAND_HELP:
        fputs(options_help, stdout);
        break;
    case COMMAND_VERSION:
        printf("scree %s\n", scree_version_string());
        break;
    }
    return flush_standard_output(to);
}

int main(int argc, char **argv) {
    scene_error error = {0};
    scene_options loading = {.note = print_note};
    report to = {&error, &loading};
    options parsed;
    if (options_parse(argc, argv, &parsed, &to)) {
        loading.threads = parsed.threads;
        loading.simd = parsed.simd;
        if (carry_out(&parsed, &to)) return 0;
    }
    fprintf(stderr, "scree: %s\n", error.message);
    return error.bad_input ? EXIT_BAD_INPUT : EXIT_FAULT;
}
