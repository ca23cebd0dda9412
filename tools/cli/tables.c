#include "tools/cli/tables.h"

#include "scene/list.h"
#include "scree/scree.h"

#include <csv.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool passes(scree_result result, const report *to) {
    return result == SCREE_OK || report_library(to, result);
}

static void write_name(FILE *out, const scene *s, scree_id id, uint64_t entity) {
    char guarded[1 + SCENE_NAME_SIZE] = "'";
    const char *name = scene_body_name(s, id, entity, guarded + 1);
    // A spreadsheet would run these as formulas.
    const char *start = name + strspn(name, " ");
    if (*start && strchr("=+-@\t\r", *start)) name = guarded;
    size_t length = strlen(name);
    if (strpbrk(name, ",\"\r\n") || (length && (*name == ' ' || name[length - 1] == ' ')))
        csv_fwrite(out, name, length);
    else
        fputs(name, out);
}

// Nine digits bring any float back to the same bits. Whole numbers are common, and quicker.
static void write_float(FILE *out, float value) {
    if (value >= 0 && value < 10 && !signbit(value) && floorf(value) >= value)
        fputs((char[]){',', (char)('0' + (int)value), 0}, out);
    else
        fprintf(out, ",%.9g", (double)value);
}

static void write_vec3(FILE *out, scree_vec3 v) {
    write_float(out, v.x);
    write_float(out, v.y);
    write_float(out, v.z);
}

typedef struct listed_body {
    scree_id id;
    uintptr_t group; // Groups are one array, in scene order.
    uint64_t member;
} listed_body;

static int compare_listed(const void *first, const void *second) {
    const listed_body *a = first, *b = second;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    return (a->member > b->member) - (a->member < b->member);
}

// Appends the living bodies of some kinds, in scene order.
static bool list_bodies(const scene *s, uint32_t kinds, list *bodies, const report *to) {
    const scree_world *world = scene_world(s);
    uint32_t count = 0, stride = sizeof(listed_body);
    if (!passes(scree_group_get(world, kinds, UINT32_MAX, SCREE_FIELD_ID, NULL, stride, 0, &count),
                to))
        return false;
    listed_body *added = list_extend(bodies, stride, count);
    if (!added) return report_memory(to);
    if (!passes(
            scree_group_get(world, kinds, UINT32_MAX, SCREE_FIELD_ID, added, stride, count, &count),
            to))
        return false;
    bool sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        added[i].member = i;
        const scene_group *group = scene_find_group(s, added[i].id, 0, &added[i].member);
        added[i].group = group ? (uintptr_t)group : UINTPTR_MAX;
        sorted = sorted && (i == 0 || compare_listed(&added[i - 1], &added[i]) <= 0);
    }
    if (!sorted) qsort(added, count, stride, compare_listed);
    return true;
}

typedef struct state_row {
    scree_vec3 position, velocity, spin;
    scree_quat rotation;
    float radius, health;
    uint32_t asleep, lod, shape, motion;
} state_row;

static bool read_row(const scree_world *world, scree_id id, bool sphere, state_row *row,
                     const report *to) {
    enum { COLLIDER, SPHERE, BOTH };
#define FIELD(field, member, owner)                                                                \
    { SCREE_FIELD_##field, &row->member, sizeof row->member, owner }
    const struct {
        uint32_t field;
        void *value;
        uint32_t size;
        int owner;
    } fields[] = {FIELD(POSITION, position, BOTH), FIELD(VELOCITY, velocity, BOTH),
                  FIELD(SPIN, spin, BOTH),         FIELD(ROTATION, rotation, BOTH),
                  FIELD(RADIUS, radius, BOTH),     FIELD(HEALTH, health, BOTH),
                  FIELD(ASLEEP, asleep, BOTH),     FIELD(LOD, lod, SPHERE),
                  FIELD(SHAPE, shape, COLLIDER),   FIELD(MOTION, motion, COLLIDER)};
#undef FIELD
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if ((fields[i].owner == BOTH || fields[i].owner == (sphere ? SPHERE : COLLIDER)) &&
            !passes(scree_body_get(world, id, fields[i].field, fields[i].value, fields[i].size),
                    to))
            return false;
    return true;
}

static void write_optional(FILE *out, bool applies, float value) {
    if (applies)
        write_float(out, value);
    else
        fputc(',', out);
}

static void write_row(FILE *out, const state_row *row, bool sphere) {
    bool dynamic = row->motion == SCREE_MOTION_DYNAMIC;
    bool round = sphere || row->shape == SCREE_SHAPE_SPHERE || row->shape == SCREE_SHAPE_CAPSULE ||
                 row->shape == SCREE_SHAPE_CYLINDER;
    write_vec3(out, row->position);
    write_vec3(out, row->velocity);
    write_optional(out, round, row->radius);
    write_vec3(out, (scree_vec3){row->rotation.x, row->rotation.y, row->rotation.z});
    write_float(out, row->rotation.w);
    write_vec3(out, row->spin);
    write_optional(out, row->health < FLT_MAX, row->health);
    write_optional(out, sphere, (float)row->lod);
    write_optional(out, sphere || dynamic, (float)row->asleep);
    fputs(sphere ? ",sphere\n" : dynamic ? ",dynamic\n" : ",kinematic\n", out);
}

static bool write_rows(FILE *out, const scene *s, uint32_t kinds, const report *to) {
    bool spheres = kinds == SCREE_KIND_SPHERE;
    list bodies = {0};
    bool ok = list_bodies(s, kinds, &bodies, to);
    for (size_t i = 0; ok && i < bodies.count && !ferror(out); i++) {
        scree_id id = ((const listed_body *)bodies.items)[i].id;
        state_row row = {0};
        ok = read_row(scene_world(s), id, spheres, &row, to);
        if (!ok || (!spheres && row.motion == SCREE_MOTION_STATIC)) continue;
        write_name(out, s, id, 0);
        write_row(out, &row, spheres);
    }
    list_free(&bodies);
    return ok;
}

bool tables_write_state(FILE *out, const scene *s, const report *to) {
    fputs("name,x,y,z,vx,vy,vz,radius,qx,qy,qz,qw,wx,wy,wz,health,lod,asleep,kind\n", out);
    return write_rows(out, s, SCREE_KIND_SPHERE, to) &&
           write_rows(out, s, SCREE_KIND_COLLIDERS, to);
}

// `buffer` keeps its room from one body to the next.
static bool write_buffer(FILE *out, const scene *s, scree_id id, list *buffer, const report *to) {
    uint32_t count = 0, stride = sizeof(scree_contact);
    for (;;) {
        if (!passes(scree_body_get_contacts(scene_world(s), id, buffer->items, stride,
                                            (uint32_t)buffer->count, &count),
                    to))
            return false;
        if (count <= buffer->count) break;
        if (!list_extend(buffer, stride, count - buffer->count)) return report_memory(to);
    }
    for (uint32_t i = 0; i < count; i++) {
        const scree_contact *contact = (const scree_contact *)buffer->items + i;
        write_name(out, s, contact->body, 0);
        fputc(',', out);
        write_name(out, s, contact->other, 0);
        write_vec3(out, contact->normal);
        write_float(out, contact->depth);
        write_vec3(out, contact->point);
        write_float(out, contact->impulse);
        fputc('\n', out);
    }
    return true;
}

bool tables_write_contacts(FILE *out, const scene *s, const report *to) {
    fputs("body,other,nx,ny,nz,depth,px,py,pz,impulse\n", out);
    list bodies = {0}, buffer = {0};
    bool ok = list_bodies(s, SCREE_KIND_SPHERE, &bodies, to) &&
              list_bodies(s, SCREE_KIND_COLLIDERS, &bodies, to);
    for (size_t i = 0; ok && i < bodies.count && !ferror(out); i++)
        ok = write_buffer(out, s, ((const listed_body *)bodies.items)[i].id, &buffer, to);
    list_free(&bodies);
    list_free(&buffer);
    return ok;
}

void tables_start_events(FILE *out) { fputs("step,type,body,other\n", out); }

bool tables_write_events(FILE *out, const scene *s, const report *to) {
    const scree_world *world = scene_world(s);
    uint32_t count = 0, stride = sizeof(scree_event);
    if (!passes(scree_world_get_events(world, SCREE_EVENT_ALL, 0, NULL, stride, 0, &count), to))
        return false;
    if (count == 0) return true;
    scree_event *events = calloc(count, stride);
    if (!events) return report_memory(to);
    bool ok = passes(
        scree_world_get_events(world, SCREE_EVENT_ALL, 0, events, stride, count, &count), to);
    for (const scree_event *e = events; ok && e < events + count; e++) {
        fprintf(out, "%" PRIu64 ",%s,", e->step, scree_event_type_name(e->type));
        write_name(out, s, e->body, e->entity);
        fputc(',', out);
        write_name(out, s, e->other, e->other_entity);
        fputc('\n', out);
    }
    free(events);
    return ok;
}
