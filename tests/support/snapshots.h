// Snapshots in buffers of exactly their size, so that the sanitizers see any overrun.
#ifndef SCREE_TESTS_SNAPSHOTS_H
#define SCREE_TESTS_SNAPSHOTS_H

#include <stdlib.h>

#include "support/fields.h"

typedef struct saved {
    uint8_t *bytes; // from malloc
    uint64_t size;
    bool is_portable;
} saved;

static inline scree_result save_to(scree_world *world, saved *to) {
    return to->is_portable ? scree_snapshot_save_portable(world, to->bytes, to->size, &to->size)
                           : scree_snapshot_save(world, to->bytes, to->size, &to->size);
}

static inline saved snapshot_of(scree_world *world, bool is_portable) {
    saved made = {NULL, 0, is_portable};
    assert_ok(save_to(world, &made));
    made.bytes = malloc(made.size);
    assert_non_null(made.bytes);
    assert_ok(save_to(world, &made));
    return made;
}

static inline scree_result restore_from(scree_world *world, saved from) {
    return from.is_portable ? scree_snapshot_load_portable(world, from.bytes, from.size)
                            : scree_snapshot_restore(world, from.bytes, from.size);
}

static inline scree_id id_of_entity(const scree_world *world, uint64_t entity) {
    scree_id id;
    assert_ok(scree_entities_find(world, &entity, 0, 1, &id));
    return id;
}

#endif
