// A convex shape against any other, in the other's local space.
#include "geometry/hull.h"
#include "geometry/touch.h"

static const frame UNMOVED = {{0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, -1, -1};

typedef struct overlap_search {
    search search;
    piece piece; // of the convex shape, and bounded even in 2D
    frame frame;
    double reach, margin;
    dvec flat; // zero unless either shape is endless along it
    meeting deepest;
} overlap_search;

static hull convex_hull(const overlap_search *self) { return (hull){&self->piece, &self->frame}; }

static void keep_deepest(overlap_search *self, const meeting *m) {
    if (m->distance < self->deepest.distance ||
        (m->distance == self->deepest.distance && m->feature < self->deepest.feature)) {
        self->deepest = *m;
    }
}

// An endless box is cut off where that makes no difference to the convex shape.
static dbox bounded(const overlap_search *self, dbox box) {
    dvec centre = self->frame.origin;
    dvec outside = dbox_offset(box, centre);
    double depth = max_d(-piece_gap(&(piece){.kind = PIECE_BOX, .box = box}, centre).distance, 0);
    dbox enough = dbox_around(dv_sub(centre, outside),
                              dv_splat(4 * self->reach + depth + fabs(self->margin)));
    for (int axis = 0; axis < 3; axis++) {
        if (isinf(dv_at(box.min, axis))) box.min = dv_with(box.min, axis, dv_at(enough.min, axis));
        if (isinf(dv_at(box.max, axis))) box.max = dv_with(box.max, axis, dv_at(enough.max, axis));
    }
    return box;
}

static void meet_piece(search *s, const piece *p) {
    overlap_search *self = (overlap_search *)s;
    piece other = *p;
    if (other.kind == PIECE_BOX) other.box = bounded(self, other.box);
    meeting m;
    if (hulls_meet(convex_hull(self), (hull){&other, &UNMOVED}, self->flat, self->margin, &m)) {
        keep_deepest(self, &m);
    }
}

// Against the half-space behind `g`, which is the gap of the convex shape's centre.
static void meet_wall(overlap_search *self, const gap *g) {
    dvec lowest = hull_support(convex_hull(self), dv_neg(g->normal));
    double distance = g->distance + dv_dot(dv_sub(lowest, self->frame.origin), g->normal);
    keep_deepest(self, &(meeting){distance, g->normal, lowest, g->feature});
}

static void meet_hollow_sphere(overlap_search *self, const shape *s) {
    dvec farthest = hull_support(convex_hull(self), self->frame.origin);
    if (self->piece.kind == PIECE_CAPSULE) farthest = hull_support(convex_hull(self), farthest);
    dvec inward = dv_normalize_or(dv_neg(farthest), dv(1, 0, 0));
    keep_deepest(self, &(meeting){(double)s->radius - dv_length(farthest), inward, farthest, 0});
}

static void meet_heavy(overlap_search *self, const shape *s, const frame *f) {
    dvec centre = self->frame.origin;
    gap g = heavy_gap(s, f, centre, 0);
    if (g.distance < 0) {
        meet_wall(self, &g);
        self->deepest.point = centre;
        return;
    }
    dbox range = dbox_empty();
    for (int way = 0; way < WALL_COUNT; way++) {
        dvec farthest = hull_support(convex_hull(self), dv_along(way / 2, way % 2 ? 1 : -1));
        range = dbox_union(range, (dbox){farthest, farthest});
    }
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(dv_at(self->flat, axis)) > 1e-9) range = dbox_endless(range, axis);
    }
    search_init(&self->search, SEARCH_BOX, f, (path){centre, dv_splat(0)}, 0, meet_piece);
    self->search.box = dbox_grow(range, max_d(self->margin, 0));
    heavy_search(s, &self->search);
}

static void meet_shape(overlap_search *self, const shape *s, const frame *f) {
    dvec centre = self->frame.origin;
    if (shape_is_heavy(s)) {
        meet_heavy(self, s, f);
    } else if (s->inside && s->type == SCREE_SHAPE_SPHERE) {
        meet_hollow_sphere(self, s);
    } else if (s->inside) {
        for (uint32_t wall = 0; wall < WALL_COUNT; wall++) {
            gap g = wall_gap(s, f, wall, centre);
            meet_wall(self, &g);
        }
    } else if (s->type == SCREE_SHAPE_PLANE && s->half_extent == 0) {
        meet_wall(self, &(gap){centre.y, {0, 1, 0}, 0});
    } else {
        piece p;
        piece_of_shape(&p, s, f);
        meet_piece(&self->search, &p);
    }
}

static void place_convex(overlap_search *self, const shape *a, const pose *a_at, const frame *f) {
    frame world;
    (void)frame_of_shape(&world, a, a_at, f->flat_axis);
    // An endless box is everywhere along the flat axis, so also level with the other shape.
    if (world.endless >= 0)
        world.origin = dv_with(world.origin, f->flat_axis, dv_at(f->origin, f->flat_axis));
    self->flat = world.endless >= 0 || f->endless >= 0 ? frame_flat(f) : dv_splat(0);
    self->frame = UNMOVED;
    self->frame.origin = frame_to_local(f, world.origin);
    for (int axis = 0; axis < 3; axis++)
        self->frame.axes[axis] = frame_unrotate(f, world.axes[axis]);
    piece_of_shape(&self->piece, a, &UNMOVED);
    if (world.endless >= 0) {
        dbox *box = &self->piece.box;
        *box = (dbox){dv_with(box->min, world.endless, 0), dv_with(box->max, world.endless, 0)};
    }
    self->reach = (double)shape_reach(a);
}

static bool overlap_convex(const shape *a, const pose *a_at, const shape *b, const pose *b_at,
                           int flat_axis, float margin, shape_contact *contact) {
    frame f;
    if (!frame_of_shape(&f, b, b_at, flat_axis)) return false;
    meeting m;
    if (a->type == SCREE_SHAPE_SPHERE) {
        dvec centre = frame_to_local(&f, dv_from(a_at->position));
        double radius = (double)a->radius;
        gap g = shape_gap(b, &f, centre, max_d(radius + (double)margin, 0));
        if (g.distance == D_INFINITY) return false;
        m = (meeting){g.distance - radius, g.normal,
                      dv_add_scaled(centre, g.normal, -max_d(g.distance, 0)), g.feature};
    } else {
        overlap_search self = {.margin = (double)margin, .deepest.distance = D_INFINITY};
        place_convex(&self, a, a_at, &f);
        meet_shape(&self, b, &f);
        m = self.deepest;
    }
    if (m.distance > (double)margin || m.distance == D_INFINITY) return false;
    if (!frame_normal(&f, m.normal, &contact->normal)) {
        vec3 apart = v3_with(v3_sub(a_at->position, b_at->position), flat_axis, 0);
        contact->normal = v3_normalize_or(apart, v3_with(v3_splat(0), (flat_axis + 1) % 3, 1));
    }
    contact->depth = (float)-m.distance;
    contact->point = dv_round(frame_to_world(&f, m.point));
    contact->feature = m.feature;
    return true;
}

bool shape_overlap(const shape *a, const pose *a_at, const shape *b, const pose *b_at,
                   int flat_axis, float margin, shape_contact *contact) {
    // A sphere goes first if there is one, as its test is the simplest.
    bool b_leads = shape_is_convex(b) && (!shape_is_convex(a) || b->type == SCREE_SHAPE_SPHERE);
    if (!b_leads)
        return shape_is_convex(a) && overlap_convex(a, a_at, b, b_at, flat_axis, margin, contact);
    if (!overlap_convex(b, b_at, a, a_at, flat_axis, margin, contact)) return false;
    contact->normal = v3_neg(contact->normal);
    return true;
}
