// Planes and containers as half-spaces and hollow balls, for ruling out eight spheres at once.
// The tests err toward "near"; the exact ones are in geometry/.
#ifndef SCREE_COLLIDE_WALLS_H
#define SCREE_COLLIDE_WALLS_H

#include "collide/collider_index.h"

typedef struct wall {
    vec3 vector;  // a flat wall's normal, or a round one's centre
    float offset; // along the normal, or the radius
    bool round;
} wall;

typedef ARRAY(wall) walls;

bool walls_gather(walls *list, const collider_index *index, const colliders *all, memory *mem);

#endif
