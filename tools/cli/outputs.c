#include "tools/cli/outputs.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct output {
    const char *path; // As the user gave it.
    FILE *file;
    char target[PATH_MAX]; // With links resolved; empty for a device or pipe, written directly.
    char temporary[PATH_MAX];
    volatile sig_atomic_t has_temporary;
} output;

// Global, for the signal handler.
static output outputs[OUTPUT_COUNT];

static void remove_temporaries(void) {
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (outputs[i].has_temporary) unlink(outputs[i].temporary);
        outputs[i].has_temporary = 0;
    }
}

static void on_signal(int number) {
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before, action = {.sa_handler = on_signal};
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // A file size limit then fails the write, like a full disk.
}

// A path that cannot be used is a wrong call; a disk that gives out is not.
static bool cannot_write(const output *out, int cause, const report *to) {
    report_input(to, "%s: cannot write it: %s", out->path, strerror(cause));
    to->error->bad_input = cause == ENOENT || cause == ENOTDIR || cause == EISDIR ||
                           cause == EACCES || cause == ENAMETOOLONG || cause == ELOOP;
    return false;
}

static bool join(char path[PATH_MAX], const char *folder, int folder_length, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%.*s/%s", folder_length, folder, name) < PATH_MAX;
}

static bool resolve_target(output *out) {
    if (realpath(out->path, out->target)) return true;
    if (errno != ENOENT) return false;
    const char *slash = strrchr(out->path, '/');
    char folder[PATH_MAX] = ".", resolved[PATH_MAX];
    return (!slash || join(folder, out->path, (int)(slash - out->path), "")) &&
           realpath(folder, resolved) &&
           join(out->target, resolved, PATH_MAX, slash ? slash + 1 : out->path);
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(output *out, mode_t mode) {
    int folder_length = (int)(strrchr(out->target, '/') - out->target);
    if (!join(out->temporary, out->target, folder_length, ".scree-XXXXXX")) return NULL;
    int descriptor = mkstemp(out->temporary);
    if (descriptor < 0) return NULL;
    out->has_temporary = 1;
    fchmod(descriptor, mode); // Some file systems have no modes, which is no reason to fail.
    return fdopen(descriptor, "wb");
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool open_output(output *out, const options *o, const report *to) {
    struct stat file, other;
    bool exists = stat(out->path, &file) == 0;
    if (exists && S_ISREG(file.st_mode) && stat(o->scene, &other) == 0 && same_file(&file, &other))
        return report_input(to, "%s: this output would replace the scene file", out->path);
    if (exists && fstat(STDOUT_FILENO, &other) == 0 && same_file(&file, &other))
        out->file = fdopen(dup(STDOUT_FILENO), "wb"); // Such as /dev/stdout, even if redirected.
    else if (exists && !S_ISREG(file.st_mode))
        out->file = fopen(out->path, "wb");
    else if ((!exists || access(out->path, W_OK) == 0) && resolve_target(out))
        out->file = open_temporary(out, exists ? file.st_mode & 0777 : new_file_mode());
    if (!out->file) return cannot_write(out, errno, to);
    for (const output *earlier = outputs; earlier < out; earlier++)
        if (out->target[0] && strcmp(earlier->target, out->target) == 0)
            return report_input(to, "%s: two outputs have this same file", out->path);
    return true;
}

bool outputs_open(const options *o, FILE *files[OUTPUT_COUNT], const report *to) {
    catch_signals();
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        outputs[i].path = o->outputs[i];
        if (outputs[i].path && !open_output(&outputs[i], o, to)) return false;
        files[i] = outputs[i].file;
    }
    return true;
}

bool outputs_check(const report *to) {
    for (output *out = outputs; out < outputs + OUTPUT_COUNT; out++)
        if (out->file && ferror(out->file)) return cannot_write(out, errno ? errno : EIO, to);
    return true;
}

bool outputs_finish(const report *to) {
    if (!outputs_check(to)) return false;
    for (output *out = outputs; out < outputs + OUTPUT_COUNT; out++) {
        if (!out->file) continue;
        if (fflush(out->file) != 0 || (out->has_temporary && fsync(fileno(out->file)) != 0))
            return cannot_write(out, errno, to);
        FILE *file = out->file;
        out->file = NULL;
        if (fclose(file) != 0) return cannot_write(out, errno, to);
    }
    return true;
}

bool outputs_publish(const report *to) {
    for (output *out = outputs; out < outputs + OUTPUT_COUNT; out++) {
        if (out->has_temporary && rename(out->temporary, out->target) != 0)
            return cannot_write(out, errno, to);
        out->has_temporary = 0;
    }
    return true;
}

void outputs_discard(void) {
    for (output *out = outputs; out < outputs + OUTPUT_COUNT; out++) {
        if (out->file) fclose(out->file);
        out->file = NULL;
    }
    remove_temporaries();
}
