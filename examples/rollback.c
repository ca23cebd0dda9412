// Rollback between two peers. Each steers a ball through a crowd, and hears of the other's input a
// few frames late. It guesses meanwhile; when a guess proves wrong, it restores the snapshot from
// before that frame and steps forward again. Both end on the same hash.
#include <stdio.h>
#include <stdlib.h>

#include "scree/scree.h"

enum { FRAMES = 240, HISTORY = 8, PLAYERS = 2 };

typedef struct snapshot {
    void *bytes;
    uint64_t capacity;
} snapshot;

typedef struct peer {
    int player, delay; // the delay is in frames, and less than HISTORY
    scree_world *world;
    scree_id balls[PLAYERS];
    int inputs[FRAMES][PLAYERS]; // as known or guessed
    int heard;                   // frames for which the other's input is known
    snapshot before[HISTORY];
    int frames_redone;
} peer;

static void check(scree_result result) {
    if (result == SCREE_OK) return;
    fprintf(stderr, "%s\n", scree_error_message());
    exit(1);
}

// Stands in for a gamepad: one of four directions.
static int pressed(int player, int frame) { return (frame / (17 + 6 * player) + 2 * player) % 4; }

static void start(peer *p, uint32_t threads) {
    scree_world_def settings;
    check(scree_world_def_init(&settings, sizeof settings));
    settings.threads = threads;
    check(scree_world_create(&settings, &p->world));

    scree_collider_def room;
    check(scree_collider_def_init(&room, sizeof room, SCREE_SHAPE_BOX, SCREE_ROLE_CONTAINER));
    room.half_extents = (scree_vec3){6, 6, 6};
    check(scree_collider_spawn(p->world, &room, NULL));

    scree_sphere_def ball;
    check(scree_sphere_def_init(&ball, sizeof ball));
    ball.radius = 0.3f;
    check(scree_spheres_fill(p->world, &ball, &(scree_bounds){{-6, -6, -6}, {6, -4, 6}}, 1, 300,
                             NULL));
    ball.radius = 1;
    ball.mass = 20;
    for (int player = 0; player < PLAYERS; player++) {
        ball.position = (scree_vec3){player ? 3.0f : -3.0f, -2, 0};
        check(scree_sphere_spawn(p->world, &ball, &p->balls[player]));
    }
}

static void save(peer *p, snapshot *to) {
    uint64_t size;
    check(scree_snapshot_save(p->world, NULL, 0, &size));
    if (size > to->capacity) {
        free(to->bytes);
        to->capacity = 2 * size;
        to->bytes = malloc((size_t)to->capacity);
        if (!to->bytes) exit(1);
    }
    check(scree_snapshot_save(p->world, to->bytes, to->capacity, &size));
}

static void simulate(peer *p, int frame) {
    static const scree_vec3 forces[] = {{400, 0, 0}, {0, 0, 400}, {-400, 0, 0}, {0, 0, -400}};
    int other = 1 - p->player;
    if (frame >= p->heard) p->inputs[frame][other] = p->heard ? p->inputs[p->heard - 1][other] : 0;
    save(p, &p->before[frame % HISTORY]);
    for (int player = 0; player < PLAYERS; player++) {
        check(scree_body_apply_force(p->world, p->balls[player], &forces[p->inputs[frame][player]],
                                     NULL));
    }
    check(scree_world_step(p->world));
}

// Takes the other's input for the next frame that was guessed, with `now` frames simulated.
static void hear(peer *p, int now) {
    int frame = p->heard++;
    int other = 1 - p->player;
    if (p->inputs[frame][other] == pressed(other, frame)) return;
    p->inputs[frame][other] = pressed(other, frame);
    const snapshot *from = &p->before[frame % HISTORY];
    check(scree_snapshot_restore(p->world, from->bytes, from->capacity));
    for (; frame < now; frame++, p->frames_redone++) simulate(p, frame);
}

static uint64_t play(peer *p) {
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame >= p->delay) hear(p, frame);
        p->inputs[frame][p->player] = pressed(p->player, frame);
        simulate(p, frame);
    }
    while (p->heard < FRAMES) hear(p, FRAMES);

    uint64_t hash;
    check(scree_world_hash(p->world, &hash));
    printf("player %d, %d frames behind, redid %d frames: hash %016llx\n", p->player, p->delay,
           p->frames_redone, (unsigned long long)hash);
    for (int i = 0; i < HISTORY; i++) free(p->before[i].bytes);
    check(scree_world_destroy(p->world));
    return hash;
}

int main(void) {
    static peer host = {.player = 0, .delay = 3};
    static peer guest = {.player = 1, .delay = 7};
    start(&host, 1);
    start(&guest, 2);
    uint64_t hash = play(&host);
    return play(&guest) == hash ? 0 : 1;
}
