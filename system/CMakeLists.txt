# What the other components need of Linux: files, child processes and Ctrl-C.
drydock_library(system)
drydock_sources_together(drydock_system all
  src/cancellation.cpp
  src/child.cpp
  src/environment.cpp
  src/file.cpp
  src/host.cpp
  src/installation.cpp
  src/landlock.cpp
  src/large_stack.cpp
  src/secret.cpp)
target_link_libraries(drydock_system PUBLIC drydock::contract)
