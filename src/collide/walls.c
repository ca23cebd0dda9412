#include "collide/walls.h"

// Relative room for the rounding of a wall's place.
#define WALL_ROUNDING 2e-6f

static void add_flat(walls *list, const collider *c, vec3 local_normal, float behind_origin) {
    vec3 normal = quat_rotate(c->pose.rotation, local_normal);
    float rounding = WALL_ROUNDING * (v3_length(c->pose.position) + behind_origin);
    list->data[list->count++] =
        (wall){normal, v3_dot(normal, c->pose.position) - behind_origin + rounding, false};
}

bool walls_gather(walls *list, const collider_index *index, const colliders *all, memory *mem) {
    if (!array_scratch(mem, list, (uint64_t)index->endless.count * 6)) return false;
    list->count = 0;
    for (uint32_t i = 0; i < index->endless.count; i++) {
        const collider *c = &all->slots.data[index->endless.data[i]];
        if (c->shape.type == SCREE_SHAPE_PLANE) {
            add_flat(list, c, v3_normalize_or(c->shape.normal, v3(0, 1, 0)), 0);
        } else if (c->shape.type == SCREE_SHAPE_SPHERE) {
            list->data[list->count++] =
                (wall){c->pose.position, c->shape.radius * (1 - WALL_ROUNDING), true};
        } else {
            for (int face = 0; face < 6; face++)
                add_flat(list, c, v3_with(v3_splat(0), face / 2, face % 2 ? -1.0f : 1.0f),
                         v3_at(c->shape.half_extents, face / 2));
        }
    }
    return true;
}
