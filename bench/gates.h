// Judges a state from positions and velocities alone.
#ifndef SCREE_BENCH_GATES_H
#define SCREE_BENCH_GATES_H

#include "scenes.h"

typedef struct quality {
    double energy, mean_overlap, top_overlap, rms_speed, mean_height; // as in `limits`
    uint32_t escaped;      // outside the room, or not finite
    uint32_t stuck;        // where they were in `earlier`
    uint32_t in_obstacles; // with their centre inside one
} quality;

// `earlier` holds positions that every sphere should have left. Overlaps count only where `chosen`
// is set for both spheres; NULL chooses all.
quality quality_measure(const scene *s, const point *earlier, const point *positions,
                        const point *velocities, const bool *chosen);

bool gate_holds(const limits *g, const quality *q);

// The verdict, and the figures that the gate limits.
typedef struct verdict {
    char text[200];
} verdict;

verdict gate_describe(const limits *g, const quality *q);

#endif
