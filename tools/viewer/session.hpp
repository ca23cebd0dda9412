// The scene being viewed: loading and reloading it, and moving it through time.
#ifndef VIEWER_SESSION_HPP
#define VIEWER_SESSION_HPP

#include <filesystem>
#include <memory>

#include "viewer/camera.hpp"

namespace viewer {

class Session {
  public:
    // Throws if the scene cannot be loaded.
    Session(std::string scene_name, const scene_options &load_options);

    scene *get() const { return loaded.get(); }
    scree_world *world() const { return scene_world(get()); }
    std::string name_of(scree_id id) const;

    // Loads the scene afresh. If that fails, it sets `problem` and keeps the running world.
    void reload();
    void reload_if_saved();

    // Runs a frame, unless paused. A step that fails pauses, and sets `problem`.
    void advance(float seconds);
    void step_once();
    void set_speed(float time_scale);

    // Makes the camera the world's LOD viewer.
    void watch_from(const Camera &camera);

    // Pushes the first body that can move along a line from the eye, and returns it, or 0.
    scree_id poke(const Camera &camera, glm::vec3 direction);

    // Shows the message of a call that failed. Returns whether it succeeded.
    bool report(scree_result result);

    const std::string name;
    std::string problem; // empty when all is well
    bool paused = false;
    uint32_t color_field = 0;
    unsigned loads = 0; // rises whenever the world is replaced

  private:
    struct WatchedFile {
        std::filesystem::path path;
        std::filesystem::file_time_type written;
        std::uintmax_t size;
    };

    static WatchedFile watch(const std::filesystem::path &path);
    void load();
    void complain(const std::string &message);

    scene_options options;
    std::unique_ptr<scene, void (*)(scene *)> loaded{nullptr, scene_destroy};
    std::vector<WatchedFile> files;
};

} // namespace viewer
#endif
