// Thousands of spheres on a level at once, where they are tested in groups and on several threads.
#include "level.h"

enum { SPHERES = 4500, WALL_LAYER = 1, OTHER_LAYER = 2, SQUARES = 24 };

static geometry ground;
static scree_id ids[SPHERES];

// They pass through each other, and with `mixed` some through the level too.
static void scatter(scree_world *w, const pose *at, vec3 half, bool mixed, rng *r) {
    for (uint32_t i = 0; i < SPHERES; i++) {
        vec3 place = pose_to_world(at, v3_mul(rng_vec3(r, -1, 1), half));
        vec3 way = rng_direction(r);
        scree_sphere_def def = shot(place, v3_scale(way, rng_log(r, 0.1f, 50)), 0);
        def.radius = rng_log(r, 0.05f, 0.7f);
        def.layer = 4;
        def.mask = mixed && i % 5 == 0 ? OTHER_LAYER : WALL_LAYER;
        ids[i] = add_sphere(w, def);
    }
}

static bool meets_level(const scree_world *w, scree_id id) {
    return get_u32(w, id, SCREE_FIELD_MASK) == WALL_LAYER;
}

static void assert_contact(const scree_world *w, scree_id id, scree_id other, float depth,
                           vec3 normal) {
    scree_contact contacts[8];
    uint32_t count = contacts_of(w, id, contacts, COUNT_OF(contacts));
    const scree_contact *found = NULL;
    for (uint32_t i = 0; i < count; i++) found = contacts[i].other == other ? &contacts[i] : found;
    if (fabsf(depth) > 1e-4f) assert_int_equal(found != NULL, depth > 0 && meets_level(w, id));
    if (!found) return;
    assert_near(found->depth, depth, 1e-4);
    assert_near_vec3(found->normal, normal, 1e-3);
}

static void contacts_with_walls_follow_the_formula(void **state) {
    (void)state;
    rng r = rng_seeded(1);
    for (uint32_t n = 0; n < 4; n++) {
        scree_world *w = world_of(space_def());
        pose at = {.position = rng_vec3(&r, -30, 30)};
        at.rotation = rng_rotation(&r);
        scree_collider_def room = box_at(SCREE_ROLE_CONTAINER, at.position, v3(4, 3, 5));
        room.rotation = at.rotation;
        scree_collider_def slope = collider_at(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID, at.position);
        slope.normal = rng_direction(&r);
        slope.surface = n / 2;
        scree_id room_id = add_collider(w, room);
        scree_id slope_id = add_collider(w, slope);
        scatter(w, &at, room.half_extents, n % 2, &r);
        assert_ok(scree_world_detect(w));
        for (uint32_t i = 0; i < SPHERES; i++) {
            vec3 centre = position_of(w, ids[i]);
            float radius = get_float(w, ids[i], SCREE_FIELD_RADIUS);
            assert_contact(w, ids[i], slope_id,
                           radius - v3_dot(v3_sub(centre, at.position), slope.normal),
                           slope.normal);
            vec3 local = pose_to_local(&at, centre);
            vec3 gaps = v3_sub(room.half_extents, v3_abs(local));
            int axis = gaps.x < gaps.y ? 0 : 1;
            if (gaps.z < v3_at(gaps, axis)) axis = 2;
            assert_contact(w, ids[i], room_id, radius - v3_at(gaps, axis),
                           quat_rotate(at.rotation, along(axis, v3_at(local, axis) > 0 ? -1 : 1)));
        }
        close_world(w);
    }
}

// Two rough sheets, one over the other, hills that cut through them, and rocks.
static scree_world *rough_level(scree_world_def def) {
    rng r = rng_seeded(2);
    scree_world *w = world_of(def);
    geometry_floor(&ground, SCREE_SHAPE_MESH, SQUARES, SQUARES);
    for (vec3 *v = ground.vertices; v < ground.vertices + ground.def.vertex_count; v++)
        v->y = 0.3f * sinf(1.7f * v->x) * sinf(2.3f * v->z);
    for (int i = 0; i < 2; i++) {
        ground.def.position = v3(-SQUARES / 2.0f, (float)i - 0.5f, -SQUARES / 2.0f);
        add_collider(w, ground.def);
    }
    geometry_floor(&ground, SCREE_SHAPE_HEIGHTFIELD, 40, 40);
    for (int i = 0; i < 41 * 41; i++)
        ground.heights[i] = rng_float(&r, -1, 1) * (float)(i % 41) / 20;
    ground.def.position = v3(-14, -0.8f, -12);
    ground.def.cell_size = v3(0.7f, 0.5f, 0.6f);
    add_collider(w, ground.def);
    for (int i = 0; i < 60; i++) {
        vec3 place = v3_mul(rng_vec3(&r, -1, 1), v3(20, 3, 20));
        add_collider(w, collider_at((uint32_t)i % 4, SCREE_ROLE_SOLID, place));
    }
    scatter(w, &(pose){v3_splat(0), QUAT_IDENTITY}, v3(16, 2, 16), true, &r);
    return w;
}

// A query finds each collider in a way of its own: one ball at a time, and in doubles.
static void contacts_with_a_rough_level_agree_with_queries(void **state) {
    (void)state;
    scree_world *w = rough_level(space_def());
    assert_ok(scree_world_detect(w));
    scree_filter level;
    assert_ok(scree_filter_init(&level, sizeof level));
    level.mask = WALL_LAYER;
    for (uint32_t i = 0; i < SPHERES; i++) {
        scree_ball ball = {position_of(w, ids[i]), get_float(w, ids[i], SCREE_FIELD_RADIUS)};
        scree_hit hits[8];
        uint32_t count;
        assert_ok(scree_query_overlap_ball(w, &ball, &level, hits, sizeof *hits, 8, &count));
        scree_contact contacts[8];
        assert_int_equal(contacts_of(w, ids[i], contacts, 8), meets_level(w, ids[i]) ? count : 0);
        for (uint32_t k = 0; meets_level(w, ids[i]) && k < count * count; k++) {
            const scree_hit *hit = &hits[k / count];
            const scree_contact *contact = &contacts[k % count];
            if (contact->other != hit->body) continue;
            if (hit->distance == 0) assert_true(contact->depth >= ball.radius);
            if (hit->distance == 0) continue;
            assert_near(contact->depth, ball.radius - hit->distance, 2e-4);
            vec3 onto = v3_add_scaled(ball.position, contact->normal, -hit->distance - 1e-3f);
            scree_cast line = {ball.position, onto, 1e-3f};
            scree_hit first;
            assert_ok(scree_query_cast(w, &line, &level, &first, sizeof first));
            assert_true(first.body);
        }
    }
    close_world(w);
}

static void threads_and_instruction_sets_change_no_bit(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        scree_world_def def = earth_def();
        def.threads = 1 + 2 * i;
        def.simd = i ? SCREE_SIMD_SCALAR : SCREE_SIMD_BEST;
        scree_world *w = rough_level(def);
        run(w, 4);
        assert_ok(scree_world_hash(w, &hashes[i]));
        close_world(w);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_wall_holds_a_slow_sphere_past_the_cap_on_statics(void **state) {
    (void)state;
    for (int32_t cap = 0; cap < 3; cap++) {
        scree_world *w = world_of(space_def());
        scree_tier tier;
        assert_ok(scree_tier_init(&tier, sizeof tier, SCREE_PRESET_EXACT));
        tier.statics_in_cell[0] = cap;
        assert_ok(scree_world_set_tiers(w, &tier, sizeof tier, 1));
        for (int side = -1; side <= 1; side += 2)
            add_collider(w, box_at(SCREE_ROLE_SOLID, v3(0, (float)side, 0), v3(9, 0.5f, 9)));
        add_collider(w, box_at(SCREE_ROLE_SOLID, v3(2, 0, 0), v3(0.05f, 1, 9)));
        scree_id id = add_sphere(w, shot(v3_splat(0), v3(3, 0, 0), 0.5f));
        run(w, 60);
        // A cap of 0 turns the statics off.
        assert_near(position_of(w, id).x, cap ? 1.45 : 3, 0.05);
        close_world(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_with_walls_follow_the_formula),
        cmocka_unit_test(contacts_with_a_rough_level_agree_with_queries),
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(a_wall_holds_a_slow_sphere_past_the_cap_on_statics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
