// assimp passes over a vertex line that it does not expect, without a word, and every later face
// then gets the wrong corners. A byte-order mark, an indent, ".5" or a colour is enough for that.
#include "scene/input/obj_text.h"

#include "scene/input/text.h"
#include "scene/scene_limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct obj {
    const char *at;
    size_t line, vertices;
    list *plain;
    const report *to;
} obj;

static size_t break_size(const char *c) { return *c == '\r' ? 1U + (c[1] == '\n') : *c == '\n'; }

// Moves to the line's next word and returns its size; 0 at a comment or the line's end.
static size_t next_word(obj *o) {
    for (;;) {
        o->at += strspn(o->at, " \t");
        if (*o->at != '\\' || !break_size(o->at + 1)) break;
        o->at += 1 + break_size(o->at + 1);
        o->line++;
    }
    return strcspn(o->at, " \t\r\n#\\");
}

static int shown_size(size_t size) { return size < 40 ? (int)size : 40; }

static bool put(obj *o, const char *prefix, const char *word, size_t size) {
    return text_append(o->plain, prefix, strlen(prefix), o->to) &&
           text_append(o->plain, word, size, o->to);
}

// What follows x, y and z is a weight or a colour, and neither shapes a triangle.
static bool copy_vertex(obj *o) {
    for (int axis = 0; axis < 3; axis++) {
        size_t size = next_word(o);
        char *end = NULL;
        if (size == 0 || strspn(o->at, "0123456789+-.eE") != size ||
            !isfinite(strtof(o->at, &end)) || end != o->at + size)
            return report_input(o->to,
                                "line %zu: a vertex needs three finite numbers, found \"%.*s\"",
                                o->line, shown_size(size), o->at);
        if (!put(o, axis == 0 ? "\nv " : " ", "0", *o->at == '.') || !put(o, "", o->at, size))
            return false;
        o->at += size;
    }
    o->vertices++;
    return true;
}

static bool copy_face(obj *o) {
    size_t corners = 0;
    for (size_t size = 0; (size = next_word(o)) > 0; corners++, o->at += size) {
        char *end = NULL;
        long long index = strtoll(o->at, &end, 10);
        if (index == 0 || index > (long long)o->vertices || index < -(long long)o->vertices ||
            (end != o->at + size && *end != '/'))
            return report_input(
                o->to, "line %zu: \"%.*s\" is not the index of one of the %zu vertices above",
                o->line, shown_size(size), o->at, o->vertices);
        if (!put(o, corners == 0 ? "\nf " : " ", o->at, (size_t)(end - o->at))) return false;
    }
    return corners > 0 || report_input(o->to, "line %zu: a face has no corners", o->line);
}

static bool copy_lines(obj *o) {
    for (o->line = 1; *o->at; o->line++) {
        char kind = next_word(o) == 1 ? *o->at++ : ' ';
        if ((kind == 'v' && !copy_vertex(o)) || (kind == 'f' && !copy_face(o))) return false;
        o->at += strcspn(o->at, "\r\n");
        o->at += break_size(o->at);
    }
    return put(o, "\n", "", 0);
}

bool obj_text_read(FILE *file, list *plain, const report *to) {
    list text = {0};
    bool ok = text_read_all(file, LIMIT_MESH_MEGABYTES, &text, to) &&
              copy_lines(&(obj){.at = text.items, .plain = plain, .to = to});
    list_free(&text);
    return ok;
}
