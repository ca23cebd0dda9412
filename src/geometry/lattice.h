// Searches a regular grid of cells through the octree that it implies: the node (i, j, k) of level
// n spans 2^n cells a side. A small search starts at the cells, and a large one skips empty space.
#ifndef SCREE_GEOMETRY_LATTICE_H
#define SCREE_GEOMETRY_LATTICE_H

#include "geometry/heavy.h"

typedef struct lattice_node {
    int32_t at[3];
    int32_t level;
} lattice_node;

// The first member of whatever its functions need.
typedef struct lattice {
    search *search;
    const heavy *heavy;
    dvec cell_size;
    int32_t low[3], high[3]; // the first and last cells that may hold anything
    int endless;             // the axis along which every node is endless, or -1

    // Whether the node may hold anything. May shrink `box`, its bounds.
    bool (*holds)(const struct lattice *l, lattice_node node, dbox *box);
    void (*visit_cell)(const struct lattice *l, lattice_node cell, const dbox *box);
} lattice;

// `value` / 2^bits, rounded down.
static inline int32_t shift_down(int32_t value, int32_t bits) {
    return value >= 0 ? value >> bits : ~(~value >> bits);
}

void lattice_search(const lattice *l);

#endif
