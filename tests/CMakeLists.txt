set(BUILD_GMOCK OFF CACHE BOOL "")
set(INSTALL_GTEST OFF CACHE BOOL "")
# Tests spend their time in the product, so optimising them would only slow the build.
add_compile_options(-O1)
mrf_library(googletest google/googletest v1.18.0)
target_compile_options(gtest PRIVATE -w)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE mrf_experiment stb GTest::gtest_main)
target_compile_definitions(unit_tests PRIVATE MRF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(unit_tests PRIVATE ${common_headers} <gtest/gtest.h>)

include(GoogleTest)
gtest_discover_tests(unit_tests)

add_executable(sampler_baseline bench/sampler_baseline.cpp)
target_compile_options(sampler_baseline PRIVATE -O3)

# Optional, and never shipped: it links Debian's libmaxflow, whose licence is not ours.
find_path(MAXFLOW_INCLUDE_DIR maxflow.h PATH_SUFFIXES maxflow-3.0)
find_library(MAXFLOW_LIBRARY maxflow PATH_SUFFIXES ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
if(MAXFLOW_INCLUDE_DIR AND MAXFLOW_LIBRARY)
  add_executable(cut_bench bench/cut_bench.cpp)
  target_compile_options(cut_bench PRIVATE -O3)  # the peer's set-up is compiled here
  target_include_directories(cut_bench SYSTEM PRIVATE ${MAXFLOW_INCLUDE_DIR})
  target_link_libraries(cut_bench PRIVATE mrf_solvers ${MAXFLOW_LIBRARY})
endif()
