// Reading triangles from an OBJ or glTF file.
#ifndef SCENE_INPUT_MESH_FILE_H
#define SCENE_INPUT_MESH_FILE_H

#include "scene/list.h"
#include "scene/report.h"

// Appends `scree_vec3` vertices, with their nodes' transforms applied, and three `uint32_t`
// indices a triangle. Not for two threads at once, as assimp's log is global.
bool mesh_file_read(const char *path, list *vertices, list *indices, const report *to);

#endif
