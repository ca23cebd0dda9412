#include "loading.h"

#include <math.h>
#include <stdio.h>

static uint32_t spheres_after(const char *keys, int steps) {
    char text[256];
    snprintf(text, sizeof text, "{'emitters': [{'response': 'none', 'mask': 0, %s}]}", keys);
    scene *s = load_text(text);
    run_steps(s, steps);
    uint32_t count = get_stats(s).spheres;
    scene_destroy(s);
    return count;
}

static void rate_start_and_count_are_exact(void **state) {
    (void)state;
    assert_int_equal(spheres_after("'rate': 7", 1), 1);
    assert_int_equal(spheres_after("'rate': 7", 600), 70);
    assert_int_equal(spheres_after("'rate': 7", 601), 71);
    assert_int_equal(spheres_after("'rate': 0.1", 600), 1);
    assert_int_equal(spheres_after("'rate': 600", 3), 30);
    assert_int_equal(spheres_after("'rate': 60, 'start': 0.7", 42), 0);
    assert_int_equal(spheres_after("'rate': 60, 'start': 0.7", 50), 8);
    assert_int_equal(spheres_after("'rate': 600, 'count': 25", 9), 25);
    assert_int_equal(spheres_after("'rate': 0", 9), 0);
}

static void spheres_get_names_places_and_colours(void **state) {
    (void)state;
    scene *s = load_text(
        "{'world': {'gravity': [0, 0, 0], 'lock_plane': 'xy'}, 'emitters': [{'rate': 0},"
        "{'name': 'e', 'rate': 1200, 'mask': 0, 'position': [10, 0, 0], 'color': '#123456',"
        "'half_extents': [2, 0, 0], 'velocity': [0, 5, 0], 'scatter': 3}]}");
    scree_world *world = scene_world(s);
    uint32_t color_field = 0, count = 0;
    assert_ok(scene_paint(s, &color_field));
    run_steps(s, 1);
    scree_id ids[20];
    assert_ok(scree_group_get(world, SCREE_KIND_SPHERE, UINT32_MAX, SCREE_FIELD_ID, ids,
                              sizeof *ids, 20, &count));
    assert_int_equal(count, 20);
    float least_x = 100, most_x = 0;
    for (uint32_t i = 0; i < count; i++) {
        char name[SCENE_NAME_SIZE], expected[16];
        snprintf(expected, sizeof expected, "e.%u", i);
        assert_string_equal(scene_body_name(s, ids[i], 0, name), expected);
        scree_vec3 p, v;
        uint32_t color = 0;
        assert_ok(scree_body_get(world, ids[i], SCREE_FIELD_POSITION, &p, sizeof p));
        assert_ok(scree_body_get(world, ids[i], SCREE_FIELD_VELOCITY, &v, sizeof v));
        assert_ok(scree_body_get(world, ids[i], color_field, &color, sizeof color));
        assert_near(hypotf(v.x, v.y - 5), 3, 1e-4);
        assert_int_equal(color, 0x123456);
        least_x = fminf(least_x, p.x);
        most_x = fmaxf(most_x, p.x);
    }
    assert_between(least_x, 7.9, 9);
    assert_between(most_x, 11, 12.1);
    scene_destroy(s);
}

static void a_full_world_and_a_dead_shooter_do_not_stop_the_run(void **state) {
    (void)state;
    scene *s =
        load_text("{'world': {'max_bodies': 5}, 'spheres': [{'name': 'gun', 'lifetime': 0.02}],"
                  "'emitters': [{'rate': 60, 'ignore': 'gun'}]}");
    run_steps(s, 20);
    assert_int_equal(get_stats(s).spheres, 5);
    assert_contains(notes, "the emitter emitter0 leaves spheres out");
    scene_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rate_start_and_count_are_exact),
        cmocka_unit_test(spheres_get_names_places_and_colours),
        cmocka_unit_test(a_full_world_and_a_dead_shooter_do_not_stop_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
