// 2D games, in both planes, in metres and in pixels.
#include "level.h"

static geometry map;

// A game's own x and y, in metres, and how they lie in the world.
typedef struct view {
    int flat_axis;
    float unit;
} view;

static const view VIEWS[] = {{2, 1}, {1, 1}, {2, 64}, {1, 100}};

static vec3 place(view v, float x, float y) {
    return v3_scale(v.flat_axis == 2 ? v3(x, y, 0) : v3(x, 0, y), v.unit);
}

static float height_of(view v, vec3 p) { return v3_at(p, 3 - v.flat_axis) / v.unit; }

static scree_world *flat_world(view v, float gravity) {
    scree_world_def def = space_def();
    def.lock_plane = plane_across(v.flat_axis);
    def.length_unit = v.unit;
    def.gravity = place(v, 0, gravity);
    return world_of(def);
}

// Metre tiles from (0, 0) on. The first row is the top one.
static scree_id add_map(scree_world *w, view v, const char *const *rows, int32_t count) {
    geometry_init(&map, SCREE_SHAPE_TILES, SCREE_ROLE_SOLID);
    map.def.cell_size = v3_splat(v.unit);
    for (int32_t y = 0; y < count; y++) {
        for (int32_t x = 0; rows[count - 1 - y][x]; x++) {
            if (rows[count - 1 - y][x] == '#')
                geometry_add_cell(&map, x, v.flat_axis == 2 ? y : 0, v.flat_axis == 2 ? 0 : y);
        }
    }
    return add_collider(w, map.def);
}

static void a_sphere_spawned_in_a_wall_leaves_within_the_plane(void **state) {
    (void)state;
    const char *const rows[] = {"#####", "#####", "#####", "#####", "#####"};
    rng r = rng_seeded(1);
    for (uint32_t n = 0; n < 48; n++) {
        view v = VIEWS[n % 4];
        scree_world *w = flat_world(v, 0);
        if (n / 4 % 2) {
            add_map(w, v, rows, 5);
        } else {
            vec3 middle = place(v, 2.5f, 2.5f);
            add_collider(w, box_at(SCREE_ROLE_SOLID, middle, v3_with(middle, v.flat_axis, 0.1f)));
        }
        vec3 start = n < 8 ? v3_splat(2.5f) : rng_vec3(&r, 0, 5);
        float depth = n < 16 ? 0 : rng_float(&r, -3, 3);
        scree_id id = add_sphere(w, shot(v3_with(place(v, start.x, start.y), v.flat_axis, depth),
                                         v3_splat(0), 0.3f * v.unit));
        run(w, 120);
        vec3 end = position_of(w, id);
        assert_near(v3_at(end, v.flat_axis), depth, 0);
        float out = max_f(fabsf(end.x / v.unit - 2.5f), fabsf(height_of(v, end) - 2.5f));
        assert_near(out, 2.8, 0.003);
        close_world(w);
    }
}

static void a_ball_rolls_along_tiles_and_up_no_wall(void **state) {
    (void)state;
    const char *const rows[] = {"                   #", "                   #",
                                "####################"};
    for (uint32_t n = 0; n < 8; n++) {
        view v = VIEWS[n % 4];
        scree_world *w = flat_world(v, -9.81f);
        add_map(w, v, rows, 3);
        scree_sphere_def def = shot(place(v, 0.5f, 1.25f), place(v, 14, 0), 0.25f * v.unit);
        def.velocity = v3_with(def.velocity, v.flat_axis, 5);
        def.friction = n / 4 ? 0.5f : 0;
        scree_id id = add_sphere(w, def);
        for (uint32_t step = 0; step < (n / 4 ? 85 : 120); step++) {
            run(w, 1);
            assert_between(height_of(v, position_of(w, id)), 1.2485, 1.25001);
            assert_near(v3_at(position_of(w, id), v.flat_axis), 0, 0);
        }
        vec3 spin = get_vec3(w, id, SCREE_FIELD_SPIN);
        assert_near_vec3(v3_with(spin, v.flat_axis, 0), v3_splat(0), 0);
        if (n / 4) {
            assert_near(velocity_of(w, id).x / v.unit, 10, 0.01);
            assert_near(v3_at(spin, v.flat_axis), v.flat_axis == 2 ? -40 : 40, 0.1);
        } else {
            assert_near(position_of(w, id).x / v.unit, 18.75, 0.003);
        }
        close_world(w);
    }
}

static void a_ball_falls_freely_down_a_wall_of_tiles(void **state) {
    (void)state;
    const char *const rows[] = {"# #", "# #", "# #", "# #", "# #", "# #", "# #", "# #", "###"};
    for (uint32_t n = 0; n < 4; n++) {
        view v = VIEWS[n];
        scree_world *w = flat_world(v, -9.81f);
        add_map(w, v, rows, 9);
        scree_sphere_def def = shot(place(v, 1.5f, 8.5f), v3_splat(0), 0.5f * v.unit);
        def.friction = 0;
        scree_id id = add_sphere(w, def);
        run(w, 60);
        assert_near(height_of(v, velocity_of(w, id)), -9.81, 0.01);
        run(w, 60);
        assert_near_vec3(position_of(w, id), place(v, 1.5f, 1.5f), 0.003f * v.unit);
        close_world(w);
    }
}

static void nothing_slips_between_tiles_that_meet_at_a_corner(void **state) {
    (void)state;
    const char *const rows[] = {"  #  ", " # # ", "#   #", " # # ", "  #  "};
    for (uint32_t n = 0; n < 12; n++) {
        view v = VIEWS[n % 4];
        scree_world *w = flat_world(v, 0);
        add_map(w, v, rows, 5);
        scree_sphere_def def = shot(place(v, 2.25f, 3.25f), place(v, -250, 750), 0);
        def.radius = 0.01f * (float)(n / 4 % 3) * v.unit;
        def.response = SCREE_RESPONSE_BOUNCE;
        scree_id ids[2] = {add_sphere(w, def)};
        def.position = place(v, 2.5f, 2.5f);
        def.velocity = place(v, 450, 150);
        ids[1] = add_sphere(w, def);
        for (uint32_t step = 0; step < 400; step++) {
            run(w, 1);
            vec3 at = position_of(w, ids[step % 2]);
            assert_between(fabsf(at.x / v.unit - 2.5f) + fabsf(height_of(v, at) - 2.5f), 0, 2);
        }
        close_world(w);
    }
}

static void pixels_and_metres_give_the_same_game(void **state) {
    (void)state;
    const char *const rows[] = {"########", "#      #", "#      #", "#   #  #", "########"};
    vec3 ends[COUNT_OF(VIEWS)];
    for (uint32_t n = 0; n < COUNT_OF(VIEWS); n++) {
        view v = VIEWS[n];
        scree_world *w = flat_world(v, -9.81f);
        add_map(w, v, rows, 5);
        scree_sphere_def def = shot(place(v, 1.5f, 3), place(v, 30, -2), 0.2f * v.unit);
        def.restitution = 0.6f;
        scree_id id = add_sphere(w, def);
        run(w, 90);
        ends[n] = v3(position_of(w, id).x / v.unit, height_of(v, position_of(w, id)), 0);
        assert_near_vec3(ends[n], ends[0], 0.01);
        assert_between(ends[n].x, 1.19, 6.81);
        close_world(w);
    }
}

static void every_normal_lies_in_the_plane(void **state) {
    (void)state;
    rng r = rng_seeded(2);
    for (uint32_t n = 0; n < 40; n++) {
        view v = VIEWS[n % 4];
        scree_world *w = flat_world(v, 0);
        scree_collider_def def = collider_at(n / 4 % 5, SCREE_ROLE_SOLID, v3_splat(0));
        def.radius = v.unit;
        def.height = 3 * v.unit;
        def.half_extents = v3_splat(v.unit);
        def.normal = v3_with(place(v, -1, 0), v.flat_axis, 0.5f * v.unit);
        if (def.shape != SCREE_SHAPE_PLANE) def.rotation = rng_rotation(&r);
        add_collider(w, def);
        vec3 start = v3_with(place(v, -4, 0), v.flat_axis, 0.3f * v.unit);
        scree_id id = add_sphere(w, shot(start, place(v, n / 20 ? 200 : 6, 0), 0.4f * v.unit));
        uint32_t touches = 0;
        for (uint32_t step = 0; step < 50; step++) {
            run(w, 1);
            scree_contact contact;
            if (!contacts_of(w, id, &contact, 1)) continue;
            touches++;
            assert_near(v3_at(contact.normal, v.flat_axis), 0, 0);
            assert_near(v3_length(contact.normal), 1, 1e-5);
        }
        assert_true(touches > 0);
        assert_near(v3_at(position_of(w, id), v.flat_axis), 0.3f * v.unit, 0);
        close_world(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_spawned_in_a_wall_leaves_within_the_plane),
        cmocka_unit_test(a_ball_rolls_along_tiles_and_up_no_wall),
        cmocka_unit_test(a_ball_falls_freely_down_a_wall_of_tiles),
        cmocka_unit_test(nothing_slips_between_tiles_that_meet_at_a_corner),
        cmocka_unit_test(pixels_and_metres_give_the_same_game),
        cmocka_unit_test(every_normal_lies_in_the_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
