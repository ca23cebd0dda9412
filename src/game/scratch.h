// The game stages' scratch: sorting keys, and finding the few colliders that need attention.
#ifndef SCREE_GAME_SCRATCH_H
#define SCREE_GAME_SCRATCH_H

#include "game/state.h"

void scratch_free(game_scratch *scratch, memory *mem);

// Sorts `keys`, leaving room in `scratch->sorting` for as many. False when out of memory.
bool scratch_sort(game_scratch *scratch, u64_array *keys, memory *mem);

// Whether a collider's contacts can matter though the other body has no events or health.
static inline bool collider_reacts(const collider *c) {
    return c->events || c->health != NO_HEALTH || c->max_hits;
}

// Notes a collider that was spawned or written.
void scratch_watch(game_scratch *scratch, const colliders *all, uint32_t slot);

// Fills `scratch->slots` with the colliders that react, have a lifetime or are dynamic, in rising
// order. False when out of memory.
bool scratch_list_watched(game_scratch *scratch, const colliders *all, memory *mem);

#endif
