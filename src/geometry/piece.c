#include "geometry/piece.h"

#include "geometry/triangle.h"

// Each step of a grazing cast halves the way that is left, and other casts take two or three.
enum { MAX_CAST_STEPS = 96 };

static gap box_gap(const dbox *box, dvec p) {
    dvec offset = dbox_offset(*box, p);
    double distance = dv_length(offset);
    if (distance > 0) return (gap){distance, dv_scale(offset, 1 / distance), 0};
    gap nearest = {-D_INFINITY, {0, 1, 0}, 0};
    for (int axis = 0; axis < 3; axis++) {
        double above = dv_at(p, axis) - dv_at(box->max, axis);
        double below = dv_at(box->min, axis) - dv_at(p, axis);
        if (above > nearest.distance) nearest = (gap){above, dv_along(axis, 1), 0};
        if (below > nearest.distance) nearest = (gap){below, dv_along(axis, -1), 0};
    }
    return nearest;
}

// A direction that is square to both Y and `flat`.
static dvec sideways(dvec flat) { return dv_normalize_or(dv(flat.z, 0, -flat.x), dv(1, 0, 0)); }

// In 2D, a point inside must leave within the plane, wherever it lies along the flat axis.
static dvec way_out(dvec normal, dvec flat) {
    return fabs(dv_dot(normal, flat)) > 1 - 1e-6 ? sideways(flat) : normal;
}

static gap capsule_gap(const piece *c, dvec p) {
    p.y -= clamp_d(p.y, -c->round.half_length, c->round.half_length);
    double length = dv_length(p);
    dvec normal = length > 0 ? dv_scale(p, 1 / length) : sideways(c->round.flat);
    if (length < c->round.radius) normal = way_out(normal, c->round.flat);
    return (gap){length - c->round.radius, normal, 0};
}

static gap cylinder_gap(const piece *c, dvec p) {
    double length = sqrt(p.x * p.x + p.z * p.z);
    dvec out = length > 0 ? dv(p.x / length, 0, p.z / length) : sideways(c->round.flat);
    gap side = {length - c->round.radius, out, 0};
    gap cap = {fabs(p.y) - c->round.half_length, dv(0, p.y < 0 ? -1 : 1, 0), 0};
    if (side.distance > 0 && cap.distance > 0) {
        dvec offset = dv_add_scaled(dv_scale(side.normal, side.distance), cap.normal, cap.distance);
        return (gap){dv_length(offset), dv_normalize_or(offset, out), 0};
    }
    if (side.distance > 0) return side;
    bool caps_are_shut = fabs(c->round.flat.y) > 1 - 1e-6;
    if (cap.distance > 0 || (cap.distance > side.distance && !caps_are_shut)) return cap;
    side.normal = way_out(side.normal, c->round.flat);
    return side;
}

gap piece_gap(const piece *p, dvec point) {
    gap found = {D_INFINITY, {0, 1, 0}, 0};
    switch (p->kind) {
    case PIECE_BOX:
        found = box_gap(&p->box, point);
        break;
    case PIECE_CAPSULE:
        found = capsule_gap(p, point);
        break;
    case PIECE_CYLINDER:
        found = cylinder_gap(p, point);
        break;
    default:
        (void)triangle_gap(p->corners, point, D_INFINITY, &found);
        break;
    }
    found.feature = p->feature;
    return found;
}

gap hollow_sphere_gap(const shape *s, const frame *f, dvec point) {
    dvec inward = dv_normalize_or(dv_neg(point), sideways(frame_flat(f)));
    return (gap){(double)s->radius - dv_length(point), inward, 0};
}

// Newton's method on the distance. That is convex along the path, so a step to the tangent plane
// never passes the first touch, and once the distance stops falling there is none.
bool piece_cast(const piece *p, const path *along, double radius, double limit, arrival *found) {
    double scale = dv_largest(along->start) + radius + 1e-30;
    if (p->kind == PIECE_TRIANGLE) {
        dvec reach =
            dv_max(dv_max(dv_abs(p->corners[0]), dv_abs(p->corners[1])), dv_abs(p->corners[2]));
        scale += dv_largest(reach) * 0x1p-10;
    } else if (p->kind != PIECE_BOX) {
        scale += p->round.radius * 0x1p-10;
    }
    double fraction = 0;
    for (int step = 0;; step++) {
        dvec point = path_at(along, fraction);
        gap g = piece_gap(p, point);
        double tolerance = (scale + dv_largest(point)) * CAST_TOLERANCE;
        double left = g.distance - radius;
        if (left <= 2 * tolerance || step == MAX_CAST_STEPS) {
            *found = (arrival){fraction, g.normal, p->feature};
            return true;
        }
        // Stopping just short keeps a ray on its own side, where the normal is known.
        double closing = -dv_dot(g.normal, along->motion);
        if (closing <= 0) return false;
        fraction += (left - tolerance) / closing;
        if (!(fraction <= limit)) return false;
    }
}
