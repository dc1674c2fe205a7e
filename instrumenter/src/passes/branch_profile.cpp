// Learns which way branches go, and tells the counter pass and the compiler.
//
// A training build has one counter for each function's entry, and two for each condition. The
// build that follows numbers the same places in the same order.

#include <algorithm>
#include <cmath>

#include "drydock/instrumenter/instrument.h"
#include "passes/passes.h"

namespace drydock {
namespace {

// Replaces each condition with what `rewrite` makes of the branch and its condition.
void rewrite_conditions(Routine& routine, const auto& rewrite) {
  visit_tree(routine.body, [&](Expression branch) {
    if (is(branch, BinaryenIfId()))
      BinaryenIfSetCondition(branch, rewrite(branch, BinaryenIfGetCondition(branch)));
    if (is(branch, BinaryenBreakId()) && BinaryenBreakGetCondition(branch) != nullptr)
      BinaryenBreakSetCondition(branch, rewrite(branch, BinaryenBreakGetCondition(branch)));
  });
}

}  // namespace

std::size_t count_branches(Program& program) {
  const Builder& build = program.build;
  const auto count = [&](Expression counter) {
    return build.call(kCountFunction, {counter}, BinaryenTypeNone());
  };
  std::int64_t counters = 0;
  for (Routine& routine : program.routines) {
    Expression on_entry = count(build.i32(counters++));
    rewrite_conditions(routine, [&](Expression, Expression condition) {
      const Local kept = routine.temporary(BinaryenTypeInt32());
      Expression is_true =
          build.binary(BinaryenNeInt32(), build.tee(kept, condition), build.i32(0));
      Expression counter = build.binary(BinaryenAddInt32(), is_true, build.i32(counters));
      counters += 2;
      return build.sequence({count(counter), build.get(kept)});
    });
    routine.body = build.sequence({on_entry, routine.body});
  }

  Routine helper{.name = kCountFunction, .body = build.sequence({})};
  helper.add_param(BinaryenTypeInt32());
  program.helpers.push_back(std::move(helper));
  return counters;
}

void apply_profile(Program& program, std::span<const std::uint64_t> counters) {
  const Builder& build = program.build;
  std::size_t next = 0;
  for (Routine& routine : program.routines) {
    const auto read = [&] {
      const double count = next < counters.size() ? static_cast<double>(counters[next++]) : 0;
      routine.heat += count;
      return count;
    };
    read();
    rewrite_conditions(routine, [&](Expression branch, Expression condition) {
      const double misses = read();
      const double hits = read();
      if (misses + hits == 0) return condition;
      program.outcomes[branch] = {misses, hits};
      // What training never saw may still happen.
      const auto millionths = std::lround(1e6 * (hits + 0.5) / (misses + hits + 1));
      return build.call(kExpectFunction,
                        {condition, build.i32(std::clamp(millionths, 10L, 999'990L))},
                        BinaryenTypeInt32());
    });
  }

  Routine helper{kExpectFunction, BinaryenTypeInt32()};
  helper.body = build.get(helper.add_param(BinaryenTypeInt32()));
  helper.add_param(BinaryenTypeInt32());
  program.helpers.push_back(std::move(helper));
}

}  // namespace drydock
