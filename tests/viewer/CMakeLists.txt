# These tests run the real program, the window's under Xvfb.

if(NOT TARGET scree_viewer OR NOT TARGET scree_cli OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
# The viewer has one thread, and ThreadSanitizer cannot follow those of the graphics driver.
if(SCREE_SANITIZE MATCHES thread)
  return()
endif()

set(areas picture)
find_program(XVFB_PROGRAM Xvfb)
find_program(XDOTOOL_PROGRAM xdotool)
if(XVFB_PROGRAM AND XDOTOOL_PROGRAM)
  list(APPEND areas window)
else()
  message(STATUS "scree: the window's tests are left out; they need xvfb and xdotool")
endif()

foreach(area IN LISTS areas)
  set(name test_viewer_${area})
  scree_add_test(${name} SOURCES test_${area}.c harness.c LIBRARIES scree_scene)
  if(TARGET ${name})
    target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700
                               PROGRAM="$<TARGET_FILE:scree_cli>")
    add_dependencies(${name} scree_cli)
  endif()
endforeach()
if(TARGET test_viewer_picture)
  pkg_check_modules(STB REQUIRED QUIET IMPORTED_TARGET stb)
  target_link_libraries(test_viewer_picture PRIVATE PkgConfig::STB)
endif()
