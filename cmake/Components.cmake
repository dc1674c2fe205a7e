set(DRYDOCK_WARNINGS -Wall -Wextra -Wshadow -Wimplicit-fallthrough -Werror)
add_compile_options(${DRYDOCK_WARNINGS})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC counts a constructor's parameters as shadows, takes sources that are compiled together for
  # headers, and guesses at faults in inlined library code.
  add_compile_options(-Wno-shadow -Wno-subobject-linkage -Wno-maybe-uninitialized -Wno-array-bounds
    -Wno-stringop-overflow -Wno-free-nonheap-object)
  # Without it, -fPIC keeps GCC from inlining our own functions.
  add_compile_options(-fno-semantic-interposition)
else()
  # For #embed.
  add_compile_options(-Wno-c23-extensions)
endif()

# A build folder is laid out as an installation is, but its toolchain is a link.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH DRYDOCK_TOOLCHAIN)
cmake_path(GET DRYDOCK_TOOLCHAIN PARENT_PATH DRYDOCK_TOOLCHAIN)
set(DRYDOCK_CLANG ${DRYDOCK_TOOLCHAIN}/bin/clang++)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/drydock)
file(CREATE_LINK ${DRYDOCK_TOOLCHAIN} ${PROJECT_BINARY_DIR}/libexec/drydock/toolchain SYMBOLIC)

add_custom_target(precompiled_headers)
option(DRYDOCK_PRECOMPILE "Precompile the headers that most files share")
if(DRYDOCK_PRECOMPILE)
  add_subdirectory(cmake/precompiled)
endif()

# The library drydock::NAME, with public headers in include/ and the given sources.
function(drydock_library name)
  add_library(drydock_${name} STATIC ${ARGN})
  add_library(drydock::${name} ALIAS drydock_${name})
  target_include_directories(drydock_${name} PUBLIC include PRIVATE src)
endfunction()

# A program that `drydock` starts, and users do not.
function(drydock_helper name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE include src)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/drydock)
  set_property(GLOBAL APPEND PROPERTY DRYDOCK_HELPERS ${name})
endfunction()

# Whoever uses `library` needs the helpers that follow, unless the build borrows them.
function(drydock_starts library)
  if(NOT DRYDOCK_PLAIN_BUILD)
    add_dependencies(${library} ${ARGN})
  endif()
endfunction()

# Adds sources that are compiled, and linted, as one. Most of a small file's time goes to headers and
# templates that its neighbours need too.
function(drydock_sources_together target group)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()
