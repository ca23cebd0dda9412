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
    if (holds_centre(w, g.distance)) {
        // Only a path that passes through the hollow meets a wall.
        return hollow_sphere_cast(&w->along, (double)s->radius - w->radius, found) &&
               found->fraction > 0;
    }
    double clearance = w->radius;
    if (is_in_touch(w, g.distance)) {
        if (sweep_in_touch(w, &g, found)) return true;
        // No straight line slides along this wall. One that sets out along it may sink halfway,
        // or a rolling sphere would be stopped at once, again and again.
        bool is_along = dv_dot(g.normal, w->along.motion) <= 0.01 * dv_length(w->along.motion);
        clearance = is_along ? min_d(g.distance, w->radius / 2) : g.distance;
        clearance = clamp_d(clearance, w->skin / 2, w->radius);
    }
    return hollow_sphere_cast(&w->along, (double)s->radius - clearance, found);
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

// The sphere is stopped only if it would come nearer than it is at the start, that is, where a
// smaller core would touch. The edges of a floor that it slides on never stop that.
static bool sweep_from_outside(const shape *s, const frame *f, sweep w, gap g, arrival *found) {
    g = lift_start(s, f, &w, g);
    double core = w.radius;
    if (is_in_touch(&w, g.distance)) {
        core = clamp_d(g.distance - allowed_sinking(&w, g.distance), 0, w.radius);
    }
    piece met;
    if (!heavy_cast(s, f, &w.along, core, found, &met)) return false;
    arrival whole;
    if (core < w.radius && piece_cast(&met, &w.along, w.radius, found->fraction, &whole)) {
        found->fraction = whole.fraction;
    }
    return true;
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
