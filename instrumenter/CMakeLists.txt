# Admission is a library of its own so that `drydock` starts without loading Binaryen.
drydock_library(admission
  src/admission/constant.cpp
  src/fingerprint.cpp)
drydock_sources_together(drydock_admission admission
  src/admission/admission.cpp
  src/admission/body_checker.cpp
  src/admission/files.cpp
  src/admission/instruction.cpp
  src/admission/module.cpp
  src/admission/reader.cpp
  src/admission/refusal.cpp
  src/admission/sections.cpp)
target_link_libraries(drydock_admission PUBLIC drydock::contract PRIVATE wabt::wabt)

find_library(DEMANGLE LLVMDemangle REQUIRED)
drydock_library(names src/names.cpp)
target_link_libraries(drydock_names PUBLIC drydock::admission PRIVATE ${DEMANGLE})

find_library(BINARYEN binaryen REQUIRED)
drydock_library(instrumenter)
drydock_sources_together(drydock_instrumenter program
  src/instrument.cpp
  src/ir/builder.cpp
  src/ir/children.cpp
  src/ir/program.cpp
  src/ir/writer.cpp
  src/pricing.cpp)
drydock_sources_together(drydock_instrumenter passes
  src/passes/branch_profile.cpp
  src/passes/call_depth.cpp
  src/passes/call_trace.cpp
  src/passes/canonical_nans.cpp
  src/passes/instruction_counter.cpp
  src/passes/scratch_locals.cpp)
target_link_libraries(drydock_instrumenter PUBLIC drydock::admission PRIVATE wabt::wabt ${BINARYEN})
