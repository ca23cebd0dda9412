// Turning a parsed scene file into a world: one reader for each part of the file.
#ifndef SCENE_READ_READ_H
#define SCENE_READ_READ_H

#include "scene/read/schema.h"
#include "scene/state.h"
#include "scree/colliders.h"
#include "scree/world.h"

typedef struct loader {
    scene *scene;
    const char *path;
    scree_world_def world;
    uint32_t spheres, colliders, dynamic_colliders;
    size_t first_dynamic_entry;
} loader;

bool read_scene(scene *s, json_object *root, const char *path, const report *to);

bool read_world(loader *l, node world);
bool read_colliders(loader *l, node colliders);
bool read_spheres(loader *l, node spheres);
bool read_emitters(loader *l, node emitters);

// The arrays behind a collider's geometry pointers.
typedef struct geometry {
    list points, indices;
} geometry;

// Reads a mesh, heightfield or tiles into `def`. The caller frees both lists, whatever happens.
bool read_geometry(loader *l, node entry, scree_collider_def *def, geometry *arrays);

// Adds the entry's group, with its name and colour, or returns NULL. `noun` starts a missing name.
scene_group *read_group(loader *l, node entry, const char *noun, bool spheres, bool numbered);

// Counts bodies that are about to be made, against their limit.
bool count_bodies(node n, uint64_t added, uint32_t limit, uint32_t *total);

// The path that a key names, relative to the scene file; or NULL. It lasts as long as the scene.
const char *read_path(loader *l, node file);

// Notes those of the keys in "a|b|c" that the entry has, as having no effect.
void note_unused(const loader *l, node entry, const char *keys, const char *reason);

// Joins a path, and lists it among the scene's files. NULL when memory is short.
char *remember_file(scene *s, const char *folder, size_t folder_length, const char *name);

#endif
