// The world: all state, owned here and lent to the stages piece by piece.
#ifndef SCREE_WORLD_WORLD_H
#define SCREE_WORLD_WORLD_H

#include "bodies/rules.h"
#include "world/physics.h"

// How far the world is into a step, which decides the calls that are allowed.
typedef enum activity {
    ACTIVITY_IDLE,
    ACTIVITY_SYSTEM, // a system runs: bodies may be spawned and written; destroying marks them
    ACTIVITY_JOB     // a job or the library runs: only reads
} activity;

struct scree_world {
    memory memory;
    crew crew;
    rules rules;
    spheres spheres;
    colliders colliders;
    physics physics;
    struct gameplay *gameplay; // triggers, events, damage, and the contact buffers
    struct schedule *schedule; // the clock, systems and jobs
    struct lock *cache_lock;   // held while a reader fills a cache
    activity activity;
    bool in_step;
    uint64_t step; // the running step's number, or the last one's; the first is 1
    scree_stats stats;
};

#endif
