#include "query/search.h"

static scree_hit hit_at(const search *s, uint32_t index) {
    scree_hit hit;
    memcpy(&hit, s->hits + (size_t)index * s->stride, sizeof hit);
    return hit;
}

static void put_hit(const search *s, uint32_t index, const scree_hit *hit) {
    memcpy(s->hits + (size_t)index * s->stride, hit, sizeof *hit);
}

// Distances are never negative, so their bits order them; the ref settles ties.
static uint64_t rank(const scree_hit *hit) {
    return (uint64_t)float_bits(hit->distance) << 32 | id_ref(hit->body);
}

static uint64_t rank_at(const search *s, uint32_t index) {
    scree_hit hit = hit_at(s, index);
    return rank(&hit);
}

static void move_hit(const search *s, uint32_t to, uint32_t from) {
    scree_hit hit = hit_at(s, from);
    put_hit(s, to, &hit);
}

static void heap_push(const search *s, uint32_t size, const scree_hit *hit) {
    uint32_t hole = size;
    for (; hole && rank_at(s, (hole - 1) / 2) < rank(hit); hole = (hole - 1) / 2) {
        move_hit(s, hole, (hole - 1) / 2);
    }
    put_hit(s, hole, hit);
}

static void heap_replace_top(const search *s, uint32_t size, const scree_hit *hit) {
    uint32_t hole = 0;
    while (hole < size / 2) {
        uint32_t child = 2 * hole + 1;
        child += child + 1 < size && rank_at(s, child + 1) > rank_at(s, child);
        if (rank_at(s, child) < rank(hit)) break;
        move_hit(s, hole, child);
        hole = child;
    }
    put_hit(s, hole, hit);
}

search search_begin(const searchable *in, const scree_filter *query_filter, void *hits,
                    uint32_t stride, uint32_t capacity) {
    bool ignores =
        query_filter->ignore && id_is_alive(in->spheres, in->colliders, query_filter->ignore);
    return (search){.in = in,
                    .mask = query_filter->mask,
                    .kinds = query_filter->kinds,
                    .ignored = ignores ? id_ref(query_filter->ignore) : NO_INDEX,
                    .hits = hits,
                    .stride = stride,
                    .capacity = capacity,
                    .counts_all = true,
                    .limit = INFINITY};
}

const collider *search_collider(const search *s, uint32_t slot) {
    const collider *c = &s->in->colliders->slots.data[slot];
    bool seen = (slot | REF_COLLIDER) != s->ignored && (collider_kind(c) & s->kinds) &&
                mask_takes(s->mask, c->layer);
    return seen ? c : NULL;
}

uint32_t search_parts(const search *s) {
    if (!s->in->colliders->count) return 0;
    uint32_t parts = 0;
    if (s->kinds & SCREE_KIND_STATIC) parts |= PART_ENDLESS | PART_STATIC;
    if (s->kinds & (SCREE_KIND_KINEMATIC | SCREE_KIND_DYNAMIC)) parts |= PART_ENDLESS | PART_MOVING;
    if (s->kinds & SCREE_KIND_TRIGGER) parts |= PART_TRIGGERS;
    return parts;
}

void search_add(search *s, uint32_t ref, float distance, vec3 point, vec3 normal,
                uint32_t feature) {
    scree_hit hit = {.body = ref,
                     .distance = max_f(distance, 0),
                     .point = point,
                     .normal = normal,
                     .feature = feature};
    if (s->found < s->capacity) {
        heap_push(s, s->found, &hit);
    } else if (s->capacity && rank(&hit) < rank_at(s, 0)) {
        heap_replace_top(s, s->capacity, &hit);
    }
    s->found++;
    if (!s->counts_all && s->capacity && s->found >= s->capacity) s->limit = hit_at(s, 0).distance;
}

static void describe(const searchable *in, scree_hit *hit) {
    uint32_t slot = ref_slot(id_ref(hit->body));
    if (ref_is_collider(id_ref(hit->body))) {
        const collider *c = &in->colliders->slots.data[slot];
        hit->body = collider_id(in->colliders, slot);
        hit->entity = c->entity;
        hit->kind = collider_kind(c);
        hit->layer = c->layer;
    } else {
        hit->body = sphere_id(in->spheres, slot);
        hit->entity = column_u64(&in->spheres->entity, slot);
        hit->kind = SCREE_KIND_SPHERE;
        hit->layer = column_u32(&in->spheres->layer, slot);
    }
}

uint32_t search_end(search *s) {
    uint32_t kept = min_u(s->found, s->capacity);
    for (uint32_t size = kept; size > 0; size--) {
        scree_hit farthest = hit_at(s, 0);
        if (size > 1) {
            scree_hit last = hit_at(s, size - 1);
            heap_replace_top(s, size - 1, &last);
        }
        describe(s->in, &farthest);
        put_hit(s, size - 1, &farthest);
    }
    return s->counts_all ? s->found : kept;
}
