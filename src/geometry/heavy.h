// What meshes, heightfields and tiles have in common: they are shared, and searched for pieces.
#ifndef SCREE_GEOMETRY_HEAVY_H
#define SCREE_GEOMETRY_HEAVY_H

#include "base/random.h"
#include "geometry/piece.h"

// The first member of each.
typedef struct heavy {
    uint32_t references;
    uint64_t hash;
    dbox bounds; // of the surface, so a heightfield's end at its lowest sample
} heavy;

// NULL for the other shapes.
static inline heavy *heavy_of(const shape *s) {
    if (s->mesh) return (heavy *)s->mesh;
    return s->heightfield ? (heavy *)s->heightfield : (heavy *)s->tiles;
}

// A content hash is the sum of these terms, so an edit mends it in constant time.
static inline uint64_t hash_term(uint64_t place, uint32_t a, uint32_t b, uint32_t c) {
    return random_mix(random_mix(place * 0xD6E8FEB86659FD93U + a) ^ ((uint64_t)b << 32 | c));
}

typedef enum search_kind {
    SEARCH_BALL, // within `radius` of `along.start`
    SEARCH_PATH, // within `radius` of the path, up to the fraction `limit`
    SEARCH_BOX   // touching `box`, which may be endless and holds `along.start`
} search_kind;

// Visits at least the pieces that are asked for, in no fixed order. `visit` may lower `radius` or
// `limit`. A search is the first member of whatever `visit` needs.
typedef struct search {
    search_kind kind;
    int endless; // as in a frame
    path along;
    double radius, limit;
    dbox box;
    void (*visit)(struct search *s, const piece *p);
} search;

static FORCE_INLINE void search_init(search *s, search_kind kind, const frame *f, path along,
                                     double radius, void (*visit)(search *, const piece *)) {
    s->kind = kind;
    s->endless = f->endless;
    s->along = along;
    s->radius = radius;
    s->limit = 1;
    s->visit = visit;
}

// What a search must add to its radius, for the tolerance of casts. A ball's radius may be
// infinite at first, and an infinite slack would keep the search from ever narrowing.
static inline double search_slack(const search *s, const heavy *h) {
    double scale =
        dv_largest(s->along.start) + dv_largest(h->bounds.min) + dv_largest(h->bounds.max);
    return (scale + (s->kind == SEARCH_BALL ? 0 : s->radius)) * (8 * CAST_TOLERANCE);
}

void heavy_search(const shape *s, search *wanted);

// Whether `point` is in the solid; if so, `out` is the nearest way out. `nearest` is its gap to the
// nearest piece, at an infinite distance if it is far from all.
bool heavy_way_out(const shape *s, const frame *f, dvec point, const gap *nearest, gap *out);

// The nearest piece within `radius`, or one at an infinite distance.
gap heavy_nearest_piece(const shape *s, const frame *f, dvec point, double radius);

// The same for the solid, so negative inside.
gap heavy_gap(const shape *s, const frame *f, dvec point, double radius);

#endif
