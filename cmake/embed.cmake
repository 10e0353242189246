# mrf_embed(TARGET FUNCTION FILE...) compiles the files into the target, as `mrf::EmbeddedFiles mrf::FUNCTION()`.
# The build runs this same file as a script to write the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(mrf_embed target name)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    add_custom_command(OUTPUT ${source} DEPENDS ${ARGN} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${ARGN}" -DSOURCE=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE ${path} size)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${SOURCE} "#include \"base/embedded.h\"\nnamespace mrf {\nEmbeddedFiles ${NAME}() { return {\n${entries}}; }\n}\n")
