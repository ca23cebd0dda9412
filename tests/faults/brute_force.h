// The pairs that a world's contact buffers must hold, found by trying every pair.
#ifndef SCREE_TESTS_FAULTS_BRUTE_FORCE_H
#define SCREE_TESTS_FAULTS_BRUTE_FORCE_H

#include "faults/random_values.h"

// Each makes the call, and compares the buffers unless they are off or a guard or cap bound. It
// returns how many pairs it compared.
uint32_t detect_and_compare(scree_world *world);

// No system may change the world meanwhile. With `sleepers_are_whole`, nothing was dropped since
// the last detection, so the contacts that sleepers keep are compared too.
uint32_t step_and_compare(scree_world *world, bool sleepers_are_whole);

#endif
