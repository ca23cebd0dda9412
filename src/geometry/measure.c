// Bounds, reach and inertia.
#include "geometry/heavy.h"

// How far a disc of radius 1 reaches along an axis, given that component of its normal.
static double disc_reach(double normal) { return sqrt(max_d(1 - normal * normal, 0)); }

static dbox round_bounds(const piece *p, const frame *f) {
    dvec axis = f->axes[1];
    dvec rim = dv_splat(1);
    if (p->kind == PIECE_CYLINDER)
        rim = dv(disc_reach(axis.x), disc_reach(axis.y), disc_reach(axis.z));
    return dbox_around(f->origin, dv_add_scaled(dv_scale(dv_abs(axis), p->round.half_length), rim,
                                                p->round.radius));
}

aabb shape_bounds(const shape *s, const pose *at, int flat_axis) {
    if (s->inside) return aabb_around(v3_splat(0), INFINITY);
    frame f;
    (void)frame_of_shape(&f, s, at, flat_axis);
    const heavy *h = heavy_of(s);
    if (h) {
        dbox local = dbox_endless(h->bounds, f.endless);
        if (s->heightfield) local.min.y = -D_INFINITY;
        return dbox_round(frame_bounds(&f, local));
    }
    piece p;
    piece_of_shape(&p, s, &f);
    return dbox_round(p.kind == PIECE_BOX ? frame_bounds(&f, p.box) : round_bounds(&p, &f));
}

aabb bounds_to_world(aabb local, const pose *at, int flat_axis) {
    dbox box = dbox_from(local);
    if (dbox_is_empty(box)) return aabb_empty();
    frame f;
    frame_of_pose(&f, at, flat_axis);
    dbox world = frame_bounds(&f, box);
    if (flat_axis < 0) return dbox_round(world);
    frame_flatten(&f);
    return dbox_round(dbox_union(world, frame_bounds(&f, dbox_endless(box, f.endless))));
}

float shape_reach(const shape *s) {
    const heavy *h = heavy_of(s);
    if (h) return round_up(dv_length(dv_max(dv_abs(h->bounds.min), dv_abs(h->bounds.max))));
    switch (s->type) {
    case SCREE_SHAPE_SPHERE:
        return s->radius;
    case SCREE_SHAPE_BOX:
        return round_up(dv_length(dv_from(s->half_extents)));
    case SCREE_SHAPE_CAPSULE:
        return max_f(0.5f * s->height, s->radius);
    case SCREE_SHAPE_CYLINDER:
        return round_up(dv_length(dv_from(v3(s->radius, 0.5f * s->height, 0))));
    default:
        return INFINITY;
    }
}

// A cylinder between two half balls, sharing the mass by volume.
static vec3 capsule_inertia(float radius, float length, float mass) {
    float total = length + 4 * radius / 3;
    float rod = total > 0 ? mass * length / total : 0;
    float ends = mass - rod;
    float r_sq = radius * radius;
    float across = rod * (r_sq / 4 + length * length / 12) +
                   ends * (0.4f * r_sq + length * length / 4 + 0.375f * length * radius);
    return v3(across, (0.5f * rod + 0.4f * ends) * r_sq, across);
}

vec3 shape_inertia(const shape *s, float mass) {
    if (!shape_is_convex(s)) return v3_splat(0);
    float r_sq = s->radius * s->radius;
    if (s->type == SCREE_SHAPE_SPHERE) return v3_splat(0.4f * mass * r_sq);
    if (s->type == SCREE_SHAPE_CAPSULE) {
        return capsule_inertia(s->radius, max_f(s->height - 2 * s->radius, 0), mass);
    }
    if (s->type == SCREE_SHAPE_CYLINDER) {
        float across = mass * (r_sq / 4 + s->height * s->height / 12);
        return v3(across, 0.5f * mass * r_sq, across);
    }
    vec3 sq = v3_mul(s->half_extents, s->half_extents);
    return v3_scale(v3(sq.y + sq.z, sq.x + sq.z, sq.x + sq.y), mass / 3);
}
