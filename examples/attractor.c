// A moving trigger sweeps spheres off a slippery floor. A contact job pulls those that overlap it
// toward its centre, and a surface job slows those that slide.
#include <stdio.h>
#include <stdlib.h>

#include "scree/scree.h"

enum layer { BALL = 1, FLOOR = 2, ATTRACTOR = 4 };
enum { BALL_COUNT = 2000, STEPS = 240 };

static void check(scree_result result) {
    if (result == SCREE_OK) return;
    (void)fprintf(stderr, "attractor: %s\n", scree_error_message());
    exit(EXIT_FAILURE);
}

// A damped spring toward the other body.
static void pull(void *context, const scree_span *span) {
    float dt = *(const float *)context;
    for (uint32_t c = 0; c < span->items.count; c++) {
        scree_vec3 *v = SCREE_AT(scree_vec3, span->fields[0], span->owners[c]);
        scree_vec3 at = *SCREE_AT(scree_vec3, span->fields[1], span->owners[c]);
        scree_vec3 centre = *SCREE_AT(scree_vec3, span->fields[2], c);
        v->x += (20 * (centre.x - at.x) - 3 * v->x) * dt;
        v->y += (20 * (centre.y - at.y) - 3 * v->y) * dt;
        v->z += (20 * (centre.z - at.z) - 3 * v->z) * dt;
    }
}

static void damp_sliding(void *context, const scree_span *span) {
    float loss = 2 * *(const float *)context;
    for (uint32_t i = 0; i < span->count; i++) {
        scree_vec3 *v = SCREE_AT(scree_vec3, span->fields[0], i);
        scree_vec3 n = SCREE_AT(scree_contact, span->items, i)->normal;
        float along = v->x * n.x + v->y * n.y + v->z * n.z;
        v->x -= (v->x - n.x * along) * loss;
        v->y -= (v->y - n.y * along) * loss;
        v->z -= (v->z - n.z * along) * loss;
    }
}

static scree_result attract(void *context, scree_world *world, const scree_tick *tick) {
    (void)context;
    float dt = tick->seconds;
    const scree_job_field fields[] = {{SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE},
                                      {SCREE_FIELD_POSITION, SCREE_ACCESS_READ},
                                      {SCREE_FIELD_POSITION, SCREE_ACCESS_OTHER}};
    scree_result result = scree_job_run_contacts(world, BALL, ATTRACTOR, fields, 3, pull, &dt);
    if (result != SCREE_OK) return result;
    return scree_job_run_surface_contacts(world, BALL, fields, 1, damp_sliding, &dt);
}

static scree_id build_level(scree_world *world) {
    scree_collider_def def;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID);
    def.layer = FLOOR;
    def.friction = 0;
    check(scree_collider_spawn(world, &def, NULL));

    scree_sphere_def ball;
    scree_sphere_def_init(&ball, sizeof ball);
    ball.radius = 0.15f;
    check(scree_spheres_fill(world, &ball, &(scree_bounds){{-12, 0, -12}, {12, 1, 12}}, 1,
                             BALL_COUNT, NULL));

    scree_id attractor = 0;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_SPHERE,
                            SCREE_ROLE_KINEMATIC | SCREE_ROLE_TRIGGER);
    def.layer = ATTRACTOR;
    def.mask = BALL;
    def.radius = 4;
    def.position = (scree_vec3){-6, 2.5f, 0};
    def.velocity.x = 3;
    check(scree_collider_spawn(world, &def, &attractor));
    return attractor;
}

int main(void) {
    scree_world *world = NULL;
    check(scree_world_create(NULL, &world));
    scree_id attractor = build_level(world);
    scree_system_def system;
    scree_system_def_init(&system, sizeof system);
    system.name = "attract";
    system.phase = SCREE_PHASE_AFTER_STEP;
    system.update = attract;
    check(scree_system_add(world, &system));

    uint32_t first = 0;
    uint32_t held = 0;
    for (int step = 0; step < STEPS; step++) {
        check(scree_world_step(world));
        check(scree_body_get_contacts(world, attractor, NULL, 0, 0, &held));
        if (step == 0) first = held;
    }
    printf("the attractor began with %u spheres and now holds %u\n", first, held);
    scree_world_destroy(world);
    return held > 2 * first ? EXIT_SUCCESS : EXIT_FAILURE;
}
