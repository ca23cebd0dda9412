// Jolt stacks a wall of bricks, and five thousand of scree's spheres knock it down.
#include <stdio.h>
#include <stdlib.h>

#include "scree/rigid.h"
#include "scree/scree.h"

enum { COURSES = 10, COURSE_BRICKS = 10, BRICKS = COURSES * COURSE_BRICKS, PEBBLES = 5000 };

static void must(scree_result result) {
    if (result == SCREE_OK) return;
    fprintf(stderr, "bricks: %s\n", scree_error_message());
    exit(1);
}

static void build_wall(scree_world *world, scree_id *bricks) {
    scree_collider_def def;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID);
    must(scree_collider_spawn(world, &def, NULL));

    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_BOX, SCREE_ROLE_DYNAMIC);
    def.half_extents = (scree_vec3){0.5f, 0.25f, 0.25f};
    def.mass = 10;
    for (int course = 0; course < COURSES; course++) {
        for (int i = 0; i < COURSE_BRICKS; i++) {
            def.position.x = 1.02f * (float)i + (course % 2 ? -4.5f : -4.75f);
            def.position.y = 0.25f + 0.5f * (float)course;
            must(scree_collider_spawn(world, &def, bricks++));
        }
    }
}

static void throw_pebbles(scree_world *world) {
    scree_sphere_def def;
    scree_sphere_def_init(&def, sizeof def);
    def.radius = 0.08f;
    def.mass = 0.03f;
    def.velocity = (scree_vec3){0, 2, 15};
    scree_bounds cloud = {{-3, 1, -7}, {3, 4.5f, -2}};
    must(scree_spheres_fill(world, &def, &cloud, 1, PEBBLES, NULL));
}

// Runs for two seconds, and counts the bricks that are then out of the wall.
static int watch(scree_world *world, const scree_id *bricks) {
    for (int frame = 0; frame < 120; frame++) must(scree_world_update(world, 1.0f / 60, NULL));
    scree_vec3 at[BRICKS];
    must(scree_bodies_get(world, bricks, sizeof *bricks, BRICKS, SCREE_FIELD_POSITION, at,
                          sizeof *at, NULL));
    int fallen = 0;
    for (int i = 0; i < BRICKS; i++) fallen += at[i].z < -0.25f || at[i].z > 0.25f;
    return fallen;
}

int main(void) {
    scree_world *world = NULL;
    scree_id bricks[BRICKS];
    must(scree_world_create(NULL, &world));
    must(scree_rigid_attach(world, NULL));
    build_wall(world, bricks);
    int before = watch(world, bricks);
    throw_pebbles(world);
    int after = watch(world, bricks);
    printf("of %d bricks, %d fell by themselves and %d under the pebbles\n", BRICKS, before, after);
    scree_world_destroy(world);
    return before == 0 && after > 0 ? 0 : 1;
}
