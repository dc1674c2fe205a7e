if(NOT TARGET drydock::queue)
  return()
endif()

drydock_test(queue_wire SOURCES wire_test.cpp LIBRARIES drydock::queue)
target_include_directories(queue_wire_test PRIVATE ${PROJECT_SOURCE_DIR}/queue/src)

add_executable(stand_in stand_in.cpp)
target_link_libraries(stand_in PRIVATE drydock::queue spdlog::spdlog)
target_compile_options(stand_in PRIVATE -O1)
set_target_properties(stand_in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(tests stand_in)
drydock_node_test(queue queue.test.js)
