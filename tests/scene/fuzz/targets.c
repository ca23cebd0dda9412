#include "targets.h"

#include "scene/input/sphere_csv.h"
#include "scree/scree.h"

#include <stdlib.h>
#include <string.h>

static void require(bool promise) {
    if (!promise) abort();
}

static void check_note(void *context, const char *message) {
    (void)context;
    require(*message && !strchr(message, '\n'));
}

static const scene_options options = {.threads = 1, .note = check_note};

bool fuzz_scene(const char *bytes, size_t size) {
    scene_error error = {0};
    scene *s = scene_load_text(bytes, size, "fuzz.json", &options, &error);
    if (!s) {
        require(strncmp(error.message, "fuzz.json: ", 11) == 0);
        check_note(NULL, error.message + 11);
        return false;
    }
    // Every body's name leads back to it.
    const scene_group *group = NULL;
    char name[SCENE_NAME_SIZE];
    for (uint32_t g = 0; (group = scene_get_group(s, g)) != NULL; g++)
        for (uint32_t i = 0; i < group->count; i++)
            require(scene_find_body(s, scene_body_name(s, group->ids[i], 0, name)) ==
                    group->ids[i]);
    require(scene_get_camera(s).fov > 0);
    scene_destroy(s);
    return true;
}

// Whatever the reader takes, the library takes too: so no message is left without its line.
static void require_spawns(const scree_sphere_def *def, const sphere_table *table) {
    scree_world_def world_def;
    scree_world_def_init(&world_def, sizeof world_def);
    world_def.threads = 1;
    scree_world *world = NULL;
    require(scree_world_create(&world_def, &world) == SCREE_OK);
    require(scree_spheres_spawn(world, def, table->fields, table->field_count,
                                (uint32_t)table->rows.count, NULL) == SCREE_OK);
    scree_world_destroy(world);
}

bool fuzz_csv(const char *bytes, size_t size) {
    FILE *file = size ? fmemopen((void *)bytes, size, "rb") : NULL;
    if (!file) return false;
    scene_error error = {0};
    scree_sphere_def def;
    scree_sphere_def_init(&def, sizeof def);
    sphere_table table;
    bool taken = sphere_csv_read(file, "fuzz.csv", &def, &table, &(report){&error, &options});
    if (taken)
        require_spawns(&def, &table);
    else
        require(error.bad_input && error.message[0]);
    list_free(&table.rows);
    fclose(file);
    return taken;
}

#ifdef FUZZ_TARGET
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_TARGET((const char *)data, size);
    return 0;
}
#endif
