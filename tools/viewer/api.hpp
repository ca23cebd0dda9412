// The C API in C++ terms: failures as exceptions, and buffers as vectors.
#ifndef VIEWER_API_HPP
#define VIEWER_API_HPP

#include <stdexcept>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "scree/bodies.h"
#include "scree/world.h"

namespace viewer {

// A failure that the user can mend.
struct BadInput : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void check(scree_result result) {
    if (result != SCREE_OK) throw std::runtime_error(scree_error_message());
}

inline glm::vec3 to_glm(scree_vec3 v) { return {v.x, v.y, v.z}; }
inline scree_vec3 to_scree(glm::vec3 v) { return {v.x, v.y, v.z}; }

// Calls `read(items, capacity, &count)` until `items` has held the full count.
template <class Item, class Read> void read_all(std::vector<Item> &items, Read read) {
    for (bool fitted = false; !fitted;) {
        uint32_t count = 0;
        check(read(items.data(), static_cast<uint32_t>(items.size()), &count));
        fitted = count <= items.size();
        items.resize(count);
    }
}

template <class Value> Value field_of(const scree_world *world, scree_id id, uint32_t field) {
    Value value{};
    check(scree_body_get(world, id, field, &value, sizeof value));
    return value;
}

inline scree_world_def settings_of(const scree_world *world) {
    scree_world_def def;
    check(scree_world_def_init(&def, sizeof def));
    check(scree_world_get_def(world, &def));
    return def;
}

} // namespace viewer
#endif
