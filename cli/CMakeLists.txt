add_executable(drydock src/options.cpp)
drydock_sources_together(drydock engines
  src/check.cpp
  src/compile.cpp
  src/console.cpp
  src/engines.cpp
  src/game_view.cpp
  src/instrument.cpp
  src/judge.cpp
  src/main.cpp
  src/play.cpp
  src/progress.cpp
  src/record_files.cpp
  src/run.cpp)
drydock_sources_together(drydock arena
  src/admin.cpp
  src/credentials.cpp
  src/register.cpp
  src/serve.cpp)
target_link_libraries(drydock PRIVATE drydock::admission drydock::server CLI11::CLI11)
set_source_files_properties(src/options.cpp PROPERTIES
  COMPILE_DEFINITIONS DRYDOCK_VERSION="${PROJECT_VERSION}")
set_target_properties(drydock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
