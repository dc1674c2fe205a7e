drydock_helper(drydock-translate
  src/translate/c_syntax.cpp
  src/translate/indirect_calls.cpp
  src/translate/main.cpp
  src/translate/native_sources.cpp
  src/translate/translation.cpp
  src/translate/wasm2c.cpp)
target_link_libraries(drydock-translate PRIVATE drydock::instrumenter drydock::system wabt::wabt)
set_source_files_properties(src/translate/native_sources.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-c23-extensions)
