#include "cells.h"

#include <stdlib.h>

// These steps keep the 27 cells around a point in 27 different chains, in a table of any size here.
enum { ROW_STEP = 263, LAYER_STEP = 69191, LEAST_CHAINS = 1 << 18 };

cells cells_create(const point *points, uint32_t capacity, float size) {
    uint32_t chains = LEAST_CHAINS;
    while (chains / 4 < capacity) chains *= 2;
    return (cells){points, size, chains - 1, allocate(chains, sizeof(uint32_t)),
                   allocate(capacity, sizeof(uint32_t))};
}

void cells_destroy(cells *grid) {
    free(grid->first);
    free(grid->next);
}

static uint32_t coordinate(const cells *grid, float value) {
    return (uint32_t)(int64_t)floor((double)value / (double)grid->size);
}

static uint32_t key_of(const cells *grid, point at) {
    return coordinate(grid, at.x) + coordinate(grid, at.y) * ROW_STEP +
           coordinate(grid, at.z) * LAYER_STEP;
}

void cells_add(cells *grid, uint32_t index) {
    uint32_t *first = &grid->first[key_of(grid, grid->points[index]) & grid->mask];
    grid->next[index] = *first;
    *first = index + 1;
}

void cells_visit(const cells *grid, point at, cells_visit_fn visit, void *context) {
    uint32_t corner = key_of(grid, at) - 1 - ROW_STEP - LAYER_STEP;
    for (uint32_t n = 0; n < 27; n++) {
        uint32_t key = corner + n % 3 + n / 3 % 3 * ROW_STEP + n / 9 * LAYER_STEP;
        for (uint32_t i = grid->first[key & grid->mask]; i; i = grid->next[i - 1]) {
            visit(context, i - 1);
        }
    }
}
