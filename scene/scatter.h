// Random places and speeds that depend only on a seed and a number, and so need no saved state.
#ifndef SCENE_SCATTER_H
#define SCENE_SCATTER_H

#include "scree/base.h"

typedef struct scatter {
    uint64_t state;
} scatter;

scatter scatter_start(uint64_t seed, uint64_t number);

// A point of the box around `centre`.
scree_vec3 scatter_in_box(scatter *s, scree_vec3 centre, scree_vec3 half_extents);

// `velocity` plus `speed` in a random direction, which stays within a `scree_lock_plane`.
scree_vec3 scatter_velocity(scatter *s, scree_vec3 velocity, float speed, uint32_t lock_plane);

#endif
