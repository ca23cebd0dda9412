// Checks that the scenes end on the same bits, however and wherever they run.
//
//     golden print                   writes the contents of hashes.txt
//     golden check HASHES            with each instruction set, thread count, hook and snapshot
//     golden save HASHES FOLDER      also leaves a snapshot from the middle of each scene
//     golden resume HASHES FOLDER    plays the second halves from such snapshots
#include <stdio.h>
#include <string.h>

#include "golden.h"

static const scene *const scenes[] = {
    &pit_scene,   &gas_scene,        &heap_scene,    &materials_scene, &crowd_scene, &sleep_scene,
    &level_scene, &platformer_scene, &shooter_scene, &arcade_scene,    &crates_scene};

// The widest instruction set needs no row: it is the default.
static const way ways[] = {{"1 thread", .threads = 1},
                           {"scalar", .threads = 1, .simd = SCREE_SIMD_SCALAR},
                           {"SSE2", .threads = 1, .simd = SCREE_SIMD_SSE2},
                           {"2 threads, more reads", .threads = 2, .reads_early = true},
                           {"3 threads, rollbacks", .threads = 3, .rolls_back = true},
                           {"8 threads", .threads = 8},
                           {"shuffled tasks, dirty memory, new worlds from snapshots", .threads = 4,
                            .shuffles = true, .dirty_memory = true, .moves = true}};

enum { LINE_BYTES = 128 };

// The scene's line of hashes.txt: its name, the world's hash, and the digest of what was read.
static const char *line_of(const scene *s, const way *how) {
    static char line[LINE_BYTES];
    outcome result = play_scene(s, how);
    snprintf(line, sizeof line, "%s %016llx %016llx", s->name, (unsigned long long)result.hash,
             (unsigned long long)result.readings);
    return line;
}

// The name of the instruction set that a world would use, or NULL if there is none here.
static const char *instruction_set(uint32_t simd) {
    scree_world_def def;
    MUST(scree_world_def_init(&def, sizeof def));
    def.simd = simd;
    def.threads = 1;
    scree_world *world;
    scree_result created = scree_world_create(&def, &world);
    if (created == SCREE_ERROR_UNSUPPORTED && simd == SCREE_SIMD_SSE2) return NULL;
    MUST(created);
    MUST(scree_world_get_def(world, &def));
    MUST(scree_world_destroy(world));
    return scree_simd_name(def.simd);
}

// Returns the number of scenes that differ.
static int check(const char *hashes, const way *how) {
    const char *simd = instruction_set(how->simd);
    if (!simd) return 0;
    int failures = 0;
    for (uint32_t i = 0; i < COUNT_OF(scenes); i++) {
        const char *line = line_of(scenes[i], how);
        if (strstr(hashes, line)) continue;
        printf("    not in the hashes: %s\n", line);
        failures++;
    }
    printf("%s: %s (%s)\n", failures ? "DIFFERENT" : "same", how->name, simd);
    return failures;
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
        for (uint32_t i = 0; i < COUNT_OF(scenes); i++) puts(line_of(scenes[i], &ways[0]));
        return 0;
    }
    if (count == 3 && strcmp(words[1], "check") == 0) {
        const char *hashes = read_hashes(words[2]);
        int failures = 0;
        for (uint32_t i = 0; i < COUNT_OF(ways); i++) failures += check(hashes, &ways[i]);
        return failures != 0;
    }
    if (count == 4 && strcmp(words[1], "save") == 0) {
        way how = {"saving snapshots", .threads = 1, .save_in = words[3]};
        return check(read_hashes(words[2]), &how) != 0;
    }
    if (count == 4 && strcmp(words[1], "resume") == 0) {
        way how = {"from another build's snapshots", .threads = 2, .resume_from = words[3]};
        return check(read_hashes(words[2]), &how) != 0;
    }
    fputs("usage: golden print | check HASHES | save HASHES FOLDER | resume HASHES FOLDER\n",
          stderr);
    return 2;
}
