// Learns from each access that did not fault, and frees the others.
//
// Every access starts out volatile, since it must fault even when nothing uses its value. But
// memory never shrinks, so once p + 24 has been read, p + 8 cannot fault and the sum cannot wrap.
// Such an access becomes a plain one at a 64-bit offset from p, which LLVM can forward, hoist and
// merge as it would in native code. The shadow stack gains most.
//
// Between two calls or branches, nobody can tell which access faulted first. So in each such run
// only the two that reach lowest and highest from a pointer stay volatile.

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/ScopedHashTable.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <vector>

#include "drydock/runtime/abi.h"
#include "optimise/access.h"
#include "optimise/passes.h"

namespace drydock {
namespace {

using namespace llvm;

// So far below memory, every address still faults.
constexpr std::int64_t kGuardBelow = kDrydockMemoryBase / 2;
// Sums of constants under this and an address in memory stay far from 2^31.
constexpr std::int64_t kLargestConstant = 1 << 26;

// What is known of a root, read as a signed number. Any such knowledge means that it is small.
struct Bounds {
  std::int64_t least = std::numeric_limits<std::int32_t>::min();
  // root + reach is at most the size of memory.
  std::int64_t reach = std::numeric_limits<std::int32_t>::min();
};

// An access succeeds exactly when its root is within these.
Bounds bounds_of(const Access& access) {
  return {std::max<std::int64_t>(0, -access.offset) - access.addend,
          access.addend + access.offset + access.size};
}

class Prover {
 public:
  explicit Prover(GlobalVariable& memory)
      : memory_(memory), initial_size_(memory.getValueType()->getArrayNumElements()) {}

  // Down the dominator tree, with a stack of its own because the tree may be very deep.
  void run(const DominatorTree& tree) {
    std::vector<std::unique_ptr<Known::ScopeTy>> scopes;
    const auto leave_to = [&](std::size_t level) {
      while (scopes.size() > level) scopes.pop_back();
    };
    for (const DomTreeNode* node : depth_first(tree.getRootNode())) {
      leave_to(node->getLevel());
      scopes.push_back(std::make_unique<Known::ScopeTy>(known_));
      visit(*node->getBlock());
    }
    leave_to(0);
  }

 private:
  using Known = ScopedHashTable<const Value*, Bounds>;

  void visit(BasicBlock& block) {
    MapVector<Value*, std::vector<Access>> run;
    for (Instruction& instruction : block) {
      if (instruction.isTerminator() || (isa<CallBase>(instruction) && !instruction.willReturn())) {
        for (const auto& [root, accesses] : run) prove(root, accesses);
        run.clear();
      }
      const auto access = access_of(instruction, memory_);
      if (!access) continue;
      if (access->is_volatile() && is_in_initial_memory(*access)) access->drop_volatile();
      if (access->root != nullptr && std::abs(access->addend) < kLargestConstant &&
          std::abs(access->offset) < kLargestConstant)
        run[access->root].push_back(*access);
    }
  }

  bool is_in_initial_memory(const Access& access) const {
    const DataLayout& layout = access.instruction->getDataLayout();
    APInt offset(64, 0);
    const Value* base = getLoadStorePointerOperand(access.instruction)
                            ->stripAndAccumulateConstantOffsets(layout, offset, true);
    ConstantRange range(offset);
    if (access.root != nullptr)
      range = ConstantRange::fromKnownBits(computeKnownBits(access.root, layout), false)
                  .add(APInt(32, access.addend, true))
                  .zeroExtend(64)
                  .add(APInt(64, access.offset, true));
    else if (base != &memory_)
      return false;
    return range.getUnsignedMax().uadd_sat(APInt(64, access.size)).ule(initial_size_);
  }

  void prove(Value* root, const std::vector<Access>& accesses) {
    Bounds bounds = known_.lookup(root);
    const Access* lowest = nullptr;
    const Access* highest = nullptr;
    for (const Access& access : accesses) {
      if (!access.is_volatile()) continue;
      const auto [least, reach] = bounds_of(access);
      if (least > std::exchange(bounds.least, std::max(bounds.least, least))) lowest = &access;
      if (reach > std::exchange(bounds.reach, std::max(bounds.reach, reach))) highest = &access;
    }
    known_.insert(root, bounds);

    // The lowest is what shows that the sums do not wrap, so it cannot rely on that itself.
    if (lowest != nullptr && lowest->addend < 0 && lowest->offset > 0 &&
        can_widen(*lowest, bounds)) {
      probe(*lowest);
      lowest = nullptr;
    }
    for (const Access& access : accesses) {
      if (&access != lowest && &access != highest) access.drop_volatile();
      if (can_widen(access, bounds) &&
          (&access != lowest || (access.addend < 0 && access.offset <= 0)))
        widen(access);
    }
  }

  static bool can_widen(const Access& access, Bounds bounds) {
    return access.addend != 0 && bounds.least >= std::max<std::int64_t>(0, -access.addend) &&
           std::min(access.addend, access.addend + access.offset) >= -kGuardBelow;
  }

  // root + offset, in 64 bits.
  Value* pointer(IRBuilder<>& build, Value* root, std::int64_t offset) const {
    Value* start = build.CreatePtrAdd(&memory_, build.CreateZExt(root, build.getInt64Ty()));
    return build.CreatePtrAdd(start, build.getInt64(offset));
  }

  void widen(const Access& access) const {
    IRBuilder build(access.instruction);
    access.set_pointer(pointer(build, access.root, access.addend + access.offset));
  }

  // Faults where the access's sum would go below 0.
  void probe(const Access& access) const {
    IRBuilder build(access.instruction);
    build.CreateLoad(build.getInt8Ty(), pointer(build, access.root, access.addend), true);
  }

  GlobalVariable& memory_;
  std::uint64_t initial_size_;
  Known known_;
};

}  // namespace

PreservedAnalyses ProveAccesses::run(Function& function, FunctionAnalysisManager& analyses) {
  GlobalVariable* memory = linear_memory(*function.getParent());
  if (memory == nullptr) return PreservedAnalyses::all();
  Prover(*memory).run(analyses.getResult<DominatorTreeAnalysis>(function));
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

}  // namespace drydock
