// Two-sided triangles under a tree.
#ifndef SCREE_GEOMETRY_MESH_H
#define SCREE_GEOMETRY_MESH_H

#include "geometry/heavy.h"
#include "geometry/mesh_kernels.h"

typedef struct mesh {
    heavy heavy;
    uint32_t vertex_count, triangle_count;
    vec3 *vertices; // as given
    uint32_t *indices;
    triangle_pack *packs; // the triangles that have an area
    uint32_t pack_count;
    const mesh_kernels *kernels; // the processor's best, as all give the same bits
    bvh tree;
} mesh;

scree_result mesh_create(mesh **made, const scree_collider_def *def, memory *mem);
void mesh_free(mesh *m, memory *mem);
void mesh_search(const mesh *m, search *wanted);

#endif
