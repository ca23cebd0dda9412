#include "tools/cli/run.h"

#include "scree/scree.h"
#include "tools/cli/outputs.h"
#include "tools/cli/picture.h"
#include "tools/cli/summary.h"
#include "tools/cli/tables.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct run {
    const options *options;
    const report *to;
    scene *scene;
    FILE *files[OUTPUT_COUNT];
    summary summary;
} run;

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void draw_progress(uint64_t done, uint64_t total) {
    static const char bar[] = "##############################";
    int width = sizeof bar - 1;
    fprintf(stderr, "\r[%-*.*s] step %" PRIu64 " of %" PRIu64, width,
            (int)(done * (uint64_t)width / total), bar, done, total);
}

// Jolt has narrower limits than scree, and meets the scene's values only in a step.
static bool step_failed(const run *r, scree_result result) {
    char cause[SCENE_MESSAGE_SIZE];
    scene_explain(r->scene, cause);
    scree_stats stats = {0};
    scree_world_get_stats(scene_world(r->scene), &stats, sizeof stats);
    report_fault(r->to, "%s: step %" PRIu64 ": %s", r->options->scene, stats.step, cause);
    r->to->error->bad_input = result == SCREE_ERROR_ARGUMENT;
    return false;
}

static bool step_once(run *r, bool timed) {
    scree_world *world = scene_world(r->scene);
    double start = now_ms();
    scree_result result = scree_world_step(world);
    double elapsed = now_ms() - start;
    if (result != SCREE_OK) return step_failed(r, result);
    FILE *events = r->files[OUTPUT_EVENTS];
    return summary_add_step(&r->summary, world, timed, elapsed, r->to) &&
           (!events || (tables_write_events(events, r->scene, r->to) && outputs_check(r->to)));
}

static bool step_all(run *r) {
    enum { REDRAW_MS = 100 };
    uint64_t total = (uint64_t)r->options->warmup + r->options->steps;
    bool show = !r->options->json && isatty(STDERR_FILENO), shown = false, ok = true;
    double drawn = now_ms();
    if (r->files[OUTPUT_EVENTS]) tables_start_events(r->files[OUTPUT_EVENTS]);
    for (uint64_t done = 0; ok && done < total; done++) {
        if (show && (!shown || now_ms() - drawn > REDRAW_MS)) {
            draw_progress(done, total);
            drawn = now_ms();
            shown = true;
        }
        ok = step_once(r, done >= r->options->warmup);
    }
    if (shown) fputs("\r\033[K", stderr);
    return ok;
}

static bool check_contacts_kept(const run *r) {
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    scree_world_get_def(scene_world(r->scene), &def);
    return def.keep_contacts || !r->options->outputs[OUTPUT_CONTACTS] ||
           report_input(r->to, "%s: world.keep_contacts: --contacts needs it to be true",
                        r->options->scene);
}

static bool write_snapshot(const run *r) {
    const scree_world *world = scene_world(r->scene);
    uint64_t size = 0;
    scree_result result = scree_snapshot_save_portable(world, NULL, 0, &size);
    void *bytes = result == SCREE_OK ? malloc(size) : NULL;
    if (result == SCREE_OK && !bytes) return report_memory(r->to);
    if (bytes) result = scree_snapshot_save_portable(world, bytes, size, &size);
    if (result == SCREE_OK) fwrite(bytes, 1, size, r->files[OUTPUT_SAVE]);
    free(bytes);
    return result == SCREE_OK ||
           report_fault(r->to, "%s: %s", r->options->outputs[OUTPUT_SAVE], scree_error_message());
}

static bool load(run *r) {
    const options *o = r->options;
    double start = now_ms();
    r->scene = scene_load(o->scene, r->to->options, r->to->error);
    bool ok = r->scene && (!o->resume || scene_resume(r->scene, o->resume, r->to->error));
    r->summary.load_ms = now_ms() - start;
    return ok && check_contacts_kept(r);
}

// The picture is last, since it adds a column of colours to the world.
static bool write_files(const run *r) {
    FILE *const *files = r->files;
    const report *to = r->to;
    return (!files[OUTPUT_SAVE] || write_snapshot(r)) &&
           (!files[OUTPUT_STATE] || tables_write_state(files[OUTPUT_STATE], r->scene, to)) &&
           (!files[OUTPUT_CONTACTS] ||
            tables_write_contacts(files[OUTPUT_CONTACTS], r->scene, to)) &&
           outputs_check(to) &&
           (!files[OUTPUT_PNG] || picture_write(files[OUTPUT_PNG], r->scene, r->options, to)) &&
           outputs_finish(to);
}

static bool print_summary(const run *r) {
    if (!r->options->json)
        summary_print_table(&r->summary);
    else if (!summary_print_json(&r->summary, r->to))
        return false;
    return flush_standard_output(r->to);
}

bool run_scene(const options *o, const report *to) {
    run r = {.options = o, .to = to, .summary = {.scene = o->scene, .warmup = o->warmup}};
    // Files take their names only when nothing else can fail.
    bool ok = load(&r) && (!o->outputs[OUTPUT_PNG] || picture_available(to)) &&
              outputs_open(o, r.files, to) && step_all(&r) &&
              summary_finish(&r.summary, scene_world(r.scene), to) && write_files(&r) &&
              print_summary(&r) && outputs_publish(to);
    outputs_discard();
    list_free(&r.summary.step_ms);
    scene_destroy(r.scene);
    return ok;
}

bool flush_standard_output(const report *to) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           report_fault(to, "standard output: %s", strerror(errno));
}
