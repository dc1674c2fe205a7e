# Only the `fuzz` preset tells libFuzzer of coverage. In the others it mutates the seeds blindly.
execute_process(COMMAND ${DRYDOCK_CLANG} --print-file-name=libclang_rt.fuzzer-x86_64.a
  OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

add_executable(fuzzer)
drydock_sources_together(fuzzer targets
  admission.cpp books.cpp channel.cpp engine_output.cpp main.cpp meter.cpp wasi.cpp)
drydock_sources_together(fuzzer browser
  ../../browser/core/meter/body.cpp ../../browser/core/meter/meter.cpp)
target_include_directories(fuzzer PRIVATE ../../aotc/src ../../browser/core ../../instrumenter/src)
target_link_libraries(fuzzer PRIVATE
  drydock::diagnosis drydock::match drydock::names drydock::translation wabt::wabt ${libfuzzer})
target_compile_options(fuzzer PRIVATE -O1)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(tests fuzzer)
drydock_node_test(fuzz fuzz.test.js)
