// Convex pieces against each other.
#ifndef SCREE_GEOMETRY_HULL_H
#define SCREE_GEOMETRY_HULL_H

#include "geometry/piece.h"

// A bounded piece, placed in some common space.
typedef struct hull {
    const piece *piece;
    const frame *frame;
} hull;

typedef struct meeting {
    double distance; // negative for an overlap
    dvec normal;     // from the second toward the first
    dvec point;
    uint32_t feature;
} meeting;

// The hull's farthest point along `direction`.
dvec hull_support(hull h, dvec direction);

// False if the hulls are farther apart than `margin`. Unless `flat` is zero they are compared as
// their shadows along it. The depth of a cylinder's overlap may be too large, and is otherwise
// exact.
bool hulls_meet(hull a, hull b, dvec flat, double margin, meeting *found);

#endif
