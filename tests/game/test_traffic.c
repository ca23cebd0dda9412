// 10,000 kinematic capsules and triggers move through 100,000 spheres. The expected contacts come
// from the distance between upright segments, over all pairs that overlap along x.
#include "playing.h"

enum { SPHERES = 100000, MOVERS = 10000, BODIES = SPHERES + MOVERS };
static const float HALF_SIDE = 60;

typedef struct rod {
    scree_id id;
    vec3 centre;
    float half_length, radius;
    bool is_trigger, is_sphere;
} rod;

static float overlap(const rod *a, const rod *b) {
    vec3 apart = v3_sub(a->centre, b->centre);
    apart.y = max_f(fabsf(apart.y) - a->half_length - b->half_length, 0);
    return a->radius + b->radius - v3_length(apart);
}

static int by_x(const void *a, const void *b) {
    float first = ((const rod *)a)->centre.x;
    float second = ((const rod *)b)->centre.x;
    return (first > second) - (first < second);
}

static void populate(scree_world *w, rod *rods) {
    rng r = rng_seeded(9);
    for (uint32_t i = 0; i < SPHERES; i++) {
        scree_sphere_def def = ghost_at(0, 0, 0);
        def.position = rng_vec3(&r, -HALF_SIDE, HALF_SIDE);
        def.mask = 2;
        rods[i] = (rod){.id = add_sphere(w, def), .radius = def.radius, .is_sphere = true};
    }
    for (uint32_t i = SPHERES; i < BODIES; i++) {
        scree_collider_def def = collider_at(
            SCREE_SHAPE_CAPSULE, SCREE_ROLE_KINEMATIC | (i % 2 ? SCREE_ROLE_TRIGGER : 0U),
            rng_vec3(&r, -HALF_SIDE, HALF_SIDE));
        def.velocity = rng_vec3(&r, -5, 5);
        def.radius = rng_float(&r, 0.3f, 0.9f);
        def.layer = 2;
        rods[i] = (rod){.id = add_collider(w, def),
                        .half_length = def.height / 2 - def.radius,
                        .radius = def.radius,
                        .is_trigger = i % 2};
    }
}

// Returns the mover's overlaps. A sweep may add contacts that were apart when the step began.
static uint32_t check_mover(const scree_world *w, const rod *rods, uint32_t mover) {
    const rod *m = &rods[mover];
    scree_contact contacts[64];
    uint32_t count = contacts_of(w, m->id, contacts, COUNT_OF(contacts));
    assert_in_range(count, 0, COUNT_OF(contacts));
    uint32_t unexplained = 0;
    for (uint32_t c = 0; c < count; c++) unexplained += !(contacts[c].flags & SCREE_CONTACT_SWEPT);

    uint32_t overlaps = 0;
    uint32_t i = mover;
    while (i > 0 && rods[i].centre.x > m->centre.x - 2) i--;
    for (; i < BODIES && rods[i].centre.x < m->centre.x + 2; i++) {
        const rod *other = &rods[i];
        if (fabsf(other->centre.z - m->centre.z) > 2 || i == mover) continue;
        float depth = overlap(m, other);
        if (depth < -1e-4f || !(other->is_sphere || other->is_trigger || m->is_trigger)) continue;
        uint32_t c = 0;
        while (c < count && contacts[c].other != other->id) c++;
        if (c == count && depth < 1e-4f) continue;
        assert_true(c < count);
        assert_near(contacts[c].depth, depth, 2e-3);
        assert_int_equal((contacts[c].flags & SCREE_CONTACT_TRIGGER) != 0,
                         m->is_trigger || other->is_trigger);
        unexplained -= !(contacts[c].flags & SCREE_CONTACT_SWEPT);
        overlaps++;
    }
    assert_int_equal(unexplained, 0);
    return overlaps;
}

static void moving_capsules_and_triggers_equal_brute_force(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.threads = 2;
    scree_world *w = world_of(def);
    static rod rods[BODIES];
    populate(w, rods);
    for (int step = 0; step < 3; step++) assert_ok(scree_world_step(w));
    for (uint32_t i = 0; i < BODIES; i++)
        rods[i].centre = get_vec3(w, rods[i].id, SCREE_FIELD_POSITION);
    qsort(rods, BODIES, sizeof *rods, by_x);
    assert_ok(scree_world_step(w));

    uint32_t overlaps = 0;
    for (uint32_t i = 0; i < BODIES; i++)
        overlaps += rods[i].is_sphere ? 0 : check_mover(w, rods, i);
    assert_true(overlaps > MOVERS / 2);
    assert_ok(scree_world_destroy(w));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_capsules_and_triggers_equal_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
