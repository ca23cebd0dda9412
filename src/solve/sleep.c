#include "solve/sleep.h"

enum { SLEEP_INTERVAL = 8 };

#define REST_SECONDS 0.5f

static uint32_t steps_to_sleep(const rules *r) {
    return (uint32_t)clamp_f(REST_SECONDS / r->def.timestep, 2, 250);
}

bool sleep_is_due(const rules *r, uint64_t step, uint32_t longest_rest) {
    return r->def.sleep && step % SLEEP_INTERVAL == 0 && longest_rest >= steps_to_sleep(r);
}

static void hold_awake(spheres *s, uint32_t slot, uint32_t needed) {
    s->rest[slot] = (uint8_t)min_u(s->rest[slot], needed - 1);
}

void sleep_settle(spheres *s, const rules *r, const roster *movers, const contact_list *live,
                  const colliders *all) {
    uint32_t needed = steps_to_sleep(r);
    for (uint32_t i = 0; i < live->links.count; i++) {
        contact_link link = live->links.data[i];
        bool restless =
            ref_is_collider(link.other)
                ? collider_stirs(&all->slots.data[ref_slot(link.other)])
                : s->rest[link.owner] == 0 ||
                      (s->rest[link.other] == 0 && !roster_is_frozen(movers, s, link.other));
        if (!restless || (live->points.data[i].flags & CONTACT_PASSIVE)) continue;
        hold_awake(s, link.owner, needed);
        if (!ref_is_collider(link.other)) hold_awake(s, link.other, needed);
    }
    for (uint32_t i = 0; i < movers->slots.count; i++) {
        uint32_t slot = movers->slots.data[i];
        if (s->rest[slot] < needed ||
            (s->flags[slot] & (SPHERE_ALIVE | SPHERE_ASLEEP | SPHERE_ALTERED)) != SPHERE_ALIVE)
            continue;
        s->flags[slot] |= SPHERE_ASLEEP;
        s->velocity[slot] = (vec4){0, 0, 0, s->velocity[slot].w};
        if (column_varies(&s->spin)) *(vec4 *)column_at(&s->spin, slot) = (vec4){0, 0, 0, 0};
        s->wait[slot] = 0;
        s->asleep_count++;
        s->roster_changed = true;
    }
}
