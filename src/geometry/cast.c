// A moving sphere or a ray against a shape, for queries.
#include "geometry/cast.h"

#include "geometry/tiles.h"

bool hollow_sphere_cast(const path *along, double room, arrival *found) {
    if (dv_length(path_at(along, 1)) < room) return false;
    double speed_sq = dv_length_sq(along->motion);
    if (speed_sq == 0) return false;
    double outward = dv_dot(along->start, along->motion);
    double spare = room * room - dv_length_sq(along->start);
    double discriminant = outward * outward + speed_sq * spare;
    double fraction = discriminant > 0 ? (sqrt(discriminant) - outward) / speed_sq : 0;
    if (fraction > 1 && spare < 0) return false;
    fraction = clamp_d(fraction, 0, 1);
    dvec back = dv_normalize_or(dv_neg(along->motion), dv(1, 0, 0));
    *found = (arrival){fraction, dv_normalize_or(dv_neg(path_at(along, fraction)), back), 0};
    return true;
}

typedef struct cast_search {
    search search;
    arrival first;
    piece *met; // that `first` is on
} cast_search;

static void keep_first(search *s, const piece *p) {
    cast_search *self = (cast_search *)s;
    arrival found;
    if (!piece_cast(p, &s->along, s->radius, s->limit, &found)) return;
    if (found.fraction == self->first.fraction && found.feature >= self->first.feature) return;
    self->first = found;
    *self->met = *p;
    s->limit = found.fraction;
}

bool heavy_cast(const shape *s, const frame *f, const path *along, double radius, arrival *found,
                piece *met) {
    cast_search self;
    search_init(&self.search, SEARCH_PATH, f, *along, radius, keep_first);
    self.first = (arrival){D_INFINITY, {0, 1, 0}, NO_INDEX};
    self.met = met;
    heavy_search(s, &self.search);
    *found = self.first;
    return found->fraction <= 1;
}

static dvec triangle_face(const piece *met, dvec motion, dvec fallback) {
    dvec face = dv_normalize_or(triangle_normal(met->corners), fallback);
    double closing = -dv_dot(face, motion);
    if (fabs(closing) <= dv_largest(motion) * CAST_TOLERANCE) return fallback;
    return closing > 0 ? face : dv_neg(face);
}

static dvec tile_face(const tiles *t, int endless, const arrival *at) {
    dvec normal = at->normal;
    double most = 0;
    for (int axis = 0; axis < 3; axis++) {
        double share = dv_at(at->normal, axis);
        dvec face = dv_along(axis, share < 0 ? -1 : 1);
        if (fabs(share) <= most || fabs(share) == 1) continue;
        if (tiles_is_filled(t, endless, dv_add(tiles_cell(t, at->feature), face))) continue;
        most = fabs(share);
        normal = face;
    }
    return normal;
}

static bool cast_heavy(const shape *s, const frame *f, const path *along, double radius,
                       arrival *found) {
    piece met;
    if (!heavy_cast(s, f, along, radius, found, &met)) return false;
    // A ray that lands on a seam may meet an inner edge first. It is given the normal of a real
    // face.
    if (radius == 0) {
        found->normal = s->tiles ? tile_face(s->tiles, f->endless, found)
                                 : triangle_face(&met, along->motion, found->normal);
    }
    return true;
}

static bool cast_walls(const shape *s, const frame *f, const path *along, double radius,
                       arrival *first) {
    first->fraction = D_INFINITY;
    for (uint32_t wall = 0; wall < WALL_COUNT; wall++) {
        gap g = wall_gap(s, f, wall, along->start);
        arrival found;
        if (wall_cast(&g, along->motion, radius, &found) && found.fraction < first->fraction)
            *first = found;
    }
    return first->fraction <= 1;
}

static bool cast_local(const shape *s, const frame *f, const path *along, double radius,
                       arrival *found) {
    if (!shape_is_heavy(s) && !s->inside) {
        piece p;
        piece_of_shape(&p, s, f);
        return piece_cast(&p, along, radius, 1, found);
    }
    gap g = shape_gap(s, f, along->start, radius);
    if (g.distance <= radius) {
        *found = arrival_at_start(&g);
        return true;
    }
    if (shape_is_heavy(s)) return cast_heavy(s, f, along, radius, found);
    if (s->type == SCREE_SHAPE_BOX) return cast_walls(s, f, along, radius, found);
    return hollow_sphere_cast(along, (double)s->radius - radius, found);
}

bool shape_cast(const shape *s, const pose *at, int flat_axis, vec3 start, vec3 motion,
                float radius, shape_hit *hit) {
    frame f;
    if (!frame_of_shape(&f, s, at, flat_axis)) return false;
    path along = path_in_frame(&f, start, motion);
    arrival found;
    if (!cast_local(s, &f, &along, (double)radius, &found)) return false;
    hit->fraction = (float)found.fraction;
    hit->feature = found.feature;
    // A floor under a 2D world stops only a cast that leaves the plane.
    return frame_normal(&f, found.normal, &hit->normal) || v3_at(motion, flat_axis) != 0;
}
