#include "scree/export.h"
#include "support/query_world.h"

#define QUARTER_TURN_ABOUT_Z ((quat){0, 0, 0.70710678f, 0.70710678f})

static scree_export_def export_def(uint32_t layout) {
    scree_export_def def;
    assert_ok(scree_export_def_init(&def, sizeof def));
    def.layout = layout;
    return def;
}

static scree_export_def blended(float blend) {
    scree_export_def def = export_def(SCREE_LAYOUT_COLUMN_MAJOR_4X4);
    def.kinds = SCREE_KIND_ALL;
    def.interpolation = SCREE_INTERPOLATION_BLEND;
    def.blend = blend;
    return def;
}

typedef struct matrix {
    vec4 x, y, z, position;
} matrix;

static matrix only_instance(const scree_world *world, scree_export_def def) {
    matrix m;
    uint32_t count;
    assert_ok(scree_export_instances(world, &def, &m, sizeof m, 1, &count, NULL));
    assert_int_equal(count, 1);
    return m;
}

static void check_layout(const scree_world *world, scree_export_def def, const float *expected,
                         uint32_t floats) {
    float got[17];
    for (int i = 0; i < 17; i++) got[i] = -7;
    uint32_t count;
    assert_ok(scree_export_instances(world, &def, got, sizeof got, 1, &count, NULL));
    assert_int_equal(count, 1);
    for (uint32_t i = 0; i < 17; i++) assert_near(got[i], i < floats ? expected[i] : -7, 1e-5);
}

static void a_sphere_in_every_layout(void **state) {
    scree_id ball = put_sphere(*state, v3(1, 2, 3), 2, 1);
    check_layout(*state, export_def(1),
                 (const float[]){2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1}, 16);
    assert_ok(scree_body_set(*state, ball, SCREE_FIELD_ROTATION, &QUARTER_TURN_ABOUT_Z, 16));
    check_layout(*state, export_def(0), (const float[]){1, 2, 3, 2}, 4);
    check_layout(*state, export_def(1),
                 (const float[]){0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1}, 16);
    check_layout(*state, export_def(2), (const float[]){0, -2, 0, 1, 2, 0, 0, 2, 0, 0, 2, 3}, 12);
    scree_export_def doubled = export_def(3);
    doubled.scale = 2;
    check_layout(*state, doubled, (const float[]){0, -4, 0, 1, 4, 0, 0, 2}, 8);
}

static void colliders_are_scaled_by_their_sizes_and_chosen_by_shape(void **state) {
    scree_collider_def box = collider_def_at(SCREE_SHAPE_BOX, 0, v3(1, 2, 3));
    box.half_extents = v3(4, 5, 6);
    box.rotation = QUARTER_TURN_ABOUT_Z;
    put_collider(*state, &box);
    scree_collider_def pill =
        collider_def_at(SCREE_SHAPE_CAPSULE, SCREE_ROLE_KINEMATIC, v3(0, 0, 0));
    put_collider(*state, &pill);
    scree_export_def def = export_def(SCREE_LAYOUT_ROW_MAJOR_3X4);
    def.kinds = SCREE_KIND_COLLIDERS;
    def.shapes = 1U << SCREE_SHAPE_BOX;
    check_layout(*state, def, (const float[]){0, -5, 0, 1, 4, 0, 0, 2, 0, 0, 6, 3}, 12);
    def.shapes = UINT32_MAX;
    def.kinds = SCREE_KIND_KINEMATIC;
    check_layout(*state, def, (const float[]){0.5f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5f, 0}, 12);
}

static void bounds_hold_a_container_and_leave_out_a_plane(void **state) {
    scree_export_def def = blended(1);
    scree_bounds bounds;
    uint32_t count;
    assert_ok(scree_export_instances(*state, &def, NULL, 0, 0, &count, &bounds));
    assert_true(count == 0 && v3_is_zero(bounds.min) && v3_is_zero(bounds.max));
    scree_collider_def room = collider_def_at(SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER, v3(1, 0, 0));
    scree_collider_def ground = collider_def_at(SCREE_SHAPE_PLANE, 0, v3(0, -9, 0));
    put_collider(*state, &room);
    put_collider(*state, &ground);
    assert_ok(scree_export_instances(*state, &def, NULL, 0, 0, &count, &bounds));
    assert_int_equal(count, 2);
    assert_near_vec3(bounds.min, v3(0.5f, -0.5f, -0.5f), 1e-4);
    assert_near_vec3(bounds.max, v3(1.5f, 0.5f, 0.5f), 1e-4);
    def.planes = &(scree_plane){{1, 0, 0}, -2};
    def.plane_count = 1;
    assert_ok(scree_export_instances(*state, &def, NULL, 0, 0, &count, NULL));
    assert_int_equal(count, 1);
}

static void check_halfway(scree_world *world, scree_id id, float spin) {
    put_vec3(world, id, SCREE_FIELD_VELOCITY, v3(60, 0, 0));
    put_vec3(world, id, SCREE_FIELD_SPIN, v3(0, 0, spin));
    assert_ok(scree_world_step(world));
    matrix m = only_instance(world, blended(0.5f));
    assert_near(m.position.x, 0.5, 1e-5);
    assert_near(atan2f(m.x.y, m.x.x), spin / 120, 2e-3);
    assert_near(v3_length(v4_xyz(m.x)), 0.5, 1e-5);
    assert_near(only_instance(world, blended(0)).position.x, 0, 1e-5);
    assert_ok(scree_body_destroy(world, id));
}

static void poses_are_interpolated(void **state) {
    check_halfway(*state, put_sphere(*state, v3(0, 0, 0), 0.5f, 1), 12);
    check_halfway(*state, put_sphere(*state, v3(0, 0, 0), 0.5f, 1), 90);
    scree_collider_def box = collider_def_at(SCREE_SHAPE_BOX, SCREE_ROLE_KINEMATIC, v3(0, 0, 0));
    check_halfway(*state, put_collider(*state, &box), 12);
}

static void check_no_streak(scree_world *world, scree_id id) {
    assert_near(only_instance(world, blended(0.5f)).position.x, 100, 0);
    put_vec3(world, id, SCREE_FIELD_VELOCITY, v3(0, 5, 0));
    put_vec3(world, id, SCREE_FIELD_SPIN, v3(0, 0, 9));
    assert_near(only_instance(world, blended(0.5f)).x.y, 0, 0);
    assert_ok(scree_world_step(world));
    put_vec3(world, id, SCREE_FIELD_POSITION, v3(-100, 0, 0));
    assert_near_vec3(v4_xyz(only_instance(world, blended(0.5f)).position), v3(-100, 0, 0), 0);
    assert_ok(scree_body_destroy(world, id));
}

static void a_spawn_or_teleport_leaves_no_streak(void **state) {
    for (int i = 0; i < 2; i++) check_no_streak(*state, put_sphere(*state, v3(100, 0, 0), 0.5f, 1));
    scree_collider_def box = collider_def_at(SCREE_SHAPE_BOX, SCREE_ROLE_KINEMATIC, v3(100, 0, 0));
    check_no_streak(*state, put_collider(*state, &box));
}

static void check_even_motion(scree_world *world, float distance_from_viewer) {
    scree_id ball = put_sphere(world, v3(0, distance_from_viewer, 0), 0.5f, 1);
    put_vec3(world, ball, SCREE_FIELD_VELOCITY, v3(1.44f, 0, 0));
    put_vec3(world, ball, SCREE_FIELD_SPIN, v3(0, 0, 1.44f));
    matrix last = {0};
    for (int frame = 0; frame < 144; frame++) {
        assert_ok(scree_world_update(world, 1 / 144.0f, NULL));
        matrix m = only_instance(world, export_def(SCREE_LAYOUT_COLUMN_MAJOR_4X4));
        if (frame > 4) {
            assert_near(m.position.x - last.position.x, 0.01, 1e-4);
            assert_near(atan2f(m.x.y, m.x.x) - atan2f(last.x.y, last.x.x), 0.01, 5e-4);
        }
        last = m;
    }
    assert_ok(scree_body_destroy(world, ball));
}

static void motion_is_even_at_144_frames_in_every_tier(void **state) {
    put_tiers(*state, (const uint32_t[]){1, 2, 4, 8}, 4);
    for (int tier = 0; tier < 4; tier++) check_even_motion(*state, 10.0f * (float)tier + 5);
}

enum { MANY = 30000 };

typedef struct instance {
    vec4 ball;
    scree_id id;
    uint32_t layer, tag, tier, color;
} instance;

static instance exported[MANY];
static instance expected[MANY];

static void read_field(const scree_world *world, uint32_t mask, uint32_t field, void *first,
                       uint32_t *count) {
    assert_ok(scree_group_get(world, SCREE_KIND_SPHERE, mask, field, first, sizeof(instance), MANY,
                              count));
}

// Keeps those that reach x ≥ 3 and y ≤ 20, if `culled`.
static uint32_t expect(const scree_world *world, uint32_t mask, uint32_t tag, bool culled,
                       aabb *bounds) {
    uint32_t count;
    memset(expected, 0, sizeof expected);
    read_field(world, mask, SCREE_FIELD_POSITION, &expected->ball, &count);
    read_field(world, mask, SCREE_FIELD_RADIUS, &expected->ball.w, &count);
    read_field(world, mask, SCREE_FIELD_ID, &expected->id, &count);
    read_field(world, mask, SCREE_FIELD_LAYER, &expected->layer, &count);
    read_field(world, mask, tag, &expected->tag, &count);
    uint32_t kept = 0;
    *bounds = aabb_empty();
    for (uint32_t i = 0; i < count; i++) {
        aabb around = aabb_around(v4_xyz(expected[i].ball), expected[i].ball.w);
        if (culled && (around.max.x < 3 || around.min.y > 20)) continue;
        *bounds = aabb_union(*bounds, around);
        expected[kept++] = expected[i];
    }
    return kept;
}

static void check_many(const scree_world *world, uint32_t mask, uint32_t tag, bool culled,
                       uint32_t capacity) {
    const scree_plane planes[] = {{{1, 0, 0}, -3}, {{0, -2, 0}, 40}};
    const scree_field_output fields[] = {
        {SCREE_FIELD_ID, sizeof(instance), &exported->id},
        {SCREE_FIELD_LAYER, sizeof(instance), &exported->layer},
        {tag, sizeof(instance), &exported->tag},
        {SCREE_FIELD_LOD, sizeof(instance), &exported->tier},
        {SCREE_FIELD_DEBUG_COLOR, sizeof(instance), &exported->color}};
    scree_export_def def = export_def(SCREE_LAYOUT_POSITION_RADIUS);
    def.interpolation = SCREE_INTERPOLATION_NONE;
    def.mask = mask;
    def.planes = planes;
    def.plane_count = culled ? 2 : 0;
    def.fields = fields;
    def.field_count = COUNT_OF(fields);
    memset(exported, 0xFF, sizeof exported);
    uint32_t count;
    aabb bounds;
    aabb expected_bounds;
    assert_ok(
        scree_export_instances(world, &def, exported, sizeof(instance), capacity, &count, &bounds));
    assert_int_equal(count, expect(world, mask, tag, culled, &expected_bounds));
    assert_true(count > 3000);
    uint32_t written = min_u(count, capacity);
    assert_int_equal(memcmp(exported, expected, written * sizeof(instance)), 0);
    assert_memory_equal(&bounds, &expected_bounds, sizeof bounds);
    if (written < MANY) assert_int_equal(exported[written].layer, UINT32_MAX);
}

static void many_spheres_match_their_group(void **state) {
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        scree_world *world = weightless_world(threads);
        rng r = rng_seeded(1);
        put_cloud(world, &r, (cloud){MANY, {0, 0, 0}, {40, 40, 40}, 0.2f, 1, 1});
        uint32_t tag;
        assert_ok(scree_column_declare(world, "tag", sizeof(uint32_t), &tag));
        for (uint32_t i = 0; i < MANY; i++) expected[i].tag = i * 7;
        assert_ok(scree_group_set(world, SCREE_KIND_SPHERE, UINT32_MAX, tag, &expected->tag,
                                  sizeof(instance), MANY));
        check_many(world, UINT32_MAX, tag, false, MANY);
        check_many(world, UINT32_MAX, tag, false, 9001);
        check_many(world, 5, tag, true, MANY);
        assert_ok(scree_group_destroy(world, SCREE_KIND_SPHERE, 2));
        check_many(world, UINT32_MAX, tag, false, MANY);
        check_many(world, UINT32_MAX, tag, true, 2999);
        assert_ok(scree_world_destroy(world));
    }
    (void)state;
}

static void check_refused(const scree_world *world, scree_export_def def, const char *text) {
    matrix m;
    uint32_t count = 5;
    assert_fails(scree_export_instances(world, &def, &m, 48, 1, &count, NULL), SCREE_ERROR_ARGUMENT,
                 text);
    assert_int_equal(count, 5);
}

static void bad_arguments_are_named(void **state) {
    check_refused(NULL, export_def(0), "world");
    check_refused(*state, export_def(4), "layout");
    check_refused(*state, export_def(SCREE_LAYOUT_COLUMN_MAJOR_4X4), "instances");
    check_refused(*state, blended(NAN), "blend");
    scree_export_def def = export_def(0);
    def.plane_count = 2;
    check_refused(*state, def, "planes");
    def.planes = (const scree_plane[]){{{1, 0, 0}, 0}, {{0, 0, 0}, 1}};
    check_refused(*state, def, "planes[1]");
    def = export_def(0);
    def.field_count = 1;
    def.fields = &(scree_field_output){SCREE_FIELD_VELOCITY, 4, exported};
    check_refused(*state, def, "fields[0]");
    def.fields = &(scree_field_output){999, 4, exported};
    check_refused(*state, def, "field");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WEIGHTLESS_TEST(a_sphere_in_every_layout),
        WEIGHTLESS_TEST(colliders_are_scaled_by_their_sizes_and_chosen_by_shape),
        WEIGHTLESS_TEST(bounds_hold_a_container_and_leave_out_a_plane),
        WEIGHTLESS_TEST(poses_are_interpolated),
        WEIGHTLESS_TEST(a_spawn_or_teleport_leaves_no_streak),
        WEIGHTLESS_TEST(motion_is_even_at_144_frames_in_every_tier),
        cmocka_unit_test(many_spheres_match_their_group),
        WEIGHTLESS_TEST(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
