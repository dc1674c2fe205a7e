// Tells the host of each call and return, and of each move of the stack pointer, for profiles and
// backtraces.
//
// It follows the counter pass, whose fuel is exact where it enters a function and where it leaves.

#include "drydock/instrumenter/instrument.h"
#include "passes/passes.h"

namespace drydock {
namespace {

Expression reported(const Builder& build, const char* helper, Expression value, Type type) {
  return build.call(helper, {value}, type);
}

void trace_return(const Builder& build, const Routine& routine, Expression exit) {
  Expression results = BinaryenReturnGetValue(exit);
  const BinaryenIndex last = BinaryenTypeArity(routine.results) - 1;
  Expression fuel = last == 0 ? results : BinaryenTupleMakeGetOperandAt(results, last);
  fuel = reported(build, kLeaveFunction, fuel, BinaryenTypeInt64());
  if (last == 0)
    BinaryenReturnSetValue(exit, fuel);
  else
    BinaryenTupleMakeSetOperandAt(results, last, fuel);
}

void add_helper(Program& program, const char* name, const std::vector<Type>& params, Type result) {
  Routine helper{.name = name, .results = result, .body = program.build.unreachable()};
  for (const Type param : params) helper.add_param(param);
  program.helpers.push_back(std::move(helper));
}

}  // namespace

void trace_calls(Program& program) {
  const Builder& build = program.build;
  const Type i32 = BinaryenTypeInt32();
  const Type i64 = BinaryenTypeInt64();
  const std::string_view stack_pointer =
      stack_top(program.module) ? BinaryenGlobalGetName(BinaryenGetGlobalByIndex(build.module(), 0))
                                : "";
  for (Routine& routine : program.routines) {
    if (!routine.submitted) continue;
    visit_tree(routine.body, [&](Expression step) {
      if (is(step, BinaryenReturnId())) trace_return(build, routine, step);
      if (is(step, BinaryenGlobalSetId()) && BinaryenGlobalSetGetName(step) == stack_pointer)
        BinaryenGlobalSetSetValue(
            step, reported(build, kStackFunction, BinaryenGlobalSetGetValue(step), i32));
    });
    Expression fuel = build.get({routine.params.back(), i64});
    routine.body = build.sequence(
        {build.call(kEnterFunction, {build.i32(*routine.submitted), fuel}, BinaryenTypeNone()),
         routine.body});
  }
  add_helper(program, kEnterFunction, {i32, i64}, BinaryenTypeNone());
  add_helper(program, kLeaveFunction, {i64}, i64);
  add_helper(program, kHeavyFunction, {i32}, BinaryenTypeNone());
  add_helper(program, kStackFunction, {i32}, i32);
}

}  // namespace drydock
