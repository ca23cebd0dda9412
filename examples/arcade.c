// A game with physics of its own: it moves the balls and mirrors them off the walls itself, and
// asks scree only for contacts, damage and destruction. Each ball survives two bounces.
#include <stdio.h>
#include <stdlib.h>

#include "scree/scree.h"

enum layer { BALL = 1, WALL = 2 };
enum { BALL_COUNT = 500, MAX_STEPS = 600 };
#define TIMESTEP (1 / 60.0f)

static void check(scree_result result) {
    if (result == SCREE_OK) return;
    (void)fprintf(stderr, "arcade: %s\n", scree_error_message());
    exit(EXIT_FAILURE);
}

static void add_scaled(scree_vec3 *v, scree_vec3 by, float scale) {
    *v = (scree_vec3){v->x + by.x * scale, v->y + by.y * scale, v->z + by.z * scale};
}

static void launch(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->count; i++) {
        scree_vec3 *velocity = SCREE_AT(scree_vec3, span->fields[1], i);
        velocity->x = 8 + 4 * scree_span_random(span, i);
        velocity->y = 20 * scree_span_random(span, i) - 10;
    }
}

static void integrate(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->count; i++) {
        add_scaled(SCREE_AT(scree_vec3, span->fields[0], i),
                   *SCREE_AT(scree_vec3, span->fields[1], i), TIMESTEP);
    }
}

static void reflect(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t c = 0; c < span->items.count; c++) {
        const scree_contact *contact = SCREE_AT(scree_contact, span->items, c);
        scree_vec3 *v = SCREE_AT(scree_vec3, span->fields[1], span->owners[c]);
        scree_vec3 n = contact->normal;
        float speed = v->x * n.x + v->y * n.y + v->z * n.z;
        if (speed < 0) add_scaled(v, n, -2 * speed);
        add_scaled(SCREE_AT(scree_vec3, span->fields[0], span->owners[c]), n, contact->depth);
    }
}

static void build_level(scree_world *world) {
    scree_collider_def wall;
    scree_collider_def_init(&wall, sizeof wall, SCREE_SHAPE_BOX, SCREE_ROLE_SOLID);
    wall.half_extents = (scree_vec3){10, 10, 10};
    wall.layer = WALL;
    const scree_vec3 places[] = {{-20, 0, 0}, {20, 0, 0}, {0, -20, 0}, {0, 20, 0}};
    scree_field_values positions = {SCREE_FIELD_POSITION, sizeof *places, places};
    check(scree_colliders_spawn(world, &wall, &positions, 1, 4, NULL));

    scree_sphere_def ball;
    scree_sphere_def_init(&ball, sizeof ball);
    ball.radius = 0.25f;
    ball.layer = BALL;
    ball.mask = WALL;
    ball.health = 3;
    check(scree_spheres_fill(world, &ball, &(scree_bounds){{-9, -9, -1}, {9, 9, 1}}, 1, BALL_COUNT,
                             NULL));
}

int main(void) {
    scree_world *world = NULL;
    check(scree_world_create(NULL, &world));
    build_level(world);
    const scree_job_field fields[] = {{SCREE_FIELD_POSITION, SCREE_ACCESS_WRITE},
                                      {SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE}};
    check(scree_job_run_spheres(world, BALL, fields, 2, launch, NULL));

    uint32_t dead = 0;
    uint32_t steps = 0;
    for (; dead < BALL_COUNT && steps < MAX_STEPS; steps++) {
        check(scree_job_run_spheres(world, BALL, fields, 2, integrate, NULL));
        check(scree_world_detect(world));
        check(scree_job_run_contacts(world, BALL, WALL, fields, 2, reflect, NULL));
        check(scree_world_finish_step(world));
        uint32_t died = 0;
        check(scree_world_get_events(world, SCREE_EVENT_DESTROYED, 0, NULL, 0, 0, &died));
        dead += died;
    }
    printf("%u of %d balls wore out in %u steps\n", dead, BALL_COUNT, steps);
    scree_world_destroy(world);
    return dead == BALL_COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
