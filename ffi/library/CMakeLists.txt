# For add_subdirectory or FetchContent: has Cargo build the library, and defines the same targets as
# the release archive does. See docs/installing.md.

cmake_minimum_required(VERSION 3.16)
project(ludogen NONE)

find_program(LUDOGEN_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT LUDOGEN_CARGO)
  message(FATAL_ERROR "Building Ludogen needs Rust. Install it, or set LUDOGEN_CARGO to the path of cargo.")
endif()
set(LUDOGEN_PROFILE dist CACHE STRING "Cargo's profile. Searches are slow unless they are optimised.")
set(LUDOGEN_RUST_TARGET "" CACHE STRING "The Rust target, when it is not this machine's")
set(LUDOGEN_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(LUDOGEN_CARGO_FLAGS "" CACHE STRING "A list of more options for cargo build, such as --offline")

set(flags --profile ${LUDOGEN_PROFILE} --target-dir "${LUDOGEN_TARGET_DIR}" ${LUDOGEN_CARGO_FLAGS})
set(built "${LUDOGEN_TARGET_DIR}")
if(LUDOGEN_RUST_TARGET)
  list(APPEND flags --target ${LUDOGEN_RUST_TARGET})
  string(APPEND built "/${LUDOGEN_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile Ludogen, set LUDOGEN_RUST_TARGET, as in aarch64-unknown-linux-gnu.")
endif()
if(LUDOGEN_PROFILE STREQUAL "dev")
  string(APPEND built "/debug")
else()
  string(APPEND built "/${LUDOGEN_PROFILE}")
endif()

set(static "${built}/libludogen.a")
set(shared "${built}/libludogen.so")
set(import "")
set(system ${CMAKE_DL_LIBS} m)
if(WIN32)
  set(shared "${built}/ludogen.dll")
  set(import "${built}/libludogen.dll.a")
  set(system ws2_32 userenv ntdll dbghelp)
  if(MSVC)
    set(static "${built}/ludogen.lib")
    set(import "${built}/ludogen.dll.lib")
  endif()
elseif(APPLE)
  set(shared "${built}/libludogen.dylib")
elseif(NOT ANDROID)
  list(APPEND system pthread)
endif()

# Cargo knows what is out of date, so it is always run.
add_custom_target(ludogen_cargo
  COMMAND "${LUDOGEN_CARGO}" build --locked -p ludogen-library ${flags}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${static}" "${shared}" ${import}
  USES_TERMINAL VERBATIM)

get_filename_component(headers "${CMAKE_CURRENT_SOURCE_DIR}/../../include" ABSOLUTE)
add_library(ludogen::headers INTERFACE IMPORTED GLOBAL)
set_target_properties(ludogen::headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${headers}")

add_library(ludogen::ludogen SHARED IMPORTED GLOBAL)
set_target_properties(ludogen::ludogen PROPERTIES
  IMPORTED_LOCATION "${shared}"
  IMPORTED_IMPLIB "${import}"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_LINK_LIBRARIES ludogen::headers)
add_dependencies(ludogen::ludogen ludogen_cargo)

add_library(ludogen::static STATIC IMPORTED GLOBAL)
set_target_properties(ludogen::static PROPERTIES
  IMPORTED_LOCATION "${static}"
  INTERFACE_LINK_LIBRARIES "ludogen::headers;${system}")
add_dependencies(ludogen::static ludogen_cargo)
