#include "solve/coupling.h"

typedef struct coupled_body {
    const collider *collider;
    uint32_t slot;
    float inverse_mass;
    vec3 velocity, spin, shift, turn;
} coupled_body;

typedef struct coupled_contact {
    uint32_t contact, sphere, body;
    vec3 normal, arm, rub, total_rub;
    float gap, normal_mass, friction, push_rate, bounce, impulse, total;
} coupled_contact;

static vec3 spin_from(const collider *c, vec3 angular_impulse) {
    return quat_rotate(c->pose.rotation, v3_mul(quat_unrotate(c->pose.rotation, angular_impulse),
                                                c->coupling.inverse_inertia));
}

static float inverse_mass_along(const collider *c, vec3 arm, vec3 direction) {
    vec3 lever = v3_cross(arm, direction);
    return 1 / c->mass + v3_dot(lever, spin_from(c, lever));
}

// With the impulses that its engine has not yet taken.
static coupled_body body_from(const collider *c, uint32_t slot) {
    return (coupled_body){.collider = c,
                          .slot = slot,
                          .inverse_mass = 1 / c->mass,
                          .velocity = v3_add_scaled(c->velocity, c->coupling.impulse, 1 / c->mass),
                          .spin = v3_add(c->spin, spin_from(c, c->coupling.angular_impulse))};
}

static vec3 body_velocity_at(const coupled_body *body, vec3 arm) {
    return v3_add(body->velocity, v3_cross(body->spin, arm));
}

static void take_impulse(collider *c, vec3 arm, vec3 on_sphere) {
    c->coupling.impulse = v3_sub(c->coupling.impulse, on_sphere);
    c->coupling.angular_impulse = v3_sub(c->coupling.angular_impulse, v3_cross(arm, on_sphere));
}

bool coupling_reserve(couplings *c, const solve *job, memory *mem) {
    range part = bucket_range(job->batches, coupled_bucket(job->batches));
    uint32_t count = part.end - part.begin;
    c->contacts.count = c->bodies.count = 0;
    return count == 0 || (array_scratch(mem, &c->contacts, count) &&
                          array_scratch(mem, &c->bodies, min_u(count, job->colliders->count)) &&
                          array_scratch(mem, &c->body_of, job->colliders->slots.count));
}

static coupled_contact contact_from(couplings *c, const solve *job, uint32_t contact) {
    const tuning *t = &job->tuning;
    uint32_t slot = contact_touch(job->contacts, contact)->collider;
    const collider *other = &job->colliders->slots.data[slot];
    if (c->body_of.data[slot] == NO_INDEX) {
        c->body_of.data[slot] = c->bodies.count;
        c->bodies.data[c->bodies.count++] = body_from(other, slot);
    }
    vec3 other_velocity;
    contact_point point =
        contact_describe(job->contacts, contact, job->view, job->colliders, &other_velocity);
    point.time = t->time;
    contact_point_place(&job->log->live.points.data[contact], &point);

    coupled_contact k = {.contact = contact,
                         .sphere = contact_owner_body(job, contact),
                         .body = c->body_of.data[slot],
                         .normal = point.normal,
                         .arm = v3_sub(point.point, other->pose.position),
                         .gap = t->slop - point.depth};
    material own = body_material(job->bodies, k.sphere);
    k.normal_mass = 1 / (job->bodies->motion.data[k.sphere].linear.w +
                         inverse_mass_along(other, k.arm, k.normal));
    k.friction = sqrtf(own.friction * other->friction);
    k.push_rate = t->push_rate * min_f(own.hardness, other->hardness);
    if (point.approach_speed > max_f(t->bounce_threshold, t->least_bounce))
        k.bounce = max_f(own.restitution, other->restitution) * point.approach_speed;
    uint32_t found = job->contacts->past.data[contact];
    if (found != NO_INDEX && k.bounce == 0) {
        const contact_point *last = past_point(job->log, found);
        k.impulse = last->warm_impulse;
        k.rub =
            v3_add_scaled(last->warm_friction, k.normal, -v3_dot(last->warm_friction, k.normal));
    }
    return k;
}

void coupling_prepare(couplings *c, const solve *job) {
    range part = bucket_range(job->batches, coupled_bucket(job->batches));
    if (part.begin == part.end) return;
    memset(c->body_of.data, 0xFF, job->colliders->slots.count * sizeof *c->body_of.data);
    for (uint32_t i = part.begin; i < part.end; i++)
        c->contacts.data[c->contacts.count++] = contact_from(c, job, job->batches->order.data[i]);
}

static void apply(couplings *c, const solve *job, const coupled_contact *k, vec3 push) {
    body_motion *sphere = &job->bodies->motion.data[k->sphere];
    coupled_body *body = &c->bodies.data[k->body];
    sphere->linear =
        v4(v3_add_scaled(v4_xyz(sphere->linear), push, sphere->linear.w), sphere->linear.w);
    sphere->angular =
        v4(v3_add_scaled(v4_xyz(sphere->angular), v3_cross(k->normal, push), -sphere->angular.w),
           sphere->angular.w);
    body->velocity = v3_add_scaled(body->velocity, push, -body->inverse_mass);
    body->spin = v3_sub(body->spin, spin_from(body->collider, v3_cross(k->arm, push)));
}

void coupling_warm(couplings *c, const solve *job, uint32_t inner_step) {
    float share = job->tuning.inner_seconds / job->view->rules->def.timestep;
    for (uint32_t i = 0; i < c->bodies.count; i++) {
        coupled_body *body = &c->bodies.data[i];
        float elapsed = inner_step == 0 ? job->tuning.time + share : share;
        body->velocity = v3_add_scaled(body->velocity,
                                       body->collider->coupling.expected_velocity_change, elapsed);
        body->spin =
            v3_add_scaled(body->spin, body->collider->coupling.expected_spin_change, elapsed);
    }
    for (uint32_t i = 0; i < c->contacts.count; i++) {
        coupled_contact *k = &c->contacts.data[i];
        if (inner_step > 0) {
            k->total += k->impulse;
            k->total_rub = v3_add(k->total_rub, k->rub);
        }
        if (k->bounce > 0) {
            k->impulse = 0;
            k->rub = v3_splat(0);
        }
        apply(c, job, k, v3_add_scaled(k->rub, k->normal, k->impulse));
    }
}

static vec3 relative_velocity(const couplings *c, const solve *job, const coupled_contact *k) {
    const body_motion *sphere = &job->bodies->motion.data[k->sphere];
    vec3 own = v3_sub(v4_xyz(sphere->linear), v3_cross(v4_xyz(sphere->angular), k->normal));
    return v3_sub(own, body_velocity_at(&c->bodies.data[k->body], k->arm));
}

static void solve_normal(couplings *c, const solve *job, coupled_contact *k, bool springs) {
    const tuning *t = &job->tuning;
    const coupled_body *body = &c->bodies.data[k->body];
    vec3 other_shift = v3_add(body->shift, v3_cross(body->turn, k->arm));
    float gap =
        k->gap + v3_dot(k->normal, v3_sub(v4_xyz(job->bodies->shift.data[k->sphere]), other_shift));
    float target = gap > 0   ? -gap / t->inner_seconds
                   : springs ? min_f(-gap * k->push_rate, t->max_push_speed)
                             : 0;
    if (k->bounce > 0) target = max_f(target, k->bounce);
    float wanted =
        k->impulse + k->normal_mass * (target - v3_dot(relative_velocity(c, job, k), k->normal));
    if (springs && gap <= 0 && k->bounce == 0) wanted *= t->mass_scale;
    wanted = max_f(wanted, 0);
    apply(c, job, k, v3_scale(k->normal, wanted - k->impulse));
    k->impulse = wanted;
}

static void solve_friction(couplings *c, const solve *job, coupled_contact *k) {
    const body_motion *sphere = &job->bodies->motion.data[k->sphere];
    vec3 relative = relative_velocity(c, job, k);
    vec3 slip = v3_add_scaled(relative, k->normal, -v3_dot(relative, k->normal));
    float inverse_mass = sphere->linear.w + sphere->angular.w +
                         inverse_mass_along(c->bodies.data[k->body].collider, k->arm,
                                            v3_normalize_or(slip, v3_splat(0)));
    vec3 wanted =
        v3_with(v3_add_scaled(k->rub, slip, -1 / inverse_mass), job->view->rules->flat_axis, 0);
    float size = v3_length(wanted);
    float limit = k->friction * k->impulse;
    if (size > limit) wanted = v3_scale(wanted, limit / size);
    apply(c, job, k, v3_sub(wanted, k->rub));
    k->rub = wanted;
}

void coupling_sweep(couplings *c, const solve *job, bool springs) {
    for (uint32_t i = 0; i < c->contacts.count; i++) {
        solve_normal(c, job, &c->contacts.data[i], springs || job->tuning.keeps_push_speed);
        solve_friction(c, job, &c->contacts.data[i]);
    }
}

void coupling_move(couplings *c, const solve *job) {
    for (uint32_t i = 0; i < c->bodies.count; i++) {
        coupled_body *body = &c->bodies.data[i];
        body->shift = v3_add_scaled(body->shift, body->velocity, job->tuning.inner_seconds);
        body->turn = v3_add_scaled(body->turn, body->spin, job->tuning.inner_seconds);
    }
}

void coupling_store(const couplings *c, const solve *job, colliders *all) {
    for (uint32_t i = 0; i < c->contacts.count; i++) {
        const coupled_contact *k = &c->contacts.data[i];
        contact_point *point = &job->log->live.points.data[k->contact];
        point->warm_friction = k->bounce > 0 ? v3_splat(0) : k->rub;
        point->warm_impulse = k->bounce > 0 ? 0 : k->impulse;
        point->impulse = k->total + k->impulse;
        point->flags |= point->impulse > 0 ? CONTACT_HELD : 0U;
        take_impulse(&all->slots.data[c->bodies.data[k->body].slot], k->arm,
                     v3_add_scaled(v3_add(k->total_rub, k->rub), k->normal, point->impulse));
    }
}

float coupling_strike(collider *c, vec3 point, vec3 normal, float restitution, vec4 *velocity) {
    coupled_body body = body_from(c, 0);
    vec3 arm = v3_sub(point, c->pose.position);
    float approach = v3_dot(v3_sub(body_velocity_at(&body, arm), v4_xyz(*velocity)), normal);
    float impulse = max_f(approach, 0) * (1 + restitution) /
                    (1 / velocity->w + inverse_mass_along(c, arm, normal));
    *velocity = v4(v3_add_scaled(v4_xyz(*velocity), normal, impulse / velocity->w), velocity->w);
    take_impulse(c, arm, v3_scale(normal, impulse));
    return impulse;
}

void coupling_free(couplings *c, memory *mem) {
    array_free(mem, &c->contacts);
    array_free(mem, &c->bodies);
    array_free(mem, &c->body_of);
}
