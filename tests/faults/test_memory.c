// Running out of memory at every allocation in turn, and never needing more as time passes.
#include "support/busy.h"
#include "support/invariants.h"
#include "support/snapshots.h"

enum { FRAMES = 52, FRAME_ACTIONS = BUSY_FRAME_ACTIONS + 1 };

// Beside the game's own actions: reads that build caches, and snapshots.
static scree_result look_around(scree_world *world, uint32_t frame) {
    static uint8_t buffer[1 << 18];
    uint64_t size;
    scree_hit hit;
    scree_contact contact;
    scree_result result = SCREE_OK;
    switch (frame % 24) {
    case 3:
        return scree_query_cast(world, &(scree_cast){{-9, 5, 0}, {9, 0, 1}, 0.2f}, NULL, &hit,
                                sizeof hit);
    case 9:
        return scree_snapshot_save(world, buffer, sizeof buffer, &size);
    case 15:
        result = scree_snapshot_save_portable(world, buffer, sizeof buffer, &size);
        return result ? result : scree_snapshot_load_portable(world, buffer, size);
    case 21:
        return scree_world_get_contacts(world, &contact, sizeof contact, 1, &(uint32_t){0});
    default:
        return result;
    }
}

static bool is_step(uint32_t index) {
    return index >= BUSY_SETUP_ACTIONS &&
           (index - BUSY_SETUP_ACTIONS) % FRAME_ACTIONS == BUSY_FRAME_ACTIONS - 1;
}

static scree_result act(scree_world *world, uint32_t index) {
    if (index < BUSY_SETUP_ACTIONS) return busy_setup_action(world, index);
    index -= BUSY_SETUP_ACTIONS;
    uint32_t action = index % FRAME_ACTIONS;
    return action < BUSY_FRAME_ACTIONS ? busy_frame_action(world, action)
                                       : look_around(world, index / FRAME_ACTIONS);
}

enum { ACTIONS = BUSY_SETUP_ACTIONS + FRAMES * FRAME_ACTIONS, AFTERMATH = 4 * FRAME_ACTIONS };

// `hashes` are those before each action of a run without faults. False once nothing was refused.
static bool run_with_fault(uint64_t failing, bool stays_short, const uint64_t *hashes) {
    test_allocator allocator = {0};
    scree_world *world = world_of(one_thread_def(), &allocator);
    *(stays_short ? &allocator.fail_from : &allocator.fail_at) = allocator.calls + failing;
    uint32_t index = 0;
    scree_result result = SCREE_OK;
    while (index < ACTIONS && !allocator.refusals) result = act(world, index++);
    allocator.fail_from = allocator.fail_at = 0;

    if (result) assert_fails(result, SCREE_ERROR_MEMORY, "memory");
    // A call that does without the memory gives the same bits. One that fails changes nothing,
    // unless it is a step.
    bool stays_on_course = !result || !is_step(index - 1);
    if (result && stays_on_course) index--;
    if (stays_on_course && hash_of(world) != hashes[index])
        fail_msg("the world is off course before action %u", index);
    if (index >= BUSY_SETUP_ACTIONS) assert_world_is_sound(world);
    for (uint32_t end = min_u(index + AFTERMATH, ACTIONS); index < end;)
        assert_ok(act(world, index++));
    if (stays_on_course) assert_int_equal(hash_of(world), hashes[index]);
    assert_world_is_sound(world);

    scree_world_destroy(world);
    assert_int_equal(allocator.blocks, 0);
    return allocator.refusals;
}

static void each_allocation_of_a_busy_game_may_fail(void **state) {
    (void)state;
    static uint64_t hashes[ACTIONS + 1];
    scree_world *world = plain_world();
    for (uint32_t index = 0; index <= ACTIONS; index++) {
        hashes[index] = hash_of(world);
        assert_ok(act(world, index));
    }
    scree_world_destroy(world);
    uint64_t failing = 1;
    while (run_with_fault(failing, false, hashes) && run_with_fault(failing, true, hashes))
        failing++;
    assert_true(failing > 100);
}

static void each_allocation_of_a_load_may_fail(void **state) {
    (void)state;
    scree_world *source = plain_world();
    assert_ok(busy_build(source));
    assert_ok(busy_play(source, 60));
    saved portable = snapshot_of(source, true);
    scree_result result = SCREE_ERROR_MEMORY;
    for (uint64_t failing = 1; result; failing++) {
        test_allocator allocator = {0};
        scree_world *world = world_of(one_thread_def(), &allocator);
        scree_id ball = add_sphere(world, sphere_at(0, 0, 0));
        uint64_t hash = hash_of(world);
        allocator.fail_at = allocator.calls + failing;
        result = restore_from(world, portable);
        assert_int_equal(result, allocator.refusals ? SCREE_ERROR_MEMORY : SCREE_OK);
        assert_int_equal(hash_of(world), result ? hash : hash_of(source));
        allocator.fail_at = 0;
        if (result)
            assert_fails(set_u32(world, ball, SCREE_FIELD_FIRST_COLUMN, 0), SCREE_ERROR_ARGUMENT,
                         "field");
        step_times(world, 1);
        scree_world_destroy(world);
        assert_int_equal(allocator.blocks, 0);
    }
    free(portable.bytes);
    scree_world_destroy(source);
}

static void spawn_passer_by(scree_world *world, uint32_t step) {
    scree_sphere_def def = sphere_at((float)(step % 3) * 0.7f, 0.6f, (float)(step % 7) * 0.3f);
    def.events = 1;
    def.entity = step;
    def.lifetime = 0.1f;
    // Some stay apart for long enough to sleep.
    if (step % 100 == 0) {
        def.position = v3(9, 0.5f, 0);
        def.lifetime = 1.5f;
    }
    add_sphere(world, def);
    if (step % 50) return;
    scree_collider_def trigger = collider_of(SCREE_SHAPE_BOX, SCREE_ROLE_TRIGGER);
    trigger.lifetime = 0.3f;
    add_collider(world, trigger);
    id_of_entity(world, step);
}

static void memory_stays_flat_over_100000_steps_of_spawning_and_dying(void **state) {
    (void)state;
    test_allocator allocator = {0};
    scree_world *world = world_of(one_thread_def(), &allocator);
    add_collider(world, collider_of(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID));
    uint64_t settled = 0;
    for (uint32_t step = 0; step < 100000; step++) {
        if (step % 2 == 0) spawn_passer_by(world, step);
        step_times(world, 1);
        if (step == 10000) settled = allocator.peak_bytes;
    }
    assert_in_range(stats_of(world).spheres, 2, 6);
    assert_int_equal(allocator.peak_bytes, settled);
    scree_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_busy_game_may_fail),
        cmocka_unit_test(each_allocation_of_a_load_may_fail),
        cmocka_unit_test(memory_stays_flat_over_100000_steps_of_spawning_and_dying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
