// Seeded scenes of every shape and of masses far apart, against what must hold in any of them.
#include <stdlib.h>

#include "stage.h"
#include "support/rng.h"

enum { BODIES = 12, SPHERES = 80, ALL = BODIES + SPHERES, SNAPSHOT_ROOM = 1 << 20 };

typedef struct toys {
    scree_id ids[ALL]; // the bodies first
    float masses[ALL];
} toys;

static scree_collider_def random_body(rng *r, vec3 position) {
    static const float masses[] = {0.1f, 1, 10, 100, 1000};
    static const uint32_t shapes[] = {SCREE_SHAPE_BOX, SCREE_SHAPE_BOX, SCREE_SHAPE_SPHERE,
                                      SCREE_SHAPE_CAPSULE, SCREE_SHAPE_CYLINDER};
    scree_collider_def def =
        collider_def(shapes[rng_below(r, COUNT_OF(shapes))], SCREE_ROLE_DYNAMIC, position);
    def.half_extents = rng_vec3(r, 0.15f, 0.3f);
    def.radius = rng_float(r, 0.15f, 0.3f);
    def.height = 0.7f;
    def.rotation = rng_rotation(r);
    def.mass = masses[rng_below(r, COUNT_OF(masses))];
    def.linear_damping = def.angular_damping = 0;
    return def;
}

// A layer of bodies between two layers of spheres, all apart.
static toys scatter(scree_world *world, rng *r, float closing_speed) {
    toys t;
    for (int i = 0; i < BODIES; i++) {
        int tier = i / 4;
        vec3 at = v3(i & 1 ? 0.55f : -0.55f, 2.2f + 1.1f * (float)tier, i & 2 ? 0.55f : -0.55f);
        scree_collider_def def = random_body(r, at);
        t.ids[i] = spawn(world, def);
        t.masses[i] = def.mass;
    }
    scree_sphere_def ball = sphere_def(v3_splat(0), 0.15f, 1);
    ball.velocity.y = closing_speed;
    fill(world, ball, v3(-1, 0.3f, -1), v3(1, 1.5f, 1), SPHERES / 2, t.ids + BODIES);
    ball.velocity.y = -closing_speed / 2;
    fill(world, ball, v3(-1, 5, -1), v3(1, 6.2f, 1), SPHERES / 2, t.ids + BODIES + SPHERES / 2);
    for (int i = BODIES; i < ALL; i++) t.masses[i] = ball.mass;
    return t;
}

static scree_world_def random_settings(rng *r) {
    scree_world_def def = world_defaults();
    def.substeps = 1 + rng_below(r, 4) / 2 * 2;
    def.solver_iterations = 4 + rng_below(r, 3);
    return def;
}

// Without the energy of spin, so it is never more than the whole.
static float energy_of(const scree_world *world, const toys *t, float gravity) {
    float energy = 0;
    for (int i = 0; i < ALL; i++) {
        energy += t->masses[i] * (0.5f * v3_length_sq(velocity_of(world, t->ids[i])) +
                                  gravity * position_of(world, t->ids[i]).y);
    }
    return energy;
}

static void test_free_bodies_keep_momentum_and_gain_no_energy(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        rng r = rng_seeded(seed);
        scree_world_def def = random_settings(&r);
        def.gravity = v3_splat(0);
        def.sleep = 0; // which would stop a heavy body that drifts
        scree_world *world = rigid_world_from(def);
        toys t = scatter(world, &r, 5);
        float first = energy_of(world, &t, 0);
        for (int step = 0; step < 90; step++) {
            run(world, 1);
            assert_between(energy_of(world, &t, 0), 0, 1.001f * first);
        }
        vec3 momentum = v3_splat(0);
        for (int i = 0; i < ALL; i++)
            momentum = v3_add_scaled(momentum, velocity_of(world, t.ids[i]), t.masses[i]);
        assert_near_vec3(momentum, v3(0, 2.5f * SPHERES / 2, 0), 0.1);
        assert_true(energy_of(world, &t, 0) < 0.9f * first);
        scree_world_destroy(world);
    }
}

static void test_a_heap_stays_in_its_room_and_settles(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        rng r = rng_seeded(seed);
        scree_world *world = rigid_world_from(random_settings(&r));
        add_room(world, 1.1f);
        toys t = scatter(world, &r, 0);
        float first = energy_of(world, &t, 9.81f);
        for (int step = 0; step < 360; step += 4) {
            run(world, 4);
            assert_between(energy_of(world, &t, 9.81f), 0, 1.001f * first);
        }
        for (int i = 0; i < ALL; i++) {
            vec3 at = position_of(world, t.ids[i]);
            assert_between(max_f(fabsf(at.x), fabsf(at.z)), 0, 1.1);
            assert_between(at.y, 0, 3);
        }
        assert_between(energy_of(world, &t, 0), 0, 1e-3f * first);
        scree_world_destroy(world);
    }
}

// One thing that a game might do. It depends on nothing but the seed, the step and the world.
static void meddle(scree_world *world, const toys *t, uint64_t seed, uint32_t step) {
    rng r = rng_seeded(1000 * seed + step);
    uint32_t body = rng_below(&r, BODIES);
    scree_id id = t->ids[rng_below(&r, 2) ? body : rng_below(&r, ALL)];
    vec3 above = v3(rng_float(&r, -0.5f, 0.5f), rng_float(&r, 2, 4), 0);
    vec3 kick = rng_vec3(&r, -2, 2);
    if (!scree_body_exists(world, id)) return;
    switch (rng_below(&r, 40)) {
    case 0:
        assert_ok(scree_body_destroy(world, id));
        break;
    case 1:
        spawn(world, random_body(&r, above));
        break;
    case 2:
        set_vector(world, id, SCREE_FIELD_POSITION, above);
        break;
    case 3:
        assert_ok(scree_body_apply_impulse(world, id, &kick, NULL));
        break;
    case 4:
        set_bits(world, id, SCREE_FIELD_LAYER, 2);
        set_bits(world, id, SCREE_FIELD_MASK, 1);
        break;
    case 5:
        if (scree_body_exists(world, t->ids[body]))
            set_bits(world, t->ids[body], SCREE_FIELD_MOTION, rng_below(&r, 3));
        break;
    default:
        break;
    }
}

static void play(scree_world *world, const toys *t, uint64_t seed, uint32_t from, uint32_t to) {
    for (uint32_t step = from; step < to; step++) {
        run(world, 1);
        meddle(world, t, seed, step);
    }
}

static void test_a_meddled_heap_replays_from_any_snapshot(void **state) {
    (void)state;
    enum { STRETCH = 37 };
    void *buffer = malloc(SNAPSHOT_ROOM);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        rng r = rng_seeded(seed);
        scree_world_def def = random_settings(&r);
        scree_world *world = rigid_world_from(def);
        def.threads = 3;
        scree_world *other = rigid_world_from(def);
        add_room(world, 1.1f);
        toys t = scatter(world, &r, 0);
        for (uint32_t step = 0; step < 6 * STRETCH; step += STRETCH) {
            uint64_t size = 0;
            assert_ok(scree_snapshot_save_portable(world, buffer, SNAPSHOT_ROOM, &size));
            assert_ok(scree_snapshot_load_portable(other, buffer, size));
            play(other, &t, seed, step, step + STRETCH);
            assert_ok(scree_snapshot_save(world, buffer, SNAPSHOT_ROOM, &size));
            play(world, &t, seed + 100, step, step + 20);
            assert_ok(scree_snapshot_restore(world, buffer, size));
            play(world, &t, seed, step, step + STRETCH);
            assert_true(hash_of(world) == hash_of(other));
        }
        scree_world_destroy(world);
        scree_world_destroy(other);
    }
    free(buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_free_bodies_keep_momentum_and_gain_no_energy),
        cmocka_unit_test(test_a_heap_stays_in_its_room_and_settles),
        cmocka_unit_test(test_a_meddled_heap_replays_from_any_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
