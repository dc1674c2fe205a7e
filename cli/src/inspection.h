// Running an engine's traced build, for profiles and backtraces.
#pragma once

#include "drydock/diagnosis/survey.h"
#include "drydock/instrumenter/names.h"
#include "drydock/runtime/engine_process.h"
#include "engines.h"

namespace drydock::cli {

// `engine` must outlive it.
class TracedEngine {
 public:
  static Result<TracedEngine> build(const Compiler& compiler, const NamedEngine& engine);

  // Its turns have their WASI calls.
  std::unique_ptr<EngineProcess> start(std::uint64_t random_state) const;
  diagnosis::Scene scene_of(const CallProfile& profile) const;

  const NamedEngine& engine;
  Module module;
  FunctionNames names;

 private:
  TracedEngine(const NamedEngine& source, const Module& admitted, Build build)
      : engine(source), module(admitted), names(admitted), build_(std::move(build)) {}

  Build build_;
};

// It refers to its first three arguments, and makes a traced build only when it needs one.
Result<diagnosis::Subject> subject_of(const Compiler& compiler, const NamedEngine& engine,
                                      const Build& build, std::uint64_t random_state);

}  // namespace drydock::cli
