find_program(WAT2WASM wat2wasm REQUIRED)
add_custom_command(
  OUTPUT dice.wasm
  COMMAND ${WAT2WASM} ${CMAKE_CURRENT_SOURCE_DIR}/dice.wat -o dice.wasm
  DEPENDS dice.wat
  VERBATIM)
drydock_test(embed SOURCES embed_test.cpp LIBRARIES drydock_embed)
target_sources(embed_test PRIVATE dice.wasm)
target_compile_definitions(embed_test PRIVATE DICE="${CMAKE_CURRENT_BINARY_DIR}/dice.wasm")

add_executable(without without.cpp)
target_link_libraries(without PRIVATE ${SECCOMP})
set_target_properties(without PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(tests without)
drydock_node_test(package package.test.js)
set_property(TEST package APPEND PROPERTY ENVIRONMENT CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER})
