// Long random sequences of calls, valid and not. Two worlds take the same calls and must agree,
// though the second has other threads and instructions, is read all the time, and is often replaced
// by a snapshot of the first.
#include <float.h>

#include "bodies/values.h"
#include "support/invariants.h"
#include "support/rng.h"
#include "support/snapshots.h"

enum { MOST = 400, CROWD = 150 };

static uint32_t list_bodies(const scree_world *world, uint32_t kinds, scree_id ids[MOST]) {
    uint32_t count;
    assert_ok(scree_group_get(world, kinds, UINT32_MAX, SCREE_FIELD_ID, ids, 8, MOST, &count));
    return min_u(count, MOST);
}

// Now and then a stale one.
static scree_id any_id(const scree_world *world, rng *r, uint32_t kinds) {
    scree_id ids[MOST];
    uint32_t count = list_bodies(world, kinds, ids);
    scree_id id = count ? ids[rng_below(r, count)] : 0;
    return rng_below(r, 15) ? id : id ^ 1ULL << 32;
}

static float any_float(rng *r, float low, float high) {
    static const float bad[] = {NAN, INFINITY, -FLT_MAX};
    return rng_below(r, 60) ? rng_float(r, low, high) : bad[rng_below(r, COUNT_OF(bad))];
}

static vec3 any_vec3(rng *r) { return v3_with(rng_vec3(r, -3, 3), 1, any_float(r, 0, 3)); }

static void any_value(const scree_world *world, rng *r, const scree_member *m, void *value) {
    if (m->type == SCREE_TYPE_FLOAT)
        memcpy(value, &(float){any_float(r, 0.05f, 1.05f)}, 4);
    else if (m->type == SCREE_TYPE_VEC3)
        memcpy(value, (vec3[]){any_vec3(r)}, 12);
    else if (m->type == SCREE_TYPE_QUAT)
        memcpy(value, (quat[]){rng_rotation(r)}, 16);
    else if (m->type == SCREE_TYPE_BOUNDS)
        memcpy(value, (aabb[]){aabb_around(v3_splat(0), any_float(r, 3, 9))}, 24);
    else if (m->type == SCREE_TYPE_ID)
        memcpy(value, &(scree_id){any_id(world, r, SCREE_KIND_ALL)}, 8);
    else if (m->type == SCREE_TYPE_UINT64)
        memcpy(value, &(uint64_t){rng_below(r, 50)}, 8);
    else
        memcpy(value, &(uint32_t){rng_below(r, m->type == SCREE_TYPE_FLAG ? 2 : 4)}, 4);
}

static scree_member any_member(rng *r, uint32_t which) {
    scree_member members[64];
    uint32_t count;
    assert_ok(scree_members_describe(which, members, sizeof *members, 64, &count));
    return members[rng_below(r, count)];
}

static void scramble(const scree_world *world, rng *r, uint32_t which, void *def,
                     uint32_t members) {
    while (members--) {
        scree_member m = any_member(r, which);
        if (!m.fixed) any_value(world, r, &m, (uint8_t *)def + m.offset);
    }
}

static scree_result spawn_spheres(scree_world *world, rng *r) {
    vec3 places[6];
    for (size_t i = 0; i < COUNT_OF(places); i++) places[i] = any_vec3(r);
    scree_sphere_def def = sphere_at(0, 0, 0);
    def.events = rng_below(r, 2);
    def.radius = rng_float(r, 0.1f, 0.6f);
    scramble(world, r, SCREE_STRUCT_SPHERE_DEF, &def, 4);
    uint32_t count = stats_of(world).spheres < CROWD ? rng_below(r, 7) : 0;
    return scree_spheres_spawn(world, &def, &(scree_field_values){SCREE_FIELD_POSITION, 12, places},
                               1, count, NULL);
}

static scree_result spawn_collider(scree_world *world, rng *r) {
    static const vec3 corners[] = {{-2, 0, -2}, {0, 0, 2}, {2, 1, -2}, {0, 0, 0}};
    static const uint32_t indices[] = {0, 1, 2};
    static const scree_cell cells[] = {{0, 0, 0}, {1, 0, 0}};
    static const uint32_t roles[] = {0, 0, 0, 2, 4, 4, 6, 8};
    uint32_t shape_type = rng_below(r, 8);
    scree_collider_def def = collider_of(shape_type, roles[rng_below(r, COUNT_OF(roles))]);
    def.position = any_vec3(r);
    if (shape_type == SCREE_SHAPE_PLANE) def.position.y = 0;
    def.vertices = corners;
    def.heights = (const float[]){0, 0.3f, 0.1f, 0};
    def.indices = indices;
    def.cells = cells;
    def.vertex_count = 3;
    def.triangle_count = 1;
    def.columns = def.rows = def.cell_count = 2;
    scramble(world, r, SCREE_STRUCT_COLLIDER_DEF, &def, 3);
    return scree_colliders_spawn(world, &def, NULL, 0, stats_of(world).colliders < 12, NULL);
}

static scree_result write_field(scree_world *world, rng *r) {
    bool of_colliders = !rng_below(r, 3);
    scree_member m =
        any_member(r, of_colliders ? SCREE_STRUCT_COLLIDER_DEF : SCREE_STRUCT_SPHERE_DEF);
    scree_id ids[3];
    uint8_t values[3][16];
    for (int i = 0; i < 3; i++) {
        ids[i] = any_id(world, r, of_colliders ? SCREE_KIND_COLLIDERS : SCREE_KIND_SPHERE);
        any_value(world, r, &m, values[i]);
    }
    return scree_bodies_set(world, ids, 8, 3, m.field, values, 16,
                            rng_below(r, 2) ? &(uint32_t){0} : NULL);
}

static scree_result change_settings(scree_world *world, rng *r) {
    scree_world_def def = one_thread_def();
    assert_ok(scree_world_get_def(world, &def));
    scree_world_def usual = one_thread_def();
    memcpy(&def, &usual, offsetof(scree_world_def, length_unit));
    def.map = def.kill_bounds = aabb_around(v3_splat(0), 30);
    def.has_kill_bounds = 1;
    scramble(world, r, SCREE_STRUCT_WORLD_DEF, &def, 3);
    def.timestep = min_f(0.05f, def.timestep);
    return scree_world_set_def(world, &def);
}

static scree_result change_tiers(scree_world *world, rng *r) {
    scree_tier tiers[3];
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(scree_tier_init(&tiers[i], sizeof *tiers, rng_below(r, 2)));
        tiers[i].range = any_float(r, 1, 3) + 2 * (float)i;
        tiers[i].step_every = (1U << rng_below(r, 5)) / 2;
    }
    return scree_world_set_tiers(world, tiers, sizeof *tiers, rng_below(r, 4));
}

static scree_result push_around(scree_world *world, rng *r) {
    scree_radial_push_def def;
    assert_ok(scree_radial_push_def_init(&def, sizeof def));
    def.position = any_vec3(r);
    def.strength = any_float(r, -2, 2);
    def.damage = any_float(r, 0, 1);
    def.as_force = rng_below(r, 2);
    return scree_world_apply_radial_push(world, &def, NULL);
}

static scree_result rare_call(scree_world *world, rng *r) {
    vec3 v = any_vec3(r);
    uint32_t bits = rng_below(r, 4);
    switch (rng_below(r, 12)) {
    case 0:
    case 1:
        return change_settings(world, r);
    case 2:
        return change_tiers(world, r);
    case 3:
        return scree_world_set_viewers(world, &(scree_viewer){v, v}, 0, bits % 2);
    case 4:
        return scree_world_set_gravity_sources(world, &(scree_gravity_source){v, 1, 3}, 0,
                                               bits == 0);
    case 5:
        return scree_world_set_layer_matrix(world, 2, 3, bits);
    case 6:
        return scree_world_shift_origin(world, &(vec3){v.x / 9, 0, v.z / 9});
    case 7:
        return scree_group_destroy(world, SCREE_KIND_ALL, 2);
    case 8:
        return bits ? SCREE_OK : scree_world_clear(world);
    case 9:
        return scree_world_finish_step(world);
    case 10:
        return scree_world_detect(world);
    default:
        for (int i = 0; i < 40; i++) assert_ok(scree_world_step(world));
        return SCREE_OK;
    }
}

static scree_result any_call(scree_world *world, rng *r) {
    scree_id sphere = any_id(world, r, SCREE_KIND_SPHERE);
    scree_id other = any_id(world, r, SCREE_KIND_COLLIDERS);
    vec3 v = any_vec3(r);
    switch (rng_below(r, 18)) {
    case 0:
    case 1:
        return spawn_spheres(world, r);
    case 2:
        return spawn_collider(world, r);
    case 3:
    case 4:
        return write_field(world, r);
    case 5:
        return scree_body_destroy(world, rng_below(r, 3) ? sphere : other);
    case 6:
        return scree_body_apply_force(world, sphere, &v, NULL);
    case 7:
        return scree_body_apply_impulse(world, rng_below(r, 3) ? sphere : other, &v, &v);
    case 8:
        return scree_colliders_move_to(world, &other, 0, 1, &v, 0, NULL, 0, any_float(r, 0, 1),
                                       NULL);
    case 9:
        return scree_collider_set_tiles(world, other, &(scree_cell){v.x > 0, 0, v.z > 0}, 1,
                                        rng_below(r, 2));
    case 10:
        return push_around(world, r);
    case 11:
    case 12:
        return rare_call(world, r);
    case 13:
        return scree_world_update(world, any_float(r, 0, 0.05f), NULL);
    default:
        return scree_world_step(world);
    }
}

typedef struct ball {
    scree_id id, ignore;
    vec3 position;
    float radius;
    uint32_t layer, mask;
} ball;

static bool may_meet(const scree_world *world, const ball *a, const ball *b) {
    uint32_t others;
    assert_ok(scree_world_get_layer_matrix(world, a->layer & b->mask, &others));
    return (others & b->layer & a->mask) && a->ignore != b->id && b->ignore != a->id;
}

static void compare_one(const scree_world *world, const ball *balls, uint32_t count,
                        const ball *a) {
    scree_contact contacts[MOST];
    uint32_t held;
    assert_ok(scree_body_get_contacts(world, a->id, contacts, sizeof *contacts, MOST, &held));
    for (const ball *b = balls; b < balls + count; b++) {
        float depth = a->radius + b->radius - v3_length(v3_sub(a->position, b->position));
        if (a == b || fabsf(depth) < 1e-4f) continue;
        bool found = false;
        for (uint32_t i = 0; i < held; i++) found |= contacts[i].other == b->id;
        if (found != (depth > 0 && may_meet(world, a, b)))
            fail_msg("depth %g, found %d", (double)depth, found);
    }
}

// Between spheres. Returns whether the settings allowed the comparison.
static bool compare_with_brute_force(scree_world *world) {
    scree_world_def def = one_thread_def();
    assert_ok(scree_world_get_def(world, &def));
    assert_ok(scree_world_detect(world));
    if (!def.keep_contacts || !def.check_dynamic_dynamic || def.has_map || def.lock_plane ||
        stats_of(world).dropped)
        return false;
    scree_id ids[MOST];
    ball balls[MOST];
    uint32_t count = list_bodies(world, SCREE_KIND_SPHERE, ids);
    for (uint32_t i = 0; i < count; i++) {
        balls[i] = (ball){ids[i],
                          get_u64(world, ids[i], SCREE_FIELD_IGNORE),
                          get_vec3(world, ids[i], SCREE_FIELD_POSITION),
                          get_float(world, ids[i], SCREE_FIELD_RADIUS),
                          get_u32(world, ids[i], SCREE_FIELD_LAYER),
                          get_u32(world, ids[i], SCREE_FIELD_MASK)};
    }
    for (uint32_t i = 0; i < count; i++) compare_one(world, balls, count, &balls[i]);
    return true;
}

static void disturb_twin(scree_world *world, scree_world *twin, rng *r) {
    scree_hit hit;
    scree_ball range = {rng_vec3(r, -3, 3), 2};
    assert_ok(scree_query_nearest(twin, &range, NULL, &hit, sizeof hit, 1, &(uint32_t){0}));
    uint32_t choice = rng_below(r, 40);
    if (choice > 1) return;
    saved copy = snapshot_of(choice ? world : twin, choice);
    for (int i = 0; i < 3; i++) (void)any_call(twin, r);
    assert_ok(restore_from(twin, copy));
    assert_ok(scree_snapshot_forget_before(twin, UINT64_MAX));
    free(copy.bytes);
}

static void run_sequence(uint64_t seed, uint32_t calls) {
    scree_world_def def = one_thread_def();
    def.threads = 2;
    def.simd = SCREE_SIMD_SCALAR;
    scree_world *world = plain_world();
    scree_world *twin = world_of(def, NULL);
    rng r = rng_seeded(seed);
    uint32_t refused = 0;
    uint32_t compared = 0;
    for (uint32_t call = 0; call < calls; call++) {
        uint64_t before = hash_of(world);
        rng same = r;
        scree_result result = any_call(world, &r);
        assert_int_equal(any_call(twin, &same), result);
        refused += result != SCREE_OK;
        if (result && hash_of(world) != before)
            fail_msg("seed %u, call %u changed the world: %s", (uint32_t)seed, call,
                     scree_error_message());
        if (hash_of(twin) != hash_of(world))
            fail_msg("seed %u: the twins part at call %u", (uint32_t)seed, call);
        if (call % 10 == 0) assert_world_is_sound(twin);
        if (call % 100 == 99) {
            compared += compare_with_brute_force(world);
            assert_ok(scree_world_detect(twin));
        }
        disturb_twin(world, twin, &r);
    }
    assert_in_range(refused, calls / 20, calls / 2);
    assert_true(compared > 0);
    scree_world_destroy(twin);
    scree_world_destroy(world);
}

static uint32_t first_seed = 1;
static uint32_t seed_count = 3;

static void random_calls_keep_the_world_sound(void **state) {
    (void)state;
    for (uint32_t i = 0; i < seed_count; i++) run_sequence(first_seed + i, 2500);
}

// For a longer search, give the first seed and how many to try.
int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = (uint32_t)strtoul(argv[1], NULL, 10);
        seed_count = (uint32_t)strtoul(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_keep_the_world_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
