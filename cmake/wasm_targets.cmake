# The command for Node in build/node, and the JavaScript API in build/api.

add_library(core OBJECT src/bindings/bindings.cpp)
target_link_libraries(core PUBLIC mrf_experiment)
mrf_module(core api)

# main() runs on a worker, so it may block, and start as many threads as it is asked for.
set_target_properties(mrf PROPERTIES OUTPUT_NAME mrf-core SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/build/node)
target_link_options(mrf PRIVATE -sENVIRONMENT=node -sNODERAWFS -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sMAXIMUM_MEMORY=4GB
  ${thread_link_options})
mrf_add_highs(node)
configure_file(web/node/mrf.mjs ${PROJECT_SOURCE_DIR}/build/node/mrf.mjs COPYONLY)

set(api ${PROJECT_SOURCE_DIR}/build/api)
add_custom_command(OUTPUT ${api}/index.d.mts DEPENDS core-threads web/api/index.mjs web/api/write-types.mjs
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy web/api/index.mjs ${api}
  COMMAND node web/api/write-types.mjs ${api}
  COMMAND npx tsc --ignoreConfig --allowJs --declaration --emitDeclarationOnly --noResolve --noCheck --target es2023
    --outDir ${api} web/api/index.mjs)
add_custom_target(api ALL DEPENDS ${api}/index.d.mts)
