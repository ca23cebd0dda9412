// What the snapshot fuzzer does with one input; a test replays its findings through the same code.
#ifndef SCREE_TESTS_SNAPSHOT_EXERCISE_H
#define SCREE_TESTS_SNAPSHOT_EXERCISE_H

#include <stdlib.h>

#include "scree/scree.h"
#include "world/snapshot.h"

// Mends the size and the checksum, which would otherwise stop nearly every mutation.
static inline void seal(uint8_t *bytes, uint64_t size) {
    if (size < sizeof(snapshot_header) + sizeof size) return;
    memcpy(bytes + offsetof(snapshot_header, size), &size, sizeof size);
    uint64_t checksum = digest_of(bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
}

static inline void use_world(scree_world *world) {
    scree_contact contacts[16];
    scree_event events[16];
    scree_hit hit;
    uint32_t count;
    for (int round = 0; round < 2; round++) {
        scree_world_get_contacts(world, contacts, sizeof *contacts, 16, &count);
        scree_world_get_events(world, SCREE_EVENT_ALL, 0, events, sizeof *events, 16, &count);
        scree_query_cast(world, &(scree_cast){{-9, 5, 0}, {9, 0, 1}, 0.2f}, NULL, &hit, sizeof hit);
        scree_world_step(world);
    }
    scree_group_destroy(world, SCREE_KIND_ALL, 3);
    scree_world_step(world);
}

// Loads the bytes and uses the world. False if a refusal changed the world.
static inline bool exercise_snapshot(const uint8_t *bytes, uint64_t size, scree_result *result) {
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = 1;
    scree_world *world;
    uint64_t before;
    uint64_t after;
    if (scree_world_create(&def, &world) || scree_world_hash(world, &before)) return false;
    *result = scree_snapshot_load_bytes(world, bytes, size);
    scree_world_hash(world, &after);
    if (!*result) use_world(world);
    scree_world_destroy(world);
    return !*result || before == after;
}

#endif
