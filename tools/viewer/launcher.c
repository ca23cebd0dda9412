// Loads the viewer's module when it is first needed, so that the program starts on a machine that
// has neither SDL nor OpenGL.
#define _POSIX_C_SOURCE 200809L

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "viewer/viewer.h"

static bool refuse(scene_error *error, const char *cause) {
    error->bad_input = false;
    (void)snprintf(error->message, sizeof error->message, "cannot load the viewer: %s", cause);
    return false;
}

static void *open_module(const char *program_folder, const char *relative_path) {
    char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", program_folder, relative_path);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

// The module stays loaded: graphics drivers leave threads and exit handlers behind.
static bool find_function(const char *name, void *function, scene_error *error) {
    char folder[PATH_MAX] = {0};
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) < 0) {
        return refuse(error, strerror(errno));
    }
    char *slash = strrchr(folder, '/');
    if (slash) *slash = '\0';
    void *module = open_module(folder, VIEWER_MODULE_PATH);
    void *found = module ? dlsym(module, name) : NULL;
    if (!found) return refuse(error, dlerror());
    memcpy(function, &found, sizeof found);
    return true;
}

bool viewer_run(const char *scene_name, const scene_options *options, scene_error *error) {
    bool (*run)(const char *, const scene_options *, scene_error *) = NULL;
    return find_function("viewer_run", &run, error) && run(scene_name, options, error);
}

bool viewer_write_png(scene *s, uint32_t width, uint32_t height, FILE *out, scene_error *error) {
    bool (*write_png)(scene *, uint32_t, uint32_t, FILE *, scene_error *) = NULL;
    return find_function("viewer_write_png", &write_png, error) &&
           write_png(s, width, height, out, error);
}
