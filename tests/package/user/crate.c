// Succeeds if the installed scree_rigid finds its Jolt, and lets a crate fall.
#include <stdio.h>

#include "scree/rigid.h"
#include "scree/scree.h"

int main(void) {
    scree_collider_def crate;
    scree_collider_def_init(&crate, sizeof crate, SCREE_SHAPE_BOX, SCREE_ROLE_DYNAMIC);
    scree_world *world = NULL;
    scree_id id;
    if (scree_world_create(NULL, &world) || scree_rigid_attach(world, NULL) ||
        scree_collider_spawn(world, &crate, &id) || scree_world_update(world, 0.06f, NULL) ||
        scree_collider_get_def(world, id, &crate))
        fprintf(stderr, "%s\n", scree_error_message());
    scree_world_destroy(world);
    return crate.position.y < 0 ? 0 : 1;
}
