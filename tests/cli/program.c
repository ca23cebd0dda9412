#include "program.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

char out[8192], err[8192];

static void take_output(const char *path, char text[8192]) {
    char *whole = read_file(path, NULL);
    snprintf(text, sizeof out, "%s", whole);
    free(whole);
    remove(path);
}

int shell(const char *format, ...) {
    char command[1024], redirected[1100];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    snprintf(redirected, sizeof redirected, "(%s) >stdout.txt 2>stderr.txt", command);
    assert_int_equal(setenv("SCREE", SCREE_PROGRAM, 1), 0);
    int status = system(redirected);
    take_output("stdout.txt", out);
    take_output("stderr.txt", err);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void scree(int status, const char *format, ...) {
    char line[900];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    int actual = shell("\"$SCREE\" %s", line);
    if (actual != status) fail_msg("scree %s: exit %d, not %d: %s", line, actual, status, err);
}

void write_scene(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (const char *c = text; *c; c++) fputc(*c == '\'' ? '"' : *c, file);
    fclose(file);
}

const char *summary_text(const char *pointer) {
    static char text[256];
    json_tokener *strict = json_tokener_new();
    json_tokener_set_flags(strict, JSON_TOKENER_STRICT);
    json_object *root = json_tokener_parse_ex(strict, out, (int)strlen(out) + 1), *member = NULL;
    if (!root || json_pointer_get(root, pointer, &member) != 0)
        fail_msg("no %s in: %s", pointer, out);
    snprintf(text, sizeof text, "%s", json_object_get_string(member));
    json_object_put(root);
    json_tokener_free(strict);
    return text;
}

double summary_number(const char *pointer) { return strtod(summary_text(pointer), NULL); }

void assert_file_is(const char *path, const char *text) {
    char *actual = read_file(path, NULL);
    assert_string_equal(actual, text);
    free(actual);
}
