// Continuing a scene from a snapshot.
#include "scene/fields.h"
#include "scene/report.h"
#include "scene/state.h"
#include "scree/bodies.h"
#include "scree/snapshot.h"

#include <stdlib.h>

// Counts the living spheres, or colliders, that no entry of their kind made.
static size_t count_strangers(const scene *s, bool spheres) {
    uint32_t count = 0;
    scree_id *ids = fields_read_all(s->world, spheres ? SCREE_KIND_SPHERE : SCREE_KIND_COLLIDERS,
                                    SCREE_FIELD_ID, sizeof *ids, &count);
    size_t strangers = 0;
    for (uint32_t i = 0; ids && i < count; i++) {
        const scene_group *group = scene_find_group(s, ids[i], 0, NULL);
        strangers += !group || group->spheres != spheres;
    }
    free(ids);
    return strangers;
}

bool scene_resume(scene *s, const char *path, scene_error *error) {
    report to = {error, &s->options};
    scree_result result = scree_snapshot_load_file(s->world, path);
    // These two mean a sound snapshot that does not suit this world.
    if (result == SCREE_ERROR_UNSUPPORTED || result == SCREE_ERROR_CAPACITY)
        return report_input(&to, "%s. Resume it with the scene that saved it",
                            scree_error_message());
    if (result != SCREE_OK) return report_library(&to, result);
    size_t strangers = count_strangers(s, true) + count_strangers(s, false);
    if (strangers)
        report_note(&to, "%s: %zu of its bodies are not this scene's; did another scene save it?",
                    path, strangers);
    return true;
}
