// GJK finds the distance between two cores, a capsule's being its segment. Where the cores overlap,
// the depth is the least over the directions in which faces and edges could part.
#include "geometry/hull.h"

enum { MAX_ROUNDS = 64, MAX_DIRECTIONS = 4 };

static double rounding_of(hull h) {
    return h.piece->kind == PIECE_CAPSULE ? h.piece->round.radius : 0;
}

static dvec local_core_support(const piece *p, dvec d) {
    if (p->kind == PIECE_BOX) {
        return dv(d.x < 0 ? p->box.min.x : p->box.max.x, d.y < 0 ? p->box.min.y : p->box.max.y,
                  d.z < 0 ? p->box.min.z : p->box.max.z);
    }
    if (p->kind == PIECE_TRIANGLE) {
        int best = dv_dot(p->corners[1], d) > dv_dot(p->corners[0], d);
        return p->corners[dv_dot(p->corners[2], d) > dv_dot(p->corners[best], d) ? 2 : best];
    }
    dvec end = dv(0, d.y < 0 ? -p->round.half_length : p->round.half_length, 0);
    if (p->kind == PIECE_CAPSULE) return end;
    return dv_add_scaled(end, dv_normalize_or(dv(d.x, 0, d.z), dv(1, 0, 0)), p->round.radius);
}

static dvec core_support(hull h, dvec direction) {
    return frame_to_world(h.frame, local_core_support(h.piece, frame_unrotate(h.frame, direction)));
}

dvec hull_support(hull h, dvec direction) {
    dvec unit = dv_normalize_or(direction, dv(1, 0, 0));
    return dv_add_scaled(core_support(h, unit), unit, rounding_of(h));
}

// Points of the difference of the cores, with the weights of the one among them nearest the origin.
typedef struct simplex {
    dvec points[4], on_a[4];
    double weights[4];
    uint32_t count;
} simplex;

static dvec blend(const dvec *points, const double *weights, uint32_t count) {
    dvec sum = dv_splat(0);
    for (uint32_t i = 0; i < count; i++) sum = dv_add_scaled(sum, points[i], weights[i]);
    return sum;
}

// Weighs the point of the simplex's span that is nearest the origin. False if it lies outside.
static bool weigh(simplex *s) {
    const dvec *p = s->points;
    double *w = s->weights;
    if (s->count == 1) {
        w[0] = 1;
    } else if (s->count == 2) {
        w[0] = dv_dot(p[1], dv_sub(p[1], p[0]));
        w[1] = dv_dot(p[0], dv_sub(p[0], p[1]));
    } else if (s->count == 3) {
        dvec normal = triangle_normal(p);
        for (int i = 0; i < 3; i++) w[i] = dv_dot(normal, dv_cross(p[(i + 1) % 3], p[(i + 2) % 3]));
    } else {
        for (int i = 0; i < 4; i++) {
            w[i] =
                dv_dot(p[(i + 1) % 4], dv_cross(p[(i + 2) % 4], p[(i + 3) % 4])) * (i % 2 ? -1 : 1);
        }
    }
    double total = 0;
    for (uint32_t i = 0; i < s->count; i++) total += w[i];
    if (total == 0) return false;
    for (uint32_t i = 0; i < s->count; i++) {
        w[i] /= total;
        if (!(w[i] >= 0)) return false;
    }
    return true;
}

// Adds a point, and keeps the face through it that is nearest the origin, if that is any nearer.
static bool advance(simplex *s, dvec point, dvec on_a, double nearest_sq) {
    simplex old = *s;
    bool is_nearer = false;
    for (uint32_t subset = 0; subset < 1U << old.count; subset++) {
        simplex face = {.points = {point}, .on_a = {on_a}, .count = 1};
        for (uint32_t i = 0; i < old.count; i++) {
            if (!(subset >> i & 1)) continue;
            face.points[face.count] = old.points[i];
            face.on_a[face.count++] = old.on_a[i];
        }
        if (!weigh(&face)) continue;
        double distance_sq = dv_length_sq(blend(face.points, face.weights, face.count));
        if (distance_sq >= nearest_sq) continue;
        nearest_sq = distance_sq;
        *s = face;
        is_nearer = true;
    }
    return is_nearer;
}

typedef struct pair {
    hull a, b;
    dvec flat;
} pair;

// Returns the offset from b's core to a's, and a's end of it: zero and a common point if they
// overlap. Stops early once they are known to be over `limit` apart.
static dvec core_offset(const pair *p, double limit, dvec *on_a) {
    simplex s = {.count = 0};
    dvec offset = dv_across(dv_sub(p->a.frame->origin, core_support(p->b, dv(1, 0, 0))), p->flat);
    double distance_sq = D_INFINITY;
    double scale_sq = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        dvec a = core_support(p->a, dv_neg(offset));
        dvec point = dv_across(dv_sub(a, core_support(p->b, offset)), p->flat);
        double least = dv_dot(point, offset);
        if (round > 0 && least >= distance_sq * (1 - 1e-9)) break;
        if (round > 0 && least > 0 && least * least > limit * limit * distance_sq) break;
        if (!advance(&s, point, a, distance_sq)) break;
        offset = blend(s.points, s.weights, s.count);
        distance_sq = dv_length_sq(offset);
        scale_sq = max_d(scale_sq, dv_length_sq(point));
        if (s.count == 4 || distance_sq <= scale_sq * 1e-20) {
            offset = dv_splat(0);
            break;
        }
    }
    *on_a = blend(s.on_a, s.weights, s.count);
    return offset;
}

// The directions of a hull's edges and of its faces' normals, all together.
static uint32_t directions_of(hull h, dvec toward, dvec directions[MAX_DIRECTIONS]) {
    const piece *p = h.piece;
    if (p->kind == PIECE_BOX) {
        memcpy(directions, h.frame->axes, sizeof h.frame->axes);
        return 3;
    }
    if (p->kind == PIECE_TRIANGLE) {
        directions[0] = frame_rotate(h.frame, triangle_normal(p->corners));
        for (int i = 0; i < 3; i++) {
            directions[i + 1] =
                frame_rotate(h.frame, dv_sub(p->corners[(i + 1) % 3], p->corners[i]));
        }
        return 4;
    }
    // Of a round side, those that face the common point stand for all.
    directions[0] = h.frame->axes[1];
    dvec out = dv_across(dv_sub(toward, h.frame->origin), directions[0]);
    directions[1] = dv_normalize_or(out, h.frame->axes[0]);
    directions[2] = dv_cross(directions[0], directions[1]);
    return 3;
}

static void try_direction(const pair *p, dvec direction, meeting *best) {
    dvec in_plane = dv_across(direction, p->flat);
    if (dv_length_sq(in_plane) <= 1e-12 * dv_length_sq(direction)) return;
    dvec normal = dv_normalize_or(in_plane, best->normal);
    for (int side = 0; side < 2; side++, normal = dv_neg(normal)) {
        double distance =
            dv_dot(dv_sub(core_support(p->a, dv_neg(normal)), core_support(p->b, normal)), normal);
        if (distance <= best->distance) continue;
        best->distance = distance;
        best->normal = normal;
    }
}

static void find_depth(const pair *p, meeting *best) {
    dvec of_a[MAX_DIRECTIONS];
    dvec of_b[MAX_DIRECTIONS + 1];
    uint32_t a_count = directions_of(p->a, best->point, of_a);
    uint32_t b_count = directions_of(p->b, best->point, of_b);
    best->distance = -D_INFINITY;
    for (uint32_t j = 0; j < b_count; j++) {
        try_direction(p, of_b[j], best);
        try_direction(p, dv_cross(of_b[j], p->flat), best);
    }
    of_b[b_count++] = p->flat;
    for (uint32_t i = 0; i < a_count; i++) {
        try_direction(p, of_a[i], best);
        for (uint32_t j = 0; j < b_count; j++) try_direction(p, dv_cross(of_a[i], of_b[j]), best);
    }
    try_direction(p, dv_sub(p->a.frame->origin, p->b.frame->origin), best);
}

bool hulls_meet(hull a, hull b, dvec flat, double margin, meeting *found) {
    pair p = {a, b, flat};
    double rounding = rounding_of(a) + rounding_of(b);
    dvec offset = core_offset(&p, max_d(margin + rounding, 0), &found->point);
    double between = dv_length(offset);
    found->distance = between;
    found->normal = dv_normalize_or(offset, dv(0, 1, 0));
    found->feature = b.piece->feature;
    if (between == 0) find_depth(&p, found);
    found->distance -= rounding;
    // Midway between the two surfaces, but not beyond either core.
    double from_a = clamp_d(rounding_of(a) + found->distance / 2, 0, between);
    found->point = dv_add_scaled(found->point, found->normal, -from_a);
    return found->distance <= margin;
}
