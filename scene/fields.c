#include "scene/fields.h"

#include "scree/bodies.h"

#include <stdlib.h>

void *fields_read_all(const scree_world *world, uint32_t kinds, uint32_t field, uint32_t size,
                      uint32_t *count) {
    *count = 0;
    if (scree_group_get(world, kinds, UINT32_MAX, field, NULL, size, 0, count)) return NULL;
    void *values = calloc((size_t)*count + 1, size);
    if (values &&
        scree_group_get(world, kinds, UINT32_MAX, field, values, size, *count, count) == SCREE_OK)
        return values;
    free(values);
    return NULL;
}
