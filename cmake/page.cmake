# The static site, in build/site.

# Inter, cut down to Latin, Greek, Cyrillic and the mathematics that the page uses.
foreach(weight Regular SemiBold)
  set(font ${CMAKE_CURRENT_BINARY_DIR}/Inter-${weight}.ttf)
  add_custom_command(OUTPUT ${font} DEPENDS ${CMAKE_CURRENT_LIST_FILE} VERBATIM COMMAND
    pyftsubset ${PROJECT_SOURCE_DIR}/node_modules/inter-ui/web/Inter-${weight}.woff2 --output-file=${font} --flavor=none
    --layout-features= --no-hinting
    --unicodes=20-17f,233,304,391-3c9,410-44f,1d62,2010-2026,2070-209c,2190-2194,220f-221e,2248,2260-2265,2c7c,fffd)
  list(APPEND fonts ${font})
endforeach()

mrf_embed(mrf_ui FontFiles ${fonts})

file(GLOB app_sources CONFIGURE_DEPENDS src/app/*.cpp)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
add_library(page OBJECT ${app_sources})
mrf_embed(page ShaderFiles ${shaders})
target_link_libraries(page PUBLIC mrf_ui)
target_link_options(page INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web,worker)
mrf_module(page site)

file(GLOB web_files CONFIGURE_DEPENDS web/page/*)
list(FILTER web_files EXCLUDE REGEX "\\.d\\.m?ts$")
add_custom_target(site ALL DEPENDS page-threads page-single
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${web_files} ${PROJECT_SOURCE_DIR}/build/site)
