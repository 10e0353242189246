# The panels. Only the page links them; a native tree knows them so that they can be linted.

mrf_library(imgui ocornut/imgui v1.92.2b)
set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp)
list(TRANSFORM imgui_sources PREPEND ${imgui_SOURCE_DIR}/)
add_library(imgui STATIC EXCLUDE_FROM_ALL ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
target_compile_definitions(imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS
  IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS IMGUI_IMPL_OPENGL_ES3)
target_compile_options(imgui PRIVATE -Os -w)

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS src/ui/*.cpp)
add_library(mrf_ui STATIC EXCLUDE_FROM_ALL ${ui_sources})
target_link_libraries(mrf_ui PUBLIC mrf_experiment imgui)
target_compile_options(mrf_ui PRIVATE -Os)
target_precompile_headers(mrf_ui PRIVATE ${common_headers} <imgui.h> <imgui_internal.h>)
