# Parses the headers that most files share once, for the compiler and the linter alike. A precompiled
# header suits only the flags that it was made with, so the tests' -O1 has one of its own.

# Without a date in it, a header that comes from ccache is as good as a new one.
set(options "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

add_library(precompiled STATIC format.cpp)
target_compile_options(precompiled PRIVATE ${options})
target_precompile_headers(precompiled PRIVATE common.h)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(precompiled_for_tests OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_compile_options(precompiled_for_tests PRIVATE ${options} -O1)
target_precompile_headers(precompiled_for_tests PRIVATE common.h <gmock/gmock.h>)
# As GoogleTest's own targets do. GCC wants a header's macros to be those of its users.
target_compile_definitions(precompiled_for_tests PUBLIC GTEST_LINKED_AS_SHARED_LIBRARY=1)
add_dependencies(precompiled_headers precompiled precompiled_for_tests)

# Gives each target of `folder`, and of those below it, the header that suits it, if one does.
function(drydock_use_precompiled_headers folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(options ${target} COMPILE_OPTIONS)
    if(NOT type MATCHES "EXECUTABLE|STATIC|OBJECT" OR options MATCHES "-fno-exceptions|-O[^12]"
       OR target MATCHES "^precompiled")
      continue()
    endif()
    set(header precompiled)
    if(-O1 IN_LIST options)
      set(header precompiled_for_tests)
      target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${header},COMPILE_DEFINITIONS>)
    endif()
    # A program would have -fPIE, where the header has a library's -fPIC.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC)
    target_precompile_headers(${target} REUSE_FROM ${header})
    target_link_libraries(${target} PRIVATE precompiled)
  endforeach()

  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    drydock_use_precompiled_headers(${below})
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}
  CALL drydock_use_precompiled_headers ${PROJECT_SOURCE_DIR})
