// A character wades through a ball pit, jumps onto a ledge and reaches its goal.
#include <stdio.h>
#include <stdlib.h>

#include "scree/rigid.h"
#include "scree/scree.h"

enum { LAYER_HERO = 2 };

static void must(scree_result result) {
    if (result == SCREE_OK) return;
    fprintf(stderr, "character: %s\n", scree_error_message());
    exit(1);
}

static scree_collider_def box(uint32_t roles, scree_vec3 position, scree_vec3 half_extents) {
    scree_collider_def def;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_BOX, roles);
    def.position = position;
    def.half_extents = half_extents;
    return def;
}

static void build_level(scree_world *world) {
    scree_collider_def room =
        box(SCREE_ROLE_CONTAINER, (scree_vec3){10, 5, 0}, (scree_vec3){12, 5, 3});
    scree_collider_def ledge =
        box(SCREE_ROLE_SOLID, (scree_vec3){18, 0.5f, 0}, (scree_vec3){4, 0.5f, 3});
    scree_collider_def goal =
        box(SCREE_ROLE_TRIGGER, (scree_vec3){20, 2, 0}, (scree_vec3){1, 1, 3});
    goal.mask = LAYER_HERO;
    must(scree_collider_spawn(world, &room, NULL));
    must(scree_collider_spawn(world, &ledge, NULL));
    must(scree_collider_spawn(world, &goal, NULL));

    scree_sphere_def ball;
    scree_sphere_def_init(&ball, sizeof ball);
    ball.radius = 0.15f;
    ball.mass = 0.1f;
    must(
        scree_spheres_fill(world, &ball, &(scree_bounds){{2, 0, -3}, {9, 1.5f, 3}}, 1, 1000, NULL));
}

static scree_id spawn_hero(scree_world *world) {
    scree_collider_def def;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_CAPSULE, SCREE_ROLE_DYNAMIC);
    def.position.y = 0.9f;
    def.radius = 0.4f;
    def.height = 1.8f;
    def.mass = 70;
    def.layer = LAYER_HERO;
    scree_id hero = 0;
    must(scree_collider_spawn(world, &def, &hero));
    must(scree_character_set_def(world, hero, NULL));
    return hero;
}

int main(void) {
    scree_world *world = NULL;
    must(scree_world_create(NULL, &world));
    must(scree_rigid_attach(world, NULL));
    build_level(world);
    scree_id hero = spawn_hero(world);
    must(scree_character_walk(world, hero, &(scree_vec3){4, 0, 0}));

    uint32_t arrivals = 0;
    uint32_t jumps = 0;
    int frame = 0;
    for (; frame < 900 && !arrivals; frame++) {
        scree_vec3 at;
        uint32_t jumped = 0;
        must(scree_body_get(world, hero, SCREE_FIELD_POSITION, &at, sizeof at));
        // The button is held all the way up to the ledge, but only works on the ground.
        if (at.x > 12 && at.x < 14) must(scree_character_jump(world, hero, 5.5f, &jumped));
        jumps += jumped;
        must(scree_world_update(world, 1.0f / 60, NULL));
        must(scree_world_get_events(world, SCREE_EVENT_ENTER, 0, NULL, 0, 0, &arrivals));
    }
    printf("%s the goal after %.1f s and %u jump(s)\n", arrivals ? "reached" : "missed",
           frame / 60.0, jumps);
    scree_world_destroy(world);
    return arrivals ? 0 : 1;
}
