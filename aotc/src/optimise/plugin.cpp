// drydock-passes.so: what clang loads to optimise hot code.

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Transforms/Scalar/ADCE.h>

#include "optimise/passes.h"

namespace drydock {
namespace {

using llvm::createModuleToFunctionPassAdaptor;

// The runtime reads nothing of an engine that it stops, so no store needs to be kept for it.
struct MarkStops : llvm::PassInfoMixin<MarkStops> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    for (llvm::Function& function : module)
      if (function.isDeclaration() && function.doesNotReturn())
        function.setOnlyAccessesInaccessibleMemory();
    return llvm::PreservedAnalyses::none();
  }
};

void add_passes(llvm::PassBuilder& pipeline) {
  pipeline.registerPipelineEarlySimplificationEPCallback(
      [](llvm::ModulePassManager& passes, auto...) {
        passes.addPass(MarkStops());
        passes.addPass(createModuleToFunctionPassAdaptor(WideProducts()));
      });
  // These run several times, as inlining and simplifying bring more accesses together.
  pipeline.registerPeepholeEPCallback([](llvm::FunctionPassManager& passes, auto...) {
    passes.addPass(ProveAccesses());
    passes.addPass(SplitLoads());
  });
  pipeline.registerOptimizerLastEPCallback([](llvm::ModulePassManager& passes, auto...) {
    passes.addPass(LowerAccesses());
    passes.addPass(createModuleToFunctionPassAdaptor(llvm::ADCEPass()));
    passes.addPass(FreeRegisters());
  });
}

}  // namespace
}  // namespace drydock

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "drydock", "", drydock::add_passes};
}
