#include "collide/touches.h"

#include "collide/grid_kernels.h"

enum { TOUCH_TASK = 2048, SHORTLIST = 32, HELD_TOUCHES = 64 };

typedef struct touch_job {
    touches *touches;
    const scene_view *view;
    const collider_index *index;
    const colliders *colliders;
    const grid_kernels *kernels;
} touch_job;

// The lowest slots from `from` on that a search visits, in rising order.
typedef struct shortlist {
    uint32_t slots[SHORTLIST];
    uint32_t count, from;
    bool overflowed;
} shortlist;

// One sphere's touches, held until its seams are known.
typedef struct feeler {
    const touch_job *job;
    sink *out;
    drops *dropped;
    uint32_t entry, slot;
    vec4 ball;
    uint32_t statics_left;
    bool capped;
    uint32_t count;
    collider_touch held[HELD_TOUCHES];
} feeler;

static bool shortlist_add(void *context, uint32_t slot) {
    shortlist *list = context;
    if (slot < list->from) return true;
    if (list->count == SHORTLIST) {
        list->overflowed = true;
        if (slot > list->slots[SHORTLIST - 1]) return true;
        list->count--;
    }
    uint32_t at = list->count++;
    for (; at > 0 && list->slots[at - 1] > slot; at--) list->slots[at] = list->slots[at - 1];
    list->slots[at] = slot;
    return true;
}

static bool shortlist_add_until_full(void *context, uint32_t slot) {
    return shortlist_add(context, slot) && !((shortlist *)context)->overflowed;
}

static bool move_alike(const collider *a, const collider *b, vec3 at) {
    return a->motion != SCREE_MOTION_DYNAMIC && b->motion != SCREE_MOTION_DYNAMIC &&
           v3_is_zero(v3_sub(collider_velocity_at(a, at), collider_velocity_at(b, at)));
}

// The edge of the next box in a flush floor lies in the plane of the face that the sphere is on.
// Held by that face, the sphere cannot run into it, and its slanted normal would only cause a bump.
static void hide_seams(feeler *f) {
    const collider *all = f->job->colliders->slots.data;
    vec3 centre = v4_xyz(f->ball);
    vec3 size = v3_abs(centre);
    float tolerance =
        0.1f * f->job->view->rules->slop + 2e-7f * (size.x + size.y + size.z + f->ball.w);
    for (collider_touch *edge = f->held; edge < f->held + f->count; edge++) {
        for (const collider_touch *face = f->held; face < f->held + f->count && !edge->hidden;
             face++) {
            bool deeper = face->touch.depth > edge->touch.depth ||
                          (face->touch.depth == edge->touch.depth && face < edge);
            float clearance = f->ball.w - face->touch.depth;
            float reach =
                (f->ball.w - edge->touch.depth) * v3_dot(face->touch.normal, edge->touch.normal);
            edge->hidden = deeper && face->collider != edge->collider &&
                           clearance > 2 * tolerance && reach >= clearance - tolerance &&
                           move_alike(&all[face->collider], &all[edge->collider], centre);
        }
    }
}

static void release(feeler *f) {
    if (f->count > 1) hide_seams(f);
    for (uint32_t i = 0; i < f->count; i++)
        *(collider_touch *)sink_push(f->out, sizeof f->held[i]) = f->held[i];
    f->count = 0;
}

static void feel(feeler *f, uint32_t collider_slot) {
    const scene_view *view = f->job->view;
    const collider *c = &f->job->colliders->slots.data[collider_slot];
    if (!sphere_meets_collider(view->rules, view->spheres, f->slot, f->job->colliders,
                               collider_slot))
        return;
    if (c->motion == SCREE_MOTION_STATIC && !c->surface) {
        f->capped |= f->statics_left == 0;
        if (f->capped) return;
        f->statics_left--;
    }
    touch found[MAX_TOUCHES];
    uint32_t count = shape_touch(&c->shape, &c->pose, view->rules->flat_axis, v4_xyz(f->ball),
                                 f->ball.w, view->rules->slop, found);
    if (f->count + count > HELD_TOUCHES) release(f);
    for (uint32_t i = 0; i < count; i++)
        f->held[f->count++] = (collider_touch){f->entry, collider_slot, found[i], false};
}

static aabb reach_of(const scene_view *view, uint32_t entry) {
    vec4 ball = grid_ball(view->movers, entry);
    return aabb_around(v4_xyz(ball), ball.w + view->rules->slop);
}

static void feel_bounded(feeler *f, const shortlist *of_group) {
    const collider_index *index = f->job->index;
    aabb reach = reach_of(f->job->view, f->entry);
    if (!of_group->overflowed) {
        for (uint32_t i = 0; i < of_group->count; i++) {
            if (aabb_overlaps(index->bounds.data[of_group->slots[i]], reach))
                feel(f, of_group->slots[i]);
        }
        return;
    }
    shortlist own;
    own.from = 0;
    do {
        own.count = 0;
        own.overflowed = false;
        collider_index_visit(index, PART_STATIC | PART_MOVING, reach, shortlist_add, &own);
        for (uint32_t i = 0; i < own.count; i++) feel(f, own.slots[i]);
        if (own.count) own.from = own.slots[own.count - 1] + 1;
    } while (own.overflowed);
}

static void feel_sphere(feeler *f, uint32_t entry, bool near_wall, const shortlist *of_group) {
    const scene_view *view = f->job->view;
    const u32_array *endless = &f->job->index->endless;
    f->entry = entry;
    f->slot = view->movers->slot.data[entry];
    f->ball = grid_ball(view->movers, entry);
    f->statics_left = cap_of(view->caps, SCREE_DROP_STATICS_IN_CELL, view->spheres, f->slot);
    f->capped = false;
    for (uint32_t i = 0; near_wall && i < endless->count; i++) feel(f, endless->data[i]);
    if (of_group->count) feel_bounded(f, of_group);
    if (f->capped) drop_note(f->dropped, view->caps, SCREE_DROP_STATICS_IN_CELL, f->slot);
    release(f);
}

// Neighbours in the grid are mostly neighbours in space, so eight spheres share one search.
static void shortlist_group(shortlist *list, const touch_job *job, range group) {
    list->count = list->from = 0;
    list->overflowed = false;
    if (job->index->static_count + job->index->moving_count == 0) return;
    aabb reach = aabb_empty();
    for (uint32_t entry = group.begin; entry < group.end; entry++)
        reach = aabb_union(reach, reach_of(job->view, entry));
    collider_index_visit(job->index, PART_STATIC | PART_MOVING, reach, shortlist_add_until_full,
                         list);
}

static void touch_task(void *context, uint32_t task, sink *out) {
    const touch_job *job = context;
    range part = task_range(task, TOUCH_TASK, job->view->movers->count);
    uint8_t near_wall[TOUCH_TASK / LANES];
    job->kernels->find_near_walls(job->view->movers, part, &job->touches->walls,
                                  job->view->rules->slop, near_wall);

    drops dropped = {0};
    feeler f = {.job = job, .out = out, .dropped = &dropped};
    shortlist of_group;
    for (uint32_t first = part.begin; first < part.end; first += LANES) {
        range group = {first, min_u(first + LANES, part.end)};
        uint32_t walled = near_wall[(first - part.begin) / LANES];
        shortlist_group(&of_group, job, group);
        for (uint32_t lanes = of_group.count ? (1U << (group.end - first)) - 1 : walled; lanes;
             lanes &= lanes - 1) {
            uint32_t lane = count_trailing_zeros32(lanes);
            feel_sphere(&f, first + lane, walled >> lane & 1, &of_group);
        }
    }
    job->touches->task_drops.data[task] = dropped;
}

bool touches_find(touches *t, const scene_view *view, const collider_index *index,
                  const colliders *all, const crew *workers, drops *dropped) {
    touch_job job = {t, view, index, all, KERNELS_FOR(grid_kernels, workers->simd)};
    uint32_t tasks = all->count ? div_up(view->movers->count, TOUCH_TASK) : 0;
    t->list.count = 0;
    if (!walls_gather(&t->walls, index, all, workers->memory) ||
        !array_scratch(workers->memory, &t->task_drops, tasks) ||
        !collect(workers, touch_task, &job, tasks, &t->list))
        return false;
    drops_add(dropped, t->task_drops.data, tasks);
    return true;
}

void touches_free(touches *t, memory *mem) {
    array_free(mem, &t->list);
    array_free(mem, &t->walls);
    array_free(mem, &t->task_drops);
}
