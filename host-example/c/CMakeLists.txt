# A project that uses Ludogen: an installed one or, with -DLUDOGEN_CHECKOUT=FOLDER, its source.

cmake_minimum_required(VERSION 3.16)
project(first C)

if(LUDOGEN_CHECKOUT)
  add_subdirectory("${LUDOGEN_CHECKOUT}/ffi/library" ludogen)
else()
  find_package(ludogen 0.2 REQUIRED)
endif()

add_executable(first first.c)
target_link_libraries(first PRIVATE ludogen::ludogen)

add_executable(first-static first.c)
target_link_libraries(first-static PRIVATE ludogen::static)
