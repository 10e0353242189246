# Libraries come from .tools/ if `./dev libraries` can put them there, else from the system, else from their makers.
include(FetchContent)

set(tools ${PROJECT_SOURCE_DIR}/.tools)
find_program(MRF_CONDA NAMES micromamba mamba conda)
if(MRF_CONDA AND NOT EXISTS ${tools}/libraries)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/dev libraries COMMAND_ERROR_IS_FATAL ANY)
endif()
list(PREPEND CMAKE_PREFIX_PATH ${tools}/libraries)
list(PREPEND CMAKE_FIND_ROOT_PATH ${tools}/libraries)
foreach(name imgui libstb googletest)
  if(EXISTS ${tools}/sources/${name})
    string(TOUPPER ${name} upper)
    set(FETCHCONTENT_SOURCE_DIR_${upper} ${tools}/sources/${name})
  endif()
endforeach()

function(mrf_library name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} SYSTEM ${ARGN})
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

add_library(core_libraries INTERFACE)
if(EMSCRIPTEN)
  # Their headers are all that WebAssembly needs.
  target_include_directories(core_libraries SYSTEM INTERFACE ${tools}/libraries/include)
  add_library(CLI11::CLI11 INTERFACE IMPORTED)
else()
  foreach(part TESTS EXAMPLES CONTRIB INSTALL)
    set(HWY_ENABLE_${part} OFF CACHE BOOL "")
  endforeach()
  mrf_library(hwy google/highway 1.4.0 FIND_PACKAGE_ARGS 1.4 GLOBAL)
  mrf_library(fmt fmtlib/fmt 12.2.0 FIND_PACKAGE_ARGS 12 GLOBAL)
  mrf_library(nlohmann_json nlohmann/json v3.12.0 FIND_PACKAGE_ARGS 3.12 GLOBAL)
  mrf_library(CLI11 CLIUtils/CLI11 v2.7.2 FIND_PACKAGE_ARGS 2.7 GLOBAL)
  mrf_library(FastFloat fastfloat/fast_float v8.1.0 FIND_PACKAGE_ARGS 8 GLOBAL)
  mrf_library(highs ERGO-Code/HiGHS v1.15.1 FIND_PACKAGE_ARGS GLOBAL)
  find_package(Threads REQUIRED)
  target_link_libraries(core_libraries INTERFACE $<IF:$<TARGET_EXISTS:hwy::hwy>,hwy::hwy,hwy>
    nlohmann_json::nlohmann_json FastFloat::fast_float Threads::Threads)
  target_include_directories(core_libraries SYSTEM INTERFACE
    $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
  # Kernels are compiled for the baseline and for AVX2, and chosen at run time. Their layouts need a fixed vector width.
  target_compile_definitions(core_libraries INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|(HWY_AVX2-1)|HWY_ALL_SVE|HWY_RVV|HWY_SCALAR)")
endif()

mrf_library(libstb nothings/stb fede005abaf93d9d7f3a679d1999b2db341b360f)
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE ${libstb_SOURCE_DIR})
