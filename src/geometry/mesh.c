#include "geometry/mesh.h"

#include "base/error.h"

// A leaf's value is its first triangle times LEAF_SIZE, plus its count less one. Two triangles are
// usually the halves of a quad, which have the same bounds.
enum { LEAF_SIZE = 2, MAX_TRIANGLES = 1 << 28 };

static vec3 vertex_of(const scree_collider_def *def, uint32_t i) {
    vec3 vertex;
    memcpy(&vertex, (const char *)def->vertices + (size_t)i * def->vertex_stride, sizeof vertex);
    return vertex;
}

static scree_result check_counts(const scree_collider_def *def) {
    if (def->triangle_count == 0 || def->triangle_count > MAX_TRIANGLES) {
        return fail(SCREE_ERROR_ARGUMENT, "triangle_count: must be from 1 to %d, but is %u",
                    MAX_TRIANGLES, def->triangle_count);
    }
    if (def->vertex_count == 0) return fail(SCREE_ERROR_ARGUMENT, "vertex_count: must not be 0");
    if (!def->vertices) return fail(SCREE_ERROR_ARGUMENT, "vertices: must not be NULL");
    if (!def->indices) return fail(SCREE_ERROR_ARGUMENT, "indices: must not be NULL");
    if (def->vertex_stride < sizeof(vec3)) {
        return fail(SCREE_ERROR_ARGUMENT, "vertex_stride: must be at least 12, but is %u",
                    def->vertex_stride);
    }
    return SCREE_OK;
}

static scree_result check_arrays(const scree_collider_def *def) {
    for (uint32_t i = 0; i < def->vertex_count; i++) {
        vec3 v = vertex_of(def, i);
        if (v3_is_finite(v)) continue;
        return fail(SCREE_ERROR_ARGUMENT, "vertices[%u]: must be finite, but is %g, %g, %g", i,
                    (double)v.x, (double)v.y, (double)v.z);
    }
    for (uint32_t i = 0; i < 3 * def->triangle_count; i++) {
        if (def->indices[i] < def->vertex_count) continue;
        return fail(SCREE_ERROR_ARGUMENT,
                    "indices[%u]: must be under vertex_count, %u, but is %u (in triangle %u)", i,
                    def->vertex_count, def->indices[i], i / 3);
    }
    return SCREE_OK;
}

static void copy_arrays(mesh *m, const scree_collider_def *def) {
    uint64_t hash = hash_term(UINT64_MAX, SCREE_SHAPE_MESH, m->vertex_count, m->triangle_count);
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        vec3 v = m->vertices[i] = vertex_of(def, i);
        hash += hash_term(2 * (uint64_t)i, float_bits(v.x), float_bits(v.y), float_bits(v.z));
    }
    memcpy(m->indices, def->indices, (size_t)m->triangle_count * 3 * sizeof *m->indices);
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        const uint32_t *three = &m->indices[3 * (size_t)i];
        hash += hash_term(2 * (uint64_t)i + 1, three[0], three[1], three[2]);
    }
    m->heavy.hash = hash;
}

static mesh_triangle triangle_of(const mesh *m, uint32_t number) {
    const uint32_t *three = &m->indices[3 * (size_t)number];
    return (mesh_triangle){{m->vertices[three[0]], m->vertices[three[1]], m->vertices[three[2]]},
                           number};
}

static aabb triangle_bounds(const mesh_triangle *t) {
    return (aabb){v3_min(v3_min(t->corners[0], t->corners[1]), t->corners[2]),
                  v3_max(v3_max(t->corners[0], t->corners[1]), t->corners[2])};
}

static FORCE_INLINE void piece_of_triangle(piece *p, const mesh_triangle *t) {
    p->kind = PIECE_TRIANGLE;
    p->feature = t->number;
    for (int i = 0; i < 3; i++) p->corners[i] = dv_from(t->corners[i]);
}

static uint32_t fill_leaf(void *context, const bvh_item *items, uint32_t count, uint32_t place,
                          aabb *box) {
    (void)place;
    mesh *m = context;
    uint32_t first = m->solid_count;
    for (uint32_t i = 0; i < count; i++) {
        mesh_triangle *t = &m->triangles[m->solid_count++];
        *t = triangle_of(m, items[i].id);
        *box = aabb_union(*box, triangle_bounds(t));
    }
    return first * LEAF_SIZE + count - 1;
}

static bool build_tree(mesh *m, memory *mem) {
    uint64_t size = (uint64_t)m->triangle_count * sizeof(bvh_item);
    bvh_item *items = memory_allocate(mem, size);
    if (!items) return false;
    aabb bounds = aabb_empty();
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        mesh_triangle t = triangle_of(m, i);
        piece p;
        piece_of_triangle(&p, &t);
        bounds = aabb_union(bounds, triangle_bounds(&t));
        if (dv_largest(triangle_normal(p.corners)) == 0) continue;
        items[count++] = bvh_item_of(triangle_bounds(&t), i);
    }
    m->heavy.bounds = dbox_from(bounds);
    bool built = bvh_build(&m->tree, items, count, LEAF_SIZE, fill_leaf, m, mem);
    memory_free(mem, items, size);
    return built;
}

scree_result mesh_create(mesh **made, const scree_collider_def *def, memory *mem) {
    scree_result result = check_counts(def);
    if (result == SCREE_OK) result = check_arrays(def);
    if (result != SCREE_OK) return result;
    mesh *m = memory_allocate(mem, sizeof *m);
    if (!m) return fail_memory("a mesh");
    *m = (mesh){.heavy.references = 1,
                .vertex_count = def->vertex_count,
                .triangle_count = def->triangle_count};
    m->vertices = memory_allocate(mem, (uint64_t)m->vertex_count * sizeof *m->vertices);
    m->indices = memory_allocate(mem, (uint64_t)m->triangle_count * 3 * sizeof *m->indices);
    m->triangles = memory_allocate(mem, (uint64_t)m->triangle_count * sizeof *m->triangles);
    if (m->vertices && m->indices && m->triangles) {
        copy_arrays(m, def);
        if (build_tree(m, mem)) {
            *made = m;
            return SCREE_OK;
        }
    }
    mesh_free(m, mem);
    return fail_memory("a mesh");
}

void mesh_free(mesh *m, memory *mem) {
    memory_free(mem, m->vertices, (uint64_t)m->vertex_count * sizeof *m->vertices);
    memory_free(mem, m->indices, (uint64_t)m->triangle_count * 3 * sizeof *m->indices);
    memory_free(mem, m->triangles, (uint64_t)m->triangle_count * sizeof *m->triangles);
    array_free(mem, &m->tree.nodes);
    memory_free(mem, m, sizeof *m);
}

typedef struct mesh_walk {
    const mesh *mesh;
    search *search;
    double slack; // for the rounding of the search's start to floats, and the tolerance of casts
} mesh_walk;

static bool visit_leaf(void *context, uint32_t value) {
    const mesh_walk *walk = context;
    const mesh_triangle *first = &walk->mesh->triangles[value / LEAF_SIZE];
    for (uint32_t i = 0; i <= value % LEAF_SIZE; i++) {
        piece p;
        piece_of_triangle(&p, &first[i]);
        walk->search->visit(walk->search, &p);
    }
    return true;
}

static float visit_near_leaf(void *context, uint32_t value) {
    const mesh_walk *walk = context;
    (void)visit_leaf(context, value);
    return (float)(walk->search->radius + walk->slack);
}

static float visit_crossed_leaf(void *context, uint32_t value) {
    const mesh_walk *walk = context;
    (void)visit_leaf(context, value);
    return round_up(walk->search->limit);
}

void mesh_search(const mesh *m, search *wanted) {
    double rounding = dv_largest(wanted->along.start) * 0x1p-22;
    mesh_walk walk = {m, wanted, rounding};
    vec3 start = dv_round(wanted->along.start);
    if (wanted->kind == SEARCH_BALL) {
        bvh_near(&m->tree, start, (float)(wanted->radius + rounding), visit_near_leaf, &walk);
    } else if (wanted->kind == SEARCH_PATH) {
        float radius = round_up(wanted->radius + rounding + search_slack(wanted, &m->heavy));
        (void)bvh_cast(&m->tree, start, dv_round(wanted->along.motion), radius,
                       round_up(wanted->limit), visit_crossed_leaf, &walk);
    } else {
        (void)bvh_visit(&m->tree, dbox_round(wanted->box), visit_leaf, &walk);
    }
}
