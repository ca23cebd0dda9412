// Output files that appear whole or not at all: each is written under a temporary name, and takes
// its own only when all of them are complete. A signal that ends the program removes the leftovers.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "tools/cli/options.h"

#include <stdio.h>

// Opens all that were asked for, so that a bad path shows before the run. Any other gets NULL.
bool outputs_open(const options *o, FILE *files[OUTPUT_COUNT], const report *to);

// Fails if a write to any of them has.
bool outputs_check(const report *to);

// Writes them out to the disk, still under their temporary names.
bool outputs_finish(const report *to);

bool outputs_publish(const report *to);

// Closes and removes whatever is not published.
void outputs_discard(void);

#endif
