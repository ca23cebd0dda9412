// Finds a contact's impulses of the substep before.
//
// In the live and the kept list, an owner's pairs lie together and so do its touches. A bookmark
// points at each run. It is never cleared: one that is out of date points at another owner.
#ifndef SCREE_COLLIDE_HISTORY_H
#define SCREE_COLLIDE_HISTORY_H

#include "collide/contact_log.h"
#include "task/pool.h"

typedef struct bookmark {
    uint32_t pairs, touches;
} bookmark;

typedef ARRAY(bookmark) bookmarks;

enum { PRESSED_WORDS = 2048 };

// Derived from the log.
typedef struct history {
    bookmarks live, kept; // by slot
    bool current;

    // A bit, by a hash of the two spheres, for each kept pair that holds an impulse. In a gas few
    // do, and the others need not be looked up.
    uint64_t pressed[PRESSED_WORDS];
} history;

// An index into the live list, or with PAST_KEPT the kept one; or NO_INDEX.
#define PAST_KEPT 0x80000000U
#define PAST_REVERSED 0x40000000U // the other sphere owned it
#define PAST_INDEX 0x3FFFFFFFU

typedef struct past {
    const history *history;
    const contact_log *log;
    const spheres *spheres;
    const colliders *colliders;
} past;

static inline const contact_point *past_point(const contact_log *log, uint32_t found) {
    return (found & PAST_KEPT ? &log->kept : &log->live)->points.data + (found & PAST_INDEX);
}

// The live and the kept points.
typedef struct recall {
    const contact_point *points[2];
} recall;

static inline recall recall_from(const contact_log *log) {
    return (recall){{log->live.points.data, log->kept.points.data}};
}

// Four floats: the friction impulse on the owner of that time, and the normal one.
static inline const void *recall_impulses(const recall *lists, uint32_t found) {
    static const contact_point none;
    const contact_point *last =
        found == NO_INDEX ? &none : lists->points[found / PAST_KEPT] + (found & PAST_INDEX);
    return (const uint8_t *)last + offsetof(contact_point, warm_friction);
}

void past_find_pairs(const past *p, const contact_link *links, uint32_t count, uint32_t *found);

// For each, the last point against the same collider that faced most nearly the same way. The
// normals lie `stride` bytes apart.
void past_find_touches(const past *p, const contact_link *links, const vec3 *normals, size_t stride,
                       uint32_t count, uint32_t *found);

// Makes the bookmarks fit the log and the slots.
bool history_prepare(history *h, const contact_log *log, const spheres *s, memory *mem);

// Points the bookmarks at the runs that start in this part of the live list.
void history_mark_live(history *h, const contact_log *log, range part);

// The same for the kept list from `first` on. Its bookmarks must cover the slots.
void history_mark_kept(history *h, const contact_list *kept, uint32_t first);
bool bookmarks_cover(bookmarks *marks, const spheres *s, memory *mem);

void history_free(history *h, memory *mem);

#endif
