// Sets aside the contacts of spheres that stop stepping, until they step again.
#ifndef SCREE_COLLIDE_KEEPING_H
#define SCREE_COLLIDE_KEEPING_H

#include "collide/history.h"
#include "collide/roster.h"

// Scratch, by contact.
typedef struct keeper {
    ARRAY(uint8_t) stays;
    ARRAY(contact_stamps) stamps;
} keeper;

// Moves to the kept list the live contacts of which no sphere is on the roster.
bool keep_parked(keeper *k, history *h, contact_log *log, const roster *movers, const spheres *s,
                 const colliders *c, uint32_t substeps, const crew *workers);

void keeper_free(keeper *k, memory *mem);

#endif
