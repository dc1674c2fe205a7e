drydock_library(aotc)
drydock_sources_together(drydock_aotc builds
  src/background.cpp
  src/cache.cpp
  src/compiler.cpp
  src/jobs.cpp
  src/processor.cpp
  src/sha256.cpp
  src/toolchain.cpp
  src/training.cpp
  src/workshop.cpp)
target_link_libraries(drydock_aotc PUBLIC drydock::runtime drydock::referee PRIVATE OpenSSL::Crypto)

drydock_library(translation src/translate/native_sources.cpp)
drydock_sources_together(drydock_translation all
  src/translate/c_syntax.cpp
  src/translate/folding.cpp
  src/translate/hot_code.cpp
  src/translate/indirect_calls.cpp
  src/translate/parts.cpp
  src/translate/translation.cpp
  src/translate/wasm2c.cpp
  src/translate/wrapping.cpp)
target_link_libraries(drydock_translation PUBLIC drydock::instrumenter drydock::runtime PRIVATE wabt::wabt)
drydock_helper(drydock-translate src/translate/main.cpp)
target_link_libraries(drydock-translate PRIVATE drydock::translation)

# The clang that loads it supplies LLVM.
add_library(drydock-passes MODULE)
drydock_sources_together(drydock-passes all
  src/optimise/access.cpp
  src/optimise/calling_convention.cpp
  src/optimise/lower_accesses.cpp
  src/optimise/plugin.cpp
  src/optimise/prove_accesses.cpp
  src/optimise/split_loads.cpp
  src/optimise/wide_products.cpp)
target_include_directories(drydock-passes PRIVATE src ../runtime/include)
target_compile_options(drydock-passes PRIVATE -fno-exceptions)
set_target_properties(drydock-passes PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/drydock)
drydock_starts(drydock_aotc drydock-passes drydock-translate)
