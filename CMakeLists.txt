cmake_minimum_required(VERSION 3.29)
project(Drydock VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Components.cmake)
include(cmake/Wasm.cmake)

find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(wabt REQUIRED)

add_subdirectory(contract)
add_subdirectory(system)
add_subdirectory(referee)
add_subdirectory(instrumenter)
add_subdirectory(runtime)
add_subdirectory(aotc)
add_subdirectory(cli)
add_subdirectory(examples)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
