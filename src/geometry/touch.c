// A sphere at rest against a shape.
//
// Of the many pieces that may be in reach, the nearest gives a touch. Any other whose nearest point
// is on or behind that touch's plane is already held off by it, and is dropped: so go inner edges,
// the rest of a fan around a vertex, and repeated triangles. The nearest of those left is next.
#include "geometry/touch.h"

#include "geometry/heightfield.h"
#include "geometry/mesh.h"
#include "geometry/triangle.h"

enum { MAX_CANDIDATES = 32 };

typedef struct touch_search {
    search search;
    double tolerance;
    gap kept[MAX_TOUCHES];
    uint32_t kept_count;
    gap candidates[MAX_CANDIDATES];
    uint32_t count;
    bool overflowed; // then only the nearest candidate is sure to be there
} touch_search;

static FORCE_INLINE bool is_behind(const gap *g, const gap *plane, double tolerance) {
    return g->distance * dv_dot(g->normal, plane->normal) >= plane->distance - tolerance;
}

// The nearest candidate is kept first.
static void consider_piece(search *s, const piece *p) {
    touch_search *self = (touch_search *)s;
    gap g;
    if (!piece_gap_within(p, s->along.start, s->radius, &g)) return;
    for (uint32_t i = 0; i < self->kept_count; i++) {
        if (is_behind(&g, &self->kept[i], self->tolerance)) return;
    }
    if (self->count == MAX_CANDIDATES) {
        self->overflowed = true;
        self->count--;
    }
    bool is_nearest = self->count > 0 && gap_is_before(&g, &self->candidates[0]);
    self->candidates[self->count++] = is_nearest ? self->candidates[0] : g;
    if (is_nearest) self->candidates[0] = g;
}

static void gather(touch_search *self, const shape *s) {
    self->count = 0;
    self->overflowed = false;
    self->candidates[0] = (gap){D_INFINITY, {0, 1, 0}, NO_INDEX};
    heavy_search(s, &self->search);
}

static void keep_nearest_candidate(touch_search *self) {
    gap *plane = &self->kept[self->kept_count++];
    *plane = self->candidates[0];
    uint32_t left = 0;
    for (uint32_t i = 1; i < self->count; i++) {
        gap g = self->candidates[i];
        if (is_behind(&g, plane, self->tolerance)) continue;
        bool is_nearest = left > 0 && gap_is_before(&g, &self->candidates[0]);
        self->candidates[left++] = is_nearest ? self->candidates[0] : g;
        if (is_nearest) self->candidates[0] = g;
    }
    self->count = left;
}

// Returns 1, or 0 if the touch is along the flat axis.
static FORCE_INLINE uint32_t write_touch(const frame *f, const gap *g, float radius, touch *out) {
    out->depth = (float)((double)radius - g->distance);
    out->feature = g->feature;
    return frame_normal(f, g->normal, &out->normal);
}

// Vertices that were meant to lie in one plane miss it by their rounding.
static double plane_tolerance(dvec centre, float radius, double reach) {
    return 1e-4 * (double)radius + dv_largest(centre) * 0x1p-22 + reach * CAST_TOLERANCE;
}

static uint32_t touch_heavy(const shape *s, const frame *f, dvec centre, float radius, double reach,
                            touch *touches) {
    touch_search self;
    search_init(&self.search, SEARCH_BALL, f, (path){centre, dv_splat(0)}, reach, consider_piece);
    self.tolerance = plane_tolerance(centre, radius, reach);
    self.kept_count = 0;
    gather(&self, s);
    gap out;
    if (!s->mesh && heavy_way_out(s, f, centre, &self.candidates[0], &out)) {
        return write_touch(f, &out, radius, touches);
    }
    uint32_t count = 0;
    while (self.count > 0 && self.kept_count < MAX_TOUCHES) {
        count += write_touch(f, &self.candidates[0], radius, &touches[count]);
        keep_nearest_candidate(&self);
        if (self.overflowed) gather(&self, s);
    }
    return count;
}

// Turns a kernel's touches of the centre into those of the sphere. Returns how many are left.
static uint32_t place_in_world(const frame *f, float radius, touch *touches, uint32_t count) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        gap g = {-(double)touches[i].depth, dv_from(touches[i].normal), touches[i].feature};
        left += write_touch(f, &g, radius, &touches[left]);
    }
    return left;
}

void shape_touch_mesh(const shape *s, const pose *at, int flat_axis, const vec4 *balls,
                      uint32_t count, float margin, touch_set *sets) {
    if (count == 0) return;
    frame f;
    frame_of_pose(&f, at, flat_axis);
    bool is_turned = at->rotation.x != 0 || at->rotation.y != 0 || at->rotation.z != 0;
    mesh_ball local[MAX_MESH_BALLS];
    for (uint32_t i = 0; i < count; i++) {
        dvec centre = dv_sub(dv_from(v4_xyz(balls[i])), f.origin);
        if (is_turned) centre = frame_unrotate(&f, centre);
        local[i] = (mesh_ball){dv_round(centre), max_f(balls[i].w + margin, 0),
                               (float)plane_tolerance(centre, balls[i].w, 0)};
    }
    s->mesh->kernels->find_nearest(&s->mesh->tree, s->mesh->packs, local, count, sets);
    for (uint32_t i = 0; i < count; i++) {
        float radius = balls[i].w;
        touch_set *set = &sets[i];
        if (set->count == LEFT_TO_DOUBLES) {
            set->count = touch_heavy(s, &f, frame_to_local(&f, dv_from(v4_xyz(balls[i]))), radius,
                                     max_d((double)radius + (double)margin, 0), set->touches);
        } else if (is_turned || flat_axis >= 0) {
            set->count = place_in_world(&f, radius, set->touches, set->count);
        } else {
            for (uint32_t k = 0; k < set->count; k++) set->touches[k].depth += radius;
        }
    }
}

uint32_t shape_walls(const shape *s, const pose *at, int flat_axis, flat_wall walls[WALL_COUNT]) {
    frame f;
    if (!frame_of_shape(&f, s, at, flat_axis)) return 0;
    bool is_plane = s->type == SCREE_SHAPE_PLANE;
    uint32_t count = 0;
    for (uint32_t wall = 0; wall < (is_plane ? 1 : WALL_COUNT); wall++) {
        gap g = is_plane ? (gap){0, {0, 1, 0}, 0} : wall_gap(s, &f, wall, dv_splat(0));
        flat_wall *made = &walls[count];
        *made = (flat_wall){.normal = dv_round(frame_rotate(&f, g.normal)),
                            .distance = (float)g.distance,
                            .feature = g.feature};
        count += g.distance < D_INFINITY && frame_normal(&f, g.normal, &made->facing);
    }
    return count;
}

static uint32_t touch_walls(const shape *s, const frame *f, dvec centre, float radius, double reach,
                            touch *touches) {
    dvec room = dv_sub(dv_from(s->half_extents), dv_abs(centre));
    if (room.x > reach && room.y > reach && room.z > reach) return 0;
    uint32_t count = 0;
    for (uint32_t wall = 0; wall < WALL_COUNT; wall++) {
        gap g = wall_gap(s, f, wall, centre);
        touch found;
        if (g.distance > reach || !write_touch(f, &g, radius, &found)) continue;
        uint32_t at = count++;
        for (; at > 0 && touches[at - 1].depth < found.depth; at--) touches[at] = touches[at - 1];
        touches[at] = found;
    }
    return count;
}

gap shape_gap(const shape *s, const frame *f, dvec point, double radius) {
    if (shape_is_heavy(s)) return heavy_gap(s, f, point, radius);
    if (!s->inside) {
        piece p;
        piece_of_shape(&p, s, f);
        return piece_gap(&p, point);
    }
    if (s->type == SCREE_SHAPE_SPHERE) return hollow_sphere_gap(s, f, point);
    gap nearest = wall_gap(s, f, 0, point);
    for (uint32_t wall = 1; wall < WALL_COUNT; wall++) {
        gap g = wall_gap(s, f, wall, point);
        if (g.distance < nearest.distance) nearest = g;
    }
    return nearest;
}

uint32_t shape_touch(const shape *s, const pose *at, int flat_axis, vec3 centre, float radius,
                     float margin, touch touches[MAX_TOUCHES]) {
    if (s->mesh) {
        touch_set set;
        vec4 ball = v4(centre, radius);
        shape_touch_mesh(s, at, flat_axis, &ball, 1, margin, &set);
        memcpy(touches, set.touches, set.count * sizeof *touches);
        return set.count;
    }
    frame f;
    if (!frame_of_shape(&f, s, at, flat_axis)) return 0;
    dvec local = frame_to_local(&f, dv_from(centre));
    double reach = (double)radius + (double)margin;
    if (s->type == SCREE_SHAPE_PLANE && s->half_extent == 0) {
        gap g = {local.y, {0, 1, 0}, 0};
        return g.distance <= reach ? write_touch(&f, &g, radius, touches) : 0;
    }
    if (s->heightfield) {
        uint32_t count =
            heightfield_find_nearest(s->heightfield, local, max_f(radius + margin, 0),
                                     (float)plane_tolerance(local, radius, 0), touches);
        if (count != LEFT_TO_DOUBLES) return place_in_world(&f, radius, touches, count);
    }
    if (shape_is_heavy(s)) return touch_heavy(s, &f, local, radius, max_d(reach, 0), touches);
    if (s->inside && s->type == SCREE_SHAPE_BOX)
        return touch_walls(s, &f, local, radius, reach, touches);
    gap g = shape_gap(s, &f, local, reach);
    return g.distance <= reach ? write_touch(&f, &g, radius, touches) : 0;
}

bool shape_nearest(const shape *s, const pose *at, int flat_axis, vec3 point, float max_distance,
                   touch *nearest) {
    frame f;
    if (!frame_of_shape(&f, s, at, flat_axis)) return false;
    gap g = shape_gap(s, &f, frame_to_local(&f, dv_from(point)), max_d((double)max_distance, 0));
    if (g.distance > (double)max_distance || g.distance == D_INFINITY) return false;
    nearest->normal = dv_round(frame_rotate(&f, g.normal));
    nearest->depth = (float)-g.distance;
    nearest->feature = g.feature;
    return true;
}
