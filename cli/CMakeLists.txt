add_library(drydock_cli OBJECT)
target_include_directories(drydock_cli PRIVATE src ../runtime/src)
drydock_sources_together(drydock_cli options
  src/options/arena_options.cpp
  src/options/completion.cpp
  src/options/engine_options.cpp
  src/options/forum_options.cpp
  src/options/match_options.cpp
  src/options/parser.cpp
  src/options/queue_options.cpp)
drydock_sources_together(drydock_cli engines
  src/compile.cpp
  src/console.cpp
  src/engine.cpp
  src/engines.cpp
  src/instrument.cpp
  src/judge.cpp
  src/line_reader.cpp
  src/main.cpp
  src/new.cpp
  src/progress.cpp
  src/record_files.cpp
  src/strip.cpp
  src/time_budget.cpp)
drydock_sources_together(drydock_cli matches
  src/match.cpp
  src/match_view.cpp
  src/rate.cpp
  src/rating_table.cpp)
drydock_sources_together(drydock_cli trials
  src/check.cpp
  src/flame_graph.cpp
  src/game_view.cpp
  src/inspection.cpp
  src/play.cpp
  src/profile.cpp
  src/profile_report.cpp
  src/replay.cpp
  src/run.cpp
  src/turn_view.cpp
  src/witnessed_game.cpp)
# The doctor reserves addresses with the sandbox's own code.
drydock_sources_together(drydock_cli doctor
  ../runtime/src/sandbox/linear_memory.cpp
  src/doctor.cpp
  src/machine_checks.cpp)
target_link_libraries(drydock_cli
  PUBLIC drydock::diagnosis drydock::match drydock::names PRIVATE CLI11::CLI11)
target_compile_definitions(drydock_cli PRIVATE DRYDOCK_VERSION="${PROJECT_VERSION}")

add_library(drydock_without_queue OBJECT src/hand_over_queue.cpp)
target_link_libraries(drydock_without_queue PRIVATE drydock::worker)
target_compile_definitions(drydock_without_queue PRIVATE DRYDOCK_LIBNATS="${NATS_FILE}")

add_executable(drydock src/hand_over.cpp)
target_link_libraries(drydock PRIVATE drydock_cli drydock_without_queue)
# Loading libstdc++ would be a fifth of a short command's time.
target_link_options(drydock PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(drydock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(drydock_arena_commands OBJECT)
drydock_sources_together(drydock_arena_commands arena
  src/admin.cpp
  src/credentials.cpp
  src/drafts.cpp
  src/forum.cpp
  src/forum_view.cpp
  src/models.cpp
  src/register.cpp
  src/serve.cpp
  src/sponsor_link.cpp)
target_link_libraries(drydock_arena_commands PUBLIC drydock_cli drydock::decision drydock::server)

drydock_helper(drydock-arena)
target_link_libraries(drydock-arena PRIVATE drydock_cli drydock_arena_commands drydock_without_queue)
add_dependencies(drydock drydock-arena)

if(TARGET drydock::queue)
  drydock_helper(drydock-queue src/worker.cpp)
  target_link_libraries(drydock-queue PRIVATE drydock_cli drydock_arena_commands drydock::queue)
  add_dependencies(drydock drydock-queue)
endif()
