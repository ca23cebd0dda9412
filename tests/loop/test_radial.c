#include "loop/fixture.h"
#include "support/rng.h"

static scree_radial_push_def push_def(float radius, float strength) {
    scree_radial_push_def def;
    assert_ok(scree_radial_push_def_init(&def, sizeof def));
    def.radius = radius;
    def.strength = strength;
    return def;
}

static vec3 expected_velocity(const scree_radial_push_def *push, const scree_sphere_def *ball) {
    vec3 away = v3_sub(ball->position, push->position);
    float left = 1 - max_f(v3_length(away) - ball->radius, 0) / push->radius;
    if (left < 0 || !(ball->layer & push->mask)) return v3_splat(0);
    const float falloffs[] = {1, left, left * left};
    float speed = push->strength * falloffs[push->falloff] / (push->ignore_mass ? 1 : ball->mass);
    return v3_scale(away, speed / v3_length(away));
}

static void pushes_follow_their_formula(void **state) {
    (void)state;
    enum { COUNT = 400 };
    for (uint32_t seed = 0; seed < 6; seed++) {
        rng r = rng_seeded(seed);
        scree_world *w = create(space_def());
        static scree_sphere_def balls[COUNT];
        scree_id ids[COUNT];
        for (int i = 0; i < COUNT; i++) {
            balls[i] = ball_at(0, 0, 0);
            balls[i].position = rng_vec3(&r, -10, 10);
            balls[i].radius = rng_float(&r, 0, 2);
            balls[i].mass = rng_float(&r, 0.5f, 4);
            balls[i].layer = 1U << rng_below(&r, 3);
            balls[i].mask = 0;
            ids[i] = spawn(w, balls[i]);
        }
        run_steps(w, 45);
        scree_radial_push_def push = push_def(7, seed < 3 ? 5 : -5);
        push.position = rng_vec3(&r, -3, 3);
        push.falloff = seed % 3;
        push.ignore_mass = seed % 2;
        push.mask = 5;
        uint32_t count = 0;
        assert_ok(scree_world_apply_radial_push(w, &push, &count));
        assert_true(count > 20);
        for (int i = 0; i < COUNT; i++) {
            vec3 expected = expected_velocity(&push, &balls[i]);
            assert_near_vec3(velocity_of(w, ids[i]), expected, 1e-4);
            assert_int_equal(is_asleep(w, ids[i]), v3_is_zero(expected));
            count -= !v3_is_zero(expected);
        }
        assert_int_equal(count, 0);
        scree_world_destroy(w);
    }
}

static void a_magnet_pulls_for_the_frames_time(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_id ball = spawn(w, ball_at(20, 0, 0));
    scree_id centred = spawn(w, ball_at(0, 0, 0));
    scree_radial_push_def magnet = push_def(50, -2);
    magnet.falloff = SCREE_FALLOFF_NONE;
    magnet.as_force = 1;
    for (int frame = 0; frame < 144; frame++) {
        assert_ok(scree_world_apply_radial_push(w, &magnet, NULL));
        run_frame(w, 1 / 144.0f);
    }
    assert_near(velocity_of(w, ball).x, -2, 1e-3);
    assert_near_vec3(velocity_of(w, centred), v3(0, 0, 0), 0);
    scree_world_destroy(w);
}

static void a_blast_hurts_and_names_its_source(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def def = ball_at(0, 0, 0);
    def.health = 8;
    scree_id thrower = spawn(w, def);
    def.position.x = 1.5f;
    scree_id victim = spawn(w, def);
    def.position.x = 5.5f;
    scree_id survivor = spawn(w, def);
    def.position.x = -2;
    def.damage_mask = 1;
    scree_id immune = spawn(w, def);
    scree_collider_def crate = shape_def(SCREE_SHAPE_BOX, SCREE_ROLE_SOLID);
    crate.position.y = 8.5f;
    crate.health = 8;
    scree_id box = add_collider(w, crate);

    scree_radial_push_def blast = push_def(10, 0);
    blast.damage = 10;
    blast.layer = 4;
    blast.source = blast.ignore = thrower;
    assert_ok(scree_world_apply_radial_push(w, &blast, NULL));
    run_steps(w, 1);
    assert_near(number_of(w, thrower, SCREE_FIELD_HEALTH), 8, 0);
    assert_near(number_of(w, immune, SCREE_FIELD_HEALTH), 8, 0);
    assert_near(number_of(w, survivor, SCREE_FIELD_HEALTH), 3, 1e-5);
    assert_near(number_of(w, box, SCREE_FIELD_HEALTH), 6, 1e-5);
    scree_event death;
    assert_int_equal(events_of(w, SCREE_EVENT_DESTROYED, &death), 1);
    assert_true(death.body == victim && death.other == thrower &&
                death.cause == SCREE_CAUSE_HEALTH);
    scree_world_destroy(w);
}

static void bad_pushes_are_refused(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_radial_push_def push = push_def(-1, 1);
    assert_fails(scree_world_apply_radial_push(w, &push, NULL), SCREE_ERROR_ARGUMENT, "radius");
    push = push_def(1, NAN);
    assert_fails(scree_world_apply_radial_push(w, &push, NULL), SCREE_ERROR_ARGUMENT, "strength");
    push = push_def(1, 1);
    push.falloff = 3;
    assert_fails(scree_world_apply_radial_push(w, &push, NULL), SCREE_ERROR_ARGUMENT, "falloff");
    push = push_def(1, 1);
    push.damage = INFINITY;
    assert_fails(scree_world_apply_radial_push(w, &push, NULL), SCREE_ERROR_ARGUMENT, "damage");
    assert_fails(scree_world_apply_radial_push(w, NULL, NULL), SCREE_ERROR_ARGUMENT, "def");
    scree_world_destroy(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushes_follow_their_formula),
        cmocka_unit_test(a_magnet_pulls_for_the_frames_time),
        cmocka_unit_test(a_blast_hurts_and_names_its_source),
        cmocka_unit_test(bad_pushes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
