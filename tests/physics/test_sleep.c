// Falling asleep, and everything that must or must not wake a sleeper.
#include "physics/lab.h"

enum { STACK = 6 };

typedef struct tower {
    scree_world *world;
    scree_id base, balls[STACK];
} tower;

// A sleeping column of spheres on a box whose top is at y = 0.
static tower sleeping_tower(scree_world_def def, uint32_t roles) {
    tower t = {.world = create(def)};
    t.base = add_collider(t.world, box_def(v3(0, -1, 0), v3(30, 1, 30), roles));
    for (int i = 0; i < STACK; i++) t.balls[i] = spawn(t.world, ball_at(0, 0.5f + (float)i, 0));
    run_until_asleep(t.world, 120);
    return t;
}

static scree_world *sleeping_pile(int side, int layers) {
    scree_world *w = create(earth_def());
    add_pile(w, v3_splat(0), 1, side, layers);
    float resistance = 0.05f;
    assert_ok(scree_group_set(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_ROLLING_RESISTANCE,
                              &resistance, 0, 0));
    run_until_asleep(w, 900);
    return w;
}

static void a_resting_sphere_sleeps_after_half_a_second_unless_sleep_is_off(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        scree_world_def def = earth_def();
        def.timestep = variant == 1 ? 1 / 240.0f : variant == 2 ? 1 / 20.0f : DT;
        def.sleep = variant < 3;
        scree_world *w = create(def);
        add_floor(w);
        scree_id id = spawn(w, ball_at(0, 0.499f, 0));
        run_steps(w, (int)(0.4f / def.timestep));
        assert_false(is_asleep(w, id));
        run_steps(w, (int)(0.5f / def.timestep));
        assert_int_equal(is_asleep(w, id), def.sleep);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_sleeping_pile_is_not_worked_on_and_keeps_its_contacts(void **state) {
    (void)state;
    scree_world *w = sleeping_pile(6, 5);
    uint32_t count, later_count;
    scree_contact *before = read_contacts(w, &count);
    run_steps(w, 50);
    scree_contact *after = read_contacts(w, &later_count);
    assert_true(count > 2 * 180);
    assert_int_equal(later_count, count);
    assert_memory_equal(before, after, count * sizeof *before);
    assert_int_equal(stats_of(w).stepped + stats_of(w).pairs + stats_of(w).contacts, 0);
    assert_near(survey_of(w).top_speed, 0, 0);

    float height = survey_of(w).middle.y;
    assert_ok(scree_group_set(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_ASLEEP, &(uint32_t){0}, 0, 0));
    for (int step = 0; step < 20; step++) {
        run_steps(w, 1);
        assert_between(survey_of(w).rms_speed, 1e-9, 0.05);
        assert_near(survey_of(w).middle.y, height, 0.005);
    }
    free(before);
    free(after);
    assert_ok(scree_world_destroy(w));
}

enum { DESTROY, TELEPORT, SHRINK, REFILTER, MAKE_TRIGGER, SINK, MATRIX, SWITCH, MAP, WAYS };

static void take_base_away(const tower *t, int way) {
    scree_world *w = t->world;
    scree_world_def def = earth_def();
    assert_ok(scree_world_get_def(w, &def));
    if (way == DESTROY) assert_ok(scree_body_destroy(w, t->base));
    if (way == TELEPORT) set_vector(w, t->base, SCREE_FIELD_POSITION, v3(0, -50, 0));
    if (way == SHRINK) set_vector(w, t->base, SCREE_FIELD_HALF_EXTENTS, v3_splat(0.1f));
    if (way == REFILTER) assert_ok(scree_body_set(w, t->base, SCREE_FIELD_MASK, &(uint32_t){2}, 4));
    if (way == MAKE_TRIGGER)
        assert_ok(scree_body_set(w, t->base, SCREE_FIELD_TRIGGER, &(uint32_t){1}, 4));
    if (way == SINK) set_vector(w, t->base, SCREE_FIELD_VELOCITY, v3(0, -20, 0));
    if (way == MATRIX) assert_ok(scree_world_set_layer_matrix(w, 1, 1, 0));
    def.check_dynamic_static = way != SWITCH;
    def.has_map = way == MAP;
    def.map = aabb_around(v3_splat(100), 1);
    if (way >= SWITCH) assert_ok(scree_world_set_def(w, &def));
}

static void assert_falls_at_once(const tower *t, int lowest) {
    run_steps(t->world, 1);
    for (int i = lowest; i < STACK; i++) assert_false(is_asleep(t->world, t->balls[i]));
    run_steps(t->world, 9);
    for (int i = lowest; i < STACK; i++)
        assert_near(velocity_of(t->world, t->balls[i]).y, -10 * G * DT, 0.2);
    assert_ok(scree_world_destroy(t->world));
}

static void a_stack_falls_at_once_however_its_floor_goes(void **state) {
    (void)state;
    for (int way = 0; way < 2 * WAYS; way++) {
        tower t = sleeping_tower(earth_def(), way / 2 == SINK ? SCREE_ROLE_KINEMATIC : 0U);
        take_base_away(&t, way / 2);
        if (way & 1) assert_ok(scree_world_detect(t.world));
        assert_falls_at_once(&t, 0);
    }
}

static void a_stack_falls_at_once_however_a_sphere_in_it_goes(void **state) {
    (void)state;
    for (int way = 0; way < 8; way++) {
        tower t = sleeping_tower(earth_def(), SCREE_ROLE_SOLID);
        scree_id gone = t.balls[1];
        const uint32_t none = SCREE_RESPONSE_NONE, no_layers = 0;
        if (way / 2 == 0) assert_ok(scree_body_destroy(t.world, gone));
        if (way / 2 == 1) set_vector(t.world, gone, SCREE_FIELD_POSITION, v3(9, 9, 9));
        if (way / 2 == 2) assert_ok(scree_body_set(t.world, gone, SCREE_FIELD_MASK, &no_layers, 4));
        if (way / 2 == 3) assert_ok(scree_body_set(t.world, gone, SCREE_FIELD_RESPONSE, &none, 4));
        if (way & 1) assert_ok(scree_world_detect(t.world));
        assert_falls_at_once(&t, 2);
    }
}

static void a_stack_follows_a_sphere_that_is_knocked_from_under_it(void **state) {
    (void)state;
    tower t = sleeping_tower(earth_def(), SCREE_ROLE_SOLID);
    set_vector(t.world, t.balls[0], SCREE_FIELD_VELOCITY, v3(90, 0, 0));
    run_steps(t.world, 12);
    for (int i = 1; i < STACK; i++)
        assert_true(position_of(t.world, t.balls[i]).y < (float)i + 0.4f);
    assert_ok(scree_world_destroy(t.world));
}

static void a_collider_that_appears_in_a_sleeper_wakes_it(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        scree_world *w = create(space_def());
        scree_id id = spawn(w, ball_at(0, 0, 0)), bystander = spawn(w, ball_at(0, 3, 0));
        scree_id box = add_collider(w, box_def(v3(9, 0, 0), v3_splat(0.5f), SCREE_ROLE_SOLID));
        run_until_asleep(w, 60);
        vec3 place = v3(-0.8f, 0, 0);
        if (variant & 1) set_vector(w, box, SCREE_FIELD_POSITION, place);
        if (!(variant & 1)) add_collider(w, box_def(place, v3_splat(0.5f), SCREE_ROLE_SOLID));
        if (variant & 2) assert_ok(scree_world_detect(w));
        run_steps(w, 25);
        assert_near(position_of(w, id).x, 0.2, 0.01);
        assert_true(is_asleep(w, bystander));
        assert_ok(scree_world_destroy(w));
    }
}

static void a_change_of_gravity_or_of_the_supports_material_wakes(void **state) {
    (void)state;
    for (int way = 0; way < 5; way++) {
        scree_world_def def = earth_def();
        def.gravity.x = 2;
        scree_world *w = create(def);
        scree_id ground = add_floor(w);
        scree_sphere_def b = ball_at(0, 0.5f, 0);
        b.rotates = 0;
        scree_id id = spawn(w, b);
        run_until_asleep(w, 60);
        const float zero = 0;
        scree_gravity_source magnet = {{50, 0, 0}, 50, 9};
        if (way == 0) def.gravity.x = 9;
        if (way == 1) def.sleep = 0;
        if (way <= 1) assert_ok(scree_world_set_def(w, &def));
        if (way == 2) assert_ok(scree_world_set_gravity_sources(w, &magnet, sizeof magnet, 1));
        if (way >= 3)
            assert_ok(scree_body_set(w, way == 3 ? ground : id, SCREE_FIELD_FRICTION, &zero, 4));
        run_steps(w, 60);
        assert_false(is_asleep(w, id));
        assert_int_equal(position_of(w, id).x > 0.5f, way != 1);
        assert_ok(scree_world_destroy(w));
    }
}

static void slow_motion_is_not_mistaken_for_rest(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id pushed = spawn(w, ball_at(0, 0, 0));
    scree_id drifting = spawn(w, moving_ball(v3(0, 5, 0), v3(0.002f, 0, 0)));
    for (int step = 1; step <= 300; step++) {
        assert_ok(scree_body_apply_force(w, pushed, &(vec3){0.02f, 0, 0}, NULL));
        run_steps(w, 1);
        assert_near(velocity_of(w, pushed).x, 0.02f * DT * (float)step, 1e-5);
    }
    assert_near(position_of(w, drifting).x, 0.01, 1e-4);
    assert_ok(scree_world_destroy(w));

    tower t = sleeping_tower(earth_def(), SCREE_ROLE_KINEMATIC);
    set_vector(t.world, t.base, SCREE_FIELD_VELOCITY, v3(0, -0.02f, 0));
    run_steps(t.world, 300);
    assert_near(position_of(t.world, t.balls[STACK - 1]).y, STACK - 0.6, 0.04);
    set_vector(t.world, t.base, SCREE_FIELD_VELOCITY, v3_splat(0));
    run_until_asleep(t.world, 90);
    assert_ok(scree_world_destroy(t.world));
}

static void a_sleeper_is_hit_as_if_it_were_awake(void **state) {
    (void)state;
    for (int variant = 0; variant < 6; variant++) {
        float speed = (const float[]){0.04f, 3, 20}[variant / 2];
        scree_world_def def = space_def();
        def.bounce_threshold = 0;
        scree_world *w = create(def);
        scree_id sleeper = spawn(w, ball_at(0, 0, 0));
        run_until_asleep(w, 60);
        scree_sphere_def b = moving_ball(v3(-1 - speed / 7, 0, 0), v3(speed, 0, 0));
        b.restitution = 1;
        b.bullet = variant & 1;
        scree_id striker = spawn(w, b);
        while (!find_contact(w, striker, sleeper, NULL)) {
            assert_true(stats_of(w).step < 100);
            run_steps(w, 1);
        }
        assert_true(contact_between(w, sleeper, striker).impulse > 0);
        assert_false(is_asleep(w, sleeper));
        run_steps(w, 2);
        assert_near(velocity_of(w, sleeper).x, speed, 0.02f * speed);
        assert_near(velocity_of(w, striker).x, 0, 0.02f * speed);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_blow_on_a_sleeping_row_keeps_its_momentum(void **state) {
    (void)state;
    for (int length = 2; length <= 32; length *= 4) {
        scree_world *w = create(space_def());
        for (int i = 0; i < length; i++) spawn(w, ball_at((float)i, 0, 0));
        run_until_asleep(w, 60);
        spawn(w, moving_ball(v3(-1.2f, 0, 0), v3(10, 0, 0)));
        run_steps(w, 25);
        assert_near(survey_of(w).momentum.x, 10, 0.5);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_slow_blow_without_gravity_sets_a_sleeping_row_adrift(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        float speed = variant & 1 ? 0.03f : 0.1f;
        scree_world_def def = space_def();
        def.substeps = variant & 2 ? 3 : 1;
        scree_world *w = create(def);
        for (int i = 0; i < 3; i++) spawn(w, ball_at((float)i, 0, 0));
        run_until_asleep(w, 60);
        spawn(w, moving_ball(v3(-1 - speed, 0, 0), v3(speed, 0, 0)));
        run_steps(w, 300);
        assert_near(survey_of(w).momentum.x, speed, 0.01f * speed);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_slow_weightless_cluster_sleeps_only_if_it_is_damped(void **state) {
    (void)state;
    for (int damped = 0; damped < 2; damped++) {
        scree_world_def def = space_def();
        def.air_friction = damped ? 0.5f : 0;
        scree_world *w = create(def);
        for (int i = 0; i < 3; i++)
            spawn(w, moving_ball(v3(0.9995f * (float)i, 0, 0), v3(0, 0.03f, 0)));
        run_steps(w, 60);
        assert_int_equal(stats_of(w).awake, damped ? 0 : 3);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_pusher_moves_a_sleeping_row_at_any_speed_and_crushes_none(void **state) {
    (void)state;
    const float speeds[] = {0.02f, 0.3f, 5};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        scree_world *w = create(earth_def());
        add_floor(w);
        scree_sphere_def b = ball_at(0, 0.5f, 0);
        b.friction = 0.1f;
        scree_id last = 0;
        for (int k = 0; k < 5; k++) {
            b.position.x = (float)k;
            last = spawn(w, b);
        }
        run_until_asleep(w, 60);
        scree_collider_def pusher = box_def(v3(-1.5f, 1, 0), v3_splat(1), SCREE_ROLE_KINEMATIC);
        pusher.velocity.x = speeds[i];
        add_collider(w, pusher);
        run_steps(w, 900);
        assert_between(mean_overlap(w), 0, 0.02);
        assert_true(position_of(w, last).x > 3.9f + 15 * speeds[i]);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_pile_of_unlike_masses_falls_asleep(void **state) {
    (void)state;
    scree_world *w = create(earth_def());
    add_pile(w, v3_splat(0), 1, 5, 10);
    rng r = rng_seeded(2);
    crowd c = crowd_read(w);
    for (uint32_t i = 0; i < c.count; i++) {
        float mass = rng_below(&r, 2) ? 1 : 100;
        assert_ok(scree_body_set(w, c.balls[i].id, SCREE_FIELD_MASS, &mass, sizeof mass));
    }
    run_steps(w, 900);
    assert_in_range(stats_of(w).awake, 0, c.count / 10);
    free(c.balls);
    assert_ok(scree_world_destroy(w));
}

static void what_pushes_nothing_wakes_nothing(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id sleeper = spawn(w, ball_at(0, 0, 0));
    add_collider(w, box_def(v3_splat(0), v3_splat(2), SCREE_ROLE_TRIGGER));
    for (int step = 0; step < 60; step++) {
        run_steps(w, 1);
        assert_int_equal(events_of(w, SCREE_EVENT_EXIT, NULL), 0);
    }
    assert_true(is_asleep(w, sleeper));
    assert_int_equal(contact_count(w, sleeper), 1);
    scree_sphere_def b = moving_ball(v3(-1.5f, 0, 0), v3(6, 0, 0));
    b.response = SCREE_RESPONSE_NONE;
    scree_id ghost = spawn(w, b);
    scree_collider_def zone =
        box_def(v3(0, -1.5f, 0), v3_splat(0.5f), SCREE_ROLE_TRIGGER | SCREE_ROLE_KINEMATIC);
    zone.velocity.y = 6;
    scree_id scanner = add_collider(w, zone);
    run_steps(w, 15);
    assert_true(find_contact(w, sleeper, ghost, NULL) && find_contact(w, sleeper, scanner, NULL));
    assert_true(is_asleep(w, sleeper));
    run_steps(w, 30);
    assert_int_equal(contact_count(w, sleeper), 1);
    assert_ok(scree_world_destroy(w));
}

static void sleep_is_local(void **state) {
    (void)state;
    enum { SIDE = 20, COUNT = SIDE * SIDE * 3 };
    scree_world *w = sleeping_pile(SIDE, 3);
    scree_sphere_def b = moving_ball(v3(-9, 3.5f, -9), v3(0, -4, 0));
    scree_id restless = spawn(w, b);
    uint32_t most_awake = 0;
    for (int step = 0; step < 60; step++) {
        run_steps(w, 1);
        most_awake = max_u(most_awake, stats_of(w).awake);
    }
    assert_in_range(most_awake, 4, COUNT / 4);

    assert_ok(scree_group_set(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_ASLEEP, &(uint32_t){0}, 0, 0));
    for (int step = 0; step < 240; step++) {
        set_vector(w, restless, SCREE_FIELD_SPIN, v3(0, 10, 0));
        run_steps(w, 1);
    }
    assert_in_range(stats_of(w).awake, 1, COUNT / 10);
    assert_ok(scree_world_destroy(w));
}

// Whatever is taken from under a pile, no sleeper is left in the air.
static void no_sleeper_hangs_without_support(void **state) {
    (void)state;
    scree_world *w = sleeping_pile(6, 7);
    rng r = rng_seeded(11);
    for (int round = 0; round < 3; round++) {
        crowd c = crowd_read(w);
        for (uint32_t i = 0; i < c.count; i++) {
            if (c.balls[i].position.y < 1.5f && rng_below(&r, 4) == 0)
                assert_ok(scree_body_destroy(w, c.balls[i].id));
        }
        free(c.balls);
        run_steps(w, 1);
        run_until_asleep(w, 900);
        float height = survey_of(w).middle.y;
        assert_ok(
            scree_group_set(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_ASLEEP, &(uint32_t){0}, 0, 0));
        run_steps(w, 2);
        assert_between(survey_of(w).top_speed, 0, 1.5f * G * DT); // a free fall gives 2
        assert_near(survey_of(w).middle.y, height, 0.005);
        run_until_asleep(w, 900);
    }
    assert_ok(scree_world_destroy(w));
}

static void a_game_that_only_detects_keeps_its_memory_flat(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    spawn(w, ball_at(0, 0, 0));
    run_until_asleep(w, 100);
    scree_id moved = spawn(w, ball_at(5, 0, 0));
    scree_id box = add_collider(w, box_def(v3(0, 9, 0), v3_splat(1), SCREE_ROLE_SOLID));
    uint64_t early = 0;
    for (int frame = 0; frame < 6000; frame++) {
        set_vector(w, frame & 1 ? box : moved, SCREE_FIELD_POSITION, v3((float)(5 + frame), 9, 0));
        assert_ok(scree_world_detect(w));
        assert_ok(scree_world_finish_step(w));
        if (frame == 3000) early = stats_of(w).memory_bytes;
    }
    assert_int_equal(stats_of(w).memory_bytes, early);
    assert_ok(scree_world_destroy(w));
}

static void a_damped_sphere_sleeps_near_where_it_would_have_stopped(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.air_friction = 1;
    scree_world *w = create(def);
    scree_id id = spawn(w, moving_ball(v3_splat(0), v3(2, 0, 0)));
    run_until_asleep(w, 7 * 60);
    assert_near(position_of(w, id).x, 2, 0.03);
    assert_ok(scree_world_destroy(w));
}

static void a_sleeper_reports_its_weight_over_the_whole_step(void **state) {
    (void)state;
    scree_world_def def = earth_def();
    def.substeps = 4;
    scree_world *w = create(def);
    scree_id floor = add_floor(w);
    scree_id id = spawn(w, ball_at(0, 0.5f, 0));
    run_until_asleep(w, 100);
    run_steps(w, 2);
    assert_near(contact_between(w, id, floor).impulse, 9.81f * DT, 1e-3);
    assert_ok(scree_world_destroy(w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_sphere_sleeps_after_half_a_second_unless_sleep_is_off),
        cmocka_unit_test(a_sleeping_pile_is_not_worked_on_and_keeps_its_contacts),
        cmocka_unit_test(a_stack_falls_at_once_however_its_floor_goes),
        cmocka_unit_test(a_stack_falls_at_once_however_a_sphere_in_it_goes),
        cmocka_unit_test(a_stack_follows_a_sphere_that_is_knocked_from_under_it),
        cmocka_unit_test(a_collider_that_appears_in_a_sleeper_wakes_it),
        cmocka_unit_test(a_change_of_gravity_or_of_the_supports_material_wakes),
        cmocka_unit_test(slow_motion_is_not_mistaken_for_rest),
        cmocka_unit_test(a_sleeper_is_hit_as_if_it_were_awake),
        cmocka_unit_test(a_blow_on_a_sleeping_row_keeps_its_momentum),
        cmocka_unit_test(a_slow_blow_without_gravity_sets_a_sleeping_row_adrift),
        cmocka_unit_test(a_slow_weightless_cluster_sleeps_only_if_it_is_damped),
        cmocka_unit_test(a_pusher_moves_a_sleeping_row_at_any_speed_and_crushes_none),
        cmocka_unit_test(a_pile_of_unlike_masses_falls_asleep),
        cmocka_unit_test(what_pushes_nothing_wakes_nothing),
        cmocka_unit_test(sleep_is_local),
        cmocka_unit_test(a_damped_sphere_sleeps_near_where_it_would_have_stopped),
        cmocka_unit_test(a_sleeper_reports_its_weight_over_the_whole_step),
        cmocka_unit_test(a_game_that_only_detects_keeps_its_memory_flat),
        cmocka_unit_test(no_sleeper_hangs_without_support),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
