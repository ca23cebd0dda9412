// What the tests of levels share: short ways to build geometry, and to watch a sphere.
#ifndef SCREE_TESTS_LEVEL_H
#define SCREE_TESTS_LEVEL_H

#include "game/playing.h"

#define STEP_SECONDS (1.0f / 60)

enum { MAX_LEVEL_ITEMS = 4096 };

// The arrays that the definition of a mesh, a heightfield or tiles points into.
typedef struct geometry {
    scree_collider_def def;
    vec3 vertices[MAX_LEVEL_ITEMS];
    uint32_t indices[3 * MAX_LEVEL_ITEMS];
    float heights[MAX_LEVEL_ITEMS];
    scree_cell cells[MAX_LEVEL_ITEMS];
} geometry;

static inline void geometry_init(geometry *g, uint32_t shape, uint32_t roles) {
    g->def = collider_at(shape, roles, v3_splat(0));
    if (shape == SCREE_SHAPE_MESH) g->def.vertices = g->vertices;
    if (shape == SCREE_SHAPE_MESH) g->def.indices = g->indices;
    if (shape == SCREE_SHAPE_HEIGHTFIELD) g->def.heights = g->heights;
    if (shape == SCREE_SHAPE_TILES) g->def.cells = g->cells;
}

// Triangles share no vertex by number, as in many exported files.
static inline void geometry_add_triangle(geometry *g, vec3 a, vec3 b, vec3 c) {
    assert_true(g->def.vertex_count + 3 <= MAX_LEVEL_ITEMS);
    const vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        g->indices[g->def.vertex_count] = g->def.vertex_count;
        g->vertices[g->def.vertex_count++] = corners[i];
    }
    g->def.triangle_count++;
}

static inline void geometry_add_quad(geometry *g, vec3 a, vec3 b, vec3 c, vec3 d) {
    geometry_add_triangle(g, a, b, c);
    geometry_add_triangle(g, a, c, d);
}

static inline void geometry_add_cell(geometry *g, int32_t i, int32_t j, int32_t k) {
    assert_true(g->def.cell_count < MAX_LEVEL_ITEMS);
    g->cells[g->def.cell_count++] = (scree_cell){i, j, k};
}

// A floor of unit squares, with its top at height 0, from the origin along x and z.
static inline void geometry_floor(geometry *g, uint32_t shape, int32_t columns, int32_t rows) {
    geometry_init(g, shape, SCREE_ROLE_SOLID);
    if (shape == SCREE_SHAPE_HEIGHTFIELD) {
        g->def.columns = (uint32_t)columns + 1;
        g->def.rows = (uint32_t)rows + 1;
        memset(g->heights, 0, sizeof g->heights);
        return;
    }
    for (int32_t k = 0; k < rows; k++) {
        for (int32_t i = 0; i < columns; i++) {
            float x = (float)i;
            float z = (float)k;
            if (shape == SCREE_SHAPE_TILES) {
                geometry_add_cell(g, i, -1, k);
            } else {
                geometry_add_quad(g, v3(x, 0, z), v3(x, 0, z + 1), v3(x + 1, 0, z + 1),
                                  v3(x + 1, 0, z));
            }
        }
    }
}

static const uint32_t HEAVY_SHAPES[] = {SCREE_SHAPE_MESH, SCREE_SHAPE_HEIGHTFIELD,
                                        SCREE_SHAPE_TILES};

static inline scree_world_def earth_def(void) {
    scree_world_def def = space_def();
    def.gravity = v3(0, -9.81f, 0);
    return def;
}

static inline scree_collider_def box_at(uint32_t roles, vec3 position, vec3 half_extents) {
    scree_collider_def def = collider_at(SCREE_SHAPE_BOX, roles, position);
    def.half_extents = half_extents;
    return def;
}

static inline scree_sphere_def shot(vec3 position, vec3 velocity, float radius) {
    scree_sphere_def def = ball_at(position.x, position.y, position.z);
    def.velocity = velocity;
    def.radius = radius;
    return def;
}

static inline vec3 along(int axis, float length) { return v3_with(v3_splat(0), axis, length); }

static inline quat turn_about(vec3 axis, float radians) {
    vec3 part = v3_scale(axis, sinf(radians / 2));
    return (quat){part.x, part.y, part.z, cosf(radians / 2)};
}

static inline uint32_t plane_across(int flat_axis) {
    if (flat_axis < 0) return SCREE_LOCK_PLANE_NONE;
    return flat_axis == 2 ? SCREE_LOCK_PLANE_XY : SCREE_LOCK_PLANE_XZ;
}

static inline float rng_log(rng *r, float low, float high) {
    return low * powf(high / low, rng_float(r, 0, 1));
}

static inline void run(scree_world *w, uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) assert_ok(scree_world_step(w));
}

static inline vec3 position_of(const scree_world *w, scree_id id) {
    return get_vec3(w, id, SCREE_FIELD_POSITION);
}

static inline vec3 velocity_of(const scree_world *w, scree_id id) {
    return get_vec3(w, id, SCREE_FIELD_VELOCITY);
}

static inline pose pose_of(const scree_world *w, scree_id id) {
    pose at = {position_of(w, id), QUAT_IDENTITY};
    assert_ok(scree_body_get(w, id, SCREE_FIELD_ROTATION, &at.rotation, sizeof at.rotation));
    return at;
}

// Tier n steps every 2^n steps. Without viewers, a sphere's `lod` chooses.
static inline void set_slow_tiers(scree_world *w) {
    scree_tier tiers[SCREE_MAX_TIERS];
    for (uint32_t i = 0; i < SCREE_MAX_TIERS; i++) {
        assert_ok(scree_tier_init(&tiers[i], sizeof *tiers,
                                  i == 3 ? SCREE_PRESET_BUDGET : SCREE_PRESET_EXACT));
        tiers[i].range = 10 * (float)(i + 1);
        tiers[i].step_every = 1U << i;
    }
    assert_ok(scree_world_set_tiers(w, tiers, sizeof *tiers, SCREE_MAX_TIERS));
}

static inline void close_world(scree_world *w) { assert_ok(scree_world_destroy(w)); }

#endif
