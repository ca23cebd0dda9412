// A moving sphere against a shape, for the step. Its centre must never cross a solid, and yet it
// must slide freely over whatever it rests on.
//
// The caller rounds positions to floats, so everything is measured in a skin of a few roundings. A
// smaller sphere is swept as one of that radius, and sinking by less than it is sliding. What a
// sphere may sink falls away as its centre nears the surface, so no creeping gets it through.
#include "geometry/cast.h"

// Strides out of a heightfield or tiles before the rest of the motion is taken to be inside too.
enum { MAX_ESCAPE_STRIDES = 64 };

typedef struct sweep {
    path along;
    double radius, skin;
} sweep;

float shape_skin(const pose *at, vec3 start, vec3 motion) {
    double scale = dv_largest(dv_from(start)) + dv_largest(dv_from(motion)) +
                   dv_largest(dv_from(at->position));
    return (float)max_d(scale * 0x1p-21, 1e-20);
}

static bool is_in_touch(const sweep *w, double distance) { return distance <= w->radius + w->skin; }
static bool holds_centre(const sweep *w, double distance) { return distance < -w->skin; }

static double allowed_sinking(const sweep *w, double distance) {
    return clamp_d(max_d(distance - w->skin / 2, distance / 64), 0, w->skin);
}

// For a sphere in touch with a convex solid, which lies wholly behind the plane of `g`.
static bool sweep_in_touch(const sweep *w, const gap *g, arrival *found) {
    *found = arrival_at_start(g);
    return !holds_centre(w, g->distance) &&
           -dv_dot(g->normal, w->along.motion) > allowed_sinking(w, g->distance);
}

static bool sweep_convex(const shape *s, const frame *f, const sweep *w, arrival *found) {
    piece p;
    piece_of_shape(&p, s, f);
    gap g = piece_gap(&p, w->along.start);
    if (is_in_touch(w, g.distance)) return sweep_in_touch(w, &g, found);
    if (g.distance + dv_dot(g.normal, w->along.motion) > w->radius) return false;
    return piece_cast(&p, &w->along, w->radius, 1, found);
}

static bool sweep_walls(const shape *s, const frame *f, const sweep *w, arrival *first) {
    dvec farthest = dv_max(dv_abs(w->along.start), dv_abs(path_at(&w->along, 1)));
    dvec room = dv_sub(dv_from(s->half_extents), farthest);
    if (!is_in_touch(w, min_d(min_d(room.x, room.y), room.z))) return false;
    first->fraction = D_INFINITY;
    for (uint32_t wall = 0; wall < WALL_COUNT; wall++) {
        gap g = wall_gap(s, f, wall, w->along.start);
        arrival found;
        bool stops = is_in_touch(w, g.distance) ? sweep_in_touch(w, &g, &found)
                                                : wall_cast(&g, w->along.motion, w->radius, &found);
        if (stops && found.fraction < first->fraction) *first = found;
    }
    return first->fraction <= 1;
}

static bool sweep_hollow_sphere(const shape *s, const frame *f, const sweep *w, arrival *found) {
    gap g = hollow_sphere_gap(s, f, w->along.start);
    double clearance = w->radius;
    if (is_in_touch(w, g.distance)) {
        if (sweep_in_touch(w, &g, found)) return true;
        // No straight line slides along this wall. One that sets out along it may sink halfway,
        // or a rolling sphere would be stopped at once, again and again.
        double leaving = dv_dot(g.normal, w->along.motion);
        bool is_along = leaving <= 0.01 * dv_length(w->along.motion);
        clearance = clamp_d(is_along ? g.distance / 2 : g.distance, w->skin / 2, w->radius);
    }
    double room = (double)s->radius - clearance;
    // From inside the solid, only a path that passes through the hollow meets a wall.
    double speed_sq = dv_length_sq(w->along.motion);
    if (holds_centre(w, g.distance) && speed_sq > 0) {
        double nearest = clamp_d(-dv_dot(w->along.start, w->along.motion) / speed_sq, 0, 1);
        path rest = {path_at(&w->along, nearest), dv_scale(w->along.motion, 1 - nearest)};
        if (dv_length(rest.start) >= room || !hollow_sphere_cast(&rest, room, found)) return false;
        found->fraction = nearest + (1 - nearest) * found->fraction;
        return true;
    }
    return hollow_sphere_cast(&w->along, room, found);
}

// A piece stops the sphere only if it would come nearer than the whole shape is at the start, that
// is, if it would touch a smaller `core`. The edges of a floor that it slides on never do.
typedef struct sweep_search {
    search search;
    double core;
    arrival first;
    double core_fraction; // of `first`
} sweep_search;

static void keep_first_stop(search *s, const piece *p) {
    sweep_search *self = (sweep_search *)s;
    arrival found;
    if (!piece_cast(p, &s->along, s->radius, s->limit, &found)) return;
    arrival core = found;
    if (self->core < s->radius && !piece_cast(p, &s->along, self->core, 1, &core)) return;
    if (found.fraction == self->first.fraction &&
        (core.fraction > self->core_fraction ||
         (core.fraction == self->core_fraction && found.feature >= self->first.feature))) {
        return;
    }
    self->first = (arrival){found.fraction, core.normal, found.feature};
    self->core_fraction = core.fraction;
    s->limit = found.fraction;
}

// A centre right on the surface has no side. It is lifted a hair, off up to three faces of a
// corner.
static gap lift_start(const shape *s, const frame *f, sweep *w, gap g) {
    for (int face = 0; face < 3 && g.distance < w->skin / 128; face++) {
        w->along.start = dv_add_scaled(w->along.start, g.normal, w->skin / 64 - g.distance);
        g = heavy_gap(s, f, w->along.start, w->radius + w->skin);
    }
    return g;
}

static bool sweep_from_outside(const shape *s, const frame *f, sweep w, gap g, arrival *found) {
    g = lift_start(s, f, &w, g);
    sweep_search self;
    search_init(&self.search, SEARCH_PATH, f, w.along, w.radius, keep_first_stop);
    self.core = w.radius;
    if (is_in_touch(&w, g.distance)) {
        self.core = clamp_d(g.distance - allowed_sinking(&w, g.distance), 0, w.radius);
    }
    self.first = (arrival){D_INFINITY, {0, 1, 0}, NO_INDEX};
    self.core_fraction = D_INFINITY;
    heavy_search(s, &self.search);
    *found = self.first;
    return found->fraction <= 1;
}

// A centre inside may leave, but the next wall of the same shape still stops it.
static bool sweep_heavy(const shape *s, const frame *f, const sweep *w, arrival *found) {
    sweep rest = *w;
    double done = 0;
    for (int stride = 0; stride < MAX_ESCAPE_STRIDES && done < 1; stride++) {
        rest.along = (path){path_at(&w->along, done), dv_scale(w->along.motion, 1 - done)};
        gap g = heavy_gap(s, f, rest.along.start, w->radius + w->skin);
        if (!holds_centre(w, g.distance)) {
            if (!sweep_from_outside(s, f, rest, g, found)) return false;
            found->fraction = done + (1 - done) * found->fraction;
            return true;
        }
        double cell = (double)min_f(s->cell_size.x, min_f(s->cell_size.y, s->cell_size.z));
        done += (cell / 4 - g.distance) / max_d(dv_length(w->along.motion), 1e-100);
    }
    return false;
}

static bool sweep_local(const shape *s, const frame *f, const sweep *w, arrival *found) {
    if (shape_is_heavy(s)) return sweep_heavy(s, f, w, found);
    if (!s->inside) return sweep_convex(s, f, w, found);
    return s->type == SCREE_SHAPE_BOX ? sweep_walls(s, f, w, found)
                                      : sweep_hollow_sphere(s, f, w, found);
}

bool shape_sweep(const shape *s, const pose *at, int flat_axis, vec3 start, vec3 motion,
                 float radius, shape_hit *hit) {
    frame f;
    if (v3_is_zero(motion) || !frame_of_shape(&f, s, at, flat_axis)) return false;
    float skin = shape_skin(at, start, motion);
    // The path ends where the caller's sum will, rounding and all.
    dvec moved = dv_sub(dv_from(v3_add(start, motion)), dv_from(start));
    sweep w = {{frame_to_local(&f, dv_from(start)), frame_unrotate(&f, moved)},
               (double)max_f(radius, skin),
               (double)skin};
    arrival found;
    if (!sweep_local(s, &f, &w, &found)) return false;
    hit->fraction = (float)found.fraction;
    hit->feature = found.feature;
    if (!frame_normal(&f, found.normal, &hit->normal)) {
        // A wall that leans almost flat is still a wall.
        vec3 back = v3_normalize_or(v3_with(v3_neg(motion), flat_axis, 0), v3_splat(0));
        if (v3_is_zero(back)) return false;
        hit->normal = v3_normalize_or(v3_with(hit->normal, flat_axis, 0), back);
    }
    return true;
}
