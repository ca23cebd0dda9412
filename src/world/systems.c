#include "world/systems.h"

#include <stdio.h>

#include "base/records.h"
#include "world/bodies.h"
#include "world/schedule.h"

static const scree_system_def DEFAULTS = {.size = sizeof DEFAULTS,
                                          .phase = SCREE_PHASE_BEFORE_STEP};

bool outcome_note(outcome *o, scree_result result) {
    if (result && !o->result) {
        o->result = result;
        (void)snprintf(o->message, sizeof o->message, "%s", scree_error_message());
    }
    return !result;
}

scree_result outcome_report(const outcome *o) {
    return o->result ? fail(o->result, "%s", o->message) : SCREE_OK;
}

// Puts the system's name before the message that its hook left.
static scree_result blame(const game_system *system, scree_result result) {
    if (!result) return SCREE_OK;
    outcome cause = {0};
    outcome_note(&cause, result);
    return fail(result, "system \"%s\": %s", system->name,
                *cause.message ? cause.message : "failed");
}

// What a hook may disturb. Leaving also undoes any change that it made to the floating-point mode.
typedef struct hook_scope {
    activity before;
    float_mode mode;
} hook_scope;

static hook_scope hook_enter(scree_world *w, activity allowed) {
    hook_scope scope = {w->activity, float_mode_enter()};
    w->activity = allowed;
    return scope;
}

static void hook_leave(scree_world *w, hook_scope scope) {
    w->activity = scope.before;
    float_mode_leave(scope.mode);
}

static void notify(scree_world *w, scree_system_notify_fn hook, void *context) {
    if (!hook) return;
    hook_scope scope = hook_enter(w, ACTIVITY_SYSTEM);
    hook(context, w);
    hook_leave(w, scope);
}

void systems_run(scree_world *w, scree_tick tick, outcome *o) {
    const system_list *list = &w->schedule->systems;
    tick.step = w->step;
    for (uint32_t i = 0; i < list->count; i++) {
        const game_system *system = &list->data[i];
        if (system->def.phase != tick.phase || !system->def.update) continue;
        double start = clock_seconds();
        hook_scope scope = hook_enter(w, ACTIVITY_SYSTEM);
        scree_result result = system->def.update(system->def.context, w, &tick);
        hook_leave(w, scope);
        outcome_note(o, blame(system, result));
        if (w->in_step) w->stats.stage_ms[SCREE_STAGE_SYSTEMS] += milliseconds_since(start);
    }
}

const game_system *systems_find(const scree_world *w, const char *name) {
    const system_list *list = &w->schedule->systems;
    for (uint32_t i = 0; i < list->count; i++) {
        if (strcmp(list->data[i].name, name) == 0) return &list->data[i];
    }
    return NULL;
}

static scree_result write_state(const scree_world *w, const game_system *system,
                                scree_system_save_fn hook, scree_writer *writer) {
    if (!hook) return SCREE_OK;
    float_mode mode = float_mode_enter();
    scree_result result = hook(system->def.context, w, writer);
    float_mode_leave(mode);
    return blame(system, result ? result : writer->result);
}

scree_result system_hash(const scree_world *w, const game_system *system, scree_writer *writer) {
    return write_state(w, system, system->def.hash, writer);
}

scree_result system_save(const scree_world *w, const game_system *system, scree_writer *writer) {
    return write_state(w, system, system->def.save, writer);
}

scree_result system_check(scree_world *w, const game_system *system, const void *bytes,
                          uint64_t size) {
    if (!system->def.check) return SCREE_OK;
    hook_scope scope = hook_enter(w, ACTIVITY_JOB);
    scree_result result = system->def.check(system->def.context, w, bytes, size);
    hook_leave(w, scope);
    return blame(system, result);
}

void system_restore(scree_world *w, const game_system *system, const void *bytes, uint64_t size) {
    if (!system->def.restore) return;
    hook_scope scope = hook_enter(w, ACTIVITY_SYSTEM);
    system->def.restore(system->def.context, w, bytes, size);
    hook_leave(w, scope);
}

void systems_clear(scree_world *w) {
    const system_list *list = &w->schedule->systems;
    for (uint32_t i = 0; i < list->count; i++) {
        notify(w, list->data[i].def.clear, list->data[i].def.context);
    }
}

void systems_shift_origin(scree_world *w, vec3 origin) {
    const system_list *list = &w->schedule->systems;
    for (uint32_t i = 0; i < list->count; i++) {
        const scree_system_def *def = &list->data[i].def;
        if (!def->shift_origin) continue;
        hook_scope scope = hook_enter(w, ACTIVITY_SYSTEM);
        def->shift_origin(def->context, w, &origin);
        hook_leave(w, scope);
    }
}

void systems_destroy(scree_world *w) {
    system_list *list = &w->schedule->systems;
    while (list->count) {
        const scree_system_def *def = &list->data[--list->count].def;
        notify(w, def->destroy, def->context);
    }
    array_free(&w->memory, list);
}

static scree_result check_name(const char *name) {
    if (!name) return fail_null("name");
    size_t length = strlen(name);
    if (length > 0 && length < SYSTEM_NAME_SIZE) return SCREE_OK;
    return fail(SCREE_ERROR_ARGUMENT, "name: must have 1 to %d bytes, but has %llu",
                SYSTEM_NAME_SIZE - 1, (unsigned long long)length);
}

static scree_result read_system(const scree_system_def *given, game_system *system) {
    *system = (game_system){.def = DEFAULTS};
    scree_system_def *def = &system->def;
    scree_result result = sized_read(def, sizeof *def, given, "def");
    if (!result) result = check_name(def->name);
    if (result) return result;
    if (def->phase > SCREE_PHASE_AFTER_UPDATE) {
        return fail(SCREE_ERROR_ARGUMENT, "phase: must be a scree_phase, but is %u",
                    (unsigned)def->phase);
    }
    if (def->reserved) return fail(SCREE_ERROR_ARGUMENT, "reserved: must be 0");
    if (!def->save != !def->restore) {
        return fail(SCREE_ERROR_ARGUMENT, "%s: must be set together with %s",
                    def->save ? "restore" : "save", def->save ? "save" : "restore");
    }
    memcpy(system->name, def->name, strlen(def->name));
    def->name = NULL;
    return SCREE_OK;
}

// Moves the system at `index` past its neighbours until their orders rise again.
static void restore_order(system_list *list, uint32_t index) {
    game_system moved = list->data[index];
    for (; index > 0 && list->data[index - 1].def.order > moved.def.order; index--) {
        list->data[index] = list->data[index - 1];
    }
    for (; index + 1 < list->count && list->data[index + 1].def.order < moved.def.order; index++) {
        list->data[index] = list->data[index + 1];
    }
    list->data[index] = moved;
}

static scree_result create(scree_world *w, game_system *system) {
    if (!system->def.create) return SCREE_OK;
    hook_scope scope = hook_enter(w, ACTIVITY_SYSTEM);
    scree_result result = system->def.create(&system->def.context, w);
    hook_leave(w, scope);
    return blame(system, result);
}

static scree_result find_index(const scree_world *w, const char *name, uint32_t *index) {
    scree_result result = check_name(name);
    if (result) return result;
    const game_system *system = systems_find(w, name);
    if (!system) return fail(SCREE_ERROR_ARGUMENT, "name: no system is called \"%s\"", name);
    *index = (uint32_t)(system - w->schedule->systems.data);
    return SCREE_OK;
}

scree_result scree_system_def_init(scree_system_def *def, uint32_t size) {
    return sized_init(def, size, &DEFAULTS, sizeof DEFAULTS, "def");
}

scree_result scree_system_add(scree_world *world, const scree_system_def *def) {
    game_system system;
    scree_result result = world_check_idle(world, __func__);
    if (!result) result = read_system(def, &system);
    if (result) return result;
    system_list *list = &world->schedule->systems;
    if (!array_reserve(&world->memory, list, (uint64_t)list->count + 1))
        return fail_memory("a system");
    result = create(world, &system);
    if (result) return result;

    const game_system *old = systems_find(world, system.name);
    if (old) notify(world, old->def.destroy, old->def.context);
    uint32_t index = old ? (uint32_t)(old - list->data) : list->count++;
    list->data[index] = system;
    restore_order(list, index);
    return SCREE_OK;
}

scree_result scree_system_remove(scree_world *world, const char *name) {
    uint32_t index = 0;
    scree_result result = world_check_idle(world, __func__);
    if (!result) result = find_index(world, name, &index);
    if (result) return result;
    system_list *list = &world->schedule->systems;
    game_system *system = &list->data[index];
    notify(world, system->def.destroy, system->def.context);
    memmove(system, system + 1, (--list->count - index) * sizeof *system);
    return SCREE_OK;
}

scree_result scree_system_get_def(const scree_world *world, const char *name,
                                  scree_system_def *def) {
    uint32_t index = 0;
    scree_result result = world_check_readable(world);
    if (!result) result = find_index(world, name, &index);
    if (result) return result;
    scree_system_def found = world->schedule->systems.data[index].def;
    found.name = name;
    return sized_write(def, &found, sizeof found, "def");
}

scree_result scree_writer_write(scree_writer *writer, const void *bytes, uint64_t size) {
    if (!writer) return fail_null("writer");
    if (writer->result || !size) return writer->result;
    writer->result = bytes ? writer->write(writer->sink, bytes, size) : fail_null("bytes");
    return writer->result;
}
