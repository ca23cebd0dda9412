// Drops a thousand balls into a box, and reports how high they lie five seconds later.
#include <stdio.h>

#include "scree/scree.h"

enum { BALLS = 1000, FRAMES = 300 };

static scree_result build_scene(scree_world *world) {
    scree_collider_def box;
    scree_collider_def_init(&box, sizeof box, SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER);
    box.position = (scree_vec3){0, 15, 0};
    box.half_extents = (scree_vec3){8, 15, 8};
    scree_result result = scree_collider_spawn(world, &box, NULL);
    if (result != SCREE_OK) return result;

    scree_sphere_def ball;
    scree_sphere_def_init(&ball, sizeof ball);
    ball.restitution = 0.3f;
    scree_bounds region = {{-8, 10, -8}, {8, 30, 8}};
    return scree_spheres_fill(world, &ball, &region, 1, BALLS, NULL);
}

static scree_result report(const scree_world *world) {
    float instances[BALLS][4]; // x, y, z and radius, as a renderer would take them
    uint32_t count;
    scree_bounds bounds;
    scree_result result =
        scree_export_instances(world, NULL, instances, sizeof instances[0], BALLS, &count, &bounds);
    if (result == SCREE_OK)
        printf("%u balls lie in a pile %.1f m high\n", count, (double)bounds.max.y);
    return result;
}

int main(void) {
    scree_world *world = NULL;
    scree_result result = scree_world_create(NULL, &world);
    if (result == SCREE_OK) result = build_scene(world);
    for (int frame = 0; frame < FRAMES && result == SCREE_OK; frame++)
        result = scree_world_update(world, 1.0f / 60, NULL);
    if (result == SCREE_OK) result = report(world);

    if (result != SCREE_OK) fprintf(stderr, "hello: %s\n", scree_error_message());
    scree_world_destroy(world);
    return result == SCREE_OK ? 0 : 1;
}
