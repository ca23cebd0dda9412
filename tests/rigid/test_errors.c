// Bad input, full capacities and memory.
#include "stage.h"
#include "support/allocator.h"

static scree_rigid_def rigid_defaults(void) {
    scree_rigid_def def;
    assert_ok(scree_rigid_def_init(&def, sizeof def));
    return def;
}

static scree_world *world_with(scree_rigid_def def) {
    scree_world *world = world_from(world_defaults());
    assert_ok(scree_rigid_attach(world, &def));
    return world;
}

static void test_attaching_is_checked_and_can_be_undone(void **state) {
    (void)state;
    scree_world *world = world_from(world_defaults());
    scree_rigid_def def = rigid_defaults();
    def.max_contacts = 0;
    assert_fails(scree_rigid_attach(world, &def), SCREE_ERROR_ARGUMENT, "max_contacts");
    def.size = 0;
    assert_fails(scree_rigid_attach(world, &def), SCREE_ERROR_ARGUMENT, "def.size");
    assert_fails(scree_rigid_attach(NULL, NULL), SCREE_ERROR_ARGUMENT, "world");
    assert_fails(scree_rigid_detach(world), SCREE_ERROR_UNSUPPORTED, "scree_rigid_attach");

    scree_id crate = add_crate(world, v3_splat(0));
    assert_ok(scree_rigid_attach(world, NULL));
    assert_fails(scree_rigid_attach(world, NULL), SCREE_ERROR_ARGUMENT, "already");
    run(world, 10);
    vec3 fallen = position_of(world, crate);
    assert_true(fallen.y < -0.1f);
    assert_ok(scree_rigid_detach(world));
    run(world, 10);
    assert_near_vec3(position_of(world, crate), fallen, 0);
    scree_world_destroy(world);
}

static void test_too_many_colliders_fail_each_step_until_they_go(void **state) {
    (void)state;
    scree_rigid_def def = rigid_defaults();
    def.max_colliders = 2;
    scree_world *world = world_with(def);
    scree_id first = add_crate(world, v3(0, 0, 0));
    add_crate(world, v3(5, 0, 0));
    scree_id extra = add_crate(world, v3(10, 0, 0));
    for (int step = 0; step < 2; step++)
        assert_fails(scree_world_step(world), SCREE_ERROR_CAPACITY, "max_colliders is 2");
    assert_true(position_of(world, first).y < 0);
    assert_ok(scree_body_destroy(world, extra));
    run(world, 1);
    scree_world_destroy(world);
}

static void test_too_many_contacts_or_pairs_are_reported(void **state) {
    (void)state;
    for (int limits_pairs = 0; limits_pairs < 2; limits_pairs++) {
        scree_rigid_def def = rigid_defaults();
        def.max_contacts = 16;
        if (limits_pairs) def.max_pairs = 16;
        scree_world *world = world_with(def);
        add_floor(world);
        for (int i = 0; i < 300; i++) add_crate(world, v3(2 * (float)i, 0.5f, 0));
        for (int step = 0; step < 3; step++)
            assert_fails(scree_world_step(world), SCREE_ERROR_CAPACITY, "max_contacts (16)");
        scree_world_destroy(world);
    }
}

static void test_numbers_that_would_overflow_in_jolt_never_reach_it(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    add_floor(world);
    const scree_collider_def good = box_def(SCREE_ROLE_DYNAMIC, v3(0, 0.5f, 0), v3_splat(0.5f));
    scree_collider_def bad[] = {good, good, good, good};
    bad[0].mass = 1e15f;
    bad[1].half_extents.y = 1e-9f;
    bad[2].half_extents.z = 1e11f;
    bad[3].position.x = 1e12f;
    const char *names[] = {"mass", "half_extents.y", "half_extents.z", "position"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scree_id id = spawn(world, bad[i]);
        assert_fails(scree_world_step(world), SCREE_ERROR_ARGUMENT, names[i]);
        assert_ok(scree_body_destroy(world, id));
        run(world, 1);
    }
    scree_id crate = spawn(world, good);
    assert_ok(scree_body_apply_impulse(world, crate, &(vec3){1e12f, 0, 0}, &(vec3){0, 1e6f, 0}));
    run(world, 5);
    assert_between(v3_length(velocity_of(world, crate)), 1, 1001);
    scree_world_destroy(world);
}

static void test_levels_without_volume_are_taken(void **state) {
    (void)state;
    static const vec3 line[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    scree_world *world = rigid_world();
    scree_collider_def def = collider_def(SCREE_SHAPE_MESH, SCREE_ROLE_KINEMATIC, v3_splat(0));
    def.vertices = line;
    def.vertex_count = 3;
    def.indices = (const uint32_t[]){0, 1, 2};
    def.triangle_count = 1;
    spawn(world, def);
    spawn(world, collider_def(SCREE_SHAPE_TILES, SCREE_ROLE_SOLID, v3_splat(0)));
    def = collider_def(SCREE_SHAPE_CYLINDER, SCREE_ROLE_SOLID, v3(5, 0, 0));
    def.radius = def.height = 0;
    spawn(world, def);
    spawn(world, box_def(SCREE_ROLE_SOLID, v3_splat(0), v3(9, 0, 9)));
    scree_id crate = add_crate(world, v3(0, 0.6f, 0));
    run_until_asleep(world, 200);
    assert_near(position_of(world, crate).y, 0.5, 0.01);
    scree_world_destroy(world);
}

static void test_character_and_query_arguments_are_checked(void **state) {
    (void)state;
    scree_rigid_def def = rigid_defaults();
    def.max_characters = 1;
    scree_world *world = world_with(def);
    scree_collider_def capsule = collider_def(SCREE_SHAPE_CAPSULE, SCREE_ROLE_DYNAMIC, v3_splat(0));
    scree_id first = spawn(world, capsule);
    scree_id second = spawn(world, capsule);
    scree_character_def steep;
    assert_ok(scree_character_def_init(&steep, sizeof steep));
    steep.max_slope = 120;
    assert_fails(scree_character_set_def(world, first, &steep), SCREE_ERROR_ARGUMENT, "max_slope");
    assert_fails(scree_character_set_def(world, add_floor(world), NULL), SCREE_ERROR_ARGUMENT,
                 "capsule");
    assert_fails(scree_character_jump(world, first, 1, NULL), SCREE_ERROR_ARGUMENT, "no character");
    assert_ok(scree_character_set_def(world, first, NULL));
    assert_fails(scree_character_set_def(world, second, NULL), SCREE_ERROR_CAPACITY,
                 "max_characters");
    assert_fails(scree_character_walk(world, first, &(vec3){NAN, 0, 0}), SCREE_ERROR_ARGUMENT,
                 "velocity");
    assert_fails(scree_character_jump(world, first, -1, NULL), SCREE_ERROR_ARGUMENT, "speed");
    assert_ok(scree_body_destroy(world, first));
    assert_fails(scree_character_jump(world, first, 1, NULL), SCREE_ERROR_STALE_ID, "id");
    assert_ok(scree_character_set_def(world, second, NULL));

    uint32_t count = 0;
    aabb bounds = {{0, NAN, 0}, {1, 1, 1}};
    assert_fails(scree_rigid_sweep_bounds(world, &bounds, &(vec3){0, 0, 0}, NULL, NULL, 0, &count),
                 SCREE_ERROR_ARGUMENT, "bounds.min");
    assert_fails(
        scree_rigid_overlap_ball(world, &(scree_ball){{0, 0, 0}, -1}, NULL, NULL, 0, &count),
        SCREE_ERROR_ARGUMENT, "radius");
    assert_fails(
        scree_rigid_overlap_ball(world, &(scree_ball){{0, 0, 0}, 1}, NULL, NULL, 4, &count),
        SCREE_ERROR_ARGUMENT, "ids");
    scree_world_destroy(world);
}

static void test_a_snapshot_too_large_for_the_capacities_leaves_the_world_alone(void **state) {
    (void)state;
    scree_world *large = rigid_world();
    for (int i = 0; i < 3; i++) add_crate(large, v3(5 * (float)i, 0, 0));
    run(large, 1);
    static uint8_t bytes[1 << 16];
    uint64_t size = 0;
    assert_ok(scree_snapshot_save_portable(large, bytes, sizeof bytes, &size));
    scree_rigid_def def = rigid_defaults();
    def.max_colliders = 2;
    scree_world *small = world_with(def);
    uint64_t before = hash_of(small);
    assert_fails(scree_snapshot_load_portable(small, bytes, size), SCREE_ERROR_CAPACITY,
                 "max_colliders");
    assert_true(hash_of(small) == before);
    scree_world_destroy(large);
    scree_world_destroy(small);
}

// Returns whether an allocation was refused. Jolt's own heap is left to the leak sanitizer.
static bool live_a_life(uint64_t fail_at) {
    test_allocator heap = {0};
    scree_world_def def = world_defaults();
    test_allocator_attach(&heap, &def);
    scree_world *world = world_from(def);
    add_floor(world);
    scree_id crate = add_crate(world, v3(0, 0.5f, 0));
    scree_id ball = spawn_sphere(world, sphere_def(v3(0, 1.5f, 0), 0.5f, 1));
    heap.fail_at = heap.calls + fail_at;
    scree_rigid_def small = rigid_defaults();
    small.max_colliders = small.max_contacts = small.max_pairs = 16;
    if (scree_rigid_attach(world, &small) == SCREE_ERROR_MEMORY)
        assert_ok(scree_rigid_attach(world, &small));
    for (int step = 0; step < 8; step++) {
        scree_result result = scree_world_step(world);
        assert_true(result == SCREE_OK || result == SCREE_ERROR_MEMORY);
    }
    uint64_t settled = heap.calls;
    run(world, 10);
    assert_int_equal(heap.calls, settled);
    assert_near(position_of(world, crate).y, 0.5, 0.02);
    assert_near(position_of(world, ball).y, 1.5, 0.03);
    scree_world_destroy(world);
    assert_int_equal(heap.blocks, 0);
    return heap.refusals;
}

static void test_any_allocation_may_fail_and_none_leaks(void **state) {
    (void)state;
    uint64_t fail_at = 1;
    while (live_a_life(fail_at)) fail_at++;
    assert_true(fail_at > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_attaching_is_checked_and_can_be_undone),
        cmocka_unit_test(test_too_many_colliders_fail_each_step_until_they_go),
        cmocka_unit_test(test_too_many_contacts_or_pairs_are_reported),
        cmocka_unit_test(test_numbers_that_would_overflow_in_jolt_never_reach_it),
        cmocka_unit_test(test_levels_without_volume_are_taken),
        cmocka_unit_test(test_character_and_query_arguments_are_checked),
        cmocka_unit_test(test_a_snapshot_too_large_for_the_capacities_leaves_the_world_alone),
        cmocka_unit_test(test_any_allocation_may_fail_and_none_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
