// The same bits: on any threads, beside another world, after a clear, and from a snapshot.
#include <pthread.h>
#include <stdlib.h>

#include "stage.h"

enum { BRICKS = 96, STEPS = 90 };

typedef struct game {
    scree_id ground, hero, lift, bricks[BRICKS];
} game;

static scree_id add_ground(scree_world *world) {
    static const scree_cell cells[] = {
        {-1, -1, -1}, {0, -1, -1}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}};
    scree_collider_def def = collider_def(SCREE_SHAPE_TILES, SCREE_ROLE_SOLID, v3_splat(0));
    def.cell_size = v3(20, 1, 20);
    def.cells = cells;
    def.cell_count = COUNT_OF(cells);
    return spawn(world, def);
}

static game build(scree_world *world) {
    game g = {.ground = add_ground(world)};
    for (int i = 0; i < BRICKS; i++) {
        int course = i / 16;
        vec3 at =
            v3((float)(i % 16) * 1.02f - 8 + (float)(course % 2) / 2, 0.25f + (float)course / 2, 0);
        g.bricks[i] = spawn(world, box_def(SCREE_ROLE_DYNAMIC, at, v3(0.5f, 0.25f, 0.25f)));
    }
    scree_collider_def lift = box_def(SCREE_ROLE_KINEMATIC, v3(7, 0.5f, -2), v3_splat(0.5f));
    lift.velocity.z = 2;
    g.lift = spawn(world, lift);
    g.hero = spawn(world, collider_def(SCREE_SHAPE_CAPSULE, SCREE_ROLE_DYNAMIC, v3(-6, 1, -3)));
    assert_ok(scree_character_set_def(world, g.hero, NULL));
    scree_sphere_def shot = sphere_def(v3_splat(0), 0.15f, 0.3f);
    shot.velocity.z = 8;
    fill(world, shot, v3(-4, 0.5f, -6), v3(4, 3, -1), 200, NULL);
    return g;
}

// The game's doings before each step, so that any snapshot has some that Jolt has not yet seen.
static scree_result act(scree_world *world, const game *g, uint32_t step) {
    if (step % 7 == 3) return scree_body_destroy(world, g->bricks[step]);
    if (step % 7 == 5) {
        scree_collider_def def;
        scree_collider_def_init(&def, sizeof def, step % 4, SCREE_ROLE_DYNAMIC);
        def.position = v3((float)step / 10 - 4, 4.5f, 0);
        return scree_collider_spawn(world, &def, NULL);
    }
    if (step % 20 == 0)
        return scree_character_walk(world, g->hero, &(vec3){1, 0, (float)step / 10});
    if (step % 14 == 1)
        return scree_collider_set_tiles(world, g->ground, &(scree_cell){1, -1, 0}, 1,
                                        step % 28 != 1);
    if (step == 44)
        return scree_body_set(world, g->lift, SCREE_FIELD_POSITION, &(vec3){5, 0.5f, -1},
                              sizeof(vec3));
    return SCREE_OK;
}

// Makes no assertion, so that other threads can call it.
static scree_result play(scree_world *world, const game *g, uint32_t from, uint32_t to) {
    scree_result result = SCREE_OK;
    for (uint32_t step = from; !result && step < to; step++) {
        result = scree_world_step(world);
        if (!result) result = act(world, g, step);
    }
    return result;
}

static uint64_t hash_after_play(scree_world_def def) {
    scree_world *world = rigid_world_from(def);
    game g = build(world);
    assert_ok(play(world, &g, 0, STEPS));
    uint64_t hash = hash_of(world);
    scree_world_destroy(world);
    return hash;
}

static uint64_t expected;

static int play_once(void **state) {
    (void)state;
    expected = hash_after_play(world_defaults());
    return 0;
}

static void run_backward(void *context, scree_task_fn task, void *task_context, uint32_t count) {
    (void)context;
    while (count--) task(task_context, count);
}

static void test_threads_and_the_hosts_task_order_change_nothing(void **state) {
    (void)state;
    scree_world_def def = world_defaults();
    for (def.threads = 2; def.threads <= 5; def.threads += 3)
        assert_true(hash_after_play(def) == expected);
    def.run_tasks = run_backward;
    assert_true(hash_after_play(def) == expected);
}

typedef struct player {
    scree_world *world;
    game game;
    scree_result result;
} player;

static void *play_through(void *context) {
    player *p = context;
    p->result = play(p->world, &p->game, 0, STEPS);
    return NULL;
}

static void test_two_worlds_step_at_once(void **state) {
    (void)state;
    player players[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        players[i].world = rigid_world();
        players[i].game = build(players[i].world);
        assert_int_equal(pthread_create(&threads[i], NULL, play_through, &players[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        assert_ok(players[i].result);
        assert_true(hash_of(players[i].world) == expected);
        scree_world_destroy(players[i].world);
    }
}

static void test_a_cleared_world_moves_like_a_new_one(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    game g = build(world);
    assert_ok(play(world, &g, 0, 40));
    assert_ok(scree_world_clear(world));
    g = build(world);
    assert_ok(play(world, &g, 0, STEPS));
    assert_true(hash_of(world) == expected);
    scree_world_destroy(world);
}

enum { ROOM = 1 << 20 };

static void test_rollback_continues_bit_for_bit(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    game g = build(world);
    void *buffer = malloc(ROOM);
    uint64_t size = 0;
    for (uint32_t step = 0; step < STEPS; step += 3) {
        uint64_t before = hash_of(world);
        assert_ok(scree_snapshot_save(world, buffer, ROOM, &size));
        // A future that is thrown away, with bodies made and destroyed in it.
        add_crate(world, v3(0, 3.6f, 0));
        assert_ok(scree_body_destroy(world, step % 2 ? g.ground : g.bricks[0]));
        run(world, 2);
        assert_ok(scree_snapshot_restore(world, buffer, size));
        assert_true(hash_of(world) == before);
        assert_ok(play(world, &g, step, step + 3));
    }
    assert_true(hash_of(world) == expected);
    free(buffer);
    scree_world_destroy(world);
}

static void test_a_portable_snapshot_continues_in_another_world(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    game g = build(world);
    void *buffer = malloc(ROOM);
    uint64_t size = 0;
    const uint32_t stops[] = {0, 16, 46, 60}; // after an edit, a destruction and a spawn
    for (size_t i = 1; i < COUNT_OF(stops); i++) {
        assert_ok(play(world, &g, stops[i - 1], stops[i]));
        assert_ok(scree_snapshot_save_portable(world, buffer, ROOM, &size));
        scree_world *other = rigid_world();
        add_crate(other, v3_splat(0));
        run(other, 1);
        assert_ok(scree_snapshot_load_portable(other, buffer, size));
        assert_ok(play(other, &g, stops[i], STEPS));
        assert_true(hash_of(other) == expected);
        scree_world_destroy(other);
    }
    free(buffer);
    scree_world_destroy(world);
}

static void test_without_jolts_state_bodies_go_on_from_their_poses(void **state) {
    (void)state;
    scree_world *plain = world_from(world_defaults());
    scree_collider_def def = box_def(SCREE_ROLE_DYNAMIC, v3(0, 9, 0), v3_splat(0.5f));
    def.velocity.x = 6;
    def.linear_damping = 0;
    scree_id crate = spawn(plain, def);
    void *buffer = malloc(ROOM);
    uint64_t size = 0;
    assert_ok(scree_snapshot_save_portable(plain, buffer, ROOM, &size));

    scree_world *world = rigid_world();
    build(world);
    run(world, 2);
    assert_ok(scree_snapshot_load_portable(world, buffer, size));
    run(world, 10);
    assert_near(position_of(world, crate).x, 1, 1e-5);
    free(buffer);
    scree_world_destroy(plain);
    scree_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_and_the_hosts_task_order_change_nothing),
        cmocka_unit_test(test_two_worlds_step_at_once),
        cmocka_unit_test(test_a_cleared_world_moves_like_a_new_one),
        cmocka_unit_test(test_rollback_continues_bit_for_bit),
        cmocka_unit_test(test_a_portable_snapshot_continues_in_another_world),
        cmocka_unit_test(test_without_jolts_state_bodies_go_on_from_their_poses),
    };
    return cmocka_run_group_tests(tests, play_once, NULL);
}
