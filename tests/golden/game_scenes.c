// Scenes for the clock, systems, jobs, triggers, events and damage.
#include <string.h>

#include "golden.h"

enum { LEVEL = 1, ENEMY = 2, SHOT = 4, GEM = 8, PLAYER = 9001, AURA };

static scree_vec3 *vec3_at(const scree_span *span, uint32_t field, uint32_t index) {
    return SCREE_AT(scree_vec3, span->fields[field], index);
}

// Enemies head for the middle, and drop a gem when their column has counted far enough.
static void chase(void *context, const scree_span *span) {
    (void)context;
    scree_sphere_def gem = sphere_def(0.2f);
    gem.layer = GEM;
    gem.lifetime = 0.3f;
    for (uint32_t i = 0; i < span->count; i++) {
        scree_vec3 position = *vec3_at(span, 0, i), *velocity = vec3_at(span, 1, i);
        float *weariness = SCREE_AT(float, span->fields[2], i), chance = scree_span_random(span, i);
        velocity->x -= 0.02f * position.x * chance;
        velocity->z -= 0.02f * position.z;
        *weariness += chance * chance * chance;
        if (*weariness < 9) continue;
        *weariness = 0;
        gem.position = xyz(position.x, 2, position.z);
        MUST(scree_span_spawn(span, &gem));
    }
}

static void shove_apart(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->items.count; i++) {
        const scree_contact *contact = SCREE_AT(scree_contact, span->items, i);
        vec3_at(span, 0, span->owners[i])->x +=
            0.1f * contact->normal.x + 0.01f * vec3_at(span, 1, i)->x;
    }
}

static void slow_down(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->count; i++) vec3_at(span, 0, i)->z *= 0.99f;
}

static void vaporise(void *context, const scree_span *span) {
    (void)context;
    MUST(scree_span_destroy(span, SCREE_AT(scree_hit, span->items, 0)->body));
}

static scree_result steer(void *context, scree_world *world, const scree_tick *tick) {
    (void)tick;
    uint32_t weariness;
    MUST(scree_column_declare(world, "weariness", sizeof(float), &weariness));
    scree_job_field fields[] = {{SCREE_FIELD_POSITION, SCREE_ACCESS_READ},
                                {SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE},
                                {weariness, SCREE_ACCESS_WRITE}};
    return scree_job_run_spheres(world, ENEMY, fields, COUNT_OF(fields), chase, context);
}

static scree_result react(void *context, scree_world *world, const scree_tick *tick) {
    scree_job_field fields[] = {{SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE},
                                {SCREE_FIELD_VELOCITY, SCREE_ACCESS_OTHER}};
    if (tick->phase == SCREE_PHASE_IN_SUBSTEP)
        return scree_job_run_surface_contacts(world, ENEMY, fields, 1, slow_down, context);
    MUST(scree_job_run_contacts(world, ENEMY, ENEMY, fields, 2, shove_apart, context));
    scree_cast beam = {{0, 0.5f, 0}, {draw((uint32_t)tick->step, -20, 20), 0.5f, 20}, 0.1f};
    return scree_job_run_cast_hits(world, ENEMY, &beam, NULL, 0, vaporise, context);
}

// A system with state of its own, which the hash and the snapshots must carry.
static scree_result count_kills(void *kills, scree_world *world, const scree_tick *tick) {
    (void)tick;
    uint32_t count;
    MUST(scree_world_get_events(world, SCREE_EVENT_DESTROYED, 0, NULL, 0, 0, &count));
    *(uint32_t *)kills += count;
    return SCREE_OK;
}

static scree_result save_kills(void *kills, const scree_world *world, scree_writer *writer) {
    (void)world;
    return scree_writer_write(writer, kills, sizeof(uint32_t));
}

static void restore_kills(void *kills, scree_world *world, const void *bytes, uint64_t size) {
    (void)world;
    memcpy(kills, bytes, (size_t)size);
}

static void add_score(scree_world *world) {
    static uint32_t kills;
    kills = 0;
    scree_system_def def;
    MUST(scree_system_def_init(&def, sizeof def));
    def.name = "score";
    def.phase = SCREE_PHASE_AFTER_UPDATE;
    def.context = &kills;
    def.update = count_kills;
    def.hash = def.save = save_kills;
    def.restore = restore_kills;
    MUST(scree_system_add(world, &def));
}

static void add_shooter_systems(scree_world *world) {
    add_score(world);
    uint32_t weariness;
    MUST(scree_column_declare(world, "weariness", sizeof(float), &weariness));
    add_system(world, "steer", SCREE_PHASE_BEFORE_STEP, steer);
    add_system(world, "drag", SCREE_PHASE_IN_SUBSTEP, react);
    add_system(world, "react", SCREE_PHASE_AFTER_STEP, react);
}

static void configure_shooter(scree_world_def *def) {
    def->seed = 7;
    def->time_scale = 1.25f;
    def->has_kill_bounds = 1;
    def->kill_bounds = (scree_bounds){{-30, -5, -30}, {30, 30, 30}};
}

static void add_player(scree_world *world) {
    scree_collider_def player =
        collider_def(SCREE_SHAPE_CAPSULE, SCREE_ROLE_KINEMATIC, xyz(0, 1, 0));
    player.velocity = xyz(5, 0, 1);
    player.entity = PLAYER;
    player.events = 1;
    player.health = 1000;
    add_collider(world, &player);
    scree_collider_def aura = collider_def(
        SCREE_SHAPE_SPHERE, SCREE_ROLE_KINEMATIC | SCREE_ROLE_TRIGGER, player.position);
    aura.radius = 3;
    aura.velocity = player.velocity;
    aura.layer = SHOT;
    aura.damage = 1;
    aura.damage_interval = 0.1f;
    aura.entity = AURA;
    add_collider(world, &aura);
}

static void build_shooter(scree_world *world) {
    add_floor(world);
    add_player(world);
    for (uint32_t shape = SCREE_SHAPE_SPHERE; shape <= SCREE_SHAPE_CYLINDER; shape++) {
        scree_collider_def zone =
            collider_def(shape, SCREE_ROLE_TRIGGER, xyz(1 + (float)shape, 1, 1));
        zone.interval = 0.05f * (float)shape;
        add_collider(world, &zone);
        scree_collider_def barrel = collider_def(shape, 0, xyz(3 * (float)shape - 5, 0.5f, 4));
        barrel.health = 2;
        barrel.damage_mask = SHOT;
        barrel.lifetime = 0.3f * (float)shape;
        add_collider(world, &barrel);
    }
    scree_sphere_def enemy = sphere_def(0.4f);
    enemy.layer = ENEMY;
    enemy.health = 3;
    enemy.damage_mask = SHOT;
    enemy.events = 1;
    enemy.event_mask = ENEMY | SHOT;
    enemy.event_min_speed = 0.5f;
    add_swarm(world, &enemy, (scree_bounds){{-24, 0, -24}, {24, 1, 24}}, 1500, 1, 1);
}

static void play_shooter(scree_world *world, uint32_t frame) {
    scree_sphere_def shot = sphere_def(0.1f);
    shot.position = xyz(0, 0.5f, 0);
    shot.layer = SHOT;
    shot.mask = LEVEL | ENEMY;
    shot.bullet = 1;
    shot.ignore = body_of(world, PLAYER);
    shot.damage = 2;
    shot.damage_rule = SCREE_DAMAGE_RULE_ON_HIT;
    for (uint32_t pellet = 0; pellet < 4; pellet++) {
        shot.velocity = xyz(draw(frame * 4 + pellet, -90, 90), 0, 80);
        shot.response = pellet ? SCREE_RESPONSE_NONE : SCREE_RESPONSE_SOLID;
        shot.max_hits = pellet;
        MUST(scree_sphere_spawn(world, &shot, NULL));
    }
    scree_radial_push_def blast;
    MUST(scree_radial_push_def_init(&blast, sizeof blast));
    blast.position = xyz(draw(frame, -20, 20), 0, -8);
    blast.radius = 4;
    blast.falloff = frame % 3;
    blast.as_force = frame % 2;
    blast.strength = blast.as_force ? -60 : 5;
    blast.damage = 2;
    MUST(scree_world_apply_radial_push(world, &blast, NULL));
    MUST(scree_world_update(world, draw(frame, 0.002f, 0.03f), NULL));
}

const scene shooter_scene = {"shooter",     36,          configure_shooter, add_shooter_systems,
                             build_shooter, play_shooter};

static void configure_arcade(scree_world_def *def) { def->lock_plane = SCREE_LOCK_PLANE_XZ; }

static void build_arcade(scree_world *world) {
    scree_sphere_def ball = sphere_def(0.5f);
    ball.events = 1;
    ball.health = 6;
    for (uint32_t i = 0; i < 300; i++) {
        ball.position = draw_vec3(i, 15);
        ball.velocity = xyz(draw(i, -9, 9), 0, draw(i + 999, -9, 9));
        MUST(scree_sphere_spawn(world, &ball, NULL));
    }
    scree_collider_def brick = collider_def(SCREE_SHAPE_BOX, 0, xyz(0, 0, 0));
    brick.health = 4;
    scree_vec3 places[20];
    for (uint32_t i = 0; i < COUNT_OF(places); i++) places[i] = draw_vec3(i + 500, 12);
    scree_field_values field = {SCREE_FIELD_POSITION, sizeof *places, places};
    MUST(scree_colliders_spawn(world, &brick, &field, 1, COUNT_OF(places), NULL));
}

static void integrate(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->count; i++) {
        vec3_at(span, 0, i)->x += vec3_at(span, 1, i)->x / 60;
        vec3_at(span, 0, i)->z += vec3_at(span, 1, i)->z / 60;
    }
}

// The game moves the spheres and drives the stages itself, and starts a new round once.
static void play_arcade(scree_world *world, uint32_t frame) {
    if (frame == 14) {
        MUST(scree_world_clear(world));
        build_arcade(world);
    }
    scree_job_field fields[] = {{SCREE_FIELD_POSITION, SCREE_ACCESS_WRITE},
                                {SCREE_FIELD_VELOCITY, SCREE_ACCESS_READ}};
    MUST(scree_job_run_spheres(world, ~0U, fields, COUNT_OF(fields), integrate, NULL));
    MUST(scree_world_detect(world));
    MUST(scree_world_finish_step(world));
}

const scene arcade_scene = {"arcade", 24, configure_arcade, NULL, build_arcade, play_arcade};
