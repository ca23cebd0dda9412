// An SDL window with a current OpenGL 3.3 context.
#ifndef VIEWER_DISPLAY_HPP
#define VIEWER_DISPLAY_HPP

#include <SDL.h>

namespace viewer {

class Display {
  public:
    enum class Kind { window, offscreen };

    explicit Display(Kind kind);
    ~Display() { close(); }
    Display(const Display &) = delete;
    Display &operator=(const Display &) = delete;

    // Whether the processor does the drawing.
    static bool is_software();

    SDL_Window *window = nullptr;
    SDL_GLContext context = nullptr;

  private:
    bool open(const char *driver, Kind kind);
    void close();
};

} // namespace viewer
#endif
