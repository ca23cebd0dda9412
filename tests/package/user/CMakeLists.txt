# A user's project in plain C. check.sh copies it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(SCREE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(scree GIT_REPOSITORY ${SCREE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(scree)
else()
  find_package(scree 1 REQUIRED)
endif()

function(add_program name source library)
  if(TARGET ${library})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${library})
  endif()
endfunction()

add_program(hello "hello.c;clashing_names.c" scree::scree)
add_program(hello_shared hello.c scree::shared)
add_program(crate "crate.c;clashing_names.c" scree::rigid)
add_program(crate_shared crate.c scree::rigid_shared)
