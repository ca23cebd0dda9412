// Every shape of body on every shape of level, and the direct queries.
#include "stage.h"
#include "support/rng.h"

enum { PLANE, PATCH, BOX, ROOM, CYLINDER, MESH, FLIPPED_MESH, HEIGHTFIELD, TILES, LEVELS };

// Each is flat at y = 0 around the origin.
static scree_collider_def level(int which, uint32_t roles) {
    static const vec3 corners[] = {{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}};
    static const uint32_t triangles[] = {0, 2, 1, 0, 3, 2, 0, 1, 2, 0, 2, 3};
    static const float heights[] = {2, 2, 2, 2, 2, 2};
    static const scree_cell cells[] = {{-1, -1, -1}, {0, -1, -1}, {-1, -1, 0}, {0, -1, 0}};
    static const uint32_t shapes[] = {
        SCREE_SHAPE_PLANE, SCREE_SHAPE_PLANE,       SCREE_SHAPE_BOX,
        SCREE_SHAPE_BOX,   SCREE_SHAPE_CYLINDER,    SCREE_SHAPE_MESH,
        SCREE_SHAPE_MESH,  SCREE_SHAPE_HEIGHTFIELD, SCREE_SHAPE_TILES};
    scree_collider_def def = collider_def(
        shapes[which], roles | (which == ROOM ? SCREE_ROLE_CONTAINER : 0), v3_splat(0));
    def.half_extents = v3_splat(9);
    def.radius = 9;
    if (which == PATCH) def.half_extent = 9;
    if (which == BOX) def.position.y = -9;
    if (which == ROOM) def.position.y = 9;
    if (which == CYLINDER) def.position.y = -1;
    if (def.shape == SCREE_SHAPE_MESH) {
        def.vertices = corners;
        def.vertex_count = 4;
        def.indices = triangles + (which == FLIPPED_MESH ? 6 : 0);
        def.triangle_count = 2;
    }
    if (which == HEIGHTFIELD) {
        def.position = v3(-9, -1, -9);
        def.cell_size = v3(9, 0.5f, 18);
        def.heights = heights;
        def.columns = 3;
        def.rows = 2;
    }
    if (which == TILES) {
        def.cell_size = v3(9, 1, 9);
        def.cells = cells;
        def.cell_count = COUNT_OF(cells);
    }
    return def;
}

static void test_every_body_rests_on_every_level(void **state) {
    (void)state;
    for (int n = 0; n < LEVELS + HEIGHTFIELD; n++) {
        scree_world *world = rigid_world();
        spawn(world, level(n % LEVELS, n < LEVELS ? SCREE_ROLE_SOLID : SCREE_ROLE_KINEMATIC));
        scree_id bodies[4];
        for (uint32_t shape = SCREE_SHAPE_SPHERE; shape <= SCREE_SHAPE_CYLINDER; shape++) {
            scree_collider_def def =
                collider_def(shape, SCREE_ROLE_DYNAMIC, v3(2 * (float)shape - 3, 1.2f, 1));
            def.lock_rotation = shape == SCREE_SHAPE_CAPSULE;
            bodies[shape] = spawn(world, def);
        }
        run(world, 120);
        for (uint32_t shape = SCREE_SHAPE_SPHERE; shape <= SCREE_SHAPE_CYLINDER; shape++) {
            assert_near(position_of(world, bodies[shape]).y, shape <= SCREE_SHAPE_BOX ? 0.5 : 1,
                        0.008);
        }
        scree_world_destroy(world);
    }
}

static void test_round_levels_hold_a_body(void **state) {
    (void)state;
    const struct {
        uint32_t shape, roles;
        float centre;
    } levels[] = {{SCREE_SHAPE_SPHERE, SCREE_ROLE_SOLID, -9},
                  {SCREE_SHAPE_SPHERE, SCREE_ROLE_CONTAINER, 9},
                  {SCREE_SHAPE_CAPSULE, SCREE_ROLE_KINEMATIC, -10}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        scree_world *world = rigid_world();
        scree_collider_def def =
            collider_def(levels[i].shape, levels[i].roles, v3(0, levels[i].centre, 0));
        def.radius = 9;
        def.height = 20;
        spawn(world, def);
        scree_id crate = add_crate(world, v3(0, 1, 0));
        run(world, 120);
        assert_near(position_of(world, crate).y, 0.51, 0.035);
        scree_world_destroy(world);
    }
}

static void test_a_plane_has_no_edge_unless_it_is_given_one(void **state) {
    (void)state;
    for (int which = PLANE; which <= PATCH; which++) {
        scree_world *world = rigid_world();
        spawn(world, level(which, SCREE_ROLE_SOLID));
        scree_id crate = add_crate(world, v3(which == PLANE ? 5000 : 10, 0.6f, 0));
        run(world, 60);
        assert_int_equal(position_of(world, crate).y > 0.49f, which == PLANE);
        scree_world_destroy(world);
    }
}

static void test_edited_ground_drops_a_sleeper(void **state) {
    (void)state;
    for (int which = HEIGHTFIELD; which <= TILES; which++) {
        scree_world *world = rigid_world();
        scree_id ground = spawn(world, level(which, SCREE_ROLE_SOLID));
        scree_id crate = add_crate(world, v3(4, 0.5f, 4));
        run_until_asleep(world, 100);
        assert_ok(which == TILES
                      ? scree_collider_set_tiles(world, ground, &(scree_cell){0, -1, 0}, 1, 0)
                      : scree_collider_set_heights(world, ground, 0, 0, 3, 2, (float[6]){0}));
        run(world, 60);
        assert_between(position_of(world, crate).y, -5, -0.4);
        scree_world_destroy(world);
    }
}

static void test_a_platform_carries_a_sleeper_but_a_teleport_gives_no_speed(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    scree_id platform = spawn(world, level(BOX, SCREE_ROLE_KINEMATIC));
    scree_id crate = add_crate(world, v3(0, 0.5f, 0));
    run_until_asleep(world, 100);
    set_vector(world, platform, SCREE_FIELD_POSITION, v3(1, -9, 0));
    run(world, 1);
    assert_near_vec3(velocity_of(world, crate), v3_splat(0), 0.01);
    set_vector(world, platform, SCREE_FIELD_VELOCITY, v3(2, 1, 0));
    run(world, 60);
    assert_near_vec3(velocity_of(world, crate), v3(2, 1, 0), 0.01);
    set_vector(world, platform, SCREE_FIELD_VELOCITY, v3_splat(0));
    run_until_asleep(world, 200);
    assert_near(position_of(world, crate).y, 1.5, 0.01);
    scree_world_destroy(world);
}

enum { BOXES = 200 };

typedef struct field {
    scree_world *world;
    scree_id ids[BOXES];
    vec3 centres[BOXES];
} field;

static void scatter_boxes(field *f, rng *r) {
    f->world = weightless_world();
    for (int i = 0; i < BOXES; i++) {
        f->centres[i] = rng_vec3(r, -10, 10);
        scree_collider_def def = box_def(SCREE_ROLE_SOLID, f->centres[i], v3_splat(1));
        def.layer = 1U << i % 2;
        f->ids[i] = spawn(f->world, def);
    }
    run(f->world, 1);
}

// Jolt rounds edges a little, so a box that is within a hair of touching may go either way.
static void assert_found(const field *f, const float *gaps, const scree_id *found, uint32_t count) {
    uint32_t next = 0;
    for (int i = 0; i < BOXES; i++) {
        bool is_found = next < count && found[next] == f->ids[i];
        next += is_found;
        if (fabsf(gaps[i]) > 0.02f) assert_int_equal(is_found, gaps[i] < 0);
    }
    assert_int_equal(next, count);
}

static void test_direct_queries_equal_brute_force(void **state) {
    (void)state;
    rng r = rng_seeded(5);
    field f;
    scatter_boxes(&f, &r);
    scree_id found[BOXES];
    uint32_t count = 0;
    float gaps[BOXES];
    for (int round = 0; round < 40; round++) {
        scree_ball ball = {rng_vec3(&r, -10, 10), round % 4 ? 3.0f : 0.0f};
        for (int i = 0; i < BOXES; i++) {
            vec3 out = v3_sub(v3_abs(v3_sub(ball.position, f.centres[i])), v3_splat(1));
            gaps[i] = v3_length(v3_max(out, v3_splat(0))) +
                      min_f(max_f(out.x, max_f(out.y, out.z)), 0) - ball.radius;
        }
        assert_ok(scree_rigid_overlap_ball(f.world, &ball, NULL, found, BOXES, &count));
        assert_found(&f, gaps, found, count);

        aabb bounds = aabb_around(ball.position, 2);
        vec3 motion = v3(round % 2 ? 8.0f : 0.0f, 0, 0);
        for (int i = 0; i < BOXES; i++) {
            vec3 apart = v3_abs(v3_sub(v3_add_scaled(ball.position, motion, 0.5f), f.centres[i]));
            gaps[i] = max_f(apart.x - motion.x / 2, max_f(apart.y, apart.z)) - 3;
        }
        assert_ok(scree_rigid_sweep_bounds(f.world, &bounds, &motion, NULL, found, BOXES, &count));
        assert_found(&f, gaps, found, count);
    }
    scree_world_destroy(f.world);
}

static void test_direct_queries_filter_and_count_in_full(void **state) {
    (void)state;
    rng r = rng_seeded(6);
    field f;
    scatter_boxes(&f, &r);
    scree_filter filter;
    assert_ok(scree_filter_init(&filter, sizeof filter));
    filter.mask = 2;
    filter.ignore = f.ids[1];
    assert_ok(scree_body_destroy(f.world, f.ids[3]));
    scree_id found[2] = {0};
    uint32_t count = 0;
    assert_ok(
        scree_rigid_overlap_ball(f.world, &(scree_ball){{0, 0, 0}, 99}, &filter, found, 1, &count));
    assert_int_equal(count, BOXES / 2 - 2);
    assert_true(found[0] == f.ids[5] && found[1] == 0);

    aabb nothing = aabb_empty();
    assert_ok(
        scree_rigid_sweep_bounds(f.world, &nothing, &(vec3){9, 0, 0}, NULL, found, 2, &count));
    assert_int_equal(count, 0);
    scree_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_body_rests_on_every_level),
        cmocka_unit_test(test_round_levels_hold_a_body),
        cmocka_unit_test(test_a_plane_has_no_edge_unless_it_is_given_one),
        cmocka_unit_test(test_edited_ground_drops_a_sleeper),
        cmocka_unit_test(test_a_platform_carries_a_sleeper_but_a_teleport_gives_no_speed),
        cmocka_unit_test(test_direct_queries_equal_brute_force),
        cmocka_unit_test(test_direct_queries_filter_and_count_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
