# Why an engine lost, or would. Like the referee, it knows only Players and makes no system call.
drydock_library(diagnosis)
drydock_sources_together(drydock_diagnosis all
  src/crash.cpp src/diagnosis.cpp src/lateness.cpp src/memory.cpp src/survey.cpp src/trials.cpp
  src/witness.cpp)
target_link_libraries(drydock_diagnosis PUBLIC drydock::admission drydock::referee drydock::wasi)
drydock_keep_portable(drydock_diagnosis)
