// Nothing leaves a closed room. A number on the command line multiplies the random trials.
#include "rooms.h"

enum { MAX_SHOTS = 40, TRIAL_STEPS = 40 };

enum twist { PLAIN = 0, FLAT = 1, TIERED = 2, MOVING = 4 };

static uint32_t repeats = 1;
static room the_room;

typedef struct trial {
    uint64_t seed;
    scree_world *world;
    int flat_axis;
    float unit;
    scree_id shots[MAX_SHOTS];
} trial;

static vec3 direction_in(const trial *t, rng *r) {
    return v3_normalize_or(v3_with(rng_direction(r), t->flat_axis, 0), v3(1, 0, 0));
}

static void place_room(const trial *t, room_kind kind, uint32_t twists, rng *r) {
    room *m = &the_room;
    vec3 axis = t->flat_axis < 0 ? rng_direction(r) : along(t->flat_axis, 1);
    float size = t->unit * rng_log(r, 0.5f, 10);
    m->kind = kind;
    m->half = v3_scale(rng_vec3(r, 0.7f, 1.3f), size);
    m->thickness = t->unit * rng_log(r, 0.002f, 0.2f);
    m->at.position = direction_in(t, r);
    m->at.position = v3_scale(m->at.position, t->unit * rng_log(r, 0.1f, 500));
    m->at.rotation = rng_below(r, 3) ? turn_about(axis, rng_float(r, -3, 3)) : QUAT_IDENTITY;
    m->roles = twists & MOVING ? SCREE_ROLE_KINEMATIC : SCREE_ROLE_SOLID;
    m->velocity = m->spin = v3_splat(0);
    if (twists & MOVING) {
        m->velocity = direction_in(t, r);
        m->velocity = v3_scale(m->velocity, t->unit * rng_log(r, 0.1f, 60));
        if (room_can_spin(kind) && rng_below(r, 3)) m->spin = v3_scale(axis, rng_log(r, 0.2f, 20));
    }
    room_build(m, t->world, t->flat_axis, r);
}

static void fire(trial *t, rng *r) {
    const room *m = &the_room;
    float size = min_f(m->half.x, min_f(m->half.y, m->half.z));
    bool collide = rng_below(r, 2);
    bool has_bullets = rng_below(r, 2);
    for (uint32_t i = 0; i < MAX_SHOTS; i++) {
        vec3 local = v3_with(v3_mul(rng_vec3(r, -0.3f, 0.3f), m->half), t->flat_axis, 0);
        // Some aim straight at a corner or an edge.
        vec3 aim = v3_with(v3_with(m->half, (int)rng_below(r, 4) - 1, 0), t->flat_axis, 0);
        vec3 way = i % 4 ? direction_in(t, r)
                         : quat_rotate(m->at.rotation, v3_normalize_or(v3_sub(aim, local), aim));
        scree_sphere_def def =
            shot(pose_to_world(&m->at, local), v3_scale(way, t->unit * rng_log(r, 1, 1000)), 0);
        def.position = v3_with(def.position, t->flat_axis, 0);
        def.radius = i % 10 ? size * rng_log(r, 0.002f, 0.2f) : 0;
        def.mass = rng_log(r, 0.01f, 100);
        def.restitution = i % 3 ? 1 : rng_float(r, 0, 1);
        def.friction = i % 2 ? 0 : 0.5f;
        def.response = i % 7 ? SCREE_RESPONSE_SOLID : SCREE_RESPONSE_BOUNCE;
        def.bullet = has_bullets && rng_below(r, 2);
        def.layer = 2;
        def.mask = collide ? 3 : 1;
        def.lod = rng_below(r, SCREE_MAX_TIERS);
        t->shots[i] = add_sphere(t->world, def);
    }
}

static trial trial_begin(uint64_t seed, room_kind kind, uint32_t twists, scree_world_def def) {
    rng r = rng_seeded(seed);
    trial t = {.seed = seed, .flat_axis = twists & FLAT ? 1 + (int)rng_below(&r, 2) : -1};
    t.unit = def.length_unit = rng_below(&r, 3) ? 1 : 64;
    def.lock_plane = plane_across(t.flat_axis);
    def.substeps = rng_below(&r, 4) ? 1 : 3;
    def.gravity = v3_scale(direction_in(&t, &r), t.unit * 10);
    t.world = world_of(def);
    if (twists & TIERED) set_slow_tiers(t.world);
    place_room(&t, kind, twists, &r);
    fire(&t, &r);
    return t;
}

static void assert_all_inside(const trial *t, uint32_t step) {
    vec3 positions[MAX_SHOTS];
    assert_ok(scree_bodies_get(t->world, t->shots, sizeof *t->shots, MAX_SHOTS,
                               SCREE_FIELD_POSITION, positions, sizeof *positions, NULL));
    room_track(&the_room, t->world);
    for (uint32_t i = 0; i < MAX_SHOTS; i++) {
        if (room_holds(&the_room, positions[i]) &&
            (t->flat_axis < 0 || v3_at(positions[i], t->flat_axis) == 0))
            continue;
        fail_msg("seed %u, room %d: sphere %u of radius %g left in step %u", (unsigned)t->seed,
                 the_room.kind, i, (double)get_float(t->world, t->shots[i], SCREE_FIELD_RADIUS),
                 step);
    }
}

static void run_trials(uint32_t twists, uint32_t rounds) {
    for (uint32_t n = 0; n < rounds * repeats * ROOM_KINDS; n++) {
        room_kind kind = (room_kind)(n % ROOM_KINDS);
        if ((twists & MOVING) && !room_can_move(kind)) continue;
        trial t = trial_begin(n * 8 + twists, kind, twists, space_def());
        for (uint32_t step = 0; step < TRIAL_STEPS; step++) {
            run(t.world, 1);
            assert_all_inside(&t, step);
        }
        close_world(t.world);
    }
}

static void nothing_leaves_a_room(void **state) {
    (void)state;
    run_trials(PLAIN, 5);
}

static void nothing_leaves_a_flat_room(void **state) {
    (void)state;
    run_trials(FLAT, 5);
}

static void nothing_leaves_a_room_on_a_long_step(void **state) {
    (void)state;
    run_trials(TIERED, 3);
    run_trials(TIERED | FLAT, 2);
}

static void nothing_leaves_a_room_that_moves(void **state) {
    (void)state;
    run_trials(MOVING, 3);
    run_trials(MOVING | FLAT, 2);
}

static void nothing_leaves_a_room_that_moves_on_a_long_step(void **state) {
    (void)state;
    run_trials(MOVING | TIERED, 2);
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    for (uint32_t kind = 0; kind < ROOM_KINDS; kind++) {
        uint64_t hashes[2];
        for (int i = 0; i < 2; i++) {
            scree_world_def def = space_def();
            def.simd = i ? SCREE_SIMD_SCALAR : SCREE_SIMD_BEST;
            trial t = trial_begin(kind, (room_kind)kind, kind % 2 ? FLAT : PLAIN, def);
            run(t.world, TRIAL_STEPS);
            assert_ok(scree_world_hash(t.world, &hashes[i]));
            close_world(t.world);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

static void a_bullet_keeps_its_speed_in_a_room_for_10000_steps(void **state) {
    (void)state;
    const vec3 aims[] = {{1, 1, 1}, {1, 1, 0}, {1, 0, 0}, {0.3f, -0.71f, 0.53f}};
    scree_world *w = world_of(space_def());
    room *m = &the_room;
    *m = (room){ROOM_BOXES, {{0, 0, 0}, QUAT_IDENTITY}, {5, 5, 5}, .thickness = 0.1f};
    room_build(m, w, -1, NULL);
    scree_id shots[COUNT_OF(aims)];
    for (uint32_t i = 0; i < COUNT_OF(aims); i++) {
        scree_sphere_def def =
            shot(v3_splat(0), v3_scale(aims[i], 300 / v3_length(aims[i])), 0.05f);
        def.restitution = 1;
        def.friction = 0;
        def.layer = 2;
        def.mask = 1;
        shots[i] = add_sphere(w, def);
    }
    for (uint32_t step = 0; step < 10000; step++) {
        run(w, 1);
        for (uint32_t i = 0; i < COUNT_OF(aims); i++)
            assert_true(room_holds(m, position_of(w, shots[i])));
    }
    for (uint32_t i = 0; i < COUNT_OF(aims); i++)
        assert_near(v3_length(velocity_of(w, shots[i])), 300, 0.3);
    close_world(w);
}

// Between parallel walls, a path is a straight line that is folded back into the room.
static void many_bounces_in_a_step_lose_no_distance(void **state) {
    (void)state;
    const room_kind kinds[] = {ROOM_HOLLOW_BOX, ROOM_PLANES, ROOM_BOXES, ROOM_CYLINDERS};
    rng r = rng_seeded(1);
    for (uint32_t n = 0; n < 40; n++) {
        scree_world *w = world_of(space_def());
        room *m = &the_room;
        *m = (room){
            kinds[n % 4], {{0, 0, 0}, QUAT_IDENTITY}, {1.1f, 1.1f, 1.1f}, .thickness = 0.01f};
        room_build(m, w, -1, NULL);
        scree_sphere_def def = shot(v3_splat(0), rng_vec3(&r, -400, 400), 0.1f);
        def.response = SCREE_RESPONSE_BOUNCE;
        scree_id id = add_sphere(w, def);
        run(w, 1);
        for (int axis = 0; axis < 3; axis++) {
            float phase = fmodf(v3_at(def.velocity, axis) * STEP_SECONDS + 41, 4);
            assert_near(v3_at(position_of(w, id), axis), 1 - fabsf(phase - 2), 0.01);
        }
        close_world(w);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) repeats = (uint32_t)strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_leaves_a_room),
        cmocka_unit_test(nothing_leaves_a_flat_room),
        cmocka_unit_test(nothing_leaves_a_room_on_a_long_step),
        cmocka_unit_test(nothing_leaves_a_room_that_moves),
        cmocka_unit_test(nothing_leaves_a_room_that_moves_on_a_long_step),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_bullet_keeps_its_speed_in_a_room_for_10000_steps),
        cmocka_unit_test(many_bounces_in_a_step_lose_no_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
