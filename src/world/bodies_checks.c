// Checks of the phase, of ids, and of values for fields.
#include "base/records.h"
#include "bodies/storage.h"
#include "world/bodies.h"

scree_result world_check_readable(const scree_world *w) {
    return w ? SCREE_OK : fail(SCREE_ERROR_ARGUMENT, "world: must not be NULL");
}

scree_result world_check_writable(const scree_world *w, const char *call) {
    if (!w || w->activity != ACTIVITY_JOB) return world_check_readable(w);
    return fail(SCREE_ERROR_PHASE, "%s: not allowed in a job or hook that may only read", call);
}

scree_result world_check_between_steps(const scree_world *w, const char *call) {
    if (!w || !w->in_step) return world_check_writable(w, call);
    return fail(SCREE_ERROR_PHASE, "%s: not allowed inside a step", call);
}

scree_result world_check_idle(const scree_world *w, const char *call) {
    if (!w || w->in_step || w->activity != ACTIVITY_SYSTEM) {
        return world_check_between_steps(w, call);
    }
    return fail(SCREE_ERROR_PHASE, "%s: not allowed inside a system", call);
}

scree_result fail_null(const char *name) {
    return fail(SCREE_ERROR_ARGUMENT, "%s: must not be NULL", name);
}

scree_result fail_stale(const char *name, uint32_t element, scree_id id) {
    value_label label = label_of(name, element);
    return fail(SCREE_ERROR_STALE_ID, "%s: 0x%llx names no living body", label.text,
                (unsigned long long)id);
}

scree_result world_check_ids(const scree_world *w, const scree_id *ids, uint32_t stride,
                             uint32_t count, uint32_t *stale) {
    scree_result result = records_check_input(ids, stride, count, sizeof *ids, "ids");
    if (result) return result;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (world_has(w, id_at(ids, stride, i))) continue;
        if (!stale) return fail_stale("ids", i, id_at(ids, stride, i));
        missing++;
    }
    if (stale) *stale = missing;
    return SCREE_OK;
}

scree_result world_check_room(const scree_world *w, uint32_t count) {
    uint32_t limit = w->rules.def.max_bodies ? w->rules.def.max_bodies : MAX_SLOTS;
    uint32_t living = w->spheres.count + w->colliders.count;
    if (count <= limit - living) return SCREE_OK;
    return fail(SCREE_ERROR_CAPACITY, "count: %u bodies and %u more would pass %s, which is %u",
                living, count, w->rules.def.max_bodies ? "max_bodies" : "the limit", limit);
}

scree_result field_open(const scree_world *w, uint32_t field, field_handle *f) {
    if (field < FIELD_COUNT) {
        const field_info *info = &field_list[field];
        *f = (field_handle){field,          value_size(info->rule.type), info->rule.name,
                            info,           spheres_have(info),          colliders_have(info),
                            info->read_only};
        return SCREE_OK;
    }
    if (field_is_column(field) && field - SCREE_FIELD_FIRST_COLUMN < w->columns.count) {
        const user_column *c = &w->columns.data[field - SCREE_FIELD_FIRST_COLUMN];
        *f = (field_handle){field, c->size, c->name, NULL, true, true, false};
        return SCREE_OK;
    }
    *f = (field_handle){.name = ""};
    return fail(SCREE_ERROR_ARGUMENT, "field: %u is neither a scree_field nor a declared column",
                field);
}

static scree_result refuse(const field_handle *f, uint32_t element, const char *cause) {
    value_label label = label_of(f->name, element);
    return fail(SCREE_ERROR_ARGUMENT, "%s: %s", label.text, cause);
}

scree_result body_check_has(const field_handle *f, uint32_t ref, uint32_t element) {
    if (ref_is_collider(ref) ? f->on_colliders : f->on_spheres) return SCREE_OK;
    return refuse(f, element,
                  f->on_spheres ? "a collider has no such field" : "a sphere has no such field");
}

static scree_result check_ignore(const scree_world *w, const void *value, uint32_t element) {
    scree_id id = id_at(value, 0, 0);
    return !id || world_has(w, id) ? SCREE_OK : fail_stale("ignore", element, id);
}

scree_result body_check_write(const scree_world *w, const field_handle *f, uint32_t ref,
                              const void *value, uint32_t element) {
    if (!f->info) return SCREE_OK;
    if (f->read_only) return refuse(f, element, "is read only");
    scree_result result = body_check_has(f, ref, element);
    if (!result) result = value_check(&f->info->rule, value, element);
    if (result) return result;

    // An `ignore` that has gone stale may be written back as it was read.
    if (f->field == SCREE_FIELD_IGNORE) {
        scree_id old;
        body_read(w, f, ref, &old);
        return old == id_at(value, 0, 0) ? SCREE_OK : check_ignore(w, value, element);
    }
    if (f->field == SCREE_FIELD_ASLEEP) {
        if (value_equals(value, &(uint32_t){0}, sizeof(uint32_t))) return SCREE_OK;
        return refuse(f, element, "only 0 can be written, which wakes the body");
    }
    if (!ref_is_collider(ref)) return SCREE_OK;
    collider changed = w->colliders.slots.data[ref_slot(ref)];
    memcpy((uint8_t *)&changed + f->info->collider_offset, value, f->size);
    return collider_check(&changed, element);
}

static uint32_t def_offset(const field_info *f, bool of_colliders) {
    return of_colliders ? f->collider_def_offset : f->sphere_def_offset;
}

scree_result def_check(const scree_world *w, const void *def, bool of_colliders) {
    for (const field_info *f = field_list; f < field_list + FIELD_COUNT; f++) {
        if (!def_offset(f, of_colliders)) continue;
        const void *value = (const uint8_t *)def + def_offset(f, of_colliders);
        scree_result result = value_check(&f->rule, value, NO_INDEX);
        if (!result && f->rule.type == SCREE_TYPE_ID) result = check_ignore(w, value, NO_INDEX);
        if (result) return result;
    }
    return SCREE_OK;
}

static scree_result check_spawn_values(const scree_world *w, const scree_field_values *given,
                                       uint32_t count, bool of_colliders) {
    field_handle f;
    scree_result result = field_open(w, given->field, &f);
    if (!result) result = body_check_has(&f, of_colliders ? REF_COLLIDER : 0, NO_INDEX);
    if (!result) result = records_check_input(given->values, given->stride, count, f.size, f.name);
    if (result || !f.info) return result;
    if (f.read_only || !def_offset(f.info, of_colliders)) {
        return refuse(&f, NO_INDEX, "cannot be given for each body of a spawn");
    }
    result = values_check(&f.info->rule, given->values, given->stride, count);
    for (uint32_t i = 0; f.field == SCREE_FIELD_IGNORE && !result && i < count; i++) {
        result = check_ignore(w, element_at(given->values, given->stride, i), i);
    }
    return result;
}

scree_result spawn_fields_check(const scree_world *w, const scree_field_values *fields,
                                uint32_t field_count, uint32_t count, bool of_colliders) {
    if (field_count && !fields) return fail_null("fields");
    for (uint32_t i = 0; i < field_count; i++) {
        if (spawn_fields_find(fields, i, fields[i].field)) {
            return fail(SCREE_ERROR_ARGUMENT, "fields[%u]: field %u is given twice", i,
                        fields[i].field);
        }
        scree_result result = check_spawn_values(w, &fields[i], count, of_colliders);
        if (result) return result;
    }
    return SCREE_OK;
}

const scree_field_values *spawn_fields_find(const scree_field_values *fields, uint32_t field_count,
                                            uint32_t field) {
    for (uint32_t i = 0; i < field_count; i++) {
        if (fields[i].field == field) return &fields[i];
    }
    return NULL;
}
