# What the other components need of Linux: files, child processes and Ctrl-C.
drydock_library(system
  src/child.cpp
  src/file.cpp
  src/installation.cpp
  src/interrupt.cpp
  src/landlock.cpp
  src/large_stack.cpp)
target_link_libraries(drydock_system PUBLIC drydock::contract)
