// Plays a scene in one of the ways that must make no difference to its bits.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "golden.h"

enum { PATH_BYTES = 1024, FRAMES_BETWEEN_SNAPSHOTS = 7, FRAMES_ROLLED_BACK = 2 };

static void *checked(void *block) {
    if (!block) MUST(scree_error_set(SCREE_ERROR_MEMORY, "out of memory"));
    return block;
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0) must(scree_error_set(SCREE_ERROR_IO, "cannot be read"), path);
    char *bytes = checked(calloc((size_t)length + 1, 1));
    rewind(file);
    *size = fread(bytes, 1, (size_t)length, file);
    fclose(file);
    return bytes;
}

// Runs the tasks in an order that is drawn anew for each batch.
static void run_shuffled(void *batches, scree_task_fn task, void *task_context, uint32_t count) {
    uint32_t key = ++*(uint32_t *)batches * 1000, *left = checked(malloc(count * sizeof *left));
    for (uint32_t i = 0; i < count; i++) left[i] = i;
    for (; count > 0; count--) {
        uint32_t pick = (uint32_t)draw(key + count, 0, (float)count) % count;
        task(task_context, left[pick]);
        left[pick] = left[count - 1];
    }
    free(left);
}

// Hands out memory that is full of rubbish, which shows any result that depends on unset bytes.
static void *allocate_dirty(void *blocks, uint64_t size, uint32_t alignment) {
    char *whole = checked(malloc((size_t)size + alignment + sizeof whole));
    char *block = whole + sizeof whole;
    block += (0 - (uintptr_t)block) % alignment;
    memcpy(block - sizeof whole, &whole, sizeof whole);
    return memset(block, (int)(++*(uint32_t *)blocks * 37 % 255 + 1), (size_t)size);
}

static void free_dirty(void *blocks, void *block, uint64_t size) {
    (void)blocks, (void)size;
    char *whole;
    memcpy(&whole, (char *)block - sizeof whole, sizeof whole);
    free(whole);
}

static scree_world *create_world(const scene *s, const way *how) {
    static uint32_t batches, blocks;
    scree_world_def def;
    MUST(scree_world_def_init(&def, sizeof def));
    if (s->configure) s->configure(&def);
    def.simd = how->simd;
    def.threads = how->threads;
    def.run_tasks = how->shuffles ? run_shuffled : NULL;
    def.task_context = &batches;
    def.allocate = how->dirty_memory ? allocate_dirty : NULL;
    def.free = how->dirty_memory ? free_dirty : NULL;
    def.allocator_context = &blocks;
    scree_world *world;
    MUST(scree_world_create(&def, &world));
    if (s->add_systems) s->add_systems(world);
    return world;
}

static void play_frame(const scene *s, scree_world *world, uint32_t frame) {
    if (s->play)
        s->play(world, frame);
    else
        MUST(scree_world_step(world));
}

// Plays ahead, as a game does on inputs that it only guessed, and goes back.
static void guess_and_roll_back(const scene *s, scree_world *world, uint32_t frame) {
    uint64_t size;
    MUST(scree_snapshot_save(world, NULL, 0, &size));
    void *snapshot = checked(malloc((size_t)size));
    MUST(scree_snapshot_save(world, snapshot, size, &size));
    for (uint32_t i = 0; i < FRAMES_ROLLED_BACK; i++) play_frame(s, world, frame + i);
    MUST(scree_group_destroy(world, SCREE_KIND_ALL, 1));
    MUST(scree_snapshot_restore(world, snapshot, size));
    MUST(scree_snapshot_forget_before(world, UINT64_MAX));
    free(snapshot);
}

// The caller frees it.
static void *portable_snapshot(const scree_world *world, uint64_t *size) {
    MUST(scree_snapshot_save_portable(world, NULL, 0, size));
    void *snapshot = checked(malloc((size_t)*size));
    MUST(scree_snapshot_save_portable(world, snapshot, *size, size));
    return snapshot;
}

static scree_world *move_to_new_world(const scene *s, const way *how, scree_world *world) {
    uint64_t size;
    void *snapshot = portable_snapshot(world, &size);
    MUST(scree_world_destroy(world));
    world = create_world(s, how);
    MUST(scree_snapshot_load_portable(world, snapshot, size));
    free(snapshot);
    return world;
}

#if defined(__wasm__)

// In WebAssembly the library has no files, so this program handles them.
static void save_file(const scree_world *world, const char *path) {
    uint64_t size;
    void *snapshot = portable_snapshot(world, &size);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(snapshot, 1, (size_t)size, file) != size || fclose(file) != 0)
        must(scree_error_set(SCREE_ERROR_IO, "cannot be written"), path);
    free(snapshot);
}

static void load_file(scree_world *world, const char *path) {
    size_t size;
    char *snapshot = read_file(path, &size);
    MUST(scree_snapshot_load_portable(world, snapshot, size));
    free(snapshot);
}

#else

static void save_file(const scree_world *world, const char *path) {
    MUST(scree_snapshot_save_file(world, path));
}

static void load_file(scree_world *world, const char *path) {
    MUST(scree_snapshot_load_file(world, path));
}

#endif

static const char *snapshot_path(const scene *s, const char *folder) {
    static char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s.snapshot", folder, s->name);
    return path;
}

outcome play_scene(const scene *s, const way *how) {
    scree_world *world = create_world(s, how);
    uint32_t middle = s->frames / 2;
    if (how->resume_from)
        load_file(world, snapshot_path(s, how->resume_from));
    else
        s->build(world);

    outcome result = {0};
    for (uint32_t frame = how->resume_from ? middle : 0; frame < s->frames; frame++) {
        if (how->save_in && frame == middle) save_file(world, snapshot_path(s, how->save_in));
        if (frame % FRAMES_BETWEEN_SNAPSHOTS == 0) {
            if (how->rolls_back) guess_and_roll_back(s, world, frame);
            if (how->moves) world = move_to_new_world(s, how, world);
        }
        play_frame(s, world, frame);
        if (frame >= middle)
            result.readings = digest_readings(world, frame, result.readings);
        else if (how->reads_early)
            digest_readings(world, frame, 0);
    }
    MUST(scree_world_hash(world, &result.hash));
    MUST(scree_world_destroy(world));
    return result;
}
