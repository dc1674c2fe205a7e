// The passes that Drydock adds to clang for hot code. Each has a file of its own.
#pragma once

#include <llvm/IR/PassManager.h>

namespace drydock {

struct ProveAccesses : llvm::PassInfoMixin<ProveAccesses> {
  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses);
};

struct SplitLoads : llvm::PassInfoMixin<SplitLoads> {
  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses);
};

struct WideProducts : llvm::PassInfoMixin<WideProducts> {
  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses);
};

struct LowerAccesses : llvm::PassInfoMixin<LowerAccesses> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
};

struct FreeRegisters : llvm::PassInfoMixin<FreeRegisters> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
};

}  // namespace drydock
