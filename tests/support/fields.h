// Short ways to make worlds and bodies and to reach their fields, in tests that expect success.
#ifndef SCREE_TESTS_FIELDS_H
#define SCREE_TESTS_FIELDS_H

#include "base/vec.h"
#include "scree/scree.h"
#include "support/allocator.h"
#include "support/testing.h"

static inline scree_world_def one_thread_def(void) {
    scree_world_def def;
    assert_ok(scree_world_def_init(&def, sizeof def));
    def.threads = 1;
    return def;
}

// `allocator` may be NULL.
static inline scree_world *world_of(scree_world_def def, test_allocator *allocator) {
    scree_world *world;
    if (allocator) test_allocator_attach(allocator, &def);
    assert_ok(scree_world_create(&def, &world));
    return world;
}

static inline scree_world *plain_world(void) { return world_of(one_thread_def(), NULL); }

static inline scree_sphere_def sphere_at(float x, float y, float z) {
    scree_sphere_def def;
    assert_ok(scree_sphere_def_init(&def, sizeof def));
    def.position = v3(x, y, z);
    return def;
}

static inline scree_collider_def collider_of(uint32_t shape_type, uint32_t roles) {
    scree_collider_def def;
    assert_ok(scree_collider_def_init(&def, sizeof def, shape_type, roles));
    return def;
}

static inline scree_id add_sphere(scree_world *world, scree_sphere_def def) {
    scree_id id;
    assert_ok(scree_sphere_spawn(world, &def, &id));
    return id;
}

static inline scree_id add_collider(scree_world *world, scree_collider_def def) {
    scree_id id;
    assert_ok(scree_collider_spawn(world, &def, &id));
    return id;
}

// Defines get_NAME(world, id, field), and set_NAME(world, id, field, value), which may fail.
#define FIELD_ACCESSORS(name, type)                                                                \
    static inline type get_##name(const scree_world *world, scree_id id, uint32_t field) {         \
        type value;                                                                                \
        assert_ok(scree_body_get(world, id, field, &value, sizeof value));                         \
        return value;                                                                              \
    }                                                                                              \
    static inline scree_result set_##name(scree_world *world, scree_id id, uint32_t field,         \
                                          type value) {                                            \
        return scree_body_set(world, id, field, &value, sizeof value);                             \
    }

FIELD_ACCESSORS(float, float)
FIELD_ACCESSORS(u32, uint32_t)
FIELD_ACCESSORS(u64, uint64_t)
FIELD_ACCESSORS(vec3, vec3)
FIELD_ACCESSORS(quat, quat)

static inline uint64_t hash_of(const scree_world *world) {
    uint64_t hash;
    assert_ok(scree_world_hash(world, &hash));
    return hash;
}

static inline scree_stats stats_of(const scree_world *world) {
    scree_stats stats;
    assert_ok(scree_world_get_stats(world, &stats, sizeof stats));
    return stats;
}

static inline void step_times(scree_world *world, uint32_t count) {
    while (count--) assert_ok(scree_world_step(world));
}

#endif
