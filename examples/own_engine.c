// The door that Jolt uses is open to any engine. Here a tiny integrator moves one dynamic collider:
// a tray on a spring, which weighs the spheres that are poured on it.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scree/scree.h"

enum { BALLS = 40 };

static const float tray_mass = 5, ball_mass = 0.25f, stiffness = 400, damping = 60;

typedef struct tray {
    scree_id id;
    float height, speed;
} tray;

static void must(scree_result result) {
    if (result == SCREE_OK) return;
    fprintf(stderr, "own_engine: %s\n", scree_error_message());
    exit(1);
}

static float spring_change(const tray *t, float seconds) {
    return -(stiffness * t->height + damping * t->speed) / tray_mass * seconds;
}

static scree_result step_tray(void *context, scree_world *world, const scree_tick *tick) {
    tray *t = context;
    scree_dynamic_load load = {0};
    uint32_t count = 0;
    scree_result result = scree_dynamics_take_loads(world, &load, sizeof load, 1, &count);
    if (result != SCREE_OK) return result;

    t->speed += spring_change(t, tick->seconds) + load.impulse.y / tray_mass;
    t->height += t->speed * tick->seconds + load.shift.y;

    // The expected change tells the spheres what holds the tray up.
    scree_dynamic_state state = {
        .body = t->id,
        .position = {0, t->height, 0},
        .rotation = {0, 0, 0, 1},
        .velocity = {0, t->speed, 0},
        .expected_velocity_change = {0, spring_change(t, tick->seconds), 0}};
    return scree_dynamics_set_states(world, &state, sizeof state, 1);
}

static void build_scene(scree_world *world, tray *t) {
    scree_collider_def def;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER);
    def.half_extents = (scree_vec3){1, 9, 1};
    def.friction = 0;
    must(scree_collider_spawn(world, &def, NULL));

    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_BOX, SCREE_ROLE_DYNAMIC);
    def.half_extents = (scree_vec3){1, 0.2f, 1};
    def.mass = tray_mass;
    def.lock_rotation = 1;
    must(scree_collider_spawn(world, &def, &t->id));

    scree_sphere_def ball;
    scree_sphere_def_init(&ball, sizeof ball);
    ball.radius = 0.2f;
    ball.mass = ball_mass;
    must(scree_spheres_fill(world, &ball, &(scree_bounds){{-1, 0.5f, -1}, {1, 3, 1}}, 1, BALLS,
                            NULL));
}

int main(void) {
    scree_world *world = NULL;
    tray t = {0};
    must(scree_world_create(NULL, &world));
    build_scene(world, &t);

    scree_system_def engine;
    scree_system_def_init(&engine, sizeof engine);
    engine.name = "tray";
    engine.phase = SCREE_PHASE_SYNC;
    engine.context = &t;
    engine.update = step_tray;
    must(scree_system_add(world, &engine));
    for (int step = 0; step < 400; step++) must(scree_world_step(world));

    float weighed = -stiffness * t.height / 9.81f;
    printf("the tray weighs %.2f kg of the %.2f poured on it\n", (double)weighed,
           (double)(BALLS * ball_mass));
    scree_world_destroy(world);
    return fabsf(weighed - BALLS * ball_mass) < 0.2f ? 0 : 1;
}
