#include "solve/kinematics.h"

static void count_down_target(collider *c, float seconds) {
    c->target_seconds -= seconds;
    if (c->target_seconds > 0.01f * seconds) return;
    c->pose = c->target;
    c->target_seconds = 0;
    c->velocity = c->spin = v3_splat(0);
}

void kinematics_advance(colliders *all, const collider_index *index, float seconds, bool is_first) {
    bool moved = false;
    for (uint32_t i = 0; i < index->moving.count; i++) {
        collider *c = &all->slots.data[index->moving.data[i]];
        if (is_first) c->previous = c->pose;
        if (c->motion != SCREE_MOTION_KINEMATIC || !(collider_moves(c) || c->target_seconds > 0))
            continue;
        c->pose = collider_pose_after(c, seconds);
        if (c->target_seconds > 0) count_down_target(c, seconds);
        moved = true;
    }
    all->moving_revision += moved;
}
