#include "scene/read/node.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

node node_child(const node *object, const char *key) {
    node child = {.to = object->to, .parent = object, .key = key};
    child.present = json_object_object_get_ex(object->json, key, &child.json);
    return child;
}

node node_item(const node *array, size_t index) {
    node item = {.to = array->to, .parent = array, .index = index};
    item.present = index < node_count(*array);
    if (item.present) item.json = json_object_array_get_idx(array->json, index);
    return item;
}

bool node_has(const node *object, const char *key) { return node_child(object, key).present; }

bool node_is(node n, json_type type) { return n.present && json_object_is_type(n.json, type); }

size_t node_count(node n) {
    return node_is(n, json_type_array) ? json_object_array_length(n.json) : 0;
}

const char *node_path(node n, char path[NODE_PATH_SIZE]) {
    size_t depth = 0, used = 0;
    for (const node *above = n.parent; above; above = above->parent) depth++;
    path[0] = 0;
    for (; depth > 0; depth--, used = strlen(path)) {
        const node *part = &n;
        for (size_t up = 1; up < depth && part->parent; up++) part = part->parent;
        if (part->key)
            snprintf(path + used, NODE_PATH_SIZE - used, "%s%.80s", used ? "." : "", part->key);
        else
            snprintf(path + used, NODE_PATH_SIZE - used, "[%zu]", part->index);
    }
    return path;
}

bool node_blame(node n) {
    char path[NODE_PATH_SIZE];
    return report_within(n.to, n.parent ? node_path(n, path) : "top level");
}

bool node_fail(node n, const char *format, ...) {
    char cause[SCENE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report_input(n.to, "%s", cause);
    return node_blame(n);
}

bool node_expected(node n, const char *what) {
    if (node_is(n, json_type_array))
        return node_fail(n, "expected %s, found an array of %zu", what, node_count(n));
    if (node_is(n, json_type_object)) return node_fail(n, "expected %s, found an object", what);
    return node_fail(n, "expected %s, found %.60s", what,
                     json_object_to_json_string_ext(n.json, JSON_C_TO_STRING_NOSLASHESCAPE));
}

// The library's messages read "field: cause", and fields are named as keys are.
bool node_call(node n, scree_result result) {
    if (result == SCREE_OK) return true;
    const char *message = scree_error_message();
    size_t field = strspn(message, "abcdefghijklmnopqrstuvwxyz_");
    char key[64], path[NODE_PATH_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)field, message);
    report_library(n.to, result);
    if (!n.parent || !message[field] || !strchr(":[.", message[field]) || !node_has(&n, key))
        return node_blame(n);
    bool bad_input = n.to->error->bad_input;
    report_input(n.to, "%s.%s", node_path(n, path), message);
    n.to->error->bad_input = bad_input;
    return false;
}

bool node_require(node n, const char *keys) {
    while (*keys) {
        char key[64];
        size_t length = strcspn(keys, "|");
        snprintf(key, sizeof key, "%.*s", (int)length, keys);
        if (!node_has(&n, key)) return node_fail(n, "the key \"%s\" is missing", key);
        keys += length + (keys[length] == '|');
    }
    return true;
}

bool node_object(node n, const char *keys) {
    if (!n.present) return true;
    if (!node_is(n, json_type_object)) return node_expected(n, "an object");
    struct json_object_iterator at = json_object_iter_begin(n.json);
    struct json_object_iterator end = json_object_iter_end(n.json);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *key = json_object_iter_peek_name(&at);
        if (words_find(keys, key) >= 0) continue;
        suggestion nearest = {.word = key};
        suggestion_offer_all(&nearest, keys);
        return node_fail(node_child(&n, key), "unknown key; did you mean \"%s\"?", nearest.best);
    }
    return true;
}

bool node_array(node n) {
    return !n.present || node_is(n, json_type_array) || node_expected(n, "an array");
}
