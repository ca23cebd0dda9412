// The contact solver.
#ifndef SCREE_SOLVE_SOLVER_H
#define SCREE_SOLVE_SOLVER_H

#include "solve/coupling.h"

typedef struct solver {
    solver_bodies bodies;
    batches batches;
    couplings couplings;
    ARRAY(vec4) recalled;
} solver;

tuning solver_tuning(const rules *r, uint32_t substep);

// Everything that can run out of memory. Changes nothing outside the solver, and adds to `clamped`.
bool solver_plan(solver *s, const solve *job, const crew *workers, uint32_t *clamped);

// Solves, and writes every contact's point to the log. The spheres are not yet written.
void solver_run(solver *s, const solve *job, colliders *all, const crew *workers);

// Writes the points of all contacts as they stand, for a detection. They keep their last impulses,
// so that a pile does not sag in the next step.
bool solver_log_unsolved(solver *s, const solve *job, const crew *workers);

void solver_free(solver *s, memory *mem);

#endif
