// What the game tests share: short ways to build a world, and a journal of its events that checks
// as it goes that beginnings and ends alternate.
#ifndef SCREE_TESTS_PLAYING_H
#define SCREE_TESTS_PLAYING_H

#include <stdlib.h>

#include "scree/scree.h"
#include "support/rng.h"
#include "support/testing.h"

static inline scree_world_def space_def(void) {
    scree_world_def def;
    assert_ok(scree_world_def_init(&def, sizeof def));
    def.gravity = v3_splat(0);
    def.threads = 1;
    return def;
}

static inline scree_world *world_of(scree_world_def def) {
    scree_world *w;
    assert_ok(scree_world_create(&def, &w));
    return w;
}

static inline scree_sphere_def ball_at(float x, float y, float z) {
    scree_sphere_def def;
    assert_ok(scree_sphere_def_init(&def, sizeof def));
    def.position = v3(x, y, z);
    return def;
}

// A sphere that nothing pushes.
static inline scree_sphere_def ghost_at(float x, float y, float z) {
    scree_sphere_def def = ball_at(x, y, z);
    def.response = SCREE_RESPONSE_NONE;
    return def;
}

static inline scree_collider_def collider_at(uint32_t shape, uint32_t roles, vec3 position) {
    scree_collider_def def;
    assert_ok(scree_collider_def_init(&def, sizeof def, shape, roles));
    def.position = position;
    return def;
}

static inline scree_collider_def zone_at(vec3 position, float radius) {
    scree_collider_def def = collider_at(SCREE_SHAPE_SPHERE, SCREE_ROLE_TRIGGER, position);
    def.radius = radius;
    return def;
}

static inline scree_id add_sphere(scree_world *w, scree_sphere_def def) {
    scree_id id;
    assert_ok(scree_sphere_spawn(w, &def, &id));
    return id;
}

static inline scree_id add_collider(scree_world *w, scree_collider_def def) {
    scree_id id;
    assert_ok(scree_collider_spawn(w, &def, &id));
    return id;
}

// With gravity, and a plane through the origin.
static inline scree_world *world_with_floor(scree_world_def def, scree_id *floor) {
    def.gravity = v3(0, -9.81f, 0);
    scree_world *w = world_of(def);
    *floor = add_collider(w, collider_at(SCREE_SHAPE_PLANE, SCREE_ROLE_SOLID, v3_splat(0)));
    return w;
}

#define DEFINE_ACCESS(name, type)                                                                  \
    static inline type get_##name(const scree_world *w, scree_id id, uint32_t field) {             \
        type value;                                                                                \
        assert_ok(scree_body_get(w, id, field, &value, sizeof value));                             \
        return value;                                                                              \
    }                                                                                              \
    static inline void set_##name(scree_world *w, scree_id id, uint32_t field, type value) {       \
        assert_ok(scree_body_set(w, id, field, &value, sizeof value));                             \
    }
DEFINE_ACCESS(float, float)
DEFINE_ACCESS(u32, uint32_t)
DEFINE_ACCESS(vec3, vec3)

static inline uint32_t contacts_of(const scree_world *w, scree_id id, scree_contact *contacts,
                                   uint32_t capacity) {
    uint32_t count;
    assert_ok(scree_body_get_contacts(w, id, contacts, sizeof *contacts, capacity, &count));
    return count;
}

// The caller frees the list.
static inline scree_contact *all_contacts(const scree_world *w, uint32_t *count) {
    uint32_t counted;
    assert_ok(scree_world_get_contacts(w, NULL, 0, 0, &counted));
    scree_contact *contacts = calloc(counted + 1, sizeof *contacts);
    assert_ok(scree_world_get_contacts(w, contacts, sizeof *contacts, counted + 1, count));
    assert_int_equal(*count, counted);
    assert_true(counted == 0 || contacts[counted - 1].body);
    assert_int_equal(contacts[counted].body, 0);
    return contacts;
}

typedef struct journal {
    scree_event *events;
    uint32_t count;
    scree_event *open; // the begins and enters that have not ended
    uint32_t open_count;
} journal;

static inline uint32_t journal_find_open(const journal *j, scree_id a, scree_id b) {
    for (uint32_t i = 0; i < j->open_count; i++) {
        const scree_event *e = &j->open[i];
        if ((e->body == a && e->other == b) || (e->body == b && e->other == a)) return i;
    }
    return NO_INDEX;
}

static inline void journal_match(journal *j, const scree_event *e) {
    if (e->type & (SCREE_EVENT_DAMAGED | SCREE_EVENT_DESTROYED)) return;
    uint32_t at = journal_find_open(j, e->body, e->other);
    if (e->type & (SCREE_EVENT_BEGIN | SCREE_EVENT_ENTER)) {
        assert_int_equal(at, NO_INDEX);
        j->open[j->open_count++] = *e;
        return;
    }
    assert_int_not_equal(at, NO_INDEX);
    assert_int_equal(e->type, j->open[at].type << 1);
    assert_int_equal(e->body, j->open[at].body);
    j->open[at] = j->open[--j->open_count];
}

static inline scree_event *events_resize(scree_event *events, uint32_t count) {
    scree_event *resized = realloc(events, count * sizeof *events);
    if (!resized) abort();
    return resized;
}

// Appends the events that the world holds.
static inline void journal_read(journal *j, const scree_world *w) {
    uint32_t count;
    assert_ok(scree_world_get_events(w, SCREE_EVENT_ALL, 0, NULL, 0, 0, &count));
    if (!count) return;
    j->events = events_resize(j->events, j->count + count);
    j->open = events_resize(j->open, j->open_count + count);
    assert_ok(scree_world_get_events(w, SCREE_EVENT_ALL, 0, j->events + j->count, sizeof *j->events,
                                     count, &count));
    for (uint32_t i = 0; i < count; i++) journal_match(j, &j->events[j->count++]);
}

static inline void play(scree_world *w, journal *j, uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        assert_ok(scree_world_step(w));
        journal_read(j, w);
    }
}

static inline uint32_t journal_count(const journal *j, uint32_t types) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < j->count; i++) count += (j->events[i].type & types) != 0;
    return count;
}

static inline scree_event journal_nth(const journal *j, uint32_t types, uint32_t n) {
    for (uint32_t i = 0; i < j->count; i++) {
        if ((j->events[i].type & types) && n-- == 0) return j->events[i];
    }
    fail_msg("too few events of types %u", types);
}

static inline scree_event journal_only(const journal *j, uint32_t types) {
    assert_int_equal(journal_count(j, types), 1);
    return journal_nth(j, types, 0);
}

static inline void journal_free(journal *j) {
    free(j->events);
    free(j->open);
    *j = (journal){0};
}

static inline void finish(scree_world *w, journal *j) {
    assert_ok(scree_world_destroy(w));
    journal_free(j);
}

#endif
