// Ids, slots and entity keys.
#include "support/fields.h"
#include "support/rng.h"
#include "world/world.h"

static void an_id_stays_stale_while_its_slot_is_reused(void **state) {
    (void)state;
    scree_world *world = plain_world();
    scree_sphere_def def = sphere_at(0, 0, 0);
    scree_id first = add_sphere(world, def);
    scree_id latest = first;
    for (uint32_t i = 0; i < 100000; i++) {
        assert_ok(scree_body_destroy(world, latest));
        latest = add_sphere(world, def);
        assert_false(scree_body_exists(world, first));
    }
    assert_int_equal(id_ref(latest), id_ref(first));
    assert_fails(scree_body_destroy(world, first), SCREE_ERROR_STALE_ID, "no living body");
    assert_false(scree_body_exists(world, 0));
    assert_false(scree_body_exists(world, latest + 1));
    assert_false(scree_body_exists(world, latest | REF_COLLIDER));
    scree_world_destroy(world);
}

// Returns the hash, and the ids in the order that they were given.
static uint64_t churn(scree_world *world, scree_id ids[12]) {
    for (uint32_t i = 0; i < 12; i++) {
        scree_sphere_def def = sphere_at((float)i, 0, 0);
        def.ignore = i ? ids[0] : 0;
        ids[i] = i % 4 == 3 ? add_collider(world, collider_of(SCREE_SHAPE_BOX, SCREE_ROLE_SOLID))
                            : add_sphere(world, def);
        assert_int_not_equal(id_generation(ids[i]), 0);
        if (i % 3) assert_ok(scree_body_destroy(world, ids[i]));
    }
    return hash_of(world);
}

static void clearing_repeats_the_slots_but_no_id_even_as_generations_wrap(void **state) {
    (void)state;
    enum { ROUNDS = 6 };
    scree_id ids[ROUNDS][12];
    scree_world *world = plain_world();
    uint64_t expected = churn(world, ids[0]);
    for (uint32_t start = 0; start < 8; start++) {
        assert_ok(scree_world_clear(world));
        world->first_generation = UINT32_MAX - start;
        for (uint32_t round = 0; round < ROUNDS; round++) {
            assert_int_equal(churn(world, ids[round]), expected);
            for (uint32_t i = 0; i < 12 * round; i++) {
                assert_int_equal(id_ref(ids[i / 12][i % 12]), id_ref(ids[round][i % 12]));
                assert_false(scree_body_exists(world, ids[i / 12][i % 12]));
            }
            assert_ok(scree_world_clear(world));
        }
    }
    scree_world_destroy(world);
}

static uint32_t destroyed_events(const scree_world *world) {
    uint32_t count;
    assert_ok(scree_world_get_events(world, SCREE_EVENT_DESTROYED, 0, NULL, 0, 0, &count));
    return count;
}

static void a_repeated_id_is_destroyed_once(void **state) {
    (void)state;
    scree_world *world = plain_world();
    scree_id ball = add_sphere(world, sphere_at(0, 0, 0));
    add_sphere(world, sphere_at(5, 0, 0));
    assert_ok(scree_bodies_destroy(world, &ball, 0, 1000, NULL));
    step_times(world, 1);
    assert_int_equal(stats_of(world).spheres, 1);
    assert_int_equal(destroyed_events(world), 1);
    scree_world_destroy(world);
}

static void a_body_that_waits_to_die_can_be_destroyed_at_once(void **state) {
    (void)state;
    scree_world *world = plain_world();
    scree_sphere_def def = sphere_at(0, 0, 0);
    def.health = 1;
    scree_id ids[3];
    assert_ok(scree_spheres_spawn(world, &def, NULL, 0, 3, ids));
    scree_radial_push_def blast;
    assert_ok(scree_radial_push_def_init(&blast, sizeof blast));
    blast.damage = 5;
    assert_ok(scree_world_apply_radial_push(world, &blast, NULL));
    assert_ok(scree_body_destroy(world, ids[1]));
    scree_id heir = add_sphere(world, sphere_at(9, 0, 0));
    step_times(world, 1);
    assert_true(scree_body_exists(world, heir));
    assert_int_equal(stats_of(world).spheres, 1);
    assert_int_equal(destroyed_events(world), 3);
    scree_world_destroy(world);
}

static scree_result destroy_in_step(void *context, scree_world *world, const scree_tick *tick) {
    (void)tick;
    scree_id id = *(scree_id *)context;
    scree_world_def def = one_thread_def();
    assert_ok(scree_body_destroy(world, id));
    assert_ok(scree_body_destroy(world, id));
    assert_true(scree_body_exists(world, id));
    assert_fails(scree_world_clear(world), SCREE_ERROR_PHASE, "scree_world_clear");
    assert_fails(scree_world_destroy(world), SCREE_ERROR_PHASE, "inside a step");
    assert_fails(scree_world_set_def(world, &def), SCREE_ERROR_PHASE, "inside a step");
    assert_fails(scree_snapshot_save(world, NULL, 0, &(uint64_t){0}), SCREE_ERROR_PHASE, "save");
    return SCREE_OK;
}

static void inside_a_step_destroying_waits_for_its_end(void **state) {
    (void)state;
    scree_world *world = plain_world();
    scree_id ball = add_sphere(world, sphere_at(0, 0, 0));
    scree_system_def system;
    assert_ok(scree_system_def_init(&system, sizeof system));
    system.name = "reaper";
    system.update = destroy_in_step;
    system.context = &ball;
    assert_ok(scree_system_add(world, &system));
    step_times(world, 1);
    assert_false(scree_body_exists(world, ball));
    assert_int_equal(destroyed_events(world), 1);
    scree_world_destroy(world);
}

enum { MOST_BODIES = 4000 };

static void compare_with_a_scan(const scree_world *world, uint64_t key) {
    static scree_id ids[MOST_BODIES];
    static uint64_t keys[MOST_BODIES];
    uint32_t count;
    assert_ok(
        scree_group_get(world, SCREE_KIND_ALL, 1, SCREE_FIELD_ID, ids, 8, MOST_BODIES, &count));
    assert_ok(scree_group_get(world, SCREE_KIND_ALL, 1, SCREE_FIELD_ENTITY, keys, 8, MOST_BODIES,
                              &count));
    scree_id expected = 0;
    scree_id found;
    while (key && count--) expected = keys[count] == key ? ids[count] : expected;
    assert_ok(scree_entities_find(world, &key, 0, 1, &found));
    assert_int_equal(found, expected);
}

static void entity_keys_lead_to_the_first_body_that_has_them(void **state) {
    (void)state;
    static scree_id ids[MOST_BODIES];
    scree_world *world = plain_world();
    rng r = rng_seeded(3);
    for (uint32_t i = 0; i < MOST_BODIES; i++) {
        scree_sphere_def sphere = sphere_at(0, 0, 0);
        scree_collider_def box = collider_of(SCREE_SHAPE_BOX, SCREE_ROLE_SOLID);
        sphere.entity = box.entity = rng_below(&r, 900);
        ids[i] = i % 5 ? add_sphere(world, sphere) : add_collider(world, box);
        scree_id other = ids[rng_below(&r, i + 1)];
        if (scree_body_exists(world, other)) {
            uint64_t key = get_u64(world, other, SCREE_FIELD_ENTITY);
            assert_ok(i % 3 ? scree_body_destroy(world, other)
                            : set_u64(world, other, SCREE_FIELD_ENTITY, rng_below(&r, 900)));
            compare_with_a_scan(world, key);
        }
        compare_with_a_scan(world, rng_below(&r, 900));
    }
    scree_world_destroy(world);
}

static void fields_that_do_not_vary_take_no_memory(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    scree_world *world = plain_world();
    uint64_t empty = stats_of(world).memory_bytes;
    scree_sphere_def def = sphere_at(0, 0, 0);
    def.friction = 0.1f;
    def.entity = 5;
    assert_ok(scree_spheres_spawn(world, &def, NULL, 0, COUNT, NULL));
    assert_ok(
        scree_group_set(world, SCREE_KIND_SPHERE, 1, SCREE_FIELD_FRICTION, &def.friction, 0, 0));
    assert_between((double)(stats_of(world).memory_bytes - empty) / COUNT, 57, 65);
    scree_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_stays_stale_while_its_slot_is_reused),
        cmocka_unit_test(clearing_repeats_the_slots_but_no_id_even_as_generations_wrap),
        cmocka_unit_test(a_repeated_id_is_destroyed_once),
        cmocka_unit_test(a_body_that_waits_to_die_can_be_destroyed_at_once),
        cmocka_unit_test(inside_a_step_destroying_waits_for_its_end),
        cmocka_unit_test(entity_keys_lead_to_the_first_body_that_has_them),
        cmocka_unit_test(fields_that_do_not_vary_take_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
