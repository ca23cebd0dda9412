#include "solve/batches.h"

#include "solve/solver_bodies.h"

enum {
    CONTACTS_PER_REGION = 1024, // at least
    MIN_SORT_TASK = 2048,
    MAX_SORT_TASKS = 32,
    CLEAR_TASK = 16384,
    COLOURS = 31,
    COLOURING_ROUNDS = 6
};

// A region is at least this many of the common diameter thick, so that few contacts leave it.
#define REGION_DIAMETERS 4.0f

// In place of a group's count of batches.
#define UNPAINTED UINT32_MAX
#define SPOILED (UINT32_MAX - 1)

typedef struct plan_job {
    const solve *solve;
    uint32_t task_size;
} plan_job;

// One open batch for each colour. Contacts of one colour share no body.
typedef struct painter {
    const solve *solve;
    sink *out;
    uint32_t *colours;
    uint32_t emitted;
    batch_plan open[COLOURS];
} painter;

static int ring_axis(const grid *movers) { return movers->levels[0].slow_axis; }

void batches_choose_regions(const solve *job) {
    const grid *movers = job->view->movers;
    float thinnest = REGION_DIAMETERS * 2 * movers->levels[0].max_radius;
    float extent = v3_at(movers->extent, ring_axis(movers));
    uint32_t count = 1;
    while (count < MAX_REGIONS && 2 * count * CONTACTS_PER_REGION <= job->contacts->count &&
           2 * (float)count * thinnest < extent)
        count *= 2;
    job->batches->region_count = count;
}

slab_ring slab_ring_of(const solve *job) {
    const grid *movers = job->view->movers;
    uint32_t slabs = 2 * job->batches->region_count;
    float per_unit =
        slabs > 2 ? (float)slabs / max_f(v3_at(movers->extent, ring_axis(movers)), 1e-12f) : 0;
    return (slab_ring){v3_with(v3_splat(0), ring_axis(movers), per_unit), slabs - 1};
}

static FORCE_INLINE uint32_t pair_bucket(uint32_t regions, uint32_t a, uint32_t b) {
    uint32_t border = (a + 1) / 2 & (regions - 1);
    uint32_t crossing = border == ((b + 1) / 2 & (regions - 1)) ? border : regions;
    return a / 2 == b / 2 ? regions + 1 + a / 2 * 2 : crossing;
}

static uint32_t other_bucket(const solve *job, uint32_t contact) {
    const batches *b = job->batches;
    uint32_t role = job->contacts->role.data[contact];
    if (role == ROLE_FIXED)
        return b->region_count + 1 +
               (job->bodies->slab.data[contact_owner_body(job, contact)] | 1U);
    return role == ROLE_COUPLED ? coupled_bucket(b) : passive_bucket(b);
}

static void classify_task(void *context, uint32_t task) {
    const plan_job *planning = context;
    const solve *job = planning->solve;
    const uint32_t regions = job->batches->region_count;
    const uint8_t *role = job->contacts->role.data;
    const uint8_t *slab = job->bodies->slab.data;
    const pair *ends = job->bodies->ends;
    uint16_t *bucket_of = job->batches->bucket_of.data;
    uint32_t *counters = buckets_counters(&job->batches->sorted, task);
    range part = task_range(task, planning->task_size, job->contacts->count);
    for (uint32_t i = part.begin; i < part.end; i++) {
        uint32_t bucket = role[i] == ROLE_PAIR
                              ? pair_bucket(regions, slab[ends[i].owner], slab[ends[i].other])
                              : other_bucket(job, i);
        bucket_of[i] = (uint16_t)bucket;
        counters[bucket]++;
    }
}

static void spread_task(void *context, uint32_t task) {
    const plan_job *planning = context;
    const batches *b = planning->solve->batches;
    const uint16_t *bucket_of = b->bucket_of.data;
    uint32_t *order = b->order.data;
    uint32_t *next = buckets_row(&b->sorted, task);
    range part = task_range(task, planning->task_size, planning->solve->contacts->count);
    for (uint32_t i = part.begin; i < part.end; i++) order[next[bucket_of[i]]++] = i;
}

static void close_batch(painter *p, batch_plan *plan) {
    for (uint32_t lane = plan->count; lane < LANES; lane++) plan->contact[lane] = plan->contact[0];
    *(batch_plan *)sink_push(p->out, sizeof *plan) = *plan;
    plan->count = 0;
    p->emitted++;
}

static FORCE_INLINE pair bodies_of(const solve *job, uint32_t contact, bool fixed) {
    if (!fixed) return job->bodies->ends[contact];
    uint32_t owner = contact_owner_body(job, contact);
    return (pair){owner, owner};
}

// Gives each contact the first colour that is free on both of its bodies. Returns how many found
// none; they are swapped to the front.
static FORCE_INLINE uint32_t paint_round(painter *p, uint32_t *order, uint32_t count, bool fixed) {
    uint32_t *colours = p->colours;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t contact = order[i];
        pair ends = bodies_of(p->solve, contact, fixed);
        uint32_t unused = ~(colours[ends.owner] | colours[ends.other] | COLOUR_TOUCHED);
        if (!unused) {
            order[i] = order[left];
            order[left++] = contact;
            continue;
        }
        uint32_t colour = count_trailing_zeros32(unused);
        colours[ends.owner] |= 1U << colour;
        colours[ends.other] |= 1U << colour;
        batch_plan *plan = &p->open[colour];
        plan->contact[plan->count++] = contact;
        if (plan->count == LANES) close_batch(p, plan);
    }
    for (uint32_t colour = 0; colour < COLOURS; colour++) {
        if (p->open[colour].count) close_batch(p, &p->open[colour]);
    }
    return left;
}

static void free_colours(const painter *p, const uint32_t *order, uint32_t count, bool fixed) {
    for (uint32_t i = 0; i < count; i++) {
        pair ends = bodies_of(p->solve, order[i], fixed);
        p->colours[ends.owner] = p->colours[ends.other] = COLOUR_TOUCHED;
    }
}

static void paint_bucket(painter *p, uint32_t bucket, bool fixed) {
    range part = bucket_range(p->solve->batches, bucket);
    uint32_t *order = p->solve->batches->order.data + part.begin;
    uint32_t left = part.end - part.begin;
    for (uint32_t colour = 0; left && colour < COLOURS; colour++)
        p->open[colour] = (batch_plan){.fixed = fixed};
    for (uint32_t round = 0; left && round < COLOURING_ROUNDS; round++) {
        if (round > 0 || fixed) free_colours(p, order, left, fixed);
        left = fixed ? paint_round(p, order, left, true) : paint_round(p, order, left, false);
    }
    // What is left belongs to a few huge spheres.
    free_colours(p, order, left, fixed);
    for (uint32_t i = 0; i < left; i++) close_batch(p, &(batch_plan){{order[i]}, 1, fixed});
}

// Fixed contacts come last, so that each sweep ends with the level holding.
static void paint_task(void *context, uint32_t group, sink *out) {
    const solve *job = context;
    batches *b = job->batches;
    if (b->group_start.data[group + 1] != UNPAINTED) {
        b->group_start.data[group + 1] = SPOILED;
        return;
    }
    uint32_t middle = far_group(b);
    size_t pass = group < middle ? PASS_BETWEEN : group == middle ? PASS_FAR : PASS_WITHIN;
    painter p = {.solve = job, .out = out, .colours = b->colours.data + pass * job->bodies->count};
    paint_bucket(&p, group <= middle ? group : 2 * group - middle - 1, false);
    if (group > middle) paint_bucket(&p, 2 * group - middle, true);
    b->group_start.data[group + 1] = p.emitted;
}

static void clear_task(void *context, uint32_t task) {
    const u32_array *colours = context;
    range part = task_range(task, CLEAR_TASK, colours->count);
    memset(colours->data + part.begin, 0, (part.end - part.begin) * sizeof *colours->data);
}

static bool any_collider_carries(const solve *job) {
    const touches *t = &job->contacts->touches;
    for (uint32_t i = 0; i < t->list.count; i++) {
        if (collider_moves(&job->colliders->slots.data[t->list.data[i].collider])) return true;
    }
    return false;
}

// Painting spoils the order and the colours. So when the collector has had to grow and run the
// tasks again, they do nothing, and it all starts afresh.
static bool paint(plan_job *planning, uint32_t tasks, const crew *workers) {
    const solve *job = planning->solve;
    batches *b = job->batches;
    pool *painters = b->region_count > 1 ? workers->pool : NULL;
    uint32_t count = 0;
    do {
        pool_run(workers->pool, classify_task, planning, tasks);
        buckets_settle(&b->sorted);
        pool_run(workers->pool, spread_task, planning, tasks);
        pool_run(workers->pool, clear_task, &b->colours, div_up(b->colours.count, CLEAR_TASK));
        for (uint32_t group = 0; group < group_count(b); group++)
            b->group_start.data[group + 1] = UNPAINTED;
        if (!collector_run(workers->collector, painters, workers->memory, paint_task, (void *)job,
                           group_count(b), sizeof(batch_plan), &count))
            return false;
    } while (b->group_start.data[1] == SPOILED);
    if (!array_scratch(workers->memory, &b->plans, count)) return false;
    b->plans.count = count;
    collector_copy(workers->collector, painters, b->plans.data);
    return true;
}

bool batches_plan(const solve *job, const crew *workers) {
    batches *b = job->batches;
    memory *mem = workers->memory;
    uint32_t count = job->contacts->count;
    plan_job planning = {job, max_u(MIN_SORT_TASK, div_up(count, MAX_SORT_TASKS))};
    uint32_t tasks = div_up(count, planning.task_size);
    if (!buckets_prepare(&b->sorted, mem, passive_bucket(b) + 1, tasks) ||
        !array_scratch(mem, &b->bucket_of, count) || !array_scratch(mem, &b->order, count) ||
        !array_scratch(mem, &b->colours, (uint64_t)PASS_COUNT * job->bodies->count) ||
        !array_scratch(mem, &b->group_start, MAX_GROUPS + 1))
        return false;
    b->colours.count = PASS_COUNT * job->bodies->count;
    if (!paint(&planning, tasks, workers)) return false;

    b->group_start.data[0] = 0;
    for (uint32_t group = 0; group < group_count(b); group++)
        b->group_start.data[group + 1] += b->group_start.data[group];
    range coupled = bucket_range(b, coupled_bucket(b));
    for (uint32_t i = coupled.begin; i < coupled.end; i++)
        b->colours.data[contact_owner_body(job, b->order.data[i])] |= COLOUR_TOUCHED;

    uint32_t carries = any_collider_carries(job) ? b->plans.count : 0;
    if (!array_scratch(mem, &b->rows, b->plans.count) || !array_scratch(mem, &b->carries, carries))
        return false;
    b->carries.count = carries;
    return true;
}

void batches_free(batches *b, memory *mem) {
    buckets_free(&b->sorted, mem);
    array_free(mem, &b->bucket_of);
    array_free(mem, &b->order);
    array_free(mem, &b->colours);
    array_free(mem, &b->group_start);
    array_free(mem, &b->plans);
    array_free(mem, &b->rows);
    array_free(mem, &b->carries);
}
