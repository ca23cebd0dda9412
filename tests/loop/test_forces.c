#include "loop/fixture.h"
#include "support/rng.h"
#include "world/schedule.h"

static const vec3 ALONG_X = {1, 0, 0};

static void a_held_force_is_the_same_at_any_frame_rate(void **state) {
    (void)state;
    const int rates[] = {24, 30, 60, 144, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        scree_world *w = create(space_def());
        scree_id ball = spawn(w, ball_at(0, 0, 0));
        for (int frame = 0; frame < rates[i]; frame++) {
            assert_ok(scree_body_apply_force(w, ball, &ALONG_X, NULL));
            assert_ok(scree_body_apply_torque(w, ball, &ALONG_X));
            run_frame(w, 1 / (float)rates[i]);
            // Not only in the end: every step got exactly 1 N.
            assert_near(velocity_of(w, ball).x, (float)stats_of(w).step * DT, 1e-4);
            assert_true(w->schedule->forces.due.count <= 1);
        }
        assert_near(velocity_of(w, ball).x, 1, 1e-4);
        assert_near(vector_of(w, ball, SCREE_FIELD_SPIN).x, 10, 1e-3);
        scree_world_destroy(w);
    }
}

static void uneven_frames_deliver_force_times_time(void **state) {
    (void)state;
    rng r = rng_seeded(3);
    scree_world_def def = space_def();
    def.time_scale = 0.5f;
    def.substeps = 3;
    scree_world *w = create(def);
    scree_id ball = spawn(w, ball_at(0, 0, 0));
    double expected = 0;
    for (int frame = 0; frame < 300; frame++) {
        float seconds = rng_float(&r, 0, 0.05f);
        vec3 force = v3(rng_float(&r, 0, 3), 0, 0);
        assert_ok(scree_body_apply_force(w, ball, &force, NULL));
        run_frame(w, seconds);
        expected += (double)(force.x * seconds * 0.5f);
    }
    run_frame(w, 4 * DT);
    assert_near(velocity_of(w, ball).x, expected, 1e-3);
    scree_world_destroy(w);
}

static scree_result push_once(void *context, scree_world *w, const scree_tick *tick) {
    return tick->step == 1 ? scree_body_apply_force(w, *(scree_id *)context, &ALONG_X, NULL)
                           : SCREE_OK;
}

static void a_force_in_a_step_lasts_one_step(void **state) {
    (void)state;
    for (uint32_t phase = SCREE_PHASE_BEFORE_STEP; phase <= SCREE_PHASE_AFTER_STEP; phase++) {
        scree_world *w = create(space_def());
        scree_id ball = spawn(w, ball_at(0, 0, 0));
        add_system(w, system_def("push", phase, push_once, &ball));
        run_frame(w, DT);
        assert_near(velocity_of(w, ball).x, phase == SCREE_PHASE_BEFORE_STEP ? DT : 0, 1e-7);
        run_frame(w, 3 * DT);
        assert_near(velocity_of(w, ball).x, DT, 1e-7);
        assert_ok(scree_body_apply_force(w, ball, &ALONG_X, NULL));
        run_steps(w, 3);
        assert_near(velocity_of(w, ball).x, 2 * DT, 1e-7);
        scree_world_destroy(w);
    }
}

static void forces_do_not_outlive_a_pause_or_their_body(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id ball = spawn(w, ball_at(0, 0, 0));
    assert_ok(scree_body_apply_force(w, ball, &ALONG_X, NULL));
    run_frame(w, 0);
    run_frame(w, DT);
    assert_near(velocity_of(w, ball).x, 0, 0);

    assert_ok(scree_body_apply_force(w, ball, &ALONG_X, NULL));
    run_frame(w, DT / 2);
    assert_ok(scree_body_apply_force(w, ball, &ALONG_X, NULL));
    assert_ok(scree_body_destroy(w, ball));
    scree_id heir = spawn(w, ball_at(0, 0, 0));
    run_frame(w, DT);
    assert_near(velocity_of(w, heir).x, 0, 0);
    scree_world_destroy(w);
}

static void a_tiny_force_wakes_and_keeps_awake(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id ball = spawn(w, ball_at(0, 0, 0));
    run_steps(w, 60);
    assert_ok(scree_body_apply_force(w, ball, &(vec3){0, 0, 0}, NULL));
    run_steps(w, 1);
    assert_true(is_asleep(w, ball));
    for (int i = 1; i <= 300; i++) {
        assert_ok(scree_body_apply_force(w, ball, &(vec3){0.02f, 0, 0}, NULL));
        run_steps(w, 1);
        assert_near(velocity_of(w, ball).x, 0.02f * (float)i * DT, 1e-5);
    }
    scree_world_destroy(w);
}

static void a_force_on_a_far_tier_is_neither_lost_nor_multiplied(void **state) {
    (void)state;
    for (int delay = 0; delay < 8; delay++) {
        scree_world *w = create(space_def());
        scree_tier tier;
        assert_ok(scree_tier_init(&tier, sizeof tier, SCREE_PRESET_EXACT));
        tier.step_every = 8;
        assert_ok(scree_world_set_tiers(w, &tier, sizeof tier, 1));
        scree_id ball = spawn(w, ball_at(0, 0, 0));
        run_steps(w, 8 + delay);
        assert_ok(scree_body_apply_force(w, ball, &(vec3){60, 0, 0}, NULL));
        run_steps(w, 16);
        assert_near(velocity_of(w, ball).x, 1, 1e-5);
        scree_world_destroy(w);
    }
}

static void an_impulse_off_centre_turns_a_solid_ball(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def def = ball_at(5, 0, 0);
    def.mass = 2;
    scree_id ball = spawn(w, def);
    def.rotates = 0;
    scree_id slider = spawn(w, def);
    def.rotates = 1;
    def.radius = 0;
    scree_id point = spawn(w, def);
    scree_id ids[] = {ball, slider, point, ball};
    assert_ok(scree_bodies_apply_impulses(w, ids, sizeof *ids, 4, &ALONG_X, 0, &(vec3){5, 0.5f, 0},
                                          0, NULL));
    assert_near_vec3(velocity_of(w, ball), v3(1, 0, 0), 1e-6);
    assert_near_vec3(vector_of(w, ball, SCREE_FIELD_SPIN), v3(0, 0, -5), 1e-5);
    assert_near_vec3(vector_of(w, slider, SCREE_FIELD_SPIN), v3(0, 0, 0), 0);
    assert_near_vec3(vector_of(w, point, SCREE_FIELD_SPIN), v3(0, 0, 0), 0);
    assert_ok(scree_body_apply_angular_impulse(w, ball, &(vec3){0, 0, 1}));
    assert_near(vector_of(w, ball, SCREE_FIELD_SPIN).z, 0, 1e-5);
    scree_world_destroy(w);
}

static void pushes_stay_in_the_plane_and_finite(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.lock_plane = SCREE_LOCK_PLANE_XY;
    scree_world *w = create(def);
    scree_sphere_def speck = ball_at(0, 0, 0);
    speck.mass = 1e-12f;
    speck.radius = 1e-20f;
    scree_id id = spawn(w, speck);
    vec3 huge = v3_splat(1e18f);
    assert_ok(scree_body_apply_impulse(w, id, &huge, &(vec3){1e12f, -1e12f, 3}));
    assert_ok(scree_body_apply_force(w, id, &huge, &(vec3){1e12f, -1e12f, 3}));
    run_steps(w, 2);
    assert_near_vec3(velocity_of(w, id), v3(707.1f, 707.1f, 0), 0.1);
    vec3 spin = vector_of(w, id, SCREE_FIELD_SPIN);
    assert_true(spin.x == 0 && spin.y == 0 && spin.z > 0 && isfinite(spin.z));
    scree_world_destroy(w);
}

static void a_dynamic_collider_collects_impulses_for_its_engine(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id box = add_collider(w, shape_def(SCREE_SHAPE_BOX, SCREE_ROLE_DYNAMIC));
    assert_ok(scree_body_apply_impulse(w, box, &ALONG_X, &(vec3){0, 2, 0}));
    assert_ok(scree_body_apply_force(w, box, &(vec3){0, 60, 0}, NULL));
    assert_ok(scree_bodies_apply_torques(w, &box, 0, 2, &(vec3){30, 0, 0}, 0, NULL));
    run_steps(w, 1);
    const coupling *owed = &w->colliders.slots.data[ref_slot(id_ref(box))].coupling;
    assert_near_vec3(owed->impulse, v3(1, 1, 0), 1e-6);
    assert_near_vec3(owed->angular_impulse, v3(1, 0, -2), 1e-6);
    scree_world_destroy(w);
}

static void a_bad_batch_changes_nothing(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id ids[2] = {spawn(w, ball_at(0, 0, 0))};
    ids[1] = spawn(w, ball_at(3, 0, 0));
    vec3 bad[] = {{1, 0, 0}, {0, NAN, 0}};
    assert_fails(scree_bodies_apply_impulses(w, ids, 8, 2, bad, 12, NULL, 0, NULL),
                 SCREE_ERROR_ARGUMENT, "impulses[1]");
    assert_fails(scree_bodies_apply_forces(w, ids, 8, 2, bad, 0, bad, 12, NULL),
                 SCREE_ERROR_ARGUMENT, "points[1]");
    assert_fails(scree_bodies_apply_forces(w, ids, 8, 2, bad, 4, NULL, 0, NULL),
                 SCREE_ERROR_ARGUMENT, "stride");
    assert_fails(scree_body_apply_torque(w, ids[0], NULL), SCREE_ERROR_ARGUMENT, "torque");
    assert_ok(scree_body_destroy(w, ids[1]));
    assert_fails(scree_bodies_apply_impulses(w, ids, 8, 2, bad, 0, NULL, 0, NULL),
                 SCREE_ERROR_STALE_ID, "ids[1]");
    assert_fails(scree_body_apply_force(w, ids[1], bad, NULL), SCREE_ERROR_STALE_ID, "id");
    scree_collider_def wall = shape_def(SCREE_SHAPE_BOX, SCREE_ROLE_KINEMATIC);
    wall.position.y = 9;
    scree_id with_wall[] = {ids[0], add_collider(w, wall)};
    assert_fails(scree_bodies_apply_impulses(w, with_wall, 8, 2, bad, 0, NULL, 0, NULL),
                 SCREE_ERROR_ARGUMENT, "ids[1]");
    run_steps(w, 1);
    assert_near(velocity_of(w, ids[0]).x, 0, 0);

    uint32_t skipped = 0;
    assert_ok(scree_bodies_apply_impulses(w, ids, 8, 2, bad, 0, NULL, 0, &skipped));
    assert_int_equal(skipped, 1);
    assert_near(velocity_of(w, ids[0]).x, 1, 0);
    assert_ok(scree_bodies_apply_forces(w, NULL, 0, 0, NULL, 0, NULL, 0, NULL));
    scree_world_destroy(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_force_is_the_same_at_any_frame_rate),
        cmocka_unit_test(uneven_frames_deliver_force_times_time),
        cmocka_unit_test(a_force_in_a_step_lasts_one_step),
        cmocka_unit_test(forces_do_not_outlive_a_pause_or_their_body),
        cmocka_unit_test(a_tiny_force_wakes_and_keeps_awake),
        cmocka_unit_test(a_force_on_a_far_tier_is_neither_lost_nor_multiplied),
        cmocka_unit_test(an_impulse_off_centre_turns_a_solid_ball),
        cmocka_unit_test(pushes_stay_in_the_plane_and_finite),
        cmocka_unit_test(a_dynamic_collider_collects_impulses_for_its_engine),
        cmocka_unit_test(a_bad_batch_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
