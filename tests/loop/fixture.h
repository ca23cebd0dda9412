// Small worlds for the tests of stepping, systems, jobs and forces.
#ifndef SCREE_TESTS_LOOP_FIXTURE_H
#define SCREE_TESTS_LOOP_FIXTURE_H

#include "base/vec.h"
#include "scree/scree.h"
#include "support/testing.h"

#define DT (1 / 60.0f)
#define ALL UINT32_MAX

// No gravity, and one thread.
static inline scree_world_def space_def(void) {
    scree_world_def def;
    assert_ok(scree_world_def_init(&def, sizeof def));
    def.gravity.y = 0;
    def.threads = 1;
    return def;
}

static inline scree_world *create(scree_world_def def) {
    scree_world *w = NULL;
    assert_ok(scree_world_create(&def, &w));
    return w;
}

static inline scree_sphere_def ball_at(float x, float y, float z) {
    scree_sphere_def def;
    assert_ok(scree_sphere_def_init(&def, sizeof def));
    def.position = v3(x, y, z);
    return def;
}

static inline scree_id spawn(scree_world *w, scree_sphere_def def) {
    scree_id id = 0;
    assert_ok(scree_sphere_spawn(w, &def, &id));
    return id;
}

static inline scree_collider_def shape_def(uint32_t shape, uint32_t roles) {
    scree_collider_def def;
    assert_ok(scree_collider_def_init(&def, sizeof def, shape, roles));
    return def;
}

static inline scree_id add_collider(scree_world *w, scree_collider_def def) {
    scree_id id = 0;
    assert_ok(scree_collider_spawn(w, &def, &id));
    return id;
}

// Gravity, and a frictionless floor at y = 0 on layer 2.
static inline scree_world *create_with_floor(scree_world_def def) {
    def.gravity.y = -10;
    scree_world *w = create(def);
    scree_collider_def ground = shape_def(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID);
    ground.friction = 0;
    ground.layer = 2;
    add_collider(w, ground);
    return w;
}

static inline vec3 vector_of(const scree_world *w, scree_id id, uint32_t field) {
    vec3 value;
    assert_ok(scree_body_get(w, id, field, &value, sizeof value));
    return value;
}

static inline vec3 velocity_of(const scree_world *w, scree_id id) {
    return vector_of(w, id, SCREE_FIELD_VELOCITY);
}

static inline float number_of(const scree_world *w, scree_id id, uint32_t field) {
    float value = 0;
    assert_ok(scree_body_get(w, id, field, &value, sizeof value));
    return value;
}

static inline bool is_asleep(const scree_world *w, scree_id id) {
    uint32_t value = 0;
    assert_ok(scree_body_get(w, id, SCREE_FIELD_ASLEEP, &value, sizeof value));
    return value;
}

static inline scree_stats stats_of(const scree_world *w) {
    scree_stats stats;
    assert_ok(scree_world_get_stats(w, &stats, sizeof stats));
    return stats;
}

static inline void run_steps(scree_world *w, int count) {
    for (int i = 0; i < count; i++) assert_ok(scree_world_step(w));
}

static inline scree_frame run_frame(scree_world *w, float seconds) {
    scree_frame frame;
    assert_ok(scree_world_update(w, seconds, &frame));
    return frame;
}

// Returns how many there are, and reads the first into `first` unless that is NULL.
static inline uint32_t events_of(const scree_world *w, uint32_t types, scree_event *first) {
    uint32_t count = 0;
    assert_ok(scree_world_get_events(w, types, 0, first, sizeof *first, first != NULL, &count));
    return count;
}

static inline scree_system_def system_def(const char *name, uint32_t phase,
                                          scree_system_update_fn update, void *context) {
    scree_system_def def;
    assert_ok(scree_system_def_init(&def, sizeof def));
    def.name = name;
    def.phase = phase;
    def.update = update;
    def.context = context;
    return def;
}

static inline void add_system(scree_world *w, scree_system_def def) {
    assert_ok(scree_system_add(w, &def));
}

#endif
