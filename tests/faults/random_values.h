// Random arguments for the API. A few are invalid.
#ifndef SCREE_TESTS_RANDOM_VALUES_H
#define SCREE_TESTS_RANDOM_VALUES_H

#include "support/fields.h"
#include "support/rng.h"

enum { MOST_BODIES = 2048 };

// Two equal ones draw the same, as long as their worlds agree.
typedef struct dice {
    rng rng;
    scree_world *world;
    bool is_extreme; // members often take the ends of their ranges
} dice;

static inline uint32_t any_below(dice *d, uint32_t end) { return rng_below(&d->rng, end); }
static inline bool one_in(dice *d, uint32_t count) { return any_below(d, count) == 0; }

uint32_t list_bodies(const scree_world *world, uint32_t kinds, scree_id ids[MOST_BODIES]);

scree_id any_id(dice *d, uint32_t kinds);
float any_float(dice *d, float low, float high);
vec3 any_vec3(dice *d);

// Of a `scree_struct`.
scree_member any_member(dice *d, uint32_t which);
void any_value(dice *d, const scree_member *m, void *value);
void scramble(dice *d, uint32_t which, void *def, uint32_t member_count);

#endif
