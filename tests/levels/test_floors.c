// Floors without bumps, meshes with faults, and levels that are edited in play.
#include "level.h"

enum { FLUSH_BOXES = SCREE_SHAPE_BOX, PATCHWORK = SCREE_SHAPE_PLANE, FLOOR_LENGTH = 24 };

static geometry ground;

static void add_placed(scree_world *w, scree_collider_def def, const pose *at) {
    def.position = pose_to_world(at, def.position);
    def.rotation = at->rotation;
    add_collider(w, def);
}

// A patchwork changes from one kind of collider to the next every two squares.
static void add_floor(scree_world *w, uint32_t kind, const pose *at) {
    if (kind >= SCREE_SHAPE_MESH) {
        geometry_floor(&ground, kind, FLOOR_LENGTH, 4);
        add_placed(w, ground.def, at);
        return;
    }
    for (uint32_t i = 0; i < FLOOR_LENGTH; i++) {
        if (kind == PATCHWORK && i % 8 >= 2) {
            geometry_floor(&ground, HEAVY_SHAPES[i % 8 / 2 - 1], 1, 4);
            ground.def.position.x = (float)i;
            add_placed(w, ground.def, at);
            continue;
        }
        for (uint32_t k = 0; k < 4; k++) {
            vec3 middle = v3((float)i + 0.5f, -0.25f, (float)k + 0.5f);
            add_placed(w, box_at(SCREE_ROLE_SOLID, middle, v3(0.5f, 0.25f, 0.5f)), at);
        }
    }
}

static void slide_over(uint32_t kind, const pose *at, float radius, float speed, bool rolls) {
    scree_world_def world_def = space_def();
    world_def.gravity = quat_rotate(at->rotation, v3(0, -9.81f, 0));
    scree_world *w = world_of(world_def);
    add_floor(w, kind, at);
    // A slider runs along a seam, and a roller slants across.
    vec3 velocity = quat_rotate(at->rotation, v3(speed, 0, rolls ? speed / 20 : 0));
    scree_sphere_def def = shot(pose_to_world(at, v3(0.6f, radius, 2)), velocity, radius);
    def.friction = rolls ? 0.5f : 0;
    if (rolls)
        def.spin = v3_scale(v3_cross(quat_rotate(at->rotation, v3(0, 1, 0)), velocity), 1 / radius);
    scree_id id = add_sphere(w, def);
    float lowest = radius;
    float highest = 0;
    uint32_t steps = (uint32_t)min_f(22 / (speed * STEP_SECONDS), 150);
    for (uint32_t step = 0; step < steps; step++) {
        run(w, 1);
        float height = pose_to_local(at, position_of(w, id)).y;
        assert_near(height, radius, 0.002);
        // It first settles into the slop.
        lowest = step < 5 ? height : min_f(lowest, height);
        highest = step < 5 ? height : max_f(highest, height);
    }
    assert_between(highest - lowest, 0, 0.001);
    assert_near_vec3(velocity_of(w, id), velocity, 0.01f * speed);
    close_world(w);
}

static void no_seam_bumps_a_sliding_or_rolling_sphere(void **state) {
    (void)state;
    const uint32_t kinds[] = {FLUSH_BOXES, PATCHWORK, SCREE_SHAPE_MESH, SCREE_SHAPE_HEIGHTFIELD,
                              SCREE_SHAPE_TILES};
    rng r = rng_seeded(1);
    for (uint32_t n = 0; n < 5 * 24; n++) {
        pose at = {v3_splat(0), QUAT_IDENTITY};
        if (n / 10 % 2) at.position = rng_vec3(&r, -100, 100);
        if (n / 20 % 2) at.rotation = rng_rotation(&r);
        float radius = n < 10 ? 0.5f : rng_log(&r, 0.03f, 1.5f);
        slide_over(kinds[n % 5], &at, radius, n < 10 ? 10 : rng_log(&r, 0.5f, 100), n / 5 % 2);
    }
}

// On a seam, a fast sphere meets two colliders at once.
static void a_fast_landing_on_a_seam_is_a_plain_bounce(void **state) {
    (void)state;
    rng r = rng_seeded(2);
    for (uint32_t n = 0; n < 60; n++) {
        scree_world *w = world_of(space_def());
        add_floor(w, n % 2 ? FLUSH_BOXES : PATCHWORK, &(pose){v3_splat(0), QUAT_IDENTITY});
        float radius = rng_log(&r, 0.05f, 0.5f);
        float speed = rng_log(&r, 2, 200);
        vec3 velocity = v3(speed * rng_float(&r, -1, 1), -speed, 0);
        vec3 landing = v3((float)(8 + n % 8) + rng_float(&r, -0.02f, 0.02f), radius, 2);
        scree_sphere_def def =
            shot(v3_add_scaled(landing, velocity, -STEP_SECONDS * rng_float(&r, 1, 2)), velocity,
                 radius);
        def.restitution = 1;
        def.friction = 0;
        scree_id id = add_sphere(w, def);
        run(w, 4);
        assert_near_vec3(velocity_of(w, id), v3(velocity.x, speed, 0), 1e-3f * speed);
        close_world(w);
    }
}

static void a_step_in_the_floor_is_felt(void **state) {
    (void)state;
    for (int fast = 0; fast < 2; fast++) {
        scree_world *w = world_of(earth_def());
        add_collider(w, box_at(SCREE_ROLE_SOLID, v3(-5, -1, 0), v3(5, 1, 1)));
        add_collider(w, box_at(SCREE_ROLE_SOLID, v3(50, -0.98f, 0), v3(50, 1, 1)));
        scree_id id = add_sphere(w, shot(v3(-1, 0.5f, 0), v3(fast ? 40 : 5, 0, 0), 0.5f));
        float fastest_rise = 0;
        for (int step = 0; step < 30; step++) {
            run(w, 1);
            fastest_rise = max_f(fastest_rise, velocity_of(w, id).y);
        }
        assert_true(fastest_rise > 0.2f);
        close_world(w);
    }
}

static void a_vertex_of_many_triangles_gives_one_straight_bounce(void **state) {
    (void)state;
    for (uint32_t n = 0; n < 24; n++) {
        scree_world *w = world_of(earth_def());
        journal j = {0};
        uint32_t sides = n % 3 == 0 ? 6 : n % 3 == 1 ? 3 : 200;
        float rim = n / 3 % 2 ? -1 : 0; // flat, or a peak
        geometry_init(&ground, SCREE_SHAPE_MESH, SCREE_ROLE_SOLID);
        for (uint32_t i = 0; i < sides; i++) {
            float from = 6.2831853f * (float)i / (float)sides;
            float to = 6.2831853f * (float)((i + 1) % sides) / (float)sides;
            geometry_add_triangle(&ground, v3_splat(0), v3(2 * cosf(from), rim, 2 * sinf(from)),
                                  v3(2 * cosf(to), rim, 2 * sinf(to)));
        }
        add_collider(w, ground.def);
        float speed = 5 * powf(3, (float)(n / 6 % 4));
        scree_sphere_def def = shot(v3(0, 0.6f, 0), v3(0, -speed, 0), 0.5f);
        def.restitution = 0.5f;
        def.events = 1;
        scree_id id = add_sphere(w, def);
        play(w, &j, 12);
        assert_int_equal(journal_count(&j, SCREE_EVENT_BEGIN), 1);
        vec3 velocity = velocity_of(w, id);
        float rise = position_of(w, id).y - 0.5f;
        float landing = sqrtf(speed * speed + 2 * 9.81f * 0.1f);
        assert_near(sqrtf(velocity.y * velocity.y + 2 * 9.81f * rise), 0.5f * landing, 0.3);
        assert_near_vec3(v3_with(velocity, 1, 0), v3_splat(0), 1e-4);
        finish(w, &j);
    }
}

static void a_mesh_holds_from_both_sides(void **state) {
    (void)state;
    scree_world *w = world_of(earth_def());
    geometry_floor(&ground, SCREE_SHAPE_MESH, 4, 4);
    add_collider(w, ground.def);
    scree_id above = add_sphere(w, ball_at(1, 2, 1));
    scree_sphere_def balloon = ball_at(3, -2, 3);
    balloon.gravity_scale = -1;
    scree_id below = add_sphere(w, balloon);
    run(w, 120);
    assert_near_vec3(position_of(w, above), v3(1, 0.5f, 1), 0.003);
    assert_near_vec3(position_of(w, below), v3(3, -0.5f, 3), 0.003);
    close_world(w);
}

static void useless_triangles_change_nothing(void **state) {
    (void)state;
    vec3 ends[2];
    for (int spoiled = 0; spoiled < 2; spoiled++) {
        scree_world *w = world_of(earth_def());
        geometry_floor(&ground, SCREE_SHAPE_MESH, 12, 2);
        for (uint32_t i = 0; spoiled && i < 48; i++) {
            const vec3 *t = &ground.vertices[3 * i];
            geometry_add_triangle(&ground, t[0], t[1], t[2]);
            geometry_add_triangle(&ground, t[2], t[1], t[0]);
            geometry_add_triangle(&ground, t[0], t[0], t[0]);
            geometry_add_triangle(&ground, t[0], t[2], v3_lerp(t[0], t[2], 0.5f));
        }
        add_collider(w, ground.def);
        scree_sphere_def def = shot(v3(1, 1.5f, 1), v3(4, 0, 0), 0.5f);
        def.restitution = 0.5f;
        scree_id id = add_sphere(w, def);
        run(w, 150);
        ends[spoiled] = position_of(w, id);
        close_world(w);
    }
    assert_near(ends[0].y, 0.5, 0.002);
    assert_near_vec3(ends[1], ends[0], 1e-3);
}

static void a_broken_mesh_is_refused_by_name(void **state) {
    (void)state;
    scree_world *w = world_of(earth_def());
    geometry_floor(&ground, SCREE_SHAPE_MESH, 2, 2);
    ground.indices[7] = ground.def.vertex_count;
    assert_fails(scree_collider_spawn(w, &ground.def, NULL), SCREE_ERROR_ARGUMENT, "indices[7]");
    ground.indices[7] = 7;
    ground.vertices[5].y = NAN;
    assert_fails(scree_collider_spawn(w, &ground.def, NULL), SCREE_ERROR_ARGUMENT, "vertices[5]");
    ground.def.triangle_count = 0;
    assert_fails(scree_collider_spawn(w, &ground.def, NULL), SCREE_ERROR_ARGUMENT,
                 "triangle_count");

    // One without any area is accepted, and holds nothing.
    geometry_init(&ground, SCREE_SHAPE_MESH, SCREE_ROLE_SOLID);
    geometry_add_triangle(&ground, v3(-1, 0, 0), v3(0, 0, 0), v3(1, 0, 0));
    add_collider(w, ground.def);
    scree_id id = add_sphere(w, ball_at(0, 1, 0));
    run(w, 60);
    assert_true(position_of(w, id).y < -3);
    scree_stats stats;
    assert_ok(scree_world_get_stats(w, &stats, sizeof stats));
    assert_int_equal(stats.colliders, 1);
    close_world(w);
}

static void digging_a_tile_drops_only_the_sleeper_on_it(void **state) {
    (void)state;
    scree_world *w = world_of(earth_def());
    geometry_floor(&ground, SCREE_SHAPE_TILES, 8, 1);
    scree_id tiles = add_collider(w, ground.def);
    scree_id falls = add_sphere(w, shot(v3(1.5f, 0.4f, 0.5f), v3_splat(0), 0.4f));
    scree_id stays = add_sphere(w, shot(v3(6.5f, 0.4f, 0.5f), v3_splat(0), 0.4f));
    run(w, 90);
    assert_true(get_u32(w, falls, SCREE_FIELD_ASLEEP));

    // The new floor lies outside the old bounds.
    assert_ok(scree_collider_set_tiles(w, tiles, &(scree_cell){1, -1, 0}, 1, 0));
    assert_ok(scree_collider_set_tiles(w, tiles, &(scree_cell){1, -9, 0}, 1, 1));
    run(w, 1);
    assert_true(velocity_of(w, falls).y < -0.1f);
    assert_true(get_u32(w, stays, SCREE_FIELD_ASLEEP));
    run(w, 120);
    assert_near_vec3(position_of(w, falls), v3(1.5f, -7.6f, 0.5f), 0.003);

    assert_ok(scree_collider_set_tiles(w, tiles, &(scree_cell){6, 0, 0}, 1, 1));
    run(w, 90);
    scree_hit hit;
    uint32_t count;
    scree_ball core = {position_of(w, stays), 0.39f};
    assert_ok(scree_query_overlap_ball(w, &core, NULL, &hit, sizeof hit, 1, &count));
    assert_int_equal(count, 1);
    assert_int_equal(hit.body, stays);
    close_world(w);
}

static void a_new_tile_stops_a_bullet_at_once(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    geometry_floor(&ground, SCREE_SHAPE_TILES, 1, 1);
    scree_id tiles = add_collider(w, ground.def);
    scree_id id = add_sphere(w, shot(v3(0, 30.5f, 0.5f), v3(300, 0, 0), 0.1f));
    run(w, 3);
    assert_ok(scree_collider_set_tiles(w, tiles, &(scree_cell){17, 30, 0}, 1, 1));
    run(w, 3);
    assert_near(position_of(w, id).x, 16.9, 0.002);
    close_world(w);
}

static void sleepers_follow_edited_heights(void **state) {
    (void)state;
    scree_world *w = world_of(earth_def());
    geometry_floor(&ground, SCREE_SHAPE_HEIGHTFIELD, 16, 16);
    scree_id field = add_collider(w, ground.def);
    scree_id id = add_sphere(w, ball_at(4, 0.5f, 4));
    scree_id far = add_sphere(w, ball_at(13, 0.5f, 13));
    const float levels[] = {-3, 2, 2.2f};
    for (uint32_t n = 0; n < COUNT_OF(levels); n++) {
        run(w, 60);
        assert_true(get_u32(w, id, SCREE_FIELD_ASLEEP));
        float patch[9 * 9];
        for (uint32_t i = 0; i < COUNT_OF(patch); i++) patch[i] = levels[n];
        assert_ok(scree_collider_set_heights(w, field, 0, 0, 9, 9, patch));
        // It would leave by the nearest side if it were buried deeper than that is far.
        if (n == 1) set_vec3(w, id, SCREE_FIELD_POSITION, v3(4, 0, 4));
        run(w, 120);
        assert_near_vec3(position_of(w, id), v3(4, levels[n] + 0.5f, 4), 0.003);
        assert_true(get_u32(w, far, SCREE_FIELD_ASLEEP));
    }
    close_world(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_seam_bumps_a_sliding_or_rolling_sphere),
        cmocka_unit_test(a_fast_landing_on_a_seam_is_a_plain_bounce),
        cmocka_unit_test(a_step_in_the_floor_is_felt),
        cmocka_unit_test(a_vertex_of_many_triangles_gives_one_straight_bounce),
        cmocka_unit_test(a_mesh_holds_from_both_sides),
        cmocka_unit_test(useless_triangles_change_nothing),
        cmocka_unit_test(a_broken_mesh_is_refused_by_name),
        cmocka_unit_test(digging_a_tile_drops_only_the_sleeper_on_it),
        cmocka_unit_test(a_new_tile_stops_a_bullet_at_once),
        cmocka_unit_test(sleepers_follow_edited_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
