add_library(drydock_cli OBJECT src/options.cpp)
drydock_sources_together(drydock_cli engines
  src/check.cpp
  src/compile.cpp
  src/console.cpp
  src/engine.cpp
  src/engines.cpp
  src/game_view.cpp
  src/instrument.cpp
  src/judge.cpp
  src/line_reader.cpp
  src/main.cpp
  src/play.cpp
  src/progress.cpp
  src/record_files.cpp
  src/run.cpp
  src/strip.cpp
  src/time_budget.cpp)
drydock_sources_together(drydock_cli matches
  src/match.cpp
  src/match_view.cpp
  src/rate.cpp
  src/rating_table.cpp
  src/replay.cpp)
target_link_libraries(drydock_cli PUBLIC drydock::admission drydock::match PRIVATE CLI11::CLI11)
set_source_files_properties(src/options.cpp PROPERTIES
  COMPILE_DEFINITIONS DRYDOCK_VERSION="${PROJECT_VERSION}")

add_executable(drydock src/hand_over.cpp)
target_link_libraries(drydock PRIVATE drydock_cli)
set_target_properties(drydock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

drydock_helper(drydock-arena)
drydock_sources_together(drydock-arena arena
  src/admin.cpp
  src/credentials.cpp
  src/register.cpp
  src/serve.cpp)
target_link_libraries(drydock-arena PRIVATE drydock_cli drydock::server)
add_dependencies(drydock drydock-arena)
