# Games on other machines, through a NATS broker. Without libnats the rest is built all the same.
# Debian's CMake package for it does not load, and the toolchain's sysroot hides /usr.
find_library(NATS_LIBRARY nats HINTS /usr/lib/x86_64-linux-gnu NO_CMAKE_FIND_ROOT_PATH)
find_path(NATS_HEADERS nats.h HINTS /usr/include/nats PATH_SUFFIXES nats NO_CMAKE_FIND_ROOT_PATH)
if(NOT NATS_LIBRARY OR NOT NATS_HEADERS)
  message(STATUS "libnats is missing, so this build has no --queue")
  return()
endif()

# The name by which the loader knows it.
file(REAL_PATH ${NATS_LIBRARY} file)
string(REGEX MATCH "libnats\\.so(\\.[0-9]+\\.[0-9]+)?" file ${file})
set(NATS_FILE ${file} PARENT_SCOPE)

drydock_library(queue)
drydock_sources_together(drydock_queue all
  src/access.cpp
  src/auditor.cpp
  src/broker.cpp
  src/courier.cpp
  src/engine_supply.cpp
  src/rejudge.cpp
  src/roster.cpp
  src/wire.cpp
  src/work_queue.cpp
  src/worker_loop.cpp)
target_include_directories(drydock_queue SYSTEM PRIVATE ${NATS_HEADERS})
target_link_libraries(drydock_queue PUBLIC drydock::worker PRIVATE drydock::admission spdlog::spdlog)
# As a library, it would put the system's folder in the run path, beside the toolchain's OpenSSL.
target_link_options(drydock_queue INTERFACE ${NATS_LIBRARY})
