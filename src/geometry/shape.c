// Making, sharing, editing and reading back shapes.
#include "geometry/shape.h"

#include "base/error.h"
#include "geometry/heightfield.h"
#include "geometry/mesh.h"
#include "geometry/tiles.h"

// A normal that is already unit keeps its bits, so that a shape survives being read back.
static vec3 unit_normal(vec3 given) {
    dvec normal = dv_from(given);
    if (fabs(dv_length_sq(normal) - 1) < 1e-6) return given;
    return dv_round(dv_normalize_or(normal, dv(0, 1, 0)));
}

scree_result shape_create(shape *s, const scree_collider_def *def, memory *mem) {
    *s = (shape){.type = def->shape,
                 .inside = def->inside,
                 .radius = def->radius,
                 .height = def->height,
                 .half_extents = def->half_extents,
                 .normal = unit_normal(def->normal),
                 .half_extent = def->half_extent,
                 .cell_size = def->cell_size};
    switch (def->shape) {
    case SCREE_SHAPE_MESH:
        return mesh_create(&s->mesh, def, mem);
    case SCREE_SHAPE_HEIGHTFIELD:
        return heightfield_create(&s->heightfield, def, mem);
    case SCREE_SHAPE_TILES:
        return tiles_create(&s->tiles, def, mem);
    default:
        return SCREE_OK;
    }
}

shape shape_share(const shape *s) {
    heavy *h = heavy_of(s);
    if (h) h->references++;
    return *s;
}

void shape_free(shape *s, memory *mem) {
    heavy *h = heavy_of(s);
    if (h && --h->references == 0) {
        if (s->mesh) mesh_free(s->mesh, mem);
        if (s->heightfield) heightfield_free(s->heightfield, mem);
        if (s->tiles) tiles_free(s->tiles, mem);
    }
    *s = (shape){0};
}

void shape_describe(const shape *s, scree_collider_def *def) {
    def->shape = s->type;
    def->inside = s->inside;
    def->radius = s->radius;
    def->height = s->height;
    def->half_extents = s->half_extents;
    def->normal = s->normal;
    def->half_extent = s->half_extent;
    def->cell_size = s->cell_size;
    def->vertex_stride = sizeof(vec3);
    def->vertex_count = s->mesh ? s->mesh->vertex_count : 0;
    def->triangle_count = s->mesh ? s->mesh->triangle_count : 0;
    def->vertices = s->mesh ? s->mesh->vertices : NULL;
    def->indices = s->mesh ? s->mesh->indices : NULL;
    def->columns = s->heightfield ? s->heightfield->columns : 0;
    def->rows = s->heightfield ? s->heightfield->rows : 0;
    def->heights = s->heightfield ? s->heightfield->heights : NULL;
    def->cell_count = s->tiles ? s->tiles->cells.count : 0;
    def->cells = s->tiles ? s->tiles->cells.data : NULL;
}

uint64_t shape_content_hash(const shape *s) {
    const heavy *h = heavy_of(s);
    return h ? h->hash : 0;
}

scree_result shape_set_tiles(shape *s, const scree_cell *cells, uint32_t count, bool filled,
                             memory *mem, aabb *changed) {
    *changed = aabb_empty();
    if (!s->tiles) return fail(SCREE_ERROR_ARGUMENT, "id: the collider's shape is not tiles");
    return tiles_edit(&s->tiles, cells, count, filled, mem, changed);
}

scree_result shape_set_heights(shape *s, uint32_t first_column, uint32_t first_row,
                               uint32_t columns, uint32_t rows, const float *heights, memory *mem,
                               aabb *changed) {
    *changed = aabb_empty();
    if (!s->heightfield)
        return fail(SCREE_ERROR_ARGUMENT, "id: the collider's shape is not a heightfield");
    return heightfield_edit(&s->heightfield, first_column, first_row, columns, rows, heights, mem,
                            changed);
}
