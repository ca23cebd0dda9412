// What must hold of a world between any two calls.
#ifndef SCREE_TESTS_INVARIANTS_H
#define SCREE_TESTS_INVARIANTS_H

#include "scree/base.h"

// Counts agree with flags, lists with what they list, and both sides of each contact with each
// other.
void assert_world_is_sound(const scree_world *w);

// Their hashes are equal. If not, the failure says where their snapshots first differ.
void assert_worlds_agree(const scree_world *a, const scree_world *b);

#endif
