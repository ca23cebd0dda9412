// The distance of any shape from a point in its local space.
#ifndef SCREE_GEOMETRY_TOUCH_H
#define SCREE_GEOMETRY_TOUCH_H

#include "geometry/heavy.h"

// A gap above `radius` may be given as infinite.
gap shape_gap(const shape *s, const frame *f, dvec point, double radius);

#endif
