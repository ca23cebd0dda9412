// A grid of heights, solid below. Its pieces are two triangles a cell, and walls down its border.
#ifndef SCREE_GEOMETRY_HEIGHTFIELD_H
#define SCREE_GEOMETRY_HEIGHTFIELD_H

#include "geometry/heavy.h"
#include "geometry/mesh_kernels.h"

typedef struct height_range {
    float low, high;
} height_range;

typedef struct heightfield {
    heavy heavy;
    uint32_t columns, rows; // of samples
    dvec cell_size;
    float *heights;
    const mesh_kernels *kernels;

    // For each level from 1 to `top_level`, the range of each square of 2^level cells.
    height_range *ranges;
    uint32_t range_count, top_level;
    uint32_t level_start[32];
} heightfield;

scree_result heightfield_create(heightfield **made, const scree_collider_def *def, memory *mem);
void heightfield_free(heightfield *h, memory *mem);

// As shape_set_heights. Replaces `*h` with a copy if it is shared.
scree_result heightfield_edit(heightfield **h, uint32_t first_column, uint32_t first_row,
                              uint32_t columns, uint32_t rows, const float *heights, memory *mem,
                              aabb *changed);

static inline dvec heightfield_sample(const heightfield *h, uint32_t column, uint32_t row) {
    double height = (double)h->heights[(size_t)row * h->columns + column];
    return dv_mul(dv(column, height, row), h->cell_size);
}

static inline uint32_t squares_across(uint32_t samples, uint32_t level) {
    return ((samples - 2) >> level) + 1;
}

static inline height_range *stored_range(const heightfield *h, uint32_t level, uint32_t column,
                                         uint32_t row) {
    return &h->ranges[h->level_start[level] + row * squares_across(h->columns, level) + column];
}

// The range of heights in the square (column, row) of 2^level cells a side.
static inline height_range heightfield_range(const heightfield *h, uint32_t level, uint32_t column,
                                             uint32_t row) {
    if (level > 0) return *stored_range(h, level, column, row);
    const float *front = &h->heights[(size_t)row * h->columns + column];
    const float *back = front + h->columns;
    return (height_range){min_f(min_f(front[0], front[1]), min_f(back[0], back[1])),
                          max_f(max_f(front[0], front[1]), max_f(back[0], back[1]))};
}

void heightfield_search(const heightfield *h, search *wanted);

// As `find_among`, for a ball over a few cells; LEFT_TO_DOUBLES at the border or under the surface.
uint32_t heightfield_find_nearest(const heightfield *h, dvec centre, float reach, float tolerance,
                                  touch *touches);

// Whether the surface is at or over `point`; if so, `above` is the gap to that triangle's plane.
bool heightfield_is_over(const heightfield *h, dvec point, gap *above);

#endif
