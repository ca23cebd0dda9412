#include "geometry/heavy.h"

#include "geometry/heightfield.h"
#include "geometry/mesh.h"
#include "geometry/tiles.h"
#include "geometry/triangle.h"

void heavy_search(const shape *s, search *wanted) {
    if (s->mesh) mesh_search(s->mesh, wanted);
    if (s->heightfield) heightfield_search(s->heightfield, wanted);
    if (s->tiles) tiles_search(s->tiles, wanted);
}

typedef struct nearest_search {
    search search;
    gap nearest;
} nearest_search;

static void keep_nearest(search *s, const piece *p) {
    nearest_search *self = (nearest_search *)s;
    gap g;
    if (!piece_gap_within(p, s->along.start, s->radius, &g) || !gap_is_before(&g, &self->nearest))
        return;
    self->nearest = g;
    s->radius = max_d(g.distance, 0);
}

gap heavy_nearest_piece(const shape *s, const frame *f, dvec point, double radius) {
    nearest_search self;
    search_init(&self.search, SEARCH_BALL, f, (path){point, dv_splat(0)}, radius, keep_nearest);
    self.nearest = (gap){D_INFINITY, {0, 1, 0}, NO_INDEX};
    heavy_search(s, &self.search);
    return self.nearest;
}

bool heavy_way_out(const shape *s, const frame *f, dvec point, const gap *nearest, gap *out) {
    if (s->tiles && nearest->distance <= 0) {
        *out = tiles_way_out(s->tiles, f->endless, point, nearest->feature);
        return true;
    }
    gap above;
    if (!s->heightfield || !heightfield_is_over(s->heightfield, point, &above)) return false;
    // The surface straight above is the fallback when the point is too near it to have a direction.
    *out = nearest->distance < D_INFINITY ? *nearest : heavy_nearest_piece(s, f, point, D_INFINITY);
    bool has_direction = out->distance > dv_largest(point) * CAST_TOLERANCE;
    if (has_direction) out->normal = dv_neg(out->normal);
    if (!has_direction && -above.distance <= 2 * dv_largest(point) * CAST_TOLERANCE) *out = above;
    out->distance = -fabs(out->distance);
    return true;
}

gap heavy_gap(const shape *s, const frame *f, dvec point, double radius) {
    gap nearest = heavy_nearest_piece(s, f, point, radius);
    gap out;
    return heavy_way_out(s, f, point, &nearest, &out) ? out : nearest;
}
