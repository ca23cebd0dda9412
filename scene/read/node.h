// A place in a scene file, and reading typed values from it with errors that name the place.
#ifndef SCENE_READ_NODE_H
#define SCENE_READ_NODE_H

#include "scene/report.h"

#include <json.h>

typedef struct node {
    const report *to;
    const struct node *parent; // NULL at the root.
    const char *key;           // NULL in an array.
    size_t index;
    json_object *json;
    bool present;
} node;

enum { NODE_PATH_SIZE = 256 };

node node_child(const node *object, const char *key);
node node_item(const node *array, size_t index);
bool node_has(const node *object, const char *key);
bool node_is(node n, json_type type);
// The number of an array's items; 0 for anything else.
size_t node_count(node n);
// Such as "spheres[2].radius".
const char *node_path(node n, char path[NODE_PATH_SIZE]);

// All three return false. The second puts the node's path before an error that is already there.
bool node_fail(node n, const char *format, ...) SCENE_PRINTF(2, 3);
bool node_blame(node n);
bool node_expected(node n, const char *what);

// Passes if a library call for this node succeeded.
bool node_call(node n, scree_result result);

// Fails unless the object has each of the keys in "a|b|c".
bool node_require(node n, const char *keys);

// From here on, a node that is absent passes and leaves the value as it is.

// An object with no keys but those in "a|b|c".
bool node_object(node n, const char *keys);
bool node_array(node n);
bool node_text(node n, const char **value);
bool node_flag(node n, uint32_t *value);
bool node_choice(node n, const char *choices, uint32_t *value);
bool node_float(node n, float min, float max, float *value);
bool node_vec3(node n, scree_vec3 *value);
// Three numbers, or one for all three.
bool node_size(node n, scree_vec3 *value);
bool node_quat(node n, scree_quat *value);
// The keys "min" and "max" of an object.
bool node_corners(node n, scree_bounds *value);
bool node_uint64(node n, uint64_t min, uint64_t max, uint64_t *value);
bool node_uint32(node n, uint32_t min, uint32_t max, uint32_t *value);
bool node_int32(node n, int32_t *value);
bool node_bits(node n, uint32_t *value);
bool node_color(node n, uint32_t *value);

#endif
