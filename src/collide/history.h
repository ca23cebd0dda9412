// Carries contacts from one substep to the next: finds a pair's last impulses, and sets aside the
// contacts of spheres that stop stepping.
//
// In the live and the kept list, an owner's pairs lie together and so do its touches. A bookmark
// points at each run. It is never cleared: one that is out of date points at another owner.
#ifndef SCREE_COLLIDE_HISTORY_H
#define SCREE_COLLIDE_HISTORY_H

#include "collide/contact_log.h"
#include "collide/roster.h"

typedef struct bookmark {
    uint32_t pairs, touches;
} bookmark;

typedef ARRAY(bookmark) bookmarks;

// Derived from the log.
typedef struct history {
    bookmarks live, kept; // by slot
    bool current;
} history;

// An index into the live list, or with PAST_KEPT the kept one; or NO_INDEX.
#define PAST_KEPT 0x80000000U
#define PAST_REVERSED 0x40000000U // the other sphere owned it
#define PAST_INDEX 0x3FFFFFFFU

// So that a huge sphere's thousands of contacts do not cost their square.
enum { LONGEST_RUN_SEARCHED = 128 };

typedef struct past {
    const history *history;
    const contact_log *log;
    const spheres *spheres;
    const colliders *colliders;
} past;

static inline const contact_point *past_point(const contact_log *log, uint32_t found) {
    return (found & PAST_KEPT ? &log->kept : &log->live)->points.data + (found & PAST_INDEX);
}

// Where last impulses are read from, by the top two bits of what was found. A branch on those would
// be a coin toss.
typedef struct recall {
    const contact_point *points[4];
} recall;

static inline recall recall_from(const contact_log *log) {
    return (recall){{log->live.points.data, log->live.points.data, log->kept.points.data,
                     log->kept.points.data}};
}

// The friction impulse on the present owner, and in w the normal one.
static inline vec4 recall_impulses(const recall *lists, uint32_t found) {
    static const contact_point none;
    static const float sign[4] = {1, -1, 1, -1};
    const contact_point *last =
        found == NO_INDEX ? &none : lists->points[found >> 30] + (found & PAST_INDEX);
    return v4(v3_scale(last->warm_friction, sign[found >> 30]), last->warm_impulse);
}

static inline uint32_t past_find_live(const past *p, uint32_t owner, uint32_t other) {
    const contact_link *links = p->log->live.links.data;
    uint32_t i = p->history->live.data[owner].pairs;
    for (uint32_t end = min_u(i + LONGEST_RUN_SEARCHED, p->log->live.links.count);
         i < end && links[i].owner == owner; i++) {
        if (links[i].other == other) return i;
    }
    return NO_INDEX;
}

uint32_t past_find_kept(const past *p, contact_link link);

static inline uint32_t past_find_pair(const past *p, contact_link link) {
    uint32_t found = past_find_live(p, link.owner, link.other);
    if (found == NO_INDEX) found = past_find_live(p, link.other, link.owner) | PAST_REVERSED;
    if (found == NO_INDEX) return p->log->kept.links.count ? past_find_kept(p, link) : NO_INDEX;
    return !p->spheres->any_altered || contact_is_current(p->spheres, p->colliders, link)
               ? found
               : NO_INDEX;
}

// The last point against the same collider that faced most nearly the same way.
uint32_t past_find_touch(const past *p, contact_link link, vec3 normal);

// Makes the bookmarks fit the log and the slots.
bool history_prepare(history *h, const contact_log *log, const spheres *s, memory *mem);

// Points the bookmarks at the runs that start in this part of the live list.
void history_mark_live(history *h, const contact_log *log, range part);

// Moves to the kept list the live contacts of which no sphere is on the roster.
bool history_keep_parked(history *h, contact_log *log, const roster *movers, const spheres *s,
                         const colliders *c, memory *mem);

void history_free(history *h, memory *mem);

#endif
