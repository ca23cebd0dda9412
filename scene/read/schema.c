#include "scene/read/schema.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

bool schema_init(schema *s, uint32_t which, const char *own_keys, const report *to) {
    uint32_t count = 0;
    scree_result result =
        scree_members_describe(which, s->members, sizeof *s->members, SCHEMA_MOST_MEMBERS, &count);
    if (result != SCREE_OK) return report_library(to, result);
    s->count = 0;
    snprintf(s->keys, sizeof s->keys, "%s", own_keys);
    for (uint32_t i = 0; i < count && i < SCHEMA_MOST_MEMBERS; i++) {
        const char *name = s->members[i].name;
        // Giving `map` is what sets `has_map`.
        if (strncmp(name, "has_", 4) == 0 || words_find(own_keys, name) >= 0) continue;
        size_t used = strlen(s->keys);
        snprintf(s->keys + used, sizeof s->keys - used, "|%s", name);
        s->members[s->count++] = s->members[i];
    }
    return true;
}

static bool read_bounds(node n, scree_bounds *bounds) {
    uint32_t *enabled = (uint32_t *)(void *)bounds - 1;
    *enabled = 1;
    return node_object(n, "min|max") && node_corners(n, bounds);
}

static uint32_t whole_limit(float limit) {
    if (limit <= 0) return 0;
    return limit < 0x1p32f ? (uint32_t)limit : UINT32_MAX;
}

static bool read_member(const scree_member *m, node n, void *value) {
    bool may_be_none = m->type == SCREE_TYPE_BOUNDS || strcmp(m->name, "health") == 0;
    if (may_be_none && node_is(n, json_type_null)) return true;
    switch (m->type) {
    case SCREE_TYPE_FLOAT:
        return node_float(n, m->min, m->max, value);
    case SCREE_TYPE_VEC3:
        return m->field == SCREE_FIELD_CELL_SIZE ? node_size(n, value) : node_vec3(n, value);
    case SCREE_TYPE_QUAT:
        return node_quat(n, value);
    case SCREE_TYPE_UINT32:
        return node_uint32(n, whole_limit(m->min), whole_limit(m->max), value);
    case SCREE_TYPE_FLAG:
        return node_flag(n, value);
    case SCREE_TYPE_BITS:
        return node_bits(n, value);
    case SCREE_TYPE_CHOICE:
        return node_choice(n, m->choices, value);
    case SCREE_TYPE_COLOR:
        return node_color(n, value);
    case SCREE_TYPE_UINT64:
        return node_uint64(n, 0, UINT64_MAX, value);
    case SCREE_TYPE_BOUNDS:
        return read_bounds(n, value);
    default:
        return true;
    }
}

bool schema_read(const schema *s, node object, void *def) {
    if (!node_object(object, s->keys)) return false;
    int left = object.present ? json_object_object_length(object.json) : 0;
    for (uint32_t i = 0; left > 0 && i < s->count; i++) {
        const scree_member *m = &s->members[i];
        node n = node_child(&object, m->name);
        if (!n.present) continue;
        if (!read_member(m, n, (char *)def + m->offset)) return false;
        left--;
    }
    return true;
}
