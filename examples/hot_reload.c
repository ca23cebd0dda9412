// Replaces the game's code while its world lives on. It loads each shared object that it is given
// in turn, and runs that one's systems for a second. The build makes two from hot_reload_game.c.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scree/scree.h"

typedef scree_result (*install_fn)(scree_world *world);

static void check(int succeeded, const char *(*explain)(void)) {
    if (succeeded) return;
    (void)fprintf(stderr, "hot_reload: %s\n", explain());
    exit(EXIT_FAILURE);
}

static const char *loader_message(void) { return dlerror(); }

// The old code is closed last: replacing a system calls its `destroy` hook.
static void *reload(scree_world *world, const char *path, void *old) {
    void *code = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    check(code != NULL, loader_message);
    void *symbol = dlsym(code, "game_install");
    check(symbol != NULL, loader_message);
    install_fn install = NULL;
    memcpy((void *)&install, (const void *)&symbol, sizeof install);
    check(install(world) == SCREE_OK, scree_error_message);
    if (old) dlclose(old);
    return code;
}

int main(int argc, char **argv) {
    const char *built[] = {EAST_WIND, WEST_WIND};
    scree_world *world = NULL;
    check(scree_world_create(NULL, &world) == SCREE_OK, scree_error_message);
    scree_sphere_def def;
    scree_sphere_def_init(&def, sizeof def);
    def.gravity_scale = 0;
    scree_id balloon = 0;
    check(scree_sphere_spawn(world, &def, &balloon) == SCREE_OK, scree_error_message);

    void *code = NULL;
    scree_vec3 at = {0};
    scree_vec3 velocity = {0};
    for (int i = 0; i < (argc > 1 ? argc - 1 : 2); i++) {
        code = reload(world, argc > 1 ? argv[i + 1] : built[i], code);
        for (int step = 0; step < 60; step++)
            check(scree_world_step(world) == SCREE_OK, scree_error_message);
        scree_body_get(world, balloon, SCREE_FIELD_POSITION, &at, sizeof at);
        scree_body_get(world, balloon, SCREE_FIELD_VELOCITY, &velocity, sizeof velocity);
        printf("version %d: the balloon is at x = %.2f, moving at %.2f m/s\n", i + 1, (double)at.x,
               (double)velocity.x);
    }
    scree_world_destroy(world);
    if (code) dlclose(code);
    // The second wind must have turned back the balloon that the first one carried off.
    return argc > 1 || (at.x > 0 && velocity.x < 0) ? EXIT_SUCCESS : EXIT_FAILURE;
}
