// A ref names a slot: a sphere's, or with REF_COLLIDER a collider's. An id is a ref under the
// slot's generation, which is never 0.
#ifndef SCREE_BODIES_ID_H
#define SCREE_BODIES_ID_H

#include <stdbool.h>

#include "scree/base.h"

#define REF_COLLIDER 0x80000000U

static inline bool ref_is_collider(uint32_t ref) { return (ref & REF_COLLIDER) != 0; }
static inline uint32_t ref_slot(uint32_t ref) { return ref & ~REF_COLLIDER; }
static inline uint32_t id_ref(scree_id id) { return (uint32_t)id; }
static inline uint32_t id_generation(scree_id id) { return (uint32_t)(id >> 32); }
static inline scree_id id_make(uint32_t ref, uint32_t generation) {
    return (scree_id)generation << 32 | ref;
}

#endif
