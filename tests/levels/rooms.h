// Closed rooms of every shape, each with a test for being inside that shares nothing with the
// library. The middle third of a room is free.
#ifndef SCREE_TESTS_ROOMS_H
#define SCREE_TESTS_ROOMS_H

#include "level.h"

typedef enum room_kind {
    ROOM_HOLLOW_BOX,
    ROOM_HOLLOW_BALL,
    ROOM_MESH, // a lumpy ball, with sharp creases
    ROOM_PLANES,
    ROOM_BOXES,     // six thin slabs
    ROOM_CYLINDERS, // six thin discs
    ROOM_TILES,     // a shell, and scattered tiles inside it
    ROOM_CRATER,    // a heightfield under a plane
    ROOM_KINDS
} room_kind;

enum { ROOM_CELLS = 8, MESH_CUTS = 2 };

typedef struct room {
    room_kind kind;
    pose at;
    vec3 half;
    float thickness;
    uint32_t roles;
    vec3 velocity, spin;
    scree_id anchor;   // one of its colliders
    vec3 anchor_place; // in the room
    geometry geometry;
    bool filled[ROOM_CELLS][ROOM_CELLS][ROOM_CELLS];
} room;

static inline bool room_can_spin(room_kind kind) { return kind <= ROOM_MESH; }
static inline bool room_can_move(room_kind kind) { return kind < ROOM_TILES; }

static inline void room_add(room *m, scree_world *w, scree_collider_def def) {
    m->anchor_place = def.position;
    def.position = pose_to_world(&m->at, def.position);
    def.rotation = quat_mul(m->at.rotation, def.rotation);
    def.velocity = m->velocity;
    def.spin = m->spin;
    m->anchor = add_collider(w, def);
}

static inline scree_collider_def room_side(const room *m, int axis, float sign) {
    float reach = v3_at(m->half, axis);
    vec3 middle = along(axis, sign * (reach + m->thickness / 2));
    if (m->kind == ROOM_BOXES) {
        vec3 half = v3_add(m->half, v3_splat(m->thickness));
        return box_at(m->roles, middle, v3_with(half, axis, m->thickness / 2));
    }
    if (m->kind == ROOM_CYLINDERS) {
        scree_collider_def disc = collider_at(SCREE_SHAPE_CYLINDER, m->roles, middle);
        disc.radius = 1.1f * v3_length(m->half);
        disc.height = m->thickness;
        if (axis != 1) disc.rotation = turn_about(along(2 - axis, 1), 1.5707964f);
        return disc;
    }
    scree_collider_def plane = collider_at(SCREE_SHAPE_PLANE, m->roles, along(axis, sign * reach));
    plane.normal = along(axis, -sign);
    return plane;
}

static inline void room_make_mesh(room *m, rng *r) {
    vec3 points[MESH_CUTS + 1][MESH_CUTS + 1][MESH_CUTS + 1];
    for (int n = 0; n < (MESH_CUTS + 1) * (MESH_CUTS + 1) * (MESH_CUTS + 1); n++) {
        int i = n % (MESH_CUTS + 1);
        int j = n / (MESH_CUTS + 1) % (MESH_CUTS + 1);
        int k = n / (MESH_CUTS + 1) / (MESH_CUTS + 1);
        vec3 way =
            v3_sub(v3_scale(v3((float)i, (float)j, (float)k), 2.0f / MESH_CUTS), v3_splat(1));
        points[i][j][k] = v3_mul(v3_scale(way, rng_float(r, 0.7f, 1.6f)), m->half);
    }
    geometry_init(&m->geometry, SCREE_SHAPE_MESH, m->roles);
    for (int n = 0; n < 6 * MESH_CUTS * MESH_CUTS; n++) {
        int axis = n % 3;
        vec3 corners[4];
        for (int corner = 0; corner < 4; corner++) {
            int at[3];
            at[axis] = n / 3 % 2 * MESH_CUTS;
            at[(axis + 1) % 3] = n / 6 % MESH_CUTS + (corner == 1 || corner == 2);
            at[(axis + 2) % 3] = n / 6 / MESH_CUTS + (corner >= 2);
            corners[corner] = points[at[0]][at[1]][at[2]];
        }
        geometry_add_quad(&m->geometry, corners[0], corners[1], corners[2], corners[3]);
    }
}

static inline int cells_from_wall(int cell) {
    return cell < ROOM_CELLS / 2 ? cell : ROOM_CELLS - 1 - cell;
}

// In 2D a tile is endless across the plane, so there is one layer.
static inline void room_make_tiles(room *m, int flat_axis, rng *r) {
    geometry *g = &m->geometry;
    geometry_init(g, SCREE_SHAPE_TILES, m->roles);
    g->def.cell_size = v3_scale(m->half, 2.0f / ROOM_CELLS);
    for (int n = 0; n < ROOM_CELLS * ROOM_CELLS * ROOM_CELLS; n++) {
        int at[3] = {n % ROOM_CELLS, n / ROOM_CELLS % ROOM_CELLS, n / ROOM_CELLS / ROOM_CELLS};
        int depth = ROOM_CELLS;
        for (int axis = 0; axis < 3; axis++) {
            if (cells_from_wall(at[axis]) < depth) depth = cells_from_wall(at[axis]);
        }
        bool filled = (flat_axis < 0 || at[flat_axis] == ROOM_CELLS / 2) &&
                      (depth == 0 || (depth == 1 && rng_below(r, 3) == 0));
        m->filled[at[0]][at[1]][at[2]] = filled;
        if (filled)
            geometry_add_cell(g, at[0] - ROOM_CELLS / 2, at[1] - ROOM_CELLS / 2,
                              at[2] - ROOM_CELLS / 2);
    }
}

static inline void room_make_crater(room *m, rng *r) {
    geometry *g = &m->geometry;
    geometry_init(g, SCREE_SHAPE_HEIGHTFIELD, m->roles);
    g->def.columns = g->def.rows = ROOM_CELLS + 1;
    g->def.cell_size = v3_with(v3_scale(m->half, 2.0f / ROOM_CELLS), 1, m->half.y);
    g->def.position = v3(-m->half.x, 0, -m->half.z);
    for (int n = 0; n < (ROOM_CELLS + 1) * (ROOM_CELLS + 1); n++) {
        bool is_rim =
            n % (ROOM_CELLS + 1) % ROOM_CELLS == 0 || n / (ROOM_CELLS + 1) % ROOM_CELLS == 0;
        g->heights[n] = is_rim ? 1.5f : rng_float(r, -1, -0.5f);
    }
}

// The members up to `spin` are the caller's to set.
static inline void room_build(room *m, scree_world *w, int flat_axis, rng *r) {
    if (m->kind <= ROOM_HOLLOW_BALL) {
        scree_collider_def def =
            collider_at(m->kind == ROOM_HOLLOW_BOX ? SCREE_SHAPE_BOX : SCREE_SHAPE_SPHERE,
                        m->roles | SCREE_ROLE_CONTAINER, v3_splat(0));
        def.half_extents = m->half;
        def.radius = v3_length(m->half);
        room_add(m, w, def);
    } else if (m->kind >= ROOM_PLANES && m->kind <= ROOM_CYLINDERS) {
        for (int side = 0; side < 6; side++) {
            if (side / 2 != flat_axis) room_add(m, w, room_side(m, side / 2, side % 2 ? 1 : -1));
        }
    } else {
        if (m->kind == ROOM_MESH) room_make_mesh(m, r);
        if (m->kind == ROOM_TILES) room_make_tiles(m, flat_axis, r);
        if (m->kind == ROOM_CRATER) room_make_crater(m, r);
        if (m->kind == ROOM_CRATER) room_add(m, w, room_side(m, 1, 1));
        room_add(m, w, m->geometry.def);
    }
}

// Follows a room that moves.
static inline void room_track(room *m, const scree_world *w) {
    if (!(m->roles & SCREE_ROLE_KINEMATIC)) return;
    pose anchor = pose_of(w, m->anchor);
    if (room_can_spin(m->kind)) m->at.rotation = anchor.rotation;
    m->at.position = v3_sub(anchor.position, quat_rotate(m->at.rotation, m->anchor_place));
}

static inline double volume(vec3 a, vec3 b, vec3 c) {
    double x = (double)b.y * (double)c.z - (double)b.z * (double)c.y;
    double y = (double)b.z * (double)c.x - (double)b.x * (double)c.z;
    double z = (double)b.x * (double)c.y - (double)b.y * (double)c.x;
    return (double)a.x * x + (double)a.y * y + (double)a.z * z;
}

// The room is the union of the tetrahedra between its middle and each triangle.
static inline bool mesh_holds(const geometry *g, vec3 p) {
    for (const vec3 *t = g->vertices; t < g->vertices + g->def.vertex_count; t += 3) {
        double whole = volume(t[0], t[1], t[2]);
        double a = volume(p, t[1], t[2]) / whole;
        if (a < -1e-6) continue;
        double b = volume(t[0], p, t[2]) / whole;
        double c = volume(t[0], t[1], p) / whole;
        if (b >= -1e-6 && c >= -1e-6 && a + b + c <= 1) return true;
    }
    return false;
}

static inline bool crater_holds(const room *m, vec3 p) {
    float x = (p.x / m->half.x + 1) * ROOM_CELLS / 2;
    float z = (p.z / m->half.z + 1) * ROOM_CELLS / 2;
    const float *h = &m->geometry.heights[(int)z * (ROOM_CELLS + 1) + (int)x];
    x -= floorf(x);
    z -= floorf(z);
    float side = x > z ? h[1] : h[ROOM_CELLS + 1];
    float height = h[0] + (side - h[0]) * max_f(x, z) + (h[ROOM_CELLS + 2] - side) * min_f(x, z);
    return p.y > height * m->half.y;
}

static inline bool room_holds(const room *m, vec3 position) {
    vec3 p = pose_to_local(&m->at, position);
    if (m->kind == ROOM_HOLLOW_BALL) return v3_length(p) < v3_length(m->half);
    if (m->kind == ROOM_MESH) return mesh_holds(&m->geometry, p);
    vec3 share = v3(p.x / m->half.x, p.y / m->half.y, p.z / m->half.z);
    if (!(fabsf(share.x) < 1 && fabsf(share.y) < 1 && fabsf(share.z) < 1)) return false;
    if (m->kind == ROOM_CRATER) return crater_holds(m, p);
    if (m->kind != ROOM_TILES) return true;
    vec3 cell = v3_scale(v3_add(share, v3_splat(1.0000001f)), ROOM_CELLS / 2.0f);
    return !m->filled[(int)cell.x % ROOM_CELLS][(int)cell.y % ROOM_CELLS][(int)cell.z % ROOM_CELLS];
}

#endif
