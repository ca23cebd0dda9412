// Puts resting spheres to sleep.
#ifndef SCREE_SOLVE_SLEEP_H
#define SCREE_SOLVE_SLEEP_H

#include "collide/contact_log.h"
#include "collide/roster.h"

// Spheres fall asleep only every few steps, so that their grid is sorted again no more often.
bool sleep_is_due(const rules *r, uint64_t step, uint32_t longest_rest);

// A sphere sleeps once it has rested long enough and nothing that it touches or rides on moves.
void sleep_settle(spheres *s, const rules *r, const roster *movers, const contact_list *live,
                  const colliders *all);

// Whether spheres that touch it must stay awake.
static inline bool collider_stirs(const collider *c) {
    return c->motion == SCREE_MOTION_DYNAMIC ? !(c->flags & COLLIDER_ASLEEP) : collider_moves(c);
}

#endif
