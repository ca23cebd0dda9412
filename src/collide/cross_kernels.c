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
    bool may_skip;     // a search that finds nothing drops nothing either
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

// Most searches span three rows each way, and find nothing. This tells so at once, or returns
// false.
static FORCE_INLINE bool surely_alone(const join *j, vec4 ball, float reach, float slop) {
    const grid *g = j->into_grid;
    const grid_level *level = j->into;
    float low[LANES] = {ball.x - reach, ball.y - reach, ball.z - reach, 0,
                        ball.x + reach, ball.y + reach, ball.z + reach, 0};
    const float *per_unit = level->inverse_cell;
    float scale[LANES] = {per_unit[0], per_unit[1], per_unit[2], 0,
                          per_unit[0], per_unit[1], per_unit[2], 0};
    const vf limit = vf_splat((float)GRID_CELL_LIMIT);
    uint32_t at[LANES];
    vi_store(at, vf_floor_to_int(
                     vf_min(vf_max(vf_mul(vf_load(low), vf_load(scale)), vf_neg(limit)), limit)));
    uint32_t cells = at[4 + level->fast_axis] - at[level->fast_axis] + 1;
    if (cells > 3 || at[4 + level->middle_axis] - at[level->middle_axis] > 2 ||
        at[4 + level->slow_axis] - at[level->slow_axis] > 2)
        return false;

    const uint32_t *start = g->cell_start.data + level->first_cell;
    const uint32_t mask = level->cell_mask;
    const vf3 centre = vf3_splat(v4_xyz(ball));
    const vf reach_sq = vf_square(vf_splat(ball.w + level->max_radius + slop));
    uint32_t plane = at[0] * level->stride[0] + at[1] * level->stride[1] + at[2] * level->stride[2];
    uint32_t lengths = 0;
    vi near = vi_splat(0);
    for (int slow = 0; slow < 3; slow++, plane += level->stride[level->slow_axis]) {
        for (uint32_t middle = 0; middle < 3; middle++) {
            uint32_t cell = (plane + middle * level->stride[level->middle_axis]) & mask;
            lengths |= (start[cell + cells] - start[cell]) | (cell + cells > mask ? LANES : 0);
            vf distance_sq = vf3_length_sq(vf3_sub(grid_centres(g, start[cell]), centre));
            near = vi_or(near, vf_at_most(distance_sq, reach_sq));
        }
    }
    return lengths < LANES && !vi_any(near);
}

static NO_INLINE void cross_entry(const crossing *c, uint32_t entry) {
    const join *j = c->join;
    float slop = c->view->rules->slop;
    vec4 ball = grid_ball(j->from_grid, entry);
    float rounding =
        1e-6f * (fabsf(ball.x) + fabsf(ball.y) + fabsf(ball.z) + ball.w + j->into->max_radius);
    if (c->may_skip && surely_alone(j, ball, ball.w + slop + rounding + j->into->max_radius, slop))
        return;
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

static FORCE_INLINE vi within_range(vf values, float low, float high) {
    return vi_and(vf_at_most(vf_splat(low), values), vf_at_most(values, vf_splat(high)));
}

static FORCE_INLINE vi within_box(vf3 centres, const aabb *box) {
    return vi_and(vi_and(within_range(centres.x, box->min.x, box->max.x),
                         within_range(centres.y, box->min.y, box->max.y)),
                  within_range(centres.z, box->min.z, box->max.z));
}

// As bits, the entries that may touch something in the other grid.
static FORCE_INLINE uint32_t lanes_near(vf3 centres, const aabb *around, const footprint *there) {
    uint32_t lanes = vi_lane_bits(within_box(centres, around));
    if (!lanes || !there) return lanes;
    uint32_t cells[LANES];
    vi_store(cells, footprint_cells(there, centres));
    uint32_t marked = 0;
    for (uint32_t lane = 0; lane < LANES; lane++)
        marked |= (uint32_t)(there->bits.data[cells[lane] / 64] >> cells[lane] % 64 & 1) << lane;
    return lanes & marked;
}

static void across(const join *j, const scene_view *view, sink *out, drops *dropped) {
    bool among_movers = j->from_grid == j->into_grid;
    crossing c = {j,
                  view,
                  out,
                  dropped,
                  needs_filter(view, j->from, j->into),
                  among_movers,
                  !among_movers || view->caps->lowest[SCREE_DROP_CELLS_PER_BODY] == NO_CAP,
                  among_movers && j->from->max_radius <= j->into->max_radius};
    float reach = j->from->max_radius + j->into->max_radius + view->rules->slop;
    vec3 far = v3_max(v3_abs(j->into_grid->bounds.min), v3_abs(j->into_grid->bounds.max));
    const aabb around =
        aabb_grow(j->into_grid->bounds, reach + 1e-6f * (far.x + far.y + far.z + reach));
    const footprint print = j->into_grid->footprint;
    const footprint *there = print.bits.count && reach <= print.reach ? &print : NULL;
    for (uint32_t first = j->entries.begin; first < j->entries.end; first += LANES) {
        uint32_t lanes = lanes_near(grid_centres(j->from_grid, first), &around, there) &
                         first_lanes(j->entries.end - first);
        for (; lanes; lanes &= lanes - 1) cross_entry(&c, first + count_trailing_zeros32(lanes));
    }
}

const cross_kernels KERNEL(cross_kernels) = {across};
