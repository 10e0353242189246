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
