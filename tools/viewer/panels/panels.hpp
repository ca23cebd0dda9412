// The panels over the view. Call each between ImGui's NewFrame and Render.
#ifndef VIEWER_PANELS_PANELS_HPP
#define VIEWER_PANELS_PANELS_HPP

#include <imgui.h>

#include "viewer/state.hpp"

namespace viewer {

inline const ImVec4 warning_color(1, 0.45f, 0.4f, 1);

// Puts the next window in a corner, clear of the toolbar. 0, 0 is the top left and 1, 1 the bottom
// right.
void place_panel(ImVec2 corner, ImGuiCond when);

void show_toolbar(State &state);
void show_problem(Session &session);
void show_help(State &state);
void show_statistics(State &state, bool overlay_was_cut);
void show_settings(State &state);

// Lists bodies with their pairs. While it is open, it keeps the world's `debug` setting on.
class PairsPanel {
  public:
    void show(State &state);

  private:
    void borrow_debug(Session &session, bool wanted);
    void list_bodies(const scree_world *world);

    std::vector<scree_id> ids;
    bool only_capped = false;
    unsigned borrowed_in_load = 0; // the session's load in which it turned `debug` on, or 0
};

} // namespace viewer
#endif
