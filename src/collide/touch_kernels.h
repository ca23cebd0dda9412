// The first look of the moving spheres at the walls.
#ifndef SCREE_COLLIDE_TOUCH_KERNELS_H
#define SCREE_COLLIDE_TOUCH_KERNELS_H

#include "collide/grid.h"
#include "collide/walls.h"
#include "simd/dispatch.h"

// Of eight entries. Where `near` is 0 the rest is not written.
typedef struct wall_group {
    uint32_t near;   // the lanes that may touch a wall
    uint32_t single; // those that touch one plain wall, and surely no other
    uint32_t wall[LANES];
    float depth[LANES];
} wall_group;

typedef struct touch_kernels {
    void (*find_walls)(const grid *g, range entries, const walls *list, float margin,
                       wall_group *groups);
} touch_kernels;

KERNELS_DECLARE(touch_kernels);

#endif
