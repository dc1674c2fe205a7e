// WebAssembly has no 128-bit product, so compilers link the schoolbook one, made of 32-bit halves:
//
//   first  = high(low(a) * low(b)) + low(a) * high(b)
//   second = low(first) + high(a) * low(b)
//   a * b  = (high(a) * high(b) + high(first) + high(second)) * 2^64
//            + low(second) * 2^32 + low(low(a) * low(b))
//
// Shogi's bitboards and hash functions lean on it, and x86 has it as one instruction. This solves
// the last equation for each half of `second`, and LLVM then cancels the rest.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include <cstdint>

#include "optimise/passes.h"

namespace drydock {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

constexpr std::uint64_t kLowHalf = 0xffffffff;

auto low(const auto& value) { return m_And(value, m_SpecificInt(kLowHalf)); }
auto high(const auto& value) { return m_LShr(value, m_SpecificInt(32)); }

void replace_users(Value& value, const auto& pattern, Value* replacement) {
  for (User* user : value.users())
    if (match(user, pattern)) user->replaceAllUsesWith(replacement);
}

void rewrite(Instruction& second) {
  Value* a = nullptr;
  Value* b = nullptr;
  Value* first = nullptr;
  Value* lows = nullptr;
  if (!second.getType()->isIntegerTy(64) ||
      !match(&second, m_c_Add(low(m_Value(first)), m_c_Mul(high(m_Value(a)), low(m_Value(b))))) ||
      !match(first,
             m_c_Add(high(m_Value(lows)), m_c_Mul(low(m_Specific(a)), high(m_Specific(b))))) ||
      !match(lows, m_c_Mul(low(m_Specific(a)), low(m_Specific(b)))))
    return;

  IRBuilder build(cast<Instruction>(lows));
  Value* product = build.CreateMul(build.CreateZExt(a, build.getInt128Ty()),
                                   build.CreateZExt(b, build.getInt128Ty()));
  Value* bottom = build.CreateTrunc(product, second.getType());
  Value* top = build.CreateTrunc(build.CreateLShr(product, 64), second.getType());
  replace_users(*lows, low(m_Specific(lows)), build.CreateAnd(bottom, kLowHalf));
  replace_users(second, m_Shl(m_Specific(&second), m_SpecificInt(32)),
                build.CreateAnd(bottom, ~kLowHalf));

  build.SetInsertPoint(&second);
  Value* highs = build.CreateMul(build.CreateLShr(a, 32), build.CreateLShr(b, 32));
  replace_users(second, high(m_Specific(&second)),
                build.CreateSub(build.CreateSub(top, highs), build.CreateLShr(first, 32)));
}

}  // namespace

PreservedAnalyses WideProducts::run(Function& function, FunctionAnalysisManager&) {
  for (Instruction& instruction : instructions(function)) rewrite(instruction);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

}  // namespace drydock
