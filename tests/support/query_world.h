// Worlds for the tests of queries, export and inspection.
#ifndef SCREE_TESTS_QUERY_WORLD_H
#define SCREE_TESTS_QUERY_WORLD_H

#include "scree/bodies.h"
#include "scree/colliders.h"
#include "scree/lod.h"
#include "scree/spheres.h"
#include "scree/step.h"
#include "scree/world.h"
#include "support/rng.h"
#include "support/testing.h"

// The defaults, without gravity.
scree_world_def weightless_def(uint32_t threads);
scree_world *weightless_world(uint32_t threads);

// A test whose `*state` is such a world, on two threads.
#define WEIGHTLESS_TEST(name)                                                                      \
    cmocka_unit_test_setup_teardown(name, open_weightless, close_weightless)
int open_weightless(void **state);
int close_weightless(void **state);

// Tiers of these periods, 10 apart, around a viewer at the origin.
void put_tiers(scree_world *world, const uint32_t *periods, uint32_t count);

scree_id put_sphere(scree_world *world, vec3 position, float radius, uint32_t layer);
scree_collider_def collider_def_at(uint32_t shape_type, uint32_t roles, vec3 position);
scree_id put_collider(scree_world *world, const scree_collider_def *def);
void put_vec3(scree_world *world, scree_id id, uint32_t field, vec3 value);

typedef struct cloud {
    uint32_t count;
    vec3 centre, half_size;
    float least_radius, most_radius; // drawn so that small ones are the most common
    float speed;
} cloud;

// Spawns spheres on the layers 1, 2 and 4 that meet nothing, so that they overlap freely.
void put_cloud(scree_world *world, rng *r, cloud c);

#endif
