// The character: walking, standing and jumping.
#include "stage.h"

// Its feet are at `feet`.
static scree_id add_character(scree_world *world, vec3 feet) {
    scree_collider_def def =
        collider_def(SCREE_SHAPE_CAPSULE, SCREE_ROLE_DYNAMIC, v3_add(feet, v3(0, 1, 0)));
    def.mass = 70;
    def.layer = 2;
    scree_id id = spawn(world, def);
    assert_ok(scree_character_set_def(world, id, NULL));
    return id;
}

static scree_id ground_of(const scree_world *world, scree_id character) {
    scree_hit ground;
    assert_ok(scree_character_get_ground(world, character, &ground, sizeof ground));
    return ground.body;
}

static bool jump(scree_world *world, scree_id character, float speed) {
    uint32_t jumped = 2;
    assert_ok(scree_character_jump(world, character, speed, &jumped));
    return jumped;
}

static void test_it_walks_through_a_horde_onto_a_trigger_and_jumps(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    scree_id floor = add_floor(world);
    scree_id hero = add_character(world, v3_splat(0));
    fill(world, sphere_def(v3_splat(0), 0.3f, 2), v3(2, 0, -3), v3(7, 0.61f, 3), 50, NULL);
    scree_collider_def goal = box_def(SCREE_ROLE_TRIGGER, v3(12, 0, 0), v3(2, 5, 9));
    goal.mask = 2;
    spawn(world, goal);

    assert_ok(scree_character_walk(world, hero, &(vec3){4, 0, 0}));
    uint32_t enters = run_counting(world, 185, SCREE_EVENT_ENTER);
    assert_near(velocity_of(world, hero).x, 4, 0.1);
    assert_ok(scree_character_walk(world, hero, &(vec3){0, 0, 0}));
    enters += run_counting(world, 30, SCREE_EVENT_ENTER);
    assert_true(ground_of(world, hero) == floor);

    assert_true(jump(world, hero, 5));
    float highest = 0;
    for (int step = 0; step < 55; step++) {
        assert_false(jump(world, hero, 5));
        enters += run_counting(world, 1, SCREE_EVENT_ENTER);
        highest = max_f(highest, position_of(world, hero).y);
    }
    assert_near(highest, 1 + 25 / (2 * 9.81), 0.1);
    enters += run_counting(world, 20, SCREE_EVENT_ENTER);
    assert_true(jump(world, hero, 5));
    assert_int_equal(enters, 1);
    assert_near(quat_rotate(rotation_of(world, hero), v3(0, 1, 0)).y, 1, 0);
    scree_world_destroy(world);
}

static void test_it_stands_on_a_gentle_slope_and_slides_off_a_steep_one(void **state) {
    (void)state;
    for (int is_steep = 0; is_steep < 2; is_steep++) {
        scree_world *world = rigid_world();
        scree_collider_def slope = collider_def(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID, v3_splat(0));
        slope.normal = is_steep ? v3(2, 1, 0) : v3(0.35f, 1, 0);
        scree_id ground = spawn(world, slope);
        scree_id hero = add_character(world, v3(0, is_steep ? 0.7f : 0.05f, 0));
        run(world, 120);
        assert_true(ground_of(world, hero) == (is_steep ? 0 : ground));
        assert_int_equal(is_asleep(world, hero), !is_steep);
        assert_int_equal(position_of(world, hero).x > 0.05f, is_steep);
        scree_world_destroy(world);
    }
}

static void test_a_wall_neither_holds_it_up_nor_hides_the_floor(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    scree_id room = add_room(world, 2);
    scree_id hero = add_character(world, v3(1.5f, 5, 0));
    assert_ok(scree_character_walk(world, hero, &(vec3){5, 0, 0}));
    run(world, 30);
    assert_near(velocity_of(world, hero).y, -9.81 / 2, 0.1);
    assert_false(jump(world, hero, 5));
    run(world, 60);
    assert_true(ground_of(world, hero) == room);
    scree_world_destroy(world);
}

static void test_it_walks_relative_to_a_platform(void **state) {
    (void)state;
    scree_world *world = rigid_world();
    scree_collider_def platform = box_def(SCREE_ROLE_KINEMATIC, v3(0, -1, 0), v3(20, 1, 20));
    platform.velocity = v3(0, 2, 3);
    spawn(world, platform);
    scree_id hero = add_character(world, v3_splat(0));
    assert_ok(scree_character_walk(world, hero, &(vec3){1, 9, 0}));
    run(world, 60);
    assert_near_vec3(velocity_of(world, hero), v3(1, 2, 3), 0.02);
    assert_true(jump(world, hero, 4));
    assert_near(velocity_of(world, hero).y, 6, 0.02);
    scree_world_destroy(world);
}

static void test_solid_spheres_are_ground_and_others_are_not(void **state) {
    (void)state;
    for (uint32_t response = SCREE_RESPONSE_SOLID; response <= SCREE_RESPONSE_NONE; response++) {
        scree_world *world = rigid_world();
        scree_id hero = add_character(world, v3_splat(0));
        scree_sphere_def def = sphere_def(v3(0, -1, 0), 1, 100);
        def.response = response;
        scree_id ball = spawn_sphere(world, def);
        assert_true(ground_of(world, hero) == (response == SCREE_RESPONSE_SOLID ? ball : 0));
        set_bits(world, ball, SCREE_FIELD_MASK, 1);
        assert_true(ground_of(world, hero) == 0);
        scree_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_walks_through_a_horde_onto_a_trigger_and_jumps),
        cmocka_unit_test(test_it_stands_on_a_gentle_slope_and_slides_off_a_steep_one),
        cmocka_unit_test(test_a_wall_neither_holds_it_up_nor_hides_the_floor),
        cmocka_unit_test(test_it_walks_relative_to_a_platform),
        cmocka_unit_test(test_solid_spheres_are_ground_and_others_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
