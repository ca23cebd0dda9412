// What is asked of a body of either kind: whether it lives, its id, and the mark of destruction.
#ifndef SCREE_BODIES_REFS_H
#define SCREE_BODIES_REFS_H

#include "bodies/colliders.h"
#include "bodies/spheres.h"

static inline bool id_is_alive(const spheres *s, const colliders *c, scree_id id) {
    uint32_t slot = ref_slot(id_ref(id));
    if (ref_is_collider(id_ref(id))) {
        return slot < c->slots.count && c->slots.data[slot].generation == id_generation(id) &&
               (c->slots.data[slot].flags & COLLIDER_ALIVE);
    }
    return slot < s->slot_count && s->generation[slot] == id_generation(id) &&
           (s->flags[slot] & SPHERE_ALIVE);
}

// A freed slot gives the id of its last body, until it is taken again.
static inline scree_id ref_id(const spheres *s, const colliders *c, uint32_t ref) {
    return ref_is_collider(ref) ? collider_id(c, ref_slot(ref)) : sphere_id(s, ref);
}

static inline uint32_t collider_kind(const collider *c) {
    return c->trigger ? SCREE_KIND_TRIGGER : (uint32_t)SCREE_KIND_STATIC << c->motion;
}

// A mask of all bits also takes bodies on no layer.
static inline bool mask_takes(uint32_t mask, uint32_t layer) {
    return mask == UINT32_MAX || (mask & layer);
}

static inline bool ref_is_marked(const spheres *s, const colliders *c, uint32_t ref) {
    return ref_is_collider(ref) ? c->slots.data[ref_slot(ref)].flags & COLLIDER_MARKED
                                : s->flags[ref] & SPHERE_MARKED;
}

// Flags a living body and appends it to `marked`, which must have room. False if it was marked.
static inline bool ref_mark(spheres *s, colliders *c, u32_array *marked, uint32_t ref) {
    if (ref_is_marked(s, c, ref)) return false;
    if (ref_is_collider(ref))
        c->slots.data[ref_slot(ref)].flags |= COLLIDER_MARKED;
    else
        s->flags[ref] |= SPHERE_MARKED;
    marked->data[marked->count++] = ref;
    return true;
}

#endif
