// Filled cells of a grid, anywhere in the range of int32. Each is a box; what keeps their inner
// faces and edges from being felt is the same as for a mesh, in touch.c and sweep.c.
#ifndef SCREE_GEOMETRY_TILES_H
#define SCREE_GEOMETRY_TILES_H

#include "geometry/node_map.h"

typedef struct tiles {
    heavy heavy;
    dvec cell_size;
    ARRAY(scree_cell) cells; // without repeats; the last takes the place of one that is emptied
    node_map nodes; // a cell's place in `cells`, and how many children each node above it has

    // The first and last cells along each axis, and how many tiles lie in each of those layers.
    int32_t low[3], high[3];
    uint32_t at_low[3], at_high[3];
} tiles;

scree_result tiles_create(tiles **made, const scree_collider_def *def, memory *mem);
void tiles_free(tiles *t, memory *mem);

// As shape_set_tiles. Replaces `*t` with a copy if it is shared.
scree_result tiles_edit(tiles **t, const scree_cell *cells, uint32_t count, bool filled,
                        memory *mem, aabb *changed);

static inline lattice_node node_of_cell(scree_cell cell) {
    return (lattice_node){{cell.i, cell.j, cell.k}, 0};
}

static inline dbox tiles_cell_box(const tiles *t, dvec cell) {
    return (dbox){dv_mul(cell, t->cell_size), dv_mul(dv_add(cell, dv_splat(1)), t->cell_size)};
}

static inline dvec tiles_cell(const tiles *t, uint32_t tile) {
    return dv(t->cells.data[tile].i, t->cells.data[tile].j, t->cells.data[tile].k);
}

void tiles_search(const tiles *t, search *wanted);

// Whether there is a tile at `cell`, in whole numbers, or anywhere along the `endless` axis from
// it.
bool tiles_is_filled(const tiles *t, int endless, dvec cell);

// From a point in `tile` to the nearest empty cell. Beyond four cells it looks only along the axes.
gap tiles_way_out(const tiles *t, int endless, dvec point, uint32_t tile);

#endif
