#include "drydock/instrumenter/instrument.h"

#include "ir/writer.h"
#include "passes/passes.h"

namespace drydock {

Instrumented instrument(const Module& module, const Tuning& tuning) {
  Instrumented result;
  Program program(module, tuning.traces_calls);
  canonicalise_nans(program);
  share_scratch_locals(program);
  if (tuning.counts_branches) result.counters = count_branches(program);
  if (tuning.profile) apply_profile(program, *tuning.profile);
  check_call_depth(program);
  count_instructions(program);
  if (tuning.traces_calls) trace_calls(program);
  for (const Routine& routine : program.routines)
    result.functions[routine.name] = {routine.weight, routine.heat};
  result.wasm = write_module(program);
  return result;
}

}  // namespace drydock
