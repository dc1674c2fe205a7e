// Lets hot functions save no registers and take more arguments in them, with preserve_none. A
// search has little alive across its calls, and WebAssembly's two added parameters crowd the usual
// six.
//
// Only functions whose arguments and results all travel in registers get it: LLVM 22 miscompiles it
// with those that go through memory (llvm-project issue 188930).

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include "optimise/passes.h"

namespace drydock {
namespace {

using namespace llvm;

// The next would go in r11, which the probing of a large frame overwrites.
constexpr std::size_t kMaxIntegerArguments = 10;
constexpr std::size_t kMaxOtherArguments = 8;

bool stays_in_registers(const FunctionType& type) {
  const std::size_t integers =
      count_if(type.params(), [](Type* one) { return one->isIntegerTy(); });
  return none_of(type.params(), [](Type* one) { return one->isPointerTy(); }) &&
         integers <= kMaxIntegerArguments && type.getNumParams() - integers <= kMaxOtherArguments;
}

}  // namespace

PreservedAnalyses FreeRegisters::run(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) {
    if (!function.hasLocalLinkage() || function.hasAddressTaken() ||
        !stays_in_registers(*function.getFunctionType()))
      continue;
    function.setCallingConv(CallingConv::PreserveNone);
    for (User* call : function.users())
      cast<CallBase>(call)->setCallingConv(CallingConv::PreserveNone);
  }
  return PreservedAnalyses::none();
}

}  // namespace drydock
