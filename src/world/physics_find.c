// The first half of a substep: who moves, and what touches.
#include "world/physics_workspace.h"

bool physics_call_roster(scree_world *w) {
    workspace *work = w->physics.workspace;
    if (!w->spheres.roster_changed) return true;
    work->needs_housing = true;
    w->spheres.roster_changed = !roster_call(&work->movers, &w->spheres, &w->crew);
    return !w->spheres.roster_changed;
}

static void wake_all_if_asked(scree_world *w) {
    if (w->spheres.wake_all) wake_everyone(&w->spheres, &w->physics.workspace->movers);
    w->spheres.wake_all = false;
}

bool physics_begin_step(scree_world *w) {
    workspace *work = w->physics.workspace;
    spheres *s = &w->spheres;
    double since = clock_seconds();
    work->movers.frozen_tiers = tiers_frozen(&w->rules);
    pacing_resolve(&work->pacing, &w->physics.turn_slabs, &w->rules, s, w->step);
    if (work->may_wait) tiers_count_down(s);
    s->roster_changed |= work->may_wait || work->movers.frozen_tiers;
    wake_all_if_asked(w);
    if (!physics_call_roster(w)) return false;
    work->may_wait &= work->movers.slots.count + s->asleep_count < s->count;
    s->roster_changed = tiers_assign(s, &w->rules, &work->movers, w->step, &w->crew);
    stage_done(w, SCREE_STAGE_LOD, &since);
    return true;
}

static bool sort_movers(scree_world *w, double *since) {
    workspace *work = w->physics.workspace;
    sphere_index *index = &w->physics.sphere_index;
    spheres *s = &w->spheres;
    if (!physics_call_roster(w)) return false;
    stage_done(w, SCREE_STAGE_LOD, since);
    bool homeless = work->needs_housing || s->index_lost || s->unindexed.count ||
                    index->grids[GRID_STRAYS].count;
    if (homeless && !index_house(index, s, &w->rules, &work->movers, &w->crew)) return false;
    work->needs_housing = s->roster_changed = false;
    bool sorted = index_sort_movers(index, s, &w->rules, &w->crew);
    stage_done(w, SCREE_STAGE_GRID, since);
    return sorted;
}

static waking waking_of(scree_world *w) {
    workspace *work = w->physics.workspace;
    return (waking){&work->waker, &w->spheres, &w->rules, &work->movers, &w->physics.sphere_index,
                    &w->crew};
}

// Sleepers that are woken take part at once, so the movers may have to be sorted a second time.
static bool settle_movers(scree_world *w, double *since, drops *dropped) {
    workspace *work = w->physics.workspace;
    pairs *found = &work->contacts.pairs;
    scene_view view = physics_view(w);
    if (!sort_movers(w, since) || !pairs_find_across(found, &view, &w->crew, dropped)) return false;
    stage_done(w, SCREE_STAGE_PAIRS, since);
    if (work->movers.everyone) return true;
    waking job = waking_of(w);
    if (!coupling_wake(&work->solver.couplings, &job, &w->colliders, &w->physics.collider_index,
                       &w->physics.contacts.live))
        return false;
    if (work->movers.slots.count < w->spheres.count) {
        if (!wake_disturbed(&job, &w->colliders, &w->physics.collider_index) ||
            !wake_abandoned(&job, &w->physics.contacts.live) ||
            !wake_struck(&job, found, &w->colliders, &w->physics.collider_index))
            return false;
    }
    w->spheres.vacated.count = w->colliders.vacated.count = 0;
    if (!w->spheres.roster_changed) return true;
    *dropped = (drops){0};
    return sort_movers(w, since) && pairs_find_across(found, &view, &w->crew, dropped);
}

static bool prepare_debug(scree_world *w) {
    workspace *work = w->physics.workspace;
    work->candidates.count = work->bound.count = 0;
    work->caps.bound = NULL;
    if (!w->rules.def.debug || w->spheres.slot_count == 0) return true;
    if (!array_scratch(&w->memory, &work->bound, w->spheres.slot_count)) return false;
    work->bound.count = w->spheres.slot_count;
    work->caps.bound = memset(work->bound.data, 0, work->bound.count);
    return true;
}

static bool keep_candidates(scree_world *w, const grid *movers) {
    workspace *work = w->physics.workspace;
    const contacts *c = &work->contacts;
    if (!w->rules.def.debug) return true;
    if (!array_scratch(&w->memory, &work->candidates,
                       (uint64_t)c->pairs.list.count + c->touches.list.count))
        return false;
    for (uint32_t i = 0; i < c->pairs.list.count; i++) {
        pair p = c->pairs.list.data[i];
        work->candidates.data[work->candidates.count++] =
            (contact_link){movers->slot.data[p.owner], pair_other_slot(movers, p)};
    }
    for (uint32_t i = 0; i < c->touches.list.count; i++) {
        const collider_touch *t = &c->touches.list.data[i];
        bool repeated = i > 0 && t[-1].owner == t->owner && t[-1].collider == t->collider;
        if (!repeated)
            work->candidates.data[work->candidates.count++] =
                (contact_link){movers->slot.data[t->owner], t->collider | REF_COLLIDER};
    }
    return true;
}

static void count_drops(scree_world *w, const drops *dropped) {
    for (uint32_t kind = 0; kind < DROP_KINDS; kind++) {
        w->stats.drops[kind] += dropped->count[kind];
        w->stats.dropped += dropped->count[kind];
    }
}

static bool find_contacts(scree_world *w) {
    workspace *work = w->physics.workspace;
    contacts *c = &work->contacts;
    scene_view view = physics_view(w);
    past before = {&work->history, &w->physics.contacts, &w->spheres, &w->colliders};
    drops dropped = {0};
    double since = clock_seconds();
    caps_resolve(&work->caps, &w->rules, w->step);
    if (!prepare_debug(w) || !physics_index_colliders(w)) return false;
    stage_done(w, SCREE_STAGE_GRID, &since);

    if (!settle_movers(w, &since, &dropped) ||
        !pairs_find_all(&c->pairs, &view, &w->crew, &dropped))
        return false;
    stage_done(w, SCREE_STAGE_PAIRS, &since);

    if (!touches_find(&c->touches, &view, &w->physics.collider_index, &w->colliders, &w->crew,
                      &dropped) ||
        !keep_candidates(w, view.movers))
        return false;
    w->stats.pairs += c->pairs.list.count + c->touches.list.count;
    if (!limits_apply(&work->limiter, &c->pairs, &c->touches, &view, &w->colliders, &w->memory,
                      &dropped) ||
        !history_prepare(&work->history, before.log, &w->spheres, &w->memory) ||
        !contacts_link(c, &view, &before, &work->movers, &w->crew))
        return false;
    count_drops(w, &dropped);
    w->stats.contacts += c->count;
    w->stats.stepped = work->movers.slots.count;
    stage_done(w, SCREE_STAGE_CONTACTS, &since);
    return true;
}

static bool set_aside_parked(scree_world *w) {
    workspace *work = w->physics.workspace;
    contact_log *log = &w->physics.contacts;
    log->revision++;
    if (work->movers.slots.count == w->spheres.count) return true;
    return history_prepare(&work->history, log, &w->spheres, &w->memory) &&
           keep_parked(&work->keeper, &work->history, log, &work->movers, &w->spheres,
                       &w->colliders, w->rules.def.substeps, &w->crew);
}

bool physics_find(scree_world *w, uint32_t substep) {
    double since = clock_seconds();
    wake_all_if_asked(w);
    if (substep == 0 && (!physics_call_roster(w) || !set_aside_parked(w))) return false;
    stage_done(w, SCREE_STAGE_LOD, &since);
    return find_contacts(w);
}

bool physics_detect(scree_world *w) {
    workspace *work = w->physics.workspace;
    contact_log *log = &w->physics.contacts;
    work->movers.everyone = w->spheres.roster_changed = true;
    work->movers.frozen_tiers = tiers_frozen(&w->rules);
    bool found =
        find_contacts(w) && array_reserve(&w->memory, &log->live.points, work->contacts.count);
    work->movers.everyone = false;
    w->spheres.roster_changed = true;
    log->revision++;
    if (!found) return false;

    scene_view view = physics_view(w);
    solve job = physics_solve_job(w, &view, 0);
    if (!solver_log_unsolved(&work->solver, &job, &w->crew)) return false;
    contacts_publish(&work->contacts, log, &work->history, w->crew.pool);
    contact_list_set_count(&log->swept, 0);
    contact_list_set_count(&log->earlier, 0);
    contact_list_set_count(&log->kept, 0);
    log->kept_stamps.count = log->kept_after_compaction = 0;
    wake_touched_by_altered(&w->spheres, &w->colliders, &log->live);
    physics_accept_changes(w);
    return true;
}
