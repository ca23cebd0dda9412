// What a game can see of a world, digested without relying on the library's hash.
#ifndef SCREE_TESTS_OBSERVE_H
#define SCREE_TESTS_OBSERVE_H

#include "scree/scree.h"

enum view_part { SEEN_FIELDS, SEEN_CONTACTS, SEEN_EVENTS, SEEN_QUERIES, SEEN_EXPORT, SEEN_PARTS };

uint64_t observe(const scree_world *world, enum view_part part);

#endif
