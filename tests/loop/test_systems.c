#include <fenv.h>

#include "loop/fixture.h"

// Hooks append a letter to this, to show the order in which they ran.
static char trace[64];

static void note(char letter) { trace[strlen(trace)] = letter; }

static void assert_trace(const char *expected) {
    assert_string_equal(trace, expected);
    memset(trace, 0, sizeof trace);
}

static scree_result note_update(void *context, scree_world *w, const scree_tick *tick) {
    (void)w;
    (void)tick;
    note(*(char *)context);
    return SCREE_OK;
}

static scree_result note_phase(void *context, scree_world *w, const scree_tick *tick) {
    (void)context;
    const float seconds[] = {2.5f * DT, DT, DT / 2, DT, DT, 2.5f * DT};
    assert_near(tick->seconds, seconds[tick->phase], 1e-7);
    assert_near(tick->blend, tick->phase == SCREE_PHASE_AFTER_UPDATE ? 0.5 : 0, 1e-6);
    assert_int_equal(tick->step, stats_of(w).step);
    note((char)((tick->phase == SCREE_PHASE_IN_SUBSTEP ? 'a' + tick->substep : '0' + tick->phase)));
    return SCREE_OK;
}

static void phases_run_in_order(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.substeps = 2;
    scree_world *w = create(def);
    const char *names[] = {"0", "1", "2", "3", "4", "5"};
    for (uint32_t phase = 6; phase--;)
        add_system(w, system_def(names[phase], phase, note_phase, NULL));
    run_frame(w, 2.5f * DT);
    assert_trace("01ab341ab345");
    run_steps(w, 1);
    assert_trace("1ab34");
    assert_ok(scree_world_detect(w));
    assert_ok(scree_world_finish_step(w));
    assert_trace("4");
    scree_world_destroy(w);
}

static scree_result note_create(void **context, scree_world *w) {
    (void)w;
    note('+');
    return *(char *)*context == '!' ? scree_error_set(SCREE_ERROR_IO, "no level file") : SCREE_OK;
}

static void note_destroy(void *context, scree_world *w) {
    assert_int_equal(stats_of(w).spheres, 0);
    note('-');
    note(*(char *)context);
}

static scree_system_def lettered(const char *name, char *letter, int32_t order) {
    scree_system_def def = system_def(name, SCREE_PHASE_SYNC, note_update, letter);
    def.order = order;
    def.create = note_create;
    def.destroy = note_destroy;
    return def;
}

static void a_name_in_use_is_replaced_in_place(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_system(w, lettered("first", "a", 0));
    add_system(w, lettered("second", "b", 0));
    add_system(w, lettered("early", "c", -1));
    run_steps(w, 1);
    assert_trace("+++cab");
    add_system(w, lettered("first", "d", 0));
    run_steps(w, 1);
    assert_trace("+-acdb");

    scree_system_def def = lettered("first", "!", 0);
    assert_fails(scree_system_add(w, &def), SCREE_ERROR_IO, "system \"first\": no level file");
    assert_ok(scree_system_get_def(w, "first", &def));
    assert_string_equal(def.context, "d");
    add_system(w, lettered("early", "e", 1));
    run_steps(w, 1);
    assert_trace("++-cdbe");

    assert_ok(scree_system_remove(w, "second"));
    assert_fails(scree_system_remove(w, "second"), SCREE_ERROR_ARGUMENT, "second");
    scree_world_destroy(w);
    assert_trace("-b-e-d");
}

static void bad_systems_are_refused(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    char name[65] = {0};
    scree_system_def def = lettered(name, "a", 0);
    assert_fails(scree_system_add(w, &def), SCREE_ERROR_ARGUMENT, "name");
    memset(name, 'x', 64);
    assert_fails(scree_system_add(w, &def), SCREE_ERROR_ARGUMENT, "name");
    def = lettered(NULL, "a", 0);
    assert_fails(scree_system_add(w, &def), SCREE_ERROR_ARGUMENT, "name");
    def = system_def("late", 6, note_update, NULL);
    assert_fails(scree_system_add(w, &def), SCREE_ERROR_ARGUMENT, "phase");
    assert_fails(scree_system_add(w, NULL), SCREE_ERROR_ARGUMENT, "def");
    scree_world_destroy(w);
    assert_trace("");
}

static scree_result fail_in_second_step(void *context, scree_world *w, const scree_tick *tick) {
    (void)context;
    (void)w;
    return tick->step == 2 ? scree_error_set(SCREE_ERROR_CAPACITY, "too many bricks") : SCREE_OK;
}

static void a_failing_system_ends_the_frame_after_its_step(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_system(w, system_def("bricks", SCREE_PHASE_BEFORE_STEP, fail_in_second_step, NULL));
    add_system(w, system_def("later", SCREE_PHASE_AFTER_STEP, note_update, "a"));
    scree_frame frame;
    assert_fails(scree_world_update(w, 3 * DT, &frame), SCREE_ERROR_CAPACITY,
                 "system \"bricks\": too many bricks");
    assert_trace("aa");
    assert_int_equal(frame.steps, 2);
    assert_near(frame.discarded, DT, 1e-7);
    assert_int_equal(run_frame(w, DT).steps, 1);
    assert_trace("a");
    scree_world_destroy(w);
}

static void assert_cannot_drive(scree_world *w) {
    scree_system_def system = system_def("new", SCREE_PHASE_SYNC, NULL, NULL);
    scree_world_def settings = space_def();
    assert_ok(scree_world_get_def(w, &settings));
    assert_fails(scree_world_step(w), SCREE_ERROR_PHASE, "scree_world_step");
    assert_fails(scree_world_update(w, DT, NULL), SCREE_ERROR_PHASE, "scree_world_update");
    assert_fails(scree_world_detect(w), SCREE_ERROR_PHASE, "scree_world_detect");
    assert_fails(scree_world_finish_step(w), SCREE_ERROR_PHASE, "scree_world_finish_step");
    assert_fails(scree_world_clear(w), SCREE_ERROR_PHASE, "");
    assert_fails(scree_world_destroy(w), SCREE_ERROR_PHASE, "");
    assert_fails(scree_world_set_def(w, &settings), SCREE_ERROR_PHASE, "");
    assert_fails(scree_system_add(w, &system), SCREE_ERROR_PHASE, "");
    assert_fails(scree_system_remove(w, "meddle"), SCREE_ERROR_PHASE, "");
}

static void meddle_in_job(void *context, const scree_span *span) {
    scree_world *w = context;
    scree_id id = *SCREE_AT(scree_id, span->fields[0], 0);
    scree_sphere_def ball = ball_at(0, 0, 0);
    scree_radial_push_def push;
    assert_ok(scree_radial_push_def_init(&push, sizeof push));
    assert_cannot_drive(w);
    assert_fails(scree_sphere_spawn(w, &ball, NULL), SCREE_ERROR_PHASE, "job");
    assert_fails(scree_body_destroy(w, id), SCREE_ERROR_PHASE, "job");
    assert_fails(scree_body_set(w, id, SCREE_FIELD_MASS, &ball.mass, 4), SCREE_ERROR_PHASE, "job");
    assert_fails(scree_body_apply_impulse(w, id, &ball.spin, NULL), SCREE_ERROR_PHASE, "job");
    assert_fails(scree_world_apply_radial_push(w, &push, NULL), SCREE_ERROR_PHASE, "job");
    assert_fails(scree_job_run_spheres(w, ALL, NULL, 0, meddle_in_job, w), SCREE_ERROR_PHASE,
                 "job");
    note('j');
}

static scree_result meddle(void *context, scree_world *w, const scree_tick *tick) {
    (void)context;
    (void)tick;
    assert_cannot_drive(w);
    const scree_job_field id = {SCREE_FIELD_ID, SCREE_ACCESS_READ};
    return scree_job_run_spheres(w, ALL, &id, 1, meddle_in_job, w);
}

static void calls_from_the_wrong_phase_are_refused(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    spawn(w, ball_at(0, 0, 0));
    for (uint32_t phase = 0; phase <= SCREE_PHASE_AFTER_UPDATE; phase++) {
        add_system(w, system_def("meddle", phase, meddle, NULL));
        run_frame(w, DT);
    }
    assert_trace("jjjjjj");
    assert_int_equal(stats_of(w).spheres, 1);
    scree_world_destroy(w);
}

static scree_result respawn(void *context, scree_world *w, const scree_tick *tick) {
    scree_id *id = context;
    assert_ok(scree_body_destroy(w, *id));
    bool in_step =
        tick->phase != SCREE_PHASE_BEFORE_UPDATE && tick->phase != SCREE_PHASE_AFTER_UPDATE;
    assert_int_equal(scree_body_exists(w, *id), in_step);
    *id = spawn(w, ball_at(0.1f * (float)tick->substep, 0.4f, 0));
    return SCREE_OK;
}

static void every_phase_may_spawn_and_destroy(void **state) {
    (void)state;
    for (uint32_t phase = 0; phase <= SCREE_PHASE_AFTER_UPDATE; phase++) {
        scree_world_def def = space_def();
        def.substeps = 3;
        scree_world *w = create_with_floor(def);
        scree_id id = spawn(w, ball_at(0, 0.5f, 0));
        add_system(w, system_def("respawn", phase, respawn, &id));
        for (int frame = 0; frame < 50; frame++) {
            run_frame(w, DT);
            assert_int_equal(events_of(w, SCREE_EVENT_DESTROYED, NULL),
                             phase == SCREE_PHASE_IN_SUBSTEP ? 3 : 1);
            assert_int_equal(stats_of(w).spheres, 1);
        }
        scree_world_destroy(w);
    }
}

static scree_result note_contacts(void *context, scree_world *w, const scree_tick *tick) {
    (void)tick;
    uint32_t count = 0;
    assert_ok(scree_body_get_contacts(w, *(scree_id *)context, NULL, 0, 0, &count));
    note((char)('0' + count));
    return SCREE_OK;
}

static void a_substep_system_sees_that_substeps_contacts(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.substeps = 4;
    scree_world *w = create(def);
    spawn(w, ball_at(0, 0, 0));
    scree_sphere_def ghost = ball_at(-1.2f, 0, 0);
    ghost.velocity.x = 360;
    ghost.response = SCREE_RESPONSE_NONE;
    scree_id id = spawn(w, ghost);
    add_system(w, system_def("each", SCREE_PHASE_IN_SUBSTEP, note_contacts, &id));
    add_system(w, system_def("all", SCREE_PHASE_AFTER_STEP, note_contacts, &id));
    run_steps(w, 1);
    assert_trace("01001");
    scree_world_destroy(w);
}

static scree_result round_upward(void *context, scree_world *w, const scree_tick *tick) {
    (void)context;
    (void)w;
    (void)tick;
    volatile float tiny = 1e-10f;
    assert_true(1 + tiny == 1 && 1 - tiny == 1);
    return fesetround(FE_UPWARD) ? SCREE_ERROR_UNSUPPORTED : SCREE_OK;
}

static void the_rounding_mode_leaks_neither_way(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_system(w, system_def("a", SCREE_PHASE_BEFORE_STEP, round_upward, NULL));
    add_system(w, system_def("b", SCREE_PHASE_AFTER_STEP, round_upward, NULL));
    volatile float tiny = 1e-10f;
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    scree_result result = scree_world_step(w);
    volatile float below_one = 1 - tiny;
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_ok(result);
    assert_true(below_one < 1);
    scree_world_destroy(w);
}

static void reset_marker(void *context, scree_world *w) {
    assert_int_equal(stats_of(w).spheres, 0);
    *(vec3 *)context = v3_splat(0);
}

static void shift_marker(void *context, scree_world *w, const scree_vec3 *origin) {
    (void)w;
    *(vec3 *)context = v3_sub(*(vec3 *)context, *origin);
}

static void a_system_follows_shifting_and_clearing(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    spawn(w, ball_at(0, 0, 0));
    vec3 marker = {1, 2, 3};
    scree_system_def def = system_def("marker", SCREE_PHASE_SYNC, NULL, &marker);
    def.clear = reset_marker;
    def.shift_origin = shift_marker;
    add_system(w, def);
    assert_ok(scree_world_shift_origin(w, &(vec3){10, 0, 0}));
    assert_near_vec3(marker, v3(-9, 2, 3), 0);
    assert_ok(scree_world_clear(w));
    assert_near_vec3(marker, v3(0, 0, 0), 0);
    assert_ok(scree_system_get_def(w, "marker", &def));
    scree_world_destroy(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phases_run_in_order),
        cmocka_unit_test(a_name_in_use_is_replaced_in_place),
        cmocka_unit_test(bad_systems_are_refused),
        cmocka_unit_test(a_failing_system_ends_the_frame_after_its_step),
        cmocka_unit_test(calls_from_the_wrong_phase_are_refused),
        cmocka_unit_test(every_phase_may_spawn_and_destroy),
        cmocka_unit_test(a_substep_system_sees_that_substeps_contacts),
        cmocka_unit_test(the_rounding_mode_leaks_neither_way),
        cmocka_unit_test(a_system_follows_shifting_and_clearing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
