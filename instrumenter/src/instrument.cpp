#include "drydock/instrumenter/instrument.h"

#include "ir/writer.h"
#include "passes/passes.h"

namespace drydock {

std::string instrument(const Module& module) {
  Program program(module);
  canonicalise_nans(program);
  share_scratch_locals(program);
  check_call_depth(program);
  count_instructions(program);
  return write_module(program);
}

}  // namespace drydock
