// A collider's shape, and the exact tests of a sphere against it. Arguments and results are in
// world space. `flat_axis` is the axis that a 2D world locks, or -1: boxes and tiles are then
// endless along it, and every normal is perpendicular to it.
#ifndef SCREE_GEOMETRY_SHAPE_H
#define SCREE_GEOMETRY_SHAPE_H

#include "base/vec.h"
#include "scree/colliders.h"

typedef struct shape {
    uint32_t type; // a scree_shape
    uint32_t inside;
    float radius, height;
    vec3 half_extents;
    vec3 normal;
    float half_extent;
    vec3 cell_size;
    struct mesh *mesh;
    struct heightfield *heightfield;
    struct tiles *tiles;
} shape;

typedef struct touch {
    vec3 normal;      // unit, from the shape toward the sphere
    float depth;      // negative for a gap; above the radius when the centre is inside
    uint32_t feature; // the triangle or tile, a container's wall, or 0
} touch;

enum { MAX_TOUCHES = 8 };

// The places where the sphere overlaps the shape or is within `margin` of it, deepest first. A
// convex shape gives at most one. The others give one for each direction that holds the sphere, and
// none for an inner edge.
uint32_t shape_touch(const shape *s, const pose *at, int flat_axis, vec3 centre, float radius,
                     float margin, touch touches[MAX_TOUCHES]);

typedef struct shape_hit {
    float fraction; // of the motion, 0 to 1
    vec3 normal;
    uint32_t feature;
} shape_hit;

// For queries: the first touch of a sphere (radius 0: a ray) that moves by `motion`. One that
// starts in touch, or inside the solid, hits at fraction 0.
bool shape_cast(const shape *s, const pose *at, int flat_axis, vec3 start, vec3 motion,
                float radius, shape_hit *hit);

// For the step: as shape_cast, but a part that the sphere starts in touch with stops it only if it
// moves further in, and a solid that holds its centre lets it leave. No centre leaks through a
// seam.
bool shape_sweep(const shape *s, const pose *at, int flat_axis, vec3 start, vec3 motion,
                 float radius, shape_hit *hit);

// Bounds of the solid: infinite where it is endless, as for a container.
aabb shape_bounds(const shape *s, const pose *at, int flat_axis);

#endif
