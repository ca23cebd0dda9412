// What is elastic keeps its energy over thousands of steps, and what is not comes to rest.
#include "physics/lab.h"

static void set_step_every(scree_world *w, uint32_t step_every) {
    scree_tier tier = tier_of(SCREE_PRESET_EXACT, 1, step_every);
    set_tiers(w, &tier, 1);
}

typedef struct gas {
    float half_extent, radius, speed, heavy_mass, gravity;
    uint32_t step_every, solver_iterations;
} gas;

// A lattice of 125 spheres in a cube that stands on y = 0. Every other one has the heavy mass.
static scree_world *gas_world(const gas *g) {
    scree_world_def def = space_def();
    def.gravity.y = -g->gravity;
    def.bounce_threshold = 0;
    def.solver_iterations = g->solver_iterations;
    scree_world *w = create(def);
    set_step_every(w, g->step_every);
    vec3 middle = v3(0, g->half_extent, 0);
    add_collider(w, box_def(middle, v3_splat(g->half_extent), SCREE_ROLE_CONTAINER));
    rng r = rng_seeded(5);
    for (int i = 0; i < 125; i++) {
        int column = i % 5 - 2, row = i / 5 % 5 - 2, layer = i / 25 - 2;
        vec3 place = v3((float)column, (float)layer, (float)row);
        scree_sphere_def b = moving_ball(v3_add_scaled(middle, place, 0.4f * g->half_extent),
                                         v3_scale(rng_direction(&r), g->speed));
        b.radius = g->radius;
        b.mass = i & 1 ? g->heavy_mass : 1;
        b.friction = 0;
        b.restitution = 1;
        spawn(w, b);
    }
    return w;
}

static float energy_of_gas(const scree_world *w, const gas *g) {
    survey s = survey_of(w);
    return s.kinetic_energy + s.potential_energy * g->gravity / G;
}

static void a_gas_keeps_its_energy_however_dense_fast_or_mixed(void **state) {
    (void)state;
    const gas gases[] = {
        {2.8f, 0.5f, 5, 1, 0, 1, 4},   // 37% full
        {2.8f, 0.5f, 5, 1, 0, 1, 1},   // with one sweep
        {2.8f, 0.5f, 5, 1, 0, 1, 8},   // and with many
        {4.3f, 0.5f, 40, 1, 0, 1, 4},  // more than a radius a step
        {0.43f, 0.05f, 5, 1, 0, 1, 4}, // the same, by being small
        {3, 0.5f, 5, 100, 0, 1, 4},    // unlike masses
        {4.3f, 0.5f, 5, 1, G, 1, 4},   // gravity
        {4.3f, 0.5f, 5, 1, 0, 8, 4},   // long steps
        {7, 0.5f, 5, 1, G, 2, 4},      // both
        {7, 0.5f, 5, 1, G, 8, 4},
    };
    for (const gas *g = gases; g < gases + COUNT_OF(gases); g++) {
        scree_world *w = gas_world(g);
        float energy = energy_of_gas(w, g);
        run_steps(w, 1500);
        assert_near(energy_of_gas(w, g) / energy, 1, 0.01);
        assert_ok(scree_world_destroy(w));
    }
}

// Per kilogram, above a floor at 0. The velocity is that of half a step ago.
static float energy_of_fall(const scree_world *w, scree_id id, float radius) {
    float speed = vector_of(w, id, SCREE_FIELD_VELOCITY).y - 0.5f * G / 60;
    return 0.5f * speed * speed + G * (position_of(w, id).y - radius);
}

static void a_bouncing_ball_gains_no_height_from_long_steps(void **state) {
    (void)state;
    const float heights[] = {0.7f, 1, 5};
    for (uint32_t variant = 0; variant < 4 * COUNT_OF(heights); variant++) {
        scree_world *w = create(earth_def());
        set_step_every(w, 1U << variant % 4);
        add_floor(w);
        scree_sphere_def b = ball_at(0, heights[variant / 4], 0);
        b.radius = 0.05f;
        b.restitution = 1;
        scree_id elastic = spawn(w, b);
        b.position.x = 5;
        b.restitution = 0.9f;
        scree_id lossy = spawn(w, b);
        float energy = energy_of_fall(w, elastic, b.radius);
        run_steps(w, 6000);
        assert_near(energy_of_fall(w, elastic, b.radius) / energy, 1, 0.01);
        assert_near(energy_of_fall(w, lossy, b.radius), 0, 0.02);
        assert_ok(scree_world_destroy(w));
    }
}

static void an_orbit_stays_closed_with_long_steps(void **state) {
    (void)state;
    const scree_gravity_source planet = {{0, 0, 0}, 10, 10};
    for (uint32_t step_every = 1; step_every <= 8; step_every *= 2) {
        scree_world *w = create(space_def());
        set_step_every(w, step_every);
        assert_ok(scree_world_set_gravity_sources(w, &planet, sizeof planet, 1));
        scree_id moon = spawn(w, moving_ball(v3(20, 0, 0), v3(0, sqrtf(50), 0)));
        run_steps(w, 9000);
        assert_near(v3_length(position_of(w, moon)), 20, 0.2);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_blow_runs_through_a_cradle(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    scree_sphere_def b = ball_at(0, 0, 0);
    b.restitution = 1;
    scree_id last = 0;
    for (int i = 0; i < 5; i++) {
        b.position.x = (float)i;
        last = spawn(w, b);
    }
    b.position.x = -3;
    b.velocity.x = 5;
    spawn(w, b);
    run_steps(w, 120);
    assert_near(velocity_of(w, last).x, 5, 0.05);
    assert_near(survey_of(w).kinetic_energy, 12.5, 0.125);
    assert_ok(scree_world_destroy(w));
}

static void a_deep_pile_of_bouncy_spheres_falls_asleep(void **state) {
    (void)state;
    const float restitutions[] = {0.3f, 0.8f, 0.5f};
    for (size_t variant = 0; variant < COUNT_OF(restitutions); variant++) {
        scree_world_def def = earth_def();
        if (variant == 2) def.bounce_threshold = 0;
        scree_world *w = create(def);
        add_pile(w, v3_splat(0), 1, 4, 50);
        rng r = rng_seeded(4);
        crowd c = crowd_read(w);
        for (const ball *b = c.balls; b < c.balls + c.count; b++) {
            float radius = rng_float(&r, 0.2f, 0.5f);
            assert_ok(scree_body_set(w, b->id, SCREE_FIELD_RADIUS, &radius, sizeof radius));
        }
        assert_ok(scree_group_set(w, SCREE_KIND_SPHERE, ALL, SCREE_FIELD_RESTITUTION,
                                  &restitutions[variant], 0, 0));
        run_steps(w, 900);
        assert_in_range(stats_of(w).awake, 0, c.count / 20);
        free(c.balls);
        assert_ok(scree_world_destroy(w));
    }
}

static void a_collider_that_moves_far_away_takes_no_energy(void **state) {
    (void)state;
    scree_world *w = create(space_def());
    add_gas(w, 200, 3.5f);
    scree_collider_def lift = box_def(v3(0, 50, 0), v3_splat(1), SCREE_ROLE_KINEMATIC);
    lift.velocity.x = 1;
    add_collider(w, lift);
    scree_world_def def = space_def();
    assert_ok(scree_world_get_def(w, &def));
    def.bounce_threshold = 0;
    assert_ok(scree_world_set_def(w, &def));
    float energy = survey_of(w).kinetic_energy;
    run_steps(w, 600);
    assert_between(survey_of(w).kinetic_energy / energy, 0.99, 1.01);
    assert_ok(scree_world_destroy(w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collider_that_moves_far_away_takes_no_energy),
        cmocka_unit_test(a_gas_keeps_its_energy_however_dense_fast_or_mixed),
        cmocka_unit_test(a_bouncing_ball_gains_no_height_from_long_steps),
        cmocka_unit_test(an_orbit_stays_closed_with_long_steps),
        cmocka_unit_test(a_deep_pile_of_bouncy_spheres_falls_asleep),
        cmocka_unit_test(a_blow_runs_through_a_cradle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
