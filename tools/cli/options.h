// The command line, parsed.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "scene/report.h"

typedef enum command {
    COMMAND_RUN,
    COMMAND_VIEW,
    COMMAND_SCENES,
    COMMAND_HELP,
    COMMAND_VERSION
} command;

typedef enum output_kind {
    OUTPUT_STATE,
    OUTPUT_CONTACTS,
    OUTPUT_EVENTS,
    OUTPUT_SAVE,
    OUTPUT_PNG,
    OUTPUT_COUNT
} output_kind;

typedef struct options {
    command command;
    const char *scene;
    uint32_t steps, warmup;
    uint32_t threads, simd; // 0 if not given.
    bool json;
    const char *outputs[OUTPUT_COUNT]; // NULL if not asked for.
    const char *resume;
    uint32_t png_width, png_height; // 0 if not given.
} options;

extern const char options_help[];

bool options_parse(int count, char **arguments, options *parsed, const report *to);

#endif
