// Sets up the batches of one group, and writes their results to the log.
#ifndef SCREE_SOLVE_ROW_KERNELS_H
#define SCREE_SOLVE_ROW_KERNELS_H

#include "solve/solver_data.h"

typedef struct row_kernels {
    // Reads only the last impulses of the log's points, and writes all but those.
    void (*prepare)(const solve *job, uint32_t group);
    void (*store)(const solve *job, uint32_t group);
} row_kernels;

KERNELS_DECLARE(row_kernels);

#endif
