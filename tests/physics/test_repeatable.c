// What must not change a bit: threads, instruction sets, storage and reads. And no allocation.
#include "physics/lab.h"
#include "support/allocator.h"

typedef enum kind { GAS, PILE, MIXED, TIERED, FLAT, KINDS } kind;

static void add_mixture(scree_world *w, uint32_t count, vec3 half_extents) {
    rng r = rng_seeded(9);
    add_collider(w, box_def(v3_splat(0), v3_add(half_extents, v3_splat(2)), SCREE_ROLE_CONTAINER));
    for (uint32_t i = 0; i < 12; i++) {
        scree_collider_def def = shape_def(i % 4, i % 3 ? SCREE_ROLE_SOLID : SCREE_ROLE_KINEMATIC);
        def.position = v3_mul(rng_vec3(&r, -1, 1), half_extents);
        def.rotation = rng_rotation(&r);
        if (i % 3 == 0) def.spin = v3(0, 0, 2);
        add_collider(w, def);
    }
    for (uint32_t i = 0; i < count; i++) {
        scree_sphere_def b = moving_ball(v3_mul(rng_vec3(&r, -1, 1), half_extents), v3_splat(0));
        b.velocity = rng_vec3(&r, -6, 6);
        b.radius = i % 200 ? rng_float(&r, 0.1f, 0.6f) : 1.8f;
        b.mass = rng_float(&r, 0.5f, 4);
        b.friction = i % 3 ? 0.6f : 0;
        b.restitution = i % 4 ? 0 : 0.8f;
        b.rolling_resistance = i % 5 ? 0 : 0.05f;
        b.linear_damping = i % 7 ? 0 : 1;
        b.response = i % 11 < 3 ? i % 11 : 0;
        b.layer = 1U << i % 3;
        b.mask = i % 13 ? ALL : 1;
        b.bullet = i % 97 == 0;
        spawn(w, b);
    }
}

// `size` 1 is a few hundred spheres; 4 is enough for every stage to be split among threads.
static scree_world *build(kind which, scree_world_def def, int size) {
    uint32_t count = 100 * (uint32_t)(size * size * size) + 203;
    float reach = 4.5f * (float)size;
    if (which == PILE || which == MIXED || which == FLAT) def.gravity.y = -G;
    if (which == MIXED) def.substeps = 2;
    if (which == FLAT) def.lock_plane = SCREE_LOCK_PLANE_XY;
    scree_world *w = create(def);
    if (which == GAS || which == TIERED) add_gas(w, count, reach + 2);
    if (which == PILE) add_pile(w, v3_splat(0), 1, 8 * size, 5);
    if (which == MIXED) add_mixture(w, count, v3_splat(reach));
    if (which == FLAT) add_mixture(w, count, v3(reach * (float)size * 3, reach * 2, 0));
    if (which == TIERED) {
        const scree_tier tiers[] = {
            tier_of(SCREE_PRESET_EXACT, reach / 2, 1), tier_of(SCREE_PRESET_EXACT, reach, 2),
            tier_of(SCREE_PRESET_BUDGET, 2 * reach, 8), tier_of(SCREE_PRESET_BUDGET, 3 * reach, 0)};
        set_tiers(w, tiers, 4);
        look_from(w, v3(-reach, 0, 0));
    }
    return w;
}

static uint64_t run_to_hash(kind which, scree_world_def def, int size, int steps) {
    scree_world *w = build(which, def, size);
    run_steps(w, steps);
    uint64_t hash = hash_of(w);
    assert_ok(scree_world_destroy(w));
    return hash;
}

static void run_backwards(void *context, scree_task_fn task, void *task_context, uint32_t count) {
    (void)context;
    while (count--) task(task_context, count);
}

static void threads_and_the_order_of_tasks_change_no_bit(void **state) {
    (void)state;
    for (kind which = 0; which < KINDS; which++) {
        int steps = which == PILE ? 20 : 9;
        scree_world_def def = space_def();
        uint64_t expected = run_to_hash(which, def, 4, steps);
        def.threads = 3;
        assert_int_equal(run_to_hash(which, def, 4, steps), expected);
        def.threads = 8;
        def.run_tasks = run_backwards;
        assert_int_equal(run_to_hash(which, def, 4, steps), expected);
    }
}

static void instruction_sets_change_no_bit(void **state) {
    (void)state;
    for (kind which = 0; which < KINDS; which++) {
        scree_world_def def = space_def();
        uint64_t expected = run_to_hash(which, def, 1, 50);
        for (def.simd = SCREE_SIMD_SCALAR; scree_simd_name(def.simd); def.simd++) {
            scree_world *probe = NULL;
            if (scree_world_create(&def, &probe) == SCREE_ERROR_UNSUPPORTED) continue;
            assert_ok(scree_world_destroy(probe));
            assert_int_equal(run_to_hash(which, def, 1, 50), expected);
        }
    }
}

static void assert_same_motion(scree_world *a, scree_world *b, const char *what) {
    crowd first = crowd_read(a), second = crowd_read(b);
    for (uint32_t i = 0; i < first.count; i++) {
        if (memcmp(&first.balls[i].position, &second.balls[i].position, 3 * sizeof(vec3)) != 0)
            fail_msg("%s changed the motion of sphere %u", what, i);
    }
    free(first.balls);
    free(second.balls);
}

// Writing another value and then the old one makes the world store the field for each sphere.
static void make_vary(scree_world *w, const scree_member *member) {
    scree_id id;
    uint32_t count;
    assert_ok(
        scree_group_get(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_ID, &id, sizeof id, 1, &count));
    uint32_t old[4] = {0};
    assert_ok(scree_bodies_get(w, &id, 0, 1, member->field, old, sizeof old, NULL));
    const uint32_t flipped = old[0] ^ 1;
    const float numbers[4] = {0.25f, 0.5f, 0.25f, 0.5f};
    const void *other = member->type <= SCREE_TYPE_QUAT ? (const void *)numbers : &flipped;
    if (member->type == SCREE_TYPE_ID || member->type == SCREE_TYPE_UINT64) other = &id;
    assert_ok(scree_bodies_set(w, &id, 0, 1, member->field, other, 0, NULL));
    assert_ok(scree_bodies_set(w, &id, 0, 1, member->field, old, 0, NULL));
}

static void a_field_stored_for_each_sphere_acts_as_a_shared_one(void **state) {
    (void)state;
    scree_member members[64];
    uint32_t count;
    assert_ok(scree_members_describe(SCREE_STRUCT_SPHERE_DEF, members, sizeof *members,
                                     COUNT_OF(members), &count));
    for (kind which = GAS; which <= PILE; which++) {
        scree_world *shared = build(which, space_def(), 1);
        run_steps(shared, 30);
        for (uint32_t i = 0; i < count; i++) {
            scree_world *w = build(which, space_def(), 1);
            make_vary(w, &members[i]);
            run_steps(w, 30);
            assert_same_motion(shared, w, members[i].name);
            assert_ok(scree_world_destroy(w));
        }
        assert_ok(scree_world_destroy(shared));
    }
}

static void reads_and_the_debugging_settings_change_no_motion(void **state) {
    (void)state;
    for (kind which = 0; which < KINDS; which++) {
        scree_world_def def = space_def();
        def.keep_contacts = 0;
        scree_world *quiet = build(which, def, 1);
        def.keep_contacts = def.debug = 1;
        def.max_bodies = 5000;
        scree_world *watched = build(which, def, 1);
        for (int step = 0; step < 80; step++) {
            uint32_t count;
            free(read_contacts(watched, &count));
            assert_ok(scree_inspect_cell(watched, &(vec3){0, 1, 0}, NULL, NULL, 0, &count));
            run_steps(watched, 1);
        }
        run_steps(quiet, 80);
        assert_same_motion(quiet, watched, "watching");
        assert_ok(scree_world_destroy(quiet));
        assert_ok(scree_world_destroy(watched));
    }
}

static void a_steady_step_allocates_nothing(void **state) {
    (void)state;
    for (kind which = 0; which < KINDS; which++) {
        test_allocator allocator = {0};
        scree_world_def def = space_def();
        def.threads = which == GAS ? 2 : 1;
        def.sleep = which == PILE;
        def.bounce_threshold = which == GAS ? 0 : 1; // or the gas slowly settles on the walls
        test_allocator_attach(&allocator, &def);
        scree_world *w = build(which, def, which == GAS ? 3 : 1);
        run_steps(w, which == GAS ? 60 : 400);
        // The number of contacts wavers, and a new record may outgrow the room for them.
        int growing_steps = 0;
        for (int step = 0; step < 200; step++) {
            uint64_t calls = allocator.calls;
            run_steps(w, 1);
            growing_steps += allocator.calls > calls;
        }
        if (growing_steps > 3)
            fail_msg("scene %d allocated in %d steps", (int)which, growing_steps);
        assert_ok(scree_world_destroy(w));
        assert_int_equal(allocator.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_the_order_of_tasks_change_no_bit),
        cmocka_unit_test(instruction_sets_change_no_bit),
        cmocka_unit_test(a_field_stored_for_each_sphere_acts_as_a_shared_one),
        cmocka_unit_test(reads_and_the_debugging_settings_change_no_motion),
        cmocka_unit_test(a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
