#include <stdio.h>
#include <stdlib.h>

#include "golden.h"

void must(scree_result result, const char *call) {
    if (result == SCREE_OK) return;
    fprintf(stderr, "%s: %s\n", call, scree_error_message());
    exit(1);
}

float draw(uint32_t key, float low, float high) {
    uint64_t bits = key + (uint64_t)1;
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15U;
    return low + (high - low) * ((float)(uint32_t)(bits >> 40) * 0x1p-24f);
}

scree_vec3 draw_vec3(uint32_t key, float reach) {
    return xyz(draw(3 * key, -reach, reach), draw(3 * key + 1, -reach, reach),
               draw(3 * key + 2, -reach, reach));
}

scree_sphere_def sphere_def(float radius) {
    scree_sphere_def def;
    MUST(scree_sphere_def_init(&def, sizeof def));
    def.radius = radius;
    return def;
}

scree_collider_def collider_def(uint32_t shape, uint32_t roles, scree_vec3 position) {
    scree_collider_def def;
    MUST(scree_collider_def_init(&def, sizeof def, shape, roles));
    def.position = position;
    return def;
}

scree_id add_collider(scree_world *world, const scree_collider_def *def) {
    scree_id id;
    MUST(scree_collider_spawn(world, def, &id));
    return id;
}

void add_floor(scree_world *world) {
    scree_collider_def plane = collider_def(SCREE_SHAPE_PLANE, 0, xyz(0, 0, 0));
    add_collider(world, &plane);
}

void add_room(scree_world *world, scree_vec3 half_extents) {
    scree_collider_def room =
        collider_def(SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER, xyz(0, half_extents.y, 0));
    room.half_extents = half_extents;
    add_collider(world, &room);
}

void add_swarm(scree_world *world, const scree_sphere_def *def, scree_bounds box, uint32_t count,
               float speed, uint32_t first_key) {
    enum { MOST = 1 << 14 };
    static scree_id ids[MOST];
    static uint64_t keys[MOST];
    static scree_vec3 velocities[MOST];
    if (count > MOST) MUST(scree_error_set(SCREE_ERROR_CAPACITY, "the swarm is too large"));
    MUST(scree_spheres_fill(world, def, &box, first_key, count, ids));
    for (uint32_t i = 0; i < count; i++) {
        scree_vec3 extra = draw_vec3(first_key + i, speed), base = def->velocity;
        velocities[i] = xyz(base.x + extra.x, base.y + extra.y, base.z + extra.z);
        keys[i] = first_key + i;
    }
    MUST(scree_bodies_set(world, ids, sizeof *ids, count, SCREE_FIELD_VELOCITY, velocities,
                          sizeof *velocities, NULL));
    MUST(scree_bodies_set(world, ids, sizeof *ids, count, SCREE_FIELD_ENTITY, keys, sizeof *keys,
                          NULL));
}

scree_id body_of(const scree_world *world, uint64_t key) {
    scree_id id;
    MUST(scree_entities_find(world, &key, 0, 1, &id));
    return id;
}

void add_system(scree_world *world, const char *name, uint32_t phase,
                scree_system_update_fn update) {
    scree_system_def def;
    MUST(scree_system_def_init(&def, sizeof def));
    def.name = name;
    def.phase = phase;
    def.update = update;
    MUST(scree_system_add(world, &def));
}
