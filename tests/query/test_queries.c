#include <float.h>

#include "scree/queries.h"
#include "support/query_world.h"

static scree_hit first_hit(const scree_world *world, vec3 start, vec3 end, float radius) {
    scree_hit hit;
    assert_ok(scree_query_cast(world, &(scree_cast){start, end, radius}, NULL, &hit, sizeof hit));
    assert_true(v3_is_finite(hit.point) && v3_is_finite(hit.normal) && isfinite(hit.distance));
    return hit;
}

static scree_filter filter_of(uint32_t mask, uint32_t kinds) {
    scree_filter filter;
    assert_ok(scree_filter_init(&filter, sizeof filter));
    filter.mask = mask;
    filter.kinds = kinds;
    return filter;
}

static void a_hit_describes_its_body(void **state) {
    scree_id ball = put_sphere(*state, v3(5, 0, 0), 1, 6);
    uint64_t entity = 77;
    assert_ok(scree_body_set(*state, ball, SCREE_FIELD_ENTITY, &entity, sizeof entity));
    scree_hit hit = first_hit(*state, v3(0, 0.9f, 0), v3(9, 0.9f, 0), 0.5f);
    assert_true(hit.body == ball && hit.entity == 77);
    assert_true(hit.kind == SCREE_KIND_SPHERE && hit.layer == 6);
    assert_near(hit.distance, 3.8, 1e-6);
    assert_near_vec3(hit.normal, v3(-0.8f, 0.6f, 0), 1e-6);
    assert_near_vec3(hit.point, v3(4.2f, 0.6f, 0), 1e-6);
}

static void a_cast_of_no_length_hits_only_what_holds_it(void **state) {
    scree_id ball = put_sphere(*state, v3(0, 0, 0), 1, 1);
    scree_collider_def def = collider_def_at(SCREE_SHAPE_BOX, 0, v3(5, 0, 0));
    scree_id box = put_collider(*state, &def);
    assert_int_equal(first_hit(*state, v3(3, 0, 0), v3(3, 0, 0), 0).body, 0);
    scree_hit in_ball = first_hit(*state, v3(0, 0, 0), v3(0, 0, 0), 0);
    scree_hit in_box = first_hit(*state, v3(5, 0, 0), v3(5, 0, 0), 0);
    assert_true(in_ball.body == ball && in_ball.distance == 0);
    assert_true(in_box.body == box && in_box.distance == 0);
    assert_near(v3_length(in_ball.normal), 1, 1e-6);
    assert_near(v3_length(in_box.normal), 1, 1e-6);
}

static void a_cast_in_the_plane_of_a_face_stays_finite(void **state) {
    scree_collider_def def = collider_def_at(SCREE_SHAPE_BOX, 0, v3(0, 0, 0));
    scree_id box = put_collider(*state, &def);
    scree_hit hit = first_hit(*state, v3(-3, 0.5f, 0), v3(3, 0.5f, 0), 0);
    assert_true(hit.body == 0 || (hit.body == box && fabsf(hit.distance - 2.5f) < 1e-5f));
    assert_int_equal(first_hit(*state, v3(-3, 0.499f, 0), v3(3, 0.499f, 0), 0).body, box);
    assert_int_equal(first_hit(*state, v3(-3, 0.501f, 0), v3(3, 0.501f, 0), 0).body, 0);
}

static void check_from_12_km(const scree_world *world, scree_id target) {
    rng r = rng_seeded(1);
    for (int i = 0; i < 200; i++) {
        vec3 away = i ? rng_direction(&r) : v3(1, 0, 0);
        vec3 aside = v3_normalize_or(v3_cross(away, rng_direction(&r)), v3_splat(0));
        for (int misses = 0; misses < 2; misses++) {
            vec3 through = v3_scale(aside, misses ? 0.105f : 0.095f);
            scree_hit hit = first_hit(world, v3_add_scaled(through, away, 12000),
                                      v3_add_scaled(through, away, -10), 0);
            assert_int_equal(hit.body, misses ? 0 : target);
        }
    }
}

static void a_cast_from_12_km_tells_a_hit_from_a_miss(void **state) {
    scree_id ball = put_sphere(*state, v3(0, 0, 0), 0.1f, 1);
    check_from_12_km(*state, ball);
    assert_ok(scree_world_step(*state));
    check_from_12_km(*state, ball);
    assert_ok(scree_body_destroy(*state, ball));
    scree_collider_def def = collider_def_at(SCREE_SHAPE_SPHERE, 0, v3(0, 0, 0));
    def.radius = 0.1f;
    check_from_12_km(*state, put_collider(*state, &def));
}

static void the_longest_cast_and_range_find_a_far_sphere(void **state) {
    rng r = rng_seeded(2);
    put_cloud(*state, &r, (cloud){2000, {0, 50, 0}, {9, 9, 9}, 0.5f, 0.5f, 1});
    scree_id far = put_sphere(*state, v3(1e9f, 0, 0), 1, 8);
    assert_ok(scree_world_step(*state));
    assert_int_equal(first_hit(*state, v3(-1e12f, 0, 0), v3(1e12f, 0, 0), 0).body, far);
    scree_filter filter = filter_of(8, SCREE_KIND_ALL);
    scree_hit hits[2];
    uint32_t count;
    scree_ball everywhere = {{0, 0, 0}, FLT_MAX};
    assert_ok(scree_query_nearest(*state, &everywhere, &filter, hits, sizeof *hits, 2, &count));
    assert_true(count == 1 && hits[0].body == far);
}

static void a_small_buffer_gets_the_nearest_and_the_full_count(void **state) {
    scree_id ids[100];
    for (int i = 99; i >= 0; i--) ids[i] = put_sphere(*state, v3((float)(i + 1), 0, 0), 0.5f, 1);
    scree_hit hits[33] = {[32].body = 5};
    uint32_t count;
    scree_ball ball = {{0, 0, 0}, 200};
    assert_ok(scree_query_overlap_ball(*state, &ball, NULL, hits, sizeof *hits, 32, &count));
    assert_int_equal(count, 100);
    for (int i = 0; i < 32; i++) assert_int_equal(hits[i].body, ids[i]);
    assert_int_equal(hits[32].body, 5);
    assert_ok(scree_query_overlap_ball(*state, &ball, NULL, NULL, 0, 0, &count));
    assert_int_equal(count, 100);
}

static void the_filter_comes_before_the_buffer(void **state) {
    rng r = rng_seeded(3);
    put_cloud(*state, &r, (cloud){3000, {0, 0, 0}, {4, 4, 4}, 0.5f, 0.5f, 0});
    scree_id target = put_sphere(*state, v3(4, 4, 4), 0.5f, 8);
    scree_filter filter = filter_of(8, SCREE_KIND_ALL);
    scree_ball ball = {{0, 0, 0}, 10};
    scree_hit hit;
    uint32_t count;
    assert_ok(scree_query_overlap_ball(*state, &ball, &filter, &hit, sizeof hit, 1, &count));
    assert_true(count == 1 && hit.body == target);
    assert_ok(scree_query_nearest(*state, &ball, &filter, &hit, sizeof hit, 1, &count));
    assert_true(count == 1 && hit.body == target);
}

static void a_stale_id_does_not_hide_the_heir_of_its_slot(void **state) {
    scree_filter filter = filter_of(UINT32_MAX, SCREE_KIND_ALL);
    filter.ignore = put_sphere(*state, v3(0, 0, 0), 1, 1);
    assert_ok(scree_body_destroy(*state, filter.ignore));
    scree_id heir = put_sphere(*state, v3(0, 0, 0), 1, 0);
    scree_hit hit;
    scree_cast cast = {{-5, 0, 0}, {5, 0, 0}, 0};
    assert_ok(scree_query_cast(*state, &cast, &filter, &hit, sizeof hit));
    assert_int_equal(hit.body, heir);
}

static void triggers_are_seen_only_on_request(void **state) {
    scree_collider_def def = collider_def_at(SCREE_SHAPE_BOX, SCREE_ROLE_TRIGGER, v3(0, 0, 0));
    scree_id trigger = put_collider(*state, &def);
    assert_int_equal(first_hit(*state, v3(-5, 0, 0), v3(5, 0, 0), 0).body, 0);
    scree_filter filter = filter_of(UINT32_MAX, SCREE_KIND_TRIGGER);
    scree_hit hit;
    scree_cast cast = {{-5, 0, 0}, {5, 0, 0}, 0};
    assert_ok(scree_query_cast(*state, &cast, &filter, &hit, sizeof hit));
    assert_true(hit.body == trigger && hit.kind == SCREE_KIND_TRIGGER);
}

// Gives a collider of each shape whose top is flat, or highest, at (0, 0, 0).
static scree_collider_def ground_of(uint32_t type) {
    static const vec3 vertices[] = {{-9, 0, -9}, {-9, 0, 20}, {20, 0, -9}};
    static const uint32_t indices[] = {0, 1, 2};
    static const float heights[9] = {0};
    static const scree_cell cell = {0, 0, 0};
    static const vec3 places[] = {{0, -0.5f, 0},     {0, -0.5f, 0},     {0, -1, 0},
                                  {0, -1, 0},        {0, 0, 0},         {0, 0, 0},
                                  {-0.8f, 0, -1.1f}, {-0.5f, -1, -0.5f}};
    scree_collider_def def = collider_def_at(type, 0, places[type]);
    if (type == SCREE_SHAPE_MESH) {
        def.vertices = vertices, def.vertex_count = 3, def.indices = indices,
        def.triangle_count = 1;
    }
    if (type == SCREE_SHAPE_HEIGHTFIELD) def.heights = heights, def.rows = def.columns = 3;
    if (type == SCREE_SHAPE_TILES) def.cells = &cell, def.cell_count = 1;
    return def;
}

static uint32_t boxed(const scree_world *world, float height, scree_hit *hit) {
    // A unit cube turned 45 degrees about z reaches 0.707 down.
    scree_box box = {{0, height, 0}, {0, 0, 0.38268343f, 0.92387953f}, {0.5f, 0.5f, 0.5f}};
    uint32_t count;
    assert_ok(scree_query_overlap_box(world, &box, NULL, hit, sizeof *hit, 1, &count));
    return count;
}

static void every_query_meets_every_shape(void **state) {
    for (uint32_t type = SCREE_SHAPE_SPHERE; type <= SCREE_SHAPE_TILES; type++) {
        scree_collider_def def = ground_of(type);
        scree_id ground = put_collider(*state, &def);
        for (int fat = 0; fat < 2; fat++) {
            scree_hit hit = first_hit(*state, v3(0, 3, 0), v3(0, -3, 0), fat ? 0.25f : 0);
            assert_int_equal(hit.body, ground);
            assert_near(hit.distance, fat ? 2.75 : 3, 1e-4);
            assert_near_vec3(hit.normal, v3(0, 1, 0), 1e-4);
            assert_near_vec3(hit.point, v3(0, 0, 0), 1e-4);
        }
        scree_hit hit;
        uint32_t count;
        scree_ball ball = {{0, 3, 0}, 2.99f};
        assert_ok(scree_query_overlap_ball(*state, &ball, NULL, &hit, sizeof hit, 1, &count));
        assert_int_equal(count, 0);
        ball.radius = 50;
        assert_ok(scree_query_nearest(*state, &ball, NULL, &hit, sizeof hit, 1, &count));
        assert_true(count == 1 && hit.body == ground);
        assert_near(hit.distance, 3, 1e-4);
        assert_int_equal(boxed(*state, 0.72f, &hit), 0);
        assert_int_equal(boxed(*state, 0.69f, &hit), 1);
        assert_near(hit.distance, 0.69, 1e-4);
        assert_ok(scree_body_destroy(*state, ground));
    }
}

static void a_container_is_solid_outside(void **state) {
    scree_collider_def def = collider_def_at(SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER, v3(0, 0, 0));
    def.half_extents = v3_splat(4);
    scree_id room = put_collider(*state, &def);
    scree_hit inside = first_hit(*state, v3(0, 0, 0), v3(9, 0, 0), 0);
    assert_int_equal(inside.body, room);
    assert_near(inside.distance, 4, 1e-5);
    assert_near_vec3(inside.normal, v3(-1, 0, 0), 1e-6);
    scree_hit outside = first_hit(*state, v3(9, 0, 0), v3(0, 0, 0), 0);
    assert_true(outside.body == room && outside.distance == 0);
}

static void bad_arguments_are_named_and_write_nothing(void **state) {
    put_sphere(*state, v3(0, 0, 0), 1, 1);
    scree_cast casts[3] = {[2].end.y = NAN};
    scree_hit hits[3] = {{.body = 5}};
    const uint32_t size = sizeof *hits;
    uint32_t count;
    const scree_result bad = SCREE_ERROR_ARGUMENT;
    assert_fails(scree_query_cast_batch(*state, casts, sizeof *casts, 3, NULL, 0, hits, size), bad,
                 "casts[2].end");
    scree_filter filters[2] = {filter_of(1, 1), filter_of(1, 32)};
    assert_fails(scree_query_cast_batch(*state, casts, 0, 2, filters, sizeof *filters, hits, size),
                 bad, "filters[1].kinds");
    assert_fails(scree_query_cast_batch(*state, casts, 4, 2, NULL, 0, hits, size), bad, "casts");
    assert_fails(scree_query_cast(NULL, casts, NULL, hits, size), bad, "world");
    assert_fails(scree_query_cast(*state, NULL, NULL, hits, size), bad, "cast");
    assert_fails(scree_query_cast(*state, casts, NULL, NULL, size), bad, "hit");
    assert_fails(scree_query_cast(*state, casts, NULL, hits, 8), bad, "hit");
    assert_fails(scree_query_cast(*state, casts, &(scree_filter){0}, hits, size), bad, "filter");
    assert_fails(scree_query_cast_all(*state, casts, NULL, hits, size, 3, NULL), bad, "count");
    assert_fails(
        scree_query_nearest(*state, &(scree_ball){.radius = -1}, NULL, hits, size, 3, &count), bad,
        "range.radius");
    scree_box unturned = {.half_extents = {1, 1, 1}};
    assert_fails(scree_query_overlap_box(*state, &unturned, NULL, hits, size, 3, &count), bad,
                 "box.rotation");
    assert_int_equal(hits[0].body, 5);
    assert_ok(scree_query_cast_batch(*state, NULL, 0, 0, NULL, 0, NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WEIGHTLESS_TEST(a_hit_describes_its_body),
        WEIGHTLESS_TEST(a_cast_of_no_length_hits_only_what_holds_it),
        WEIGHTLESS_TEST(a_cast_in_the_plane_of_a_face_stays_finite),
        WEIGHTLESS_TEST(a_cast_from_12_km_tells_a_hit_from_a_miss),
        WEIGHTLESS_TEST(the_longest_cast_and_range_find_a_far_sphere),
        WEIGHTLESS_TEST(a_small_buffer_gets_the_nearest_and_the_full_count),
        WEIGHTLESS_TEST(the_filter_comes_before_the_buffer),
        WEIGHTLESS_TEST(a_stale_id_does_not_hide_the_heir_of_its_slot),
        WEIGHTLESS_TEST(triggers_are_seen_only_on_request),
        WEIGHTLESS_TEST(every_query_meets_every_shape),
        WEIGHTLESS_TEST(a_container_is_solid_outside),
        WEIGHTLESS_TEST(bad_arguments_are_named_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
