// What the physics tests share: stock scenes, and measurements made apart from the engine.
#ifndef SCREE_TESTS_PHYSICS_LAB_H
#define SCREE_TESTS_PHYSICS_LAB_H

#include <stdlib.h>
#include <string.h>

#include "loop/fixture.h"
#include "support/rng.h"

#define G 9.81f

static inline scree_world_def earth_def(void) {
    scree_world_def def = space_def();
    def.gravity.y = -G;
    return def;
}

static inline scree_id add_floor(scree_world *w) {
    return add_collider(w, shape_def(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID));
}

static inline scree_collider_def box_def(vec3 position, vec3 half_extents, uint32_t roles) {
    scree_collider_def def = shape_def(SCREE_SHAPE_BOX, roles);
    def.position = position;
    def.half_extents = half_extents;
    return def;
}

static inline scree_sphere_def moving_ball(vec3 position, vec3 velocity) {
    scree_sphere_def def = ball_at(position.x, position.y, position.z);
    def.velocity = velocity;
    return def;
}

static inline scree_tier tier_of(uint32_t preset, float range, uint32_t step_every) {
    scree_tier tier;
    assert_ok(scree_tier_init(&tier, sizeof tier, preset));
    tier.range = range;
    tier.step_every = step_every;
    return tier;
}

static inline void set_tiers(scree_world *w, const scree_tier *tiers, uint32_t count) {
    assert_ok(scree_world_set_tiers(w, tiers, sizeof *tiers, count));
}

static inline void look_from(scree_world *w, vec3 position) {
    scree_viewer viewer = {position, {1, 0, 0}};
    assert_ok(scree_world_set_viewers(w, &viewer, sizeof viewer, 1));
}

static inline vec3 position_of(const scree_world *w, scree_id id) {
    return vector_of(w, id, SCREE_FIELD_POSITION);
}

static inline void set_vector(scree_world *w, scree_id id, uint32_t field, vec3 value) {
    assert_ok(scree_body_set(w, id, field, &value, sizeof value));
}

static inline uint64_t hash_of(const scree_world *w) {
    uint64_t hash = 0;
    assert_ok(scree_world_hash(w, &hash));
    return hash;
}

static inline uint32_t contact_count(const scree_world *w, scree_id id) {
    uint32_t count = 0;
    assert_ok(scree_body_get_contacts(w, id, NULL, 0, 0, &count));
    return count;
}

static inline bool find_contact(const scree_world *w, scree_id id, scree_id other,
                                scree_contact *found) {
    uint32_t count = contact_count(w, id);
    scree_contact *list = calloc(count + 1, sizeof *list);
    assert_ok(scree_body_get_contacts(w, id, list, sizeof *list, count, &count));
    uint32_t matches = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].other != other) continue;
        matches++;
        if (found) *found = list[i];
    }
    free(list);
    assert_in_range(matches, 0, 1);
    return matches;
}

static inline scree_contact contact_between(const scree_world *w, scree_id id, scree_id other) {
    scree_contact found = {0};
    assert_true(find_contact(w, id, other, &found));
    return found;
}

// Every pair once. The caller frees the list.
static inline scree_contact *read_contacts(const scree_world *w, uint32_t *count) {
    assert_ok(scree_world_get_contacts(w, NULL, 0, 0, count));
    scree_contact *list = calloc(*count + 1, sizeof *list);
    assert_ok(scree_world_get_contacts(w, list, sizeof *list, *count, count));
    return list;
}

static inline void assert_contacts_are_mirrored(const scree_world *w) {
    uint32_t count;
    scree_contact *list = read_contacts(w, &count);
    for (uint32_t i = 0; i < count; i++) {
        scree_contact back = contact_between(w, list[i].other, list[i].body);
        assert_near(v3_length(list[i].normal), 1, 1e-4);
        assert_near_vec3(back.normal, v3_neg(list[i].normal), 0);
        assert_near(back.depth, list[i].depth, 0);
        assert_near(back.impulse, list[i].impulse, 0);
    }
    free(list);
}

typedef struct ball {
    scree_id id;
    vec3 position, velocity, spin;
    float radius, mass;
    uint32_t asleep;
} ball;

// A copy of every sphere, in the order of spawning.
typedef struct crowd {
    ball *balls;
    uint32_t count;
} crowd;

static inline crowd crowd_read(const scree_world *w) {
    static const uint32_t members[][2] = {{SCREE_FIELD_ID, offsetof(ball, id)},
                                          {SCREE_FIELD_POSITION, offsetof(ball, position)},
                                          {SCREE_FIELD_VELOCITY, offsetof(ball, velocity)},
                                          {SCREE_FIELD_SPIN, offsetof(ball, spin)},
                                          {SCREE_FIELD_RADIUS, offsetof(ball, radius)},
                                          {SCREE_FIELD_MASS, offsetof(ball, mass)},
                                          {SCREE_FIELD_ASLEEP, offsetof(ball, asleep)}};
    crowd c = {.count = stats_of(w).spheres};
    c.balls = calloc(c.count + 1, sizeof *c.balls);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        assert_ok(scree_group_get(w, SCREE_KIND_SPHERE, ALL, members[i][0],
                                  (char *)c.balls + members[i][1], sizeof *c.balls, c.count,
                                  &c.count));
    return c;
}

typedef struct survey {
    aabb centres;
    vec3 middle, momentum;
    float kinetic_energy, potential_energy, top_speed, rms_speed;
} survey;

// Fails if a sphere is not finite.
static inline survey survey_of(const scree_world *w) {
    crowd c = crowd_read(w);
    survey s = {.centres = aabb_empty()};
    for (const ball *b = c.balls; b < c.balls + c.count; b++) {
        assert_true(v3_is_finite(b->position) && v3_is_finite(b->velocity) &&
                    v3_is_finite(b->spin));
        float speed_sq = v3_length_sq(b->velocity);
        s.centres = aabb_union(s.centres, aabb_around(b->position, 0));
        s.middle =
            v3_add_scaled(s.middle, v3_sub(b->position, c.balls->position), 1 / (float)c.count);
        s.momentum = v3_add_scaled(s.momentum, b->velocity, b->mass);
        s.kinetic_energy +=
            b->mass * (0.5f * speed_sq + 0.2f * b->radius * b->radius * v3_length_sq(b->spin));
        s.potential_energy += b->mass * G * b->position.y;
        s.top_speed = max_f(s.top_speed, sqrtf(speed_sq));
        s.rms_speed += speed_sq / (float)c.count;
    }
    s.middle = v3_add(s.middle, c.balls->position);
    s.rms_speed = sqrtf(s.rms_speed);
    free(c.balls);
    return s;
}

static inline void assert_inside(const scree_world *w, vec3 middle, vec3 half_extents) {
    aabb centres = survey_of(w).centres;
    for (int axis = 0; axis < 3; axis++) {
        assert_near(v3_at(centres.min, axis), v3_at(middle, axis), v3_at(half_extents, axis));
        assert_near(v3_at(centres.max, axis), v3_at(middle, axis), v3_at(half_extents, axis));
    }
}

// Over the pairs that overlap, as a share of the smaller radius.
static inline float mean_overlap(const scree_world *w) {
    crowd c = crowd_read(w);
    float sum = 0;
    uint32_t pairs = 0;
    for (const ball *a = c.balls; a < c.balls + c.count; a++) {
        for (const ball *b = c.balls; b < a; b++) {
            float depth = a->radius + b->radius - v3_length(v3_sub(a->position, b->position));
            if (depth <= 0) continue;
            sum += depth / min_f(a->radius, b->radius);
            pairs++;
        }
    }
    free(c.balls);
    return sum / (float)max_u(pairs, 1);
}

// Spheres of diameter `scale` in a shaken lattice, in a bin whose floor's middle is at `base`.
static inline void add_pile(scree_world *w, vec3 base, float scale, int side, int layers) {
    rng r = rng_seeded(7);
    float half = 0.55f * (float)side;
    add_collider(w, box_def(v3_add_scaled(base, v3(0, 50, 0), scale),
                            v3_scale(v3(half, 50, half), scale), SCREE_ROLE_CONTAINER));
    for (int i = 0; i < side * side * layers; i++) {
        int column = i % side, row = i / side % side, layer = i / (side * side);
        vec3 place = v3_add_scaled(v3(0.55f - half, 0.55f, 0.55f - half),
                                   v3((float)column, (float)layer, (float)row), 1.1f);
        place = v3_add(place, rng_vec3(&r, -0.04f, 0.04f));
        scree_sphere_def def = moving_ball(v3_add_scaled(base, place, scale), v3_splat(0));
        def.radius = scale / 2;
        spawn(w, def);
    }
}

// Elastic, frictionless spheres at 5 m/s, in a closed cube around the origin.
static inline void add_gas(scree_world *w, uint32_t count, float half_extent) {
    scree_sphere_def def = ball_at(0, 0, 0);
    def.friction = 0;
    def.restitution = 1;
    scree_id *ids = calloc(count, sizeof *ids);
    scree_bounds room = aabb_around(v3_splat(0), half_extent);
    add_collider(w, box_def(v3_splat(0), room.max, SCREE_ROLE_CONTAINER));
    assert_ok(scree_spheres_fill(w, &def, &room, 1, count, ids));
    rng r = rng_seeded(3);
    for (uint32_t i = 0; i < count; i++)
        set_vector(w, ids[i], SCREE_FIELD_VELOCITY, v3_scale(rng_direction(&r), 5));
    free(ids);
}

static inline void run_until_asleep(scree_world *w, int most_steps) {
    for (int i = 0; i < most_steps && stats_of(w).awake; i++) run_steps(w, 1);
    assert_int_equal(stats_of(w).awake, 0);
}

#endif
