// A plain hash grid of points, for placing spheres and for the gates.
#ifndef SCREE_BENCH_CELLS_H
#define SCREE_BENCH_CELLS_H

#include "support.h"

typedef struct cells {
    const point *points;
    float size;
    uint32_t mask;
    uint32_t *first, *next; // indices plus one, so that 0 ends a chain
} cells;

typedef void (*cells_visit_fn)(void *context, uint32_t index);

// Starts empty, with room for `capacity` of `points`.
cells cells_create(const point *points, uint32_t capacity, float size);
void cells_destroy(cells *grid);
void cells_add(cells *grid, uint32_t index);

// Visits, once each, at least the added points that are within `size` of `at` on every axis.
void cells_visit(const cells *grid, point at, cells_visit_fn visit, void *context);

#endif
