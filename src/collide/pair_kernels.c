#include "collide/pair_kernels.h"

#include "base/random.h"
#include "collide/grid_lanes.h"
#include "collide/grid_search.h"

// Half a neighbourhood: the rest of a sphere's own row, and four rows of three cells.
enum { RUNS = 5, RUN_CELLS = 3, BLOCK = 64 };

typedef struct search {
    const grid *grid;
    const grid_level *level;
    const scene_view *view;
    const uint32_t *start; // the level's part of the table
    sink *out;
    drops *dropped;
    uint32_t offset[RUNS]; // from a sphere's cell to each run's first
    bool filtered;         // some pairs may not meet
    bool equal_radii;

    // The finest tier in the last crowded cell seen at each place of the neighbourhood.
    uint32_t tier_cell[RUNS * RUN_CELLS];
    uint8_t finest_tier[RUNS * RUN_CELLS];
} search;

// One sphere's search.
typedef struct seeker {
    vf3 centre;
    vf radius, slop;
    uint32_t entry, slot, candidates, kept;
} seeker;

static bool needs_filter(const scene_view *view, const grid_level *a, const grid_level *b) {
    const column *ignore = &view->spheres->ignore;
    return !a->one_filter || !b->one_filter || view->rules->def.has_map || column_varies(ignore) ||
           column_u64(ignore, 0) != 0;
}

static FORCE_INLINE seeker seeker_at(const grid *g, uint32_t entry, float slop) {
    vec4 ball = grid_ball(g, entry);
    return (seeker){vf3_splat(v4_xyz(ball)),
                    vf_splat(ball.w),
                    vf_splat(slop),
                    entry,
                    g->slot.data[entry],
                    0,
                    0};
}

static FORCE_INLINE uint32_t touching(const seeker *me, const grid *g, uint32_t first,
                                      uint32_t end) {
    vf reach = vf_add(vf_add(me->radius, vf_load(g->radius.data + first)), me->slop);
    vf distance_sq = vf3_length_sq(vf3_sub(grid_centres(g, first), me->centre));
    return vi_lane_bits(vf_at_most(distance_sq, vf_square(reach))) & first_lanes(end - first);
}

typedef enum verdict { VERDICT_KEEP, VERDICT_DROP, VERDICT_GIVE_UP } verdict;

// The guard, as far as one sphere's own search can apply it.
static verdict guard(seeker *me, bool other_is_as_large, const caps *limits, drops *dropped) {
    if (++me->candidates > GUARD_CANDIDATES) {
        drop_note(dropped, limits, SCREE_DROP_GUARD_CANDIDATES, me->slot);
        return VERDICT_GIVE_UP;
    }
    if (!other_is_as_large || ++me->kept <= GUARD_CONTACTS) return VERDICT_KEEP;
    drop_note(dropped, limits, SCREE_DROP_GUARD_CONTACTS, me->slot);
    return VERDICT_DROP;
}

// False once the sphere has given up.
static bool scan_run(const search *s, seeker *me, uint32_t begin, uint32_t end) {
    const grid *g = s->grid;
    const scene_view *view = s->view;
    for (uint32_t first = begin; first < end; first += LANES) {
        for (uint32_t hits = touching(me, g, first, end); hits; hits &= hits - 1) {
            uint32_t other = first + count_trailing_zeros32(hits);
            if (s->filtered &&
                !spheres_meet(view->rules, view->spheres, me->slot, g->slot.data[other]))
                continue;
            verdict v = guard(me, g->radius.data[other] >= g->radius.data[me->entry], view->caps,
                              s->dropped);
            if (v == VERDICT_KEEP) {
                *(pair *)sink_push(s->out, sizeof(pair)) = (pair){me->entry, other};
            } else if (v == VERDICT_GIVE_UP || s->equal_radii) {
                return false;
            }
        }
    }
    return true;
}

// A pair across tiers uses the finer one, so the finest sphere in a cell sets its cap.
static uint32_t cell_cap(search *s, const seeker *me, uint32_t place, uint32_t cell) {
    const uint8_t *tier = s->view->spheres->tier;
    if (s->tier_cell[place] != cell) {
        uint32_t finest = SCREE_MAX_TIERS - 1;
        for (uint32_t entry = s->start[cell]; entry < s->start[cell + 1]; entry++)
            finest = min_u(finest, tier[s->grid->slot.data[entry]]);
        s->tier_cell[place] = cell;
        s->finest_tier[place] = (uint8_t)finest;
    }
    return s->view->caps
        ->limit[SCREE_DROP_DYNAMICS_IN_CELL][min_u(tier[me->slot], s->finest_tier[place])];
}

// The general search: for long runs, runs that wrap around the table, and capped cells.
static NO_INLINE void scan_neighbourhood(search *s, uint32_t entry, uint32_t own_cell) {
    const caps *limits = s->view->caps;
    const uint32_t mask = s->level->cell_mask;
    seeker me = seeker_at(s->grid, entry, s->view->rules->slop);
    for (uint32_t run = 0; run < RUNS; run++) {
        uint32_t first = (own_cell + s->offset[run]) & mask;
        uint32_t cells = run == 0 ? RUN_CELLS - 1 : RUN_CELLS;
        uint32_t begin = run == 0 ? entry + 1 : s->start[first];
        if (first + cells <= mask + 1 &&
            s->start[first + cells] - begin <= limits->lowest[SCREE_DROP_DYNAMICS_IN_CELL]) {
            if (!scan_run(s, &me, begin, s->start[first + cells])) return;
            continue;
        }
        for (uint32_t k = 0; k < cells; k++) {
            uint32_t cell = (first + k) & mask;
            if (k > 0) begin = s->start[cell];
            uint32_t count = s->start[cell + 1] - begin;
            uint32_t cap = count > limits->lowest[SCREE_DROP_DYNAMICS_IN_CELL]
                               ? cell_cap(s, &me, run * RUN_CELLS + k, cell)
                               : NO_CAP;
            if (count > cap) drop_note(s->dropped, limits, SCREE_DROP_DYNAMICS_IN_CELL, me.slot);
            if (!scan_run(s, &me, begin, begin + min_u(count, cap))) return;
        }
    }
}

// Bit 8 × run + lane of `hits` is a touching entry.
static FORCE_INLINE void emit_hits(const search *s, uint32_t entry, const uint32_t begin[RUNS],
                                   uint64_t hits) {
    pair *room = sink_room(s->out, sizeof(pair) * RUNS * LANES);
    pair *next = room;
    for (; hits; hits &= hits - 1) {
        uint32_t bit = count_trailing_zeros64(hits);
        *next++ = (pair){entry, begin[bit / LANES] + bit % LANES};
    }
    if (s->filtered) {
        const uint32_t *slots = s->grid->slot.data;
        const pair *end = next;
        next = room;
        for (const pair *p = room; p < end; p++) {
            *next = *p;
            next += spheres_meet(s->view->rules, s->view->spheres, slots[entry], slots[p->other]);
        }
    }
    sink_commit(s->out, (size_t)(next - room) * sizeof(pair));
}

typedef struct coordinates {
    const float *x, *y, *z, *radius;
} coordinates;

static FORCE_INLINE vi run_touches(coordinates at, uint32_t first, vf3 centre, vf radius, vf slop,
                                   bool equal_radii) {
    vf other = equal_radii ? radius : vf_load(at.radius + first);
    vf distance_sq =
        vf3_length_sq(vf3_sub(centre, vf3_load(at.x + first, at.y + first, at.z + first)));
    return vf_at_most(distance_sq, vf_square(vf_add(vf_add(radius, other), slop)));
}

static FORCE_INLINE uint64_t run_hits(vi touches, uint32_t length, uint32_t run) {
    return (uint64_t)(vi_lane_bits(touches) & ((1U << length) - 1)) << (run * LANES);
}

// Nearly every run fits one vector. All five are tested without a branch, lanes past their ends
// included, and only a sphere that touches something looks at the lengths.
static FORCE_INLINE void scan_block(search *s, range block, uint32_t first_cell[RUNS][BLOCK],
                                    bool equal_radii) {
    const grid *g = s->grid;
    const coordinates at = {g->x.data, g->y.data, g->z.data, g->radius.data};
    const uint32_t *start = s->start;
    const uint32_t longest = min_u(LANES, s->view->caps->lowest[SCREE_DROP_DYNAMICS_IN_CELL]);
    const vf slop = vf_splat(s->view->rules->slop);
    const vf shared_radius = vf_splat(s->level->max_radius);
    for (uint32_t entry = block.begin, i = 0; entry < block.end; entry++, i++) {
        const uint32_t *row1 = start + first_cell[1][i];
        const uint32_t *row2 = start + first_cell[2][i];
        const uint32_t *row3 = start + first_cell[3][i];
        const uint32_t *row4 = start + first_cell[4][i];
        const uint32_t begin[RUNS] = {entry + 1, row1[0], row2[0], row3[0], row4[0]};
        const uint32_t length[RUNS] = {start[first_cell[0][i] + 2] - begin[0], row1[3] - begin[1],
                                       row2[3] - begin[2], row3[3] - begin[3], row4[3] - begin[4]};
        if (max_u(max_u(max_u(length[0], length[1]), max_u(length[2], length[3])), length[4]) >
            longest) {
            scan_neighbourhood(s, entry, first_cell[0][i]);
            continue;
        }
        vf3 centre = {vf_splat(at.x[entry]), vf_splat(at.y[entry]), vf_splat(at.z[entry])};
        vf radius = equal_radii ? shared_radius : vf_splat(at.radius[entry]);
        vi t0 = run_touches(at, begin[0], centre, radius, slop, equal_radii);
        vi t1 = run_touches(at, begin[1], centre, radius, slop, equal_radii);
        vi t2 = run_touches(at, begin[2], centre, radius, slop, equal_radii);
        vi t3 = run_touches(at, begin[3], centre, radius, slop, equal_radii);
        vi t4 = run_touches(at, begin[4], centre, radius, slop, equal_radii);
        if (!vi_any(vi_or(vi_or(vi_or(t0, t1), vi_or(t2, t3)), t4))) continue;
        emit_hits(s, entry, begin,
                  run_hits(t0, length[0], 0) | run_hits(t1, length[1], 1) |
                      run_hits(t2, length[2], 2) | run_hits(t3, length[3], 3) |
                      run_hits(t4, length[4], 4));
    }
}

// Returns whether a run of the block may wrap around the table.
static FORCE_INLINE bool find_first_cells(const search *s, range block,
                                          uint32_t first_cell[RUNS][BLOCK]) {
    vi mask = vi_splat(s->level->cell_mask);
    vi wraps = vi_splat(0);
    for (uint32_t i = 0; block.begin + i < block.end; i += LANES) {
        vi own = grid_cells(s->level, grid_centres(s->grid, block.begin + i));
        vi present = vi_from_lane_bits(first_lanes(block.end - block.begin - i));
        for (uint32_t run = 0; run < RUNS; run++) {
            vi first = vi_and(vi_add(own, vi_splat(s->offset[run])), mask);
            vi_store(first_cell[run] + i, first);
            wraps = vi_or(wraps, vi_and(present, vi_equal(vi_or(first, vi_splat(1)), mask)));
        }
    }
    return vi_any(wraps);
}

static void within(const join *j, const scene_view *view, sink *out, drops *dropped) {
    const grid_level *level = j->from;
    uint32_t row = level->stride[level->middle_axis];
    uint32_t plane = level->stride[level->slow_axis];
    search s = {.grid = j->from_grid,
                .level = level,
                .view = view,
                .start = j->from_grid->cell_start.data + level->first_cell,
                .out = out,
                .dropped = dropped,
                .offset = {0, row - 1, plane - row - 1, plane - 1, plane + row - 1},
                .filtered = needs_filter(view, level, level),
                .equal_radii = level->min_radius == level->max_radius};
    memset(s.tier_cell, 0xFF, sizeof s.tier_cell);
    uint32_t first_cell[RUNS][BLOCK];
    for (uint32_t begin = j->entries.begin; begin < j->entries.end; begin += BLOCK) {
        range block = {begin, min_u(begin + BLOCK, j->entries.end)};
        if (find_first_cells(&s, block, first_cell)) {
            for (uint32_t entry = begin; entry < block.end; entry++)
                scan_neighbourhood(&s, entry, first_cell[0][entry - begin]);
        } else if (s.equal_radii) {
            scan_block(&s, block, first_cell, true);
        } else {
            scan_block(&s, block, first_cell, false);
        }
    }
}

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

const pair_kernels KERNEL(pair_kernels) = {within, across};
