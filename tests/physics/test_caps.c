// The five caps: what each limits at each time scale, and what none may touch.
#include "physics/lab.h"

static const float time_scales[][2] = {{0.5f, 1}, {1.01f, 2}, {2.01f, 4}};

static int32_t *cap_in(scree_tier *tier, uint32_t drop) {
    int32_t *caps[] = {tier->dynamics_in_cell, tier->statics_in_cell, tier->cells_per_body,
                       tier->pairs_per_body, tier->contacts_per_body};
    return caps[drop - SCREE_DROP_DYNAMICS_IN_CELL];
}

static scree_tier capped_tier(uint32_t drop, const int32_t values[3]) {
    scree_tier tier = tier_of(SCREE_PRESET_EXACT, 20, 1);
    memcpy(cap_in(&tier, drop), values, 3 * sizeof *values);
    return tier;
}

static scree_world *capped_world(uint32_t drop, const int32_t values[3], float time_scale) {
    scree_world_def def = space_def();
    def.time_scale = time_scale;
    def.debug = 1;
    scree_world *w = create(def);
    scree_tier tier = capped_tier(drop, values);
    set_tiers(w, &tier, 1);
    return w;
}

// Every sphere overlaps every other.
static void add_clump(scree_world *w, uint32_t count) {
    rng r = rng_seeded(1);
    for (uint32_t i = 0; i < count; i++)
        spawn(w, moving_ball(rng_vec3(&r, 0.2f, 0.21f), v3_splat(0)));
}

// Spheres of radius 0.1 that touch only the hub, each deeper than the one before.
static scree_id add_hub(scree_world *w, scree_id *around, uint32_t count) {
    scree_sphere_def b = ball_at(0, 0, 0);
    b.radius = 3;
    scree_id hub = spawn(w, b);
    b.radius = 0.1f;
    for (uint32_t i = 0; i < count; i++) {
        float distance = 3 - 0.01f * (float)i, angle = 2.4f * (float)i;
        b.position = v3(distance * cosf(angle), 0, distance * sinf(angle));
        around[i] = spawn(w, b);
    }
    return hub;
}

static void assert_only_drop(const scree_world *w, uint32_t drop) {
    scree_stats stats = stats_of(w);
    assert_true(stats.drops[drop] > 0);
    assert_int_equal(stats.drops[drop], stats.dropped);
    assert_contacts_are_mirrored(w);
}

static uint32_t drop_bits_of(const scree_world *w, scree_id id) {
    uint32_t count, bits;
    assert_ok(scree_inspect_pairs(w, id, NULL, 0, &count, &bits));
    return bits;
}

static void the_budget_preset_has_the_stated_values(void **state) {
    (void)state;
    const int32_t values[][3] = {{32, 16, 8}, {8, 8, 8}, {32, 16, 8}, {32, 16, 8}, {16, 8, 4}};
    scree_tier budget = tier_of(SCREE_PRESET_BUDGET, 1, 1),
               exact = tier_of(SCREE_PRESET_EXACT, 1, 1);
    for (uint32_t i = 0; i < 15; i++) {
        assert_int_equal(cap_in(&budget, SCREE_DROP_DYNAMICS_IN_CELL + i / 3)[i % 3],
                         values[i / 3][i % 3]);
        assert_true(cap_in(&exact, SCREE_DROP_DYNAMICS_IN_CELL + i / 3)[i % 3] == SCREE_CAP_NONE);
    }
}

static void dynamics_in_cell_limits_the_spheres_looked_at(void **state) {
    (void)state;
    const int32_t values[3] = {9, 4, 1};
    for (int i = 0; i < 6; i++) {
        scree_world *w =
            capped_world(SCREE_DROP_DYNAMICS_IN_CELL, values, time_scales[i / 2][i % 2]);
        add_clump(w, 40);
        run_steps(w, 1);
        assert_only_drop(w, SCREE_DROP_DYNAMICS_IN_CELL);
        // The clump may straddle cells, but a sphere has at most eight around it.
        assert_in_range(stats_of(w).pairs, 30 * values[i / 2], 40 * values[i / 2] * 8);
        assert_true(stats_of(w).pairs < 40 * 39 / 2);
        assert_ok(scree_world_destroy(w));
    }
}

static void statics_in_cell_limits_the_statics_tested(void **state) {
    (void)state;
    const int32_t values[3] = {5, 2, 0};
    for (int i = 0; i < 6; i++) {
        scree_world *w =
            capped_world(SCREE_DROP_STATICS_IN_CELL, values, time_scales[i / 2][i % 2]);
        for (int k = 0; k < 10; k++) {
            vec3 place = v3(0.55f * cosf((float)k), 0, 0.55f * sinf((float)k));
            add_collider(w, box_def(place, v3_splat(0.1f), SCREE_ROLE_SOLID));
        }
        add_collider(w, box_def(v3(0, 0.9f, 0), v3_splat(0.5f), SCREE_ROLE_KINEMATIC));
        scree_id id = spawn(w, ball_at(0, 0, 0));
        assert_ok(scree_world_detect(w));
        assert_only_drop(w, SCREE_DROP_STATICS_IN_CELL);
        assert_int_equal(contact_count(w, id), values[i / 2] + 1);
        assert_int_equal(drop_bits_of(w, id), 1U << SCREE_DROP_STATICS_IN_CELL);
        assert_ok(scree_world_destroy(w));
    }
}

static void cells_per_body_thins_a_large_spheres_search_anew_in_each_step(void **state) {
    (void)state;
    const int32_t values[3] = {SCREE_CAP_NONE, 200, 20};
    uint32_t found[3] = {0};
    for (int i = 0; i < 6; i++) {
        scree_world *w = capped_world(SCREE_DROP_CELLS_PER_BODY, values, time_scales[i / 2][i % 2]);
        scree_sphere_def b = moving_ball(v3_splat(0), v3(0.01f, 0, 0));
        b.response = SCREE_RESPONSE_NONE;
        scree_bounds box = aabb_around(v3_splat(0), 15);
        assert_ok(scree_spheres_fill(w, &b, &box, 1, 4000, NULL));
        b.radius = 9;
        scree_id giant = spawn(w, b);
        uint32_t least = UINT32_MAX, most = 0;
        for (int step = 0; step < 10; step++) {
            run_steps(w, 1);
            uint32_t count = contact_count(w, giant);
            found[i / 2] += count;
            least = min_u(least, count);
            most = max_u(most, count);
        }
        if (i < 2) assert_int_equal(stats_of(w).dropped, 0);
        if (i >= 2) assert_only_drop(w, SCREE_DROP_CELLS_PER_BODY);
        if (i >= 2) assert_true(least < most);
        assert_ok(scree_world_destroy(w));
    }
    assert_true(found[0] > found[1] && found[1] > 3 * found[2] && found[2] > 0);
}

static void pairs_per_body_limits_both_sides(void **state) {
    (void)state;
    const int32_t values[3] = {12, 5, 0};
    for (int i = 0; i < 6; i++) {
        scree_world *w = capped_world(SCREE_DROP_PAIRS_PER_BODY, values, time_scales[i / 2][i % 2]);
        scree_id around[20];
        scree_id hub = add_hub(w, around, 20);
        run_steps(w, 1);
        assert_only_drop(w, SCREE_DROP_PAIRS_PER_BODY);
        assert_int_equal(contact_count(w, hub), values[i / 2]);
        assert_int_equal(stats_of(w).dropped, 20 - values[i / 2]);

        assert_ok(scree_world_clear(w));
        add_clump(w, 50);
        run_steps(w, 1);
        crowd c = crowd_read(w);
        for (uint32_t k = 0; k < c.count; k++)
            assert_in_range(contact_count(w, c.balls[k].id), 0, values[i / 2]);
        assert_true(stats_of(w).contacts >= 20 * (uint32_t)values[i / 2]);
        free(c.balls);
        assert_ok(scree_world_destroy(w));
    }
}

static void contacts_per_body_keeps_solid_colliders_and_then_the_deepest(void **state) {
    (void)state;
    const int32_t values[3] = {12, 5, 1};
    for (int i = 0; i < 6; i++) {
        scree_world *w =
            capped_world(SCREE_DROP_CONTACTS_PER_BODY, values, time_scales[i / 2][i % 2]);
        scree_id around[20];
        scree_id hub = add_hub(w, around, 20);
        scree_id box = add_collider(w, box_def(v3(0, 3.49f, 0), v3_splat(0.5f), SCREE_ROLE_SOLID));
        run_steps(w, 1);
        assert_only_drop(w, SCREE_DROP_CONTACTS_PER_BODY);
        assert_true(find_contact(w, hub, box, NULL));
        for (int k = 0; k < 20; k++)
            assert_int_equal(find_contact(w, hub, around[k], NULL), k > 20 - values[i / 2]);
        assert_int_equal(drop_bits_of(w, hub), 1U << SCREE_DROP_CONTACTS_PER_BODY);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_pair_across_tiers_uses_the_finer_caps(void **state) {
    (void)state;
    const uint32_t drops[] = {SCREE_DROP_DYNAMICS_IN_CELL, SCREE_DROP_PAIRS_PER_BODY,
                              SCREE_DROP_CONTACTS_PER_BODY};
    for (size_t i = 0; i < 2 * COUNT_OF(drops); i++) {
        scree_world *w = create(space_def());
        const scree_tier tiers[] = {tier_of(SCREE_PRESET_EXACT, 10, 1),
                                    capped_tier(drops[i / 2], (const int32_t[]){2, 2, 2})};
        set_tiers(w, tiers, 2);
        scree_sphere_def b = ball_at(0.2f, 0.2f, 0.2f);
        scree_id fine = i & 1 ? spawn(w, b) : 0;
        b.lod = 1;
        assert_ok(scree_spheres_spawn(w, &b, NULL, 0, 30, NULL));
        b.lod = 0;
        if (!fine) fine = spawn(w, b);
        run_steps(w, 1);
        assert_int_equal(contact_count(w, fine), 30);
        assert_ok(scree_world_destroy(w));
    }
}

static void no_cap_touches_surfaces_friction_triggers_or_sweeps(void **state) {
    (void)state;
    scree_world *w = create(earth_def());
    scree_tier tier = tier_of(SCREE_PRESET_EXACT, 1, 1);
    for (uint32_t drop = SCREE_DROP_DYNAMICS_IN_CELL; scree_drop_name(drop); drop++)
        memset(cap_in(&tier, drop), 0, sizeof tier.pairs_per_body);
    set_tiers(w, &tier, 1);
    scree_id ground = add_floor(w);
    scree_id zone = add_collider(w, box_def(v3_splat(0), v3_splat(9), SCREE_ROLE_TRIGGER));
    add_collider(w, box_def(v3(30, 0, 0), v3(0.05f, 9, 9), SCREE_ROLE_SOLID));
    scree_sphere_def b = moving_ball(v3(0, 0.6f, 0), v3(3, 0, 0));
    b.rotates = 0;
    scree_id slider = spawn(w, b);
    b = moving_ball(v3(20, 5, 0), v3(200, 0, 0));
    b.radius = 0.1f;
    b.restitution = 1;
    scree_id fast = spawn(w, b);
    run_steps(w, 60);
    assert_near_vec3(velocity_of(w, slider), v3_splat(0), 1e-3);
    assert_true(find_contact(w, slider, ground, NULL) && find_contact(w, slider, zone, NULL));
    assert_true(position_of(w, fast).x < 0);
    assert_ok(scree_world_destroy(w));
}

static void an_overflowing_clump_is_counted_symmetric_repeatable_and_held_up(void **state) {
    (void)state;
    uint64_t hashes[4];
    for (uint32_t variant = 0; variant < 4; variant++) {
        scree_world_def def = earth_def();
        def.threads = 1 + variant % 2;
        def.time_scale = variant & 2 ? 4 : 1;
        scree_world *w = create(def);
        scree_tier tier = tier_of(SCREE_PRESET_BUDGET, 1, 1);
        set_tiers(w, &tier, 1);
        add_collider(w, box_def(v3(0, -0.1f, 0), v3(99, 0.1f, 99), SCREE_ROLE_SOLID));
        rng r = rng_seeded(3);
        for (int i = 0; i < 600; i++)
            spawn(w, moving_ball(v3_add(v3(0, 1.3f, 0), rng_vec3(&r, -1, 1)), v3_splat(0)));
        for (int step = 0; step < 60; step++) {
            run_steps(w, 1);
            assert_true(survey_of(w).centres.min.y > 0);
            if (step > 2) continue;
            assert_true(stats_of(w).drops[SCREE_DROP_CONTACTS_PER_BODY] > 0);
            assert_true(stats_of(w).contacts <= 600 * (variant & 2 ? 4U : 16U));
            assert_contacts_are_mirrored(w);
        }
        hashes[variant] = hash_of(w);
        assert_ok(scree_world_destroy(w));
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_equal(hashes[2], hashes[3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_preset_has_the_stated_values),
        cmocka_unit_test(dynamics_in_cell_limits_the_spheres_looked_at),
        cmocka_unit_test(statics_in_cell_limits_the_statics_tested),
        cmocka_unit_test(cells_per_body_thins_a_large_spheres_search_anew_in_each_step),
        cmocka_unit_test(pairs_per_body_limits_both_sides),
        cmocka_unit_test(contacts_per_body_keeps_solid_colliders_and_then_the_deepest),
        cmocka_unit_test(a_pair_across_tiers_uses_the_finer_caps),
        cmocka_unit_test(no_cap_touches_surfaces_friction_triggers_or_sweeps),
        cmocka_unit_test(an_overflowing_clump_is_counted_symmetric_repeatable_and_held_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
