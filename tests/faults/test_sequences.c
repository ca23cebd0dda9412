// Long random sequences of calls, valid and not. Two worlds take the same calls and must agree,
// though the twin has other threads and instructions, is read all the time, is rolled back, is
// replaced by a snapshot of the first, and runs out of memory.
#include <stdio.h>

#include "faults/brute_force.h"
#include "faults/random_calls.h"
#include "support/invariants.h"
#include "support/observe.h"
#include "support/snapshots.h"

typedef struct sequence {
    uint32_t seed, call;
    dice dice; // for the calls that both worlds take
    dice own;  // for what is done to the twin alone
    scree_world *world, *twin;
    test_allocator allocator; // the twin's
    bool has_meddlers, has_dropped;
    uint32_t calm_steps; // to be run before the next change
} sequence;

// So that the test cannot pass by never getting anywhere.
typedef struct coverage {
    uint32_t refused, compared, with_sleepers, with_waiters, restores, shortages;
} coverage;

static coverage covered;

typedef enum call_kind { CALL_CHANGE, CALL_STEP, CALL_UPDATE, CALL_DETECT, CALL_FINISH } call_kind;

static scree_result make_call(call_kind kind, dice *d) {
    switch (kind) {
    case CALL_CHANGE:
        return any_change(d);
    case CALL_STEP:
        return scree_world_step(d->world);
    case CALL_UPDATE:
        return scree_world_update(d->world, any_float(d, 0, 0.05f), NULL);
    case CALL_DETECT:
        return scree_world_detect(d->world);
    default:
        return scree_world_finish_step(d->world);
    }
}

static call_kind choose_call(sequence *s) {
    if (!s->calm_steps && one_in(&s->dice, 150)) s->calm_steps = 90;
    if (s->calm_steps) return s->calm_steps--, CALL_STEP;
    uint32_t roll = any_below(&s->dice, 100);
    if (roll < 2) return roll ? CALL_DETECT : CALL_FINISH;
    if (roll < 40) return roll < 8 ? CALL_UPDATE : CALL_STEP;
    return CALL_CHANGE;
}

static void replace_twin(sequence *s) {
    saved copy = snapshot_of(s->world, true);
    assert_ok(restore_from(s->twin, copy));
    free(copy.bytes);
}

static scree_result call_first(sequence *s, call_kind kind) {
    bool is_checked = !s->dice.is_extreme && !s->has_meddlers && one_in(&s->own, 8);
    scree_result result = SCREE_OK;
    uint64_t before = kind == CALL_CHANGE ? hash_of(s->world) : 0;
    if (kind == CALL_DETECT && !s->dice.is_extreme)
        covered.compared += detect_and_compare(s->world);
    else if (kind == CALL_STEP && is_checked)
        covered.compared += step_and_compare(s->world, !s->has_dropped);
    else
        result = make_call(kind, &s->dice);
    if (result && before && hash_of(s->world) != before)
        fail_msg("a call changed the world, and said: %s", scree_error_message());

    scree_stats stats = stats_of(s->world);
    s->has_dropped =
        stats.dropped || (kind != CALL_DETECT && s->has_dropped) || kind == CALL_UPDATE;
    covered.refused += result != SCREE_OK;
    covered.with_sleepers += kind == CALL_STEP && stats.awake < stats.spheres;
    covered.with_waiters += kind == CALL_STEP && stats.stepped + 10 < stats.awake;
    return result;
}

// A call that meets a shortage either says so, or gives the same bits all the same.
static scree_result call_twin(sequence *s, call_kind kind, dice same) {
    dice again = same;
    bool is_short = one_in(&s->own, 4);
    uint64_t before = is_short ? hash_of(s->twin) : 0;
    if (is_short) s->allocator.fail_at = s->allocator.calls + 1 + any_below(&s->own, 3);
    scree_result result = make_call(kind, &same);
    s->allocator.fail_at = 0;
    if (!is_short || result != SCREE_ERROR_MEMORY) return result;

    covered.shortages++;
    assert_world_is_sound(s->twin);
    if (kind == CALL_CHANGE) {
        if (hash_of(s->twin) != before) fail_msg("a shortage changed the world");
        return make_call(kind, &again);
    }
    assert_ok(scree_world_step(s->twin));
    assert_world_is_sound(s->twin);
    replace_twin(s);
    return SCREE_OK;
}

static void roll_twin_back(sequence *s) {
    saved copy = snapshot_of(s->twin, false);
    s->own.world = s->twin;
    for (int i = 0; i < 6; i++) (void)make_call(i % 3 ? CALL_CHANGE : CALL_STEP, &s->own);
    assert_ok(restore_from(s->twin, copy));
    assert_ok(scree_snapshot_forget_before(s->twin, UINT64_MAX));
    free(copy.bytes);
}

static void make_twin(sequence *s) {
    scree_world_def def = one_thread_def();
    def.threads = 2;
    def.simd = one_in(&s->own, 2) ? SCREE_SIMD_SCALAR : SCREE_SIMD_BEST;
    scree_world_destroy(s->twin);
    assert_int_equal(s->allocator.blocks, 0);
    s->twin = world_of(def, &s->allocator);
    if (s->has_meddlers) add_meddlers(s->twin);
    replace_twin(s);
}

static void disturb_twin(sequence *s) {
    uint32_t roll = any_below(&s->own, 100);
    if (roll == 0) make_twin(s);
    if (roll == 1) replace_twin(s);
    if (roll == 2) roll_twin_back(s);
    covered.restores += roll < 3;
    if (one_in(&s->own, 2)) return;

    enum view_part part = (enum view_part)any_below(&s->own, SEEN_PARTS);
    uint64_t seen = observe(s->twin, part);
    if (one_in(&s->own, 8) && observe(s->world, part) != seen)
        fail_msg("the twins show another part %d", part);
}

// Heaps that soon sleep, in a room.
static void build_pit(sequence *s, uint32_t count, float half) {
    scree_collider_def room = collider_of(SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER);
    room.position = v3(0, half, 0);
    room.half_extents = v3_splat(half);
    add_collider(s->world, room);
    scree_sphere_def def = sphere_at(0, 0, 0);
    def.radius = 0.35f;
    def.rolling_resistance = 0.3f;
    def.events = any_below(&s->dice, 2);
    assert_ok(scree_spheres_fill(s->world, &def, &(aabb){{-half, 0, -half}, {half, 2.5f, half}},
                                 s->seed, count, NULL));
    s->calm_steps = 120;
    if (one_in(&s->dice, 2)) return;
    while (change_tiers(&s->dice)) continue;
    assert_ok(scree_world_set_viewers(s->world, &(scree_viewer){{0, 0, 0}, {1, 0, 0}}, 0, 1));
}

static sequence running;

static void run_sequence(uint32_t seed, uint32_t calls, bool is_extreme) {
    sequence *s = &running;
    *s = (sequence){.seed = seed, .world = plain_world(), .has_meddlers = seed % 3 == 0};
    s->dice = (dice){rng_seeded(seed), s->world, is_extreme};
    s->own = (dice){rng_seeded(~(uint64_t)seed), NULL, is_extreme};
    if (s->has_meddlers) add_meddlers(s->world);
    if (seed % 16 == 15)
        build_pit(s, 1200, 10);
    else if (seed % 4)
        build_pit(s, 130, 4);
    make_twin(s);
    for (; s->call < calls; s->call++) {
        call_kind kind = choose_call(s);
        dice same = s->dice;
        same.world = s->twin;
        scree_result result = call_first(s, kind);
        assert_int_equal(call_twin(s, kind, same), result);
        assert_worlds_agree(s->twin, s->world);
        if (s->call % 16 == 0) assert_world_is_sound(s->twin);
        disturb_twin(s);
    }
    scree_world_destroy(s->twin);
    scree_world_destroy(s->world);
    assert_int_equal(s->allocator.blocks, 0);
    s->world = NULL;
}

static int name_the_failure(void **state) {
    (void)state;
    if (running.world) printf("That was seed %u, call %u.\n", running.seed, running.call);
    return 0;
}

static uint32_t first_seed = 1;
static uint32_t seed_count = 4;

static void random_calls_keep_the_world_sound(void **state) {
    (void)state;
    for (uint32_t i = 0; i < seed_count; i++) run_sequence(first_seed + i, 1500, false);
    if (seed_count < 4) return;
    assert_true(covered.refused > 100 && covered.compared > 10000 && covered.restores > 100);
    assert_true(covered.with_sleepers > 300 && covered.with_waiters > 100 &&
                covered.shortages > 10);
}

static void so_do_values_at_the_ends_of_their_ranges(void **state) {
    (void)state;
    for (uint32_t i = 0; i < seed_count; i++) run_sequence(first_seed + i, 600, true);
}

// For a longer search, give the first seed and how many to try.
int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = (uint32_t)strtoul(argv[1], NULL, 10);
        seed_count = (uint32_t)strtoul(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(random_calls_keep_the_world_sound, name_the_failure),
        cmocka_unit_test_teardown(so_do_values_at_the_ends_of_their_ranges, name_the_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
