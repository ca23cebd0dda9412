#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char current_columns[512];
static char notes[8192];

label label_of(const char *format, ...) {
    label l;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(l.text, sizeof l.text, format, arguments);
    va_end(arguments);
    return l;
}

label label_count(double count) {
    label digits = label_of("%.0f", fmin(count, 1e30));
    label l = {{0}};
    char *out = l.text;
    for (const char *in = digits.text; *in; in++) {
        if (in != digits.text && strlen(in) % 3 == 0) *out++ = ',';
        *out++ = *in;
    }
    return l;
}

label label_number(double value) {
    if (value >= 99.95) return label_count(value);
    return label_of("%.*f", value >= 9.995 ? 1 : value >= 0.1 ? 2 : 3, value);
}

void report_table(const char *columns) {
    if (strcmp(columns, current_columns) == 0) return;
    snprintf(current_columns, sizeof current_columns, "%s", columns);
    printf("\n| %s |\n| --- |", columns);
    for (const char *c = columns; *c; c++) {
        if (*c == '|') printf(" --- |");
    }
    printf("\n");
}

void report_row(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("| ");
    vprintf(format, arguments);
    printf(" |\n");
    va_end(arguments);
    fflush(stdout);
}

void report_note(const char *format, ...) {
    char note[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    size_t used = strlen(notes);
    if (!strstr(notes, note)) snprintf(notes + used, sizeof notes - used, "- %s\n", note);
}

void report_finish(void) {
    if (notes[0]) printf("\n%s", notes);
}
