// The world as queries and inspection read it.
#ifndef SCREE_WORLD_QUERIES_H
#define SCREE_WORLD_QUERIES_H

#include "query/search.h"
#include "world/world.h"

// Brings the indices up to date, and lends them out. Any thread may call it.
scree_result world_open_search(const scree_world *w, searchable *in);

#endif
