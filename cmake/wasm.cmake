# Flags for everything that is compiled to WebAssembly, libraries included.
add_compile_options(-msimd128 -fwasm-exceptions)
add_link_options(-msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -Wno-version-check
  # The default stack, 64 kB, overflows silently.
  -sSTACK_SIZE=1MB
  # A kernel that wasm-opt inlines into a long-running caller stays in the engine's baseline compiler, 3× slower.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=19)
add_link_options("SHELL:--js-library ${PROJECT_SOURCE_DIR}/web/highs/library.js")
# Everything is compiled once, for threads. A module that is linked without them runs the same code on one.
add_compile_options(-pthread)
# Workers start only after the main thread yields, so the loader says up front how many there will be.
set(thread_link_options -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sPTHREAD_POOL_SIZE=Module.workers)

# HiGHS, and what runs it, beside a module that may need them.
function(mrf_add_highs folder)
  file(MAKE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/${folder})
  set(package ${PROJECT_SOURCE_DIR}/node_modules/highs/build)
  foreach(file ${package}/highs.mjs ${package}/highs.wasm ${PROJECT_SOURCE_DIR}/web/highs/programs.mjs)
    configure_file(${file} ${PROJECT_SOURCE_DIR}/build/${folder}/ COPYONLY)
  endforeach()
endfunction()

# Links the objects NAME into Embind modules in build/FOLDER: NAME-threads.mjs and NAME-single.mjs. Shared memory needs
# cross-origin isolation, so one binary cannot run both ways.
function(mrf_module name folder)
  mrf_add_highs(${folder})
  foreach(target ${name}-threads ${name}-single)
    add_executable(${target})
    set_target_properties(${target} PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/build/${folder})
    target_link_libraries(${target} PRIVATE ${name})
    target_link_options(${target} PRIVATE -lembind --no-entry -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)
  endforeach()
  target_link_options(${name}-threads PRIVATE ${thread_link_options})
endfunction()
