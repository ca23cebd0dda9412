// The distance from a point to a triangle, inline for the loops that live on it.
#ifndef SCREE_GEOMETRY_TRIANGLE_H
#define SCREE_GEOMETRY_TRIANGLE_H

#include "geometry/piece.h"

// Whether the point that is `from_start` from an edge's start lies on or beyond that edge.
static FORCE_INLINE uint32_t is_beyond_edge(dvec edge, dvec from_start, dvec normal) {
    return dv_dot(dv_cross(edge, from_start), normal) <= 0;
}

// To `p` from the nearest of the edges in the bit set `edges`.
static FORCE_INLINE dvec offset_from_edges(const dvec corners[3], uint32_t edges, dvec p) {
    dvec nearest = dv_splat(D_INFINITY);
    for (; edges; edges &= edges - 1) {
        uint32_t i = count_trailing_zeros32(edges);
        dvec edge = dv_sub(corners[(i + 1) % 3], corners[i]);
        dvec from_start = dv_sub(p, corners[i]);
        double along = dv_dot(edge, from_start) / (dv_length_sq(edge) + 1e-300);
        dvec offset = dv_add_scaled(from_start, edge, -clamp_d(along, 0, 1));
        if (dv_length_sq(offset) < dv_length_sq(nearest)) nearest = offset;
    }
    return nearest;
}

// Sets the distance and normal of `g`, unless the point is clearly farther than `reach`.
static FORCE_INLINE bool triangle_gap(const dvec corners[3], dvec p, double reach, gap *g) {
    dvec a = corners[0];
    dvec b = corners[1];
    dvec c = corners[2];
    dvec normal = triangle_normal(corners);
    uint32_t edges = is_beyond_edge(dv_sub(b, a), dv_sub(p, a), normal) |
                     is_beyond_edge(dv_sub(c, b), dv_sub(p, b), normal) << 1 |
                     is_beyond_edge(dv_sub(a, c), dv_sub(p, c), normal) << 2;
    if (edges) {
        dvec offset = offset_from_edges(corners, edges, p);
        double distance_sq = dv_length_sq(offset);
        if (distance_sq > reach * reach * (1 + CAST_TOLERANCE)) return false;
        if (distance_sq > 1e-200) {
            g->distance = sqrt(distance_sq);
            g->normal = dv_scale(offset, 1 / g->distance);
            return true;
        }
    }
    normal = dv_normalize_or(normal, dv(0, 1, 0));
    double height = edges ? 0 : dv_dot(normal, dv_sub(p, a));
    g->distance = fabs(height);
    g->normal = dv_scale(normal, height < 0 ? -1 : 1);
    return true;
}

// The gap to any piece, if it is within `reach`.
static FORCE_INLINE bool piece_gap_within(const piece *p, dvec point, double reach, gap *g) {
    if (p->kind != PIECE_TRIANGLE) {
        *g = piece_gap(p, point);
    } else if (!triangle_gap(p->corners, point, reach, g)) {
        return false;
    }
    g->feature = p->feature;
    return g->distance <= reach;
}

#endif
