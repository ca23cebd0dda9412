// Every query on a mesh, a heightfield and tiles. Each is the same flat floor, and a box in its
// place gives the right answers.
#include "level.h"

enum { SIDE = 12, HEAVY_LAYER = 1, BOX_LAYER = 2 };

static geometry ground;

typedef struct twins {
    scree_world *world;
    scree_id heavy;
    pose at;
    scree_filter filters[2]; // for the heavy shape, and for the box
} twins;

static twins twins_of(uint32_t shape, rng *r) {
    twins t = {.world = world_of(space_def()), .at.position = rng_vec3(r, -20, 20)};
    t.at.rotation = rng_rotation(r);
    geometry_floor(&ground, shape, SIDE, SIDE);
    ground.def.position = t.at.position;
    ground.def.rotation = t.at.rotation;
    t.heavy = add_collider(t.world, ground.def);
    vec3 half = v3(SIDE / 2.0f, 0.5f, SIDE / 2.0f);
    scree_collider_def box =
        box_at(SCREE_ROLE_SOLID, pose_to_world(&t.at, v3_with(half, 1, -0.5f)), half);
    box.rotation = t.at.rotation;
    box.layer = BOX_LAYER;
    add_collider(t.world, box);
    for (int i = 0; i < 2; i++) {
        assert_ok(scree_filter_init(&t.filters[i], sizeof *t.filters));
        t.filters[i].mask = i ? BOX_LAYER : HEAVY_LAYER;
    }
    return t;
}

// Away from the rim, where the shapes differ. Every other point is over a vertex.
static vec3 over_floor(const twins *t, float low, float high, rng *r) {
    vec3 local = rng_vec3(r, 4, SIDE - 4);
    if (rng_below(r, 2)) local = v3(floorf(local.x), 0, floorf(local.z));
    return pose_to_world(&t->at, v3_with(local, 1, rng_float(r, low, high)));
}

static void assert_feature_is_at(const twins *t, const scree_hit *hit) {
    uint32_t square = ground.def.shape == SCREE_SHAPE_TILES ? hit->feature : hit->feature / 2;
    uint32_t row = square / SIDE;
    vec3 middle = v3((float)(square % SIDE) + 0.5f, 0, (float)row + 0.5f);
    assert_near_vec3(pose_to_local(&t->at, hit->point), middle, 0.501);
}

static void assert_same_hit(const twins *t, const scree_hit hits[2]) {
    assert_int_equal(hits[0].body, hits[1].body ? t->heavy : 0);
    if (!hits[0].body) return;
    assert_near(hits[0].distance, hits[1].distance, 1e-3);
    assert_near_vec3(hits[0].point, hits[1].point, 1e-3);
    assert_near_vec3(hits[0].normal, hits[1].normal, 1e-3);
    assert_feature_is_at(t, hits);
}

static void check_casts(const twins *t, rng *r) {
    scree_cast cast = {.start = over_floor(t, 1.1f, 4, r)};
    cast.end = over_floor(t, -2, 1.5f, r);
    cast.radius = rng_below(r, 2) ? 0 : rng_float(r, 0.1f, 1);
    scree_hit hits[2];
    assert_ok(scree_query_cast_batch(t->world, &cast, 0, 2, t->filters, sizeof *t->filters, hits,
                                     sizeof *hits));
    assert_same_hit(t, hits);
    assert_ok(scree_query_cast(t->world, &cast, &t->filters[0], hits, sizeof *hits));
    assert_same_hit(t, hits);
    uint32_t count;
    assert_ok(scree_query_cast_all(t->world, &cast, t->filters, hits, sizeof *hits, 1, &count));
    assert_int_equal(count, hits[1].body != 0);
    assert_same_hit(t, hits);
}

static void check_balls(const twins *t, rng *r) {
    scree_ball ball = {.position = over_floor(t, 0.1f, 3, r)};
    ball.radius = rng_float(r, 0, 3);
    scree_hit overlaps[2] = {{0}};
    scree_hit nearest[2] = {{0}};
    uint32_t counts[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(scree_query_overlap_ball(t->world, &ball, &t->filters[i], &overlaps[i],
                                           sizeof *overlaps, 1, &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    assert_same_hit(t, overlaps);
    assert_ok(scree_query_nearest_batch(t->world, &ball, 0, 2, t->filters, sizeof *t->filters,
                                        nearest, sizeof *nearest, 1, counts));
    assert_int_equal(counts[0], counts[1]);
    assert_same_hit(t, nearest);
}

static void check_box(const twins *t, rng *r) {
    scree_box box = {.position = over_floor(t, 0.1f, 3, r)};
    box.rotation = rng_rotation(r);
    box.half_extents = rng_vec3(r, 0, 1.5f);
    vec3 up = quat_unrotate(box.rotation, quat_rotate(t->at.rotation, v3(0, 1, 0)));
    float lowest = pose_to_local(&t->at, box.position).y - v3_dot(v3_abs(up), box.half_extents);
    uint32_t count;
    assert_ok(scree_query_overlap_box(t->world, &box, t->filters, NULL, 0, 0, &count));
    if (fabsf(lowest) > 1e-3f) assert_int_equal(count, lowest < 0);
}

static void every_query_agrees_with_a_box(void **state) {
    (void)state;
    rng r = rng_seeded(1);
    for (uint32_t n = 0; n < 12; n++) {
        twins t = twins_of(HEAVY_SHAPES[n % 3], &r);
        for (int i = 0; i < 100; i++) {
            check_casts(&t, &r);
            check_balls(&t, &r);
            check_box(&t, &r);
        }
        close_world(t.world);
    }
}

static void a_cast_from_inside_hits_at_once_unless_it_is_a_mesh(void **state) {
    (void)state;
    rng r = rng_seeded(2);
    for (uint32_t n = 0; n < 3; n++) {
        twins t = twins_of(HEAVY_SHAPES[n], &r);
        scree_cast cast = {pose_to_world(&t.at, v3(5.3f, -0.4f, 5.6f)),
                           pose_to_world(&t.at, v3(5.3f, 3, 5.6f)), 0};
        scree_hit hit;
        assert_ok(scree_query_cast(t.world, &cast, t.filters, &hit, sizeof hit));
        assert_int_equal(hit.body, t.heavy);
        assert_near(hit.distance, HEAVY_SHAPES[n] == SCREE_SHAPE_MESH ? 0.4 : 0, 1e-4);
        close_world(t.world);
    }
}

static float distance_down(const scree_world *w, float x, float z) {
    scree_hit hit;
    assert_ok(
        scree_query_cast(w, &(scree_cast){{x, 50, z}, {x, -50, z}, 0}, NULL, &hit, sizeof hit));
    return hit.body ? hit.distance : -1;
}

static void queries_see_an_edit_at_once(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    geometry_floor(&ground, SCREE_SHAPE_TILES, 4, 4);
    scree_id id = add_collider(w, ground.def);
    assert_near(distance_down(w, 1.5f, 1.5f), 50, 1e-4);
    assert_ok(scree_collider_set_tiles(w, id, &(scree_cell){1, -1, 1}, 1, 0));
    assert_ok(scree_collider_set_tiles(w, id, &(scree_cell){-40, 9, 1}, 1, 1));
    assert_near(distance_down(w, 1.5f, 1.5f), -1, 0);
    assert_near(distance_down(w, -39.5f, 1.5f), 40, 1e-4);

    geometry_floor(&ground, SCREE_SHAPE_HEIGHTFIELD, 4, 4);
    id = add_collider(w, ground.def);
    assert_near(distance_down(w, 1.5f, 1.5f), 50, 1e-4);
    assert_ok(scree_collider_set_heights(w, id, 2, 2, 1, 1, &(float){30}));
    assert_near(distance_down(w, 1.5f, 1.5f), 35, 1e-4);
    close_world(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_agrees_with_a_box),
        cmocka_unit_test(a_cast_from_inside_hits_at_once_unless_it_is_a_mesh),
        cmocka_unit_test(queries_see_an_edit_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
