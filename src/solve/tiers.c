#include "solve/tiers.h"

#include "base/random.h"
#include "base/sort.h"
#include "base/trig.h"

enum { TIER_TASK = 8192, TURNS = 8, PACING_SAMPLE = 256 };

typedef struct cone {
    float range, cosine, sine;
    bool is_ball;
} cone;

typedef struct tier_job {
    spheres *spheres;
    const rules *rules;
    const roster *movers;
    cone cones[SCREE_MAX_TIERS];
    range parked; // the slots whose turn it is
    atomic_u32 roster_changed;
} tier_job;

// The extent of all but the outermost sixteenths of a sample, scaled up.
static vec3 sampled_extent(const spheres *s) {
    uint32_t keys[3][PACING_SAMPLE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < PACING_SAMPLE; i++) {
        uint32_t slot = (uint32_t)((random_mix(i) >> 32) * s->slot_count >> 32);
        if (!(s->flags[slot] & SPHERE_ALIVE)) continue;
        for (int axis = 0; axis < 3; axis++)
            keys[axis][count] = float_sort_key(v3_at(v4_xyz(s->position[slot]), axis));
        count++;
    }
    vec3 extent = v3_splat(0);
    for (int axis = 0; count && axis < 3; axis++) {
        uint32_t scratch[PACING_SAMPLE];
        sort_u32(keys[axis], scratch, count);
        extent = v3_with(extent, axis,
                         float_from_sort_key(keys[axis][count - 1 - count / 16]) -
                             float_from_sort_key(keys[axis][count / 16]));
    }
    return v3_scale(extent, 8.0f / 7);
}

void pacing_resolve(pacing *p, const rules *r, const spheres *s, uint64_t step) {
    *p = (pacing){.step = (uint32_t)step};
    for (uint32_t tier = 0; tier < SCREE_MAX_TIERS; tier++) {
        p->period_log2[tier] =
            (uint8_t)count_trailing_zeros32(max_u(tier_at(r, tier)->step_every, 1));
        p->active |= p->period_log2[tier] > 0;
    }
    if (!p->active || s->count == 0) return;
    vec3 extent = sampled_extent(s);
    p->axis = extent.x > 1.5f * extent.z ? 0 : 2;
    if (extent.y > 1.5f * v3_at(extent, p->axis)) p->axis = 1;
    // Rounded to a quarter of an octave, so that the slabs stay put while the spheres move.
    float thickness = max_f(v3_at(extent, p->axis) / TURNS, r->def.length_unit);
    p->slabs_per_unit = 1 / bits_float((float_bits(thickness) + 0x100000U) & ~0x1FFFFFU);
}

uint32_t tiers_frozen(const rules *r) {
    uint32_t frozen = 0;
    for (uint32_t tier = 0; tier < SCREE_MAX_TIERS; tier++)
        frozen |= (uint32_t)(tier_at(r, tier)->step_every == 0) << tier;
    return frozen;
}

void tiers_count_down(spheres *s) {
    uint8_t *wait = s->wait;
    for (uint32_t slot = 0, count = s->slot_count; slot < count; slot++)
        wait[slot] = (uint8_t)(wait[slot] - (wait[slot] > 0));
}

static bool touches_cone(const cone *c, const scree_viewer *viewer, vec3 offset, float distance_sq,
                         float radius) {
    float reach = c->range + radius;
    if (distance_sq > reach * reach) return false;
    if (c->is_ball || distance_sq <= radius * radius) return true;
    float along = v3_dot(offset, viewer->forward);
    float aside = sqrtf(max_f(distance_sq - along * along, 0));
    float outside = aside * c->cosine - along * c->sine;
    if (outside <= 0) return true;
    // The nearest point is on the cone's edge.
    float on_edge = along * c->cosine + aside * c->sine;
    float beyond = on_edge - clamp_f(on_edge, 0, c->range);
    return outside * outside + beyond * beyond <= radius * radius;
}

static uint32_t tier_of(const tier_job *job, vec4 ball) {
    const rules *r = job->rules;
    uint32_t best = r->tier_count - 1;
    for (uint32_t i = 0; i < r->viewers.count; i++) {
        const scree_viewer *viewer = &r->viewers.data[i];
        vec3 offset = v3_sub(v4_xyz(ball), viewer->position);
        float distance_sq = v3_length_sq(offset);
        for (uint32_t tier = 0; tier < best; tier++) {
            if (touches_cone(&job->cones[tier], viewer, offset, distance_sq, ball.w)) best = tier;
        }
    }
    return best;
}

// Returns whether it froze or thawed.
static uint32_t assign(const tier_job *job, uint32_t slot) {
    uint32_t frozen = job->movers->frozen_tiers;
    uint32_t before = job->spheres->tier[slot];
    uint32_t tier = tier_of(job, job->spheres->position[slot]);
    job->spheres->tier[slot] = (uint8_t)tier;
    return (frozen >> before ^ frozen >> tier) & 1;
}

static void movers_task(void *context, uint32_t task) {
    tier_job *job = context;
    const uint32_t *slots = job->movers->slots.data;
    range part = task_range(task, TIER_TASK, job->movers->slots.count);
    uint32_t changed = 0;
    for (uint32_t i = part.begin; i < part.end; i++) {
        if (i + 16 < part.end) PREFETCH(&job->spheres->position[slots[i + 16]]);
        changed |= assign(job, slots[i]);
    }
    if (changed) atomic_u32_store(&job->roster_changed, 1);
}

static void parked_task(void *context, uint32_t task) {
    tier_job *job = context;
    const spheres *s = job->spheres;
    range part = task_range(task, TIER_TASK, job->parked.end - job->parked.begin);
    uint32_t changed = 0;
    for (uint32_t slot = job->parked.begin + part.begin; slot < job->parked.begin + part.end;
         slot++) {
        bool stays = (s->flags[slot] & SPHERE_ASLEEP) ||
                     ((s->flags[slot] & SPHERE_ALIVE) && roster_is_frozen(job->movers, s, slot));
        if (stays) changed |= assign(job, slot);
    }
    if (changed) atomic_u32_store(&job->roster_changed, 1);
}

bool tiers_assign(spheres *s, const rules *r, const roster *movers, uint64_t step, pool *workers) {
    if (r->tier_count == 1 || r->viewers.count == 0) return false;
    tier_job job = {.spheres = s, .rules = r, .movers = movers};
    for (uint32_t tier = 0; tier < r->tier_count; tier++) {
        float angle = r->tiers[tier].vision_angle * 0.017453292f;
        job.cones[tier] = (cone){r->tiers[tier].range, trig_cos(angle), trig_sin(angle),
                                 r->tiers[tier].vision_angle >= 180};
    }
    pool_run(workers, movers_task, &job, div_up(movers->slots.count, TIER_TASK));
    if (s->asleep_count || movers->frozen_tiers) {
        uint64_t turn = step % TURNS;
        job.parked = (range){(uint32_t)(turn * s->slot_count / TURNS),
                             (uint32_t)((turn + 1) * s->slot_count / TURNS)};
        pool_run(workers, parked_task, &job, div_up(job.parked.end - job.parked.begin, TIER_TASK));
    }
    return atomic_u32_load(&job.roster_changed);
}
