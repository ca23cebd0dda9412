#include "solve/sweeps.h"

#include "base/sort.h"
#include "collide/index_upkeep.h"
#include "solve/coupling.h"

typedef struct sweep_job {
    const sweep_scene *scene;
    const motion_reports *reports;
    bool put_back;
} sweep_job;

static range movers_to_sweep(const sweep_job *job, uint32_t task) {
    return job->reports->data[task].to_sweep
               ? task_range(task, MOTION_TASK, job->scene->motion->movers->slots.count)
               : (range){0, 0};
}

static void sweep_task(void *context, uint32_t task, sink *out) {
    const sweep_job *job = context;
    const motion *m = job->scene->motion;
    range part = movers_to_sweep(job, task);
    for (uint32_t i = part.begin; i < part.end; i++) {
        uint32_t slot = m->movers->slots.data[i];
        if (m->fate[slot]) sweep_path(job->scene, slot, out);
    }
}

static void finish_task(void *context, uint32_t task) {
    const sweep_job *job = context;
    const motion *m = job->scene->motion;
    range part = movers_to_sweep(job, task);
    for (uint32_t i = part.begin; i < part.end; i++) {
        uint32_t slot = m->movers->slots.data[i];
        if (job->put_back && m->fate[slot])
            memcpy(&m->spheres->position[slot], &m->origin[slot], sizeof(vec3));
        m->fate[slot] = 0;
    }
}

static void place(spheres *s, const sweep_hit *hit) {
    uint32_t slot = hit->link.owner;
    memcpy(&s->position[slot], &hit->position, sizeof(vec3));
    memcpy(&s->velocity[slot], &hit->velocity, sizeof(vec3));
    if (column_varies(&s->spin)) *(vec4 *)column_at(&s->spin, slot) = v4(hit->spin, 0);
}

// With the velocities as they are by now, so the second report of one meeting does nothing.
static void exchange(const motion *m, colliders *all, sweep_hit *hit) {
    spheres *s = m->spheres;
    vec3 normal = hit->point.normal;
    vec4 *own = &s->velocity[hit->link.owner];
    if (ref_is_collider(hit->link.other)) {
        hit->point.impulse = coupling_strike(&all->slots.data[ref_slot(hit->link.other)],
                                             hit->point.point, normal, hit->restitution, own);
        return;
    }
    vec4 *other = &s->velocity[hit->link.other];
    bool frozen = roster_is_frozen(m->movers, s, hit->link.other);
    vec3 other_velocity = frozen ? v3_splat(0) : v4_xyz(*other);
    float approach = max_f(v3_dot(v3_sub(other_velocity, v4_xyz(*own)), normal), 0);
    float impulse = (1 + hit->restitution) * approach / (1 / own->w + (frozen ? 0 : 1 / other->w));
    *own = v4(v3_add_scaled(v4_xyz(*own), normal, impulse / own->w), own->w);
    hit->point.impulse = impulse;
    if (frozen) return;
    *other = v4(v3_add_scaled(other_velocity, normal, -impulse / other->w), other->w);
    sphere_wake(s, hit->link.other);
}

// A sphere passes through things in the order of a search, which follows the caches.
static bool hit_comes_first(const void *a, const void *b, void *context) {
    (void)context;
    const sweep_hit *first = a;
    const sweep_hit *second = b;
    return first->point.time != second->point.time ? first->point.time < second->point.time
                                                   : first->link.other < second->link.other;
}

static void order_passings(sweep_hit *hits, uint32_t count) {
    for (uint32_t begin = 0, end = 0; begin < count; begin = max_u(end, begin + 1)) {
        for (end = begin; end < count && hits[end].link.owner == hits[begin].link.owner &&
                          (hits[end].point.flags & CONTACT_PASSIVE);)
            end++;
        if (end - begin > 1)
            sort_items(hits + begin, end - begin, sizeof *hits, hit_comes_first, NULL);
    }
}

static void apply_hits(sweeper *w, const motion *m, colliders *all, contact_log *log) {
    sweep_hit *hits = w->hits.data;
    order_passings(hits, w->hits.count);
    w->order.count = 0;
    for (uint32_t i = 0; i < w->hits.count; i++) {
        if (hits[i].link.other == NO_INDEX || hits[i].exchanges) place(m->spheres, &hits[i]);
        if (hits[i].exchanges)
            w->order.data[w->order.count++] = (uint64_t)float_bits(hits[i].point.time) << 32 | i;
    }
    sort_u64(w->order.data, w->scratch.data, w->order.count);
    for (uint32_t i = 0; i < w->order.count; i++)
        exchange(m, all, &hits[(uint32_t)w->order.data[i]]);

    uint32_t count = 0;
    for (uint32_t i = 0; i < w->hits.count; i++) {
        if (hits[i].link.other == NO_INDEX) continue;
        log->swept.links.data[count] = hits[i].link;
        log->swept.points.data[count++] = hits[i].point;
    }
    contact_list_set_count(&log->swept, count);
}

bool sweeps_run(sweeper *w, sweep_scene *scene, const motion_reports *reports,
                const sphere_index *index, colliders *all, contact_log *log, const crew *workers) {
    memory *mem = workers->memory;
    sweep_job job = {scene, reports, false};
    w->hits.count = 0;
    bool swept = targets_gather(&scene->targets, &w->targets, scene->motion, index,
                                &index->upkeep->sorter, workers) &&
                 collect(workers, sweep_task, &job, reports->count, &w->hits) &&
                 array_scratch(mem, &w->order, w->hits.count) &&
                 array_scratch(mem, &w->scratch, w->hits.count) &&
                 contact_list_reserve(&log->swept, mem, w->hits.count);
    job.put_back = !swept;
    pool_run(workers->pool, finish_task, &job, reports->count);
    if (swept) apply_hits(w, scene->motion, all, log);
    return swept;
}

void sweeper_free(sweeper *w, memory *mem) {
    array_free(mem, &w->hits);
    array_free(mem, &w->order);
    array_free(mem, &w->scratch);
    target_store_free(&w->targets, mem);
}
