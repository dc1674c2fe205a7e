drydock_library(wasi)
drydock_sources_together(drydock_wasi all
  src/wasi/file_system.cpp
  src/wasi/files.cpp
  src/wasi/poll.cpp
  src/wasi/trace.cpp
  src/wasi/wasi.cpp)
target_link_libraries(drydock_wasi PUBLIC drydock::contract)
drydock_keep_portable(drydock_wasi)

drydock_library(runtime)
drydock_sources_together(drydock_runtime parent src/engine_process.cpp src/reports.cpp)
target_link_libraries(drydock_runtime PUBLIC drydock::system)

find_library(SECCOMP seccomp REQUIRED)
drydock_helper(drydock-sandbox)
drydock_sources_together(drydock-sandbox sandbox
  src/sandbox/linear_memory.cpp
  src/sandbox/loader.cpp
  src/sandbox/lock_down.cpp
  src/sandbox/main.cpp
  src/sandbox/profiler.cpp)
target_link_libraries(drydock-sandbox PRIVATE drydock::wasi drydock::system ${SECCOMP})
# Every game starts two of these, and loading libstdc++ would be most of that time.
target_link_options(drydock-sandbox PRIVATE -static-libstdc++ -static-libgcc -Wl,-z,now)
drydock_starts(drydock_runtime drydock-sandbox)
