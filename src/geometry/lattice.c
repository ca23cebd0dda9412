#include "geometry/lattice.h"

// A search starts at the lowest level that it spans in this many nodes a side.
enum { MAX_SPAN = 4 };

typedef struct block {
    int32_t low[3], high[3];
} block;

typedef struct walk {
    const lattice *lattice;
    block cells; // that the search may reach
    double slack;
    dvec rate; // one over the path's motion
} walk;

typedef struct reached {
    lattice_node node;
    double key; // a fraction of the path, or a squared distance
    dbox box;
} reached;

static dbox node_box(const lattice *l, lattice_node n) {
    double side = (double)(1U << n.level);
    dvec low = dv_scale(dv(n.at[0], n.at[1], n.at[2]), side);
    dbox box = {dv_mul(low, l->cell_size), dv_mul(dv_add(low, dv_splat(side)), l->cell_size)};
    return dbox_endless(box, l->endless);
}

static double entry_fraction(const walk *w, dbox box) {
    const search *s = w->lattice->search;
    box = dbox_grow(box, s->radius + w->slack);
    dvec a = dv_mul(dv_sub(box.min, s->along.start), w->rate);
    dvec b = dv_mul(dv_sub(box.max, s->along.start), w->rate);
    dvec enters = dv_min(a, b);
    dvec leaves = dv_max(a, b);
    double enter = max_d(max_d(enters.x, enters.y), max_d(enters.z, 0));
    return enter <= min_d(min_d(leaves.x, leaves.y), leaves.z) ? enter : D_INFINITY;
}

static double key_of(const walk *w, const dbox *box) {
    const search *s = w->lattice->search;
    if (s->kind == SEARCH_PATH) return entry_fraction(w, *box);
    if (s->kind == SEARCH_BALL) return dv_length_sq(dbox_offset(*box, s->along.start));
    dvec low = dv_max(box->min, s->box.min);
    dvec high = dv_min(box->max, s->box.max);
    return low.x <= high.x && low.y <= high.y && low.z <= high.z ? 0 : D_INFINITY;
}

static bool is_wanted(const walk *w, double key) {
    const search *s = w->lattice->search;
    double reach = s->radius + w->slack;
    return key <= (s->kind == SEARCH_BALL ? reach * reach : s->limit);
}

static bool reach_node(const walk *w, lattice_node node, reached *r) {
    r->node = node;
    r->box = node_box(w->lattice, node);
    if (!is_wanted(w, key_of(w, &r->box)) || !w->lattice->holds(w->lattice, node, &r->box))
        return false;
    r->key = key_of(w, &r->box);
    return is_wanted(w, r->key);
}

typedef struct waiting {
    lattice_node node;
    double key;
} waiting;

// Visits the nodes of `b` at one level. Cells are visited as they come, and others nearest first.
static void search_block(const walk *w, block b, int32_t level) {
    waiting queue[MAX_SPAN * MAX_SPAN * MAX_SPAN];
    uint32_t count = 0;
    for (int64_t k = b.low[2]; k <= b.high[2]; k++) {
        for (int64_t j = b.low[1]; j <= b.high[1]; j++) {
            for (int64_t i = b.low[0]; i <= b.high[0]; i++) {
                reached r;
                if (!reach_node(w, (lattice_node){{(int32_t)i, (int32_t)j, (int32_t)k}, level}, &r))
                    continue;
                if (level == 0) {
                    w->lattice->visit_cell(w->lattice, r.node, &r.box);
                    continue;
                }
                uint32_t at = count++;
                for (; at > 0 && queue[at - 1].key > r.key; at--) queue[at] = queue[at - 1];
                queue[at] = (waiting){r.node, r.key};
            }
        }
    }
    for (uint32_t n = 0; n < count && is_wanted(w, queue[n].key); n++) {
        block children;
        for (int axis = 0; axis < 3; axis++) {
            int32_t first = 2 * queue[n].node.at[axis];
            children.low[axis] = first + (first < shift_down(w->cells.low[axis], level - 1));
            children.high[axis] = first + (first < shift_down(w->cells.high[axis], level - 1));
        }
        search_block(w, children, level - 1);
    }
}

// The common search, by a ball among a few cells, whose distances add up one axis at a time.
static void search_near_cells(const walk *w) {
    const lattice *l = w->lattice;
    dvec centre = l->search->along.start;
    double low[3][MAX_SPAN];
    double high[3][MAX_SPAN];
    double gap_sq[3][MAX_SPAN];
    int32_t spans[3];
    for (int axis = 0; axis < 3; axis++) {
        spans[axis] = w->cells.high[axis] - w->cells.low[axis] + 1;
        double size = dv_at(l->cell_size, axis);
        double at = dv_at(centre, axis);
        for (int32_t n = 0; n < spans[axis]; n++) {
            double cell = w->cells.low[axis] + n;
            low[axis][n] = axis == l->endless ? -D_INFINITY : cell * size;
            high[axis][n] = axis == l->endless ? D_INFINITY : (cell + 1) * size;
            double outside = at - clamp_d(at, low[axis][n], high[axis][n]);
            gap_sq[axis][n] = outside * outside;
        }
    }
    for (int32_t k = 0; k < spans[2]; k++) {
        for (int32_t j = 0; j < spans[1]; j++) {
            for (int32_t i = 0; i < spans[0]; i++) {
                if (!is_wanted(w, gap_sq[0][i] + gap_sq[1][j] + gap_sq[2][k])) continue;
                const int32_t *first = w->cells.low;
                lattice_node cell = {{first[0] + i, first[1] + j, first[2] + k}, 0};
                dbox box = {{low[0][i], low[1][j], low[2][k]},
                            {high[0][i], high[1][j], high[2][k]}};
                if (l->holds(l, cell, &box) &&
                    is_wanted(w, dv_length_sq(dbox_offset(box, centre)))) {
                    l->visit_cell(l, cell, &box);
                }
            }
        }
    }
}

static dbox search_range(const walk *w) {
    const search *s = w->lattice->search;
    dvec end = path_at(&s->along, s->limit);
    dbox range = {dv_min(s->along.start, end), dv_max(s->along.start, end)};
    range = dbox_grow(s->kind == SEARCH_BOX ? s->box : range, s->radius + w->slack);
    return dbox_endless(range, w->lattice->endless);
}

// Rounds down without a call into the C runtime.
static int32_t cell_within(double place, int32_t low, int32_t high) {
    place = clamp_d(place, low, high);
    int32_t whole = (int32_t)place;
    return whole - (whole > place);
}

static double rate_of(double motion) { return fabs(motion) < 1e-200 ? 1e200 : 1 / motion; }

void lattice_search(const lattice *l) {
    walk w = {.lattice = l, .slack = search_slack(l->search, l->heavy) + 1e-100};
    dvec motion = l->search->along.motion;
    if (l->search->kind == SEARCH_PATH)
        w.rate = dv(rate_of(motion.x), rate_of(motion.y), rate_of(motion.z));
    dbox range = search_range(&w);
    int32_t level = 0;
    for (int axis = 0; axis < 3; axis++) {
        double per_cell = 1 / dv_at(l->cell_size, axis);
        double from = dv_at(range.min, axis) * per_cell;
        double to = dv_at(range.max, axis) * per_cell;
        if (to < l->low[axis] || from > l->high[axis] + 1.0) return;
        int32_t low = w.cells.low[axis] = cell_within(from, l->low[axis], l->high[axis]);
        int32_t high = w.cells.high[axis] = cell_within(to, l->low[axis], l->high[axis]);
        while ((int64_t)shift_down(high, level) - shift_down(low, level) >= MAX_SPAN) level++;
    }
    if (level == 0 && l->search->kind == SEARCH_BALL) {
        search_near_cells(&w);
        return;
    }
    block top;
    for (int axis = 0; axis < 3; axis++) {
        top.low[axis] = shift_down(w.cells.low[axis], level);
        top.high[axis] = shift_down(w.cells.high[axis], level);
    }
    search_block(&w, top, level);
}
