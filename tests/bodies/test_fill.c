// Filling a box with spheres.
#include <stdlib.h>

#include "support/fields.h"
#include "support/rng.h"

enum { MOST = 3000 };
static vec3 places[MOST];

static void check_filling(scree_world *world, aabb box, float radius, uint32_t count,
                          uint64_t seed) {
    scree_sphere_def def = sphere_at(0, 0, 0);
    def.radius = radius;
    uint32_t spawned;
    assert_ok(scree_world_clear(world));
    assert_ok(scree_spheres_fill(world, &def, &box, seed, count, NULL));
    assert_ok(scree_group_get(world, SCREE_KIND_SPHERE, 1, SCREE_FIELD_POSITION, places, 12, MOST,
                              &spawned));
    assert_int_equal(spawned, count);
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float inset = radius - fabsf(v3_at(places[i], axis)) * 2e-7f;
            assert_between(v3_at(places[i], axis), v3_at(box.min, axis) + inset,
                           v3_at(box.max, axis) - inset);
        }
        for (uint32_t k = 0; k < i; k++) {
            if (v3_length_sq(v3_sub(places[i], places[k])) < 4 * radius * radius)
                fail_msg("%u overlaps %u", i, k);
        }
    }
}

static uint32_t most_that_fit(scree_world *world, aabb box, float radius) {
    scree_sphere_def def = sphere_at(0, 0, 0);
    def.radius = radius;
    assert_fails(scree_spheres_fill(world, &def, &box, 0, 1000000, NULL), SCREE_ERROR_CAPACITY,
                 "count: only ");
    return (uint32_t)strtoul(scree_error_message() + strlen("count: only "), NULL, 10);
}

static void the_number_said_to_fit_does_in_any_box(void **state) {
    (void)state;
    scree_world *world = plain_world();
    rng r = rng_seeded(1);
    for (uint32_t round = 0; round < 60; round++) {
        vec3 corner = v3_scale(rng_vec3(&r, -1, 1), round % 2 ? 5000 : 5);
        aabb box = {corner, v3_add(corner, rng_vec3(&r, 1, 7))};
        float radius = rng_float(&r, 0.3f, 0.49f);
        uint32_t most = most_that_fit(world, box, radius);
        check_filling(world, box, radius, most, round);
        check_filling(world, box, radius, 1 + rng_below(&r, most), round);
    }
    scree_world_destroy(world);
}

static void packings_come_near_the_densest(void **state) {
    (void)state;
    scree_world *world = plain_world();
    assert_between(most_that_fit(world, aabb_around(v3_splat(0), 30), 0.5f) * 0.5236 / 216000, 0.70,
                   0.7405);
    aabb layer = {{0, 0, 0}, {40, 1, 40}};
    uint32_t in_layer = most_that_fit(world, layer, 0.5f);
    assert_between(in_layer * 0.7854 / 1600, 0.87, 0.9069);
    check_filling(world, layer, 0.5f, in_layer, 1);
    check_filling(world, (aabb){{0.1f, 0.1f, 0.1f}, {0.3f, 0.3f, 0.3f}}, 0.1f, 1, 1);
    check_filling(world, aabb_around(v3_splat(0), 1), 0, 500, 1);
    assert_int_equal(most_that_fit(world, (aabb){{0, 0, 0}, {9, 0.9f, 9}}, 0.5f), 0);
    scree_world_destroy(world);
}

static void a_box_of_whole_diameters_holds_a_plain_stack(void **state) {
    (void)state;
    static const float radii[] = {0.5f, 0.1f, 0.35f};
    scree_world *world = plain_world();
    for (uint32_t i = 0; i < 4 * COUNT_OF(radii); i++) {
        uint32_t side = 1 + i % 4;
        scree_sphere_def def = sphere_at(0, 0, 0);
        def.radius = radii[i / 4];
        aabb box = {v3_splat(0.7f), v3_splat(0.7f + 2 * def.radius * (float)side)};
        assert_ok(scree_world_clear(world));
        assert_ok(scree_spheres_fill(world, &def, &box, i, side * side * side, NULL));
        assert_ok(scree_world_detect(world));
        scree_contact contacts[200];
        uint32_t count;
        assert_ok(scree_world_get_contacts(world, contacts, sizeof *contacts, 200, &count));
        while (count--) assert_between(contacts[count].depth, 0, 1e-4f * def.radius);
    }
    scree_world_destroy(world);
}

static void a_sparse_filling_is_even_and_follows_its_seed(void **state) {
    (void)state;
    scree_world *world = plain_world();
    aabb box = aabb_around(v3_splat(0), 50);
    check_filling(world, box, 0.5f, 2000, 1);
    uint64_t first = hash_of(world);
    uint32_t in_octant[8] = {0};
    for (uint32_t i = 0; i < 2000; i++)
        in_octant[(places[i].x > 0) + 2 * (places[i].y > 0) + 4 * (places[i].z > 0)]++;
    for (int i = 0; i < 8; i++) assert_between(in_octant[i], 220, 280);
    check_filling(world, box, 0.5f, 2000, 2);
    assert_int_not_equal(hash_of(world), first);
    check_filling(world, box, 0.5f, 2000, 1);
    assert_int_equal(hash_of(world), first);
    scree_world_destroy(world);
}

static void a_flat_world_is_filled_in_its_plane(void **state) {
    (void)state;
    scree_world_def def = one_thread_def();
    def.lock_plane = SCREE_LOCK_PLANE_XY;
    scree_world *world = world_of(def, NULL);
    check_filling(world, (aabb){{0, 0, -2}, {20, 20, 8}}, 0.5f, 400, 1);
    for (uint32_t i = 0; i < 400; i++) assert_near(places[i].z, 3, 0);
    assert_true(most_that_fit(world, (aabb){{0, 0, 0}, {20, 20, 0}}, 0.5f) > 400);
    scree_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_said_to_fit_does_in_any_box),
        cmocka_unit_test(packings_come_near_the_densest),
        cmocka_unit_test(a_box_of_whole_diameters_holds_a_plain_stack),
        cmocka_unit_test(a_sparse_filling_is_even_and_follows_its_seed),
        cmocka_unit_test(a_flat_world_is_filled_in_its_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
