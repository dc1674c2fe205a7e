add_executable(drydock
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
target_link_libraries(drydock PRIVATE drydock::admission drydock::aotc CLI11::CLI11)
target_compile_definitions(drydock PRIVATE DRYDOCK_VERSION="${PROJECT_VERSION}")
set_target_properties(drydock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
