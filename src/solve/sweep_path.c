#include "solve/sweep_path.h"

#include "scree/spheres.h"
#include "solve/bullets.h"
#include "solve/drive.h"
#include "solve/kinematics.h"

// After this many hits in one leg the sphere is wedged, and after the last it stays where it is.
enum { WEDGED_HITS = 12, MAX_HITS = 16, MAX_LEGS = 16 };

// A spinning collider is swept along chords of at most this many radians.
#define LEG_ANGLE 0.1f

// The probe is never thinner than this share of the radius, however deep the sphere lies.
#define CORE_SHARE 0.25f

// One leg's search for the first solid collider in the way.
typedef struct leg {
    const path *path;
    float end;
    bool statics_only;
    obstacle first;
} leg;

typedef struct spin_search {
    const colliders *colliders;
    float fastest;
} spin_search;

static const collider *collider_of(const path *p, uint32_t ref) {
    return &p->scene->colliders->slots.data[ref_slot(ref)];
}

static float rounding_at(vec3 position) {
    vec3 size = v3_abs(position);
    return 4e-7f * max_f(size.x, max_f(size.y, size.z));
}

// Where a place at time `when` lies against the collider as it stood at the substep's start.
static vec3 as_at_start(const path *p, const collider *c, vec3 place, float when) {
    if (!collider_moves(c) || when == 0) return place;
    float seconds = when * p->scene->motion->seconds;
    if (v3_is_zero(c->spin)) return v3_add_scaled(place, c->velocity, -seconds);
    pose then = collider_pose_after(c, seconds);
    return pose_to_world(&c->pose, pose_to_local(&then, place));
}

static vec3 as_at_time(const path *p, const collider *c, vec3 direction, float when) {
    if (!collider_moves(c) || v3_is_zero(c->spin)) return direction;
    vec3 turned =
        quat_rotate(quat_turn(QUAT_IDENTITY, c->spin, when * p->scene->motion->seconds), direction);
    return v3_normalize_or(v3_with(turned, p->scene->motion->rules->flat_axis, 0), direction);
}

static bool path_meets(const path *p, uint32_t collider_slot) {
    const motion *m = p->scene->motion;
    return sphere_meets_collider(m->rules, m->spheres, p->slot, p->scene->colliders, collider_slot);
}

static bool sweep_leg(const path *p, const collider *c, float end, float radius, bool passing,
                      shape_hit *hit) {
    int flat_axis = p->scene->motion->rules->flat_axis;
    vec3 start = as_at_start(p, c, p->position, p->now);
    vec3 way = collider_moves(c) ? v3_sub(as_at_start(p, c, path_at(p, end), end), start)
                                 : v3_scale(p->travel, end - p->now);
    return passing ? shape_cast(&c->shape, &c->pose, flat_axis, start, way, radius, hit)
                   : shape_sweep(&c->shape, &c->pose, flat_axis, start, way, radius, hit);
}

// Of two hits at once, the static collider's counts.
static bool comes_first(const leg *l, const collider *c, uint32_t ref, float fraction) {
    if (l->first.ref == NO_INDEX || fraction != l->first.hit.fraction)
        return fraction <= l->first.hit.fraction;
    bool moves = collider_moves(c);
    return moves == collider_moves(collider_of(l->path, l->first.ref)) ? ref < l->first.ref
                                                                       : !moves;
}

static float try_solid(void *context, uint32_t slot) {
    leg *l = context;
    const path *p = l->path;
    const collider *c = collider_of(p, slot);
    bool wanted = c->motion == SCREE_MOTION_DYNAMIC ? p->is_bullet && !l->statics_only
                                                    : !(l->statics_only && collider_moves(c));
    shape_hit hit;
    if (wanted && path_meets(p, slot) && sweep_leg(p, c, l->end, p->probe, false, &hit) &&
        comes_first(l, c, slot | REF_COLLIDER, hit.fraction)) {
        // The solver has already dealt with a dynamic collider that the sphere starts in.
        if (c->motion != SCREE_MOTION_DYNAMIC || hit.fraction > 0)
            l->first = (obstacle){slot | REF_COLLIDER, hit};
    }
    // A little further, so that a tie never depends on the order of the search.
    return min_f(l->first.hit.fraction + 1e-3f, 1);
}

static vec3 surface_velocity(const path *p, const collider *c, vec3 point, float when) {
    if (!collider_moves(c)) return v3_splat(0);
    vec3 unmoved = v3_add_scaled(point, c->velocity, -when * p->scene->motion->seconds);
    return v3_with(collider_velocity_at(c, unmoved), p->scene->motion->rules->flat_axis, 0);
}

// What the sphere starts the substep in has been logged already.
static float try_passing(void *context, uint32_t slot) {
    const leg *l = context;
    const path *p = l->path;
    const collider *c = collider_of(p, slot);
    shape_hit hit;
    if (!path_meets(p, slot) || !sweep_leg(p, c, l->end, p->radius, true, &hit) ||
        (hit.fraction == 0 && p->now == 0))
        return 1;
    float when = p->now + hit.fraction * (l->end - p->now);
    hit.normal = as_at_time(p, c, hit.normal, when);
    path_emit(p, slot | REF_COLLIDER, &hit, when, surface_velocity(p, c, path_at(p, when), when),
              CONTACT_PASSIVE | (c->trigger ? CONTACT_TRIGGER : 0U));
    return 1;
}

static void cast_leg(leg *l, uint32_t parts, float radius, collider_cast_fn visit) {
    const path *p = l->path;
    collider_index_cast(p->scene->collider_index, parts, p->position,
                        v3_scale(p->travel, l->end - p->now), radius, visit, l);
}

// Logs what a bullet passes through until `end`.
static void pass_through(const path *p, float end) {
    if (!p->is_bullet) return;
    leg l = {.path = p, .end = end};
    if (p->response == SCREE_RESPONSE_NONE) {
        cast_leg(&l, PART_ALL, p->radius, try_passing);
    } else if (p->scene->collider_index->triggers.count) {
        cast_leg(&l, PART_TRIGGERS, p->radius, try_passing);
    }
    bullet_pass_spheres(p, end);
}

sweep_hit *path_emit(const path *p, uint32_t other, const shape_hit *hit, float when,
                     vec3 other_velocity, uint32_t flags) {
    const sweep_scene *scene = p->scene;
    if (ref_is_collider(other) && collider_of(p, other)->surface) flags |= CONTACT_SURFACE;
    sweep_hit *item = sink_push(p->out, sizeof *item);
    *item = (sweep_hit){
        .link = {p->slot, other},
        .point = {.normal = hit->normal,
                  .point = v3_add_scaled(path_at(p, when), hit->normal, -p->radius),
                  .approach_speed = v3_dot(v3_sub(other_velocity, p->velocity), hit->normal),
                  .time = scene->time + when / (float)scene->motion->rules->def.substeps,
                  .feature = hit->feature,
                  .flags = flags | CONTACT_HELD | CONTACT_SWEPT},
        .position = path_at(p, when),
        .velocity = p->velocity,
        .spin = p->spin};
    return item;
}

static float restitution_against(const path *p, float other, float approach) {
    if (p->response == SCREE_RESPONSE_BOUNCE) return 1;
    const motion *m = p->scene->motion;
    return approach > m->rules->bounce_threshold
               ? max_f(column_float(&m->spheres->restitution, p->slot), other)
               : 0;
}

// Coulomb friction over a blow that changed the normal speed by `blow`.
static void rub(path *p, const collider *c, vec3 normal, vec3 other_velocity, float blow) {
    const spheres *s = p->scene->motion->spheres;
    float limit = blow * sqrtf(column_float(&s->friction, p->slot) * c->friction);
    if (p->response == SCREE_RESPONSE_BOUNCE || limit == 0) return;
    bool rotates = column_varies(&s->spin) && column_u32(&s->rotates, p->slot) && p->radius > 0;
    vec3 relative = v3_sub(p->velocity, other_velocity);
    vec3 slip = v3_add_scaled(relative, normal, -v3_dot(relative, normal));
    if (rotates) slip = v3_add_scaled(slip, v3_cross(p->spin, normal), -p->radius);
    vec3 change =
        v3_scale(slip, -min_f(rotates ? 1 / 3.5f : 1, limit / max_f(v3_length(slip), 1e-20f)));
    p->velocity = v3_add(p->velocity, change);
    p->travel = v3_add_scaled(p->travel, change, p->seconds);
    if (rotates) p->spin = v3_add_scaled(p->spin, v3_cross(normal, change), -2.5f / p->radius);
}

// The stored velocity is that of the middle of the substep. A bounce mirrors the one at the moment
// of impact, or gravity would add energy to some bounces and take it from others.
static void bounce(path *p, const obstacle *o, float end) {
    const collider *c = collider_of(p, o->ref);
    const motion *m = p->scene->motion;
    float when = p->now + o->hit.fraction * (end - p->now);
    shape_hit hit = {0, as_at_time(p, c, o->hit.normal, when), o->hit.feature};
    vec3 other_velocity =
        surface_velocity(p, c, v3_add_scaled(path_at(p, when), hit.normal, -p->radius), when);
    sweep_hit *item = path_emit(p, o->ref, &hit, when, other_velocity, CONTACT_FIXED);
    p->position = item->position;
    p->now = when;

    float approach = item->point.approach_speed;
    float restitution = restitution_against(p, c->restitution, approach);
    float pull =
        restitution > 0
            ? v3_dot(v4_xyz(drive_of(m->rules, m->spheres, p->slot)), hit.normal) * p->seconds
            : 0;
    float blow =
        approach > 0 ? max_f((1 + restitution) * (approach - pull * (when - 0.5f)), approach) : 0;
    p->velocity = v3_add_scaled(p->velocity, hit.normal, blow);
    rub(p, c, hit.normal, other_velocity, blow);

    // The path turns by what it would have gone in, and a little more against rounding.
    float left = max_f(end - when, 1e-4f);
    vec3 way = v3_sub(as_at_start(p, c, path_at(p, when + left), when + left),
                      as_at_start(p, c, p->position, when));
    float sunk = collider_moves(c) ? max_f(-v3_dot(way, o->hit.normal), 0) / left
                                   : max_f(-v3_dot(p->travel, hit.normal), 0);
    float lift = 1e-5f * v3_length(p->travel) + rounding_at(p->position);
    p->travel = v3_add_scaled(p->travel, as_at_time(p, c, o->hit.normal, end),
                              (1 + restitution) * sunk + lift);

    item->point.impulse = blow * m->spheres->velocity[p->slot].w;
    item->velocity = p->velocity;
    item->spin = p->spin;
}

// The sphere stops at a body that gives way; their exchange of momentum comes later.
static void strike(path *p, const obstacle *o, float end) {
    const spheres *s = p->scene->motion->spheres;
    float when = p->now + o->hit.fraction * (end - p->now);
    shape_hit hit = o->hit;
    vec3 other_velocity = v3_splat(0);
    float other_restitution = 0;
    if (ref_is_collider(o->ref)) {
        const collider *c = collider_of(p, o->ref);
        hit.normal = as_at_time(p, c, hit.normal, when);
        other_velocity = surface_velocity(p, c, path_at(p, when), when);
        other_restitution = c->restitution;
    } else {
        other_velocity = v4_xyz(s->velocity[o->ref]);
        other_restitution = column_float(&s->restitution, o->ref);
    }
    sweep_hit *item = path_emit(p, o->ref, &hit, when, other_velocity, 0);
    item->restitution = restitution_against(p, other_restitution, item->point.approach_speed);
    item->exchanges = true;
    p->position = item->position;
    p->travel = v3_splat(0);
    p->now = 1;
}

// A wedged sphere goes along with a collider that alone holds it. Between that and a static, the
// static wins.
static void wedge(path *p, const collider *carrier, float end) {
    p->velocity = p->travel = v3_splat(0);
    if (!carrier || end <= p->now) return;
    pose then = collider_pose_after(carrier, end * p->scene->motion->seconds);
    vec3 carried = pose_to_world(
        &then, pose_to_local(&carrier->pose, as_at_start(p, carrier, p->position, p->now)));
    p->travel = v3_with(v3_scale(v3_sub(carried, p->position), 1 / max_f(end - p->now, 1e-4f)),
                        p->scene->motion->rules->flat_axis, 0);
    p->velocity = surface_velocity(p, carrier, p->position, p->now);
}

// Returns whether anything changed the path.
static bool follow_leg(path *p, float end) {
    const collider *carrier = NULL;
    bool met_static = false;
    for (uint32_t hits = 0; hits < MAX_HITS; hits++) {
        if (hits == WEDGED_HITS && carrier) wedge(p, met_static ? NULL : carrier, end);
        leg l = {p, end, hits >= WEDGED_HITS, {NO_INDEX, {.fraction = 1}}};
        if (p->response != SCREE_RESPONSE_NONE) cast_leg(&l, PART_SOLIDS, p->probe, try_solid);
        if (p->is_bullet && p->response == SCREE_RESPONSE_SOLID)
            bullet_find_sphere(p, end, &l.first);
        pass_through(p, p->now + l.first.hit.fraction * (end - p->now));
        if (l.first.ref == NO_INDEX) {
            p->position = path_at(p, end);
            p->now = end;
            return hits > 0;
        }
        const collider *c = ref_is_collider(l.first.ref) ? collider_of(p, l.first.ref) : NULL;
        if (!c || (c->motion == SCREE_MOTION_DYNAMIC && p->response == SCREE_RESPONSE_SOLID)) {
            strike(p, &l.first, end);
            return false;
        }
        bounce(p, &l.first, end);
        carrier = collider_moves(c) ? c : carrier;
        met_static |= !collider_moves(c);
    }
    p->now = end;
    return true;
}

static bool note_spin(void *context, uint32_t slot) {
    spin_search *search = context;
    const collider *c = &search->colliders->slots.data[slot];
    if (collider_moves(c)) search->fastest = max_f(search->fastest, v3_length(c->spin));
    return true;
}

static uint32_t count_legs(const path *p) {
    const sweep_scene *scene = p->scene;
    if (scene->collider_index->moving.count == 0) return 1;
    spin_search search = {scene->colliders, 0};
    collider_index_visit(scene->collider_index, PART_MOVING | PART_ENDLESS,
                         aabb_around(p->position, p->radius + v3_length(p->travel)), note_spin,
                         &search);
    return 1 + (uint32_t)min_f(search.fastest * scene->motion->seconds / LEG_ANGLE, MAX_LEGS - 1);
}

// The probe just clears what the sphere already lies in, so it slides over that and its seams.
static float probe_radius(const sweep_scene *scene, uint32_t slot, vec4 ball) {
    const contact_list *live = &scene->log->live;
    float slop = scene->motion->rules->slop;
    float deepest = 0;
    for (uint32_t i = scene->history->live.data[slot].touches;
         (scene->motion->fate[slot] & FATE_SOLVED) && i < live->links.count &&
         live->links.data[i].owner == slot;
         i++) {
        if (ref_is_collider(live->links.data[i].other))
            deepest = max_f(deepest, live->points.data[i].depth);
    }
    float rounding = rounding_at(v4_xyz(ball));
    return max_f(max_f(ball.w - deepest - 0.5f * slop - rounding, CORE_SHARE * ball.w),
                 max_f(0.25f * slop, 2 * rounding));
}

void sweep_path(const sweep_scene *scene, uint32_t slot, sink *out) {
    const motion *m = scene->motion;
    const spheres *s = m->spheres;
    vec4 ball = s->position[slot];
    vec3 origin = v4_xyz(m->origin[slot]);
    path p = {.scene = scene,
              .out = out,
              .slot = slot,
              .response = column_u32(&s->response, slot),
              .radius = ball.w,
              .seconds = motion_seconds(m, slot),
              .probe = probe_radius(scene, slot, ball),
              .is_bullet = column_u32(&s->bullet, slot),
              .position = origin,
              .travel = v3_sub(v4_xyz(ball), origin),
              .velocity = v4_xyz(s->velocity[slot]),
              .spin = v4_xyz(column_vec4(&s->spin, slot))};
    if (p.response == SCREE_RESPONSE_NONE && !p.is_bullet) return;
    uint32_t legs = count_legs(&p);
    bool changed = false;
    for (uint32_t i = 1; i <= legs && p.now < 1; i++)
        changed |= follow_leg(&p, (float)i / (float)legs);
    if (!changed) return;
    *(sweep_hit *)sink_push(out, sizeof(sweep_hit)) = (sweep_hit){
        .link = {slot, NO_INDEX}, .position = p.position, .velocity = p.velocity, .spin = p.spin};
}
