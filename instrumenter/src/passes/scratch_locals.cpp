// Binaryen's reader makes a new local for each value that waits on the operand stack while a
// statement runs, which can pass the 50,000 locals that V8 and wasm2c take. Such a local is in use
// only from its first mention to its last, so those that do not overlap can be one.

#include <map>
#include <optional>

#include "passes/passes.h"

namespace drydock {
namespace {

std::optional<BinaryenIndex> scratch_index(const Routine& routine, Expression use) {
  BinaryenIndex index = 0;
  if (is(use, BinaryenLocalGetId()))
    index = BinaryenLocalGetGetIndex(use);
  else if (is(use, BinaryenLocalSetId()))
    index = BinaryenLocalSetGetIndex(use);
  else
    return std::nullopt;
  return index >= routine.first_scratch ? std::optional(index) : std::nullopt;
}

void share(Routine& routine) {
  std::vector<std::size_t> uses_left(routine.locals.size());
  visit_tree(routine.body, [&](Expression use) {
    if (const auto index = scratch_index(routine, use)) ++uses_left[*index];
  });

  std::vector<std::optional<BinaryenIndex>> shared(routine.locals.size());
  std::map<Type, std::vector<BinaryenIndex>> unused;
  visit_tree(routine.body, [&](Expression use) {
    const auto index = scratch_index(routine, use);
    if (!index) return;
    std::vector<BinaryenIndex>& pool = unused[routine.locals[*index]];
    if (!shared[*index]) {
      if (pool.empty()) pool.push_back(*index);
      shared[*index] = pool.back();
      pool.pop_back();
    }
    (is(use, BinaryenLocalGetId()) ? BinaryenLocalGetSetIndex : BinaryenLocalSetSetIndex)(
        use, *shared[*index]);
    if (--uses_left[*index] == 0) pool.push_back(*shared[*index]);
  });
}

}  // namespace

void share_scratch_locals(Program& program) {
  for (Routine& routine : program.routines)
    if (routine.locals.size() > routine.first_scratch + 1) share(routine);
}

}  // namespace drydock
