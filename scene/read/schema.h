// Reading a definition struct by the library's own description of it, so that every setting and
// field is a key.
#ifndef SCENE_READ_SCHEMA_H
#define SCENE_READ_SCHEMA_H

#include "scene/read/node.h"
#include "scree/fields.h"

enum { SCHEMA_MOST_MEMBERS = 96 };

typedef struct schema {
    scree_member members[SCHEMA_MOST_MEMBERS];
    uint32_t count;
    char keys[2048]; // "a|b|c"
} schema;

// Describes a `scree_struct`. `own_keys` are also allowed, and left for the caller to read.
bool schema_init(schema *s, uint32_t which, const char *own_keys, const report *to);

// Refuses unknown keys, and writes the others into `def`. Ids are left to the caller.
bool schema_read(const schema *s, node object, void *def);

#endif
