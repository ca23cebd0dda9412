// The whole of scree's C API. base.h states the conventions that every function follows.
#ifndef SCREE_SCREE_H
#define SCREE_SCREE_H

#include "scree/base.h"
#include "scree/bodies.h"
#include "scree/colliders.h"
#include "scree/fields.h"
#include "scree/lod.h"
#include "scree/spheres.h"
#include "scree/stats.h"
#include "scree/world.h"

#endif
