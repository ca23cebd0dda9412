#include "solve/impulse_kernels.h"

#include "solve/batch_lanes.h"

enum { MOTION_STRIDE = sizeof(body_motion) / BODY_SCALE };

typedef enum pass { PASS_WARM, PASS_SPRING, PASS_RELAX } pass;

// What a sweep reads, apart from the solve: vector stores may alias whatever a pointer reaches.
typedef struct sweeping {
    body_motion *motion;
    const vec4 *shift;
    const carry *carried; // of the present batch, or NULL
    uint32_t flags;       // of the present batch
    uint32_t number;      // of the sweep, or when warming of the inner step
    float elapsed;
    tuning tuning;
} sweeping;

// Both sides' motion. For a fixed batch only `other_linear` stands for the other.
typedef struct sides {
    vf4 linear, angular, other_linear, other_angular;
} sides;

static FORCE_INLINE vf3 carried_velocity(const sweeping *job) {
    return job->carried ? rows_load(job->carried->velocity) : vf3_splat(v3_splat(0));
}

static FORCE_INLINE sides sides_load(const sweeping *job, const batch *row, bool fixed, bool rubs) {
    const vf4 still = {vf3_splat(v3_splat(0)), vf_zero()};
    sides s = {vf4_gather(&job->motion->linear, MOTION_STRIDE, row->owner), still, still, still};
    if (rubs) s.angular = vf4_gather(&job->motion->angular, MOTION_STRIDE, row->owner);
    if (!fixed) s.other_linear = vf4_gather(&job->motion->linear, MOTION_STRIDE, row->other);
    if (!fixed && rubs)
        s.other_angular = vf4_gather(&job->motion->angular, MOTION_STRIDE, row->other);
    if (fixed) s.other_linear.xyz = carried_velocity(job);
    return s;
}

// `push` acts on the owner, and `twist` is normal × push.
static FORCE_INLINE void sides_store(const sweeping *job, const batch *restrict row, sides s,
                                     vf3 push, vf3 twist, bool fixed, bool rubs) {
    body_motion *motion = job->motion;
    s.linear.xyz = vf3_add_scaled(s.linear.xyz, push, s.linear.w);
    vf4_scatter(&motion->linear, MOTION_STRIDE, row->owner, s.linear);
    if (rubs) {
        s.angular.xyz = vf3_sub_scaled(s.angular.xyz, twist, s.angular.w);
        vf4_scatter(&motion->angular, MOTION_STRIDE, row->owner, s.angular);
    }
    if (fixed) return;
    s.other_linear.xyz = vf3_sub_scaled(s.other_linear.xyz, push, s.other_linear.w);
    vf4_scatter(&motion->linear, MOTION_STRIDE, row->other, s.other_linear);
    if (rubs) {
        s.other_angular.xyz = vf3_sub_scaled(s.other_angular.xyz, twist, s.other_angular.w);
        vf4_scatter(&motion->angular, MOTION_STRIDE, row->other, s.other_angular);
    }
}

// Between inner steps a bounce is forgotten: the velocities already hold it.
static FORCE_INLINE void close_inner_step(const sweeping *job, batch *row) {
    vf impulse = vf_load(row->impulse);
    vf_store(row->total, vf_add(vf_load(row->total), impulse));
    if (!(job->flags & BATCH_BOUNCES)) return;
    vi bounced = is_nonzero(vf_load(row->bounce));
    vf_store(row->impulse, vf_clear(bounced, impulse));
    rows_store(row->rub, vf3_clear(bounced, rows_load(row->rub)));
}

static FORCE_INLINE void warm_batch(const sweeping *job, batch *row, bool fixed, bool rubs) {
    if (job->number > 0) close_inner_step(job, row);
    vf impulse = vf_load(row->impulse);
    if (!vi_any(vf_positive(impulse)) && !rubs) return;
    vf3 normal = rows_load(row->normal);
    vf3 push = vf3_scale(normal, impulse);
    vf3 twist = push;
    if (rubs) {
        vf3 rub = rows_load(row->rub);
        push = vf3_add(push, rub);
        twist = vf3_cross(normal, rub);
    }
    sides_store(job, row, sides_load(job, row, fixed, rubs), push, twist, fixed, rubs);
}

static FORCE_INLINE vf present_gap(const sweeping *job, batch *row, vf3 normal, bool fixed) {
    const vec4 *shift = job->shift;
    vf3 other_shift = fixed ? vf3_scale(carried_velocity(job), vf_splat(job->elapsed))
                            : records_of(shift, row->other).xyz;
    vf gap = vf_add(vf_load(row->gap),
                    vf3_dot(normal, vf3_sub(records_of(shift, row->owner).xyz, other_shift)));
    vf_store(row->gap_now, gap);
    return gap;
}

// The new normal impulse. A pair with a gap may close it; one that overlaps is a spring, or when
// relaxing a rigid stop; one that bounces is rigid, and must reach its target.
static FORCE_INLINE vf normal_impulse(const sweeping *job, const batch *row, vf gap, vf parting,
                                      vf mass, bool springs) {
    const tuning *t = &job->tuning;
    vf old = vf_load(row->impulse);
    vi apart = vf_positive(gap);
    vf push =
        springs ? vf_min(vf_mul(vf_neg(gap), vf_load(row->push_rate)), vf_splat(t->max_push_speed))
                : vf_zero();
    vf target = vf_select(apart, vf_mul(gap, vf_splat(-1 / t->inner_seconds)), push);
    vi rigid = apart;
    if (job->flags & BATCH_BOUNCES) {
        vf bounce = vf_load(row->bounce);
        vi bounces = is_nonzero(bounce);
        target = vf_select(bounces, vf_select(vf_positive(bounce), vf_max(bounce, target), bounce),
                           target);
        rigid = vi_or(rigid, bounces);
    }
    vf wanted = vf_add(old, vf_mul(mass, vf_sub(target, parting)));
    // The implicit spring's mass scale and impulse scale sum to one, which leaves a single factor.
    if (springs) wanted = vf_select(rigid, wanted, vf_mul(wanted, vf_splat(t->mass_scale)));
    return vf_max(wanted, vf_zero());
}

// The change of the friction impulse, within Coulomb's cone.
static FORCE_INLINE vf3 friction_change(batch *row, const sides *s, vf3 normal, vf3 sliding,
                                        vf impulse) {
    vf3 slip = vf3_sub(sliding, vf3_cross(vf3_add(s->angular.xyz, s->other_angular.xyz), normal));
    vf3 old = rows_load(row->rub);
    vf give =
        vf_add(vf_add(s->linear.w, s->other_linear.w), vf_add(s->angular.w, s->other_angular.w));
    vf3 wanted = vf3_sub_scaled(old, slip, vf_div(vf_splat(1), give));
    vf limit = vf_mul(vf_load(row->friction), impulse);
    vf size = vf_sqrt(vf_max(vf3_length_sq(wanted), vf_splat(1e-36f)));
    vf3 rub = vf3_scale(wanted, vf_min(vf_div(limit, size), vf_splat(1)));
    rows_store(row->rub, rub);
    return vf3_sub(rub, old);
}

static FORCE_INLINE void sweep_batch(const sweeping *job, batch *row, pass kind, bool fixed,
                                     bool rubs) {
    vf3 normal = rows_load(row->normal);
    vf gap = kind == PASS_RELAX ? present_gap(job, row, normal, fixed) : vf_load(row->gap_now);
    sides s = sides_load(job, row, fixed, rubs);
    vf3 relative = vf3_sub(s.linear.xyz, s.other_linear.xyz);
    vf parting = vf3_dot(relative, normal);
    vf mass = vf_div(vf_splat(1), vf_add(s.linear.w, s.other_linear.w));
    vf impulse = normal_impulse(job, row, gap, parting, mass,
                                kind == PASS_SPRING || job->tuning.keeps_push_speed);
    vf3 push = vf3_scale(normal, vf_sub(impulse, vf_load(row->impulse)));
    vf3 twist = push;
    vf_store(row->impulse, impulse);
    if (rubs) {
        vf3 rub =
            friction_change(row, &s, normal, vf3_sub_scaled(relative, normal, parting), impulse);
        push = vf3_add(push, rub);
        twist = vf3_cross(normal, rub);
    }
    sides_store(job, row, s, push, twist, fixed, rubs);
}

static FORCE_INLINE void run_batch(const sweeping *job, batch *row, pass kind, bool fixed,
                                   bool rubs) {
    if (kind == PASS_WARM) {
        warm_batch(job, row, fixed, rubs);
    } else {
        sweep_batch(job, row, kind, fixed, rubs);
    }
}

static FORCE_INLINE void run_rows(const solve *shared, range part, pass kind, uint32_t number) {
    const tuning *t = &shared->tuning;
    sweeping job = {.motion = shared->bodies->motion.data,
                    .shift = shared->bodies->shift.data,
                    .number = number,
                    .elapsed = t->inner_seconds * (float)min_u(number / 2 + 1, t->inner_steps),
                    .tuning = *t};
    const batch_head *heads = shared->batches->heads.data;
    const carry *carries = shared->batches->carries.data;
    batch *rows = shared->batches->rows.data;
    // Springs leave friction to the relaxing sweeps, if there are any.
    bool may_rub = kind != PASS_SPRING || shared->view->rules->def.solver_iterations == 1;
    for (uint32_t i = part.begin; i < part.end; i++) {
        if (kind != PASS_WARM && number < heads[i].first_sweep) continue;
        job.flags = heads[i].flags;
        job.carried = job.flags & BATCH_CARRIED ? &carries[i] : NULL;
        switch (job.flags & (BATCH_FIXED | (may_rub ? BATCH_RUBS : 0))) {
        case 0:
            run_batch(&job, &rows[i], kind, false, false);
            break;
        case BATCH_RUBS:
            run_batch(&job, &rows[i], kind, false, true);
            break;
        case BATCH_FIXED:
            run_batch(&job, &rows[i], kind, true, false);
            break;
        default:
            run_batch(&job, &rows[i], kind, true, true);
        }
    }
}

static void warm(const solve *job, range rows, uint32_t inner_step) {
    run_rows(job, rows, PASS_WARM, inner_step);
}
static void spring(const solve *job, range rows, uint32_t sweep) {
    run_rows(job, rows, PASS_SPRING, sweep);
}
static void relax(const solve *job, range rows, uint32_t sweep) {
    run_rows(job, rows, PASS_RELAX, sweep);
}

const impulse_kernels KERNEL(impulse_kernels) = {warm, spring, relax};
