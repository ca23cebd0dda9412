// A horde shooter: 50,000 enemies chase a player, who fires piercing shots and has an aura. The
// dead drop gems, which a magnet collects. The world holds all of the state but the score.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scree/scree.h"

enum layer { PLAYER = 1, ENEMY = 2, SHOT = 4, AURA = 8, GEM = 16 };
enum { ENEMY_COUNT = 50000, FRAMES = 120, BATCH = 256 };

typedef struct game {
    scree_id player;
    scree_vec3 at; // the player's position in this step
    float dt;
    uint32_t shot, burnt, gems;
} game;

static void check(scree_result result) {
    if (result == SCREE_OK) return;
    (void)fprintf(stderr, "horde: %s\n", scree_error_message());
    exit(EXIT_FAILURE);
}

static scree_vec3 toward(scree_vec3 from, scree_vec3 to, float speed) {
    float x = to.x - from.x;
    float z = to.z - from.z;
    float scale = speed / sqrtf(x * x + z * z + 1e-6f);
    return (scree_vec3){x * scale, 0, z * scale};
}

static void chase(void *context, const scree_span *span) {
    const game *g = context;
    for (uint32_t i = 0; i < span->count; i++) {
        scree_vec3 wanted = toward(*SCREE_AT(scree_vec3, span->fields[0], i), g->at, 3);
        scree_vec3 *velocity = SCREE_AT(scree_vec3, span->fields[1], i);
        velocity->x += (wanted.x - velocity->x) * 4 * g->dt;
        velocity->z += (wanted.z - velocity->z) * 4 * g->dt;
    }
}

static void shoot_nearest(const game *g, scree_world *world) {
    scree_filter enemies;
    scree_filter_init(&enemies, sizeof enemies);
    enemies.mask = ENEMY;
    scree_hit target;
    uint32_t found = 0;
    check(scree_query_nearest(world, &(scree_ball){g->at, 30}, &enemies, &target, sizeof target, 1,
                              &found));
    if (!found) return;

    scree_sphere_def shot;
    scree_sphere_def_init(&shot, sizeof shot);
    shot.position = g->at;
    shot.velocity = toward(g->at, target.point, 60);
    shot.radius = 0.1f;
    shot.layer = SHOT;
    shot.mask = ENEMY;
    shot.response = SCREE_RESPONSE_NONE;
    shot.bullet = 1;
    shot.damage = 10;
    shot.damage_rule = SCREE_DAMAGE_RULE_ON_HIT;
    shot.max_hits = 3;
    shot.lifetime = 1;
    check(scree_sphere_spawn(world, &shot, NULL));
}

static scree_result play(void *context, scree_world *world, const scree_tick *tick) {
    game *g = context;
    g->dt = tick->seconds;
    check(scree_body_get(world, g->player, SCREE_FIELD_POSITION, &g->at, sizeof g->at));
    if (tick->step % 6 == 0) shoot_nearest(g, world);

    scree_radial_push_def magnet;
    scree_radial_push_def_init(&magnet, sizeof magnet);
    magnet.position = g->at;
    magnet.radius = 12;
    magnet.mask = GEM;
    magnet.strength = -60;
    magnet.as_force = 1;
    check(scree_world_apply_radial_push(world, &magnet, NULL));

    const scree_job_field fields[] = {{SCREE_FIELD_POSITION, SCREE_ACCESS_READ},
                                      {SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE}};
    return scree_job_run_spheres(world, ENEMY, fields, 2, chase, g);
}

// A gem is "killed" by the player's touch, so collecting one is an event like any other death.
static void drop_gems(scree_world *world, const scree_vec3 *places, uint32_t count) {
    scree_sphere_def gem;
    scree_sphere_def_init(&gem, sizeof gem);
    gem.radius = 0.2f;
    gem.layer = GEM;
    gem.mask = PLAYER;
    gem.response = SCREE_RESPONSE_NONE;
    gem.linear_damping = 3;
    gem.health = 1;
    scree_field_values positions = {SCREE_FIELD_POSITION, sizeof *places, places};
    check(scree_spheres_spawn(world, &gem, &positions, 1, count, NULL));
}

static void count_the_dead(game *g, scree_world *world) {
    scree_event dead[BATCH];
    scree_vec3 places[BATCH];
    for (uint32_t first = 0, left = BATCH; left >= BATCH; first += BATCH) {
        check(scree_world_get_events(world, SCREE_EVENT_DESTROYED, first, dead, sizeof *dead, BATCH,
                                     &left));
        uint32_t drops = 0;
        for (uint32_t i = 0; i < left && i < BATCH; i++) {
            g->gems += dead[i].layer == GEM;
            if (dead[i].layer != ENEMY) continue;
            g->shot += dead[i].other_layer == SHOT;
            g->burnt += dead[i].other_layer == AURA;
            places[drops++] = dead[i].point;
        }
        drop_gems(world, places, drops);
    }
}

static void spawn_player(game *g, scree_world *world) {
    scree_collider_def def;
    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_CAPSULE, SCREE_ROLE_KINEMATIC);
    def.layer = PLAYER;
    check(scree_collider_spawn(world, &def, &g->player));

    scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_SPHERE,
                            SCREE_ROLE_KINEMATIC | SCREE_ROLE_TRIGGER);
    def.radius = 3;
    def.layer = AURA;
    def.mask = ENEMY;
    def.damage = 4;
    def.damage_interval = 0.25f;
    check(scree_collider_spawn(world, &def, NULL));
}

static void spawn_enemies(scree_world *world) {
    scree_sphere_def enemy;
    scree_sphere_def_init(&enemy, sizeof enemy);
    enemy.layer = ENEMY;
    enemy.friction = 0;
    enemy.rotates = 0;
    enemy.health = 10;
    enemy.damage_mask = SHOT | AURA;
    scree_bounds field = {{-200, -0.5f, -200}, {200, 0.5f, 200}};
    check(scree_spheres_fill(world, &enemy, &field, 1, ENEMY_COUNT, NULL));
}

int main(void) {
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.gravity.y = 0;
    def.lock_plane = SCREE_LOCK_PLANE_XZ;
    scree_world *world = NULL;
    check(scree_world_create(&def, &world));

    game g = {0};
    spawn_player(&g, world);
    spawn_enemies(world);
    scree_system_def system;
    scree_system_def_init(&system, sizeof system);
    system.name = "play";
    system.update = play;
    system.context = &g;
    check(scree_system_add(world, &system));

    static float instances[2 * ENEMY_COUNT][4];
    uint32_t drawn = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        scree_vec3 stick = {frame < FRAMES / 2 ? 2.0f : -2.0f, 0, 1};
        check(scree_group_set(world, SCREE_KIND_COLLIDERS, PLAYER | AURA, SCREE_FIELD_VELOCITY,
                              &stick, 0, 1));
        check(scree_world_update(world, 1 / 60.0f, NULL));
        count_the_dead(&g, world);
        check(scree_export_instances(world, NULL, instances, sizeof *instances, 2 * ENEMY_COUNT,
                                     &drawn, NULL));
    }
    printf("%u enemies shot, %u burnt by the aura, %u gems collected, %u spheres drawn\n", g.shot,
           g.burnt, g.gems, drawn);
    scree_world_destroy(world);
    return g.shot && g.burnt && g.gems ? EXIT_SUCCESS : EXIT_FAILURE;
}
