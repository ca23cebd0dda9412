#include "support/query_world.h"

scree_world_def weightless_def(uint32_t threads) {
    scree_world_def def;
    assert_ok(scree_world_def_init(&def, sizeof def));
    def.gravity = v3_splat(0);
    def.threads = threads;
    return def;
}

scree_world *weightless_world(uint32_t threads) {
    scree_world_def def = weightless_def(threads);
    scree_world *world;
    assert_ok(scree_world_create(&def, &world));
    return world;
}

scree_id put_sphere(scree_world *world, vec3 position, float radius, uint32_t layer) {
    scree_sphere_def def;
    assert_ok(scree_sphere_def_init(&def, sizeof def));
    def.position = position;
    def.radius = radius;
    def.layer = layer;
    scree_id id;
    assert_ok(scree_sphere_spawn(world, &def, &id));
    return id;
}

scree_collider_def collider_def_at(uint32_t shape_type, uint32_t roles, vec3 position) {
    scree_collider_def def;
    assert_ok(scree_collider_def_init(&def, sizeof def, shape_type, roles));
    def.position = position;
    return def;
}

scree_id put_collider(scree_world *world, const scree_collider_def *def) {
    scree_id id;
    assert_ok(scree_collider_spawn(world, def, &id));
    return id;
}

void put_vec3(scree_world *world, scree_id id, uint32_t field, vec3 value) {
    assert_ok(scree_body_set(world, id, field, &value, sizeof value));
}

void put_cloud(scree_world *world, rng *r, cloud c) {
    scree_sphere_def def;
    assert_ok(scree_sphere_def_init(&def, sizeof def));
    def.mask = 0;
    for (uint32_t i = 0; i < c.count; i++) {
        float share = rng_float(r, 0, 1);
        for (int power = 0; power < 5; power++) share *= share;
        def.radius = c.least_radius + (c.most_radius - c.least_radius) * share;
        def.position = v3_add(c.centre, v3_mul(rng_vec3(r, -1, 1), c.half_size));
        def.velocity = v3_scale(rng_direction(r), c.speed);
        def.layer = 1U << rng_below(r, 3);
        assert_ok(scree_sphere_spawn(world, &def, NULL));
    }
}

int open_weightless(void **state) {
    *state = weightless_world(2);
    return 0;
}

int close_weightless(void **state) { return scree_world_destroy(*state); }

void put_tiers(scree_world *world, const uint32_t *periods, uint32_t count) {
    scree_tier tiers[SCREE_MAX_TIERS];
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(scree_tier_init(&tiers[i], sizeof *tiers, SCREE_PRESET_EXACT));
        tiers[i].range = 10.0f * (float)(i + 1);
        tiers[i].step_every = periods[i];
    }
    assert_ok(scree_world_set_tiers(world, tiers, sizeof *tiers, count));
    scree_viewer viewer = {{0, 0, 0}, {0, 0, 1}};
    assert_ok(scree_world_set_viewers(world, &viewer, sizeof viewer, 1));
}
