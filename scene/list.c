#include "scene/list.h"

#include <stdint.h>
#include <stdlib.h>

void *list_extend(list *l, size_t item_size, size_t count) {
    if (count > SIZE_MAX / 4 / item_size - l->count) return NULL;
    size_t needed = l->count + count;
    if (needed > l->capacity || !l->items) {
        size_t capacity = l->capacity + l->capacity / 2 + 8;
        if (capacity < needed) capacity = needed;
        void *items = realloc(l->items, capacity * item_size);
        if (!items) return NULL;
        l->items = items;
        l->capacity = capacity;
    }
    void *first = (char *)l->items + l->count * item_size;
    l->count = needed;
    return first;
}

void list_free(list *l) {
    free(l->items);
    *l = (list){0};
}
