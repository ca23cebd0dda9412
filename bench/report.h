// The Markdown on standard output. Rows appear as they are measured; notes wait for the end.
#ifndef SCREE_BENCH_REPORT_H
#define SCREE_BENCH_REPORT_H

#include "support.h"

typedef struct label {
    char text[240];
} label;

label label_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

// With commas between the thousands.
label label_count(double count);

// With three significant digits, or more before the point.
label label_number(double value);

// Starts a table, unless it is the one being printed. `columns` is "a | b | c".
void report_table(const char *columns);
void report_row(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Keeps a line for below the tables, once however often it is given.
void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_finish(void);

#endif
