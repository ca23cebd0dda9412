#include "scene/input/mesh_file.h"

#include "scene/input/obj_text.h"
#include "scene/input/text.h"
#include "scene/scene_limits.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>
#include <strings.h>

// assimp drops glTF triangles with bad indices, and says so only in its log.
static void watch_log(const char *message, char *dropped) {
    if (strstr(message, "out-of-range indices")) *dropped = 1;
}

static bool append_mesh(const struct aiMesh *mesh, list *vertices, list *indices,
                        const report *to) {
    if (indices->count / 3 + mesh->mNumFaces > LIMIT_TRIANGLES ||
        vertices->count + mesh->mNumVertices > (size_t)LIMIT_TRIANGLES * 3)
        return report_input(to, "over the limit of %d triangles", LIMIT_TRIANGLES);
    uint32_t first = (uint32_t)vertices->count;
    scree_vec3 *vertex = list_extend(vertices, sizeof *vertex, mesh->mNumVertices);
    if (!vertex) return report_memory(to);
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        vertex[i] = (scree_vec3){mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z};
        if (!isfinite(vertex[i].x) || !isfinite(vertex[i].y) || !isfinite(vertex[i].z))
            return report_input(to, "a vertex is not finite");
    }
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3) continue; // A point or a line.
        uint32_t *corners = list_extend(indices, sizeof *corners, 3);
        if (!corners) return report_memory(to);
        for (int c = 0; c < 3; c++) corners[c] = first + face->mIndices[c];
    }
    return true;
}

static const unsigned steps =
    aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices;

static bool take_model(const struct aiScene *model, list *vertices, list *indices,
                       const report *to) {
    if (!model) return report_input(to, "cannot read the mesh: %s", aiGetErrorString());
    bool ok = true;
    for (uint32_t i = 0; ok && i < model->mNumMeshes; i++)
        ok = append_mesh(model->mMeshes[i], vertices, indices, to);
    aiReleaseImport(model);
    return ok;
}

static bool read_obj(FILE *file, list *vertices, list *indices, const report *to) {
    list plain = {0};
    bool ok = obj_text_read(file, &plain, to);
    if (ok && memchr(plain.items, 'f', plain.count))
        ok = take_model(aiImportFileFromMemory(plain.items, (unsigned)plain.count, steps, "obj"),
                        vertices, indices, to);
    list_free(&plain);
    return ok;
}

static bool is_glb_1(FILE *file) {
    char head[8];
    return fread(head, sizeof head, 1, file) == 1 && memcmp(head, "glTF\1\0\0\0", 8) == 0;
}

static bool read_gltf(FILE *file, const char *path, list *vertices, list *indices,
                      const report *to) {
    char dropped = 0;
    struct aiLogStream log = {watch_log, &dropped};
    aiAttachLogStream(&log);
    const struct aiScene *model = aiImportFile(path, steps);
    aiDetachLogStream(&log);
    // assimp would say only that it has no suitable reader.
    if (!model && is_glb_1(file))
        return report_input(to, "cannot read this binary glTF 1.0 file; export it as glTF 2.0");
    bool ok = take_model(model, vertices, indices, to);
    return dropped ? report_input(to, "a triangle's index is out of range") : ok;
}

// assimp reads some fifty formats; the rest are not offered, and so need not be trusted.
static bool read_by_ending(FILE *file, const char *path, list *vertices, list *indices,
                           const report *to) {
    const char *ending = strrchr(path, '.');
    if (ungetc(fgetc(file), file) == EOF) return report_input(to, "the file is empty");
    if (ending && strcasecmp(ending, ".obj") == 0) return read_obj(file, vertices, indices, to);
    if (ending && (strcasecmp(ending, ".gltf") == 0 || strcasecmp(ending, ".glb") == 0))
        return read_gltf(file, path, vertices, indices, to);
    return report_input(to, "a mesh must be an .obj, .gltf or .glb file");
}

bool mesh_file_read(const char *path, list *vertices, list *indices, const report *to) {
    FILE *file = input_open(path, LIMIT_MESH_MEGABYTES, to);
    if (!file) return false;
    bool ok = read_by_ending(file, path, vertices, indices, to);
    fclose(file);
    return ok && (indices->count > 0 || report_input(to, "the file holds no triangles"));
}
