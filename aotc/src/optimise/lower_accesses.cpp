// Gives each access its cheapest x86 address, once the optimiser has done with it.
//
// WebAssembly adds addresses modulo 2^32. An instruction with 32-bit address registers does so for
// free, where LLVM spends one instruction on each sum and one on each zero extension. So such sums
// are redone here in 64 bits and marked with %gs for translate/wrapping.h, which gives them their
// 32-bit registers in the assembly.

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

#include <vector>

#include "drydock/runtime/abi.h"
#include "optimise/access.h"
#include "optimise/passes.h"

namespace drydock {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

constexpr unsigned kGsAddressSpace = 256;

// A 32-bit instruction clears the upper half of its register, but LLVM sees that only within one
// block. So each value is extended where it is made, and travels between blocks as an i64.
class Widener {
 public:
  Value* widened(Value* value) {
    Value*& wide = wide_[value];
    if (wide != nullptr) return wide;
    IRBuilder build(value->getContext());
    if (auto* phi = dyn_cast<PHINode>(value)) {
      build.SetInsertPoint(phi);
      unfilled_.push_back(phi);
      return wide = build.CreatePHI(build.getInt64Ty(), phi->getNumIncomingValues());
    }
    if (auto* instruction = dyn_cast<Instruction>(value))
      build.SetInsertPoint(*instruction->getInsertionPointAfterDef());
    if (auto* argument = dyn_cast<Argument>(value))
      build.SetInsertPointPastAllocas(argument->getParent());
    return wide = build.CreateZExt(value, build.getInt64Ty());
  }

  // Leaves the narrow values for dead-code elimination.
  void finish() {
    while (!unfilled_.empty()) {
      PHINode* phi = unfilled_.pop_back_val();
      for (const auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
        Value* incoming = widened(value);
        cast<PHINode>(wide_[phi])->addIncoming(incoming, block);
      }
    }
    for (const auto [narrow, wide] : wide_)
      if (auto* made = dyn_cast<Instruction>(wide)) take_over_uses(*narrow, *made);
  }

 private:
  static void take_over_uses(Value& narrow, Instruction& wide) {
    IRBuilder build(wide.getParent(), *wide.getInsertionPointAfterDef());
    // CodeGenPrepare gives each block that needs one a copy of this.
    Value* truncated = build.CreateTrunc(&wide, narrow.getType());
    for (Use& use : make_early_inc_range(narrow.uses())) {
      auto* user = cast<Instruction>(use.getUser());
      if (user == &wide) continue;
      if (isa<ZExtInst>(user) && user->getType() == wide.getType())
        user->replaceAllUsesWith(&wide);
      else if (isa<PHINode>(wide) || isa<PHINode>(user) || user->getParent() != wide.getParent())
        use.set(truncated);
    }
  }

  MapVector<Value*, Value*> wide_;
  SmallVector<PHINode*> unfilled_;
};

bool only_forms_addresses(const Value* value, int depth = 3) {
  return depth > 0 && all_of(value->users(), [&](const User* user) {
           if (isa<ZExtInst>(user)) return all_of(user->users(), IsaPred<GetElementPtrInst>);
           return match(user, m_AddLike(m_Value(), m_Value())) &&
                  only_forms_addresses(user, depth - 1);
         });
}

// Folding a sum keeps its operands alive for longer, which pays only if the sum itself goes.
bool should_fold(const Value* value, const Instruction& access) {
  const auto* instruction = dyn_cast<Instruction>(value);
  return instruction != nullptr && instruction->getParent() == access.getParent() &&
         only_forms_addresses(value);
}

// zext(base) + (zext(index) << shift), which one instruction can add. Either may be null.
struct Terms {
  Value* base;
  Value* index = nullptr;
  std::uint64_t shift = 0;
};

Terms terms_of(const Access& access) {
  const auto scaled = [&](Value* base, Value* value) -> std::optional<Terms> {
    Terms terms{base};
    if (match(value, m_Shl(m_Value(terms.index), m_ConstantInt(terms.shift))) && terms.shift <= 3 &&
        should_fold(value, *access.instruction))
      return terms;
    return {};
  };
  Value* left = nullptr;
  Value* right = nullptr;
  if (!match(access.root, m_AddLike(m_Value(left), m_Value(right))) ||
      !should_fold(access.root, *access.instruction))
    return scaled(nullptr, access.root).value_or(Terms{access.root});
  return scaled(left, right).value_or(scaled(right, left).value_or(Terms{left, right}));
}

void lower(const Access& access, Terms terms, Widener& widener) {
  IRBuilder build(access.instruction);
  // An offset that carries an address past 2^32 must fault, and not wrap.
  const bool wraps = (access.offset == 0 || !access.is_volatile()) &&
                     (access.addend != 0 || terms.index != nullptr);
  std::int64_t constant = kDrydockMemoryBase + access.offset;
  if (wraps)
    constant = static_cast<std::int32_t>(constant + access.addend);
  else if (access.addend != 0)
    terms = {build.CreateAdd(access.root, build.getInt32(access.addend))};
  else
    terms = {access.root};

  Value* sum = build.getInt64(constant);
  if (terms.base != nullptr) sum = build.CreateAdd(widener.widened(terms.base), sum);
  if (terms.index != nullptr)
    sum = build.CreateAdd(build.CreateShl(widener.widened(terms.index), terms.shift), sum);
  access.set_pointer(build.CreateIntToPtr(sum, build.getPtrTy(wraps ? kGsAddressSpace : 0)));
}

}  // namespace

PreservedAnalyses LowerAccesses::run(Module& module, ModuleAnalysisManager&) {
  GlobalVariable* memory = linear_memory(module);
  if (memory == nullptr) return PreservedAnalyses::all();
  for (Function& function : module) {
    std::vector<std::pair<Access, Terms>> accesses;
    for (BasicBlock& block : function)
      for (Instruction& instruction : block)
        if (const auto access = access_of(instruction, *memory); access && access->root != nullptr)
          accesses.emplace_back(*access, terms_of(*access));
    Widener widener;
    for (const auto& [access, terms] : accesses) {
      lower(access, terms, widener);
    }
    widener.finish();
  }
  memory->replaceAllUsesWith(ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(module.getContext()), kDrydockMemoryBase),
      memory->getType()));
  memory->eraseFromParent();
  return PreservedAnalyses::none();
}

}  // namespace drydock
