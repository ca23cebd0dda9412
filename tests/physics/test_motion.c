// Free flight against its formulas: gravity, damping, the speed limit, spin and the locked plane.
#include "physics/lab.h"

static void gravity_is_scaled_and_substeps_refine_it(void **state) {
    (void)state;
    for (uint32_t substeps = 1; substeps <= 16; substeps *= 4) {
        scree_world_def def = space_def();
        def.gravity = v3(1, -8, 2);
        def.substeps = substeps;
        scree_world *w = create(def);
        const float scales[] = {1, 0, -0.5f, 3};
        scree_id ids[COUNT_OF(scales)];
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            scree_sphere_def b = moving_ball(v3(0, 0, 30 * (float)i), v3(2, 0, 0));
            b.gravity_scale = scales[i];
            b.mass = 1 + 5 * (float)i;
            ids[i] = spawn(w, b);
        }
        run_steps(w, 60);
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            vec3 gain = v3_scale(def.gravity, scales[i]);
            assert_near_vec3(velocity_of(w, ids[i]), v3_add(v3(2, 0, 0), gain), 2e-3);
            assert_near_vec3(position_of(w, ids[i]),
                             v3_add_scaled(v3(2, 0, 30 * (float)i), gain, 0.5f),
                             v3_length(gain) * 0.5f * DT / (float)substeps + 5e-3f);
        }
        assert_ok(scree_world_destroy(w));
    }
}

static void a_gravity_source_is_inverse_square_outside_and_linear_inside(void **state) {
    (void)state;
    const float distances[] = {0, 2.5f, 10, 20, 100};
    const float pulls[] = {0, 2, 8, 2, 0.08f};
    scree_world_def def = space_def();
    def.gravity = v3(0, 0, 1);
    scree_world *w = create(def);
    scree_gravity_source source = {{5, 6, 7}, 10, 8};
    assert_ok(scree_world_set_gravity_sources(w, &source, sizeof source, 1));
    vec3 out = v3(0.6f, -0.8f, 0);
    scree_id ids[COUNT_OF(pulls)];
    for (size_t i = 0; i < COUNT_OF(pulls); i++)
        ids[i] =
            spawn(w, moving_ball(v3_add_scaled(source.position, out, distances[i]), v3_splat(0)));
    run_steps(w, 1);
    for (size_t i = 0; i < COUNT_OF(pulls); i++)
        assert_near_vec3(v3_scale(velocity_of(w, ids[i]), 60),
                         v3_add_scaled(def.gravity, out, -pulls[i]), 1e-3);
    assert_ok(scree_world_destroy(w));
}

static void an_orbit_keeps_its_height_and_a_planet_holds_spheres_all_round(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_gravity_source source = {{0, 0, 0}, 5, 10};
    assert_ok(scree_world_set_gravity_sources(w, &source, sizeof source, 1));
    scree_collider_def planet = shape_def(SCREE_SHAPE_SPHERE, SCREE_ROLE_SOLID);
    planet.radius = 5;
    add_collider(w, planet);
    scree_id moon = spawn(w, moving_ball(v3(10, 0, 0), v3(0, 5, 0)));
    scree_id stones[6];
    for (int i = 0; i < 6; i++)
        stones[i] = spawn(w, moving_ball(v3_with(v3_splat(0), i % 3, i < 3 ? 7 : -7), v3_splat(0)));
    for (int step = 0; step < 2000; step++) {
        run_steps(w, 1);
        assert_near(v3_length(position_of(w, moon)), 10, 0.1);
    }
    for (int i = 0; i < 6; i++) {
        assert_near(v3_length(position_of(w, stones[i])), 5.5, 0.01);
        assert_true(is_asleep(w, stones[i]));
    }
    assert_ok(scree_world_destroy(w));
}

static void damping_is_exponential_with_or_without_a_contact(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 4; variant++) {
        scree_world_def def = variant & 1 ? earth_def() : space_def();
        def.substeps = variant & 2 ? 3 : 1;
        def.air_friction = 0.5f;
        def.air_angular_drag = 2;
        scree_world *w = create(def);
        if (variant & 1) add_floor(w);
        scree_sphere_def b = moving_ball(v3(0, 0.499f, 0), v3(4, 0, 0));
        b.friction = 0;
        b.spin = v3(0, 10, 0);
        scree_id plain = spawn(w, b);
        b.position.z = 5;
        b.linear_damping = 1;
        scree_id damped = spawn(w, b);
        run_steps(w, 60);
        assert_near(velocity_of(w, plain).x, 4 * exp(-0.5), 0.02);
        assert_near(velocity_of(w, damped).x, 4 * exp(-1.5), 0.02);
        assert_near(vector_of(w, plain, SCREE_FIELD_SPIN).y, 10 * exp(-2), 0.05);
        assert_ok(scree_world_destroy(w));
    }
}

static void damping_ends_in_zero_and_never_reverses(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.air_friction = def.air_angular_drag = 500;
    def.sleep = 0;
    scree_world *w = create(def);
    scree_sphere_def b = moving_ball(v3_splat(0), v3(4, 0, 0));
    b.spin = v3(0, 3, 0);
    scree_id id = spawn(w, b);
    for (int step = 0; step < 12; step++) {
        run_steps(w, 1);
        assert_between(velocity_of(w, id).x, 0, 1);
    }
    assert_near_vec3(velocity_of(w, id), v3_splat(0), 0);
    assert_near_vec3(vector_of(w, id, SCREE_FIELD_SPIN), v3_splat(0), 0);
    assert_ok(scree_world_destroy(w));
}

static void faster_spheres_are_clamped_and_counted(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        scree_world_def def = space_def();
        def.max_speed = 10;
        def.length_unit = variant & 1 ? 4 : 1;
        scree_world *w = create(def);
        if (variant & 2) add_floor(w);
        float limit = 10 * def.length_unit;
        scree_sphere_def b = moving_ball(v3(0, 0.4995f, 0), v3(3e5f, 0, 4e5f));
        scree_id fast = spawn(w, b);
        scree_id slow = spawn(w, moving_ball(v3(0, 9, 0), v3(0.99f * limit, 0, 0)));
        run_steps(w, 1);
        assert_int_equal(stats_of(w).clamped, 1);
        assert_near_vec3(velocity_of(w, fast), v3(0.6f * limit, 0, 0.8f * limit), 1e-3);
        assert_near(position_of(w, fast).z, 0.8f * limit * DT, 1e-4);
        assert_near(velocity_of(w, slow).x, 0.99f * limit, 0);
        assert_ok(scree_world_destroy(w));
    }
}

static void spin_turns_the_rotation(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        const float rate = (const float[]){0.5f, 6, 40}[i];
        scree_world *w = create(space_def());
        scree_sphere_def b = ball_at(0, 0, 0);
        b.spin = v3(0, 0, rate);
        b.rotation = (quat){sqrtf(0.5f), 0, 0, sqrtf(0.5f)};
        b.friction = (float)i;
        scree_id id = spawn(w, b);
        run_steps(w, 60);
        quat q;
        assert_ok(scree_body_get(w, id, SCREE_FIELD_ROTATION, &q, sizeof q));
        assert_near_vec3(quat_rotate(q, v3(1, 0, 0)), v3(cosf(rate), sinf(rate), 0), 2e-3);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_locked_plane_holds_position_spin_and_normals(void **state) {
    (void)state;
    for (int axis = 1; axis <= 2; axis++) {
        scree_world_def def = space_def();
        def.gravity = v3(-3, -9, -9);
        def.lock_plane = axis == 2 ? SCREE_LOCK_PLANE_XY : SCREE_LOCK_PLANE_XZ;
        scree_world *w = create(def);
        add_collider(w,
                     box_def(v3_splat(0), v3_with(v3_splat(5), axis, 0.01f), SCREE_ROLE_CONTAINER));
        add_collider(w, box_def(v3_with(v3_splat(-4), axis, 30), v3_splat(1), SCREE_ROLE_SOLID));
        rng r = rng_seeded(2);
        for (int i = 0; i < 40; i++) {
            vec3 place = v3_with(rng_vec3(&r, -2.5f, 4), axis, i & 1 ? 0.25f : 0.125f);
            scree_sphere_def b = moving_ball(place, rng_vec3(&r, -3, 3));
            b.spin = rng_vec3(&r, -3, 3);
            spawn(w, b);
        }
        run_steps(w, 150);
        crowd c = crowd_read(w);
        for (uint32_t i = 0; i < c.count; i++) {
            vec3 at = v3_with(c.balls[i].position, axis, -4);
            assert_near(v3_at(c.balls[i].position, axis), i & 1 ? 0.25f : 0.125f, 0);
            assert_near(v3_at(c.balls[i].velocity, axis), 0, 0);
            assert_near_vec3(v3_with(c.balls[i].spin, axis, 0), v3_splat(0), 0);
            assert_near_vec3(at, v3_splat(0), 4.55);
            assert_true(v3_length(v3_sub(at, v3_splat(-4))) > 1.4f);
        }
        uint32_t count;
        scree_contact *list = read_contacts(w, &count);
        assert_true(count > 40);
        for (uint32_t i = 0; i < count; i++) assert_near(v3_at(list[i].normal, axis), 0, 0);
        free(list);
        free(c.balls);
        assert_ok(scree_world_destroy(w));
    }
}

static void off_the_map_spheres_keep_gravity_and_surfaces(void **state) {
    (void)state;
    scree_world_def def = earth_def();
    def.has_map = 1;
    def.map = aabb_around(v3_splat(0), 10);
    scree_world *w = create(def);
    add_floor(w);
    scree_id top[2];
    for (int i = 0; i < 2; i++) {
        add_collider(w, box_def(v3(20 * (float)i, 0.5f, 0), v3_splat(0.5f), SCREE_ROLE_SOLID));
        spawn(w, ball_at(20 * (float)i, 1.6f, 0));
        top[i] = spawn(w, ball_at(20 * (float)i, 2.7f, 0));
    }
    run_steps(w, 120);
    assert_near(position_of(w, top[0]).y, 2.5, 0.02);
    assert_near(position_of(w, top[1]).y, 0.5, 0.02);
    assert_ok(scree_world_destroy(w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_is_scaled_and_substeps_refine_it),
        cmocka_unit_test(a_gravity_source_is_inverse_square_outside_and_linear_inside),
        cmocka_unit_test(an_orbit_keeps_its_height_and_a_planet_holds_spheres_all_round),
        cmocka_unit_test(damping_is_exponential_with_or_without_a_contact),
        cmocka_unit_test(damping_ends_in_zero_and_never_reverses),
        cmocka_unit_test(faster_spheres_are_clamped_and_counted),
        cmocka_unit_test(spin_turns_the_rotation),
        cmocka_unit_test(a_locked_plane_holds_position_spin_and_normals),
        cmocka_unit_test(off_the_map_spheres_keep_gravity_and_surfaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
