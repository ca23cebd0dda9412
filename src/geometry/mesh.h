// Two-sided triangles under a tree.
#ifndef SCREE_GEOMETRY_MESH_H
#define SCREE_GEOMETRY_MESH_H

#include "geometry/bvh.h"
#include "geometry/heavy.h"

typedef struct mesh_triangle {
    vec3 corners[3];
    uint32_t number;
} mesh_triangle;

typedef struct mesh {
    heavy heavy;
    uint32_t vertex_count, triangle_count;
    vec3 *vertices; // as given
    uint32_t *indices;
    mesh_triangle *triangles; // those with an area, in the order of the tree's leaves
    uint32_t solid_count;
    bvh tree;
} mesh;

scree_result mesh_create(mesh **made, const scree_collider_def *def, memory *mem);
void mesh_free(mesh *m, memory *mem);
void mesh_search(const mesh *m, search *wanted);

#endif
