#include "viewer/camera.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace viewer {
namespace {

constexpr float max_pitch = 1.56f; // just short of straight up, where "right" has no meaning
constexpr float near_share = 0.01f, far_share = 1000; // of the distance to the target

} // namespace

Camera::Camera(const scene_camera &framing) : target(to_glm(framing.target)), fov(framing.fov) {
    glm::vec3 offset = target - to_glm(framing.position);
    distance = glm::length(offset);
    zoom(1);
    orbit({offset.x == 0 && offset.z == 0 ? 0 : std::atan2(offset.x, -offset.z),
           std::atan2(offset.y, std::hypot(offset.x, offset.z))});
}

glm::vec3 Camera::forward() const {
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

glm::vec3 Camera::right() const { return {std::cos(yaw), 0, std::sin(yaw)}; }

glm::vec3 Camera::up() const { return glm::cross(right(), forward()); }

float Camera::half_height() const { return std::tan(glm::radians(fov) / 2); }

glm::mat4 Camera::to_clip(float aspect) const {
    return glm::perspective(glm::radians(fov), aspect, distance * near_share,
                            distance * far_share) *
           glm::lookAt(glm::vec3(0), forward(), up());
}

glm::vec3 Camera::direction_through(glm::vec2 place, float aspect) const {
    return glm::normalize(forward() +
                          (right() * place.x * aspect + up() * place.y) * half_height());
}

std::array<scree_plane, 4> Camera::sides(float aspect, float margin) const {
    auto side = [&](glm::vec3 inward, float half_size) {
        glm::vec3 normal = glm::normalize(inward + forward() * half_size);
        return scree_plane{to_scree(normal), margin - glm::dot(normal, eye())};
    };
    float half_width = half_height() * aspect;
    return {side(right(), half_width), side(-right(), half_width), side(up(), half_height()),
            side(-up(), half_height())};
}

void Camera::orbit(glm::vec2 turn) {
    yaw += turn.x;
    pitch = std::clamp(pitch + turn.y, -max_pitch, max_pitch);
}

void Camera::look_around(glm::vec2 turn) {
    glm::vec3 from = eye();
    orbit(turn);
    target = from + forward() * distance;
}

void Camera::zoom(float factor) { distance = std::clamp(distance * factor, 1e-3f, 1e8f); }

} // namespace viewer
