#include "loop/fixture.h"

static scree_world *create_scaled(float time_scale) {
    scree_world_def def = space_def();
    def.time_scale = time_scale;
    return create(def);
}

static void frames_of_whole_steps_never_drift(void **state) {
    (void)state;
    const float rates[] = {60, 30, 20, 15};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        scree_world *w = create(space_def());
        for (int frame = 0; frame < 2000; frame++)
            assert_int_equal(run_frame(w, 1 / rates[i]).steps, i + 1);
        scree_world_destroy(w);
    }
}

static void short_frames_give_even_motion(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def ball = ball_at(0, 0, 0);
    ball.velocity.x = 1;
    spawn(w, ball);
    for (int frame = 1; frame <= 288; frame++) {
        run_frame(w, 1 / 144.0f);
        float drawn[4];
        uint32_t count = 0;
        assert_ok(scree_export_instances(w, NULL, drawn, sizeof drawn, 1, &count, NULL));
        // Interpolation draws one step behind the clock.
        assert_near(drawn[0], max_f((float)frame / 144 - DT, 0), 1e-5);
    }
    assert_int_equal(stats_of(w).step, 120);
    scree_world_destroy(w);
}

static void a_long_frame_reports_its_loss(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_frame frame = run_frame(w, 5 + DT / 2);
    assert_int_equal(frame.steps, 4);
    assert_near(frame.discarded, 5 - 4 * DT, 1e-4);
    assert_near(frame.seconds, 4.5f * DT, 1e-5);
    assert_near(frame.blend, 0.5, 1e-3);
    frame = run_frame(w, DT);
    assert_int_equal(frame.steps, 1);
    assert_near(frame.discarded, 0, 0);
    assert_int_equal(run_frame(w, 1e12f).steps, 4);
    scree_world_destroy(w);
}

static void empty_and_bad_frames_change_nothing(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    run_frame(w, DT * 0.75f);
    for (int i = 0; i < 100; i++) {
        scree_frame frame = run_frame(w, 0);
        assert_int_equal(frame.steps, 0);
        assert_near(frame.blend, 0.75, 1e-6);
    }
    const float bad[] = {-0.01f, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_fails(scree_world_update(w, bad[i], NULL), SCREE_ERROR_ARGUMENT, "seconds");
    assert_fails(scree_world_update(NULL, DT, NULL), SCREE_ERROR_ARGUMENT, "world");
    assert_int_equal(stats_of(w).step, 0);
    assert_near(run_frame(w, DT / 2).blend, 0.25, 1e-6);
    scree_world_destroy(w);
}

static void the_time_scale_changes_the_number_of_steps(void **state) {
    (void)state;
    const struct {
        float scale;
        uint32_t in_a_second, limit;
    } rows[] = {{0, 0, 0}, {0.1f, 6, 1}, {0.25f, 15, 1}, {0.3f, 18, 2}, {2, 120, 8}, {4, 240, 16}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        scree_world *w = create_scaled(rows[i].scale);
        for (int frame = 0; frame < 60; frame++) run_frame(w, DT);
        assert_int_equal(stats_of(w).step, rows[i].in_a_second);
        assert_int_equal(run_frame(w, 10).steps, rows[i].limit);
        scree_world_destroy(w);
    }
}

static void a_bounce_is_reported_in_one_frame_only(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_collider(w, shape_def(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID));
    scree_sphere_def ball = ball_at(0, 0.55f, 0);
    ball.velocity.y = -6;
    ball.restitution = 1;
    ball.events = 1;
    spawn(w, ball);
    assert_int_equal(run_frame(w, 4 * DT).steps, 4);
    scree_event begin;
    assert_int_equal(events_of(w, SCREE_EVENT_BEGIN, &begin), 1);
    assert_int_equal(begin.step, 2);
    assert_int_equal(run_frame(w, DT / 4).steps, 0);
    assert_int_equal(events_of(w, SCREE_EVENT_ALL, NULL), 0);
    scree_world_destroy(w);
}

static void clearing_resets_the_clock(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    run_frame(w, DT * 0.75f);
    assert_ok(scree_world_clear(w));
    assert_int_equal(run_frame(w, DT / 2).steps, 0);
    scree_world_destroy(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_whole_steps_never_drift),
        cmocka_unit_test(short_frames_give_even_motion),
        cmocka_unit_test(a_long_frame_reports_its_loss),
        cmocka_unit_test(empty_and_bad_frames_change_nothing),
        cmocka_unit_test(the_time_scale_changes_the_number_of_steps),
        cmocka_unit_test(a_bounce_is_reported_in_one_frame_only),
        cmocka_unit_test(clearing_resets_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
