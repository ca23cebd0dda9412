// Platforms, paddles, and the pressure of crowds and crushers.
#include "level.h"

static geometry board;

// A square board with its top at height 0: a thin box, or a mesh without thickness.
static scree_collider_def board_of(bool is_mesh, float half) {
    if (!is_mesh) return box_at(SCREE_ROLE_KINEMATIC, v3(0, -0.01f, 0), v3(half, 0.01f, half));
    geometry_init(&board, SCREE_SHAPE_MESH, SCREE_ROLE_KINEMATIC);
    geometry_add_quad(&board, v3(-half, 0, -half), v3(-half, 0, half), v3(half, 0, half),
                      v3(half, 0, -half));
    return board.def;
}

static scree_id add_rider(scree_world *w, vec3 position) {
    scree_sphere_def def = shot(position, v3_splat(0), 0.5f);
    def.friction = 1;
    def.rotates = 0;
    return add_sphere(w, def);
}

static void move_to(scree_world *w, scree_id id, const vec3 *position, const quat *rotation,
                    float seconds) {
    assert_ok(scree_colliders_move_to(w, &id, sizeof id, 1, position, sizeof *position, rotation,
                                      sizeof *rotation, seconds, NULL));
}

static void a_platform_carries_its_rider(void **state) {
    (void)state;
    enum { BY_VELOCITY, BY_FAR_TARGET, BY_EACH_STEP };
    for (uint32_t n = 0; n < 2 * 2 * 3 * 2; n++) {
        scree_world_def world_def = earth_def();
        world_def.substeps = n % 2 ? 4 : 1;
        scree_world *w = world_of(world_def);
        scree_collider_def def = board_of(n / 2 % 2, 3);
        def.friction = 1;
        scree_id platform = add_collider(w, def);
        scree_id rider = add_rider(w, v3(0, 0.5f, 0));
        run(w, n / 12 ? 60 : 0); // asleep
        uint32_t way = n / 4 % 3;
        vec3 velocity = v3(2, 0, 0);
        vec3 target = v3_add_scaled(def.position, velocity, 2);
        if (way == BY_VELOCITY) set_vec3(w, platform, SCREE_FIELD_VELOCITY, velocity);
        if (way == BY_FAR_TARGET) move_to(w, platform, &target, NULL, 2);
        for (uint32_t step = 1; step <= 60; step++) {
            vec3 next = v3_add_scaled(def.position, velocity, (float)step * STEP_SECONDS);
            if (way == BY_EACH_STEP) move_to(w, platform, &next, NULL, 0);
            run(w, 1);
        }
        assert_near_vec3(velocity_of(w, rider), velocity, 0.01);
        assert_near(position_of(w, platform).x, 2, 1e-4);
        // It slips for v² / 2 μ g.
        assert_near_vec3(position_of(w, rider), v3(2 - 0.204f, 0.5f, 0), 0.04);
        if (way == BY_FAR_TARGET) {
            run(w, 90);
            assert_near_vec3(position_of(w, platform), target, 0);
            assert_near_vec3(velocity_of(w, rider), v3_splat(0), 0.01);
        }
        close_world(w);
    }
}

static void a_lift_raises_its_rider_at_any_speed(void **state) {
    (void)state;
    for (uint32_t n = 0; n < 16; n++) {
        scree_world *w = world_of(earth_def());
        scree_collider_def def = board_of(n % 2, 3);
        def.velocity.y = 0.2f * powf(2.5f, (float)(n / 2 % 8));
        scree_id lift = add_collider(w, def);
        scree_id rider = add_rider(w, v3(0, 0.5f, 0));
        run(w, 60);
        assert_near(position_of(w, rider).y - position_of(w, lift).y, 0.5f - def.position.y, 0.003);
        assert_near_vec3(velocity_of(w, rider), def.velocity, 0.01);
        close_world(w);
    }
}

static void a_turntable_takes_its_rider_round(void **state) {
    (void)state;
    for (uint32_t n = 0; n < 4; n++) {
        scree_world *w = world_of(earth_def());
        scree_collider_def def = board_of(n % 2, 3);
        def.spin.y = n / 2 ? 0 : 0.5f;
        scree_id table = add_collider(w, def);
        quat turned = turn_about(v3(0, 1, 0), 1.5f);
        if (n / 2) move_to(w, table, NULL, &turned, 3);
        scree_id rider = add_rider(w, v3(2, 0.5f, 0));
        run(w, 170);
        vec3 at = position_of(w, rider);
        assert_near(atan2f(-at.z, at.x), 0.5f * 170 * STEP_SECONDS, 0.06);
        assert_near(hypotf(at.x, at.z), 2, 0.05);
        close_world(w);
    }
}

static void a_teleport_gives_no_speed(void **state) {
    (void)state;
    scree_world *w = world_of(earth_def());
    scree_id platform = add_collider(w, board_of(false, 3));
    scree_id rider = add_rider(w, v3(0, 0.5f, 0));
    run(w, 10);
    set_vec3(w, platform, SCREE_FIELD_POSITION, v3(1, 0.1f, 0));
    run(w, 30);
    assert_near_vec3(position_of(w, rider), v3(0, 0.61f, 0), 0.003);
    assert_near_vec3(velocity_of(w, rider), v3_splat(0), 0.01);
    close_world(w);
}

static void a_bat_strikes_a_still_ball_by_the_textbook(void **state) {
    (void)state;
    rng r = rng_seeded(1);
    for (uint32_t n = 0; n < 60; n++) {
        scree_world *w = world_of(space_def());
        if (n % 5 == 4) set_slow_tiers(w);
        float speed = rng_log(&r, 3, 300);
        scree_sphere_def ball = shot(v3(0.3f, 1, 0), v3_splat(0), rng_log(&r, 0.01f, 0.5f));
        ball.restitution = (float)(n % 3) / 2;
        ball.lod = 3;
        scree_id id = add_sphere(w, ball);
        scree_id bat = add_collider(w, board_of(n % 2, 1));
        run(w, n % 4 < 2 ? 60 : 3);
        vec3 target = v3(0, speed, 0);
        move_to(w, bat, &target, NULL, 1);
        run(w, 30);
        assert_near_vec3(velocity_of(w, id), v3(0, (1 + ball.restitution) * speed, 0),
                         0.02f * speed);
        assert_true(position_of(w, id).y > position_of(w, bat).y + 0.9f * ball.radius);
        close_world(w);
    }
}

// The paddle is so wide, and the marbles so near its axle, that none can go round its rim.
static void no_marble_passes_through_a_spinning_paddle(void **state) {
    (void)state;
    enum { MARBLES = 60 };
    rng r = rng_seeded(2);
    for (uint32_t n = 0; n < 16; n++) {
        scree_world_def world_def = earth_def();
        world_def.substeps = n / 8 ? 2 : 1;
        scree_world *w = world_of(world_def);
        scree_collider_def def = board_of(n % 2, 3);
        def.spin.z = n / 2 % 2 ? -60 : 20;
        scree_id paddle = add_collider(w, def);
        scree_id ids[MARBLES];
        vec3 last[MARBLES];
        for (uint32_t i = 0; i < MARBLES; i++) {
            vec3 place = v3_add(v3_mul(rng_vec3(&r, -1, 1), v3(1.5f, 1, 2)), v3(0, 1.2f, 0));
            scree_sphere_def marble = shot(place, v3(0, -rng_log(&r, 1, 100), 0), 0);
            marble.radius = i % 10 ? rng_log(&r, 0.005f, 0.1f) : 0;
            marble.restitution = (float)(i % 3) / 2;
            marble.bullet = n / 4 % 2;
            ids[i] = add_sphere(w, marble);
            last[i] = place;
        }
        for (uint32_t step = 0; step < 20; step++) {
            run(w, 1);
            pose at = pose_of(w, paddle);
            for (uint32_t i = 0; i < MARBLES; i++) {
                vec3 now = pose_to_local(&at, position_of(w, ids[i]));
                bool is_over = max_f(hypotf(now.x, now.y), hypotf(last[i].x, last[i].y)) < 2.9f &&
                               max_f(fabsf(now.z), fabsf(last[i].z)) < 2.9f;
                if (is_over && (now.y > 0) != (last[i].y > 0))
                    fail_msg("paddle %u: marble %u passed in step %u", n, i, step);
                last[i] = now;
            }
        }
        close_world(w);
    }
}

static void a_paddle_carries_on_through_a_strike(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    scree_collider_def def = board_of(true, 3);
    def.velocity.y = 120;
    scree_id paddle = add_collider(w, def);
    scree_sphere_def ball = shot(v3(0, 1, 0), v3(60, 0, 0), 0.1f);
    ball.bullet = 1;
    scree_id ids[2] = {add_sphere(w, ball)};
    ball.position.x = 0.4f;
    ball.velocity.x = -60;
    ids[1] = add_sphere(w, ball);
    run(w, 1);
    for (int i = 0; i < 2; i++) assert_true(position_of(w, ids[i]).y > position_of(w, paddle).y);
    close_world(w);
}

typedef struct crush {
    bool is_mesh;
    float speed, radius, restitution, tilt;
    uint32_t stacked;
} crush;

// Returns the highest speed of a ball.
static float crush_against_wall(crush c) {
    scree_world *w = world_of(space_def());
    scree_collider_def wall = board_of(c.is_mesh, 50);
    wall.motion = SCREE_MOTION_STATIC;
    add_collider(w, wall);
    scree_collider_def crusher = box_at(SCREE_ROLE_KINEMATIC, v3(0, 4.1f, 0), v3(5, 2, 5));
    crusher.velocity.y = -c.speed;
    crusher.rotation = turn_about(v3(0, 0, 1), c.tilt);
    add_collider(w, crusher);
    scree_id ids[2];
    for (uint32_t i = 0; i < c.stacked; i++) {
        scree_sphere_def ball =
            shot(v3(0, c.radius * (float)(1 + 2 * i), 0), v3_splat(0), c.radius);
        ball.restitution = c.restitution;
        ids[i] = add_sphere(w, ball);
    }
    float fastest = 0;
    for (uint32_t step = 0; step < (uint32_t)(7 / (c.speed * STEP_SECONDS)); step++) {
        run(w, 1);
        for (uint32_t i = 0; i < c.stacked; i++) {
            vec3 at = position_of(w, ids[i]);
            if (max_f(fabsf(at.x), fabsf(at.z)) < 49) assert_true(at.y > 0);
            fastest = max_f(fastest, v3_length(velocity_of(w, ids[i])));
        }
    }
    close_world(w);
    return fastest;
}

static void the_wall_wins_against_a_crusher(void **state) {
    (void)state;
    rng r = rng_seeded(3);
    for (uint32_t n = 0; n < 64; n++) {
        crush c = {n % 2, 1, 0.5f, (float)(n / 2 % 2), n / 4 % 2 ? 0.02f : 0, 1 + n / 8 % 2};
        if (n >= 16) c.speed = rng_log(&r, 1, 100);
        if (n >= 16) c.radius = rng_log(&r, 0.02f, 0.5f);
        // Elastic balls rightly gain speed between closing walls, and a stack squirts sideways.
        float limit = c.restitution > 0 ? 4 * c.speed + 5 : 1.1f * c.speed;
        assert_between(crush_against_wall(c), 0, c.stacked > 1 ? limit + 100 : limit);
    }
}

enum { CROWD = 1000, PEN_SIDES = 4 };

static const vec3 PEN[PEN_SIDES] = {{-22, 0, -14}, {13, 0, -18}, {31, 0, 19}, {-12, 0, 13}};

static void add_pen(scree_world *w, bool is_mesh) {
    geometry_init(&board, SCREE_SHAPE_MESH, SCREE_ROLE_SOLID);
    for (int i = 0; i < PEN_SIDES; i++) {
        vec3 from = PEN[i];
        vec3 to = PEN[(i + 1) % PEN_SIDES];
        vec3 side = v3_sub(to, from);
        geometry_add_quad(&board, v3_with(from, 1, -1), v3_with(to, 1, -1), v3_with(to, 1, 40),
                          v3_with(from, 1, 40));
        scree_collider_def wall = box_at(SCREE_ROLE_SOLID, v3_lerp(from, to, 0.5f),
                                         v3(v3_length(side) / 2 + 0.1f, 40, 0.1f));
        wall.rotation = turn_about(v3(0, 1, 0), atan2f(-side.z, side.x));
        if (!is_mesh) add_collider(w, wall);
    }
    if (is_mesh) add_collider(w, board.def);
}

// Each sphere is given its whole speed again in every step, whatever is in its way.
static void press_crowd(bool is_mesh, uint32_t lock_plane, uint32_t steps) {
    static scree_id ids[CROWD];
    static vec3 positions[CROWD];
    static vec3 velocities[CROWD];
    scree_world_def def = earth_def();
    def.lock_plane = lock_plane;
    scree_world *w = world_of(def);
    add_pen(w, is_mesh);
    add_collider(w, collider_at(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID, v3_splat(0)));
    for (uint32_t i = 0; i < CROWD; i++) {
        uint32_t row = i / 40;
        positions[i] = v3((float)(i % 40) * 0.6f - 11, 0.3f, (float)row * 0.6f - 8);
        ids[i] = add_sphere(w, shot(positions[i], v3_splat(0), 0.3f));
    }
    for (uint32_t step = 0; step < steps; step++) {
        vec3 goal = v3_scale(PEN[(2 + step / 600) % PEN_SIDES], 1.5f);
        for (uint32_t i = 0; i < CROWD; i++) {
            vec3 way = v3_normalize_or(v3_sub(goal, positions[i]), v3_splat(0));
            velocities[i] = v3_scale(way, 5);
        }
        assert_ok(scree_bodies_set(w, ids, sizeof *ids, CROWD, SCREE_FIELD_VELOCITY, velocities,
                                   sizeof *velocities, NULL));
        run(w, 1);
        assert_ok(scree_bodies_get(w, ids, sizeof *ids, CROWD, SCREE_FIELD_POSITION, positions,
                                   sizeof *positions, NULL));
        for (uint32_t i = 0; i < CROWD * PEN_SIDES; i++) {
            vec3 from = PEN[i % PEN_SIDES];
            vec3 side = v3_sub(PEN[(i + 1) % PEN_SIDES], from);
            vec3 at = positions[i / PEN_SIDES];
            if (!(v3_cross(v3_sub(at, from), side).y > 0 && at.y > 0))
                fail_msg("sphere %u left the pen in step %u", i / PEN_SIDES, step);
        }
    }
    close_world(w);
}

static void a_crowd_stays_in_its_pen(void **state) {
    (void)state;
    press_crowd(false, SCREE_LOCK_PLANE_NONE, 1800);
    press_crowd(true, SCREE_LOCK_PLANE_XZ, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_carries_its_rider),
        cmocka_unit_test(a_lift_raises_its_rider_at_any_speed),
        cmocka_unit_test(a_turntable_takes_its_rider_round),
        cmocka_unit_test(a_teleport_gives_no_speed),
        cmocka_unit_test(a_bat_strikes_a_still_ball_by_the_textbook),
        cmocka_unit_test(no_marble_passes_through_a_spinning_paddle),
        cmocka_unit_test(a_paddle_carries_on_through_a_strike),
        cmocka_unit_test(the_wall_wins_against_a_crusher),
        cmocka_unit_test(a_crowd_stays_in_its_pen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
