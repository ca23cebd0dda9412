// The CSV files that a run writes. A failed write shows in the file's error flag.
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "scene/report.h"

#include <stdio.h>

bool tables_write_state(FILE *out, const scene *s, const report *to);
bool tables_write_contacts(FILE *out, const scene *s, const report *to);

void tables_start_events(FILE *out);
// Appends the last step's.
bool tables_write_events(FILE *out, const scene *s, const report *to);

#endif
