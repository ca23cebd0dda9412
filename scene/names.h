// The names of groups and their members.
#ifndef SCENE_NAMES_H
#define SCENE_NAMES_H

#include "scene/state.h"

// Adds a group that has no bodies yet, under a new name. NULL when memory is short. The pointer
// lasts until the next is added.
scene_group *names_add_group(scene *s, const char *name, bool spheres, bool numbered);

// Gives a group room for its bodies' ids, or returns NULL.
scree_id *names_reserve_ids(scene_group *group, uint32_t count);

const scene_group *names_find_group(const scene *s, const char *name);

// The numbered group, such as "sand", to which a name such as "sand.7" would belong; or NULL.
const scene_group *names_find_parent(const scene *s, const char *name, uint64_t *member);

// Prepares scene_find_group, once all bodies are made. False when memory is short.
bool names_index(scene *s);

void names_free(scene *s);

#endif
