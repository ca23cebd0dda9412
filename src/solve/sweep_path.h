// One sphere's path through a substep, swept against what could stop it. Sweeps only read the
// world; what they find is applied afterwards, in order.
#ifndef SCREE_SOLVE_SWEEP_PATH_H
#define SCREE_SOLVE_SWEEP_PATH_H

#include "collide/history.h"
#include "collide/sphere_index.h"
#include "solve/motion.h"

// A hit, with the sphere's state after it. If `link.other` is NO_INDEX, its state at the end.
typedef struct sweep_hit {
    contact_link link;
    contact_point point;
    vec3 position, velocity, spin;
    float restitution;
    uint32_t exchanges; // the other gives way: their impulse is still to be worked out
} sweep_hit;

// The spheres that a bullet may meet: slow ones by where they began, fast ones by their whole
// paths.
typedef struct targets {
    const sphere_index *index;
    const grid *paths;
    float slow_travel; // the furthest that a sphere outside `paths` moved
    bool meets_any;
} targets;

typedef struct sweep_scene {
    const motion *motion;
    const colliders *colliders;
    const collider_index *collider_index;
    const contact_log *log;
    const history *history;
    targets targets;
    float time; // of the substep's start, as a fraction of the step
} sweep_scene;

// Times are fractions of the sphere's substep.
typedef struct path {
    const sweep_scene *scene;
    sink *out;
    uint32_t slot, response;
    float radius, seconds;
    float probe; // the radius that is swept against colliders
    bool is_bullet;
    float now;
    vec3 position; // at `now`
    vec3 travel;   // over a whole substep, at the present rate
    vec3 velocity, spin;
} path;

typedef struct obstacle {
    uint32_t ref;  // NO_INDEX for none
    shape_hit hit; // its fraction is of the leg that was swept
} obstacle;

// Emits a `sweep_hit` for everything that the sphere hits, in order.
void sweep_path(const sweep_scene *scene, uint32_t slot, sink *out);

// Emits a hit at time `when` of the present leg. The sphere's state is as `p` has it now.
sweep_hit *path_emit(const path *p, uint32_t other, const shape_hit *hit, float when,
                     vec3 other_velocity, uint32_t flags);

static inline vec3 path_at(const path *p, float when) {
    return v3_add_scaled(p->position, p->travel, when - p->now);
}

#endif
