// Pairs that span two levels or two grids.
#include "base/random.h"
#include "collide/grid_search.h"
#include "collide/pair_kernels.h"
#include "collide/seeker.h"

typedef struct crossing {
    const join *join;
    const scene_view *view;
    sink *out;
    drops *dropped;
    bool filtered;
    bool among_movers; // parked grids are a cache, so no limit may depend on their order
    bool guarded;      // the smaller spheres do the searching
} crossing;

// A mover owns its pair with a parked sphere, and the lower level's sphere a pair across levels.
static uint64_t crossing_key(const crossing *c, const seeker *me, uint32_t other) {
    const join *j = c->join;
    if (c->among_movers) return (uint64_t)min_u(me->entry, other) << 32 | max_u(me->entry, other);
    if (j->from_grid == c->view->movers)
        return (uint64_t)me->entry << 32 | PAIR_PARKED | j->into_grid->slot.data[other];
    return (uint64_t)other << 32 | PAIR_PARKED | me->slot;
}

static bool cross_run(const crossing *c, const grid_search *rows, seeker *me, range run) {
    const grid *g = c->join->into_grid;
    const scene_view *view = c->view;
    for (uint32_t first = run.begin; first < run.end; first += LANES) {
        for (uint32_t hits = touching(me, g, first, run.end); hits; hits &= hits - 1) {
            uint32_t other = first + count_trailing_zeros32(hits);
            if (!grid_search_owns(rows, v4_xyz(grid_ball(g, other)))) continue;
            if (g != view->movers && !grid_entry_counts(g, view->spheres, other)) continue;
            if (c->filtered &&
                !spheres_meet(view->rules, view->spheres, me->slot, g->slot.data[other]))
                continue;
            verdict v = c->guarded ? guard(me, g->radius.data[other] >= g->radius.data[me->entry],
                                           &(caps){0}, c->dropped)
                                   : VERDICT_KEEP;
            if (v == VERDICT_GIVE_UP) return false;
            if (v == VERDICT_KEEP)
                *(uint64_t *)sink_push(c->out, sizeof(uint64_t)) = crossing_key(c, me, other);
        }
    }
    return true;
}

// The share of its cells that a large sphere searches.
static float searched_share(const crossing *c, const grid_search *rows, uint32_t slot) {
    if (!c->among_movers || c->guarded || rows->whole) return 1;
    uint32_t cap = cap_of(c->view->caps, SCREE_DROP_CELLS_PER_BODY, c->view->spheres, slot);
    float cells = grid_search_rows(rows) * grid_search_span(rows, rows->level->fast_axis);
    if (cap == NO_CAP || cells <= (float)cap) return 1;
    c->dropped->count[SCREE_DROP_CELLS_PER_BODY]++;
    return (float)cap / cells;
}

static void cross_entry(const crossing *c, uint32_t entry) {
    const join *j = c->join;
    float slop = c->view->rules->slop;
    vec4 ball = grid_ball(j->from_grid, entry);
    float rounding =
        1e-6f * (fabsf(ball.x) + fabsf(ball.y) + fabsf(ball.z) + ball.w + j->into->max_radius);
    grid_search rows;
    grid_search_begin(&rows, j->into_grid, j->into,
                      aabb_around(v4_xyz(ball), ball.w + slop + rounding));
    if (rows.done) return;
    if (j->from_grid != c->view->movers &&
        !grid_entry_counts(j->from_grid, c->view->spheres, entry))
        return;
    seeker me = seeker_at(j->from_grid, entry, slop);
    float share = searched_share(c, &rows, me.slot);
    uint64_t draws = 0;
    for (range run; grid_search_next(&rows, &run);) {
        if (share < 1 &&
            random_unit(random_draw(c->view->caps->step_seed, me.slot, draws++)) >= share)
            continue;
        if (!cross_run(c, &rows, &me, run)) return;
    }
}

static void across(const join *j, const scene_view *view, sink *out, drops *dropped) {
    bool among_movers = j->from_grid == j->into_grid;
    crossing c = {j,
                  view,
                  out,
                  dropped,
                  needs_filter(view, j->from, j->into),
                  among_movers,
                  among_movers && j->from->max_radius <= j->into->max_radius};
    for (uint32_t entry = j->entries.begin; entry < j->entries.end; entry++) cross_entry(&c, entry);
}

const cross_kernels KERNEL(cross_kernels) = {across};
