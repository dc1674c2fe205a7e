# Compiling C++ for wasm32: the example engines, and what the browser shares with us.

if(DEFINED ENV{WASI_SDK_PATH})
  set(DRYDOCK_WASM_CXX $ENV{WASI_SDK_PATH}/bin/clang++ --target=wasm32-wasip1)
else()
  # Our own clang, with Debian's WASI libraries.
  set(DRYDOCK_WASM_CXX ${DRYDOCK_CLANG} --no-default-config --target=wasm32-wasi
      --sysroot=/usr -resource-dir /usr/lib/llvm-22/lib/clang/22
      -isystem /usr/include/wasm32-wasi/c++/v1 -Wno-deprecated)
endif()
list(APPEND DRYDOCK_WASM_CXX -std=c++23 -O2 -fno-exceptions ${DRYDOCK_WARNINGS})

# Compiles SOURCES for wasm32 with FLAGS, into a folder called `name`; lists the objects in `out`.
function(drydock_wasm_objects out name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    set(object ${PROJECT_BINARY_DIR}/wasm32/${name}/${relative}.o)
    cmake_path(GET object PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${DRYDOCK_WASM_CXX} ${arg_FLAGS}
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Building ${relative} for wasm32"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${out} ${objects} PARENT_SCOPE)
endfunction()

# Links the objects that follow `module`, with FLAGS.
function(drydock_wasm_link module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS")
  cmake_path(GET module FILENAME name)
  # No -O here: with it, clang would pass the module through any wasm-opt that it finds.
  set(link ${DRYDOCK_WASM_CXX})
  list(REMOVE_ITEM link -O2)
  add_custom_command(
    OUTPUT ${module}
    COMMAND ${link} -Wno-unused-command-line-argument ${arg_UNPARSED_ARGUMENTS} ${arg_FLAGS}
            -Wl,-z,stack-size=262144 -Wl,--stack-first -o ${module}
    DEPENDS ${arg_UNPARSED_ARGUMENTS}
    COMMENT "Linking ${name}"
    VERBATIM)
endfunction()

# The flags that find a native target's headers.
function(drydock_wasm_includes out target)
  # The toolchain's own include folder holds header-only libraries; it must come last.
  set(${out}
    "$<LIST:TRANSFORM,$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^${CMAKE_PREFIX_PATH}>,PREPEND,-I>"
    -idirafter ${CMAKE_PREFIX_PATH}/include -include ${PROJECT_SOURCE_DIR}/cmake/pointer_iterators.h
    PARENT_SCOPE)
endfunction()

# The engine NAME.wasm, from SOURCES and FLAGS, in share/drydock/engines or FOLDER of the build folder.
# NAMED keeps the names of its functions.
function(drydock_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NAMED" "FOLDER" "SOURCES;FLAGS")
  drydock_wasm_objects(objects ${name} SOURCES ${arg_SOURCES} FLAGS ${arg_FLAGS})
  if(NOT arg_FOLDER)
    set(arg_FOLDER share/drydock/engines)
  endif()
  set(folder ${PROJECT_BINARY_DIR}/${arg_FOLDER})
  file(MAKE_DIRECTORY ${folder})
  set(strip -s)
  if(arg_NAMED)
    set(strip -Wl,--strip-debug)
  endif()
  drydock_wasm_link(${folder}/${name}.wasm ${objects} FLAGS ${strip})
  add_custom_target(${name} ALL DEPENDS ${folder}/${name}.wasm)
endfunction()

# `cmake --build build --target twins` fills bench/engines of the build folder: each engine named
# here as NAME.wasm, beside NAME.native, its build for this machine from SOURCE.
add_custom_target(twins)
function(drydock_native_twin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE" "")
  set(folder ${PROJECT_BINARY_DIR}/bench/engines)
  set(twin ${folder}/${name}.native)
  # By the compiler that made the module. A fused multiply-add rounds differently from WebAssembly,
  # and would change the search.
  add_custom_command(
    OUTPUT ${twin}
    COMMAND ${DRYDOCK_CLANG} -std=c++23 -O2 -march=native -ffp-contract=off -fno-exceptions
            -fuse-ld=lld -MD -MT ${twin} -MF ${CMAKE_CURRENT_BINARY_DIR}/${name}.d
            ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SOURCE} -o ${twin}
    DEPFILE ${name}.d
    COMMENT "Building ${name}.native"
    VERBATIM)
  add_custom_target(${name}_twin DEPENDS ${twin})
  # Never built: it tells the linter how to read the source.
  add_library(${name}_for_lint OBJECT EXCLUDE_FROM_ALL ${arg_SOURCE})
  target_compile_options(${name}_for_lint PRIVATE -fno-exceptions)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ../../share/drydock/engines/${name}.wasm ${folder}/${name}.wasm SYMBOLIC)
  add_dependencies(twins ${name} ${name}_twin)
endfunction()

# Writes NAME.cpp, which includes the sources that follow; gives its path in `out`.
function(drydock_join_sources out name)
  list(TRANSFORM ARGN REPLACE "^.+$" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")
  string(JOIN "" includes ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${includes}")
  set(${out} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp PARENT_SCOPE)
endfunction()

# The sources of `library`, with one file for each group of `drydock_sources_together`.
function(drydock_grouped_sources out library)
  get_target_property(all ${library} SOURCES)
  set(sources)
  set(groups)
  foreach(source IN LISTS all)
    get_source_file_property(group ${source} UNITY_GROUP)
    if(group)
      list(APPEND groups ${group})
      list(APPEND members_of_${group} ${source})
    else()
      list(APPEND sources ${source})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    drydock_join_sources(joined ${library}_${group} ${members_of_${group}})
    list(APPEND sources ${joined})
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# The target LIBRARY_wasm32 compiles a library for wasm32, and lists the results in its OBJECTS.
function(drydock_keep_portable library)
  drydock_grouped_sources(sources ${library})
  drydock_wasm_includes(folders ${library})
  drydock_wasm_objects(objects ${library} SOURCES ${sources} FLAGS ${folders})
  add_custom_target(${library}_wasm32 DEPENDS ${objects})
  set_target_properties(${library}_wasm32 PROPERTIES OBJECTS "${objects}")
endfunction()
