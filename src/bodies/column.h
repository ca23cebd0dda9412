// One field of every sphere. While all spheres share a value the column holds just that one, with
// stride 0, so a field that a game never varies costs neither memory nor bandwidth.
#ifndef SCREE_BODIES_COLUMN_H
#define SCREE_BODIES_COLUMN_H

#include "base/vec.h"

typedef struct column {
    uint8_t *data;    // `storage` once values differ, and `shared` until then
    uint32_t stride;  // `size`, or 0
    uint32_t size;    // of one value
    uint8_t *storage; // room for every slot, or NULL; kept when the world is cleared
    _Alignas(16) uint8_t shared[16];
} column;

static inline bool column_varies(const column *c) { return c->stride != 0; }
static inline void *column_at(const column *c, uint32_t slot) {
    return c->data + (size_t)slot * c->stride;
}
static inline float column_float(const column *c, uint32_t slot) {
    return *(const float *)column_at(c, slot);
}
static inline uint32_t column_u32(const column *c, uint32_t slot) {
    return *(const uint32_t *)column_at(c, slot);
}
static inline uint64_t column_u64(const column *c, uint32_t slot) {
    return *(const uint64_t *)column_at(c, slot);
}
static inline vec4 column_vec4(const column *c, uint32_t slot) {
    return *(const vec4 *)column_at(c, slot);
}

#endif
