# cmake -B build -DCMAKE_PREFIX_PATH=/opt/drydock && cmake --build build
cmake_minimum_required(VERSION 4.4)
project(Count LANGUAGES CXX)

find_package(Drydock REQUIRED)
add_executable(count count.cpp)
target_link_libraries(count PRIVATE Drydock::Drydock)
