// The second half of a substep: solving, moving and sweeping.
#include "solve/drive.h"
#include "solve/kinematics.h"
#include "solve/sleep.h"
#include "solve/solver_bodies.h"
#include "world/physics_workspace.h"

typedef struct motion_job {
    const motion *motion;
    const motion_kernels *kernels;
    motion_report *reports;
} motion_job;

solve physics_solve_job(scree_world *w, const scene_view *view, uint32_t substep) {
    workspace *work = w->physics.workspace;
    return (solve){&work->solver.bodies,
                   &work->solver.batches,
                   &work->contacts,
                   view,
                   &w->colliders,
                   &w->physics.contacts,
                   solver_tuning(&w->rules, substep)};
}

void physics_accept_changes(scree_world *w) {
    spheres *s = &w->spheres;
    uint8_t *flags = s->flags;
    for (uint32_t slot = 0, count = s->any_altered ? s->slot_count : 0; slot < count; slot++)
        flags[slot] &= (uint8_t) ~(SPHERE_FRESH | SPHERE_ALTERED);
    for (uint32_t slot = 0; w->colliders.any_altered && slot < w->colliders.slots.count; slot++)
        w->colliders.slots.data[slot].flags &= ~(uint32_t)(COLLIDER_FRESH | COLLIDER_ALTERED);
    // A frozen sphere has had its one turn.
    s->roster_changed |= s->any_altered && w->physics.workspace->movers.frozen_tiers;
    s->any_altered = w->colliders.any_altered = false;
}

static bool may_be_nonzero(const column *c) { return column_varies(c) || column_u32(c, 0) != 0; }

// Spin and rotation get storage only once something could change them.
static bool make_room_for_spin(spheres *s, memory *mem) {
    bool spins = column_varies(&s->spin) ||
                 (s->count && may_be_nonzero(&s->friction) && may_be_nonzero(&s->rotates));
    return !spins || (spheres_vary(s, &s->spin, mem) && spheres_vary(s, &s->rotation, mem));
}

static bool make_room_for_fates(workspace *work, uint32_t slot_count, memory *mem) {
    if (work->fate_is_clear && work->fate.count >= slot_count) return true;
    if (!array_scratch(mem, &work->fate, slot_count)) return false;
    work->fate.count = work->fate.capacity;
    if (work->fate.count) memset(work->fate.data, 0, work->fate.count);
    return true;
}

static bool make_room(scree_world *w, uint32_t substep) {
    workspace *work = w->physics.workspace;
    contact_log *log = &w->physics.contacts;
    memory *mem = &w->memory;
    uint32_t tasks = div_up(work->movers.slots.count, MOTION_TASK);
    uint64_t earlier = substep ? (uint64_t)log->earlier.links.count + log->live.links.count +
                                     log->swept.links.count
                               : 0;
    uint64_t points = (uint64_t)work->contacts.count + MAX_GROUPS;
    log->revision++;
    // While the points grow they exist twice. The rows are as large, and about to grow too.
    if (points > log->live.points.capacity) array_free(mem, &work->solver.batches.rows);
    if (!make_room_for_spin(&w->spheres, mem) ||
        !make_room_for_fates(work, w->spheres.slot_count, mem) ||
        !array_scratch(mem, &work->reports, tasks) ||
        !array_scratch(mem, &work->origin, substep ? w->spheres.slot_count : 0) ||
        !array_reserve(mem, &log->live.points, points) ||
        !contact_list_reserve(&log->earlier, mem, earlier))
        return false;
    work->reports.count = tasks;
    return true;
}

static void append_contacts(contact_list *to, const contact_list *from) {
    uint32_t count = from->links.count;
    if (count == 0) return;
    memcpy(to->links.data + to->links.count, from->links.data, count * sizeof *from->links.data);
    memcpy(to->points.data + to->points.count, from->points.data,
           count * sizeof *from->points.data);
    contact_list_set_count(to, to->links.count + count);
}

static void retire_last_contacts(scree_world *w, uint32_t substep) {
    contact_log *log = &w->physics.contacts;
    if (substep == 0) {
        contact_list_set_count(&log->earlier, 0);
    } else {
        append_contacts(&log->earlier, &log->live);
        append_contacts(&log->earlier, &log->swept);
    }
    contact_list_set_count(&log->swept, 0);
    if (w->physics.workspace->movers.slots.count == w->spheres.count)
        log->kept_stamps.count = log->kept_after_compaction = 0;
}

static void mark_deep(const contacts *c, const grid *movers, uint8_t *fate) {
    for (uint32_t i = 0; i < c->touches.list.count; i++) {
        const collider_touch *t = &c->touches.list.data[i];
        if (t->touch.depth > AT_RISK_DEPTH * movers->radius.data[t->owner])
            fate[movers->slot.data[t->owner]] |= FATE_AT_RISK;
    }
    for (uint32_t word = 0; word < c->touches.blinded.count; word++) {
        for (uint32_t bits = c->touches.blinded.data[word]; bits; bits &= bits - 1)
            fate[movers->slot.data[word * 32 + count_trailing_zeros32(bits)]] |= FATE_AT_RISK;
    }
}

// Any contact under gravity is a load, and so is one that was pressed in the last substep too.
static void mark_loaded(const scree_world *w, uint8_t *fate) {
    const workspace *work = w->physics.workspace;
    const contacts *c = &work->contacts;
    bool heavy = !v3_is_zero(w->rules.def.gravity) || w->rules.gravity_sources.count;
    for (uint32_t i = 0; i < c->count; i++) {
        contact_link link = c->links.data[i];
        uint32_t found = c->past.data[i];
        if (c->role.data[i] == ROLE_PASSIVE ||
            !(heavy ||
              (found != NO_INDEX && past_point(&w->physics.contacts, found)->warm_impulse > 0)))
            continue;
        fate[link.owner] |= FATE_LOADED;
        if (!contact_touch(c, i) && !(c->pairs.list.data[i].other & PAIR_PARKED))
            fate[link.other] |= FATE_LOADED;
    }
}

static bool mark_fates(scree_world *w, const scene_view *view, float seconds) {
    workspace *work = w->physics.workspace;
    waking job = {&work->waker, &w->spheres, &w->rules, &work->movers, view->index, &w->crew};
    work->fate_is_clear = false;
    mark_deep(&work->contacts, view->movers, work->fate.data);
    if (work->pacing.active) mark_loaded(w, work->fate.data);
    return mark_endangered(&job, &w->colliders, &w->physics.collider_index, seconds,
                           work->fate.data);
}

static void motion_task(void *context, uint32_t task) {
    const motion_job *job = context;
    job->reports[task] = job->kernels->move(
        job->motion, task_range(task, MOTION_TASK, job->motion->movers->slots.count));
}

static motion_report move_spheres(scree_world *w, const motion *m) {
    workspace *work = w->physics.workspace;
    motion_job job = {m, KERNELS_FOR(motion_kernels, w->crew.simd), work->reports.data};
    pool_run(w->crew.pool, motion_task, &job, work->reports.count);
    motion_report total = {0};
    for (uint32_t task = 0; task < work->reports.count; task++) {
        total.clamped += job.reports[task].clamped;
        total.to_sweep += job.reports[task].to_sweep;
        total.waiting += job.reports[task].waiting;
        total.longest_rest = max_u(total.longest_rest, job.reports[task].longest_rest);
    }
    work->may_wait |= total.waiting > 0;
    work->longest_rest = total.longest_rest;
    w->stats.clamped += total.clamped;
    w->stats.swept += total.to_sweep;
    return total;
}

static motion motion_of(scree_world *w, uint32_t substep, float seconds) {
    workspace *work = w->physics.workspace;
    const collider_index *index = &w->physics.collider_index;
    return (motion){.spheres = &w->spheres,
                    .rules = &w->rules,
                    .movers = &work->movers,
                    .pacing = &work->pacing,
                    .walls = &work->contacts.touches.walls,
                    .only_walls = index->static_count + index->moving_count == 0,
                    .is_first = substep == 0,
                    .is_last = substep + 1 == w->rules.def.substeps,
                    .seconds = seconds,
                    .step = w->step,
                    .origin = substep ? work->origin.data : w->spheres.previous,
                    .fate = work->fate.data};
}

bool physics_advance(scree_world *w, uint32_t substep) {
    workspace *work = w->physics.workspace;
    contact_log *log = &w->physics.contacts;
    scene_view view = physics_view(w);
    solve job = physics_solve_job(w, &view, substep);
    double since = clock_seconds();
    if (!make_room(w, substep) || !mark_fates(w, &view, job.tuning.seconds) ||
        !solver_plan(&work->solver, &job, &w->crew, &w->stats.clamped))
        return false;

    motion m = motion_of(w, substep, job.tuning.seconds);
    retire_last_contacts(w, substep);
    solver_run(&work->solver, &job, &w->colliders, &w->crew);
    if (work->contacts.count) bodies_store(&job, &w->spheres, m.origin, m.fate, &w->crew);
    contacts_publish(&work->contacts, log, &work->history, w->crew.pool);
    contact_list_set_count(&log->kept, log->kept_stamps.count);
    stage_done(w, SCREE_STAGE_SOLVE, &since);

    motion_report moved = move_spheres(w, &m);
    stage_done(w, SCREE_STAGE_MOVE, &since);

    sweep_scene scene = {.motion = &m,
                         .colliders = &w->colliders,
                         .collider_index = &w->physics.collider_index,
                         .log = log,
                         .history = &work->history,
                         .time = job.tuning.time};
    bool swept = !moved.to_sweep || sweeps_run(&work->sweeper, &scene, &work->reports, view.index,
                                               &w->colliders, log, &w->crew);
    stage_done(w, SCREE_STAGE_SWEEP, &since);

    kinematics_advance(&w->colliders, &w->physics.collider_index, m.seconds, m.is_first);
    coupling_end_substep(&work->solver.couplings, &w->colliders, &w->physics.collider_index,
                         &w->rules, substep);
    physics_accept_changes(w);
    work->fate_is_clear = true;
    work->upkeep.movers_sorted = false;
    log->revision++;
    stage_done(w, SCREE_STAGE_MOVE, &since);
    return swept;
}

void physics_end_step(scree_world *w) {
    workspace *work = w->physics.workspace;
    if (!sleep_is_due(&w->rules, w->step, work->longest_rest)) return;
    double since = clock_seconds();
    sleep_settle(&w->spheres, &w->rules, &work->movers, &w->physics.contacts.live, &w->colliders);
    stage_done(w, SCREE_STAGE_MOVE, &since);
}
