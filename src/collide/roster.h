// The spheres that move in a substep. The others are parked: asleep, frozen, or waiting because
// they have stepped ahead.
#ifndef SCREE_COLLIDE_ROSTER_H
#define SCREE_COLLIDE_ROSTER_H

#include "bodies/rules.h"
#include "task/collector.h"

typedef struct roster {
    u32_array slots;       // rising
    bool everyone;         // sleepers and the rest too, for a detection
    uint32_t frozen_tiers; // as bits
} roster;

// A frozen sphere that the game altered takes one turn, without moving, to have its contacts found.
static inline bool roster_includes(const roster *r, const spheres *s, uint32_t slot) {
    uint8_t flags = s->flags[slot];
    if (r->everyone) return flags & SPHERE_ALIVE;
    return (flags & (SPHERE_ALIVE | SPHERE_ASLEEP)) == SPHERE_ALIVE && s->wait[slot] == 0 &&
           (!(r->frozen_tiers >> s->tier[slot] & 1) || (flags & SPHERE_ALTERED));
}

static inline bool roster_is_frozen(const roster *r, const spheres *s, uint32_t slot) {
    return r->frozen_tiers && (r->frozen_tiers >> s->tier[slot] & 1);
}

// Lists the spheres again. False when out of memory.
bool roster_call(roster *r, const spheres *s, const crew *workers);

#endif
