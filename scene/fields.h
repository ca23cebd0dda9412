// One field of many bodies at once.
#ifndef SCENE_FIELDS_H
#define SCENE_FIELDS_H

#include "scree/base.h"

// Reads one field of all bodies of some kinds into a new array, which the caller frees; or NULL.
void *fields_read_all(const scree_world *world, uint32_t kinds, uint32_t field, uint32_t size,
                      uint32_t *count);

#endif
