cmake_minimum_required(VERSION 3.25)
project(MrfPlayground VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
endif()
include(cmake/libraries.cmake)
include(cmake/embed.cmake)

# A fused multiply-add rounds differently, and every build must give the same bits. Kernels share scratch arrays
# between floats and integers.
add_compile_options(-ffp-contract=off -fno-strict-aliasing -Wall -Wextra -Wno-missing-field-initializers)

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")  # lets ccache work with the precompiled header
endif()

# Each folder of src/ is one target, and links only to the layers that it may include.
function(mrf_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  add_library(mrf_${name} STATIC ${sources})
  list(TRANSFORM ARGN PREPEND mrf_)
  target_link_libraries(mrf_${name} PUBLIC ${ARGN})
  if(ARGN)
    target_precompile_headers(mrf_${name} REUSE_FROM mrf_base)
  endif()
endfunction()

mrf_layer(base)
target_include_directories(mrf_base PUBLIC src)
target_link_libraries(mrf_base PUBLIC core_libraries)
set(common_headers <algorithm> <chrono> <cmath> <condition_variable> <functional> <map> <memory>
  <optional> <thread> <variant> <vector> <fmt/format.h>)
target_precompile_headers(mrf_base PRIVATE ${common_headers})
mrf_layer(model base)
mrf_layer(solvers model)
if(NOT EMSCRIPTEN)
  # Only its headers and its library: its compiler flags would not match the precompiled header.
  set(highs $<IF:$<TARGET_EXISTS:highs::highs>,highs::highs,highs>)
  target_include_directories(mrf_solvers SYSTEM PRIVATE $<TARGET_PROPERTY:${highs},INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(mrf_solvers INTERFACE $<LINK_ONLY:${highs}>)
  # A packaged HiGHS may need a newer C++ library than the compiler's. It brings its own.
  target_link_options(mrf_solvers INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--allow-shlib-undefined>)
endif()
mrf_layer(problems model)
mrf_layer(formats model)
target_link_libraries(mrf_formats PRIVATE stb)
mrf_layer(experiment solvers problems formats)
file(GLOB examples CONFIGURE_DEPENDS assets/*.png assets/*.npy assets/tables/*.json)
mrf_embed(mrf_experiment ExampleFiles ${examples})

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(mrf ${cli_sources})
target_link_libraries(mrf PRIVATE mrf_experiment CLI11::CLI11)
# Parsing flags is not worth the optimiser's time.
set_source_files_properties(src/cli/main.cpp PROPERTIES COMPILE_OPTIONS -O1)

include(cmake/ui.cmake)
if(EMSCRIPTEN)
  include(cmake/page.cmake)
  include(cmake/wasm_targets.cmake)
else()
  include(CTest)
  if(BUILD_TESTING)
    add_subdirectory(tests)
  endif()
endif()
