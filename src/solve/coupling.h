// Contacts between spheres and dynamic colliders, which take part with their real mass and inertia.
// They are few, so one thread solves them, between the sweeps of the batches.
#ifndef SCREE_SOLVE_COUPLING_H
#define SCREE_SOLVE_COUPLING_H

#include "solve/solver_data.h"

typedef struct couplings {
    ARRAY(struct coupled_contact) contacts;
    ARRAY(struct coupled_body) bodies;
    u32_array body_of; // by collider slot
} couplings;

// The only part that can fail. It changes nothing outside `c`.
bool coupling_reserve(couplings *c, const solve *job, memory *mem);

// As the kernels of the same names.
void coupling_prepare(couplings *c, const solve *job);
void coupling_warm(couplings *c, const solve *job, uint32_t inner_step);
void coupling_sweep(couplings *c, const solve *job, bool springs);
void coupling_move(couplings *c, const solve *job);

// Writes the contacts' impulses to the log, and adds them to the colliders'.
void coupling_store(const couplings *c, const solve *job, colliders *all);

// A swept sphere's blow at `point`. Returns the normal impulse, and changes `velocity` (w: mass).
float coupling_strike(collider *c, vec3 point, vec3 normal, float restitution, vec4 *velocity);

void coupling_free(couplings *c, memory *mem);

#endif
