// Every solid but a hollow sphere is a union of convex pieces, in its local space. A piece needs to
// know only its distance from a point: touches, casts and sweeps are all built on that.
#ifndef SCREE_GEOMETRY_PIECE_H
#define SCREE_GEOMETRY_PIECE_H

#include "geometry/frame.h"

typedef enum piece_kind { PIECE_BOX, PIECE_CAPSULE, PIECE_CYLINDER, PIECE_TRIANGLE } piece_kind;

typedef struct piece {
    piece_kind kind;
    uint32_t feature;
    union {
        dbox box; // may be endless, as for a plane
        struct {
            double radius, half_length; // along Y; a sphere is a capsule of no length
            dvec flat;                  // a direction that is no way out, or zero
        } round;
        dvec corners[3];
    };
} piece;

// How a point stands to a solid.
typedef struct gap {
    double distance; // negative inside
    dvec normal;     // unit, leading out
    uint32_t feature;
} gap;

// The order of gaps everywhere: nearest first, then by feature.
static inline bool gap_is_before(const gap *a, const gap *b) {
    return a->distance < b->distance || (a->distance == b->distance && a->feature < b->feature);
}

// The one piece of a convex shape or a plane.
static FORCE_INLINE void piece_of_shape(piece *p, const shape *s, const frame *f) {
    p->feature = 0;
    if (s->type == SCREE_SHAPE_BOX) {
        p->kind = PIECE_BOX;
        p->box = dbox_endless(dbox_around(dv_splat(0), dv_from(s->half_extents)), f->endless);
    } else if (s->type == SCREE_SHAPE_PLANE) {
        double half = s->half_extent > 0 ? (double)s->half_extent : D_INFINITY;
        p->kind = PIECE_BOX;
        p->box = (dbox){dv(-half, -D_INFINITY, -half), dv(half, 0, half)};
    } else {
        double radius = (double)s->radius;
        double half = s->type == SCREE_SHAPE_SPHERE ? 0 : 0.5 * (double)s->height;
        p->kind = s->type == SCREE_SHAPE_CYLINDER ? PIECE_CYLINDER : PIECE_CAPSULE;
        p->round.radius = radius;
        p->round.half_length = p->kind == PIECE_CYLINDER ? half : max_d(half - radius, 0);
        p->round.flat = frame_flat(f);
    }
}

// How a point stands to one wall of a hollow box. Walls across the endless axis are infinitely far.
static FORCE_INLINE gap wall_gap(const shape *s, const frame *f, uint32_t wall, dvec point) {
    int axis = (int)(wall / 2);
    double side = wall % 2 ? 1 : -1;
    double half = axis == f->endless ? D_INFINITY : (double)v3_at(s->half_extents, axis);
    return (gap){half - side * dv_at(point, axis), dv_along(axis, -side), wall};
}

gap hollow_sphere_gap(const shape *s, const frame *f, dvec point);

gap piece_gap(const piece *p, dvec point);

// Twice the triangle's area, along the normal of its winding.
static inline dvec triangle_normal(const dvec corners[3]) {
    return dv_cross(dv_sub(corners[1], corners[0]), dv_sub(corners[2], corners[0]));
}

// A point that moves from `start` to `start + motion`.
typedef struct path {
    dvec start, motion;
} path;

static inline dvec path_at(const path *p, double fraction) {
    return dv_add_scaled(p->start, p->motion, fraction);
}

typedef struct arrival {
    double fraction;
    dvec normal;
    uint32_t feature;
} arrival;

// Relative to the coordinates: how near counts as touching. It is far above the rounding of
// doubles, so no ray slips between two pieces, and far below that of floats.
#define CAST_TOLERANCE 0x1p-36

// Where the path first comes within `radius` of the piece, if it does by the fraction `limit`.
bool piece_cast(const piece *p, const path *along, double radius, double limit, arrival *found);

#endif
