// A game that drives the stages itself, and steps that run out of memory.
#include "loop/fixture.h"
#include "support/allocator.h"

static void the_game_integrates_and_reflects_for_itself(void **state) {
    (void)state;
    scree_world_def settings = space_def();
    settings.gravity.y = -10;
    scree_world *w = create(settings);
    scree_collider_def wall = shape_def(SCREE_SHAPE_BOX, SCREE_ROLE_SOLID);
    for (int side = -1; side <= 1; side += 2) {
        wall.position.x = 3 * (float)side;
        add_collider(w, wall);
    }
    scree_sphere_def def = ball_at(0, 0, 0);
    def.health = 3;
    scree_id ball = spawn(w, def);
    vec3 at = v3_splat(0);
    float speed = 0.3f;
    int bounces = 0;
    for (int step = 0; step < 100 && scree_body_exists(w, ball); step++) {
        assert_near(number_of(w, ball, SCREE_FIELD_HEALTH), 3 - bounces, 0);
        at.x += speed;
        assert_ok(scree_body_set(w, ball, SCREE_FIELD_POSITION, &at, sizeof at));
        assert_ok(scree_world_detect(w));
        scree_contact contact;
        uint32_t count = 0;
        assert_ok(scree_body_get_contacts(w, ball, &contact, sizeof contact, 1, &count));
        assert_int_equal(count, fabsf(at.x) > 2);
        assert_near_vec3(vector_of(w, ball, SCREE_FIELD_POSITION), at, 0);
        if (count) speed = 0.3f * contact.normal.x;
        bounces += (int)count;
        assert_ok(scree_world_finish_step(w));
        assert_int_equal(stats_of(w).step, step + 1);
    }
    scree_event death;
    assert_int_equal(bounces, 3);
    assert_int_equal(events_of(w, SCREE_EVENT_DESTROYED, &death), 1);
    assert_int_equal(death.cause, SCREE_CAUSE_HEALTH);
    scree_world_destroy(w);
}

// Every span spawns a short-lived sphere, so the population soon is steady.
static void churn(void *context, const scree_span *span) {
    (void)context;
    scree_sphere_def ball;
    scree_sphere_def_init(&ball, sizeof ball);
    ball.position = v3(50 + (float)span->index * 2, 9, 0);
    ball.layer = 4;
    ball.lifetime = 0.05f;
    scree_span_spawn(span, &ball);
    for (uint32_t i = 0; i < span->count; i++)
        SCREE_AT(vec3, span->fields[0], i)->y = scree_span_random(span, i);
}

static scree_result play(void *context, scree_world *w, const scree_tick *tick) {
    (void)context;
    (void)tick;
    const scree_job_field spin = {SCREE_FIELD_SPIN, SCREE_ACCESS_WRITE};
    scree_result result = scree_job_run_spheres(w, 1, &spin, 1, churn, NULL);
    if (!result) result = scree_job_run_contacts(w, 1, ALL, &spin, 1, churn, NULL);
    if (!result) result = scree_job_run_surface_contacts(w, 1, &spin, 1, churn, NULL);
    scree_cast line = {{-1, 0.5f, 0}, {30, 0.5f, 0}, 0};
    return result ? result : scree_job_run_cast_hits(w, 1, &line, &spin, 1, churn, NULL);
}

static scree_world *create_busy(test_allocator *allocator) {
    scree_world_def def = space_def();
    def.substeps = 2;
    test_allocator_attach(allocator, &def);
    scree_world *w = create_with_floor(def);
    for (int i = 0; i < 40; i++) spawn(w, ball_at(2 * (float)i, 0.495f, 0));
    add_system(w, system_def("play", SCREE_PHASE_AFTER_STEP, play, NULL));
    return w;
}

static scree_result busy_frame(scree_world *w) {
    scree_radial_push_def breeze;
    assert_ok(scree_radial_push_def_init(&breeze, sizeof breeze));
    breeze.radius = 20;
    breeze.strength = 0.01f;
    breeze.as_force = 1;
    breeze.damage = 1;
    scree_result result = scree_world_apply_radial_push(w, &breeze, NULL);
    return result ? result : scree_world_update(w, 1.5f * DT, NULL);
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    test_allocator allocator = {0};
    scree_world *w = create_busy(&allocator);
    for (int i = 0; i < 40; i++) assert_ok(busy_frame(w));
    uint64_t calls = allocator.calls;
    for (int i = 0; i < 100; i++) assert_ok(busy_frame(w));
    assert_int_equal(allocator.calls, calls);
    scree_world_destroy(w);
}

static void any_allocation_of_a_frame_may_fail(void **state) {
    (void)state;
    uint32_t stopped_steps = 0;
    for (uint64_t nth = 1, refusals = 1; refusals; nth++) {
        test_allocator allocator = {0};
        scree_world *w = create_busy(&allocator);
        allocator.fail_from = allocator.calls + nth;
        for (int frame = 0; frame < 3; frame++) {
            if (busy_frame(w) == SCREE_OK) continue;
            assert_non_null(strstr(scree_error_message(), "out of memory"));
            stopped_steps += strstr(scree_error_message(), "of its 2 substeps") != NULL;
        }
        refusals = allocator.refusals;
        allocator.fail_from = 0;
        for (int frame = 0; frame < 3; frame++) assert_ok(busy_frame(w));
        vec3 places[40];
        uint32_t count = 0;
        assert_ok(
            scree_group_get(w, SCREE_KIND_SPHERE, 1, SCREE_FIELD_POSITION, places, 12, 40, &count));
        assert_int_equal(count, 40);
        for (int i = 0; i < 40; i++) assert_near_vec3(places[i], v3(2 * (float)i, 0.5f, 0), 0.01);
        scree_world_destroy(w);
        assert_int_equal(allocator.blocks, 0);
    }
    assert_true(stopped_steps > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_integrates_and_reflects_for_itself),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(any_allocation_of_a_frame_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
