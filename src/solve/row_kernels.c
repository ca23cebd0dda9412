#include "solve/row_kernels.h"

#include "collide/pair_geometry.h"
#include "scree/spheres.h"
#include "solve/batch_lanes.h"

// What the two kinds of batch work out in their own ways.
typedef struct meeting {
    vf3 normal;
    vf depth, approach;
    vf inverse_mass, spin_gain; // summed over both sides
    vf friction, restitution, hardness, first_sweep;
    vf threshold;
} meeting;

static const vec4 no_impulse = {0, 0, 0, 0};

// Empty lanes write to `spare`.
static FORCE_INLINE void point_addresses(const solve *job, const batch_plan *plan,
                                         contact_point *spare, size_t offset,
                                         void *addresses[LANES]) {
    contact_point *points = job->log->live.points.data;
    for (uint32_t lane = 0; lane < LANES; lane++)
        addresses[lane] =
            (uint8_t *)(lane < plan->count ? points + plan->contact[lane] : spare) + offset;
}

static FORCE_INLINE vf4 materials_of(const solver_bodies *b, const uint32_t *bodies) {
    if (b->material.count) return vf4_gather(b->material.data, sizeof(material), bodies);
    material m = b->shared_material;
    return (vf4){vf3_splat(v3(m.friction, m.restitution, m.hardness)), vf_splat(m.first_sweep)};
}

static NO_INLINE void part_coincident(const solve *job, const batch_plan *plan, uint32_t lanes,
                                      float *normal) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = count_trailing_zeros32(lanes);
        contact_link link = job->contacts->links.data[plan->contact[lane]];
        vec3 direction = parting_direction(link.owner, link.other, job->view->rules->flat_axis);
        for (int axis = 0; axis < 3; axis++)
            normal[(uint32_t)axis * LANES + lane] = v3_at(direction, axis);
    }
}

// As pair_touch. Also gives the midpoint of the overlap.
static FORCE_INLINE vf3 measure_pairs(const solve *job, const batch_plan *plan, batch *row,
                                      meeting *m) {
    int flat_axis = job->view->rules->flat_axis;
    vf4 owner = vf4_gather(job->bodies->ball.data, sizeof(vec4), row->owner);
    vf4 other = vf4_gather(job->bodies->ball.data, sizeof(vec4), row->other);
    vf3 apart = vf3_sub(owner.xyz, other.xyz);
    vf reach = vf_add(owner.w, other.w);
    if (flat_axis >= 0) {
        vf *across = flat_axis == 1 ? &apart.y : &apart.z;
        reach = vf_sqrt(vf_max(vf_sub(vf_square(reach), vf_square(*across)), vf_zero()));
        *across = vf_zero();
    }
    vf distance_sq = vf3_length_sq(apart);
    vf distance = vf_sqrt(vf_max(distance_sq, vf_splat(COINCIDENT_SQ)));
    rows_store(row->normal, vf3_scale(apart, vf_div(vf_splat(1), distance)));
    uint32_t coincident =
        vi_lane_bits(vf_less(distance_sq, vf_splat(COINCIDENT_SQ))) & first_lanes(plan->count);
    if (coincident) part_coincident(job, plan, coincident, row->normal);
    m->normal = rows_load(row->normal);
    m->depth = vf_sub(reach, distance);
    return vf3_add_scaled(owner.xyz, m->normal, vf_sub(vf_mul(vf_splat(0.5f), m->depth), owner.w));
}

static FORCE_INLINE meeting meet_pairs(const solve *job, const batch_plan *plan, batch *row,
                                       uint32_t dummy) {
    const solver_bodies *b = job->bodies;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        pair ends = lane < plan->count ? b->ends[plan->contact[lane]] : (pair){dummy, dummy};
        row->owner[lane] = ends.owner;
        row->other[lane] = ends.other;
    }
    meeting m;
    vf3 point = measure_pairs(job, plan, row, &m);
    vf4 owner = linear_of(b->motion.data, row->owner);
    vf4 other = linear_of(b->motion.data, row->other);
    m.approach = vf3_dot(vf3_sub(other.xyz, owner.xyz), m.normal);
    m.inverse_mass = vf_add(owner.w, other.w);

    vf4 own_material = materials_of(b, row->owner);
    vf4 other_material = materials_of(b, row->other);
    m.friction = vf_sqrt(vf_mul(own_material.xyz.x, other_material.xyz.x));
    m.restitution = vf_max(own_material.xyz.y, other_material.xyz.y);
    m.hardness = vf_min(own_material.xyz.z, other_material.xyz.z);
    m.first_sweep = vf_min(own_material.w, other_material.w);
    m.threshold = vf_splat(job->tuning.bounce_threshold);
    m.spin_gain = vf_zero();
    if (vi_any(vf_positive(m.friction)))
        m.spin_gain = vf_add(angular_of(b->motion.data, row->owner).w,
                             angular_of(b->motion.data, row->other).w);

    contact_point spare;
    void *points[LANES];
    point_addresses(job, plan, &spare, offsetof(contact_point, normal), points);
    vf4_store_each(points, (vf4){m.normal, m.depth});
    point_addresses(job, plan, &spare, offsetof(contact_point, point), points);
    vf4_store_each(points, (vf4){point, m.approach});
    vf flags = vf_from_bits(vi_and(vf_positive(m.depth), vi_splat(CONTACT_HELD)));
    point_addresses(job, plan, &spare, offsetof(contact_point, impulse), points);
    vf4_store_each(points, (vf4){{vf_zero(), vf_splat(job->tuning.time), vf_zero()}, flags});
    row->flags = 0;
    return m;
}

// A sleeper does not give way, but the spring between the two stays as stiff as when it did.
static material fixed_material(const solve *job, contact_link link) {
    const spheres *s = job->view->spheres;
    if (ref_is_collider(link.other)) {
        const collider *c = &job->colliders->slots.data[ref_slot(link.other)];
        return (material){c->friction, c->restitution, c->hardness, 1};
    }
    float mass = s->velocity[link.other].w;
    return (material){
        column_float(&s->friction, link.other), column_float(&s->restitution, link.other),
        column_float(&s->hardness, link.other), mass / (mass + s->velocity[link.owner].w)};
}

static FORCE_INLINE meeting meet_fixed(const solve *job, const batch_plan *plan, batch *row,
                                       uint32_t dummy, carry *carried) {
    vec4 geometry[LANES] = {{0}};
    vec4 velocity[LANES] = {{0}};
    material other_materials[LANES] = {{0}};
    uint32_t mirrors = 0;
    row->flags = BATCH_FIXED;
    for (uint32_t lane = 0; lane < LANES; lane++) row->owner[lane] = row->other[lane] = dummy;
    for (uint32_t lane = 0; lane < plan->count; lane++) {
        uint32_t contact = plan->contact[lane];
        contact_link link = job->contacts->links.data[contact];
        vec3 other_velocity;
        contact_point point =
            contact_describe(job->contacts, contact, job->view, job->colliders, &other_velocity);
        point.time = job->tuning.time;
        contact_point_place(&job->log->live.points.data[contact], &point);
        row->owner[lane] = contact_owner_body(job, contact);
        geometry[lane] = v4(point.normal, point.depth);
        velocity[lane] = v4(other_velocity, 0);
        other_materials[lane] = fixed_material(job, link);
        mirrors |= (uint32_t)(column_u32(&job->view->spheres->response, link.owner) ==
                              SCREE_RESPONSE_BOUNCE)
                   << lane;
        if (!v3_is_zero(other_velocity)) row->flags |= BATCH_CARRIED;
    }
    static const uint32_t lanes[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    vf4 measured = vf4_gather(geometry, sizeof(vec4), lanes);
    vf3 other_velocity = vf4_gather(velocity, sizeof(vec4), lanes).xyz;
    vf4 other = vf4_gather(other_materials, sizeof(material), lanes);
    vf4 own = materials_of(job->bodies, row->owner);
    vf4 linear = linear_of(job->bodies->motion.data, row->owner);
    vi mirror = vi_from_lane_bits(mirrors);
    rows_store(row->normal, measured.xyz);
    if (row->flags & BATCH_CARRIED) rows_store(carried->velocity, other_velocity);
    return (meeting){
        .normal = measured.xyz,
        .depth = measured.w,
        .approach = vf3_dot(vf3_sub(other_velocity, linear.xyz), measured.xyz),
        .inverse_mass = linear.w,
        .spin_gain = angular_of(job->bodies->motion.data, row->owner).w,
        .friction = vf_clear(mirror, vf_sqrt(vf_mul(own.xyz.x, other.xyz.x))),
        .restitution = vf_select(mirror, vf_splat(1), vf_max(own.xyz.y, other.xyz.y)),
        .hardness = vf_mul(vf_min(own.xyz.z, other.xyz.z), other.w),
        .first_sweep = own.w,
        .threshold = vf_clear(mirror, vf_splat(job->tuning.bounce_threshold)),
    };
}

static FORCE_INLINE vf4 last_impulses(const solve *job, const batch_plan *plan) {
    const void *records[LANES];
    uint32_t found[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        found[lane] = lane < plan->count ? job->contacts->past.data[plan->contact[lane]] : NO_INDEX;
        records[lane] = found[lane] == NO_INDEX ? (const void *)&no_impulse
                                                : &past_point(job->log, found[lane])->warm_friction;
    }
    vf4 last = vf4_load_each(records);
    vi reversed =
        vi_equal(vi_and(vi_load(found), vi_splat(PAST_REVERSED)), vi_splat(PAST_REVERSED));
    last.xyz = vf3_scale(last.xyz, vf_select(reversed, vf_splat(-1), vf_splat(1)));
    return last;
}

static FORCE_INLINE vf reciprocal_or_zero(vf a) {
    return vf_keep(vf_positive(a), vf_div(vf_splat(1), vf_max(a, vf_splat(1e-30f))));
}

// Restitution binds parting contacts too, with a negative target: only then does a cluster of
// elastic spheres keep its energy. A pair that was pressed together does not bounce from a tremor.
static FORCE_INLINE vf bounce_target(const tuning *t, const meeting *m, vf last_impulse) {
    vf threshold =
        vf_max(m->threshold, vf_keep(vf_positive(last_impulse), vf_splat(t->pressed_threshold)));
    vf target = vf_mul(m->restitution, m->approach);
    vf speed = vf_abs(m->approach);
    vi bounces =
        vi_and(vf_less(threshold, speed), vf_less(vf_splat(t->least_bounce), vf_abs(target)));
    return vf_keep(vi_and(bounces, vf_less(vf_neg(m->depth), vf_mul(speed, vf_splat(t->seconds)))),
                   target);
}

static FORCE_INLINE uint32_t earliest_sweep(vf first_sweep) {
    if (vi_any(vf_at_most(first_sweep, vf_zero()))) return 0;
    float lanes[LANES];
    vf_store(lanes, first_sweep);
    float earliest = lanes[0];
    for (uint32_t lane = 1; lane < LANES; lane++) earliest = min_f(earliest, lanes[lane]);
    return (uint32_t)earliest;
}

static FORCE_INLINE void fill_row(const solve *job, const batch_plan *plan, batch *row,
                                  const meeting *m) {
    const tuning *t = &job->tuning;
    vf4 last = last_impulses(job, plan);
    vf bounce = bounce_target(t, m, last.w);
    vi bounces = is_nonzero(bounce);
    vi rubs = vf_positive(m->friction);
    vf gap = vf_sub(vf_splat(t->slop), m->depth);
    vf3 rub = vf3_sub_scaled(last.xyz, m->normal, vf3_dot(last.xyz, m->normal));
    vf_store(row->gap, gap);
    vf_store(row->gap_now, gap);
    vf_store(row->normal_mass, reciprocal_or_zero(m->inverse_mass));
    vf_store(row->tangent_mass, reciprocal_or_zero(vf_add(m->inverse_mass, m->spin_gain)));
    vf_store(row->friction, m->friction);
    vf_store(row->push_rate, vf_mul(m->hardness, vf_splat(t->push_rate)));
    vf_store(row->bounce, bounce);
    vf_store(row->impulse, vf_clear(bounces, last.w));
    rows_store(row->rub, vf3_clear(vi_or(bounces, vf_at_most(m->friction, vf_zero())), rub));
    vf_store(row->total, vf_zero());
    row->flags |= (vi_any(rubs) ? BATCH_RUBS : 0U) | (vi_any(bounces) ? BATCH_BOUNCES : 0U);
    row->first_sweep = earliest_sweep(m->first_sweep);
}

static void prepare(const solve *job, uint32_t group) {
    const batches *b = job->batches;
    uint32_t dummy = job->bodies->count + group;
    range part = group_range(b, group);
    for (uint32_t i = part.begin; i < part.end; i++) {
        const batch_plan *plan = &b->plans.data[i];
        batch *row = &b->rows.data[i];
        meeting m = plan->fixed ? meet_fixed(job, plan, row, dummy,
                                             b->carries.count ? &b->carries.data[i] : NULL)
                                : meet_pairs(job, plan, row, dummy);
        fill_row(job, plan, row, &m);
    }
}

// A bounce is over once it has happened, so it does not start the next solve.
static void store(const solve *job, uint32_t group) {
    const batches *b = job->batches;
    contact_point *points = job->log->live.points.data;
    range part = group_range(b, group);
    for (uint32_t i = part.begin; i < part.end; i++) {
        const batch_plan *plan = &b->plans.data[i];
        const batch *row = &b->rows.data[i];
        vi bounced = is_nonzero(vf_load(row->bounce));
        vf impulse = vf_load(row->impulse);
        contact_point spare;
        void *addresses[LANES];
        point_addresses(job, plan, &spare, offsetof(contact_point, warm_friction), addresses);
        vf4_store_each(addresses,
                       (vf4){vf3_clear(bounced, rows_load(row->rub)), vf_clear(bounced, impulse)});
        float total[LANES];
        vf_store(total, vf_add(vf_load(row->total), impulse));
        for (uint32_t lane = 0; lane < plan->count; lane++) {
            contact_point *point = &points[plan->contact[lane]];
            point->impulse = total[lane];
            point->flags |= total[lane] > 0 ? CONTACT_HELD : 0U;
        }
    }
}

const row_kernels KERNEL(row_kernels) = {prepare, store};
