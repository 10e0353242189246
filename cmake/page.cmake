# The static site, in build/site. The builds with and without threads each add their own module to it.

mrf_library(imgui ocornut/imgui v1.92.2b)
set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp)
list(TRANSFORM imgui_sources PREPEND ${imgui_SOURCE_DIR}/)
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
target_compile_definitions(imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS
  IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS IMGUI_IMPL_OPENGL_ES3)
target_compile_options(imgui PRIVATE -Os -w)

# Inter, cut down to Latin, Greek, Cyrillic and the mathematics that the page uses.
foreach(weight Regular SemiBold)
  set(font ${CMAKE_CURRENT_BINARY_DIR}/Inter-${weight}.ttf)
  add_custom_command(OUTPUT ${font} DEPENDS ${CMAKE_CURRENT_LIST_FILE} VERBATIM COMMAND
    pyftsubset ${PROJECT_SOURCE_DIR}/node_modules/inter-ui/web/Inter-${weight}.woff2 --output-file=${font} --flavor=none
    --layout-features= --no-hinting
    --unicodes=20-17f,233,304,391-3c9,410-44f,1d62,2010-2026,2070-209c,2190-2194,220f-221e,2248,2260-2265,2c7c,fffd)
  list(APPEND fonts ${font})
endforeach()

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS src/ui/*.cpp)
add_library(mrf_ui STATIC ${ui_sources})
target_link_libraries(mrf_ui PUBLIC mrf_experiment imgui)
target_compile_options(mrf_ui PRIVATE -Os)
target_precompile_headers(mrf_ui PRIVATE ${common_headers} <imgui.h> <imgui_internal.h>)
mrf_embed(mrf_ui FontFiles ${fonts})

file(GLOB app_sources CONFIGURE_DEPENDS src/app/*.cpp)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
mrf_module(page site ${app_sources})
mrf_embed(page ShaderFiles ${shaders})
target_link_libraries(page PRIVATE mrf_ui)
target_link_options(page PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web,worker)

file(GLOB web_files CONFIGURE_DEPENDS web/page/*)
list(FILTER web_files EXCLUDE REGEX "\\.d\\.m?ts$")
add_custom_target(site ALL DEPENDS page COMMAND ${CMAKE_COMMAND} -E copy_if_different ${web_files} ${PROJECT_SOURCE_DIR}/build/site)
