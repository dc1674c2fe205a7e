function(drydock_example name source)
  drydock_engine(${name} NAMED SOURCES ${source} FLAGS ${ARGN})
  drydock_native_twin(${name} SOURCE ${source})
endfunction()

# The engines that `drydock play` knows as "starter".
drydock_example(starter-chess chess.cpp)
drydock_example(starter-shogi shogi.cpp)

# The chess starter with the two kinds of evaluation that entrants most often bring.
drydock_example(neural neural/neural.cpp -msimd128)
drydock_example(float float/float.cpp)

# The arena's own engines: the gate, the anchor of the ratings, and one above it.
foreach(name squire-chess squire-shogi sentinel-chess sentinel-shogi warden-shogi)
  string(REPLACE - _ source ${name})
  drydock_engine(${name} SOURCES reference/${source}.cpp)
endforeach()

# Copies the files under `source` into `folder`, and again whenever one changes.
function(drydock_copy_folder source folder)
  cmake_path(ABSOLUTE_PATH source)
  file(GLOB_RECURSE files RELATIVE ${source} CONFIGURE_DEPENDS ${source}/*)
  foreach(file IN LISTS files)
    configure_file(${source}/${file} ${folder}/${file} COPYONLY)
  endforeach()
endfunction()

add_subdirectory(templates)
drydock_copy_folder(porting ${PROJECT_BINARY_DIR}/share/drydock/porting)
