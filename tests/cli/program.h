// Running the scree program from a shell, as its users do.
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "tests/scene/scratch.h"

// What the last command printed.
extern char out[8192], err[8192];

// Runs a shell command in which $SCREE is the program, and returns its exit status.
int shell(const char *format, ...);

// Runs the program with these arguments, and fails the test unless it exits with `status`.
void scree(int status, const char *format, ...);

// Writes JSON, given with ' for ".
void write_scene(const char *path, const char *text);

// A member of the JSON summary in `out`, such as "/step_ms/max", as text.
const char *summary_text(const char *pointer);
double summary_number(const char *pointer);

void assert_file_is(const char *path, const char *text);

#endif
