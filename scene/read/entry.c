// What entries of every kind share: names, colours, paths and limits.
#include "scene/names.h"
#include "scene/read/read.h"
#include "scene/scene_limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool check_name(const loader *l, node key, const char *name) {
    if (!*name) return node_fail(key, "a name cannot be empty");
    if (strlen(name) > LIMIT_NAME_BYTES)
        return node_fail(key, "a name has at most %d bytes", LIMIT_NAME_BYTES);
    return !names_find_group(l->scene, name) ||
           node_fail(key, "the name \"%s\" is already in use", name);
}

scene_group *read_group(loader *l, node entry, const char *noun, bool spheres, bool numbered) {
    char by_index[48];
    snprintf(by_index, sizeof by_index, "%s%zu", noun, entry.index);
    const char *name = by_index;
    node key = node_child(&entry, "name");
    if (!node_text(key, &name) || !check_name(l, key, name)) return NULL;
    scene_group *group = names_add_group(l->scene, name, spheres, numbered);
    if (!group) report_memory(entry.to);
    return group && node_color(node_child(&entry, "color"), &group->color) ? group : NULL;
}

bool count_bodies(node n, uint64_t added, uint32_t limit, uint32_t *total) {
    if (added > limit - *total)
        return node_fail(n, "the scene would pass the limit of %u bodies of this kind", limit);
    *total += (uint32_t)added;
    return true;
}

char *remember_file(scene *s, const char *folder, size_t folder_length, const char *name) {
    char **slot = list_extend(&s->files, sizeof *slot, 1);
    if (!slot) return NULL;
    size_t size = folder_length + strlen(name) + 1;
    *slot = malloc(size);
    if (*slot) snprintf(*slot, size, "%.*s%s", (int)folder_length, folder, name);
    return *slot;
}

const char *read_path(loader *l, node file) {
    const char *name = "";
    if (!node_text(file, &name)) return NULL;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION // A fuzzer stays in its own folder.
    if (strpbrk(name, "/\\")) name = "";
#endif
    if (!*name) {
        node_fail(file, "the file's name is empty");
        return NULL;
    }
    const char *slash = strrchr(l->path, '/');
    size_t folder_length = slash && name[0] != '/' ? (size_t)(slash - l->path) + 1 : 0;
    char *path = remember_file(l->scene, l->path, folder_length, name);
    if (!path) report_memory(file.to);
    // A scene written on Windows has backslashes.
    if (path && access(path, F_OK) != 0)
        for (char *c = path + folder_length; *c; c++)
            if (*c == '\\') *c = '/';
    return path;
}

void note_unused(const loader *l, node entry, const char *keys, const char *reason) {
    struct json_object_iterator at = json_object_iter_begin(entry.json);
    struct json_object_iterator end = json_object_iter_end(entry.json);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *key = json_object_iter_peek_name(&at);
        char path[NODE_PATH_SIZE];
        if (words_find(keys, key) >= 0)
            report_note(entry.to, "%s: %s has no effect %s", l->path,
                        node_path(node_child(&entry, key), path), reason);
    }
}
