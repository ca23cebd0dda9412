// A small game that uses nearly every feature, cut into actions that each change the world in one
// call. It keeps nothing outside the world, so it carries on after a restore.
#ifndef SCREE_TESTS_BUSY_H
#define SCREE_TESTS_BUSY_H

#include "scree/scree.h"

// The `entity` keys of its colliders.
enum busy_entity {
    BUSY_ROOM = 1,
    BUSY_RAMP,
    BUSY_HILLS,
    BUSY_TILES,
    BUSY_PADDLE,
    BUSY_AURA,
    BUSY_ALARM,
    BUSY_CRATE,
    BUSY_ROCK
};

enum {
    BUSY_SETUP_ACTIONS = 16,
    BUSY_FRAME_ACTIONS = 11, // the last one steps
    BUSY_CROWD = 60,
    BUSY_SLEEPERS = 12
};

scree_result busy_setup_action(scree_world *world, uint32_t action);
scree_result busy_frame_action(scree_world *world, uint32_t action);

scree_result busy_build(scree_world *world);
scree_result busy_play(scree_world *world, uint32_t frames);

#endif
