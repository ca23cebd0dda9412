// A snapshot of version 1, which every later release must open. Nothing here depends on the bits
// that a later solver gives.
#include <stdio.h>

#include "support/busy.h"
#include "support/invariants.h"
#include "support/snapshots.h"

#define FIXTURE SCREE_SOURCE_DIR "/tests/snapshot/fixtures/version1.scree"
enum { FRAMES = 90, MOST = 256 };

static void assert_settings_are_there(const scree_world *world) {
    scree_world_def def = one_thread_def();
    uint32_t count;
    scree_tier tiers[3];
    assert_ok(scree_world_get_def(world, &def));
    assert_true(def.substeps == 2 && def.seed == 7);
    assert_ok(scree_world_get_tiers(world, tiers, sizeof *tiers, 3, &count));
    assert_true(count == 3 && tiers[1].range == 16 && tiers[2].pairs_per_body[0] == 32);
    assert_ok(scree_world_get_layer_matrix(world, 4, &count));
    assert_int_equal(count, ~4U);
    assert_ok(scree_world_get_gravity_sources(world, NULL, 0, 0, &count));
    assert_int_equal(count, 1);
}

static void assert_level_is_there(const scree_world *world) {
    scree_collider_def def = collider_of(SCREE_SHAPE_BOX, SCREE_ROLE_SOLID);
    assert_ok(scree_collider_get_def(world, id_of_entity(world, BUSY_RAMP), &def));
    assert_true(def.triangle_count == 2 && def.vertices[2].y == 1 && def.indices[5] == 3);
    assert_ok(scree_collider_get_def(world, id_of_entity(world, BUSY_HILLS), &def));
    assert_true(def.columns == 3 && def.heights[4] == 0.1f && def.cell_size.x == 1.25f);
    assert_ok(scree_collider_get_def(world, id_of_entity(world, BUSY_TILES), &def));
    assert_int_equal(def.cell_count, 3);
    assert_ok(scree_collider_get_def(world, id_of_entity(world, BUSY_CRATE), &def));
    assert_true(def.motion == SCREE_MOTION_DYNAMIC && def.mass == 20 && def.events);
    assert_ok(scree_collider_get_def(world, id_of_entity(world, BUSY_ALARM), &def));
    assert_true(def.trigger && def.interval == 0.1f && def.half_extents.z == 9);
}

static void assert_spheres_are_there(scree_world *world) {
    scree_stats stats = stats_of(world);
    assert_int_equal(stats.step, FRAMES);
    assert_true(stats.spheres - stats.awake >= BUSY_SLEEPERS && stats.awake > BUSY_CROWD / 2);

    float luck[MOST];
    uint32_t field;
    uint32_t count;
    assert_ok(scree_column_declare(world, "luck", sizeof(float), &field));
    assert_ok(
        scree_group_get(world, SCREE_KIND_SPHERE, 2, field, luck, sizeof *luck, MOST, &count));
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += luck[i];
    assert_between(sum / (float)count, 5, 10);

    scree_id shot = id_of_entity(world, 1088);
    assert_int_equal(get_u64(world, shot, SCREE_FIELD_IGNORE), id_of_entity(world, BUSY_PADDLE));
    assert_near(get_float(world, shot, SCREE_FIELD_LIFETIME), 0.4 - 2.0 / 60, 1e-5);
    assert_ok(scree_body_get_contacts(world, id_of_entity(world, BUSY_ALARM), NULL, 0, 0, &count));
    assert_int_equal(count, BUSY_SLEEPERS);
    assert_ok(scree_world_get_events(world, SCREE_EVENT_ALL, 0, NULL, 0, 0, &count));
    assert_true(count > 0);
}

// The row that was spawned after the crowd sleeps on the room's floor, where it was put.
static void assert_sleepers_are_there(const scree_world *world) {
    const scree_id first_generation = 1ULL << 32;
    const scree_id room = first_generation | 0x80000000;
    assert_int_equal(id_of_entity(world, BUSY_ROOM), room);
    for (uint32_t i = 0; i < BUSY_SLEEPERS; i++) {
        scree_id id = first_generation | (BUSY_CROWD + i);
        assert_near_vec3(get_vec3(world, id, SCREE_FIELD_POSITION), v3(14, 0.5f, (float)i - 6),
                         0.01);
        assert_true(get_u32(world, id, SCREE_FIELD_ASLEEP));
        scree_contact ground;
        assert_ok(
            scree_spheres_get_surface_contacts(world, &id, 0, 1, &ground, sizeof ground, NULL));
        assert_int_equal(ground.other, room);
        assert_near_vec3(ground.normal, v3(0, 1, 0), 1e-6);
        assert_between(ground.impulse, 0.4 * 9.81 / 60, 1.1 * 9.81 / 60);
    }
}

static void version_1_opens_whole_and_plays_on(void **state) {
    (void)state;
    scree_world *world = plain_world();
    assert_ok(scree_snapshot_load_file(world, FIXTURE));
    assert_settings_are_there(world);
    assert_level_is_there(world);
    assert_spheres_are_there(world);
    assert_sleepers_are_there(world);
    assert_world_is_sound(world);

    assert_ok(busy_play(world, 60));
    assert_sleepers_are_there(world);
    assert_world_is_sound(world);
    scree_hit hits[MOST];
    uint32_t inside;
    scree_filter filter = {.size = sizeof filter, .mask = UINT32_MAX, .kinds = SCREE_KIND_SPHERE};
    assert_ok(scree_query_overlap_box(world, &(scree_box){{0, 10, 0}, {0, 0, 0, 1}, {20, 10, 10}},
                                      &filter, hits, sizeof *hits, MOST, &inside));
    assert_int_equal(inside, stats_of(world).spheres);
    scree_world_destroy(world);
}

// `test_snapshot_fixture remake` rewrites the file. Never do that to a released version.
static int remake(void) {
    scree_world *world;
    bool failed = scree_world_create(NULL, &world) || busy_build(world) ||
                  busy_play(world, FRAMES) || scree_snapshot_save_file(world, FIXTURE);
    if (failed) fprintf(stderr, "%s\n", scree_error_message());
    scree_world_destroy(world);
    return failed;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "remake") == 0) return remake();
    const struct CMUnitTest tests[] = {cmocka_unit_test(version_1_opens_whole_and_plays_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
