// A processor cannot hand two stores to one load, and waits until both have reached the cache. That
// happens whenever a small structure is built on the shadow stack and then copied. This loads it in
// halves, which LLVM then takes straight from the stored values.

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/IRBuilder.h>

#include "optimise/access.h"
#include "optimise/passes.h"

namespace drydock {
namespace {

using namespace llvm;

constexpr std::int64_t kHalfBytes = 4;

void split(LoadInst& load) {
  IRBuilder build(&load);
  const auto half = [&](std::int64_t offset) {
    Value* pointer = build.CreatePtrAdd(load.getPointerOperand(), build.getInt64(offset));
    Value* bits = build.CreateAlignedLoad(build.getInt32Ty(), pointer, Align(), load.isVolatile());
    return build.CreateShl(build.CreateZExt(bits, load.getType()), 8 * offset);
  };
  Value* low = half(0);
  load.replaceAllUsesWith(build.CreateOr(low, half(kHalfBytes)));
  load.eraseFromParent();
}

}  // namespace

PreservedAnalyses SplitLoads::run(Function& function, FunctionAnalysisManager&) {
  const GlobalVariable* memory = linear_memory(*function.getParent());
  if (memory == nullptr) return PreservedAnalyses::all();
  for (BasicBlock& block : function) {
    DenseSet<std::pair<Value*, std::int64_t>> stored_halves;
    for (Instruction& instruction : make_early_inc_range(block)) {
      const auto access = access_of(instruction, *memory);
      if (!access || access->root == nullptr) continue;
      const std::int64_t at = access->addend + access->offset;
      if (isa<StoreInst>(instruction) && access->size == kHalfBytes)
        stored_halves.insert({access->root, at});
      if (instruction.getType()->isIntegerTy(64) &&
          (stored_halves.contains({access->root, at}) ||
           stored_halves.contains({access->root, at + kHalfBytes})))
        split(cast<LoadInst>(instruction));
    }
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

}  // namespace drydock
