#include "viewer/session.hpp"

#include <algorithm>
#include <cstdio>

#include "scree/forces.h"
#include "scree/lod.h"
#include "scree/queries.h"
#include "scree/stats.h"
#include "scree/step.h"

namespace viewer {
namespace {

constexpr float longest_frame = 0.1f;
constexpr float poke_reach = 100;  // in camera distances
constexpr float poke_speed = 0.5f; // in camera distances a second

} // namespace

Session::Session(std::string scene_name, const scene_options &load_options)
    : name(std::move(scene_name)), options(load_options) {
    load();
}

Session::WatchedFile Session::watch(const std::filesystem::path &path) {
    // A missing file gives fixed values, so it counts as changed when it comes back.
    std::error_code ignored;
    return {path, std::filesystem::last_write_time(path, ignored),
            std::filesystem::file_size(path, ignored)};
}

void Session::load() {
    // Taken before reading, so that a save during a long load is not missed.
    for (WatchedFile &file : files) file = watch(file.path);
    scene_error error{};
    decltype(loaded) fresh(scene_load(name.c_str(), &options, &error), scene_destroy);
    if (!fresh && error.bad_input) throw BadInput(error.message);
    if (!fresh) throw std::runtime_error(error.message);
    check(scene_paint(fresh.get(), &color_field));
    loaded = std::move(fresh);
    loads++;

    std::vector<WatchedFile> read;
    for (uint32_t i = 0; const char *path = scene_file(get(), i); i++) {
        auto known = std::find_if(files.begin(), files.end(),
                                  [&](const WatchedFile &file) { return file.path == path; });
        read.push_back(known == files.end() ? watch(path) : *known);
    }
    files = std::move(read);
}

void Session::reload() {
    try {
        load();
        problem.clear();
    } catch (const std::exception &failure) {
        complain(failure.what());
    }
}

void Session::reload_if_saved() {
    bool saved = std::any_of(files.begin(), files.end(), [](const WatchedFile &file) {
        WatchedFile now = watch(file.path);
        return now.written != file.written || now.size != file.size;
    });
    if (saved) reload();
}

void Session::complain(const std::string &message) {
    if (message != problem) (void)std::fprintf(stderr, "scree: %s\n", message.c_str());
    problem = message;
}

bool Session::report(scree_result result) {
    char cause[SCENE_MESSAGE_SIZE];
    if (result != SCREE_OK) complain(scene_explain(get(), cause));
    return result == SCREE_OK;
}

std::string Session::name_of(scree_id id) const {
    char text[SCENE_NAME_SIZE];
    return scene_body_name(get(), id, 0, text);
}

void Session::advance(float seconds) {
    if (paused) return;
    // A world that cannot keep up runs slowly, and does not stall the window with extra steps.
    scree_stats stats;
    check(scree_world_get_stats(world(), &stats, sizeof stats));
    float timestep = settings_of(world()).timestep;
    seconds = std::min(seconds, stats.step_ms > 1000 * timestep ? timestep : longest_frame);
    paused = !report(scree_world_update(world(), seconds, nullptr));
}

void Session::step_once() {
    paused = true;
    report(scree_world_step(world()));
}

void Session::set_speed(float time_scale) {
    scree_world_def def = settings_of(world());
    def.time_scale = time_scale;
    report(scree_world_set_def(world(), &def));
}

void Session::watch_from(const Camera &camera) {
    scree_viewer from{to_scree(camera.eye()), to_scree(camera.forward())};
    report(scree_world_set_viewers(world(), &from, sizeof from, 1));
}

scree_id Session::poke(const Camera &camera, glm::vec3 direction) {
    glm::vec3 end = camera.eye() + direction * camera.distance * poke_reach;
    scree_cast cast{to_scree(camera.eye()), to_scree(end), 0};
    scree_hit hits[16];
    uint32_t count = 0;
    if (!report(scree_query_cast_all(world(), &cast, nullptr, hits, sizeof *hits, 16, &count))) {
        return 0;
    }
    // The camera is often within a solid that it sees through: outside a container, say.
    const scree_hit *last = hits + std::min(count, 16U);
    const scree_hit *hit =
        std::find_if(std::cbegin(hits), last, [](const scree_hit &h) { return h.distance > 0; });
    if (hit == last || !(hit->kind & (SCREE_KIND_SPHERE | SCREE_KIND_DYNAMIC))) return 0;
    auto mass = field_of<float>(world(), hit->body, SCREE_FIELD_MASS);
    scree_vec3 impulse = to_scree(direction * mass * poke_speed * camera.distance);
    report(scree_body_apply_impulse(world(), hit->body, &impulse, &hit->point));
    return hit->body;
}

} // namespace viewer
