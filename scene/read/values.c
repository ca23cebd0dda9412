// The typed readers of node.h.
#include "scene/read/node.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_number(node n) { return node_is(n, json_type_int) || node_is(n, json_type_double); }

static const char *spelling(node n) { return json_object_get_string(n.json); }

bool node_text(node n, const char **value) {
    if (!n.present) return true;
    if (!node_is(n, json_type_string)) return node_expected(n, "a text in quotes");
    *value = spelling(n);
    return true;
}

bool node_flag(node n, uint32_t *value) {
    if (!n.present) return true;
    bool binary = node_is(n, json_type_int) && words_find("0|1", spelling(n)) >= 0;
    if (!binary && !node_is(n, json_type_boolean)) return node_expected(n, "true or false");
    *value = json_object_get_boolean(n.json) != 0;
    return true;
}

bool node_choice(node n, const char *choices, uint32_t *value) {
    if (!n.present) return true;
    int index = node_is(n, json_type_string) ? words_find(choices, spelling(n)) : -1;
    if (index >= 0) {
        *value = (uint32_t)index;
        return true;
    }
    char what[256] = "one of ";
    size_t used = strlen(what);
    for (const char *c = choices; *c && used + 3 < sizeof what; c++) {
        if (*c == '|') what[used++] = ',';
        what[used++] = (char)(*c == '|' ? ' ' : *c);
    }
    return node_expected(n, what);
}

bool node_float(node n, float min, float max, float *value) {
    if (!n.present) return true;
    if (!is_number(n)) return node_expected(n, "a number");
    double exact = json_object_get_double(n.json);
    // Up to here a number rounds to the largest float, whose usual spelling lies just above it.
    if (fabs(exact) >= 0x1.ffffffp127)
        return node_fail(n, "%.40s is too large for a 32-bit float", spelling(n));
    float number = (float)fmin(fmax(exact, (double)-FLT_MAX), (double)FLT_MAX);

    if (number < min)
        return node_fail(n, "must be at least %g, not %.40s", (double)min, spelling(n));
    if (number > max)
        return node_fail(n, "must be at most %g, not %.40s", (double)max, spelling(n));
    *value = number;
    return true;
}

static bool read_floats(node n, const char *what, size_t count, float *values) {
    if (node_count(n) != count) return node_expected(n, what);
    for (size_t i = 0; i < count; i++)
        if (!node_float(node_item(&n, i), -FLT_MAX, FLT_MAX, &values[i])) return false;
    return true;
}

bool node_vec3(node n, scree_vec3 *value) {
    float v[3] = {0};
    if (!n.present) return true;
    if (!read_floats(n, "three numbers [x, y, z]", 3, v)) return false;
    *value = (scree_vec3){v[0], v[1], v[2]};
    return true;
}

bool node_size(node n, scree_vec3 *value) {
    if (!is_number(n)) return node_vec3(n, value);
    if (!node_float(n, -FLT_MAX, FLT_MAX, &value->x)) return false;
    value->y = value->z = value->x;
    return true;
}

bool node_quat(node n, scree_quat *value) {
    float q[4] = {0};
    if (!n.present) return true;
    if (!read_floats(n, "a quaternion [x, y, z, w]", 4, q)) return false;
    *value = (scree_quat){q[0], q[1], q[2], q[3]};
    return true;
}

bool node_corners(node n, scree_bounds *value) {
    if (!n.present) return true;
    if (!node_require(n, "min|max") || !node_vec3(node_child(&n, "min"), &value->min) ||
        !node_vec3(node_child(&n, "max"), &value->max))
        return false;
    bool ordered = value->min.x <= value->max.x && value->min.y <= value->max.y &&
                   value->min.z <= value->max.z;
    return ordered || node_fail(n, "min must not exceed max on any axis");
}

// 1e6 and 4.0 are whole numbers too.
static bool is_whole(node n) {
    if (!node_is(n, json_type_double)) return node_is(n, json_type_int);
    double number = json_object_get_double(n.json);
    return floor(number) >= number;
}

bool node_uint64(node n, uint64_t min, uint64_t max, uint64_t *value) {
    if (!n.present) return true;
    if (!is_whole(n)) return node_expected(n, "a whole number");
    double rounded = json_object_get_double(n.json);
    bool fits = rounded >= 0 && (node_is(n, json_type_int) || rounded <= 0x1p53);
    uint64_t number = fits ? json_object_get_uint64(n.json) : 0;
    if (!fits || number < min || number > max)
        return node_fail(n, "must be from %" PRIu64 " to %" PRIu64 ", not %.40s", min, max,
                         spelling(n));
    *value = number;
    return true;
}

bool node_uint32(node n, uint32_t min, uint32_t max, uint32_t *value) {
    uint64_t wide = *value;
    if (!node_uint64(n, min, max, &wide)) return false;
    *value = (uint32_t)wide;
    return true;
}

bool node_int32(node n, int32_t *value) {
    if (!n.present) return true;
    double number = is_whole(n) ? json_object_get_double(n.json) : HUGE_VAL;
    if (number < INT32_MIN || number > INT32_MAX)
        return node_expected(n, "a whole number of 32 bits");
    *value = (int32_t)number;
    return true;
}

static bool read_hex(node n, const char *prefix, size_t fewest, size_t most, uint32_t *value) {
    if (!node_is(n, json_type_string) || strncmp(spelling(n), prefix, strlen(prefix)) != 0)
        return false;
    const char *digits = spelling(n) + strlen(prefix);
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || count < fewest || count > most) return false;
    *value = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

bool node_bits(node n, uint32_t *value) {
    if (!n.present || read_hex(n, "0x", 1, 8, value)) return true;
    if (is_number(n)) return node_uint32(n, 0, UINT32_MAX, value);
    if (!node_is(n, json_type_string) || strcmp(spelling(n), "all") != 0)
        return node_expected(n, "a bit set, such as 5, \"0xF0\" or \"all\"");
    *value = UINT32_MAX;
    return true;
}

bool node_color(node n, uint32_t *value) {
    if (!n.present || read_hex(n, "#", 6, 6, value) || read_hex(n, "0x", 6, 6, value)) return true;
    if (is_number(n)) return node_uint32(n, 0, 0xFFFFFF, value);
    if (node_count(n) != 3) return node_expected(n, "a colour, such as \"#ff8000\" or [1, 0.5, 0]");
    *value = 0;
    for (size_t i = 0; i < 3; i++) {
        float share = 0;
        if (!node_float(node_item(&n, i), 0, 1, &share)) return false;
        *value = *value << 8U | (uint32_t)lroundf(share * 255);
    }
    return true;
}
