// The reloadable half of hot_reload.c. WIND, an acceleration, differs between its two builds.
#include "scree/scree.h"

static void blow(void *context, const scree_span *span) {
    float dt = *(const float *)context;
    for (uint32_t i = 0; i < span->count; i++)
        SCREE_AT(scree_vec3, span->fields[0], i)->x += WIND * dt;
}

static scree_result update(void *context, scree_world *world, const scree_tick *tick) {
    (void)context;
    float dt = tick->seconds;
    const scree_job_field velocity = {SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE};
    return scree_job_run_spheres(world, UINT32_MAX, &velocity, 1, blow, &dt);
}

// Adding a system under a name in use replaces it.
__attribute__((visibility("default"))) scree_result game_install(scree_world *world);

scree_result game_install(scree_world *world) {
    scree_system_def wind;
    scree_system_def_init(&wind, sizeof wind);
    wind.name = "wind";
    wind.update = update;
    return scree_system_add(world, &wind);
}
