// Level of detail: who gets which tier, and what long steps, freezing and fewer sweeps do.
#include "physics/lab.h"

static uint32_t lod_of(const scree_world *w, scree_id id) {
    uint32_t lod = 0;
    assert_ok(scree_body_get(w, id, SCREE_FIELD_LOD, &lod, sizeof lod));
    return lod;
}

static void set_lod(scree_world *w, scree_id id, uint32_t lod) {
    assert_ok(scree_body_set(w, id, SCREE_FIELD_LOD, &lod, sizeof lod));
}

// Tier 0 is exact, and tier 1 steps as told.
static void set_two_tiers(scree_world *w, float range, uint32_t step_every) {
    const scree_tier tiers[] = {tier_of(SCREE_PRESET_EXACT, range, 1),
                                tier_of(SCREE_PRESET_EXACT, 2 * range, step_every)};
    set_tiers(w, tiers, 2);
}

static void set_all_lods(scree_world *w, uint32_t lod) {
    assert_ok(scree_group_set(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_LOD, &lod, 0, 0));
}

// From a point to a spherical cone: to the nearest of its rays, which leans toward the point.
static float cone_distance(const scree_viewer *viewer, const scree_tier *tier, vec3 point) {
    vec3 offset = v3_sub(point, viewer->position);
    float angle =
        atan2f(v3_length(v3_cross(offset, viewer->forward)), v3_dot(offset, viewer->forward));
    float off_ray = max_f(angle - tier->vision_angle * 0.017453292f, 0);
    float along = v3_length(offset) * cosf(off_ray);
    return hypotf(along - clamp_f(along, 0, tier->range), v3_length(offset) * sinf(off_ray));
}

static void a_sphere_gets_the_first_cone_that_it_touches(void **state) {
    (void)state;
    rng r = rng_seeded(1);
    for (uint32_t trial = 0; trial < 8; trial++) {
        scree_world_def def = space_def();
        def.check_dynamic_dynamic = 0;
        scree_world *w = create(def);
        for (int i = 0; i < 1000; i++) {
            scree_sphere_def b = moving_ball(rng_vec3(&r, -30, 30), v3_splat(0));
            b.radius = rng_float(&r, 0, 4);
            spawn(w, b);
        }
        scree_tier tiers[4];
        scree_viewer viewers[3];
        uint32_t tier_count = 2 + trial % 3, viewer_count = 1 + trial / 3;
        for (uint32_t i = 0; i < tier_count; i++) {
            tiers[i] = tier_of(SCREE_PRESET_EXACT, 15 + 10 * (float)i, 1);
            tiers[i].vision_angle = rng_float(&r, 10, 200);
        }
        for (uint32_t i = 0; i < viewer_count; i++) {
            viewers[i].position = rng_vec3(&r, -10, 10);
            viewers[i].forward = rng_vec3(&r, -3, 3);
        }
        if (trial & 1) run_until_asleep(w, 60);
        set_tiers(w, tiers, tier_count);
        assert_ok(scree_world_set_viewers(w, viewers, sizeof *viewers, viewer_count));
        run_steps(w, trial & 1 ? 8 : 1);

        crowd c = crowd_read(w);
        uint32_t in_tier[4] = {0};
        for (const ball *b = c.balls; b < c.balls + c.count; b++) {
            uint32_t finest = tier_count - 1, coarsest = finest;
            for (uint32_t k = 0; k < viewer_count * tier_count; k++) {
                uint32_t tier = k % tier_count;
                float gap =
                    cone_distance(&viewers[k / tier_count], &tiers[tier], b->position) - b->radius;
                if (gap < 1e-3f) finest = min_u(finest, tier);
                if (gap < -1e-3f) coarsest = min_u(coarsest, tier);
            }
            assert_in_range(lod_of(w, b->id), finest, coarsest);
            in_tier[lod_of(w, b->id)]++;
        }
        scree_stats stats = stats_of(w);
        assert_memory_equal(stats.tier_spheres, in_tier, sizeof in_tier);
        assert_true(in_tier[0] > 0 && in_tier[tier_count - 1] > 0);
        free(c.balls);
        assert_ok(scree_world_destroy(w));
    }
}

static void with_one_tier_or_no_viewer_a_sphere_keeps_its_lod(void **state) {
    (void)state;
    for (int with_viewer = 0; with_viewer < 2; with_viewer++) {
        scree_world *w = create(space_def());
        if (with_viewer) look_from(w, v3_splat(0));
        if (!with_viewer) set_two_tiers(w, 10, 0);
        scree_sphere_def b = moving_ball(v3_splat(0), v3(1, 0, 0));
        b.lod = 3;
        scree_id id = spawn(w, b);
        run_steps(w, 60);
        assert_int_equal(lod_of(w, id), 3);
        assert_near(position_of(w, id).x, with_viewer, 1e-4);
        assert_ok(scree_world_destroy(w));
    }
}

static vec3 drawn_position(const scree_world *w) {
    scree_export_def def;
    assert_ok(scree_export_def_init(&def, sizeof def));
    def.layout = SCREE_LAYOUT_POSITION_RADIUS;
    vec4 drawn;
    uint32_t count;
    assert_ok(scree_export_instances(w, &def, &drawn, sizeof drawn, 1, &count, NULL));
    return v4_xyz(drawn);
}

static void long_steps_cover_the_same_time_and_are_drawn_smoothly(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 12; variant++) {
        uint32_t step_every = 2U << variant % 3;
        scree_world_def def = earth_def();
        def.substeps = variant / 3 & 1 ? 3 : 1;
        def.air_friction = variant / 6 ? 0.3f : 0;
        scree_world *exact = create(def), *w = create(def);
        set_two_tiers(w, 10, step_every);
        scree_sphere_def b = moving_ball(v3_splat(0), v3(6, 10, 0));
        spawn(exact, b);
        b.lod = 1;
        scree_id id = spawn(w, b);
        uint32_t turns = 0;
        for (int frame = 0; frame < 320; frame++) {
            if (frame == 201 || frame == 230) set_lod(w, id, frame == 230);
            uint32_t steps = run_frame(w, DT / 2).steps;
            run_frame(exact, DT / 2);
            turns += steps * stats_of(w).stepped;
            vec3 drawn = drawn_position(w), wanted = drawn_position(exact);
            assert_near(drawn.x, wanted.x, def.air_friction > 0 ? 0.02 : 1e-3);
            assert_near(drawn.y, wanted.y, 0.1);
        }
        assert_in_range(turns, 160 / step_every, 160 / step_every + 36);
        assert_ok(scree_world_destroy(w));
        assert_ok(scree_world_destroy(exact));
    }
}

static void regions_take_turns_and_a_gas_stays_a_gas(void **state) {
    (void)state;
    for (uint32_t step_every = 2; step_every <= 8; step_every *= 2) {
        enum { COUNT = 6000 };
        scree_world *w = create(space_def());
        add_gas(w, COUNT, 20);
        set_two_tiers(w, 10, step_every);
        set_all_lods(w, 1);
        float energy = survey_of(w).kinetic_energy;
        run_steps(w, 16);
        for (int step = 0; step < 48; step++) {
            run_steps(w, 1);
            assert_between(stats_of(w).stepped * step_every, 0.6 * COUNT, 2.2 * COUNT);
        }
        assert_between(survey_of(w).kinetic_energy / energy, 0.85, 1.01);
        assert_inside(w, v3_splat(0), v3_splat(20));
        assert_ok(scree_world_destroy(w));
    }
}

static void long_steps_cross_no_wall_and_lose_no_force(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.check_dynamic_dynamic = 0;
    scree_world *w = create(def);
    set_two_tiers(w, 10, 8);
    add_collider(w, box_def(v3(3, 0, 0), v3(0.05f, 50, 50), SCREE_ROLE_SOLID));
    rng r = rng_seeded(2);
    for (int i = 0; i < 100; i++) {
        scree_sphere_def b = moving_ball(rng_vec3(&r, -2, 2), v3(0.4f * (float)i, 0, 0));
        b.radius = 0.1f;
        b.lod = 1;
        spawn(w, b);
    }
    scree_sphere_def b = moving_ball(v3(-9, 0, 0), v3(0, 1, 0));
    b.lod = 1;
    scree_id pushed = spawn(w, b);
    run_steps(w, 11);
    for (int step = 0; step < 60; step++) {
        assert_ok(scree_body_apply_force(w, pushed, &(vec3){-2, 0, 0}, NULL));
        run_steps(w, 1);
        assert_true(survey_of(w).centres.max.x < 2.95f);
    }
    assert_near(velocity_of(w, pushed).x, -2, 1e-3);
    assert_ok(scree_world_destroy(w));
}

static void a_frozen_sphere_stays_put_and_thaws_with_its_velocity(void **state) {
    (void)state;
    scree_world *w = create(earth_def());
    set_two_tiers(w, 10, 0);
    look_from(w, v3(100, 0, 0));
    scree_sphere_def b = moving_ball(v3_splat(0), v3(2, 0, 0));
    b.spin = v3(0, 3, 0);
    scree_id id = spawn(w, b), other = spawn(w, ball_at(0, 0, 0.6f));
    run_steps(w, 100);
    assert_int_equal(stats_of(w).stepped, 0);
    assert_near_vec3(position_of(w, id), b.position, 0);
    assert_near_vec3(velocity_of(w, id), b.velocity, 0);
    assert_near(contact_between(w, id, other).depth, 0.4, 1e-5);

    set_vector(w, other, SCREE_FIELD_POSITION, v3(0, 0, 0.9f));
    run_steps(w, 3);
    assert_near(contact_between(w, id, other).depth, 0.1, 1e-5);
    assert_near_vec3(position_of(w, other), v3(0, 0, 0.9f), 0);
    assert_ok(scree_body_destroy(w, other));

    look_from(w, v3_splat(0));
    run_steps(w, 9);
    assert_near(velocity_of(w, id).x, 2, 0);
    assert_between(position_of(w, id).x, 2 * DT, 18.1f * DT);
    assert_near_vec3(vector_of(w, id, SCREE_FIELD_SPIN), b.spin, 0);
    assert_ok(scree_world_destroy(w));
}

static void a_parked_sphere_forgets_a_collider_that_has_gone(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 8; variant++) {
        scree_world *w = create(space_def());
        set_two_tiers(w, 10, variant & 1 ? 8 : 0);
        scree_sphere_def b = moving_ball(v3_splat(0), v3(0.01f, 0, 0));
        b.response = SCREE_RESPONSE_NONE;
        b.lod = 1;
        scree_id id = spawn(w, b);
        scree_collider_def box = box_def(v3_splat(0), v3_splat(1), SCREE_ROLE_SOLID);
        scree_id first = add_collider(w, box);
        run_steps(w, 19);
        assert_int_equal(contact_count(w, id), 1);
        box.position.y = 50;
        if (variant & 2) {
            set_vector(w, first, SCREE_FIELD_POSITION, box.position);
        } else {
            assert_ok(scree_body_destroy(w, first));
            add_collider(w, box);
        }
        if (variant & 4) run_steps(w, 1);
        run_steps(w, variant % 4 == 3 ? 8 : 1);
        assert_int_equal(contact_count(w, id), 0);
        assert_ok(scree_world_destroy(w));
    }
}

static void spheres_of_different_tiers_collide(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 32; variant++) {
        uint32_t step_every = (const uint32_t[]){2, 4, 8, 0}[variant % 4];
        scree_world *w = create(space_def());
        set_two_tiers(w, 10, step_every);
        scree_sphere_def b = moving_ball(v3_splat(0), v3(-1, 0, 0));
        b.lod = 1;
        b.restitution = 1;
        scree_id coarse = spawn(w, b);
        scree_id fine = spawn(w, moving_ball(v3(-3 - 0.02f * (float)variant, 0, 0), v3(4, 0, 0)));
        run_steps(w, 90);
        assert_true(position_of(w, fine).x < position_of(w, coarse).x - 0.99f);
        assert_near(velocity_of(w, fine).x, step_every ? -1 : -4, 0.05);
        assert_near(velocity_of(w, coarse).x, step_every ? 4 : -1, 0.05);
        assert_ok(scree_world_destroy(w));
    }
}

static scree_world *tiered_pile(uint32_t step_every, uint32_t iterations, uint32_t lod, int steps) {
    scree_world_def def = earth_def();
    def.sleep = 0;
    def.solver_iterations = 8;
    scree_world *w = create(def);
    add_pile(w, v3_splat(0), 1, 5, 8);
    scree_tier tiers[] = {tier_of(SCREE_PRESET_EXACT, 10, 1),
                          tier_of(SCREE_PRESET_EXACT, 20, step_every)};
    tiers[1].solver_iterations = iterations;
    set_tiers(w, tiers, 2);
    set_all_lods(w, lod);
    run_steps(w, steps);
    return w;
}

static void a_pile_stands_with_long_steps_and_with_fewer_iterations(void **state) {
    (void)state;
    scree_world *exact = tiered_pile(1, 0, 1, 300);
    survey wanted = survey_of(exact);
    const struct {
        uint32_t step_every, iterations, lod;
        bool same;
    } rows[] = {
        {1, 2, 0, true}, {1, 30, 1, true}, {8, 0, 1, false}, {1, 2, 1, false}, {4, 4, 1, false}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        scree_world *w = tiered_pile(rows[i].step_every, rows[i].iterations, rows[i].lod, 300);
        survey s = survey_of(w);
        assert_int_equal(s.middle.y == wanted.middle.y, rows[i].same);
        assert_near(s.middle.y, wanted.middle.y, 0.1f * wanted.middle.y);
        assert_between(mean_overlap(w), 0, 0.05);
        assert_between(s.rms_speed, 0, 0.1);
        assert_ok(scree_world_destroy(w));
    }
    assert_ok(scree_world_destroy(exact));
}

static void a_stack_stands_and_sleeps_however_few_iterations_its_tier_has(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 12; variant++) {
        scree_world_def def = earth_def();
        def.solver_iterations = 4U << variant / 4;
        scree_world *w = create(def);
        scree_tier tiers[] = {tier_of(SCREE_PRESET_EXACT, 10, 1),
                              tier_of(SCREE_PRESET_EXACT, 20, 1)};
        tiers[1].solver_iterations = 1 + variant % 4;
        set_tiers(w, tiers, 2);
        add_floor(w);
        for (int i = 0; i < 10; i++) spawn(w, ball_at(0, 0.5f + (float)i, 0));
        set_all_lods(w, 1);
        run_until_asleep(w, 600);
        assert_near_vec3(survey_of(w).centres.max, v3(0, 9.5f, 0), 0.15);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_viewer_sweeps_over_a_pile_and_nothing_pops(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 4; variant++) {
        scree_world_def def = earth_def();
        def.sleep = variant & 1;
        scree_world *w = create(def);
        add_pile(w, v3_splat(0), 1, 9, 5);
        run_steps(w, 300);
        scree_tier tiers[] = {tier_of(SCREE_PRESET_EXACT, 2, 1), tier_of(SCREE_PRESET_EXACT, 4, 2),
                              tier_of(SCREE_PRESET_BUDGET, 6, 8),
                              tier_of(SCREE_PRESET_BUDGET, 8, variant & 2 ? 0 : 4)};
        tiers[2].solver_iterations = 2;
        set_tiers(w, tiers, 4);
        survey before = survey_of(w);
        for (int step = 0; step < 240; step++) {
            look_from(w, v3(14 * cosf((float)step / 30), 2, 0));
            run_steps(w, 1);
            survey s = survey_of(w);
            assert_between(s.rms_speed, 0, 0.05f + before.rms_speed);
            assert_between(s.kinetic_energy + s.potential_energy, 0,
                           1.002f * (before.kinetic_energy + before.potential_energy));
        }
        assert_near(survey_of(w).middle.y, before.middle.y, 0.03);
        assert_inside(w, v3(0, 3.45f, 0), v3(4.5f, 3, 4.5f));
        assert_ok(scree_world_destroy(w));
    }
}

static void a_gas_gains_no_energy_from_crossing_tiers(void **state) {
    (void)state;
    for (uint32_t last = 0; last <= 8; last += 8) {
        scree_world *w = create(space_def());
        add_gas(w, 1500, 11);
        const scree_tier tiers[] = {tier_of(SCREE_PRESET_EXACT, 5, 1),
                                    tier_of(SCREE_PRESET_EXACT, 9, 4),
                                    tier_of(SCREE_PRESET_BUDGET, 12, last)};
        set_tiers(w, tiers, 3);
        float energy = survey_of(w).kinetic_energy;
        for (int step = 0; step < 180; step++) {
            look_from(w, v3(10 * cosf((float)step / 20), 0, 0));
            run_steps(w, 1);
            assert_between(survey_of(w).kinetic_energy / energy, 0.7, 1.01);
            assert_inside(w, v3_splat(0), v3_splat(11));
        }
        assert_ok(scree_world_destroy(w));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_gets_the_first_cone_that_it_touches),
        cmocka_unit_test(with_one_tier_or_no_viewer_a_sphere_keeps_its_lod),
        cmocka_unit_test(long_steps_cover_the_same_time_and_are_drawn_smoothly),
        cmocka_unit_test(regions_take_turns_and_a_gas_stays_a_gas),
        cmocka_unit_test(long_steps_cross_no_wall_and_lose_no_force),
        cmocka_unit_test(a_frozen_sphere_stays_put_and_thaws_with_its_velocity),
        cmocka_unit_test(a_parked_sphere_forgets_a_collider_that_has_gone),
        cmocka_unit_test(spheres_of_different_tiers_collide),
        cmocka_unit_test(a_pile_stands_with_long_steps_and_with_fewer_iterations),
        cmocka_unit_test(a_stack_stands_and_sleeps_however_few_iterations_its_tier_has),
        cmocka_unit_test(a_viewer_sweeps_over_a_pile_and_nothing_pops),
        cmocka_unit_test(a_gas_gains_no_energy_from_crossing_tiers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
