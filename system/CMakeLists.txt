# What the other components need of Linux: files, child processes and Ctrl-C.
drydock_library(system
  src/installation.cpp)
drydock_sources_together(drydock_system all
  src/cancellation.cpp
  src/child.cpp
  src/environment.cpp
  src/file.cpp
  src/landlock.cpp
  src/large_stack.cpp
  src/secret.cpp)
target_link_libraries(drydock_system PUBLIC drydock::contract)
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH toolchain)
cmake_path(GET toolchain PARENT_PATH toolchain)
set_source_files_properties(src/installation.cpp PROPERTIES
  COMPILE_DEFINITIONS DRYDOCK_TOOLCHAIN="${toolchain}")
