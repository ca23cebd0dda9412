// Random calls that change a world, valid and not.
#ifndef SCREE_TESTS_RANDOM_CALLS_H
#define SCREE_TESTS_RANDOM_CALLS_H

#include "faults/random_values.h"

// Any but those that step. Each changes the world in one call, or not at all.
scree_result any_change(dice *d);

scree_result change_tiers(dice *d);

// Adds systems that make a random change now and then, at each phase inside a step.
void add_meddlers(scree_world *world);

#endif
