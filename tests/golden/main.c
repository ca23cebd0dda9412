// Checks that the scenes end on the same bits, however and wherever they run.
//
//     golden print                   writes the contents of hashes.txt
//     golden check HASHES            with each instruction set, thread count and task hook
//     golden save HASHES FOLDER      also leaves a snapshot from the middle of each scene
//     golden resume HASHES FOLDER    plays the second halves from such snapshots
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "golden.h"

static const scene *const scenes[] = {
    &pit_scene,   &gas_scene,        &materials_scene, &crowd_scene,  &sleep_scene,
    &level_scene, &platformer_scene, &shooter_scene,   &arcade_scene, &crates_scene};

enum { LINE_BYTES = 128, PATH_BYTES = 1024 };

typedef struct way {
    uint32_t simd, threads;
    bool shuffles;
    bool reads_early; // must make no difference
    const char *save_in, *resume_from;
} way;

// Visits every index once, from a place and with a stride that change from batch to batch.
static void run_shuffled(void *batches, scree_task_fn task, void *task_context, uint32_t count) {
    static const uint64_t primes[] = {4294967291U, 2147483647U, 1000000007U};
    uint32_t batch = ++*(uint32_t *)batches;
    for (uint64_t i = 0; i < count; i++)
        task(task_context, (uint32_t)((batch + i * primes[batch % COUNT_OF(primes)]) % count));
}

static scree_result create_world(const scene *s, const way *how, scree_world **world) {
    static uint32_t batches;
    scree_world_def def;
    MUST(scree_world_def_init(&def, sizeof def));
    if (s->configure) s->configure(&def);
    def.simd = how->simd;
    def.threads = how->threads;
    def.run_tasks = how->shuffles ? run_shuffled : NULL;
    def.task_context = &batches;
    return scree_world_create(&def, world);
}

static uint64_t play(const scene *s, scree_world *world, uint32_t begin, uint32_t end, bool reads) {
    uint64_t digest = 0;
    for (uint32_t frame = begin; frame < end; frame++) {
        if (s->play)
            s->play(world, frame);
        else
            MUST(scree_world_step(world));
        if (reads) digest = digest_readings(world, frame, digest);
    }
    return digest;
}

static void play_first_half(const scene *s, const way *how, scree_world *world) {
    const char *folder = how->resume_from ? how->resume_from : how->save_in;
    char path[PATH_BYTES];
    if (folder) snprintf(path, sizeof path, "%s/%s.snapshot", folder, s->name);
    if (how->resume_from) {
        MUST(scree_snapshot_load_file(world, path));
        return;
    }
    s->build(world);
    play(s, world, 0, s->frames / 2, how->reads_early);
    if (how->save_in) MUST(scree_snapshot_save_file(world, path));
}

// The scene's line of hashes.txt: its name, the world's hash, and the digest of what was read.
static void run(const scene *s, const way *how, char line[LINE_BYTES]) {
    scree_world *world;
    MUST(create_world(s, how, &world));
    if (s->add_systems) s->add_systems(world);
    play_first_half(s, how, world);
    uint64_t readings = play(s, world, s->frames / 2, s->frames, true), hash;
    MUST(scree_world_hash(world, &hash));
    MUST(scree_world_destroy(world));
    snprintf(line, LINE_BYTES, "%s %016llx %016llx", s->name, (unsigned long long)hash,
             (unsigned long long)readings);
}

// Returns the number of scenes that differ.
static int check(const char *hashes, way how) {
    int failures = 0;
    for (uint32_t i = 0; i < COUNT_OF(scenes); i++) {
        char line[LINE_BYTES];
        run(scenes[i], &how, line);
        if (strstr(hashes, line)) continue;
        printf("    not in the hashes: %s\n", line);
        failures++;
    }
    printf("%s: instruction set %s, threads %u%s%s\n", failures ? "DIFFERENT" : "same",
           scree_simd_name(how.simd), how.threads, how.shuffles ? ", shuffled tasks" : "",
           how.resume_from ? ", from snapshots" : "");
    return failures;
}

static int check_every_way(const char *hashes) {
    // The default comes first, and is not repeated.
    int failures = check(hashes, (way){.threads = 1});
    static const uint32_t other_sets[] = {SCREE_SIMD_SCALAR, SCREE_SIMD_SSE2};
    for (uint32_t i = 0; i < COUNT_OF(other_sets); i++) {
        way how = {.simd = other_sets[i], .threads = 1};
        scree_world *trial = NULL;
        if (create_world(scenes[0], &how, &trial) == SCREE_OK) failures += check(hashes, how);
        MUST(scree_world_destroy(trial));
    }
    failures += check(hashes, (way){.threads = 2, .reads_early = true});
    failures += check(hashes, (way){.threads = 3});
    failures += check(hashes, (way){.threads = 8});
    return failures + check(hashes, (way){.threads = 4, .shuffles = true});
}

static const char *read_hashes(const char *path) {
    static char text[COUNT_OF(scenes) * LINE_BYTES];
    FILE *file = fopen(path, "r");
    if (!file || fread(text, 1, sizeof text - 1, file) == 0)
        must(scree_error_set(SCREE_ERROR_IO, "cannot be read"), path);
    if (file) fclose(file);
    return text;
}

int main(int count, char **words) {
    if (count == 2 && strcmp(words[1], "print") == 0) {
        for (uint32_t i = 0; i < COUNT_OF(scenes); i++) {
            char line[LINE_BYTES];
            run(scenes[i], &(way){.threads = 1}, line);
            puts(line);
        }
        return 0;
    }
    if (count == 3 && strcmp(words[1], "check") == 0)
        return check_every_way(read_hashes(words[2])) != 0;
    if (count == 4 && strcmp(words[1], "save") == 0)
        return check(read_hashes(words[2]), (way){.threads = 1, .save_in = words[3]}) != 0;
    if (count == 4 && strcmp(words[1], "resume") == 0)
        return check(read_hashes(words[2]), (way){.threads = 2, .resume_from = words[3]}) != 0;
    fputs("usage: golden print | check HASHES | save HASHES FOLDER | resume HASHES FOLDER\n",
          stderr);
    return 2;
}
