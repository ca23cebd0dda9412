#include "support/invariants.h"

#include "bodies/refs.h"
#include "scree/contacts.h"
#include "support/testing.h"
#include "world/world.h"

static bool is_free(const free_slots *set, uint32_t slot) {
    return slot / 64 < set->bits.count && (set->bits.data[slot / 64] >> slot % 64 & 1);
}

// Returns how many are marked.
static uint32_t check_spheres(const spheres *s) {
    uint32_t living = 0;
    uint32_t asleep = 0;
    uint32_t marked = 0;
    for (uint32_t slot = 0; slot < s->slot_count; slot++) {
        uint32_t flags = s->flags[slot];
        assert_int_equal(is_free(&s->free, slot), !flags);
        if (!flags) continue;
        living++;
        asleep += (flags & SPHERE_ASLEEP) != 0;
        marked += (flags & SPHERE_MARKED) != 0;
        assert_true(flags & SPHERE_ALIVE);
        assert_true(s->any_altered || !(flags & (SPHERE_FRESH | SPHERE_ALTERED)));
        assert_true(v3_is_finite(v4_xyz(s->position[slot])) &&
                    v3_is_finite(v4_xyz(s->velocity[slot])));
    }
    assert_int_equal(living, s->count);
    assert_int_equal(asleep, s->asleep_count);
    assert_true(s->unindexed.count <= s->slot_count);
    return marked;
}

static uint32_t check_colliders(const colliders *all) {
    uint32_t living = 0;
    uint32_t marked = 0;
    for (uint32_t slot = 0; slot < all->slots.count; slot++) {
        const collider *c = &all->slots.data[slot];
        assert_int_equal(is_free(&all->free, slot), !c->flags);
        living += c->flags & COLLIDER_ALIVE;
        marked += (c->flags & COLLIDER_MARKED) != 0;
        assert_true(v3_is_finite(c->pose.position));
    }
    assert_int_equal(living, all->count);
    return marked;
}

enum { MOST_CONTACTS = 1024 };

static void assert_other_side_holds(const scree_world *w, const scree_contact *contact) {
    static scree_contact theirs[MOST_CONTACTS];
    uint32_t count;
    assert_ok(
        scree_body_get_contacts(w, contact->other, theirs, sizeof *theirs, MOST_CONTACTS, &count));
    uint32_t matches = 0;
    for (uint32_t i = 0; i < min_u(count, MOST_CONTACTS); i++) {
        if (theirs[i].other != contact->body) continue;
        matches++;
        assert_near_vec3(theirs[i].normal, v3_neg(contact->normal), 0);
    }
    assert_int_equal(matches, 1);
}

static void check_contacts(const scree_world *w) {
    static scree_contact contacts[MOST_CONTACTS];
    uint32_t count;
    assert_ok(scree_world_get_contacts(w, contacts, sizeof *contacts, MOST_CONTACTS, &count));
    for (uint32_t i = 0; i < min_u(count, MOST_CONTACTS); i++) {
        assert_true(id_is_alive(&w->spheres, &w->colliders, contacts[i].body));
        assert_near(v3_length(contacts[i].normal), 1, 1e-3);
        assert_other_side_holds(w, &contacts[i]);
    }
}

void assert_world_is_sound(const scree_world *w) {
    assert_int_equal(check_spheres(&w->spheres) + check_colliders(&w->colliders), w->marked.count);
    assert_true(w->activity == ACTIVITY_IDLE && !w->in_step);
    if (w->rules.def.keep_contacts) check_contacts(w);
}
