// Keeps each sphere in the right grid of the index, without touching those that stay parked.
#ifndef SCREE_COLLIDE_INDEX_UPKEEP_H
#define SCREE_COLLIDE_INDEX_UPKEEP_H

#include "collide/grid_sort.h"
#include "collide/roster.h"
#include "collide/sphere_index.h"

// A place that a grid or the list has let go of.
enum { HOME_LEAVING = 254, HOME_NONE = 255 };

static inline uint8_t home_of_grid(uint32_t number) { return (uint8_t)(number + 1); }

typedef struct index_upkeep {
    grid_sorter sorter;
    u32_array housed;  // the spheres of GRID_MOVERS
    u32_array members; // scratch
    radius_range radii;
    uint64_t radii_revision, movers_revision;
    float movers_slop, movers_cell_size;
    bool radii_known;
    bool movers_sorted; // GRID_MOVERS has the present positions of `housed`
    bool some_unhoused; // living spheres have HOME_NONE
    uint32_t waiting_turn;
    uint64_t drowsy_work; // spent on GRID_DROWSY since it was last merged into GRID_ASLEEP
} index_upkeep;

// Each returns false when out of memory, and leaves the index able to recover.

// Makes the roster's spheres the movers, and parks the rest.
bool index_house(sphere_index *index, spheres *s, const rules *r, const roster *movers,
                 const crew *workers);

// Sorts the movers, unless their grid already is as sorting would leave it.
bool index_sort_movers(sphere_index *index, spheres *s, const rules *r, const crew *workers);

// Makes every sphere findable, for a query.
bool index_refresh(sphere_index *index, spheres *s, const rules *r, const crew *workers);
bool index_is_fresh(const sphere_index *index, const spheres *s);

void index_free(sphere_index *index, memory *mem);

#endif
