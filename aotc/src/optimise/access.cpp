#include "optimise/access.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

namespace drydock {

using namespace llvm;
using namespace llvm::PatternMatch;

void Access::drop_volatile() const {
  if (auto* load = dyn_cast<LoadInst>(instruction))
    load->setVolatile(false);
  else
    cast<StoreInst>(instruction)->setVolatile(false);
}

void Access::set_pointer(Value* pointer) const {
  instruction->setOperand(isa<LoadInst>(instruction) ? LoadInst::getPointerOperandIndex()
                                                     : StoreInst::getPointerOperandIndex(),
                          pointer);
}

GlobalVariable* linear_memory(Module& module) { return module.getGlobalVariable("linear_memory"); }

std::optional<Access> access_of(Instruction& instruction, const Value& memory) {
  const Value* pointer = getLoadStorePointerOperand(&instruction);
  if (pointer == nullptr) return {};
  const DataLayout& layout = instruction.getDataLayout();
  SmallMapVector<Value*, APInt, 4> terms;
  APInt offset(64, 0);
  while (const auto* step = dyn_cast<GEPOperator>(pointer)) {
    if (!step->collectOffset(layout, 64, terms, offset)) return {};
    pointer = step->getPointerOperand();
  }
  if (pointer != &memory) return {};

  Access access{&instruction, nullptr, 0, offset.getSExtValue(),
                static_cast<std::int64_t>(layout.getTypeStoreSize(getLoadStoreType(&instruction)))};
  Value* sum = nullptr;
  if (terms.size() != 1 || !terms.front().second.isOne() ||
      !match(terms.front().first, m_ZExt(m_Value(sum))) || !sum->getType()->isIntegerTy(32))
    return access;
  const APInt* addend = nullptr;
  if (match(sum, m_AddLike(m_Value(access.root), m_APInt(addend))))
    access.addend = addend->getSExtValue();
  else
    access.root = sum;
  return access;
}

}  // namespace drydock
