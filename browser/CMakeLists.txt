# The core: admission, a meter, the WASI, the referee and the diagnosis, in one WebAssembly module.

set(portable drydock_diagnosis drydock_referee drydock_wasi)
set(shim core/bridge.cpp core/check.cpp core/engine.cpp core/games.cpp core/subject.cpp
    core/worker_player.cpp)
set(meter core/meter/body.cpp core/meter/meter.cpp core/stand_ins/demangle.cpp
    core/stand_ins/exceptions.cpp core/stand_ins/stack_guard.cpp core/stand_ins/wabt_binary.cpp
    core/stand_ins/wabt_types.cpp)
get_target_property(admission drydock_admission SOURCES)
list(FILTER admission INCLUDE REGEX "^src/admission/")
list(APPEND admission src/names.cpp)
list(TRANSFORM admission PREPEND ../instrumenter/)

# Never built: it tells the linter how to read these files.
add_library(core_for_lint OBJECT EXCLUDE_FROM_ALL)
drydock_sources_together(core_for_lint core ${shim} ${meter})
target_include_directories(core_for_lint PRIVATE core ../instrumenter/src)
target_link_libraries(core_for_lint PRIVATE drydock::admission ${portable})

# Compiles SOURCES for wasm32 as one file, with more FLAGS, and adds the result to `parts`.
function(drydock_core_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  drydock_join_sources(joined ${name} ${arg_SOURCES})
  drydock_wasm_includes(folders core_for_lint)
  drydock_wasm_objects(part core SOURCES ${joined} FLAGS ${folders} ${arg_FLAGS})
  set(parts ${parts} ${part} PARENT_SCOPE)
endfunction()

drydock_core_part(shim SOURCES ${shim})
# WASI has no clock of a thread's own, and the check is all that its thread is doing.
drydock_core_part(admission SOURCES ${admission} ${meter}
  FLAGS -fexceptions -fwasm-exceptions -DCLOCK_THREAD_CPUTIME_ID=CLOCK_MONOTONIC -DNDEBUG
        -Wno-shadow)
foreach(library IN LISTS portable)
  get_target_property(compiled ${library}_wasm32 OBJECTS)
  list(APPEND parts ${compiled})
endforeach()

# The page fetches the core and the starters from here, and arena.mjs holds them.
set(site ${PROJECT_BINARY_DIR}/share/drydock/web)
set(modules ${site}/core/core.wasm)
file(MAKE_DIRECTORY ${site}/core)
drydock_wasm_link(${site}/core/core.wasm ${parts} FLAGS -mexec-model=reactor -s)
foreach(starter starter-chess.wasm starter-shogi.wasm)
  add_custom_command(
    OUTPUT ${site}/core/${starter}
    COMMAND ${CMAKE_COMMAND} -E copy ${site}/../engines/${starter} ${site}/core
    DEPENDS ${PROJECT_BINARY_DIR}/share/drydock/engines/${starter}
    VERBATIM)
  list(APPEND modules ${site}/core/${starter})
endforeach()

find_program(NODE node REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.ts ../web/src/*.ts)
set(tools ${PROJECT_BINARY_DIR}/tools/arena.mjs ${site}/tools/arena.mjs)
add_custom_command(
  OUTPUT ${tools}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.ts ${PROJECT_VERSION} ${site}/core ${tools}
  DEPENDS ${scripts} ${modules}
  COMMENT "Bundling arena.mjs"
  VERBATIM)
add_custom_target(browser ALL DEPENDS ${tools})
list(TRANSFORM portable APPEND _wasm32)
# The site installs the npm packages.
add_dependencies(browser ${portable} site starter-chess starter-shogi)
