#include "collide/wall_lanes.h"
#include "solve/drive.h"
#include "solve/motion.h"

enum { LOOK_AHEAD = 32 };

// Eight spheres on their way through the substep. Lanes past `count` repeat the last sphere.
typedef struct flight {
    const uint32_t *slot;
    uint32_t count;
    vi fate, solved, frozen, stamp;
    vf seconds; // the whole of their time, a long step included
    vf4 ball, velocity;
    vf3 origin;
} flight;

static FORCE_INLINE vi has_fate(const flight *f, uint32_t bit) {
    return vi_equal(vi_and(f->fate, vi_splat(bit)), vi_splat(bit));
}

static FORCE_INLINE vi load_bytes(const uint8_t *bytes, const uint32_t *slot) {
    uint32_t lanes[LANES] = {bytes[slot[0]], bytes[slot[1]], bytes[slot[2]], bytes[slot[3]],
                             bytes[slot[4]], bytes[slot[5]], bytes[slot[6]], bytes[slot[7]]};
    return vi_load(lanes);
}

static FORCE_INLINE void store_bytes(uint8_t *bytes, const uint32_t *slot, vi values) {
    uint32_t lanes[LANES];
    vi_store(lanes, values);
    for (uint32_t lane = 0; lane < LANES; lane++) bytes[slot[lane]] = (uint8_t)lanes[lane];
}

static FORCE_INLINE vf damping_factors(vf amount) {
    vf one = vf_splat(1);
    return vf_div(one, vf_add(one, vf_mul(amount, vf_add(one, vf_mul(vf_splat(0.5f), amount)))));
}

static FORCE_INLINE vf3 snap_to_still(const motion *m, vf3 speed) {
    float still = STILL_SPEED * m->rules->def.length_unit;
    return vf3_clear(vf_less(vf3_length_sq(speed), vf_splat(still * still)), speed);
}

// A sphere under load, under a force or in danger keeps the full rate.
static void choose_periods(const motion *m, flight *f, motion_report *report) {
    const spheres *s = m->spheres;
    uint32_t stamps[LANES];
    float seconds[LANES];
    uint32_t frozen = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t slot = f->slot[lane];
        bool hurried =
            !m->is_last || (m->fate[slot] & (FATE_LOADED | FATE_AT_RISK)) ||
            (column_varies(&s->force) && !v3_is_zero(v4_xyz(column_vec4(&s->force, slot))));
        uint32_t period_log2 =
            hurried ? 0 : pacing_period_log2(m->pacing, s->tier[slot], s->position[slot]);
        stamps[lane] = stamp_make(m->step, period_log2);
        seconds[lane] = m->seconds + (float)((1U << period_log2) - 1) * m->rules->def.timestep;
        s->wait[slot] = (uint8_t)((1U << period_log2) & ~1U);
        report->waiting += period_log2 > 0;
        frozen |= (uint32_t)roster_is_frozen(m->movers, s, slot) << lane;
    }
    f->frozen = vi_from_lane_bits(frozen);
    f->stamp = vi_load(stamps);
    f->seconds = vf_clear(f->frozen, vf_load(seconds));
}

static vf4 own_drives(const motion *m, const flight *f) {
    static const uint32_t lanes[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    vec4 drives[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        drives[lane] = drive_of(m->rules, m->spheres, f->slot[lane]);
    return vf4_gather(drives, sizeof(vec4), lanes);
}

// A long step lands where its short ones would have: it moves at their mean velocity.
static FORCE_INLINE void fly(const motion *m, flight *f, vf4 drive, motion_report *report) {
    vf seconds = vf_sub(f->seconds, vf_keep(f->solved, vf_splat(m->seconds)));
    vf3 velocity = f->velocity.xyz;
    if (m->rules->flat_axis >= 0) velocity = vf3_mul(velocity, vf3_splat(free_axes(m->rules)));
    vi damped = vf_positive(drive.w);
    if (vi_any(damped))
        velocity = vf3_select(
            damped,
            snap_to_still(m, vf3_scale(velocity, damping_factors(vf_mul(drive.w, seconds)))),
            velocity);
    velocity = vf3_add_scaled(velocity, drive.xyz, seconds);

    vf speed_sq = vf3_length_sq(velocity);
    vf limit = vf_splat(m->rules->max_speed);
    vi too_fast = vf_less(vf_square(limit), speed_sq);
    if (vi_any(too_fast)) {
        velocity = vf3_select(
            too_fast,
            vf3_scale(velocity, vf_div(limit, vf_sqrt(vf_max(speed_sq, vf_splat(1e-30f))))),
            velocity);
        report->clamped +=
            count_bits32(vi_lane_bits(vi_and_not(too_fast, f->solved)) & first_lanes(f->count));
    }
    vf3 mean = vf3_sub_scaled(velocity, drive.xyz,
                              vf_mul(vf_splat(0.5f), vf_sub(seconds, vf_splat(m->seconds))));
    f->ball.xyz = vf3_add_scaled(f->ball.xyz, mean, seconds);
    f->velocity.xyz = velocity;
}

// Returns the square of each surface's speed.
static FORCE_INLINE vf turn(const motion *m, const flight *f) {
    const spheres *s = m->spheres;
    vf4 spin = vf4_gather(s->spin.data, sizeof(vec4), f->slot);
    vi spins = vf_positive(vf3_length_sq(spin.xyz));
    if (!vi_any(spins)) return vf_zero();
    vf3 omega = vf3_mul(spin.xyz, vf3_splat(spin_axes(m->rules)));
    omega = vf3_scale(
        omega, damping_factors(vf_mul(vf_splat(m->rules->def.air_angular_drag), f->seconds)));
    omega = vf3_select(
        spins, vf3_clear(vf_less(vf3_length_sq(omega), vf_splat(STILL_SPEED * STILL_SPEED)), omega),
        spin.xyz);
    vf4_scatter(s->spin.data, sizeof(vec4), f->slot, (vf4){omega, spin.w});

    // The turn is the quaternion (axis × tan(angle / 2), 1), with the tangent from its series.
    vf3 half = vf3_scale(omega, vf_mul(vf_splat(0.5f), f->seconds));
    vf half_sq = vf3_length_sq(half);
    vf x = vf_min(half_sq, vf_splat(2));
    vf series = vf_add(
        vf_splat(1),
        vf_mul(x, vf_add(vf_splat(1.0f / 3),
                         vf_mul(x, vf_add(vf_splat(2.0f / 15), vf_mul(x, vf_splat(0.08f)))))));
    vf3 axis = vf3_scale(half, series);
    vf4 q = vf4_gather(s->rotation.data, sizeof(vec4), f->slot);
    vf4 turned = {vf3_add(vf3_add_scaled(q.xyz, axis, q.w), vf3_cross(axis, q.xyz)),
                  vf_sub(q.w, vf3_dot(axis, q.xyz))};
    vf scale = vf_div(vf_splat(1), vf_sqrt(vf_add(vf3_length_sq(turned.xyz), vf_square(turned.w))));
    turned = (vf4){vf3_select(spins, vf3_scale(turned.xyz, scale), q.xyz),
                   vf_select(spins, vf_mul(turned.w, scale), q.w)};
    vf4_scatter(s->rotation.data, sizeof(vec4), f->slot, turned);
    return vf_mul(vf3_length_sq(omega), vf_square(f->ball.w));
}

// A sphere rests if it is slow and held, or quite still. One that drifts or is pushed does not.
static FORCE_INLINE void count_rest(const motion *m, const flight *f, vf travel_sq, vf surface_sq,
                                    motion_report *report) {
    const spheres *s = m->spheres;
    vf limit = vf_splat(REST_SPEED * m->rules->def.length_unit);
    vf speed_sq = vf_max(vf3_length_sq(f->velocity.xyz), surface_sq);
    vi slow = vi_and(vf_less(speed_sq, vf_square(limit)),
                     vf_at_most(travel_sq, vf_square(vf_mul(limit, f->seconds))));
    uint32_t resting =
        vi_lane_bits(vi_and(slow, vi_or(f->solved, vf_at_most(speed_sq, vf_zero()))));
    for (uint32_t lane = 0; lane < f->count; lane++) {
        uint32_t slot = f->slot[lane];
        uint32_t rest = 0;
        if ((resting >> lane & 1) && v3_is_zero(v4_xyz(column_vec4(&s->force, slot)))) {
            rest = min_u(s->rest[slot] + stamp_period(sphere_stamp(s, slot)), UINT8_MAX);
            report->longest_rest = max_u(report->longest_rest, rest);
        }
        s->rest[slot] = (uint8_t)rest;
    }
}

static FORCE_INLINE void mark_sweeps(const motion *m, const flight *f, vf travel_sq,
                                     motion_report *report) {
    const column *bullet = &m->spheres->bullet;
    vi swept = vi_or(vf_less(vf_square(vf_mul(f->ball.w, vf_splat(SWEEP_MOTION))), travel_sq),
                     has_fate(f, FATE_AT_RISK));
    if (m->only_walls && vi_any(swept))
        swept =
            vi_and(swept, vi_or(has_fate(f, FATE_AT_RISK),
                                walls_near(m->walls, f->origin,
                                           vf_add(vf_mul(f->ball.w, vf_splat(1 + AT_RISK_MOTION)),
                                                  vf_sqrt(travel_sq)))));
    if (column_varies(bullet) || column_u32(bullet, 0)) {
        uint32_t bullets = 0;
        for (uint32_t lane = 0; lane < LANES; lane++)
            bullets |= column_u32(bullet, f->slot[lane]) << lane;
        swept = vi_or(swept, vi_from_lane_bits(bullets));
    }
    swept = vi_and_not(swept, f->frozen);
    report->to_sweep += count_bits32(vi_lane_bits(swept) & first_lanes(f->count));
    store_bytes(m->fate, f->slot, vi_and(swept, vi_or(f->fate, vi_splat(FATE_SWEEP))));
}

static FORCE_INLINE void leave_origin(const motion *m, flight *f) {
    f->origin =
        vf3_select(f->solved, vf4_gather(m->origin, sizeof(vec4), f->slot).xyz, f->ball.xyz);
    vf4_scatter(m->origin, sizeof(vec4), f->slot, (vf4){f->origin, vf_from_bits(f->stamp)});
    if (m->is_first) return;
    vec4 *previous = m->spheres->previous;
    vf4_scatter(previous, sizeof(vec4), f->slot,
                (vf4){vf4_gather(previous, sizeof(vec4), f->slot).xyz, vf_from_bits(f->stamp)});
}

static FORCE_INLINE void prefetch_group(const motion *m, const uint32_t *slot) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        PREFETCH(&m->spheres->position[slot[lane]]);
        PREFETCH(&m->spheres->velocity[slot[lane]]);
        PREFETCH(&m->origin[slot[lane]]);
    }
}

static motion_report move(const motion *shared_motion, range part) {
    // Copies, because vector stores may alias anything that is reached through a pointer.
    spheres s = *shared_motion->spheres;
    motion m = *shared_motion;
    m.spheres = &s;
    const uint32_t *slots = m.movers->slots.data;
    const bool uniform = drive_is_uniform(m.rules, &s);
    const bool paced = m.pacing->active || m.movers->frozen_tiers;
    const bool scattered = m.movers->slots.count < s.slot_count / 2;
    const vec4 shared = drive_of(m.rules, &s, slots[part.begin]);
    motion_report report = {0};
    for (uint32_t i = part.begin; i < part.end; i += LANES) {
        if (scattered && i + LOOK_AHEAD + LANES <= part.end)
            prefetch_group(&m, slots + i + LOOK_AHEAD);
        uint32_t padded[LANES];
        flight f = {.slot = lanes_of(slots + i, part.end - i, padded),
                    .count = min_u(part.end - i, LANES),
                    .frozen = vi_splat(0),
                    .stamp = vi_splat(stamp_make(m.step, 0)),
                    .seconds = vf_splat(m.seconds)};
        f.fate = load_bytes(m.fate, f.slot);
        f.solved = has_fate(&f, FATE_SOLVED);
        if (paced) choose_periods(&m, &f, &report);
        vf4 drive =
            uniform ? (vf4){vf3_splat(v4_xyz(shared)), vf_splat(shared.w)} : own_drives(&m, &f);
        f.ball = vf4_gather(s.position, sizeof(vec4), f.slot);
        f.velocity = vf4_gather(s.velocity, sizeof(vec4), f.slot);
        leave_origin(&m, &f);
        fly(&m, &f, drive, &report);
        vf4_scatter(s.position, sizeof(vec4), f.slot, f.ball);
        vf4_scatter(s.velocity, sizeof(vec4), f.slot, f.velocity);

        vf surface_sq = column_varies(&s.spin) ? turn(&m, &f) : vf_zero();
        vf travel_sq = vf3_length_sq(vf3_sub(f.ball.xyz, f.origin));
        if (m.is_last && m.rules->def.sleep) count_rest(&m, &f, travel_sq, surface_sq, &report);
        mark_sweeps(&m, &f, travel_sq, &report);
    }
    return report;
}

const motion_kernels KERNEL(motion_kernels) = {move};
