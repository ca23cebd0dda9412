// What contacts do to spheres, against the textbook.
#include "physics/lab.h"

static scree_id add_slope(scree_world *w, float degrees, float friction, vec3 *normal) {
    scree_collider_def slope = shape_def(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID);
    float angle = degrees * 0.017453292f;
    *normal = slope.normal = v3(sinf(angle), cosf(angle), 0);
    slope.friction = friction;
    return add_collider(w, slope);
}

// Along a slope, over the second of two seconds.
static float slope_acceleration(scree_world_def def, float degrees, float slope_friction,
                                scree_sphere_def b) {
    scree_world *w = create(def);
    vec3 normal;
    add_slope(w, degrees, slope_friction, &normal);
    b.position = v3_scale(normal, b.radius);
    scree_id id = spawn(w, b);
    run_steps(w, 60);
    float before = v3_length(velocity_of(w, id));
    run_steps(w, 60);
    float gain = v3_length(velocity_of(w, id)) - before;
    assert_near(v3_dot(position_of(w, id), normal), b.radius, 0.005);
    if (!b.rotates) assert_near_vec3(vector_of(w, id, SCREE_FIELD_SPIN), v3_splat(0), 0);
    if (gain == 0) assert_near_vec3(position_of(w, id), b.position, 0.01);
    assert_ok(scree_world_destroy(w));
    return gain;
}

static void a_ball_rolls_sticks_or_slides_on_a_slope(void **state) {
    (void)state;
    const float sine = 0.34202014f, cosine = 0.9396926f;
    for (uint32_t variant = 0; variant < 8; variant++) {
        scree_world_def def = earth_def();
        def.substeps = variant & 1 ? 4 : 1;
        def.solver_iterations = variant & 2 ? 7 : 4;
        scree_sphere_def b = ball_at(0, 0, 0);
        if (variant & 4) b.radius = 2, b.mass = 30;
        assert_near(slope_acceleration(def, 20, 0.5f, b), 5 * G * sine / 7, 0.02);
        b.rotates = 0;
        assert_near(slope_acceleration(def, 20, 0.5f, b), 0, 0);
        // The geometric mean of 0.5 and 0.08 is 0.2.
        assert_near(slope_acceleration(def, 20, 0.08f, b), G * (sine - 0.2f * cosine), 0.02);
        assert_near(slope_acceleration(def, 20, 0, b), G * sine, 0.02);
    }
}

static void a_sliding_ball_ends_up_rolling_at_five_sevenths(void **state) {
    (void)state;
    scree_world *w = create(earth_def());
    add_floor(w);
    scree_id id = spawn(w, moving_ball(v3(0, 0.5f, 0), v3(7, 0, 0)));
    run_steps(w, 240);
    assert_near_vec3(velocity_of(w, id), v3(5, 0, 0), 0.03);
    assert_near_vec3(vector_of(w, id, SCREE_FIELD_SPIN), v3(0, 0, -10), 0.06);
    assert_ok(scree_world_destroy(w));
}

static void rolling_resistance_of_either_body_brings_a_ball_to_rest(void **state) {
    (void)state;
    for (int on_floor = 0; on_floor < 2; on_floor++) {
        scree_world *w = create(earth_def());
        scree_collider_def ground = shape_def(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID);
        scree_sphere_def b = moving_ball(v3(0, 0.5f, 0), v3(2, 0, 0));
        b.spin = v3(0, 0, -4);
        *(on_floor ? &ground.rolling_resistance : &b.rolling_resistance) = 0.1f;
        add_collider(w, ground);
        scree_id id = spawn(w, b);
        run_until_asleep(w, 400);
        // It slows at 5/7 of the resistance times g.
        assert_near(position_of(w, id).x, 2 * 2 / (2 * 0.1f * G * 5 / 7), 0.15);
        assert_ok(scree_world_destroy(w));
    }
}

static void head_on_collisions_give_the_textbook_velocities(void **state) {
    (void)state;
    rng r = rng_seeded(1);
    for (uint32_t trial = 0; trial < 120; trial++) {
        scree_world_def def = space_def();
        def.sleep = 0;
        def.substeps = 1 + trial % 4 / 3;
        def.solver_iterations = (const uint32_t[]){4, 4, 2, 8, 3}[trial % 5];
        scree_world *w = create(def);
        float e = (float)(trial % 3) / 2;
        float heavy = trial < 60 ? 3 : rng_float(&r, 0.05f, 50);
        vec3 along = rng_direction(&r);
        scree_sphere_def a = moving_ball(v3_scale(along, -rng_float(&r, 1, 2)), v3_scale(along, 3));
        scree_sphere_def b = moving_ball(v3_splat(0), v3_neg(along));
        b.mass = heavy;
        b.radius = trial & 1 ? 0.5f : 0.2f;
        *(trial & 2 ? &a.restitution : &b.restitution) = e;
        scree_id first = spawn(w, a), second = spawn(w, b);
        run_steps(w, 40);
        float common = (3 - heavy) / (1 + heavy);
        assert_near_vec3(velocity_of(w, first),
                         v3_scale(along, common - e * 4 * heavy / (1 + heavy)), 0.02);
        assert_near_vec3(velocity_of(w, second), v3_scale(along, common + e * 4 / (1 + heavy)),
                         0.02);
        assert_near_vec3(survey_of(w).momentum, v3_scale(along, 3 - heavy), 1e-3);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_gas_keeps_its_energy_and_a_free_clash_its_momentum(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_gas(w, 800, 8);
    float energy = survey_of(w).kinetic_energy;
    run_steps(w, 120);
    assert_between(survey_of(w).kinetic_energy / energy, 0.97, 1.01);
    assert_inside(w, v3_splat(0), v3_splat(8));

    assert_ok(scree_world_clear(w));
    rng r = rng_seeded(5);
    for (int i = 0; i < 300; i++) {
        vec3 place = rng_vec3(&r, -5, 5);
        scree_sphere_def b = moving_ball(place, v3_neg(place));
        b.radius = rng_float(&r, 0.1f, 0.7f);
        b.mass = rng_float(&r, 0.2f, 5);
        b.restitution = rng_float(&r, 0, 1);
        spawn(w, b);
    }
    survey before = survey_of(w);
    run_steps(w, 90);
    assert_near_vec3(survey_of(w).momentum, before.momentum, 0.05);
    assert_between(survey_of(w).kinetic_energy / before.kinetic_energy, 0, 0.9);
    assert_ok(scree_world_destroy(w));
}

static void an_elastic_ball_keeps_its_apex_for_a_hundred_bounces(void **state) {
    (void)state;
    for (int variant = 0; variant < 8; variant++) {
        scree_world_def def = earth_def();
        def.substeps = variant & 1 ? 2 : 1;
        scree_world *w = create(def);
        if (variant & 2) {
            add_collider(w, box_def(v3(0, -1, 0), v3_splat(1), SCREE_ROLE_SOLID));
        } else {
            add_floor(w);
        }
        scree_sphere_def b = ball_at(0, 0, 0);
        b.radius = variant & 4 ? 0.05f : 0.5f;
        b.position.y = 5 + b.radius;
        b.restitution = 1;
        scree_id id = spawn(w, b);
        float rising = 0;
        for (int bounces = 0; bounces < 100;) {
            run_steps(w, 1);
            float speed = velocity_of(w, id).y;
            if (rising > 0 && speed <= 0) {
                bounces++;
                assert_between(position_of(w, id).y - b.radius, 4.75, 5.25);
            }
            rising = speed;
            assert_true(stats_of(w).step < 13000);
        }
        assert_ok(scree_world_destroy(w));
    }
}

static void the_threshold_decides_whether_a_graze_bounces(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        scree_world_def def = space_def();
        def.bounce_threshold = variant & 1 ? 0.31f : 0;
        scree_world *w = create(def);
        add_floor(w);
        scree_sphere_def b = moving_ball(v3(0, 0.6f, 0), v3(10, -0.3f, 0));
        b.restitution = 1;
        b.friction = variant & 2 ? 0.5f : 0;
        scree_id id = spawn(w, b);
        run_steps(w, 60);
        assert_near(velocity_of(w, id).y, variant & 1 ? 0 : 0.3, 0.003);
        assert_ok(scree_world_destroy(w));
    }
}

typedef struct parting {
    float gap, speed, top_rate;
} parting;

// Two spheres that start half inside each other.
static parting part(scree_world_def def, float hardness, int steps) {
    scree_world *w = create(def);
    scree_sphere_def b = ball_at(0.5f, 0, 0);
    scree_id left = spawn(w, ball_at(0, 0, 0));
    b.hardness = hardness;
    scree_id right = spawn(w, b);
    parting p = {.gap = -0.5f};
    for (int step = 0; step < steps; step++) {
        run_steps(w, 1);
        float gap = position_of(w, right).x - position_of(w, left).x - 1;
        p.top_rate = max_f(p.top_rate, (gap - p.gap) / DT);
        p.gap = gap;
    }
    p.speed = velocity_of(w, right).x - velocity_of(w, left).x;
    assert_near_vec3(survey_of(w).middle, v3(0.25f, 0, 0), 1e-4);
    assert_ok(scree_world_destroy(w));
    return p;
}

static void push_out_by_position_is_gentle_and_leaves_no_speed(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 8; variant++) {
        scree_world_def def = space_def();
        def.substeps = variant & 1 ? 4 : 1;
        def.solver_iterations = (const uint32_t[]){2, 3, 4, 9}[variant / 2];
        parting p = part(def, 1, 30);
        assert_between(p.gap, -0.01, 0.01);
        assert_between(p.top_rate, 1, 3.01);
        assert_near(p.speed, 0, 1e-3);
    }
}

static void push_out_by_velocity_leaves_the_push_out_speed(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.push_out = SCREE_PUSH_OUT_VELOCITY;
    parting p = part(def, 1, 30);
    assert_near(p.speed, 3, 0.2);
    assert_true(p.gap > 0.5f);
    def.max_push_out_speed = 0.5f;
    assert_near(part(def, 1, 90).speed, 0.5, 0.05);
}

static void power_hardness_and_the_limit_scale_push_out(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.max_push_out_speed = 0.6f;
    assert_between(part(def, 1, 10).top_rate, 0.5, 0.601);
    def.max_push_out_speed = 100;
    float full = part(def, 1, 1).top_rate;
    assert_between(part(def, 0.25f, 1).top_rate / full, 0.2, 0.3);
    assert_near(part(def, 0, 60).gap, -0.5, 1e-6);
    def.push_out_power = 0.25f;
    assert_between(part(def, 1, 1).top_rate / full, 0.2, 0.3);
    def.push_out_power = 1;
    def.contact_slop = 0.2f;
    assert_near(part(def, 1, 60).gap, -0.2, 0.005);
}

static void a_centre_inside_a_solid_is_led_out(void **state) {
    (void)state;
    const struct {
        uint32_t shape;
        vec3 centre;
        float depth;
    } cases[] = {{SCREE_SHAPE_BOX, {0.8f, 0, 0}, 0.7f},  {SCREE_SHAPE_BOX, {0, 0, 0}, 1.5f},
                 {SCREE_SHAPE_CAPSULE, {0, 0.2f, 0}, 1}, {SCREE_SHAPE_CYLINDER, {0, 0, 0}, 1},
                 {SCREE_SHAPE_SPHERE, {0, 0, 0}, 1},     {SCREE_SHAPE_PLANE, {3, -2, 1}, 2.5f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scree_world *w = create(space_def());
        scree_collider_def def = shape_def(cases[i].shape, SCREE_ROLE_SOLID);
        def.half_extents = v3_splat(1);
        scree_id solid = add_collider(w, def);
        scree_id id = spawn(w, moving_ball(cases[i].centre, v3_splat(0)));
        assert_ok(scree_world_detect(w));
        scree_contact c = contact_between(w, id, solid);
        assert_near(c.depth, cases[i].depth, 1e-5);
        assert_near(v3_length(c.normal), 1, 1e-5);
        if (i == 0) assert_near_vec3(c.normal, v3(1, 0, 0), 1e-6);
        run_steps(w, 90);
        assert_near_vec3(position_of(w, id), v3_add_scaled(cases[i].centre, c.normal, c.depth),
                         0.01);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_heavy_sphere_stays_on_a_light_one(void **state) {
    (void)state;
    for (int variant = 0; variant < 6; variant++) {
        scree_world *w = create(earth_def());
        add_floor(w);
        scree_sphere_def top = ball_at(0, variant & 1 ? 2.5f : 1.5f, 0);
        top.mass = (const float[]){10, 30, 100}[variant / 2];
        scree_id light = spawn(w, ball_at(0, 0.5f, 0)), heavy = spawn(w, top);
        for (int step = 0; step < 300; step++) {
            run_steps(w, 1);
            assert_true(position_of(w, light).y > 0);
            assert_true(position_of(w, heavy).y > position_of(w, light).y + 0.2f);
        }
        assert_near(position_of(w, light).y, 0.5, 0.05);
        assert_near(position_of(w, heavy).y, 1.5, 0.1);
        assert_true(survey_of(w).top_speed < 0.05f);
        assert_ok(scree_world_destroy(w));
    }
}

static void the_light_sphere_takes_the_push_out(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def a = ball_at(0, 0, 0), b = ball_at(0.6f, 0, 0);
    a.mass = 1000;
    b.mass = 0.001f;
    scree_id heavy = spawn(w, a), light = spawn(w, b);
    run_steps(w, 1);
    assert_near(contact_between(w, light, heavy).push_out, 1, 1e-4);
    assert_near(contact_between(w, heavy, light).push_out, 0, 1e-4);
    run_steps(w, 60);
    assert_near_vec3(position_of(w, heavy), v3_splat(0), 1e-5);
    assert_near(position_of(w, light).x, 1, 0.005);
    assert_ok(scree_world_destroy(w));
}

static void impulses_carry_the_weight_whatever_the_substeps(void **state) {
    (void)state;
    for (uint32_t substeps = 1; substeps <= 4; substeps++) {
        scree_world_def def = earth_def();
        def.substeps = substeps;
        def.sleep = 0;
        scree_world *w = create(def);
        scree_id below = add_floor(w);
        scree_id stack[3];
        for (int i = 0; i < 3; i++) stack[i] = spawn(w, ball_at(0, 0.5f + (float)i, 0));
        run_steps(w, 120);
        for (int i = 0; i < 3; i++) {
            scree_contact c = contact_between(w, stack[i], below);
            assert_near(c.impulse, (float)(3 - i) * G * DT, 2e-3);
            assert_near_vec3(c.normal, v3(0, 1, 0), 1e-5);
            assert_near_vec3(c.point, v3(0, (float)i, 0), 0.01);
            assert_near(c.push_out, i ? 0.5 : 1, 1e-6);
            below = stack[i];
        }
        assert_ok(scree_world_destroy(w));
    }
}

static void each_response_meets_a_sphere_and_a_wall_in_its_way(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 6; variant++) {
        uint32_t response = variant % 3;
        scree_world *w = create(space_def());
        scree_id wall = add_collider(w, box_def(v3(4, 0, 0), v3(0.5f, 9, 9), SCREE_ROLE_SOLID));
        scree_sphere_def b = moving_ball(v3_splat(0), v3(variant < 3 ? 4 : 0.5f, 0, 0));
        b.response = response;
        scree_id mover = spawn(w, b), other = spawn(w, ball_at(1.5f, 0, 0));
        b.position = v3(0, 3, 0);
        b.velocity.z = 0.5f;
        scree_id slanted = spawn(w, b);
        bool met_sphere = false, met_wall = false;
        for (int step = 0; step < (variant < 3 ? 60 : 480); step++) {
            run_steps(w, 1);
            met_sphere |= find_contact(w, other, mover, NULL);
            met_wall |= find_contact(w, wall, slanted, NULL);
        }
        assert_true(met_sphere && met_wall);
        assert_int_equal(position_of(w, other).x > 1.5f, response == SCREE_RESPONSE_SOLID);
        if (response == SCREE_RESPONSE_SOLID) {
            assert_near(velocity_of(w, slanted).x, 0, 1e-3);
        } else {
            if (response == SCREE_RESPONSE_BOUNCE) b.velocity.x = -b.velocity.x;
            assert_near_vec3(velocity_of(w, slanted), b.velocity, 1e-3);
        }
        assert_ok(scree_world_destroy(w));
    }
}

static void a_bouncing_sphere_is_pushed_out_of_a_solid(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_floor(w);
    scree_sphere_def b = ball_at(0, 0.1f, 0);
    b.response = SCREE_RESPONSE_BOUNCE;
    scree_id id = spawn(w, b);
    run_steps(w, 40);
    assert_near(position_of(w, id).y, 0.5, 0.01);
    assert_ok(scree_world_destroy(w));
}

static void a_pair_that_stays_apart_has_no_contact(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_floor(w);
    scree_id id = spawn(w, moving_ball(v3(-1, 0.5005f, 0), v3(2, 0, 0)));
    spawn(w, ball_at(0, 1.501f, 0));
    for (int step = 0; step < 60; step++) {
        run_steps(w, 1);
        assert_int_equal(contact_count(w, id), 0);
    }
    assert_near_vec3(velocity_of(w, id), v3(2, 0, 0), 0);
    assert_ok(scree_world_destroy(w));
}

static void an_elastic_gas_gains_no_energy_in_the_long_run(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_gas(w, 800, 8);
    float energy = survey_of(w).kinetic_energy;
    run_steps(w, 1200);
    assert_between(survey_of(w).kinetic_energy / energy, 0, 1.01);
    assert_ok(scree_world_destroy(w));
}

static void one_iteration_pushes_out_by_position_too(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.solver_iterations = 1;
    scree_world *w = create(def);
    spawn(w, ball_at(0, 0, 0));
    spawn(w, ball_at(0.5f, 0, 0));
    run_steps(w, 30);
    assert_near(survey_of(w).top_speed, 0, 1e-3);
    assert_ok(scree_world_destroy(w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_rolls_sticks_or_slides_on_a_slope),
        cmocka_unit_test(a_sliding_ball_ends_up_rolling_at_five_sevenths),
        cmocka_unit_test(rolling_resistance_of_either_body_brings_a_ball_to_rest),
        cmocka_unit_test(head_on_collisions_give_the_textbook_velocities),
        cmocka_unit_test(a_gas_keeps_its_energy_and_a_free_clash_its_momentum),
        cmocka_unit_test(an_elastic_ball_keeps_its_apex_for_a_hundred_bounces),
        cmocka_unit_test(the_threshold_decides_whether_a_graze_bounces),
        cmocka_unit_test(push_out_by_position_is_gentle_and_leaves_no_speed),
        cmocka_unit_test(push_out_by_velocity_leaves_the_push_out_speed),
        cmocka_unit_test(power_hardness_and_the_limit_scale_push_out),
        cmocka_unit_test(a_centre_inside_a_solid_is_led_out),
        cmocka_unit_test(a_heavy_sphere_stays_on_a_light_one),
        cmocka_unit_test(the_light_sphere_takes_the_push_out),
        cmocka_unit_test(impulses_carry_the_weight_whatever_the_substeps),
        cmocka_unit_test(each_response_meets_a_sphere_and_a_wall_in_its_way),
        cmocka_unit_test(a_bouncing_sphere_is_pushed_out_of_a_solid),
        cmocka_unit_test(a_pair_that_stays_apart_has_no_contact),
        cmocka_unit_test(an_elastic_gas_gains_no_energy_in_the_long_run),
        cmocka_unit_test(one_iteration_pushes_out_by_position_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
