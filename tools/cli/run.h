// `scree run`.
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "tools/cli/options.h"

bool run_scene(const options *o, const report *to);

// Fails if standard output did not take all that was printed.
bool flush_standard_output(const report *to);

#endif
