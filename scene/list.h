// A growing array of items of one size. All zero is an empty one.
#ifndef SCENE_LIST_H
#define SCENE_LIST_H

#include <stddef.h>

typedef struct list {
    void *items;
    size_t count, capacity;
} list;

// Appends `count` items and returns the first, uninitialised; NULL when memory is short.
void *list_extend(list *l, size_t item_size, size_t count);
void list_free(list *l);

#endif
