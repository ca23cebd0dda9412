// Keys and the pointer.
#ifndef VIEWER_CONTROLS_HPP
#define VIEWER_CONTROLS_HPP

#include <SDL.h>

#include "viewer/state.hpp"

namespace viewer {

class Controls {
  public:
    // `size` is the window's, in the units of the pointer.
    void handle(State &state, const SDL_Event &event, glm::vec2 size);

    // Acts on the keys that are held: walks the character or flies the camera.
    void hold(State &state, float seconds, bool has_keyboard);

    // Keeps the followed body in view.
    static void follow(State &state, float seconds);

  private:
    void press(State &state, const SDL_KeyboardEvent &key);
    void drag(State &state, const SDL_MouseMotionEvent &motion, glm::vec2 size);

    float dragged = -1; // pixels since the left button went down in the view; negative if it is up
    bool wants_jump = false;
};

} // namespace viewer
#endif
