# libdrydock, for other programs. It holds its own C++ runtime, so theirs need not be the same.
add_library(drydock_embed SHARED src/embed.cpp)
target_include_directories(drydock_embed PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/contract/include> $<INSTALL_INTERFACE:include>)
target_compile_features(drydock_embed INTERFACE cxx_std_23)
target_compile_definitions(drydock_embed PRIVATE DRYDOCK_VERSION="${PROJECT_VERSION}")
target_link_libraries(drydock_embed PRIVATE drydock::admission drydock::aotc)
target_link_options(drydock_embed PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(drydock_embed PROPERTIES
  OUTPUT_NAME drydock
  EXPORT_NAME Drydock
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# Never built: it tells the linter how to read the example.
add_library(embed_example_for_lint OBJECT EXCLUDE_FROM_ALL ../examples/embed/count.cpp)
target_link_libraries(embed_example_for_lint PRIVATE drydock_embed)
