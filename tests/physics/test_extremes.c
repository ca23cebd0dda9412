// Clumps, far places, huge ratios and bad input. Cost is judged by counts of work and by memory.
#include "physics/lab.h"

static void spawn_at_one_point(scree_world *w, scree_sphere_def def, uint32_t count) {
    assert_ok(scree_spheres_spawn(w, &def, NULL, 0, count, NULL));
}

static void spheres_on_one_point_spread_in_three_dimensions(void **state) {
    (void)state;
    const uint32_t counts[] = {2, 9, 2000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        scree_world *w = create(space_def());
        add_collider(w, box_def(v3_splat(0), v3_splat(10), SCREE_ROLE_CONTAINER));
        spawn_at_one_point(w, ball_at(0, 0, 0), counts[i]);
        run_steps(w, 1);
        assert_contacts_are_mirrored(w);
        for (int step = 0; step < 90; step++) {
            run_steps(w, 1);
            assert_inside(w, v3_splat(0), v3_splat(10));
        }
        aabb spread = survey_of(w).centres;
        vec3 size = v3_sub(spread.max, spread.min);
        assert_true(v3_length(size) > 0.99f);
        if (i > 0) assert_true(min_f(size.x, min_f(size.y, size.z)) > 0.35f * v3_length(size));
        if (i == 2) assert_true(size.x > 5);
        assert_ok(scree_world_destroy(w));
    }
}

static uint32_t contacts_with_as_large(const scree_world *w, const ball *b) {
    static scree_contact list[2000];
    uint32_t count, as_large = 0;
    assert_ok(scree_body_get_contacts(w, b->id, list, sizeof *list, COUNT_OF(list), &count));
    for (uint32_t i = 0; i < count; i++)
        as_large += number_of(w, list[i].other, SCREE_FIELD_RADIUS) >= b->radius;
    return as_large;
}

static void the_guard_keeps_64_contacts_with_spheres_as_large(void **state) {
    (void)state;
    for (int variant = 0; variant < 6; variant++) {
        const uint32_t count = (const uint32_t[]){65, 66, 400}[variant / 2];
        scree_world *w = create(space_def());
        rng r = rng_seeded(4);
        for (uint32_t i = 0; i < count; i++) {
            scree_sphere_def b = moving_ball(rng_vec3(&r, -0.05f, 0.05f), v3_splat(0));
            if (variant & 1) b.radius = rng_float(&r, 0.1f, 2);
            spawn(w, b);
        }
        assert_ok(scree_world_detect(w));
        scree_stats stats = stats_of(w);
        assert_int_equal(stats.drops[SCREE_DROP_GUARD_CONTACTS] > 0, count > 65);
        if (count == 65) assert_int_equal(stats.contacts, 65 * 32);
        crowd c = crowd_read(w);
        for (uint32_t i = 0; i < count; i++)
            assert_in_range(contacts_with_as_large(w, &c.balls[i]), 0, 64);
        assert_contacts_are_mirrored(w);
        free(c.balls);
        assert_ok(scree_world_destroy(w));
    }
}

static void the_guard_spares_a_large_sphere_among_small_ones(void **state) {
    (void)state;
    for (int variant = 0; variant < 2; variant++) {
        scree_world *w = create(space_def());
        scree_sphere_def b = ball_at(0, 0, 0);
        b.radius = variant ? 0.5f : 0.02f;
        scree_bounds box = aabb_around(v3_splat(0), 10);
        assert_ok(scree_spheres_fill(w, &b, &box, 1, 1500, NULL));
        b.radius = 20;
        scree_id giant = spawn(w, b);
        run_steps(w, 1);
        assert_int_equal(stats_of(w).dropped, 0);
        assert_int_equal(contact_count(w, giant), 1500);
        assert_ok(scree_world_destroy(w));
    }
}

static void spheres_that_mask_each_other_out_form_no_pairs(void **state) {
    (void)state;
    for (uint32_t kinds = 1; kinds <= 4; kinds += 3) {
        scree_world *w = create(space_def());
        rng r = rng_seeded(6);
        for (uint32_t i = 0; i < 10000; i++) {
            scree_sphere_def b = moving_ball(rng_vec3(&r, -0.28f, 0.28f), v3(1, 0, 0));
            b.layer = 2U << i % kinds;
            b.mask = 1;
            spawn(w, b);
        }
        run_steps(w, 3);
        assert_int_equal(stats_of(w).pairs, 0);
        assert_int_equal(stats_of(w).dropped, 0);
        scree_sphere_def target = ball_at(0, 0, 0);
        target.radius = 0.6f;
        scree_id id = spawn(w, target);
        assert_ok(scree_world_detect(w));
        assert_int_equal(contact_count(w, id), 10000);
        assert_ok(scree_world_destroy(w));
    }
}

typedef struct settled {
    float height, overlap, speed;
} settled;

static settled settle(vec3 base, float scale) {
    scree_world_def def = earth_def();
    def.gravity.y *= scale;
    def.length_unit = scale;
    def.sleep = 0;
    scree_world *w = create(def);
    add_pile(w, base, scale, 6, 8);
    run_steps(w, 360);
    survey s = survey_of(w);
    settled result = {(s.middle.y - base.y) / scale, mean_overlap(w), s.rms_speed / scale};
    assert_ok(scree_world_destroy(w));
    return result;
}

static void a_pile_settles_alike_far_away_and_at_any_scale(void **state) {
    (void)state;
    settled plain = settle(v3_splat(0), 1);
    const settled all[] = {plain, settle(v3(2000, 0, 0), 1), settle(v3(-1200, 1200, 1200), 1),
                           settle(v3_splat(0), 100), settle(v3_splat(0), 0.01f)};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        assert_near(all[i].height, plain.height, 0.08f * plain.height);
        assert_between(all[i].overlap, 0, 0.02);
        assert_between(all[i].speed, 0, 0.05);
    }
}

static void one_very_fast_sphere_adds_little_work(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        scree_world_def def = space_def();
        if (variant & 1) def.max_speed = 1e7f;
        scree_world *w = create(def);
        add_gas(w, 10000, 19);
        if (variant & 2) assert_ok(scree_group_destroy(w, SCREE_KIND_COLLIDERS, ALL));
        run_steps(w, 12);
        scree_stats before = stats_of(w);
        scree_id id = spawn(w, moving_ball(v3_splat(0), v3(6e5f, 5e5f, 6e5f)));
        run_steps(w, 5);
        scree_stats after = stats_of(w);
        assert_true(after.pairs < 2 * before.pairs);
        assert_between(after.peak_memory_bytes, 0, 1.5 * (double)before.peak_memory_bytes);
        assert_int_equal(v3_length(position_of(w, id)) > 33, variant >> 1);
        assert_ok(scree_world_destroy(w));
    }
}

static void tiny_spheres_meet_a_huge_sphere_and_a_huger_collider(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_collider_def planet = shape_def(SCREE_SHAPE_SPHERE, SCREE_ROLE_SOLID);
    planet.radius = 25000;
    planet.position.y = -25000;
    scree_id ground = add_collider(w, planet);
    scree_sphere_def b = ball_at(0, 50.5f, 0);
    b.radius = 50;
    scree_id giant = spawn(w, b);
    rng r = rng_seeded(8);
    uint32_t on_ground = 0, in_giant = 0;
    b.radius = 0.05f;
    for (int i = 0; i < 10000;) {
        b.position = v3_mul(rng_vec3(&r, -1, 1), v3(20, 2, 20));
        double x = (double)b.position.x, y = (double)b.position.y, z = (double)b.position.z;
        double above = sqrt(x * x + (y + 25000) * (y + 25000) + z * z) - 25000.05;
        double outside = sqrt(x * x + (y - 50.5) * (y - 50.5) + z * z) - 50.05;
        if (fabs(above) < 0.01 || fabs(outside) < 0.01) continue;
        on_ground += above < 0;
        in_giant += outside < 0;
        spawn(w, b);
        i++;
    }
    run_steps(w, 1);
    assert_true(in_giant > 100);
    assert_int_equal(contact_count(w, ground), on_ground);
    assert_int_equal(contact_count(w, giant), in_giant);
    assert_int_equal(stats_of(w).dropped, 0);
    assert_true(stats_of(w).pairs < 2 * (on_ground + in_giant));
    assert_true(stats_of(w).peak_memory_bytes < 10000 * 1000);
    assert_ok(scree_world_destroy(w));
}

static void point_spheres_and_far_strays_are_handled(void **state) {
    (void)state;
    scree_world *w = create(earth_def());
    add_floor(w);
    scree_sphere_def point = ball_at(0, 1, 0);
    point.radius = 0;
    spawn_at_one_point(w, point, 20);
    const float far[] = {1e5f, -1e7f, 1e9f};
    scree_id pairs[COUNT_OF(far)][2];
    for (size_t i = 0; i < COUNT_OF(far); i++) {
        for (int k = 0; k < 2; k++) pairs[i][k] = spawn(w, ball_at(far[i], 0.5f, 0.6f * (float)k));
    }
    run_steps(w, 1);
    for (size_t i = 0; i < COUNT_OF(far); i++)
        assert_near(contact_between(w, pairs[i][0], pairs[i][1]).depth, 0.4, 1e-5);
    run_steps(w, 120);
    assert_between(survey_of(w).centres.min.y, 0, 0.01);
    assert_between(survey_of(w).top_speed, 0, 0.2);
    assert_ok(scree_world_destroy(w));
}

static void a_bad_number_in_a_batch_is_named_and_changes_nothing(void **state) {
    (void)state;
    const float bad[] = {NAN, INFINITY, -INFINITY};
    scree_world *w = create(space_def());
    scree_sphere_def def = ball_at(0, 0, 0);
    scree_id ids[9];
    assert_ok(scree_spheres_spawn(w, &def, NULL, 0, 9, ids));
    uint64_t hash = hash_of(w);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        vec3 values[9] = {{1, 2, 3}};
        values[7] = v3_with(values[0], (int)i, bad[i]);
        scree_field_values field = {SCREE_FIELD_POSITION, sizeof *values, values};
        assert_fails(scree_spheres_spawn(w, &def, &field, 1, 9, NULL), SCREE_ERROR_ARGUMENT,
                     "position[7]");
        assert_fails(scree_bodies_set(w, ids, sizeof *ids, 9, SCREE_FIELD_VELOCITY, values,
                                      sizeof *values, NULL),
                     SCREE_ERROR_ARGUMENT, "velocity[7]");
        assert_fails(scree_bodies_apply_impulses(w, ids, sizeof *ids, 9, values, sizeof *values,
                                                 NULL, 0, NULL),
                     SCREE_ERROR_ARGUMENT, "[7]");
        assert_int_equal(hash_of(w), hash);
    }
    assert_ok(scree_world_destroy(w));
}

static void an_old_id_stays_stale_however_often_its_slot_is_reused(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def def = ball_at(0, 0, 0);
    scree_id first = spawn(w, def), id = first;
    for (int i = 0; i < 100000; i++) {
        assert_ok(scree_body_destroy(w, id));
        if (i % 1000 == 0) run_steps(w, 1);
        id = spawn(w, def);
        assert_false(scree_body_exists(w, first));
    }
    assert_fails(scree_body_destroy(w, first), SCREE_ERROR_STALE_ID, "");
    assert_true(scree_body_exists(w, id));
    assert_ok(scree_world_destroy(w));
}

static void a_clump_spreads_without_exploding(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def def = ball_at(0, 0, 0);
    assert_ok(scree_spheres_spawn(w, &def, NULL, 0, 2000, NULL));
    run_steps(w, 40);
    assert_between(survey_of(w).rms_speed, 0, 3);
    assert_ok(scree_world_destroy(w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_on_one_point_spread_in_three_dimensions),
        cmocka_unit_test(the_guard_keeps_64_contacts_with_spheres_as_large),
        cmocka_unit_test(the_guard_spares_a_large_sphere_among_small_ones),
        cmocka_unit_test(spheres_that_mask_each_other_out_form_no_pairs),
        cmocka_unit_test(a_pile_settles_alike_far_away_and_at_any_scale),
        cmocka_unit_test(one_very_fast_sphere_adds_little_work),
        cmocka_unit_test(tiny_spheres_meet_a_huge_sphere_and_a_huger_collider),
        cmocka_unit_test(point_spheres_and_far_strays_are_handled),
        cmocka_unit_test(a_bad_number_in_a_batch_is_named_and_changes_nothing),
        cmocka_unit_test(an_old_id_stays_stale_however_often_its_slot_is_reused),
        cmocka_unit_test(a_clump_spreads_without_exploding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
