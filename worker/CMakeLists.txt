# Jobs, and the threads that run them.
drydock_library(worker)
drydock_sources_together(drydock_worker all src/blobs.cpp src/job.cpp src/local_workers.cpp)
target_link_libraries(drydock_worker PUBLIC drydock::aotc)
