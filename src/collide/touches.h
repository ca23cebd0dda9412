// Finds where the moving spheres touch solid colliders.
#ifndef SCREE_COLLIDE_TOUCHES_H
#define SCREE_COLLIDE_TOUCHES_H

#include "collide/pairs.h"
#include "collide/walls.h"

typedef struct collider_touch {
    uint32_t owner;    // an entry of the movers' grid
    uint32_t collider; // a slot
    touch touch;
    uint32_t hidden; // a seam: a deeper touch of the same sphere covers it
} collider_touch;

typedef struct touches {
    ARRAY(collider_touch) list; // by owner, then by collider
    u32_array
        blinded; // by entry, the bits of those whose cap left a near static untested; or empty
    walls walls;
    drops_array task_drops;
} touches;

bool touches_find(touches *t, const scene_view *view, const collider_index *index,
                  const colliders *all, const crew *workers, drops *dropped);

void touches_free(touches *t, memory *mem);

#endif
