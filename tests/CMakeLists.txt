find_package(GTest REQUIRED)
find_program(NODE node REQUIRED)
add_custom_target(tests)

# A GoogleTest program made of SOURCES, which are compiled as one, and LIBRARIES.
function(drydock_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test)
  drydock_sources_together(${name}_test ${name} ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  # Tests compile twice as fast at -O1, and the code under test is still optimised in full.
  target_compile_options(${name}_test PRIVATE -O1 -Wno-dangling-else)
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

# A test for Node's runner. It finds what was built through DRYDOCK_BUILD.
function(drydock_node_test name file)
  add_test(NAME ${name} COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT DRYDOCK_BUILD=${PROJECT_BINARY_DIR})
endfunction()

drydock_node_test(differential differential/differential.test.js)
drydock_node_test(differential_compiled differential/differential.test.js)
set_property(TEST differential_compiled APPEND PROPERTY
  ENVIRONMENT DRYDOCK_COMPILED=1 DRYDOCK_SEEDS=400-403)
drydock_node_test(pointers differential/pointers.test.js)
drydock_node_test(bench bench/bench.test.js)
add_dependencies(tests twins)

# Suites that are not part of the project run when they lie beside it.
cmake_path(SET SHARED NORMALIZE ${PROJECT_SOURCE_DIR}/../shared)

drydock_test(referee
  SOURCES referee/ending_test.cpp referee/export_test.cpp referee/moves_test.cpp
          referee/play_test.cpp referee/protocol_test.cpp referee/setup_test.cpp
          referee/starter_test.cpp referee/text_test.cpp referee/frames_test.cpp
  LIBRARIES drydock::referee)
target_include_directories(referee_test PRIVATE ${PROJECT_SOURCE_DIR})
if(EXISTS ${SHARED}/vectors)
  drydock_test(referee_vectors SOURCES referee/vectors_test.cpp LIBRARIES drydock::referee)
  target_compile_definitions(referee_vectors_test PRIVATE VECTORS="${SHARED}/vectors")
endif()
add_executable(random_games referee/random_games.cpp)
target_link_libraries(random_games PRIVATE drydock::referee)
add_dependencies(tests random_games)
drydock_node_test(referee_chessops referee/chessops.test.js)
drydock_node_test(referee_shogiops referee/shogiops.test.js)
drydock_node_test(starters referee/starters.test.js)
drydock_node_test(reference_engines referee/reference_engines.test.js)
if(EXISTS ${SHARED}/vectors/wasm-spec)
  drydock_node_test(spec spec/spec.test.js)
  set_property(TEST spec APPEND PROPERTY ENVIRONMENT DRYDOCK_WASM_SPEC=${SHARED}/vectors/wasm-spec)
endif()

# The guest stands for a compiled engine, so it too links with nothing.
add_library(guest MODULE runtime/guest.cpp)
target_include_directories(guest PRIVATE ../runtime/include ../runtime/src)
target_link_libraries(guest PRIVATE drydock::contract)
target_compile_options(guest PRIVATE -fvisibility=hidden -fno-exceptions -fno-sanitize=all)
target_link_options(guest PRIVATE -fno-sanitize=all -nostdlib -Wl,--entry=drydock_engine,-z,separate-code)
drydock_test(runtime SOURCES runtime/sandbox_test.cpp runtime/wasi_test.cpp
  LIBRARIES drydock::runtime drydock::wasi)
target_compile_definitions(runtime_test PRIVATE GUEST="$<TARGET_FILE:guest>")
add_dependencies(runtime_test guest)

drydock_test(aotc SOURCES aotc/cache_test.cpp aotc/jobs_test.cpp LIBRARIES drydock::aotc)
target_include_directories(aotc_test PRIVATE ../aotc/src)
target_compile_definitions(aotc_test PRIVATE CLANG="${DRYDOCK_CLANG}")

foreach(name check diagnosis engine failures match new play profile run)
  drydock_node_test(cli_${name} cli/${name}.test.js)
endforeach()

drydock_node_test(kit_templates kit/templates.test.js)
drydock_node_test(kit_porting kit/porting.test.js)

foreach(name check games meter tool)
  drydock_node_test(browser_${name} browser/${name}.test.js)
endforeach()
drydock_node_test(site_try site/try.test.js)

drydock_test(ratings SOURCES referee/ratings_test.cpp LIBRARIES drydock::ratings)
drydock_test(match SOURCES match/book_test.cpp match/statistics_test.cpp LIBRARIES drydock::match)
if(EXISTS ${SHARED}/vectors)
  target_compile_definitions(match_test PRIVATE VECTORS="${SHARED}/vectors")
endif()
drydock_test(worker SOURCES server/worker_test.cpp LIBRARIES drydock::worker)
add_executable(arena_host server/host.cpp)
target_link_libraries(arena_host PRIVATE drydock::server)
target_compile_options(arena_host PRIVATE -O1)
drydock_engine(rebuilt SOURCES ../examples/chess.cpp FLAGS -O3 FOLDER tests)
add_dependencies(tests arena_host rebuilt)
drydock_node_test(server_api server/api.test.js)
drydock_node_test(server_serve server/serve.test.js)
drydock_node_test(decision rounds/match.test.js)

drydock_node_test(operating operating/operating.test.js)

add_subdirectory(fuzz)
add_subdirectory(queue)
if(TARGET drydock_embed)
  add_subdirectory(package)
endif()

foreach(name logic board pages play)
  drydock_node_test(site_${name} site/${name}.test.js)
endforeach()

if(EXISTS ${SHARED}/conformance)
  set(conformance ${NODE} ${SHARED}/conformance/run.mjs $<TARGET_FILE:drydock>)
  add_test(NAME conformance COMMAND ${conformance})
  add_test(NAME conformance_compiled COMMAND ${conformance} --compiled)
  # The best build of an engine includes its quick one, so the second run goes on from the first's
  # cache. The first must find that empty.
  set(cache ${CMAKE_CURRENT_BINARY_DIR}/conformance-cache)
  add_test(NAME empty_cache COMMAND ${CMAKE_COMMAND} -E rm -rf ${cache})
  set_tests_properties(empty_cache PROPERTIES FIXTURES_SETUP empty_cache)
  set_tests_properties(conformance conformance_compiled PROPERTIES
    FIXTURES_REQUIRED empty_cache ENVIRONMENT DRYDOCK_CACHE=${cache})
  set_tests_properties(conformance_compiled PROPERTIES DEPENDS conformance)
  drydock_node_test(reference outside/reference.test.js)
  set_property(TEST reference APPEND PROPERTY ENVIRONMENT DRYDOCK_REFERENCE=${SHARED}/reference)
  drydock_node_test(browser_outside outside/browser.test.js)
  set_property(TEST browser_outside APPEND PROPERTY ENVIRONMENT DRYDOCK_SHARED=${SHARED})
endif()

# `make test-long` runs these, so that CI ends within half an hour.
foreach(name bench browser_outside conformance_compiled referee_shogiops reference site_pages spec)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES LABELS long)
  endif()
endforeach()
