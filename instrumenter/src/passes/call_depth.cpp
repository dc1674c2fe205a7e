// Stops recursion at the same depth on every machine.
//
// The depth that is left travels as a parameter, so it stays in a register and needs no undoing on
// the way out. Each function takes its own weight off it on entry, and stops if too little is left.

#include "drydock/contract/limits.h"
#include "drydock/instrumenter/instrument.h"
#include "passes/passes.h"

namespace drydock {
namespace {

void pass_to_callees(const Program& program, Routine& routine, Local depth) {
  visit_tree(routine.body, [&](Expression call) {
    if (is(call, BinaryenCallId()) && program.callee_of(call) != nullptr)
      BinaryenCallAppendOperand(call, program.build.get(depth));
    if (is(call, BinaryenCallIndirectId())) {
      BinaryenCallIndirectAppendOperand(call, program.build.get(depth));
      BinaryenCallIndirectSetParams(call,
                                    appended(BinaryenCallIndirectGetParams(call), depth.type));
    }
  });
}

Expression check_on_entry(const Builder& build, Local depth, std::uint32_t weight) {
  Expression left =
      build.tee(depth, build.binary(BinaryenSubInt32(), build.get(depth), build.i32(weight)));
  return build.when(
      build.binary(BinaryenLtSInt32(), left, build.i32(0)),
      build.sequence({build.call(kTooDeepFunction, {}, BinaryenTypeNone()), build.unreachable()}));
}

}  // namespace

void check_call_depth(Program& program) {
  const Builder& build = program.build;
  for (Routine& routine : program.routines) {
    const bool is_entry = program.is_entry(routine);
    const Local depth =
        is_entry ? routine.add_local(BinaryenTypeInt32()) : routine.add_param(BinaryenTypeInt32());
    pass_to_callees(program, routine, depth);
    if (is_entry)
      routine.body = build.sequence({build.set(depth, build.i32(kMaxCallDepth)), routine.body});
    else if (routine.weight != 0)
      routine.body = build.sequence({check_on_entry(build, depth, routine.weight), routine.body});
  }
  program.helpers.push_back({.name = kTooDeepFunction, .body = build.unreachable()});
}

}  // namespace drydock
