// A camera that looks at a target from a distance. Y is up.
#ifndef VIEWER_CAMERA_HPP
#define VIEWER_CAMERA_HPP

#include <array>

#include "scene/scene.h"
#include "scree/export.h"
#include "viewer/api.hpp"

namespace viewer {

class Camera {
  public:
    Camera() = default;
    explicit Camera(const scene_camera &framing);

    glm::vec3 eye() const { return target - forward() * distance; }
    glm::vec3 forward() const;
    glm::vec3 right() const;
    glm::vec3 up() const;

    // Half the height of the view, at distance 1.
    float half_height() const;

    // Takes offsets from the eye, so that scenes far from the origin keep their precision.
    glm::mat4 to_clip(float aspect) const;

    // The unit direction through a place of the view, which runs from -1 to 1 and upward.
    glm::vec3 direction_through(glm::vec2 place, float aspect) const;

    // The four sides of the view, moved outward by `margin`.
    std::array<scree_plane, 4> sides(float aspect, float margin) const;

    // Turns by radians to the right and up: around the target, or on the spot.
    void orbit(glm::vec2 turn);
    void look_around(glm::vec2 turn);

    void zoom(float factor);

    glm::vec3 target{0};
    float distance = 10;

  private:
    float yaw = 0, pitch = 0; // radians; 0, 0 looks along -Z
    float fov = 45;           // vertical, in degrees
};

} // namespace viewer
#endif
