#include "playing.h"

static scree_sphere_def enemy_at(float x, float health) {
    scree_sphere_def def = ball_at(x, 0, 0);
    def.health = health;
    def.events = 1;
    return def;
}

static scree_sphere_def shot_at(vec3 position, float speed, uint32_t max_hits) {
    scree_sphere_def def = ghost_at(position.x, position.y, position.z);
    def.radius = 0.05f;
    def.velocity = v3(speed, 0, 0);
    def.damage = 10;
    def.damage_rule = SCREE_DAMAGE_RULE_ON_HIT;
    def.max_hits = max_hits;
    def.bullet = speed > 50;
    return def;
}

static float health_of(const scree_world *w, scree_id id) {
    return get_float(w, id, SCREE_FIELD_HEALTH);
}

static void a_slow_shot_hurts_once_while_an_aura_ticks(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    scree_id enemy = add_sphere(w, enemy_at(0, 100));
    scree_id shot = add_sphere(w, shot_at(v3(-1, 0, 0), 11, 0));
    scree_collider_def def = zone_at(v3_splat(0), 3);
    def.damage = 2;
    def.damage_interval = 0.25f;
    scree_id aura = add_collider(w, def);
    play(w, &j, 60);
    assert_near(health_of(w, enemy), 100 - 10 - 4 * 2, 0);

    assert_int_equal(journal_count(&j, SCREE_EVENT_DAMAGED), 5);
    scree_event hit = journal_nth(&j, SCREE_EVENT_DAMAGED, 1);
    assert_true(hit.body == enemy && hit.other == shot && hit.amount == 10 && hit.health == 88);
    assert_near_vec3(hit.normal, v3(1, 0, 0), 1e-6);
    for (uint32_t tick = 1; tick < 4; tick++) {
        scree_event e = journal_nth(&j, SCREE_EVENT_DAMAGED, tick + 1);
        assert_true(e.other == aura && e.step == 1 + 15 * tick);
    }
    finish(w, &j);
}

static void spare_pellets_fly_on(void **state) {
    (void)state;
    for (int fast = 0; fast < 2; fast++) {
        scree_world *w = world_of(space_def());
        journal j = {0};
        scree_sphere_def def = enemy_at(3, 1);
        def.entity = 5;
        scree_id enemy = add_sphere(w, def);
        scree_id pellets[5];
        for (uint32_t i = 0; i < 5; i++) {
            // They overlap each other. When fast, the last leads.
            vec3 start = v3(fast ? 0.01f * (float)i : 0, 0, 0);
            pellets[i] = add_sphere(w, shot_at(start, fast ? 300 : 10, 1));
        }
        play(w, &j, 30);

        assert_int_equal(journal_count(&j, SCREE_EVENT_DESTROYED), 2);
        scree_event spent = journal_nth(&j, SCREE_EVENT_DESTROYED, 0);
        scree_event death = journal_nth(&j, SCREE_EVENT_DESTROYED, 1);
        assert_true(spent.cause == SCREE_CAUSE_SPENT && spent.other == enemy);
        assert_int_equal(spent.other_entity, 5);
        assert_true(death.cause == SCREE_CAUSE_HEALTH && death.body == enemy);
        assert_int_equal(death.other, spent.body);
        if (fast) assert_int_equal(death.other, pellets[4]);
        assert_near_vec3(death.point, v3(3, 0, 0), 0);
        for (uint32_t i = 0; i < 5; i++)
            assert_int_equal(scree_body_exists(w, pellets[i]), pellets[i] != spent.body);
        finish(w, &j);
    }
}

static void a_piercing_bullet_hits_in_order_of_impact(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    scree_id enemies[5];
    for (uint32_t i = 5; i-- > 0;) enemies[i] = add_sphere(w, enemy_at(2 + 1.5f * (float)i, 50));
    add_collider(w, zone_at(v3(1, 0, 0), 0.3f));
    scree_id shot = add_sphere(w, shot_at(v3_splat(0), 600, 3));
    play(w, &j, 1);
    for (uint32_t i = 0; i < 5; i++) assert_near(health_of(w, enemies[i]), i < 3 ? 40 : 50, 0);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(journal_nth(&j, SCREE_EVENT_DAMAGED, i).body, enemies[i]);
    scree_event spent = journal_only(&j, SCREE_EVENT_DESTROYED);
    assert_true(spent.body == shot && spent.other == enemies[2]);
    assert_int_equal(j.open_count, 0);
    finish(w, &j);
}

static void a_wall_spends_a_bullet_and_shields_what_is_behind(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    scree_id enemy = add_sphere(w, enemy_at(4, 50));
    scree_id wall = add_collider(w, collider_at(SCREE_SHAPE_BOX, 0, v3(2, 0, 0)));
    add_sphere(w, shot_at(v3_splat(0), 300, 1));
    play(w, &j, 2);
    assert_int_equal(journal_only(&j, SCREE_EVENT_DESTROYED).other, wall);
    assert_near(health_of(w, enemy), 50, 0);
    finish(w, &j);
}

static void damage_is_per_step_whatever_the_substeps_and_obeys_the_mask(void **state) {
    (void)state;
    for (uint32_t substeps = 1; substeps <= 4; substeps += 3) {
        scree_world_def world_def = space_def();
        world_def.substeps = substeps;
        scree_world *w = world_of(world_def);
        journal j = {0};
        scree_sphere_def def = enemy_at(0, 1000);
        def.damage_mask = 1;
        scree_id enemy = add_sphere(w, def);
        add_sphere(w, ghost_at(0.7f, 0, 0));
        add_sphere(w, ghost_at(-0.7f, 0, 0));
        scree_sphere_def harmless = ghost_at(0, 0.7f, 0);
        harmless.layer = 2;
        add_sphere(w, harmless);
        play(w, &j, 100);
        assert_near(health_of(w, enemy), 800, 0);
        finish(w, &j);
    }
}

static void a_floor_that_turns_to_lava_hurts_sleepers(void **state) {
    (void)state;
    scree_id floor;
    scree_world *w = world_with_floor(space_def(), &floor);
    journal j = {0};
    scree_sphere_def def = ball_at(0, 0.499f, 0);
    def.health = 1000;
    scree_id ball = add_sphere(w, def);
    play(w, &j, 100);
    assert_true(get_u32(w, ball, SCREE_FIELD_ASLEEP));
    assert_near(health_of(w, ball), 1000, 0);
    set_float(w, floor, SCREE_FIELD_DAMAGE, 3);
    play(w, &j, 100);
    assert_true(get_u32(w, ball, SCREE_FIELD_ASLEEP));
    assert_near(health_of(w, ball), 700, 0);
    finish(w, &j);
}

static void bodies_that_kill_each_other_all_die(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    for (int i = 0; i < 3; i++) add_sphere(w, enemy_at(0.3f * (float)i, 1));
    play(w, &j, 1);
    assert_int_equal(journal_count(&j, SCREE_EVENT_DESTROYED), 3);
    assert_int_equal(journal_count(&j, SCREE_EVENT_END), 3);
    finish(w, &j);
}

static void a_collider_is_hurt_and_destroyed_like_a_sphere(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    scree_id crate = add_collider(w, collider_at(SCREE_SHAPE_BOX, 0, v3(0, 0.9f, 0)));
    scree_id ghost = add_sphere(w, ghost_at(0, 0, 0));
    play(w, &j, 100);
    set_float(w, crate, SCREE_FIELD_HEALTH, 3);
    play(w, &j, 5);
    scree_event death = journal_only(&j, SCREE_EVENT_ALL);
    assert_true(death.body == crate && death.other == ghost && death.step == 103);
    assert_near_vec3(death.point, v3(0, 0.9f, 0), 0);
    finish(w, &j);
}

static void lifetimes_last_whole_steps_without_drift(void **state) {
    (void)state;
    const struct {
        float seconds;
        uint64_t steps;
    } lives[] = {{1e-6f, 1},  {0.1f, 6},        {0.11f, 7},  {1, 60},
                 {2.5f, 150}, {100.005f, 6001}, {600, 36000}};
    scree_world *w = world_of(space_def());
    journal j = {0};
    for (size_t i = 0; i < COUNT_OF(lives); i++) {
        scree_sphere_def def = ball_at(2 * (float)i, 0, 0);
        def.lifetime = lives[i].seconds;
        add_sphere(w, def);
    }
    for (uint32_t step = 0; step < 36001; step++) {
        assert_ok(scree_world_finish_step(w));
        journal_read(&j, w);
    }
    assert_int_equal(j.count, COUNT_OF(lives));
    for (size_t i = 0; i < COUNT_OF(lives); i++) {
        assert_int_equal(j.events[i].step, lives[i].steps);
        assert_int_equal(j.events[i].cause, SCREE_CAUSE_LIFETIME);
    }
    finish(w, &j);
}

static void a_shared_lifetime_counts_from_each_spawn(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    scree_sphere_def def = ghost_at(0, 0, 0);
    def.lifetime = 0.5f;
    scree_collider_def wall = collider_at(SCREE_SHAPE_BOX, 0, v3(9, 0, 0));
    wall.lifetime = 1;
    add_collider(w, wall);
    scree_id first = add_sphere(w, def);
    play(w, &j, 15);
    assert_near(get_float(w, first, SCREE_FIELD_LIFETIME), 0.25, 1e-6);
    add_sphere(w, def);
    play(w, &j, 50);
    assert_int_equal(j.count, 3);
    assert_true(j.events[0].step == 30 && j.events[1].step == 45 && j.events[2].step == 60);
    finish(w, &j);
}

static void kill_bounds_and_written_health_destroy_once(void **state) {
    (void)state;
    scree_world_def world_def = space_def();
    world_def.has_kill_bounds = 1;
    world_def.kill_bounds = (aabb){v3_splat(-5), v3_splat(5)};
    scree_world *w = world_of(world_def);
    journal j = {0};
    scree_sphere_def def = ball_at(0.5f, 0, 0);
    def.velocity = v3(60, 0, 0);
    scree_id runner = add_sphere(w, def);
    scree_id cursed = add_sphere(w, ball_at(0, 3, 0));
    play(w, &j, 4);
    set_float(w, cursed, SCREE_FIELD_HEALTH, 0);
    set_float(w, cursed, SCREE_FIELD_LIFETIME, 0.001f);
    play(w, &j, 4);
    assert_int_equal(j.count, 2);
    assert_true(j.events[0].body == runner && j.events[0].cause == SCREE_CAUSE_KILL_BOUNDS);
    assert_true(j.events[1].body == cursed && j.events[1].cause == SCREE_CAUSE_HEALTH);
    assert_true(j.events[0].step == 5 && j.events[1].step == 5);
    finish(w, &j);
}

static void an_explosion_names_its_source_as_the_killer(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    scree_id weak = add_sphere(w, enemy_at(1, 5));
    scree_id strong = add_sphere(w, enemy_at(-1, 50));
    scree_radial_push_def blast;
    assert_ok(scree_radial_push_def_init(&blast, sizeof blast));
    blast.radius = 2;
    blast.damage = 10;
    blast.falloff = SCREE_FALLOFF_NONE;
    blast.source = add_sphere(w, ball_at(9, 0, 0));
    assert_ok(scree_world_apply_radial_push(w, &blast, NULL));
    play(w, &j, 1);
    assert_int_equal(journal_count(&j, SCREE_EVENT_DAMAGED), 2);
    scree_event death = journal_only(&j, SCREE_EVENT_DESTROYED);
    assert_true(death.body == weak && death.other == blast.source);
    assert_int_equal(death.cause, SCREE_CAUSE_HEALTH);
    assert_near(health_of(w, strong), 40, 0);
    finish(w, &j);
}

static void a_game_that_integrates_loses_one_health_a_bounce(void **state) {
    (void)state;
    scree_world *w = world_of(space_def());
    journal j = {0};
    add_collider(w, collider_at(SCREE_SHAPE_BOX, 0, v3(3, 0, 0)));
    add_collider(w, collider_at(SCREE_SHAPE_BOX, 0, v3(-3, 0, 0)));
    scree_id ball = add_sphere(w, enemy_at(0, 3));
    float x = 0;
    float speed = 7;
    uint32_t bounces = 0;
    for (int frame = 0; frame < 300 && scree_body_exists(w, ball); frame++) {
        x += speed / 60;
        set_vec3(w, ball, SCREE_FIELD_POSITION, v3(x, 0, 0));
        assert_ok(scree_world_detect(w));
        scree_contact c;
        if (contacts_of(w, ball, &c, 1)) {
            x += c.normal.x * c.depth * c.push_out;
            speed = -speed;
            bounces++;
        }
        assert_ok(scree_world_finish_step(w));
        journal_read(&j, w);
    }
    assert_int_equal(bounces, 3);
    assert_int_equal(journal_count(&j, SCREE_EVENT_DAMAGED), 3);
    assert_int_equal(journal_count(&j, SCREE_EVENT_END), 3);
    assert_int_equal(journal_only(&j, SCREE_EVENT_DESTROYED).cause, SCREE_CAUSE_HEALTH);
    finish(w, &j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_shot_hurts_once_while_an_aura_ticks),
        cmocka_unit_test(spare_pellets_fly_on),
        cmocka_unit_test(a_piercing_bullet_hits_in_order_of_impact),
        cmocka_unit_test(a_wall_spends_a_bullet_and_shields_what_is_behind),
        cmocka_unit_test(damage_is_per_step_whatever_the_substeps_and_obeys_the_mask),
        cmocka_unit_test(a_floor_that_turns_to_lava_hurts_sleepers),
        cmocka_unit_test(bodies_that_kill_each_other_all_die),
        cmocka_unit_test(a_collider_is_hurt_and_destroyed_like_a_sphere),
        cmocka_unit_test(lifetimes_last_whole_steps_without_drift),
        cmocka_unit_test(a_shared_lifetime_counts_from_each_spawn),
        cmocka_unit_test(kill_bounds_and_written_health_destroy_once),
        cmocka_unit_test(an_explosion_names_its_source_as_the_killer),
        cmocka_unit_test(a_game_that_integrates_loses_one_health_a_bounce),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
