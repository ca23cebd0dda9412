// What casts and sweeps share.
#ifndef SCREE_GEOMETRY_CAST_H
#define SCREE_GEOMETRY_CAST_H

#include "geometry/touch.h"

static FORCE_INLINE path path_in_frame(const frame *f, vec3 start, vec3 motion) {
    return (path){frame_to_local(f, dv_from(start)), frame_unrotate(f, dv_from(motion))};
}

static inline arrival arrival_at_start(const gap *g) { return (arrival){0, g->normal, g->feature}; }

// Where a path that starts `g` from a flat wall comes within `radius` of it.
static inline bool wall_cast(const gap *g, dvec motion, double radius, arrival *found) {
    double closing = -dv_dot(g->normal, motion);
    if (closing <= 0 || g->distance - radius > closing) return false;
    *found = (arrival){(g->distance - radius) / closing, g->normal, g->feature};
    return true;
}

// The first piece of a mesh, heightfield or tiles that comes within `radius` of the path.
bool heavy_cast(const shape *s, const frame *f, const path *along, double radius, arrival *found,
                piece *met);

// Where a path leaves the ball of radius `room` about the origin; 0 if it is never in it.
bool hollow_sphere_cast(const path *along, double room, arrival *found);

#endif
